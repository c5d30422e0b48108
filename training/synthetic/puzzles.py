"""Random puzzles to print."""

from __future__ import annotations

from sudokulens.puzzle.rules import ordinary
from sudokulens.puzzle.shape import Shape
from sudokulens.solvers.engine import search
from training.synthetic.dice import Dice


def full_board(dice: Dice, shape: Shape) -> list[int]:
    """Return a valid full board, by shuffling a fixed pattern.

    That is quick, and varied enough for networks that see one cell at a time.
    """

    def shuffled_lines(group: int) -> list[int]:
        groups = dice.sample(range(shape.size // group), shape.size // group)
        return [g * group + line for g in groups for line in dice.sample(range(group), group)]

    values = dice.sample(range(1, shape.size + 1), shape.size)
    rows, columns = shuffled_lines(shape.box_rows), shuffled_lines(shape.box_columns)
    return [
        values[(shape.box_columns * (r % shape.box_rows) + r // shape.box_rows + c) % shape.size]
        for r in rows
        for c in columns
    ]


def proper_puzzle(dice: Dice, shape: Shape, fewest_clues: int) -> tuple[list[int], list[int]]:
    """Return clues with exactly one solution, and that solution. An empty cell is 0."""
    seeds = [value if dice.chance(0.2) else 0 for value in full_board(dice, shape)]
    solution = list(search(ordinary(shape), seeds, limit=1).solutions[0])
    clues = solution.copy()
    for cell in dice.sample(range(shape.cell_count), shape.cell_count):
        if shape.cell_count - clues.count(0) <= fewest_clues:
            break
        clues[cell] = 0
        if search(ordinary(shape), clues).only_solution is None:
            clues[cell] = solution[cell]
    return clues, solution
