"""What the textbook locators share. Each finds one flat 9x9 board."""

from __future__ import annotations

import cv2
import numpy as np

from sudokulens.puzzle.shape import CLASSIC, DEFAULT_BOXES
from sudokulens.vision.arrays import Floats, Pixels
from sudokulens.vision.cells.cutting import flatten
from sudokulens.vision.locate.locator import LocatedGrid
from sudokulens.vision.locate.mesh import Mesh

_WORKING_SIDE = 800  # Every picture is scaled to this longer side, so sizes in pixels can be fixed.
_SHORTEST_SIDE, _MOST_OBLONG = 45, 12  # of a picture: in pixels, and its long side over its short
_SMALLEST_CELL, _LARGEST_CELL = 8, _WORKING_SIDE / 4
_FLAT_PITCH, _LINE_REACH = 48, 7  # in pixels of the board seen square on


class OneBoardLocator:
    """A `Locator` that scales the picture, lets a subclass `find` a board, and checks it."""

    def locate(self, grey: Pixels) -> list[LocatedGrid]:
        if min(grey.shape) < _SHORTEST_SIDE or max(grey.shape) > _MOST_OBLONG * min(grey.shape):
            return []
        zoom = _WORKING_SIDE / max(grey.shape)
        kind = cv2.INTER_AREA if zoom < 1 else cv2.INTER_LINEAR
        scaled = cv2.resize(grey, None, fx=zoom, fy=zoom, interpolation=kind)
        mesh = self.find(scaled)
        if mesh is None or not cv2.isContourConvex(mesh.corners.astype(np.float32)):
            return []
        if not _SMALLEST_CELL < mesh.cell_side < _LARGEST_CELL or _has_other_lines(scaled, mesh):
            return []
        return [LocatedGrid(CLASSIC, mesh.scaled(1 / zoom))]

    def find(self, grey: Pixels) -> Mesh | None:
        """Return the board's mesh in the scaled picture, or None."""
        raise NotImplementedError


def _has_other_lines(grey: Pixels, mesh: Mesh) -> bool:
    """Whether the board is of another size, whose lines show far better than those of 9x9."""
    flat = flatten(grey, mesh, _FLAT_PITCH, 0).astype(np.float32)
    steps = sum(np.median(np.abs(np.gradient(flat, axis=axis)), 1 - axis) for axis in (0, 1))
    nearby = cv2.dilate(np.asarray(steps, np.float32), np.ones((_LINE_REACH, 1), np.uint8)).ravel()
    lines = {size: nearby[np.arange(1, size) * len(flat) // size] for size in DEFAULT_BOXES}
    strengths = {size: np.percentile(each, 25) for size, each in lines.items()}
    return bool(max(strengths.values()) > 2 * strengths[9] + 1)


def ink_in(grey: Pixels, window: int = 21, margin: float = 4) -> Pixels:
    """Return 255 where a pixel is `margin` darker than the `window` around it, and else 0."""
    blurred = cv2.GaussianBlur(grey, (5, 5), 0)
    kind = cv2.ADAPTIVE_THRESH_MEAN_C, cv2.THRESH_BINARY_INV
    return cv2.adaptiveThreshold(blurred, 255, *kind, window, margin)


def drawn_on(grey: Pixels, lines: list[Floats]) -> Pixels:
    """Return the picture in RGB, with closed polygons (each points x 2) drawn in red."""
    canvas = cv2.cvtColor(grey, cv2.COLOR_GRAY2RGB)
    cv2.polylines(canvas, [line.round().astype(np.int32) for line in lines], True, (255, 0, 0), 2)
    return canvas
