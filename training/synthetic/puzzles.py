"""Random puzzles to print, from the parts of the package's generator. They aren't graded."""

from __future__ import annotations

from functools import partial
from random import Random

from sudokulens.making.clues import is_proper, thinned
from sudokulens.making.solutions import full_board, varied
from sudokulens.puzzle.rules import Rules, ordinary
from sudokulens.puzzle.shape import Shape


def proper_puzzle(dice: Random, shape: Shape, fewest_clues: int) -> tuple[list[int], list[int]]:
    """Return clues with exactly one solution, and that solution. An empty cell is 0."""
    solution = varied(dice, ordinary(shape), full_board(dice, shape))
    return proper_clues(dice, ordinary(shape), solution, fewest_clues), solution


def proper_clues(
    dice: Random, rules: Rules, solution: list[int], fewest: int, budget: int | None = None
) -> list[int]:
    """Return as few clues as `budget` guesses can prove enough, but no fewer than `fewest`."""
    order = [[cell] for cell in dice.sample(range(len(solution)), len(solution))]
    return thinned(solution, order, partial(is_proper, rules, budget=budget), fewest)
