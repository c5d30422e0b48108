"""Runs a search in the native core if it was built, and otherwise in Python."""

from __future__ import annotations

from array import array
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from sudokulens.puzzle.board import Puzzle, text_of, values_of
from sudokulens.puzzle.errors import InputError, wrong_type
from sudokulens.puzzle.formats.scanning import only_puzzle
from sudokulens.puzzle.rules import CLASSIC_RULES, Rules
from sudokulens.puzzle.stated_rules import NONE_STATED, StatedRules
from sudokulens.puzzle.sukaku import allowed_by_marks
from sudokulens.solvers import propagation
from sudokulens.solvers.interrupts import poll
from sudokulens.solvers.propagation import SearchResult
from sudokulens.solvers.tables import flat_tables

try:
    from sudokulens.solvers import _native as native
except ImportError:
    native = None  # type: ignore[assignment]

__all__ = [
    "COST_OF_CAGES_IN_PYTHON",
    "UNDECIDED",
    "Tally",
    "by_bands",
    "engine_name",
    "marks_as_clues",
    "native",
    "only_solution",
    "search",
    "tally",
    "tally_lines",
]
UNDECIDED = -1  # In place of a count: the line is no puzzle, or the search spent its budget.
# A guess costs time in proportion to the board's cells, so larger boards get fewer.
_NATIVE_GUESSES_TIMES_CELLS, _PYTHON_GUESSES_TIMES_CELLS = 100_000_000, 4_000_000
COST_OF_CAGES_IN_PYTHON = 10  # as a factor on the time of a guess
# No proper puzzle needs this many. Beyond it, a search that learns from dead ends does better.
_BAND_GUESSES = 20_000


class Tally(NamedTuple):
    """For each puzzle, its only solution or None, and its number of solutions or UNDECIDED."""

    solutions: list[str | None]
    counts: list[int]


def engine_name() -> str:
    """Return the words with which `--version` names the solver in use."""
    return f"native solver, {native.kernel_names()[0]}" if native else "Python solver"


def search(
    rules: Rules,
    values: Sequence[int],
    *,
    limit: int = 2,
    budget: int | None = None,
    allowed: Sequence[int] | None = None,
) -> SearchResult:
    """Return what `propagation.search` does. The native core makes the same guesses, faster.

    Without a `budget` of guesses, it gets the usual one for the board's size. In Python, a
    killer gets a tenth of either.
    """
    if budget is None:
        work = _NATIVE_GUESSES_TIMES_CELLS if native else _PYTHON_GUESSES_TIMES_CELLS
        budget = work // rules.shape.cell_count
    if not native:
        budget //= COST_OF_CAGES_IN_PYTHON if rules.cages else 1
        return propagation.search(rules, values, limit=limit, budget=budget, allowed=allowed)
    masks = [array("H", allowed).tobytes()] if allowed else []
    puzzle = *flat_tables(rules), bytes(values)
    found, *rest = native.search(puzzle, limit, budget, poll, *masks)
    return SearchResult([tuple(solution) for solution in found if solution], *rest)  # type: ignore[arg-type]


def tally_lines(lines: list[str], limit: int = 2, rules: StatedRules = NONE_STATED) -> Tally:
    """Return the tally of puzzles written as lines. A count stops at `limit`, 2 or more.

    A tally can't say that an answer rests on marks, so only a line's stated Sukaku gets one.
    """
    if native and not rules.adds_any:
        solutions, counts = native.count_lines(lines, limit, _BAND_GUESSES, poll)
    else:
        solutions, counts = [None] * len(lines), [UNDECIDED] * len(lines)
    if UNDECIDED in counts:
        for index in (index for index, count in enumerate(counts) if count == UNDECIDED):
            if not isinstance(lines[index], str):
                raise wrong_type("each puzzle as a line of text", lines[index])
            with suppress(InputError):
                puzzle = only_puzzle(lines[index], rules=rules, solve=only_solution)
                tally_of = tally if puzzle.marks_are_clues else _tally_of_digits
                solutions[index], counts[index] = tally_of(puzzle, limit)
    return Tally(solutions, counts)


def tally(puzzle: Puzzle, limit: int = 2) -> tuple[str | None, int]:
    """Return the only solution or None, and the number of solutions up to `limit` or UNDECIDED.

    A Sukaku's marks limit its solutions.
    """
    allowed = marks_as_clues(puzzle)
    return _tally_by_search(puzzle, limit, allowed) if allowed else _tally_of_digits(puzzle, limit)


def marks_as_clues(puzzle: Puzzle) -> list[int] | None:
    """Return the candidates that a Sukaku's marks allow each cell, or None if it is no Sukaku."""
    allowed = allowed_by_marks(puzzle)
    return allowed if allowed and _tally_of_digits(puzzle, 2)[1] > 1 else None


def _tally_of_digits(puzzle: Puzzle, limit: int) -> tuple[str | None, int]:
    poll()
    return by_bands(puzzle, limit) or _tally_by_search(puzzle, limit, None)


def _tally_by_search(
    puzzle: Puzzle, limit: int, allowed: list[int] | None
) -> tuple[str | None, int]:
    clues = values_of(puzzle.givens, puzzle.symbols)
    outcome = search(puzzle.all_rules, clues, limit=limit, allowed=allowed)
    solution = outcome.only_solution and text_of(outcome.only_solution, puzzle.symbols)
    return solution or None, outcome.count if outcome.finished else UNDECIDED


def only_solution(puzzle: Puzzle) -> str | None:
    """Return the solution of the clues without any marks, or None unless they have exactly one."""
    return _tally_of_digits(puzzle, 2)[0]


def by_bands(puzzle: Puzzle, limit: int = 2) -> tuple[str | None, int] | None:
    """Return the digits' tally, by the native search for ordinary 9x9 boards (docs/solver.md).

    None means that the puzzle needs the general search.
    """
    if not native or puzzle.all_rules != CLASSIC_RULES:
        return None
    line = puzzle.givens.translate(str.maketrans(puzzle.symbols, "123456789"))
    [solution], [count] = native.count_lines([line], limit, _BAND_GUESSES, poll)
    own = solution and solution.translate(str.maketrans("123456789", puzzle.symbols))
    return None if count == UNDECIDED else (own, count)
