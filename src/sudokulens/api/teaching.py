"""Checks, hints and explanations, which need no picture library."""

from __future__ import annotations

from collections.abc import Iterable

from sudokulens.api.solving import AnyPuzzle, as_puzzle, reading_of
from sudokulens.puzzle.errors import InputError, require_strings, require_whole_numbers, stated
from sudokulens.puzzle.results import Reading
from sudokulens.tutor.checking import Check, check_entries
from sudokulens.tutor.explaining import Explanation, explanation_of
from sudokulens.tutor.hinting import Hint, Request, hint_for
from sudokulens.tutor.ladder import ladder_without


def check(puzzle: AnyPuzzle, *, cell: str | None = None) -> Check:
    """Return which entries are wrong, or whether the one in `cell` is. It gives no digit away."""
    require_strings(**stated(cell=cell))
    return check_entries(_as_reading(puzzle), cell)


def hint(
    puzzle: AnyPuzzle,
    level: int = 1,
    *,
    without: Iterable[str] = (),
    every: bool = False,
    cell: str | None = None,
    why_not: str | None = None,
    candidates: bool = False,
) -> Hint:
    """Return the shortest way to the next digit, told as far as `level` goes.

    Level 0 names no place, 1 says where to look, 2 adds the technique and its cells, and 3 is the
    whole step. `without` names techniques to leave out. With `every`, `steps` lists all that are
    available. `cell` asks for the way to that cell. `why_not`, such as "r4c5=7" or "r4c5" for the
    entry there, asks why a digit is wrong. With `candidates`, the hint has every empty cell's.
    """
    require_whole_numbers(level=level)
    require_strings(**stated(cell=cell, why_not=why_not))
    if level not in (0, 1, 2, 3):
        raise ValueError(f"level must be 0, 1, 2 or 3, not {level!r}.")
    if sum(map(bool, (every, cell, why_not))) > 1:
        raise InputError("Ask for one of these at a time: all steps, a cell, or why not a digit.")
    request = Request(level, ladder_without(without), every, cell, why_not, candidates)
    return hint_for(_as_reading(puzzle), request)


def explain(puzzle: AnyPuzzle, *, without: Iterable[str] = ()) -> Explanation:
    """Return every step to the solution, and a rating. `without` names techniques to leave out."""
    return explanation_of(_as_reading(puzzle), ladder_without(without))


def _as_reading(puzzle: AnyPuzzle) -> Reading:
    return puzzle if isinstance(puzzle, Reading) else reading_of(as_puzzle(puzzle))
