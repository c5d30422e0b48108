"""Sentences about a reading, which every face shows in the same words."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from sudokulens.puzzle.results import Reading

RESTS_ON_MARKS = (
    "The digits alone allow several solutions, so the answer rests on the pencil marks, as in a "
    "Sukaku. If they are only a player's notes, a clue is missing."
)


def notes_on(reading: Reading) -> Iterator[str]:
    """Yield what a person should know about the grid as a whole, apart from its `reason`."""
    if reading.printed_solution:
        yield about_printed_solution(reading)
    if reading.marks_are_clues and reading.status == "solved":
        yield RESTS_ON_MARKS
    if reading.printed_as_numbers:
        yield f"The letters stand for the numbers 10 to {reading.size}."
    if reading.assumed_symbol and reading.status == "solved":
        yield (
            f"One of the {reading.size} symbols is shown nowhere in the puzzle, "
            f"so the answer writes it as {reading.assumed_symbol}."
        )
    if reading.rule_signs and reading.status == "solved":
        yield f"It seems to have {reading.rule_signs}, but the clues alone prove the answer."


def about_printed_solution(reading: Reading) -> str:
    """Return the sentences that stand in place of a check or a hint."""
    if reading.own_grid_cut_off:
        return (
            "This is a printed solution, and your own grid is cut off. "
            "Take a picture that shows all of it."
        )
    return "This is a printed solution, not a grid that someone has filled in."
