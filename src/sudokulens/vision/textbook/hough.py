"""Canny edges, the largest blob, deskewing by Hough lines, and their 100 intersections."""

from __future__ import annotations

from itertools import combinations

import cv2
import numpy as np

from sudokulens.vision.arrays import Floats, Pixels
from sudokulens.vision.locate.mesh import Mesh
from sudokulens.vision.stages import show
from sudokulens.vision.textbook.boards import OneBoardLocator, drawn_on

_SPREAD = np.radians(12)  # of a family of lines, in perspective
_FEWEST_LINES = 7


class Method(OneBoardLocator):
    def find(self, grey: Pixels) -> Mesh | None:
        across, down = cv2.spatialGradient(cv2.GaussianBlur(grey, (0, 0), 1))
        # The steepest fifth of the picture counts, however blurred it is.
        strong = max(8, float(np.percentile((np.abs(across) + np.abs(down))[::4, ::4], 80)))
        edges = cv2.dilate(cv2.Canny(across, down, 0.7 * strong, strong), np.ones((3, 3), np.uint8))
        show("edges", lambda: edges)
        if mesh := _in_largest_blob(grey, edges, edges):
            return mesh
        # A thick line has an edge on either side, which only a closing joins.
        closed = cv2.morphologyEx(edges, cv2.MORPH_CLOSE, np.ones((9, 9), np.uint8))
        return _in_largest_blob(grey, edges, closed)


def _in_largest_blob(grey: Pixels, edges: Pixels, joined: Pixels) -> Mesh | None:
    count, labels, boxes, _ = cv2.connectedComponentsWithStats(joined)
    if count < 2:
        return None
    largest = 1 + int(boxes[1:, cv2.CC_STAT_AREA].argmax())
    blob, (left, top, width, height) = edges * (labels == largest), boxes[largest, :4]
    show("blob", lambda: blob)
    found = cv2.HoughLines(blob, 1, np.pi / 360, max(30, min(width, height) // 4))
    if found is None or not len(found):
        return None
    lines = found.reshape(-1, 2)[:3000].astype(float)
    skew = np.angle(np.exp(4j * lines[:60, 1]).sum()) / 4
    centre, side = np.array([left + width / 2, top + height / 2]), min(width, height)
    upright, level = (_ten_lines(lines, skew + turn, centre, side) for turn in (0, np.pi / 2))
    if upright is None or level is None:
        return None
    crossings = np.cross(level[:, None], upright)
    mesh = Mesh(crossings[..., :2] / crossings[..., 2:])
    show("lines", lambda: drawn_on(grey, [*mesh.nodes, *mesh.nodes.swapaxes(0, 1)]))
    return mesh


def _ten_lines(lines: Floats, normal: float, centre: Floats, side: int) -> Floats | None:
    """The evenly spaced ones of a family, as (a, b, c) with ax + by + c = 0."""
    tilts = (lines[:, 1] - normal + np.pi / 2) % np.pi - np.pi / 2
    beyond = lines[:, 0] - np.cos(lines[:, 1]) * centre[0] - np.sin(lines[:, 1]) * centre[1]
    deskewed = np.stack([beyond * np.sign(np.cos(lines[:, 1] - normal)), tilts], axis=1)
    family = deskewed[np.abs(tilts) < _SPREAD]
    kept: list[Floats] = []
    # They come strongest first, and each stands for its twins.
    while len(family) and len(kept) < 24:
        kept.append(family[0])
        family = family[np.abs(family[:, 0] - family[0, 0]) > side / 28]
    if len(kept) < _FEWEST_LINES:
        return None
    offsets, tilts = np.array(kept).T
    steps, best = np.arange(10), (0.0, np.zeros(0, int), np.zeros(0, bool))
    for low, high in combinations(np.sort(offsets), 2):
        gaps = np.abs(offsets - np.linspace(low, high, 10)[:, None])
        fits = gaps.min(axis=1) < 0.25 * (high - low) / 9
        score = (fits * (1 - 0.02 * gaps.argmin(axis=1))).sum()
        if high - low > 0.55 * side and score > best[0]:
            best = score, gaps.argmin(axis=1), fits
    _, nearest, fits = best
    if fits.sum() < _FEWEST_LINES:
        return None
    others, offsets = offsets, np.interp(steps, steps[fits], offsets[nearest[fits]])
    places = 9 * (others - offsets[0]) / np.ptp(offsets)
    if np.sum((np.abs(places - 4.5) > 5) & (np.abs(places - places.round()) < 0.1)) >= 3:
        return None  # They go on, so the board is larger.
    angles = normal + np.polyval(np.polyfit(steps[fits], tilts[nearest[fits]], 1), steps)
    normals = np.stack([np.cos(angles), np.sin(angles)], axis=1)
    return np.column_stack([normals, -offsets - normals @ centre])
