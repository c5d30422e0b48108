"""Moves a mesh onto the printed lines. The locator goes by cells' centres, which is rougher."""

from __future__ import annotations

import cv2
import numpy as np

from sudokulens.vision.arrays import Floats, Mask, Pixels
from sudokulens.vision.cells.cutting import flatten
from sudokulens.vision.locate.mesh import NO_GUTTERS, Mesh, cell_mask

_PITCH, _REACHES = 28, (7, 6, 5)  # in pixels of the flat view. A long reach catches symbols too.
_FAINTEST_LINE = 3  # in grey levels
_OUTLIER = 0.07  # in cells, from the neighbours along a line


def snapped(grey: Pixels, mesh: Mesh) -> Mesh:
    """Return `mesh` moved onto the printed lines. One with gaps between its boxes is unchanged."""
    if mesh.gutters != NO_GUTTERS:
        return mesh
    for reach in _REACHES:
        flat = flatten(grey, mesh, _PITCH, reach).astype(np.float32)
        seen = cell_mask(mesh.size).copy()
        seen.flat[np.flatnonzero(seen)[mesh.cells_outside(*grey.shape[::-1])]] = False
        offsets = np.stack(
            [_offsets(flat, seen, reach), _offsets(flat.T, seen.T, reach).T], axis=-1
        )
        mesh = Mesh(mesh.shifted(offsets))
    return mesh


def line_contrast(grey: Pixels, mesh: Mesh) -> float:
    """Return how much the pixels under the mesh's lines differ from those beside them.

    Of two meshes, the one that fits better scores higher.
    """
    flat = flatten(grey, mesh, _PITCH // 2, 3).astype(np.float32)
    lines = np.arange(mesh.size + 1) * _PITCH // 2 + 3
    total = 0.0
    for view in (flat, flat.T):
        ridges = view[:, lines - 1] + view[:, lines] - view[:, lines - 3] - view[:, lines + 2]
        total += abs(float((np.sign(ridges) * np.sqrt(np.abs(ridges))).mean()))
    return total


def _offsets(flat: Floats, seen: Mask, reach: int) -> Floats:
    """Return (size + 1, size + 1): how far right of each node the vertical line is, in cells.

    `flat` is the flattened board with a margin of `reach` pixels, which is how far a line is
    searched for. `seen` is a (size, size) mask of the cells in frame.
    """
    size = len(seen)
    rows = flat[reach:-reach].reshape(size, _PITCH, -1)[:, 4:-4].mean(axis=1)
    profiles = rows[:, np.arange(size + 1)[:, None] * _PITCH + np.arange(2 * reach)]
    is_dark = (
        np.median(profiles[..., reach - 2 : reach + 2].mean(axis=2) - profiles.mean(axis=2)) < 0
    )
    profiles = -profiles if is_dark else profiles
    sides = profiles[..., :reach].min(axis=2), profiles[..., reach:].min(axis=2)
    ridges = profiles - np.maximum(*sides)[..., None]
    heights = ridges.max(axis=2)
    tops = np.maximum(ridges - heights[..., None] / 2, 0) + 1e-6
    offsets = (tops @ (np.arange(2 * reach) + 0.5 - reach)) / tops.sum(axis=2) / _PITCH
    beside = np.pad(seen, ((0, 0), (1, 1)), "edge")
    found = (heights > _FAINTEST_LINE) & beside[:, :-1] & beside[:, 1:]
    found &= ridges[..., [0, -1]].max(axis=2) < heights / 2
    # A heavy frame grows outwards, so it counts by its inner edge.
    widths = np.clip(2 * ridges / (heights[..., None] + 1e-6) - 0.5, 0, 1).sum(axis=2) / _PITCH
    if found[:, 1:-1].any():
        usual = np.percentile(widths[:, 1:-1][found[:, 1:-1]], 90)
        offsets[:, [0, -1]] += np.maximum(widths[:, [0, -1]] - usual, 0) * (0.5, -0.5)
    found &= np.abs(offsets - _averaged(offsets, found)) < _OUTLIER
    smooth = _averaged(offsets, found)
    for border, step in ((0, 1), (-1, -1)):
        if found[:, border].mean() < 0.3:  # Some boards have no border line.
            smooth[:, border] = 2 * smooth[:, border + step] - smooth[:, border + 2 * step]
    ends = np.pad(smooth, ((1, 1), (0, 0)), "reflect", reflect_type="odd")
    return np.asarray((ends[:-1] + ends[1:]) / 2)


def _averaged(offsets: Floats, found: Mask) -> Floats:
    """Return the `found` offsets smoothed, mostly along each line, and 0 where none is near."""
    total, weight = (
        cv2.GaussianBlur(np.asarray(each, float), (5, 5), sigmaX=0.45, sigmaY=0.8)
        for each in (offsets * found, found)
    )
    return np.asarray(total / (weight + 0.01))
