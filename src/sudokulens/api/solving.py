"""Solving, which needs no picture library."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, replace
from itertools import islice
from os import PathLike
from typing import Any, TypeAlias

from sudokulens.puzzle.board import Puzzle, assumed_symbol, digits_of, puzzle_in
from sudokulens.puzzle.errors import InputError, wrong_type
from sudokulens.puzzle.fixes import Fix, as_moves, fixed
from sudokulens.puzzle.formats.other_rules import under_stated
from sudokulens.puzzle.results import Cause, Reading, Result, UnsureRule, Verdict
from sudokulens.puzzle.rows import Rows, is_list_or_array
from sudokulens.puzzle.shape import CLASSIC
from sudokulens.puzzle.stated_rules import StatedRules
from sudokulens.solvers.engine import tally_lines
from sudokulens.solvers.scanning import only_puzzle
from sudokulens.solvers.verdict import verdict

AnyPuzzle: TypeAlias = str | Rows | Puzzle | Reading

_BATCH = 4096  # in lines
_ANY_PUZZLE = "a puzzle as text, nested lists or an array, a Puzzle, or one reading"


def solve(puzzle: AnyPuzzle, *, rules: str | None = None) -> Result:
    """Return the verdict on the puzzle's clues, with its solution if there is exactly one.

    The puzzle is text, nested lists, an array, a Puzzle or a reading. A reading that is in doubt
    stays `uncertain`. `rules` takes the names that `--rules` does.
    """
    stated = StatedRules.parse(rules)
    is_text = isinstance(puzzle, str)
    board = (
        only_puzzle(str(puzzle), rules=stated)
        if is_text
        else under_stated(as_puzzle(puzzle), stated)
    )
    if isinstance(puzzle, Reading) and puzzle.status == "uncertain":
        return Result(puzzle.status, puzzle.reason, puzzle.solution, board)
    found = verdict(board)
    return Result(**asdict(found), _puzzle=board)


def solve_many(lines: Iterable[str], *, rules: str | None = None) -> list[str | None]:
    """Return each line's only solution, or None if it has none or several, or is no puzzle.

    `rules` takes the names that `--rules` does, and holds for every line. Pencil marks limit the
    solutions only in a line that is a Sukaku by its form: 729 characters, or JSON that says so.
    """
    if isinstance(lines, str | bytes):
        raise TypeError("Expected several lines, such as a list or an open file, not one string.")
    if not isinstance(lines, Iterable):
        raise wrong_type("several lines, such as a list or an open file", lines)
    solutions: list[str | None] = []
    remaining, stated = iter(lines), StatedRules.parse(rules)
    while batch := list(islice(remaining, _BATCH)):
        solutions += tally_lines(batch, rules=stated).solutions
    return solutions


def as_puzzle(puzzle: AnyPuzzle) -> Puzzle:
    """Return the board of whatever `solve` takes. Raises TypeError for anything else."""
    if isinstance(puzzle, Puzzle):
        return puzzle
    if isinstance(puzzle, Reading):
        return puzzle_in(puzzle)
    if isinstance(puzzle, str):
        return only_puzzle(puzzle)
    if isinstance(puzzle, bytes | PathLike) or hasattr(puzzle, "read"):
        raise TypeError(f"{wrong_type(_ANY_PUZZLE, puzzle)} For a file, call `read` first.")
    if not is_list_or_array(puzzle):
        raise wrong_type(_ANY_PUZZLE, puzzle)
    if isinstance(puzzle, list | tuple) and any(isinstance(p, Reading | Puzzle) for p in puzzle):
        raise TypeError("Expected one reading or one Puzzle, not a list of them.")
    if isinstance(puzzle, list | tuple) and any(map(_is_a_whole_line, puzzle)):
        raise TypeError("Expected one puzzle, not a list of lines. For those, call `solve_many`.")
    return Puzzle(puzzle)


def _is_a_whole_line(item: object) -> bool:
    """Return whether it is text as long as a 9x9 puzzle, which no single row is."""
    return isinstance(item, str) and len("".join(item.split())) >= CLASSIC.cell_count


def fixed_as_meant(puzzle: Puzzle, fixes: Sequence[Fix], playing: bool) -> Puzzle:
    """Return the puzzle with the fixes applied, as a player's moves if they are `playing`."""
    if playing:
        fixes = as_moves(fixes, lambda some: reading_of(fixed(puzzle, some)))
    return fixed(puzzle, fixes)


def reading_of(puzzle: Puzzle, known: Verdict | None = None) -> Reading:
    """Return the reading of a typed puzzle: its board and its verdict, with no doubts."""
    result = known or verdict(puzzle)
    return Reading(
        size=puzzle.size,
        box=list(puzzle.box),
        symbols=puzzle.symbols,
        givens=puzzle.givens,
        entries=puzzle.entries,
        marks=puzzle.marks,
        rules=puzzle.rules,
        corners=None,
        confidence=None,
        corrected=[],
        uncertain=[],
        status=result.status,
        reason=result.reason,
        solution=result.solution,
        suggested_rules=result.suggested_rules,
        marks_are_clues=result.marks_are_clues,
        assumed_symbol=assumed_symbol(puzzle.symbols, digits_of(puzzle)),
    )


def reading_with_doubts(
    puzzle: Puzzle, grid: Mapping[str, Any], known: Verdict | None = None
) -> Reading:
    """Return the puzzle's reading, with the doubts that its JSON `grid` carries.

    The clues are solved afresh unless their verdict is `known`, but a grid that says it is
    `uncertain` stays so.
    """
    reading, shape = reading_of(puzzle, known), puzzle.shape
    confidence = grid.get("confidence")
    if confidence and len(confidence) != shape.cell_count:
        raise InputError(f"The confidence needs a number for each of the {shape.cell_count} cells.")

    def cells(key: str, source: Mapping[str, Any] = grid) -> list[str]:
        return [shape.cell_name(shape.cell_named(name)) for name in source.get(key) or ()]

    draft = {key: value for key, value in (grid.get("draft_rules") or {}).items() if value}
    unsure_rules = [
        UnsureRule(kind=each["kind"], cells=cells("cells", each), fix=each["fix"])
        for each in grid.get("unsure_rules") or ()
    ]
    reading = replace(
        reading,
        confidence=confidence,
        uncertain=cells("uncertain"),
        unsure_roles=cells("unsure_roles"),
        unsure_marks=cells("unsure_marks"),
        unsure_rules=unsure_rules,
        draft_rules=draft or None,
        printed_solution=bool(grid.get("printed_solution")),
        own_grid_cut_off=bool(grid.get("own_grid_cut_off")),
    )
    if grid.get("status") != "uncertain" and not draft:
        return reading
    reason = grid.get("reason") or "The reading is in doubt."
    cause: Cause = grid.get("cause") or ("doubtful_rules" if draft else "doubtful_cells")
    return replace(reading, status="uncertain", reason=reason, cause=cause, solution=None)
