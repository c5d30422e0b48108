"""Finds boards on the screen, and tells quickly whether one is still there."""

from __future__ import annotations

from collections.abc import Callable, Sequence

import cv2
import numpy as np

from sudokulens.autoplay.desktop import Desktop, Point, Region, Shot
from sudokulens.puzzle.board import digits_of
from sudokulens.puzzle.results import Reading
from sudokulens.vision.arrays import Floats, Pixels
from sudokulens.vision.cells.cutting import cut_squares
from sudokulens.vision.decide.verdict import PictureReading
from sudokulens.vision.locate.mesh import Mesh

_ALIKE = 0.55  # in correlation. A highlight or a bolder weight keeps more.
_MIDDLE = np.array([[0, 0, 0.7]])


class Board:
    """One reading, with its place on the desktop and the look of its cells."""

    def __init__(self, reading: PictureReading, shot: Shot) -> None:
        self.reading = reading
        self.mesh = Mesh(shot.on_desktop(reading.mesh.nodes), reading.mesh.gutters)
        self.digits = digits_of(reading)
        self._looks = self._looks_in(shot)

    def point(self, cell: int) -> Point:
        x, y = self.mesh.cell_axes[cell, 0].round().astype(int).tolist()
        return x, y

    def at(self, across: float, down: float) -> Point:
        """From (0, 0) at the top left corner to (1, 1) at the bottom right."""
        low, high = self.mesh.corners.min(axis=0), self.mesh.corners.max(axis=0)
        x, y = (low + (high - low) * (across, down)).round().astype(int).tolist()
        return x, y

    def around(self, margin: float) -> Region:
        """With a margin in sides of the board."""
        (left, top), (right, bottom) = self.at(-margin, -margin), self.at(1 + margin, 1 + margin)
        return Region(left, top, right - left, bottom - top)

    def share_in_place(self, shot: Shot, cells: Sequence[int]) -> float:
        """Of these cells' symbols."""
        likeness = np.abs((self._looks_in(shot) * self._looks).sum(axis=1))
        return float(np.mean(likeness[list(cells)] > _ALIKE))

    def _looks_in(self, shot: Shot) -> Floats:
        grey, cells = cv2.cvtColor(shot.pixels, cv2.COLOR_RGB2GRAY), np.arange(len(self.digits))
        mesh = Mesh(shot.in_pixels(self.mesh.nodes), self.mesh.gutters)
        rows = cut_squares(grey, mesh, cells, 16, _MIDDLE).reshape(len(cells), -1).astype(float)
        rows -= rows.mean(axis=1, keepdims=True)
        return np.asarray(rows / (np.linalg.norm(rows, axis=1, keepdims=True) + 1))


class Eyes:
    def __init__(
        self, desktop: Desktop, read: Callable[[Pixels], list[Reading]], region: Region | None
    ) -> None:
        self._desktop, self._read = desktop, read
        parts = (each.within(region or each) for each in desktop.monitors())
        self.regions = [part for part in parts if part]

    def boards(self) -> list[Board]:
        """On every monitor, the largest first."""
        found = [board for shot in self.shots() for board in self._boards_in(shot)]
        return sorted(found, key=lambda board: -board.mesh.area)

    def shots(self) -> list[Shot]:
        return list(map(self._desktop.grab, self.regions))

    def shot_of(self, board: Board, margin: float = 0.02) -> Shot:
        parts = (board.around(margin).within(each) for each in self.regions)
        return self._desktop.grab(max(filter(None, parts), key=lambda r: r.width * r.height))

    def again(self, board: Board) -> Board | None:
        """Whatever board is in the same place now."""
        found = self._boards_in(self.shot_of(board, 0.15))
        return next((each for each in found if each.mesh.contains(board.mesh.centre)), None)

    def _boards_in(self, shot: Shot) -> list[Board]:
        return [Board(r, shot) for r in self._read(shot.pixels) if isinstance(r, PictureReading)]
