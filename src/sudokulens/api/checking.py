"""Checking a player's work, which needs no picture library."""

from __future__ import annotations

from sudokulens.api.solving import reading_of
from sudokulens.puzzle.board import Puzzle
from sudokulens.puzzle.results import Reading
from sudokulens.tutor.checking import Check, check_entries


def check(puzzle: str | Puzzle | Reading, *, cell: str | None = None) -> Check:
    """Which entries are wrong, or whether the one in `cell` is. It gives no right digit away."""
    if not isinstance(puzzle, str | Puzzle | Reading):
        raise TypeError(f"Expected a line of text, a Puzzle or one reading, not {type(puzzle)}.")
    if not isinstance(puzzle, Reading):
        puzzle = reading_of(Puzzle(puzzle) if isinstance(puzzle, str) else puzzle)
    return check_entries(puzzle, cell)
