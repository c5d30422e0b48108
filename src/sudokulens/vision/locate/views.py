"""The small pictures that the locator's network looks at: the whole, or a part from closer."""

from __future__ import annotations

import math
from dataclasses import dataclass

import cv2
import numpy as np

from sudokulens.vision.arrays import Floats, Pixels
from sudokulens.vision.cells.cutting import resample
from sudokulens.vision.locate.lattice import Lattice
from sudokulens.vision.locate.mesh import project

_BLOCK = 16  # The network halves its input four times.
_CLOSE_CELL, _LARGEST_CLOSE_SIDE = 20, 560  # in pixels of a view from closer
_AREA_MARGIN, _LATTICE_MARGIN = 2, 1.2  # in cells, on every side
_LONGEST_WHOLE_SIDE = 4  # in sides of the square with the same area
_AVERAGING_SLACK = 1.15  # So much smaller than the view may the averaged picture be.
_BLUR_ABOVE = 1.4  # Shrinking by more than this, interpolation alone would skip thin lines.
_STEEPEST = 0.2  # the depth of a view's nearest corner, over that of its farthest
_MAP_TO_VIEW = np.array([[2, 0, 0.5], [0, 2, 0.5], [0, 0, 1]])


@dataclass(frozen=True, eq=False)
class LocatorView:
    pixels: Pixels  # grey, with sides that are multiples of `_BLOCK`
    to_picture: Floats  # the homography (3 x 3) from its pixels to the picture's

    def in_picture(self, map_points: Floats) -> Floats:
        """Return where points (... x 2) of the network's half-size maps lie in the picture."""
        return project(self.to_picture @ _MAP_TO_VIEW, map_points)

    def on_map(self, picture_points: Floats) -> Floats:
        """Return where points (... x 2) of the picture lie on the network's maps."""
        return project(np.linalg.inv(self.to_picture @ _MAP_TO_VIEW), picture_points)


def whole_view(grey: Pixels, side: float) -> LocatorView:
    """Return the whole picture, scaled to about the area of a square of `side` pixels."""
    height, width = grey.shape
    zoom = min(side / math.sqrt(width * height), _LONGEST_WHOLE_SIDE * side / max(width, height))
    columns, rows = _in_blocks(width * zoom), _in_blocks(height * zoom)
    # Averaging is fast only by a whole factor, so do that first and interpolate the rest.
    step = max(1, min(int(_AVERAGING_SLACK / zoom), width, height))
    if step > 1:
        width, height = width - width % step, height - height % step
        averaged = (width // step, height // step)
        grey = cv2.resize(grey[:height, :width], averaged, interpolation=cv2.INTER_AREA)
    if grey.shape[1] > _BLUR_ABOVE * columns:
        grey = cv2.GaussianBlur(grey, (3, 3), 0.7)
    pixels = cv2.resize(grey, (columns, rows))
    return LocatorView(pixels, _stretch(-0.5, -0.5, width / columns, height / rows))


def area_view(grey: Pixels, low: Floats, high: Floats, cells: float = 9) -> LocatorView:
    """Return the rectangle between two corners (x, y) with a margin, scaled for `cells` across."""
    extent = high - low
    step = max(math.sqrt(extent.prod()), extent.max() / 2) / (cells * _CLOSE_CELL)
    columns, rows = (
        _in_blocks(length / step + 2 * _AREA_MARGIN * _CLOSE_CELL) for length in extent
    )
    left, top = (low + high - np.array([columns, rows]) * step) / 2
    return _warped(grey, _stretch(left, top, step, step), columns, rows, step)


def lattice_view(
    grey: Pixels, lattice: Lattice, seen_in: LocatorView, board_size: int
) -> LocatorView | None:
    """Return the lattice seen square on, with room around it for the rest of its board.

    Return None if that view would be too large, or its perspective can't be trusted.
    """
    indices = np.array(list(lattice), float)
    centres = np.array([(node.point.real, node.point.imag) for node in lattice.values()])
    extent = np.ptp(indices, axis=0) + 1
    margin = np.maximum(board_size - extent, 0) + _LATTICE_MARGIN
    corner = indices.min(axis=0) - 0.5 - margin
    return square_on_view(grey, indices, seen_in.in_picture(centres), corner, extent + 2 * margin)


def square_on_view(
    grey: Pixels, indices: Floats, centres: Floats, corner: Floats, extent: Floats
) -> LocatorView | None:
    """Return a rectangle of cells, given some cells' (column, row) and their (x, y) in the picture.

    Its `corner` and its `extent` are in columns and rows. Return None as `lattice_view` does.
    """
    perspective, _ = cv2.findHomography(indices, centres)
    columns, rows = (_in_blocks(cells * _CLOSE_CELL) for cells in extent)
    if perspective is None or max(columns, rows) > _LARGEST_CLOSE_SIDE:
        return None
    left, top = corner
    to_picture = perspective @ _stretch(left, top, 1 / _CLOSE_CELL, 1 / _CLOSE_CELL)
    depths = (
        np.array([[0, 0, 1], [columns, 0, 1], [0, rows, 1], [columns, rows, 1]]) @ to_picture[2]
    )
    if depths.min() < _STEEPEST * depths.max():
        return None  # No page is that steep: the lattice was too small to tell its perspective.
    cell_side = math.sqrt(centres.var(axis=0).sum() / indices.var(axis=0).sum())
    return _warped(grey, to_picture, columns, rows, cell_side / _CLOSE_CELL)


def _warped(
    grey: Pixels, to_picture: Floats, columns: int, rows: int, shrink: float
) -> LocatorView:
    spans = np.arange(columns, dtype=np.float32), np.arange(rows, dtype=np.float32)
    x, y = cv2.split(project(to_picture, cv2.merge(np.meshgrid(*spans))))
    # A board cropped to its edge must end there, and not have its lines drawn out.
    fill = int(np.median(grey[:: len(grey) // 16 + 1, :: grey.shape[1] // 16 + 1]))
    return LocatorView(resample(grey, x, y, shrink, fill), to_picture)


def _stretch(left: float, top: float, step_x: float, step_y: float) -> Floats:
    """Return the homography of a view whose outer corner and pixels' size are these."""
    return np.array([[step_x, 0, left + step_x / 2], [0, step_y, top + step_y / 2], [0, 0, 1]])


def _in_blocks(length: float) -> int:
    """Return the nearest multiple of `_BLOCK`, and at least two blocks."""
    return max(2, round(length / _BLOCK)) * _BLOCK
