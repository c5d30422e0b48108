"""Every step to the solution, and a rating."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from sudokulens.puzzle.notes import about_printed_solution
from sudokulens.puzzle.results import Reading
from sudokulens.puzzle.shape import shape_of
from sudokulens.tutor.checking import Feedback, check_entries
from sudokulens.tutor.ladder import LADDER, Technique
from sudokulens.tutor.position import Position, listed
from sudokulens.tutor.steps import Step, step_of
from sudokulens.tutor.verdicts import CONGRATULATIONS
from sudokulens.tutor.walk import hardest, needed, rating_of, walk

_WORDS = ((2.0, "easy"), (3.0, "medium"), (5.0, "hard"), (7.5, "very hard"), (99, "extreme"))


@dataclass(frozen=True)
class Explanation(Feedback):
    """The rating is that of the clues. The steps start from the player's right entries."""

    steps: list[Step] = field(default_factory=list)
    rating: float | None = None
    difficulty: str | None = None
    hardest: str | None = None
    message: str | None = None
    _positions: list[Position] = field(default_factory=list, repr=False, compare=False)

    def to_dict(self) -> dict[str, Any]:
        names = ("rating", "difficulty", "hardest", "message")
        steps = {"steps": [step.to_dict() for step in self.steps]}
        return super().to_dict() | {name: getattr(self, name) for name in names} | steps


def explanation_of(
    reading: Reading, ladder: Sequence[Technique], with_steps: bool = True
) -> Explanation:
    if reading.printed_solution:
        return Explanation(reading, [], message=about_printed_solution(reading))
    if reading.status != "solved" or not reading.solution:
        return Explanation(reading, [], message=reading.reason)
    check, shape, symbols = check_entries(reading), shape_of(*reading.box), reading.symbols
    answer = reading.solution
    reading = replace(reading, uncertain=check.uncertain)
    solution = Position.of(shape, symbols, answer).placed
    moves = needed(walk(Position.of(shape, symbols, reading.givens), LADDER, solution))
    rated = Explanation(
        reading, check.mistakes, message=CONGRATULATIONS if check.complete else None
    )
    if moves:
        rating = rating_of(moves)
        word = next(word for below, word in _WORDS if rating < below)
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
        moves = needed(walk(Position.of(shape, symbols, board), ladder, solution))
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
    cell = shape_of(*reading.box).cell_named(name)
    return board[cell] == "." != reading.entries[cell]


def staged(explanation: Explanation) -> list[tuple[Position, Step]]:
    """Each step, with the position before it."""
    return list(zip(explanation._positions, explanation.steps, strict=True))


def summary(explanation: Explanation) -> str:
    if explanation.rating is None:
        return ""
    if explanation.hardest == "guess":
        return f"Rated {explanation.rating} or more ({explanation.difficulty}): it takes a guess."
    return (
        f"Rated {explanation.rating} ({explanation.difficulty}). "
        f"The hardest technique is {explanation.hardest}."
    )
