"""Solving, which needs no picture library."""

from __future__ import annotations

from collections.abc import Iterable

from sudokulens.puzzle.board import Puzzle
from sudokulens.puzzle.fixes import Fix, fixed
from sudokulens.puzzle.results import Reading, Result
from sudokulens.solvers.verdict import verdict


def solve(puzzle: str | Puzzle | Reading) -> Result:
    """Solve a line of text, a Puzzle or a reading. A reading in doubt stays `uncertain`."""
    if isinstance(puzzle, Reading):
        if puzzle.status == "uncertain":
            return Result(puzzle.status, puzzle.reason, puzzle.solution)
        puzzle = Puzzle(puzzle.givens, box=puzzle.box, symbols=puzzle.symbols)
    return verdict(as_puzzle(puzzle))


def as_puzzle(puzzle: str | Puzzle) -> Puzzle:
    if not isinstance(puzzle, str | Puzzle):
        raise TypeError(f"Expected a line of text, a Puzzle or one reading, not {type(puzzle)}.")
    return Puzzle(puzzle) if isinstance(puzzle, str) else puzzle


def read_line(line: str, fix: Iterable[str] = ()) -> Reading:
    """A typed puzzle, solved, in the form that a picture's reading has."""
    return reading_of(fixed(Puzzle(line), map(Fix.parse, fix)))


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
    )
