"""Solves a puzzle, and says in a sentence why it has no single answer."""

from __future__ import annotations

from collections.abc import Sequence

from sudokulens.puzzle.board import Puzzle, text_of, values_of
from sudokulens.puzzle.results import Reading, Verdict
from sudokulens.puzzle.shape import Shape, shape_of
from sudokulens.solvers.engine import by_bands, search

BUDGET_SPENT = "The search spent its budget of guesses before it could tell."
_EXPLAINING_BUDGET = 1_000


def verdict(puzzle: Puzzle) -> Verdict:
    """Return the status of the clues, with their only solution or the reason why there is none."""
    if (found := by_bands(puzzle)) and found[0]:
        return Verdict("solved", None, found[0])
    shape = shape_of(*puzzle.box)
    clues = values_of(puzzle.givens, puzzle.symbols)
    if clashing := clashes(shape, clues):
        return Verdict("unsolvable", _clash_reason(puzzle, shape, clashing), None)
    outcome = search(shape, clues)
    if solution := outcome.only_solution:
        return Verdict("solved", None, text_of(solution, puzzle.symbols))
    if not outcome.finished:
        return Verdict("timeout", f"{BUDGET_SPENT} It made {outcome.guesses:,}.", None)
    if outcome.solutions:
        pairs = enumerate(zip(*outcome.solutions, strict=True))
        cells = shape.in_words(cell for cell, (one, other) in pairs if one != other)
        reason = f"The clues allow more than one solution: two of them differ in {cells}."
        return Verdict("multiple", reason, None)
    filled = [cell for cell, value in enumerate(clues) if value]
    cells = shape.in_words(smallest_conflict(shape, clues, filled))
    return Verdict("unsolvable", f"No solution fits all of the clues in {cells}.", None)


def clashes(shape: Shape, values: Sequence[int]) -> list[tuple[int, list[int]]]:
    """Return (unit's index, cells) for each value that a unit holds more than once."""
    found = []
    for index, unit in enumerate(shape.units):
        places: dict[int, list[int]] = {}
        for cell in unit:
            if values[cell]:
                places.setdefault(values[cell], []).append(cell)
        found += [(index, cells) for cells in places.values() if len(cells) > 1]
    return found


def clashing_cells(reading: Reading) -> set[int]:
    """Return the clues that repeat in a unit. Where the boxes are irregular, only lines count."""
    shape = shape_of(*reading.box)
    units = (2 if reading.cause == "irregular_boxes" else 3) * shape.size
    found = clashes(shape, values_of(reading.givens, reading.symbols))
    return {cell for unit, cells in found if unit < units for cell in cells}


def _clash_reason(puzzle: Puzzle, shape: Shape, clashing: list[tuple[int, list[int]]]) -> str:
    unit, cells = clashing[0]
    symbol = puzzle.givens[cells[0]]
    reason = f"The clue {symbol} is repeated in {shape.unit_name(unit)}, at {shape.in_words(cells)}"
    others = {cell for _, group in clashing for cell in group} - set(cells)
    return f"{reason}; clues also clash at {shape.in_words(others)}." if others else f"{reason}."


def smallest_conflict(shape: Shape, board: list[int], cells: list[int]) -> list[int]:
    """Return as few of `cells` as can be found that keep an unsolvable board unsolvable.

    Each is emptied in turn, and stays empty if a small budget of guesses shows that it isn't
    needed.
    """
    kept, budget = board.copy(), _EXPLAINING_BUDGET
    for cell in cells:
        kept[cell] = 0
        outcome = search(shape, kept, limit=1, budget=budget)
        budget -= outcome.guesses
        if outcome.solutions or not outcome.finished:
            kept[cell] = board[cell]
    return [cell for cell in cells if kept[cell]]
