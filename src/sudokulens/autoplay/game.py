"""Enters one puzzle's answer, and reads it back as it goes."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from functools import partial

import numpy as np

from sudokulens.autoplay.desktop import PlayError, Point
from sudokulens.autoplay.eyes import Board, Eyes
from sudokulens.autoplay.hands import Hands
from sudokulens.autoplay.pads import pads_around
from sudokulens.puzzle.shape import shape_of

_CELLS_A_LOOK = 12
_MOST_TRIES, _MOST_PADS = 5, 3
_TO_APPEAR, _TO_CLEAR, _TO_RETURN = 0.7, 0.25, 3.0  # in seconds
_BESIDE_A_POPOVER = 0.5  # the share of the clues that must still show
CLICK, HOVER, PAD = "click, then key", "hover, then key", "click, then the pad"


def cells_to_enter(board: Board, solution: str) -> list[int]:
    return [cell for cell, digit in enumerate(board.digits) if digit != solution[cell]]


class Game:
    """`method` is how the game takes a digit, if an earlier game has shown that."""

    def __init__(self, board: Board, eyes: Eyes, hands: Hands, method: str | None) -> None:
        assert board.reading.status == "solved" and board.reading.solution
        self.board, self.method = board, method
        self._eyes, self._hands, self._solution = eyes, hands, board.reading.solution
        self._clues = [cell for cell, clue in enumerate(board.reading.givens) if clue != "."]
        self._name = shape_of(*board.reading.box).cell_name
        self._pad: list[tuple[float, float]] = []  # from the board's centre, in cells
        self._tries: Counter[int] = Counter()
        self._sent: set[int] = set()  # the cells whose digit went to the game
        self._is_last = len(cells_to_enter(board, self._solution)) == 1

    def play(self) -> float:
        """Returns the time at which the first digit was in."""
        first = cells_to_enter(self.board, self._solution)[0]
        if self.method in (None, PAD):
            is_won = self._try_methods(first)
        else:
            self._enter(first)
            is_shown = self._soon(partial(self._is_in, first), _TO_APPEAR)
            is_won = is_shown and self._is_last
        first_digit_at = self._hands.desktop.now()
        if not is_won:
            self._finish()
        return first_digit_at

    def _finish(self) -> None:
        # A win can hide the board, so everything else is verified before the last digit.
        while len(left := self._left()) > 1:
            batch = left[:-1][:_CELLS_A_LOOK]
            for cell in batch:
                self._enter(cell)
            if not self._soon(partial(self._shows, batch), _TO_CLEAR):
                self._hands.slow_down()
        for cell in left:
            self._enter(cell)
            while not self._soon(partial(self._is_won, cell), _TO_APPEAR):
                self._hands.slow_down()
                self._enter(cell)

    def _try_methods(self, cell: int) -> bool:
        """Enters one digit. True if that won the game."""
        is_last, is_in = self._is_last, partial(self._is_in, cell)
        self._await_board()
        before, look = self.board.digits[cell], self._eyes.shot_of(self.board).pixels
        self._hands.click(self.board.point(cell))  # This also gives its window the keyboard.
        if self.method is None:
            seen = self._eyes.again(self.board)
            wrote = seen and self._is_ours(seen) and seen.digits[cell] not in (before, ".")
            self.method = HOVER if wrote else CLICK
            if not (wrote and is_in()):
                self._key(cell)
            if self._soon(is_in, _TO_APPEAR):
                return is_last
        self.method, mesh = PAD, self.board.mesh
        for pad in pads_around(self.board, self._eyes.shot_of(self.board, 1.2))[:_MOST_PADS]:
            self._pad = ((pad - mesh.centre) / mesh.cell_side).tolist()
            self._await_board()
            self._press_pad(cell)
            if self._soon(is_in, _TO_APPEAR):
                return is_last
        # The click may have deselected the cell. What it didn't change at all gets no second key.
        if not np.array_equal(look, self._eyes.shot_of(self.board).pixels):
            self.method = CLICK
            self._enter(cell)
            if self._soon(is_in, _TO_APPEAR):
                return is_last
        raise PlayError(
            f"The trial digit did not appear in {self._name(cell)}, by key or by a number pad. Is "
            "this a game that can be played, and is it out of its pencil mode?"
        )

    def _enter(self, cell: int) -> None:
        self._tries[cell] += 1
        if self._tries[cell] > _MOST_TRIES:
            raise PlayError(
                f"{self._name(cell)} doesn't keep its digit, however slowly it is typed."
            )
        self._await_board()
        if self.method == HOVER and self._tries[cell] < 3 and len(self._tries) > 1:
            self._hands.move(self.board.point(cell))
            self._hands.wait(self._hands.pace)
        else:
            self._hands.click(self.board.point(cell))
        if self.method != PAD:
            self._key(cell)
        else:
            self._press_pad(cell)

    def _key(self, cell: int) -> None:
        if self._share_in_place() >= _BESIDE_A_POPOVER:
            self._hands.tap(self._solution[cell].lower())
            self._sent.add(cell)

    def _press_pad(self, cell: int) -> None:
        if self._share_in_place() >= _BESIDE_A_POPOVER:
            self._hands.click(self._on_pad(cell))
            self._sent.add(cell)

    def _on_pad(self, cell: int) -> Point:
        mesh, symbol = self.board.mesh, self.board.reading.symbols.index(self._solution[cell])
        x, y = (mesh.centre + [mesh.cell_side * each for each in self._pad[symbol]]).tolist()
        return round(x), round(y)

    def _left(self) -> list[int]:
        self._await_board()
        seen = self._eyes.again(self.board)
        return cells_to_enter(
            seen if seen and self._is_ours(seen) else self._found(), self._solution
        )

    def _shows(self, cells: list[int]) -> bool:
        seen = self._eyes.again(self.board)
        return bool(
            seen and self._is_ours(seen) and all(seen.digits[c] == self._solution[c] for c in cells)
        )

    def _is_in(self, first: int) -> bool:
        return self._is_won(first) if self._is_last else self._shows([first])

    def _is_won(self, last: int) -> bool:
        """The digit is there, or the game has answered it by putting its board away."""
        if last not in self._sent:
            return self._shows([last])
        return (
            self._share_in_place() < _BESIDE_A_POPOVER
            or self._shows([last])
            or self._is_veiled(last)
        )

    def _is_veiled(self, last: int) -> bool:
        """As by a dialog that congratulates, which stays where a popover would close."""
        return self._tries[last] > 0 and not self._soon(
            lambda: self._share_in_place() == 1, _TO_APPEAR
        )

    def _await_board(self) -> None:
        if not self._soon(lambda: self._share_in_place() == 1, _TO_CLEAR):
            self._found()

    def _found(self) -> Board:
        """The same puzzle with all its clues in sight, wherever it is now."""

        def look() -> bool:
            for board in filter(self._is_ours, self._eyes.boards()):
                self.board = board
                return True
            return False

        if not self._soon(look, _TO_RETURN, pause=0.4):
            raise PlayError("Stopped, since the board was closed, covered or changed.")
        return self.board

    def _is_ours(self, seen: Board) -> bool:
        is_alike = len(seen.digits) == len(self._solution)
        return is_alike and all(seen.digits[cell] == self._solution[cell] for cell in self._clues)

    def _share_in_place(self) -> float:
        return self.board.share_in_place(self._eyes.shot_of(self.board), self._clues)

    def _soon(self, holds: Callable[[], bool], seconds: float, pause: float = 0.03) -> bool:
        end = self._hands.desktop.now() + seconds + 2 * self._hands.pace
        while not holds():
            if self._hands.desktop.now() > end:
                return False
            self._hands.wait(pause)
        return True
