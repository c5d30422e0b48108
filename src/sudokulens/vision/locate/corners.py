"""A locator for a grid that a person has outlined."""

from __future__ import annotations

from dataclasses import replace

import cv2
import numpy as np

from sudokulens.puzzle.choices import Corners
from sudokulens.puzzle.errors import InputError
from sudokulens.puzzle.shape import CLASSIC
from sudokulens.vision.arrays import Pixels
from sudokulens.vision.cells.cutting import flatten
from sudokulens.vision.locate.locator import LocatedGrid, Locator
from sudokulens.vision.locate.mesh import Mesh, perspective_onto, project

_PITCH, _MARGIN = 50, 40  # in pixels of the flat view
_SMALLEST_OUTLINE = 30**2  # in pixels of the picture
_FILLS_THE_OUTLINE = 0.7  # a share of its area
_WRONG = "The corners must be four points (x, y), in order around a grid in the picture."


class OutlineLocator:
    """Runs another locator on the outlined part of the picture, seen square on.

    If that finds no grid that fills the outline, the outline itself is taken for a flat 9x9 board.
    """

    def __init__(self, locator: Locator, corners: Corners) -> None:
        try:
            points = np.array(corners, float).reshape(4, 2)
        except (TypeError, ValueError, OverflowError):
            raise InputError(_WRONG) from None
        self._locator, self._points = locator, points

    def locate(self, grey: Pixels) -> list[LocatedGrid]:
        is_near_the_picture = np.abs(self._points).max() < 2 * max(grey.shape)  # False for NaN
        if not is_near_the_picture:
            raise InputError(_WRONG)
        corners = self._points.astype(np.float32) - 0.5
        if not cv2.isContourConvex(corners) or cv2.contourArea(corners) < _SMALLEST_OUTLINE:
            raise InputError(_WRONG)
        if cv2.contourArea(corners, oriented=True) < 0:  # They were given anticlockwise.
            corners = corners[[0, 3, 2, 1]]
        to_picture, outlined = perspective_onto(corners), Mesh.within(corners)
        flat = flatten(grey, outlined, _PITCH, _MARGIN)
        for grid in self._locator.locate(flat):
            if grid.mesh.area > _FILLS_THE_OUTLINE * (9 * _PITCH) ** 2:
                nodes = project(to_picture, (grid.mesh.nodes + 0.5 - _MARGIN) / _PITCH)
                return [replace(grid, mesh=Mesh(nodes, grid.mesh.gutters))]
        return [LocatedGrid(CLASSIC, outlined)]
