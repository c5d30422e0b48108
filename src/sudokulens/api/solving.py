"""Solving, which needs no picture library."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import islice
from typing import Any

from sudokulens.puzzle.board import Puzzle, assumed_symbol, digits_of, puzzle_in
from sudokulens.puzzle.errors import InputError
from sudokulens.puzzle.fixes import Fix, as_moves, fixed
from sudokulens.puzzle.results import Cause, Reading, Result
from sudokulens.puzzle.shape import shape_of
from sudokulens.solvers.engine import tally_lines
from sudokulens.solvers.scanning import only_puzzle
from sudokulens.solvers.verdict import verdict

_BATCH = 4096


def solve(puzzle: str | Puzzle | Reading) -> Result:
    """Solve a puzzle as text, a Puzzle or a reading. A reading in doubt stays `uncertain`."""
    if isinstance(puzzle, Reading):
        if puzzle.status == "uncertain":
            return Result(puzzle.status, puzzle.reason, puzzle.solution)
        puzzle = puzzle_in(puzzle)
    return verdict(as_puzzle(puzzle))


def solve_many(lines: Iterable[str]) -> list[str | None]:
    """Each line's only solution. None if it has none or several, or if the line is no puzzle."""
    if isinstance(lines, str | bytes):
        raise TypeError("Expected several lines, such as a list or an open file, not one string.")
    solutions: list[str | None] = []
    remaining = iter(lines)
    while batch := list(islice(remaining, _BATCH)):
        solutions += tally_lines(batch).solutions
    return solutions


def as_puzzle(puzzle: str | Puzzle) -> Puzzle:
    if not isinstance(puzzle, str | Puzzle):
        raise TypeError(f"Expected a line of text, a Puzzle or one reading, not {type(puzzle)}.")
    return only_puzzle(puzzle) if isinstance(puzzle, str) else puzzle


def fixed_as_meant(puzzle: Puzzle, fixes: Sequence[Fix], playing: bool) -> Puzzle:
    """Return the puzzle with the fixes applied, as a player's moves if they are `playing`."""
    if playing:
        fixes = as_moves(fixes, lambda some: reading_of(fixed(puzzle, some)))
    return fixed(puzzle, fixes)


def reading_of(puzzle: Puzzle) -> Reading:
    result = verdict(puzzle)
    return Reading(
        size=puzzle.size,
        box=list(puzzle.box),
        symbols=puzzle.symbols,
        givens=puzzle.givens,
        entries=puzzle.entries,
        marks=puzzle.marks,
        corners=None,
        confidence=None,
        corrected=[],
        uncertain=[],
        status=result.status,
        reason=result.reason,
        solution=result.solution,
        assumed_symbol=assumed_symbol(puzzle.symbols, digits_of(puzzle)),
    )


def reading_with_doubts(puzzle: Puzzle, grid: Mapping[str, Any]) -> Reading:
    """Return the puzzle's reading, with the doubts that its JSON `grid` carries.

    The clues are solved afresh, but a grid that says it is `uncertain` stays so.
    """
    reading, shape = reading_of(puzzle), shape_of(*puzzle.box)
    confidence = grid.get("confidence")
    if confidence and len(confidence) != shape.cell_count:
        raise InputError(f"The confidence needs a number for each of the {shape.cell_count} cells.")

    def cells(key: str) -> list[str]:
        return [shape.cell_name(shape.cell_named(name)) for name in grid.get(key) or ()]

    reading = replace(
        reading,
        confidence=confidence,
        uncertain=cells("uncertain"),
        unsure_roles=cells("unsure_roles"),
        unsure_marks=cells("unsure_marks"),
        printed_solution=bool(grid.get("printed_solution")),
        own_grid_cut_off=bool(grid.get("own_grid_cut_off")),
    )
    if grid.get("status") != "uncertain":
        return reading
    reason = grid.get("reason") or "The reading is in doubt."
    cause: Cause = grid.get("cause") or "doubtful_cells"
    return replace(reading, status="uncertain", reason=reason, cause=cause, solution=None)
