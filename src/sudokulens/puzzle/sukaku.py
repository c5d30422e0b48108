"""A Sukaku is a Sudoku whose pencil marks are clues: a cell takes one of its marks."""

from __future__ import annotations

from sudokulens.puzzle.board import Puzzle, digits_of, values_of
from sudokulens.puzzle.combinations import mask_of_values


def has_marks_everywhere(puzzle: Puzzle) -> bool:
    """Return whether it has marks, and no empty cell is without."""
    if not puzzle.marks:
        return False
    empty = (cell for cell, symbol in enumerate(digits_of(puzzle)) if symbol == ".")
    return all(puzzle.shape.cell_name(cell) in puzzle.marks for cell in empty)


def allowed_by_marks(puzzle: Puzzle) -> list[int] | None:
    """Return the symbols that the clues and the marks leave each cell, as a bit for each.

    None means that the marks can't be clues: they are known to be notes, an empty cell has none,
    or they rule out nothing that the clues don't. Even otherwise, they are clues only if the
    digits alone have several solutions, which is for a solver to find out.
    """
    if puzzle.marks_are_clues is False or not has_marks_everywhere(puzzle):
        return None
    clues, every = values_of(puzzle.givens, puzzle.symbols), (1 << puzzle.size) - 1
    by_clues = [
        1 << clue - 1 if clue else every & ~mask_of_values(clues[p] for p in peers if clues[p])
        for clue, peers in zip(clues, puzzle.all_rules.peers, strict=True)
    ]
    allowed = by_clues.copy()
    for name, marks in puzzle.marks.items():
        if not clues[cell := puzzle.shape.cell_named(name)]:
            allowed[cell] &= mask_of_values(values_of(marks, puzzle.symbols))
    return None if allowed == by_clues else allowed
