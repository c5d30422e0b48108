"""Finds boards on the screen, and tells quickly whether one is still there."""

from __future__ import annotations

from collections.abc import Callable

import cv2
import numpy as np

from sudokulens.autoplay.desktop import Desktop, Point, Rectangle, Screenshot
from sudokulens.puzzle.board import digits_of
from sudokulens.puzzle.results import Reading
from sudokulens.vision.arrays import Floats, Integers, Pixels
from sudokulens.vision.cells.cutting import cut_squares
from sudokulens.vision.decide.verdict import PictureReading
from sudokulens.vision.locate.mesh import Mesh

_SAME_SYMBOL = 0.55  # in correlation. A highlight or a bolder weight keeps more.
_MIDDLE = (0, 0, 0.7)  # of a cell, as `cut_squares` takes it
_SUM_OFFSET, _SUM_SIDE = 0.28, 0.34  # of the square in a cell's corner that is clear of its digit


class ScreenBoard:
    """A reading, with its position on the desktop and a small patch of each landmark.

    The landmarks are what stays while the game is played: its clues, and its cages' sums.
    """

    def __init__(self, reading: PictureReading, shot: Screenshot) -> None:
        self.reading = reading
        self.mesh = Mesh(shot.on_desktop(reading.mesh.nodes), reading.mesh.gutters)
        self.digits = digits_of(reading)
        self._landmarks, self._squares = _landmarks(reading)
        self._patches = self._patches_in(shot) if len(self._landmarks) else np.zeros((0, 256))

    def point(self, cell: int) -> Point:
        """Return the centre of a cell on the desktop."""
        x, y = self.mesh.cell_axes[cell, 0].round().astype(int).tolist()
        return x, y

    def at(self, across: float, down: float) -> Point:
        """Return the desktop's point for one on the board, which runs from (0, 0) to (1, 1)."""
        low, high = self.mesh.corners.min(axis=0), self.mesh.corners.max(axis=0)
        x, y = (low + (high - low) * (across, down)).round().astype(int).tolist()
        return x, y

    def around(self, margin: float) -> Rectangle:
        """Return the board's rectangle with a margin, given as a share of the board's side."""
        (left, top), (right, bottom) = self.at(-margin, -margin), self.at(1 + margin, 1 + margin)
        return Rectangle(left, top, right - left, bottom - top)

    def share_unchanged(self, shot: Screenshot, but_for: int | None = None) -> float:
        """Return the share of the landmarks that look in `shot` as they did when they were read.

        Any in the cell `but_for` is left out, and so is a blank one, which resembles nothing.
        """
        similarity = np.abs((self._patches_in(shot) * self._patches).sum(axis=1))
        is_blank = np.square(self._patches).sum(axis=1) <= _SAME_SYMBOL
        counts = (self._landmarks != but_for) & ~is_blank
        return float(np.mean(similarity[counts] > _SAME_SYMBOL))

    def _patches_in(self, shot: Screenshot) -> Floats:
        """Return (landmarks, 256): each one's pixels, with mean 0 and length about 1."""
        grey, cells = cv2.cvtColor(shot.pixels, cv2.COLOR_RGB2GRAY), self._landmarks
        mesh = Mesh(shot.in_pixels(self.mesh.nodes), self.mesh.gutters)
        rows = (
            cut_squares(grey, mesh, cells, 16, self._squares).reshape(len(cells), -1).astype(float)
        )
        rows -= rows.mean(axis=1, keepdims=True)
        return np.asarray(rows / (np.linalg.norm(rows, axis=1, keepdims=True) + 1))


def _landmarks(reading: PictureReading) -> tuple[Integers, Floats]:
    """Return the cell of each clue and of each cage's sum, and its square there (count x 3)."""
    across, down = reading.sum_corner or (-1, -1)
    places, corner = reading.shape.places, (across * _SUM_OFFSET, down * _SUM_OFFSET, _SUM_SIDE)
    clues = [cell for cell, clue in enumerate(reading.givens) if clue != "."]
    sums = [
        max(cage.cells, key=lambda cell: (down * places[cell][0], across * places[cell][1]))
        for cage in reading.all_rules.cages
    ]
    squares = [_MIDDLE] * len(clues) + [corner] * len(sums)
    return np.array(clues + sums, int), np.array(squares)


class ScreenReader:
    """Captures the monitors, or their parts inside `region`, and reads boards from them."""

    def __init__(
        self, desktop: Desktop, read: Callable[[Pixels], list[Reading]], region: Rectangle | None
    ) -> None:
        self._desktop, self._read = desktop, read
        parts = (each.within(region or each) for each in desktop.monitors())
        self.regions = [part for part in parts if part]

    def boards(self) -> list[ScreenBoard]:
        """Return the boards on all monitors, the largest first."""
        found = [board for shot in self.capture_all() for board in self._boards_in(shot)]
        return sorted(found, key=lambda board: -board.mesh.area)

    def capture_all(self) -> list[Screenshot]:
        return list(map(self._desktop.grab, self.regions))

    def capture(self, board: ScreenBoard, margin: float = 0.02) -> Screenshot:
        """Capture the board and a margin, from the monitor that shows the most of it."""
        parts = (board.around(margin).within(each) for each in self.regions)
        return self._desktop.grab(max(filter(None, parts), key=lambda r: r.width * r.height))

    def reread(self, board: ScreenBoard) -> ScreenBoard | None:
        """Return the board that is now at this one's position, which may be another puzzle."""
        found = self._boards_in(self.capture(board, 0.15))
        return next((each for each in found if each.mesh.contains(board.mesh.centre)), None)

    def _boards_in(self, shot: Screenshot) -> list[ScreenBoard]:
        return [
            ScreenBoard(r, shot) for r in self._read(shot.pixels) if isinstance(r, PictureReading)
        ]
