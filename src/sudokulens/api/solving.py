"""Solving, which needs no picture library."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import islice

from sudokulens.puzzle.board import Puzzle, assumed_symbol, digits_of, puzzle_in
from sudokulens.puzzle.results import Reading, Result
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
