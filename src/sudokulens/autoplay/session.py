"""Finds a puzzle, plays it, starts a new game, and goes again."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from sudokulens.autoplay.desktop import PlayError, Point
from sudokulens.autoplay.eyes import Board, Eyes
from sudokulens.autoplay.game import Game, cells_to_enter
from sudokulens.autoplay.hands import Hands
from sudokulens.autoplay.new_games import Action, parse_steps, recorded, take_steps
from sudokulens.puzzle.board import puzzle_in
from sudokulens.solvers.verdict import verdict

_FOR_A_PERSON = 120  # in seconds


class Found(NamedTuple):
    board: Board
    read: float  # in seconds
    solve: float


class Played(NamedTuple):
    first_digit: float  # in seconds
    enter: float


@dataclass
class Session:
    """Without `steps`, the person starts each new game, and with `records` only the first."""

    eyes: Eyes
    hands: Hands
    tell: Callable[[str], None]
    wait: float
    steps: list[Action] | None = None
    records: bool = False
    method: str | None = None
    _last: Board | None = None

    def first_puzzle(self, picks: bool) -> Found:
        return self._find(self.wait, self._picked() if picks else None)

    def next_puzzle(self) -> Found:
        last = self._last
        assert last
        if self.steps:
            take_steps(self.steps, last, self.eyes, self.hands)
            return self._find(self.wait)
        self.hands.let_go()
        self.tell("Start a new game yourself." + " It will be repeated." * self.records)
        found = self._find(max(self.wait, _FOR_A_PERSON))
        if self.records and (text := recorded(self.hands.heard(), last)):
            self.tell(f'Next time, use --new-game "{text}"')
            self.steps = parse_steps(text)
        self.tell("Let go of the mouse.")
        self.hands.wait(1.5)
        return found

    def play(self, board: Board) -> Played:
        start, game = self.hands.desktop.now(), Game(board, self.eyes, self.hands, self.method)
        first_digit_at = game.play()
        self._last, self.method = game.board, game.method
        return Played(first_digit_at - start, self.hands.desktop.now() - start)

    def _picked(self) -> Point:
        self.hands.let_go()
        self.tell("Click the board to play, and then let go of the mouse.")
        end = self.hands.desktop.now() + _FOR_A_PERSON
        while not (points := [event.point for event in self.hands.heard() if event.point]):
            if self.hands.desktop.now() > end:
                raise PlayError(f"No board was clicked within {_FOR_A_PERSON} seconds.")
            self.hands.wait(0.05)
        self.hands.wait(1)
        return points[0]

    def _find(self, seconds: float, point: Point | None = None) -> Found:
        now, last, before = self.hands.desktop.now, self._last, None
        end, doubt = now() + seconds, ""
        while True:
            start = now()
            boards = [b for b in self.eyes.boards() if self._is_wanted(b, point)]
            read = now() - start
            ready = [board for board in boards if board.reading.status == "solved"]
            # A new game may fade in, so it must read the same twice.
            if ready and (not last or ready[0].digits == before):
                if len(ready) > 1:
                    self.tell("There are several boards, so the largest is played. --pick chooses.")
                start = now()
                verdict(puzzle_in(ready[0].reading))
                return Found(ready[0], read, now() - start)
            before = ready[0].digits if ready else None
            doubt = (
                f" One was seen, but: {boards[0].reading.reason}" if boards and not ready else doubt
            )
            if now() > end and not ready:
                what = f"No unfinished Sudoku was found{' at the click' * bool(point)}"
                what = "No different puzzle appeared" if last else what
                raise PlayError(f"{what} within {seconds:g} second{'s' * (seconds != 1)}.{doubt}")
            self.hands.wait(0.1)

    def _is_wanted(self, board: Board, point: Point | None) -> bool:
        """Unfinished and, after a game, another puzzle in about the same place."""
        solution, last = board.reading.solution, self._last
        if solution and not cells_to_enter(board, solution):
            return False
        if last:
            is_near = np.linalg.norm(board.mesh.centre - last.mesh.centre) < last.mesh.area**0.5 / 2
            return bool(is_near) and solution != last.reading.solution
        return not point or board.mesh.contains(np.array(point))
