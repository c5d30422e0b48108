"""Canny edges, the largest blob, deskewing by Hough lines, and their 100 intersections."""

from __future__ import annotations

from itertools import combinations

import cv2
import numpy as np

from sudokulens.vision.arrays import Floats, Integers, Mask, Pixels
from sudokulens.vision.locate.mesh import Mesh
from sudokulens.vision.stages import show
from sudokulens.vision.textbook.boards import OneBoardLocator, drawn_on

_SPREAD = np.radians(12)  # of a family of lines, in perspective
_FEWEST_LINES = 7  # of a family's ten
# The steepest fifth of the picture counts as edges, however blurred it is.
_EDGE_PERCENTILE, _WEAKEST_EDGE, _CANNY_RATIO = 80, 8, 0.7
_ANGLE_STEP, _FEWEST_VOTES = np.pi / 360, 30
_MOST_LINES, _LINES_FOR_SKEW, _MOST_IN_A_FAMILY = 3000, 60, 24  # the strongest ones
_SAME_LINE, _NARROWEST_BOARD = 1 / 28, 0.55  # of the blob's shorter side
_OFF_ITS_PLACE, _ON_THE_GRID = 0.25, 0.1  # in cells
_COST_OF_RANK = 0.02  # Of two fits, the one with the stronger lines wins.
_LINES_OF_A_LARGER_BOARD = 3


class HoughLocator(OneBoardLocator):
    def find(self, grey: Pixels) -> Mesh | None:
        across, down = cv2.spatialGradient(cv2.GaussianBlur(grey, (0, 0), 1))
        slopes = (np.abs(across) + np.abs(down))[::4, ::4]
        strong = max(_WEAKEST_EDGE, float(np.percentile(slopes, _EDGE_PERCENTILE)))
        edges = cv2.Canny(across, down, _CANNY_RATIO * strong, strong)
        edges = cv2.dilate(edges, np.ones((3, 3), np.uint8))
        show("edges", lambda: edges)
        if mesh := _in_largest_blob(grey, edges, edges):
            return mesh
        # A thick line has an edge on either side, which only a closing joins.
        closed = cv2.morphologyEx(edges, cv2.MORPH_CLOSE, np.ones((9, 9), np.uint8))
        return _in_largest_blob(grey, edges, closed)


def _in_largest_blob(grey: Pixels, edges: Pixels, joined: Pixels) -> Mesh | None:
    """Return the mesh of those `edges` that lie in the largest blob of `joined`, or None."""
    count, labels, boxes, _ = cv2.connectedComponentsWithStats(joined)
    if count < 2:
        return None
    largest = 1 + int(boxes[1:, cv2.CC_STAT_AREA].argmax())
    blob, (left, top, width, height) = edges * (labels == largest), boxes[largest, :4]
    show("blob", lambda: blob)
    found = cv2.HoughLines(blob, 1, _ANGLE_STEP, max(_FEWEST_VOTES, min(width, height) // 4))
    if found is None or not len(found):
        return None
    lines = found.reshape(-1, 2)[:_MOST_LINES].astype(float)
    # The mean angle, where angles a quarter turn apart count as the same.
    skew = np.angle(np.exp(4j * lines[:_LINES_FOR_SKEW, 1]).sum()) / 4
    centre, side = np.array([left + width / 2, top + height / 2]), min(width, height)
    upright, level = (_ten_lines(lines, skew + turn, centre, side) for turn in (0, np.pi / 2))
    if upright is None or level is None:
        return None
    crossings = np.cross(level[:, None], upright)
    mesh = Mesh(crossings[..., :2] / crossings[..., 2:])
    show("lines", lambda: drawn_on(grey, [*mesh.nodes, *mesh.nodes.swapaxes(0, 1)]))
    return mesh


def _ten_lines(lines: Floats, normal: float, centre: Floats, side: int) -> Floats | None:
    """Return the board's lines whose normals point near the angle `normal`, or None.

    They are rows (a, b, c) with ax + by + c = 0 (10 x 3). `lines` are Hough's distances and
    angles (count x 2), the strongest first.
    """
    family = _family(lines, normal, centre, side)
    if len(family) < _FEWEST_LINES:
        return None
    offsets, tilts = np.array(family).T
    nearest, is_found = _evenly_spaced(offsets, side)
    if is_found.sum() < _FEWEST_LINES:
        return None
    steps = np.arange(10)
    ten_offsets = np.interp(steps, steps[is_found], offsets[nearest[is_found]])
    in_cells = 9 * (offsets - ten_offsets[0]) / np.ptp(ten_offsets)
    is_beyond = np.abs(in_cells - 4.5) > 5
    is_in_step = np.abs(in_cells - in_cells.round()) < _ON_THE_GRID
    if np.sum(is_beyond & is_in_step) >= _LINES_OF_A_LARGER_BOARD:
        return None
    angles = normal + np.polyval(np.polyfit(steps[is_found], tilts[nearest[is_found]], 1), steps)
    normals = np.stack([np.cos(angles), np.sin(angles)], axis=1)
    return np.column_stack([normals, -ten_offsets - normals @ centre])


def _family(lines: Floats, normal: float, centre: Floats, side: int) -> list[Floats]:
    """Return the distinct lines of one direction, each as its offset from `centre` and its tilt."""
    tilts = (lines[:, 1] - normal + np.pi / 2) % np.pi - np.pi / 2
    beyond = lines[:, 0] - np.cos(lines[:, 1]) * centre[0] - np.sin(lines[:, 1]) * centre[1]
    deskewed = np.stack([beyond * np.sign(np.cos(lines[:, 1] - normal)), tilts], axis=1)
    left = deskewed[np.abs(tilts) < _SPREAD]
    kept: list[Floats] = []
    while len(left) and len(kept) < _MOST_IN_A_FAMILY:
        kept.append(left[0])  # The strongest stands for those beside it.
        left = left[np.abs(left[:, 0] - left[0, 0]) > _SAME_LINE * side]
    return kept


def _evenly_spaced(offsets: Floats, side: int) -> tuple[Integers, Mask]:
    """Return, for the ten even places that fit best, the nearest line and whether it is close."""
    best_score, nearest, is_found = 0.0, np.zeros(0, int), np.zeros(0, bool)
    for low, high in combinations(np.sort(offsets), 2):
        gaps = np.abs(offsets - np.linspace(low, high, 10)[:, None])
        fits = gaps.min(axis=1) < _OFF_ITS_PLACE * (high - low) / 9
        score = (fits * (1 - _COST_OF_RANK * gaps.argmin(axis=1))).sum()
        if high - low > _NARROWEST_BOARD * side and score > best_score:
            best_score, nearest, is_found = score, gaps.argmin(axis=1), fits
    return nearest, is_found
