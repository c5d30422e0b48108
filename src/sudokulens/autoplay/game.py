"""Enters one puzzle's answer, and reads it back as it goes."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from functools import partial

import numpy as np

from sudokulens.autoplay.desktop import PlayError, Point
from sudokulens.autoplay.input_driver import InputDriver
from sudokulens.autoplay.pads import pads_around
from sudokulens.autoplay.screen_reader import ScreenBoard, ScreenReader

_CELLS_PER_CHECK = 12
_MAX_TRIES, _MAX_PADS = 5, 3
_WAIT_FOR_DIGIT, _WAIT_FOR_REDRAW, _WAIT_FOR_BOARD = 0.7, 0.25, 3.0  # in seconds
_BESIDE_A_POPOVER = 0.5  # the share of the clues and sums that must still show
_SAME_CAGES = (
    0.5  # the share of them that a read-back must agree on. Another puzzle has hardly any.
)
CLICK, HOVER, PAD = "click, then key", "hover, then key", "click, then the pad"


def cells_to_enter(board: ScreenBoard, solution: str) -> list[int]:
    """Return the cells that are empty or hold a wrong entry."""
    return [cell for cell, digit in enumerate(board.digits) if digit != solution[cell]]


class AnswerTyper:
    """Enters the solution of one solved board.

    `method` is how the game takes a digit: CLICK, HOVER or PAD, or None to find that out by trial.
    """

    def __init__(
        self, board: ScreenBoard, screen: ScreenReader, driver: InputDriver, method: str | None
    ) -> None:
        assert board.reading.status == "solved" and board.reading.solution
        self.board, self.method = board, method
        self._screen, self._driver, self._solution = screen, driver, board.reading.solution
        self._clues = [cell for cell, clue in enumerate(board.reading.givens) if clue != "."]
        self._cages = set(board.reading.all_rules.cages)
        self._name = board.reading.shape.cell_name
        self._pad: list[tuple[float, float]] = []  # from the board's centre, in cells
        self._tries: Counter[int] = Counter()
        self._sent: set[int] = set()  # the cells whose digit went to the game
        self._has_one_cell_left = len(cells_to_enter(board, self._solution)) == 1

    def play(self) -> float:
        """Enter the whole solution, and return the desktop's time when the first digit was in."""
        first = cells_to_enter(self.board, self._solution)[0]
        if self.method in (None, PAD):
            is_won = self._try_methods(first)
        else:
            self._enter(first)
            is_shown = self._wait_until(partial(self._took_first_digit, first), _WAIT_FOR_DIGIT)
            is_won = is_shown and self._has_one_cell_left
        first_digit_at = self._driver.desktop.now()
        if not is_won:
            self._finish()
        return first_digit_at

    def _finish(self) -> None:
        # A win can hide the board, so everything else is verified before the last digit.
        while len(left := self._cells_left()) > 1:
            batch = left[:-1][:_CELLS_PER_CHECK]
            for cell in batch:
                self._enter(cell)
            if not self._wait_until(partial(self._shows, batch), _WAIT_FOR_REDRAW):
                self._driver.slow_down()
        for cell in left:
            self._enter(cell)
            while not self._wait_until(partial(self._is_won, cell), _WAIT_FOR_DIGIT):
                self._driver.slow_down()
                self._enter(cell)

    def _try_methods(self, cell: int) -> bool:
        """Enter `cell` by each method until one works. Return whether that won the game.

        It sets `method`, or raises PlayError if none works.
        """
        is_last, took_digit = self._has_one_cell_left, partial(self._took_first_digit, cell)
        self._await_board()
        before, pixels_before = self.board.digits[cell], self._screen.capture(self.board).pixels
        self._driver.click(self.board.point(cell))  # This also gives its window the keyboard.
        if self.method is None:
            seen = self._screen.reread(self.board)
            wrote = seen and self._is_same_puzzle(seen) and seen.digits[cell] not in (before, ".")
            self.method = HOVER if wrote else CLICK
            if not (wrote and took_digit()):
                self._key(cell)
            if self._wait_until(took_digit, _WAIT_FOR_DIGIT):
                return is_last
        self.method, mesh = PAD, self.board.mesh
        for pad in pads_around(self.board, self._screen.capture(self.board, 1.2))[:_MAX_PADS]:
            self._pad = ((pad - mesh.centre) / mesh.cell_side).tolist()
            self._await_board()
            self._press_pad(cell)
            if self._wait_until(took_digit, _WAIT_FOR_DIGIT):
                return is_last
        # The click may have deselected the cell. What it didn't change at all gets no second key.
        if not np.array_equal(pixels_before, self._screen.capture(self.board).pixels):
            self.method = CLICK
            self._enter(cell)
            if self._wait_until(took_digit, _WAIT_FOR_DIGIT):
                return is_last
        raise PlayError(
            f"The trial digit did not appear in {self._name(cell)}, by key or by a number pad. Is "
            "this a game that can be played, and is it out of its pencil mode?"
        )

    def _enter(self, cell: int) -> None:
        self._tries[cell] += 1
        if self._tries[cell] > _MAX_TRIES:
            raise PlayError(
                f"{self._name(cell)} doesn't keep its digit, however slowly it is typed."
            )
        self._await_board()
        # A game's first cell, and one that keeps failing, get a click to focus the window.
        needs_click = len(self._tries) == 1 or self._tries[cell] >= 3
        if self.method == HOVER and not needs_click:
            self._driver.move(self.board.point(cell))
            self._driver.wait(self._driver.pace)
        else:
            self._driver.click(self.board.point(cell))
        if self.method != PAD:
            self._key(cell)
        else:
            self._press_pad(cell)

    def _key(self, cell: int) -> None:
        if self._share_visible() >= _BESIDE_A_POPOVER:
            self._driver.tap(self._solution[cell].lower())
            self._sent.add(cell)

    def _press_pad(self, cell: int) -> None:
        if self._share_visible() >= _BESIDE_A_POPOVER:
            self._driver.click(self._on_pad(cell))
            self._sent.add(cell)

    def _on_pad(self, cell: int) -> Point:
        mesh, symbol = self.board.mesh, self.board.reading.symbols.index(self._solution[cell])
        x, y = (mesh.centre + [mesh.cell_side * each for each in self._pad[symbol]]).tolist()
        return round(x), round(y)

    def _cells_left(self) -> list[int]:
        self._await_board()
        seen = self._screen.reread(self.board)
        return cells_to_enter(
            seen if seen and self._is_same_puzzle(seen) else self._find_board_again(),
            self._solution,
        )

    def _shows(self, cells: list[int]) -> bool:
        """Whether a new reading of the board has the solution's digit in each of `cells`."""
        seen = self._screen.reread(self.board)
        if not (seen and self._is_same_puzzle(seen)):
            return False
        return all(seen.digits[cell] == self._solution[cell] for cell in cells)

    def _took_first_digit(self, first: int) -> bool:
        return self._is_won(first) if self._has_one_cell_left else self._shows([first])

    def _is_won(self, last: int) -> bool:
        """Whether the last digit shows, or the game hid its board on receiving it."""
        if last not in self._sent:
            return self._shows([last])
        return (
            self._share_visible() < _BESIDE_A_POPOVER
            or self._shows([last])
            or self._is_covered_by_dialog(last)
        )

    def _is_covered_by_dialog(self, last: int) -> bool:
        """Whether some clue or sum stays hidden, as by a win's dialog. A popover would close again.

        The last cell's own sum doesn't count, since selecting the cell may change its look.
        """
        return self._tries[last] > 0 and not self._wait_until(
            lambda: self._share_visible(but_for=last) == 1, _WAIT_FOR_DIGIT
        )

    def _await_board(self) -> None:
        if not self._wait_until(lambda: self._share_visible() == 1, _WAIT_FOR_REDRAW):
            self._find_board_again()

    def _find_board_again(self) -> ScreenBoard:
        """Search the screen for the same puzzle, set and return `board`, or raise PlayError."""

        def is_found() -> bool:
            for board in self._screen.boards():
                if self._is_same_puzzle(board, share_of_cages=1):
                    self.board = board
                    return True
            return False

        if not self._wait_until(is_found, _WAIT_FOR_BOARD, pause=0.4):
            raise PlayError("Stopped, since the board was closed, covered or changed.")
        return self.board

    def _is_same_puzzle(self, seen: ScreenBoard, share_of_cages: float = _SAME_CAGES) -> bool:
        """Whether it shows all of this puzzle's clues, and at least that share of its cages."""
        shared = self._cages.intersection(seen.reading.all_rules.cages)
        has_cages = len(shared) >= share_of_cages * len(self._cages)
        is_alike = has_cages and len(seen.digits) == len(self._solution)
        return is_alike and all(seen.digits[cell] == self._solution[cell] for cell in self._clues)

    def _share_visible(self, but_for: int | None = None) -> float:
        return self.board.share_unchanged(self._screen.capture(self.board), but_for)

    def _wait_until(self, holds: Callable[[], bool], seconds: float, pause: float = 0.03) -> bool:
        """Poll `holds` for about `seconds`, and return whether it became true.

        The last poll starts after that time, since reading a killer can take all of it.
        """
        end, is_late = self._driver.desktop.now() + seconds + 2 * self._driver.pace, False
        while not holds():
            if is_late:
                return False
            self._driver.wait(pause)
            is_late = self._driver.desktop.now() > end
        return True
