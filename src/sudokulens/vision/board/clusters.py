"""Single-linkage clustering of cells by colour. A group is a mask of cells."""

from __future__ import annotations

import numpy as np

from sudokulens.vision.arrays import Floats, Mask


def distances(points: Floats, others: Floats) -> Floats:
    """Return the Euclidean distance between every pair of rows (points x others)."""
    return np.asarray(np.sqrt(np.square(points[:, None] - others).sum(axis=2)))


def clusters(points: Floats, among: Mask, gap: float) -> list[Mask]:
    """Return the cells `among` in groups whose `points` are joined by steps shorter than `gap`."""
    return components(distances(points, points) < gap, among)


def components(is_near: Mask, among: Mask) -> list[Mask]:
    """Return the connected groups of the cells `among`, given the near pairs (cells x cells)."""
    groups, left = [], among.copy()
    while left.any():
        members = is_near[left.argmax()] & among
        while ((grown := is_near[members].any(axis=0) & among) != members).any():
            members = grown
        left &= ~members
        groups.append(members)
    return groups


def union(groups: list[Mask]) -> Mask:
    """Return the cells that are in any of one or more groups."""
    return np.asarray(np.logical_or.reduce(groups))
