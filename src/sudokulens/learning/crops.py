"""Cells as they are stored: cut with their surroundings, so that any later model can read them."""

from __future__ import annotations

import math
from collections.abc import Sequence

import cv2
import numpy as np

from sudokulens.vision.arrays import Integers, Pixels
from sudokulens.vision.cells.cutting import cut_squares
from sudokulens.vision.locate.mesh import Mesh

_SIDE, _CELLS_ACROSS = 80, 2  # a crop's side, in pixels and in cells


def cut_crops(grey: Pixels, mesh: Mesh, cells: Integers) -> list[bytes]:
    """Return a grey PNG of each of `cells`, with half of each neighbour around it."""
    crops = cut_squares(grey, mesh, cells, _SIDE, np.array([[0, 0, _CELLS_ACROSS]]))
    return [cv2.imencode(".png", crop)[1].tobytes() for crop in crops]


def as_a_board(crops: Sequence[bytes]) -> tuple[Pixels, Mesh, Integers]:
    """Return stored crops as one picture, a mesh over it, and the cell of that mesh for each crop.

    The recogniser can then cut them as it cuts any board. The crops' margins make a spare cell
    between any two. Raise ValueError for a crop that is no PNG of the right size.
    """
    across = math.isqrt(len(crops) - 1) + 1
    tiles = np.zeros((across**2, _SIDE, _SIDE), np.uint8)
    for tile, crop in zip(tiles, crops, strict=False):
        pixels = cv2.imdecode(np.frombuffer(crop or b"?", np.uint8), cv2.IMREAD_GRAYSCALE)
        if pixels is None or pixels.shape != tile.shape:
            raise ValueError("a cell's picture is broken")
        tile[:] = pixels
    sheet = tiles.reshape(across, across, _SIDE, _SIDE).swapaxes(1, 2).reshape(across * _SIDE, -1)
    pitch, size = _SIDE / _CELLS_ACROSS, _CELLS_ACROSS * across
    span = (np.arange(size + 1) + 0.5) * pitch - 0.5
    rows, columns = np.divmod(np.arange(len(crops)), across)
    cells = _CELLS_ACROSS * (rows * size + columns)
    return sheet, Mesh.square(span), cells
