"""Moves a mesh onto the printed lines. The locator goes by cells' centres, which is rougher."""

from __future__ import annotations

import cv2
import numpy as np

from sudokulens.vision.arrays import Floats, Pixels
from sudokulens.vision.cutting import flatten
from sudokulens.vision.mesh import NO_GUTTERS, Mesh

_PITCH, _REACH = 28, 8  # in pixels of the flat view
_FAINTEST_LINE = 3  # in grey levels
_STRAY = 0.07  # in cells, from the neighbours along a line


def snapped(grey: Pixels, mesh: Mesh) -> Mesh:
    if mesh.gutters != NO_GUTTERS:
        return mesh
    for _ in range(2):
        flat = flatten(grey, mesh, _PITCH, _REACH).astype(np.float32)
        seen = np.ones((mesh.size, mesh.size), bool)
        seen.flat[mesh.cells_outside(*grey.shape[::-1])] = False
        offsets = np.stack([_offsets(flat, seen), _offsets(flat.T, seen.T).T], axis=-1)
        mesh = Mesh(mesh.shifted(offsets))
    return mesh


def _offsets(flat: Floats, seen: Floats) -> Floats:
    """For each node, how far to the right of it the upright line runs, in cells."""
    size = len(seen)
    rows = flat[_REACH:-_REACH].reshape(size, _PITCH, -1)[:, 4:-4].mean(axis=1)
    profiles = rows[:, np.arange(size + 1)[:, None] * _PITCH + np.arange(2 * _REACH)]
    is_dark = (
        np.median(profiles[..., _REACH - 2 : _REACH + 2].mean(axis=2) - profiles.mean(axis=2)) < 0
    )
    profiles = -profiles if is_dark else profiles
    sides = profiles[..., :_REACH].min(axis=2), profiles[..., _REACH:].min(axis=2)
    ridges = profiles - np.maximum(*sides)[..., None]
    heights = ridges.max(axis=2)
    tops = np.maximum(ridges - heights[..., None] / 2, 0) + 1e-6
    offsets = (tops @ (np.arange(2 * _REACH) + 0.5 - _REACH)) / tops.sum(axis=2) / _PITCH
    beside = np.pad(seen, ((0, 0), (1, 1)), "edge")
    found = (heights > _FAINTEST_LINE) & beside[:, :-1] & beside[:, 1:]
    found &= ridges[..., [0, -1]].max(axis=2) < heights / 2
    found &= np.abs(offsets - _averaged(offsets, found)) < _STRAY
    ends = np.pad(_averaged(offsets, found), ((1, 1), (0, 0)), "reflect", reflect_type="odd")
    return np.asarray((ends[:-1] + ends[1:]) / 2)


def _averaged(offsets: Floats, found: Floats) -> Floats:
    """Mostly along each line. Where nothing was found nearby, it is zero."""
    total, weight = (
        cv2.GaussianBlur(np.asarray(each, float), (5, 5), sigmaX=0.45, sigmaY=0.8)
        for each in (offsets * found, found)
    )
    return np.asarray(total / (weight + 0.01))
