"""Checking a player's work, which needs no picture library."""

from __future__ import annotations

from sudokulens.api.solving import as_puzzle, reading_of
from sudokulens.puzzle.board import Puzzle
from sudokulens.puzzle.results import Reading
from sudokulens.tutor.checking import Check, check_entries


def check(puzzle: str | Puzzle | Reading, *, cell: str | None = None) -> Check:
    """Which entries are wrong, or whether the one in `cell` is. It gives no right digit away."""
    if not isinstance(puzzle, Reading):
        puzzle = reading_of(as_puzzle(puzzle))
    return check_entries(puzzle, cell)
