"""Finds a puzzle, plays it, starts a new game, and goes again."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from sudokulens.autoplay.desktop import PlayError, Point
from sudokulens.autoplay.game import AnswerTyper, cells_to_enter
from sudokulens.autoplay.input_driver import InputDriver
from sudokulens.autoplay.new_games import NewGameStep, events_as_steps, parse_steps, take_steps
from sudokulens.autoplay.screen_reader import ScreenBoard, ScreenReader
from sudokulens.puzzle.board import puzzle_in
from sudokulens.solvers.verdict import verdict

_WAIT_FOR_USER = 120  # in seconds


class FoundPuzzle(NamedTuple):
    """A solved board, and the seconds that it took to `read` and to `solve`."""

    board: ScreenBoard
    read: float
    solve: float


class PlayTimes(NamedTuple):
    """The seconds from the start of play until the first digit, and until all were entered."""

    first_digit: float
    enter: float


@dataclass
class Session:
    """Plays one game after another.

    `steps` start each new game. Without them the user does, and with `records` what the user did is
    repeated from then on. `wait` is the seconds to wait for a puzzle, and `tell` shows a message.
    """

    screen: ScreenReader
    driver: InputDriver
    tell: Callable[[str], None]
    wait: float
    steps: list[NewGameStep] | None = None
    records: bool = False
    method: str | None = None
    _last: ScreenBoard | None = None

    def first_puzzle(self, picks: bool) -> FoundPuzzle:
        """Wait for a puzzle: the largest or, with `picks`, the one that the user clicks."""
        return self._find(self.wait, self._picked() if picks else None)

    def next_puzzle(self) -> FoundPuzzle:
        """Start a new game, or ask the user to, and wait for its puzzle."""
        last = self._last
        assert last
        if self.steps:
            take_steps(self.steps, last, self.screen, self.driver)
            return self._find(self.wait)
        self.driver.release_mouse()
        self.tell("Start a new game yourself." + " It will be repeated." * self.records)
        found = self._find(max(self.wait, _WAIT_FOR_USER))
        if self.records and (text := events_as_steps(self.driver.events_since_release(), last)):
            self.tell(f'Next time, use --new-game "{text}"')
            self.steps = parse_steps(text)
        self.tell("Let go of the mouse.")
        self.driver.wait(1.5)
        return found

    def play(self, board: ScreenBoard) -> PlayTimes:
        start, game = (
            self.driver.desktop.now(),
            AnswerTyper(board, self.screen, self.driver, self.method),
        )
        first_digit_at = game.play()
        self._last, self.method = game.board, game.method
        return PlayTimes(first_digit_at - start, self.driver.desktop.now() - start)

    def _picked(self) -> Point:
        self.driver.release_mouse()
        self.tell("Click the board to play, and then let go of the mouse.")
        end = self.driver.desktop.now() + _WAIT_FOR_USER
        while not (
            points := [event.point for event in self.driver.events_since_release() if event.point]
        ):
            if self.driver.desktop.now() > end:
                raise PlayError(f"No board was clicked within {_WAIT_FOR_USER} seconds.")
            self.driver.wait(0.05)
        self.driver.wait(1)
        return points[0]

    def _find(self, seconds: float, point: Point | None = None) -> FoundPuzzle:
        """Return the largest wanted board that is solved, or raise PlayError after `seconds`."""
        now, last, before = self.driver.desktop.now, self._last, None
        end, doubt = now() + seconds, ""
        while True:
            start = now()
            boards = [b for b in self.screen.boards() if self._is_wanted(b, point)]
            read = now() - start
            ready = [board for board in boards if board.reading.status == "solved"]
            # A new game may fade in, so it must read the same twice.
            seen = (ready[0].digits, ready[0].reading.rules) if ready else None
            if ready and (not last or seen == before):
                if len(ready) > 1:
                    self.tell("There are several boards, so the largest is played. --pick chooses.")
                start = now()
                verdict(puzzle_in(ready[0].reading))
                return FoundPuzzle(ready[0], read, now() - start)
            before = seen
            doubt = (
                f" One was seen, but: {boards[0].reading.reason}" if boards and not ready else doubt
            )
            if now() > end and not ready:
                what = f"No unfinished Sudoku was found{' at the click' * bool(point)}"
                what = "No different puzzle appeared" if last else what
                raise PlayError(f"{what} within {seconds:g} second{'s' * (seconds != 1)}.{doubt}")
            self.driver.wait(0.1)

    def _is_wanted(self, board: ScreenBoard, point: Point | None) -> bool:
        """Whether it is unfinished, and at `point` or, after a game, a new puzzle in its place."""
        solution, last = board.reading.solution, self._last
        if solution and not cells_to_enter(board, solution):
            return False
        if last:
            is_near = np.linalg.norm(board.mesh.centre - last.mesh.centre) < last.mesh.area**0.5 / 2
            return bool(is_near) and solution != last.reading.solution
        return not point or board.mesh.contains(np.array(point))
