"""Checks, hints and explanations, which need no picture library."""

from __future__ import annotations

from collections.abc import Iterable

from sudokulens.api.solving import as_puzzle, reading_of
from sudokulens.puzzle.board import Puzzle
from sudokulens.puzzle.results import Reading
from sudokulens.tutor.checking import Check, check_entries
from sudokulens.tutor.explaining import Explanation, explanation_of
from sudokulens.tutor.hinting import Hint, hint_for
from sudokulens.tutor.ladder import ladder_without


def check(puzzle: str | Puzzle | Reading, *, cell: str | None = None) -> Check:
    """Which entries are wrong, or whether the one in `cell` is. It gives no right digit away."""
    return check_entries(_as_reading(puzzle), cell)


def hint(
    puzzle: str | Puzzle | Reading,
    level: int = 1,
    *,
    without: Iterable[str] = (),
    every: bool = False,
) -> Hint:
    """The easiest next step: where to look (1), the technique and its cells (2), or all of it (3).

    `without` names techniques to leave out. With `every`, `steps` lists all that are available.
    """
    if level not in (1, 2, 3):
        raise ValueError(f"level must be 1, 2 or 3, not {level!r}.")
    return hint_for(_as_reading(puzzle), level, ladder_without(without), every)


def explain(puzzle: str | Puzzle | Reading, *, without: Iterable[str] = ()) -> Explanation:
    """Every step to the solution, and a rating. `without` names techniques to leave out."""
    return explanation_of(_as_reading(puzzle), ladder_without(without))


def _as_reading(puzzle: str | Puzzle | Reading) -> Reading:
    return puzzle if isinstance(puzzle, Reading) else reading_of(as_puzzle(puzzle))
