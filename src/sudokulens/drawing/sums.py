"""Keeps a drawing clear of a killer's sums, and points at the sums and edges that are in doubt.

Places and lengths are in cells, from a cell's top left corner.
"""

from __future__ import annotations

from functools import lru_cache

import numpy as np
from PIL import Image, ImageDraw

from sudokulens.puzzle.geometry import Rectangle
from sudokulens.puzzle.svg import MARKS_IN_A_CELL
from sudokulens.vision.arrays import Pixels
from sudokulens.vision.decide.verdict import PictureReading

Corner = tuple[int, int]  # across and down, each -1 or 1
TOP_LEFT: Corner = (-1, -1)

_SUM_WIDTH, _SUM_HEIGHT = 0.46, 0.35
_MARKS_WIDTH, _MARKS_HEIGHT = 0.78, 0.51  # They end short of a cage's outline.
_PEN = 0.06
_TINT = 50  # of 255, inside a frame
# The frame around an edge stands off it, so that the lines in question stay in sight.
_EDGE_LENGTH, _EDGE_REACH = 0.62, 0.24


def sum_area(corner: Corner) -> Rectangle:
    """Return the part of a cell that a sum in this corner may take."""
    left, top = (corner[0] > 0) * (1 - _SUM_WIDTH), (corner[1] > 0) * (1 - _SUM_HEIGHT)
    return Rectangle(left, top, _SUM_WIDTH, _SUM_HEIGHT)


def clear_of_sum(stencil: Pixels, corner: Corner | None) -> Pixels:
    """Return the stencil without what it has in the sum's corner, if there is one."""
    if not corner:
        return stencil
    left, top, width, height = (round(length * len(stencil)) for length in sum_area(corner))
    cleared = stencil.copy()
    cleared[top : top + height + 1, left : left + width + 1] = 0
    return cleared


def marks_area(reading: PictureReading) -> Rectangle:
    """Return the part of a cell in which candidates are drawn: below or above any sum."""
    if not reading.sum_corner:
        return MARKS_IN_A_CELL
    top = _SUM_HEIGHT + 0.03 if reading.sum_corner[1] < 0 else 0.11
    return Rectangle((1 - _MARKS_WIDTH) / 2, top, _MARKS_WIDTH, _MARKS_HEIGHT)


def cells_with_sums(reading: PictureReading) -> list[int]:
    """Return the cells in which a sum may stand.

    Sums in the top left corner stand in a cage's first cell, by rows or by columns. Of any other
    style it isn't known, so all cells count.
    """
    places, cages = reading.shape.places, reading.all_rules.cages
    if reading.sum_corner != TOP_LEFT or not cages:
        return list(range(len(places))) if reading.sum_corner else []
    leftmost = (min(cage.cells, key=lambda cell: places[cell][::-1]) for cage in cages)
    return sorted({*leftmost, *(cage.cells[0] for cage in cages)})


@lru_cache(maxsize=4)
def sum_frame_stencil(corner: Corner, side: int) -> Pixels:
    """Return the part of a tinted frame around a sum that lies inside its cell."""
    left, top, width, height = sum_area(corner)
    return _frame(side, left - _PEN, top - _PEN, left + width + _PEN, top + height + _PEN)


@lru_cache(maxsize=8)
def edge_frame_stencil(across: int, down: int, side: int) -> Pixels:
    """Return one cell's half of a frame around its edge with the cell one such step away."""
    x, y = (1 + across) / 2, (1 + down) / 2
    wide, high = (_EDGE_REACH if step else _EDGE_LENGTH / 2 for step in (across, down))
    return _frame(side, x - wide, y - high, x + wide, y + high)


def _frame(side: int, *box: float) -> Pixels:
    mask = Image.new("L", (side, side))
    ImageDraw.Draw(mask).rounded_rectangle(
        [round(at * side) for at in box], 0.14 * side, _TINT, 255, width=round(_PEN * side)
    )
    return np.asarray(mask)
