"""Random full boards."""

from __future__ import annotations

from collections.abc import Sequence
from random import Random

from sudokulens.puzzle.rules import Rules
from sudokulens.puzzle.shape import Shape
from sudokulens.solvers.engine import search

_SHARE_KEPT = 0.2


def full_board(dice: Random, shape: Shape) -> list[int]:
    """Return a valid full board under the ordinary rules, by shuffling a fixed pattern."""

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


def random_solution(dice: Random, rules: Rules, budget: int, seeds: int = 0) -> list[int] | None:
    """Return a solution, or None if `budget` guesses find none.

    The search starts with each value, or else the first `seeds` of them, in one random cell.
    """
    shape = rules.shape
    start = [0] * shape.cell_count
    for value, cell in enumerate(dice.sample(range(shape.cell_count), seeds or shape.size), 1):
        start[cell] = value
    found = search(rules, start, limit=1, budget=budget).solutions
    return list(found[0]) if found else None


def varied(
    dice: Random, rules: Rules, solution: Sequence[int], budget: int | None = None
) -> list[int]:
    """Return a solution that keeps a fifth of this one, and so has lost its pattern.

    If `budget` guesses find none, it is this one.
    """
    kept = [value if dice.random() < _SHARE_KEPT else 0 for value in solution]
    return list(next(iter(search(rules, kept, limit=1, budget=budget).solutions), solution))


def renamed(dice: Random, shape: Shape, solution: Sequence[int]) -> list[int]:
    """Return the board with its values shuffled, since a search tries the low ones first."""
    names = [0, *dice.sample(range(1, shape.size + 1), shape.size)]
    return [names[value] for value in solution]
