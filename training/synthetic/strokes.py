"""A layer of lines over a board, drawn finer than the canvas and laid on it in one ink."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

import cv2
import numpy as np

from sudokulens.puzzle.geometry import Point
from training.synthetic.board import DrawnBoard
from training.synthetic.ink import Ink, blend, overlap

_FINER = 3  # so that a line may be a fraction of a pixel wide
_AROUND = 0.25  # in cells


class Strokes:
    """Points and weights are in cells, from the board's top left corner."""

    def __init__(self, board: DrawnBoard) -> None:
        place, self._board = board.place, board
        left, top, right, bottom = map(int, place.box(0, 0, board.size, board.size, -_AROUND))
        self._corner, self._span = (left, top), (right - left, bottom - top)
        self._mask = np.zeros((_FINER * (bottom - top), _FINER * (right - left)), np.uint8)
        self._origin = _FINER * (np.array([place.left, place.top]) - self._corner) - 0.5
        self._scale = _FINER * np.array([place.cell_width, place.cell_height])

    def lines(self, paths: Iterable[Sequence[Point]], weight: float, erase: bool = False) -> None:
        """Draw lines with round ends. A path of one point twice is a dot."""
        shade, width = (0 if erase else 255,), self._width(weight)
        cv2.polylines(self._mask, [*map(self._fixed_point, paths)], False, shade, width, shift=2)

    def dashes(self, paths: Iterable[Sequence[Point]], weight: float, pattern: list[float]) -> None:
        """Draw broken lines. `pattern` has the lengths of a dash, of a gap, and so on in turn."""
        marks = []
        for path in map(np.array, paths):
            along = np.append(0, np.hypot(*np.diff(path, axis=0).T).cumsum())
            ends = np.append(0, np.tile(pattern, int(along[-1] / sum(pattern)) + 1).cumsum())[:-1]
            ends = ends.reshape(-1, 2)[ends[::2] < along[-1]]
            stops = ends @ [[1, 0.5, 0], [0, 0.5, 1]]  # The middle one lets a dash turn a corner.
            marks.append(np.stack([np.interp(stops, along, axis) for axis in path.T], axis=-1))
        if marks:
            width = self._width(weight)
            points = self._fixed_point(np.concatenate(marks))
            cv2.polylines(self._mask, list(points), False, (255,), width, shift=2)

    def areas(self, polygons: Iterable[Sequence[Point]], erase: bool = False) -> None:
        """Fill polygons. One that lies in another is a hole."""
        shade = (0 if erase else 255,)
        cv2.fillPoly(self._mask, [*map(self._fixed_point, polygons)], shade, shift=2)

    def paint(self, ink: Ink, opacity: float = 1) -> None:
        cover = cv2.resize(self._mask, self._span, interpolation=cv2.INTER_AREA)
        under, cover = overlap(self._board.canvas, cover, *self._corner)
        blend(under, cover * np.float32(opacity / 255), ink)

    def _width(self, weight: float) -> int:
        """Return OpenCV's thickness for a line. It draws a pixel wider than it is told."""
        return max(2, round(weight * self._scale[0]) - 1)

    def _fixed_point(self, points: object) -> cv2.typing.MatLike:
        quarters = 4 * (np.asarray(points) * self._scale + self._origin)
        return np.asarray(np.rint(quarters), np.int32)
