"""Cuts a grid's cells out of the full-size picture. Training cuts its cells here too."""

from __future__ import annotations

import cv2
import numpy as np

from sudokulens.vision.arrays import Floats, Integers, Pixels
from sudokulens.vision.locate.mesh import Mesh

CELL_PITCH = 28  # pixels a cell
CELL_MARGIN = 2  # A crop overlaps its neighbours, for digits that stand on a line.
CROP_SIDE = CELL_PITCH + 2 * CELL_MARGIN
MARKS_SIDE = 48  # Pencil marks are small, so their crops have more pixels.
CLOSE_UP = 1.6  # A close-up's side, in heights of its symbol.
_TYPE_FRAME = 2.0  # Wider, for descenders and numbers of two digits.
# The least and the most of a square's x, y and side, in cells.
_CLOSE_UP_LIMITS = (-0.4, -0.4, 0.28), (0.4, 0.4, 1.25)
_TYPE_FRAME_LIMITS = (-0.3, -0.3, 0.3), (0.3, 0.3, 1.3)


def flatten(grey: Pixels, mesh: Mesh, pitch: int = CELL_PITCH, margin: int = CELL_MARGIN) -> Pixels:
    """Return the board seen square on, with `pitch` pixels a cell and `margin` pixels around it."""
    x, y = mesh.sample((np.arange(-margin, mesh.size * pitch + margin) + 0.5) / pitch)
    return resample(grey, x, y, shrink=mesh.cell_side / pitch)


def resample(
    pixels: Pixels, x: Floats, y: Floats, shrink: float, fill: int | None = None
) -> Pixels:
    """Return the picture sampled at the points `x`, `y` (each rows x columns, float32).

    The points are about `shrink` pixels apart, and so many are averaged, so that thin lines
    survive. Beyond the picture the result is `fill`, or else repeats the border.
    Overwrites `x` and `y`, since copying them takes longer than the sampling.
    """
    height, width = pixels.shape[:2]
    # Each side has its own step, so that a thin strip still shrinks to what `remap` can take.
    step_x, step_y = (max(1, min(round(shrink), side)) for side in (width, height))
    left, right = _within(x.min() - step_x, width - step_x), _within(x.max() + 2 * step_x, width)
    top, bottom = _within(y.min() - step_y, height - step_y), _within(y.max() + 2 * step_y, height)
    columns, rows = max(1, (right - left) // step_x), max(1, (bottom - top) // step_y)
    region = pixels[top : top + rows * step_y, left : left + columns * step_x]
    if max(step_x, step_y) > 1:
        region = cv2.resize(region, (columns, rows), interpolation=cv2.INTER_AREA)
    for positions, start, step in ((x, left, step_x), (y, top, step_y)):
        positions -= start + (step - 1) / 2
        positions *= 1 / step
    border = cv2.BORDER_REPLICATE if fill is None else cv2.BORDER_CONSTANT
    return cv2.remap(region, x, y, cv2.INTER_LINEAR, borderMode=border, borderValue=(fill or 0,))


def cut_cells(grey: Pixels, mesh: Mesh) -> Pixels:
    """Return every cell's crop, row by row (cells x CROP_SIDE x CROP_SIDE)."""
    flat = flatten(grey, mesh)
    # Overlapping windows, one at each cell.
    shape = (mesh.size, mesh.size, CROP_SIDE, CROP_SIDE)
    strides = (*(CELL_PITCH * stride for stride in flat.strides), *flat.strides)
    return np.ndarray(shape, flat.dtype, flat, strides=strides).reshape(-1, CROP_SIDE, CROP_SIDE)


def cut_squares(
    pixels: Pixels, mesh: Mesh, cells: Integers, side: int, squares: Floats | None = None
) -> Pixels:
    """Return crops of `cells` (cells x side x side, and x 3 from a colour picture).

    Each shows its whole cell, or else its row of `squares`: an x and a y from the cell's centre
    and a side, all in cells. A single row serves every cell.
    """
    squares = np.array([[0, 0, 1]], np.float32) if squares is None else squares.astype(np.float32)
    steps = squares[:, 2:] * ((np.arange(side, dtype=np.float32) + 0.5) / side - 0.5)
    u, v = (squares[:, :1] + steps)[:, None, :], (squares[:, 1:2] + steps)[:, :, None]
    x, y = (
        (centre + across * u + down * v).reshape(-1, side)
        for centre, across, down in mesh.cell_axes[cells].T[..., None, None]
    )
    crops = resample(pixels, x, y, shrink=mesh.cell_side * float(squares[:, 2].mean()) / side)
    return crops.reshape(len(cells), side, side, *pixels.shape[2:])


def cut_close_ups(grey: Pixels, mesh: Mesh, cells: Integers, places: Floats) -> Pixels:
    """Return crops that each symbol fills alike, given its x, y and height in cells (cells x 3)."""
    squares = np.clip(places * (1, 1, CLOSE_UP), *_CLOSE_UP_LIMITS)
    return cut_squares(grey, mesh, cells, CROP_SIDE, squares)


def cut_as_type(grey: Pixels, mesh: Mesh, cells: Integers, usual_place: Floats) -> Pixels:
    """Return crops framed for the board's print, whose x, y and height are `usual_place`.

    Anything else in a cell then shows at the wrong size or place.
    """
    square = np.clip(usual_place * (1, 1, _TYPE_FRAME), *_TYPE_FRAME_LIMITS)
    return cut_squares(grey, mesh, cells, CROP_SIDE, square[None])


def type_contrast(printed: Pixels) -> float:
    """Return the median standard deviation, in grey levels, of crops from `cut_as_type`."""
    return float(np.median(_centred(printed[:, ::2, ::2])[1]))


def board_contrast(crops: Pixels) -> float:
    """Return the standard deviation, in grey levels, of a typical filled cell among all `crops`."""
    spreads = np.sort(_centred(crops[:, ::2, ::2])[1])
    return float(spreads[len(spreads) * 5 // 6])


def normalise_cells(crops: Pixels, contrast: float | Floats = 0.0) -> Floats:
    """Return the crops as a network's input (cells x 1 x side x side), each with a mean of 0.

    Each is divided by the mean of its own contrast and the board's, so that faint show-through
    stays faint. `contrast` is one number, or one for each crop.
    """
    cells, spread = _centred(crops)
    cells *= (1 / ((spread + contrast) / 2 + 1))[:, None]
    return cells.reshape(len(crops), 1, *crops.shape[1:])


def _centred(crops: Pixels) -> tuple[Floats, Floats]:
    """Return each crop less its mean (crops x pixels), and each one's standard deviation."""
    cells = crops.astype(np.float32).reshape(len(crops), -1)
    count = cells.shape[1]
    cells -= np.einsum("ij->i", cells)[:, None] / count  # Several times faster than `mean`.
    return cells, np.sqrt(np.einsum("ij,ij->i", cells, cells) / count)


def _within(position: float, highest: int) -> int:
    return min(max(int(position), 0), highest)
