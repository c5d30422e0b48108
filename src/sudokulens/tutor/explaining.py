"""Every step to the solution, and a rating."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from sudokulens.puzzle.errors import require_strings
from sudokulens.puzzle.figure import Figure
from sudokulens.puzzle.notes import about_printed_solution
from sudokulens.puzzle.results import Reading
from sudokulens.puzzle.wording import counted, listed
from sudokulens.tutor.checking import check_entries
from sudokulens.tutor.ladder import LADDER, Technique
from sudokulens.tutor.page import page
from sudokulens.tutor.position import Position
from sudokulens.tutor.steps import Step
from sudokulens.tutor.stepwise import FeedbackWithSteps
from sudokulens.tutor.telling import step_of
from sudokulens.tutor.verdicts import CONGRATULATIONS
from sudokulens.tutor.walk import hardest, needed_moves, rating_of, walk

_DIFFICULTY_BELOW = {2.0: "easy", 3.0: "medium", 5.0: "hard", 7.5: "very hard", math.inf: "extreme"}


@dataclass(frozen=True, repr=False)
class Explanation(FeedbackWithSteps):
    """The steps to the solution, from the player's right entries, and the rating of the clues."""

    steps: list[Step] = field(default_factory=list)
    rating: float | None = None
    difficulty: str | None = None
    hardest: str | None = None
    message: str | None = None
    _positions: list[Position] = field(default_factory=list, compare=False)  # before each step

    @property
    def summary(self) -> str:
        """The rating and the hardest technique in sentences, or "" if there is no rating."""
        if self.rating is None:
            return ""
        if self.hardest == "guess":
            return f"Rated {self.rating} or more ({self.difficulty}): it takes a guess."
        return f"Rated {self.rating} ({self.difficulty}). The hardest technique is {self.hardest}."

    def to_dict(self) -> dict[str, Any]:
        names = ("rating", "difficulty", "hardest", "message")
        steps = {"steps": [step.to_dict() for step in self.steps]}
        return super().to_dict() | {name: getattr(self, name) for name in names} | steps

    def to_html(self, title: str = "A Sudoku") -> str:
        """Return the walk-through as a web page with a diagram for each step, as `--html` does."""
        require_strings(title=title)
        return page([(title, self)])

    def __repr__(self) -> str:
        if self.rating is None:
            return f"<Explanation: {self.message or 'no steps'}>"
        return (
            f"<Explanation: {counted(len(self.steps), 'step')}, rated {self.rating} "
            f"({self.difficulty}), hardest: {self.hardest}>"
        )

    def _figure(self) -> Figure:
        return self._figure_saying(self.summary, self.message)


def explanation_of(
    reading: Reading, ladder: Sequence[Technique], with_steps: bool = True
) -> Explanation:
    """Return the rating, which always uses every technique, and the steps by those of `ladder`.

    A grid without exactly one solution gets only a message that says why.
    """
    if reading.printed_solution:
        return Explanation(reading, [], message=about_printed_solution(reading))
    if reading.status != "solved" or not reading.solution:
        return Explanation(reading, [], message=reading.reason)
    check, rules, symbols = check_entries(reading), reading.all_rules, reading.symbols
    answer = reading.solution
    reading = replace(reading, uncertain=check.uncertain)
    solution = Position.of(rules, symbols, answer).placed
    moves = needed_moves(walk(Position.of(rules, symbols, reading.givens), LADDER, solution))
    rated = Explanation(
        reading, check.mistakes, message=CONGRATULATIONS if check.complete else None
    )
    if moves:
        rating = rating_of(moves)
        word = next(word for below, word in _DIFFICULTY_BELOW.items() if rating < below)
        rated = replace(
            rated, rating=rating, difficulty=word, hardest=hardest(moves).technique.name
        )
    if not with_steps or check.complete:
        return rated
    board = "".join(
        right if right in (clue, entry) else "."
        for clue, entry, right in zip(reading.givens, reading.entries, answer, strict=True)
    )
    if board != reading.givens or tuple(ladder) != LADDER:
        moves = needed_moves(walk(Position.of(rules, symbols, board), ladder, solution))
    doubtful = [name for name in check.uncertain if _is_left_out(reading, board, name)]
    notes = [
        f"The steps leave out {which}: {listed(cells)}."
        for which, cells in (
            ("the wrong entries", check.mistakes),
            ("the entries that are hard to read", doubtful),
        )
        if cells
    ]
    return replace(
        rated,
        steps=[step_of(move) for move in moves],
        message=" ".join(notes) or None,
        _positions=[move.position for move in moves],
    )


def _is_left_out(reading: Reading, board: str, name: str) -> bool:
    """Return whether the player has an entry in that cell which `board` lacks."""
    cell = reading.shape.cell_named(name)
    return board[cell] == "." and reading.entries[cell] != "."
