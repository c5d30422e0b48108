"""Random variant puzzles, for the tutor's tests and for its page of techniques."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from functools import partial
from random import Random

from sudokulens import Puzzle
from sudokulens.making.cages import Cager
from sudokulens.making.clues import is_proper, thinned
from sudokulens.making.regions import regions_around
from sudokulens.making.solutions import random_solution
from sudokulens.puzzle.board import SYMBOLS, text_of
from sudokulens.puzzle.houses import DIAGONALS
from sudokulens.puzzle.rule_checks import checked
from sudokulens.puzzle.shape import CLASSIC, Shape

_BUDGET = 2_000  # in guesses. A clue stays if the search can't soon do without it.


def variant_puzzle(
    seed: int, kinds: Collection[str], shape: Shape = CLASSIC, fewest_clues: int = 0
) -> Puzzle:
    """Return a puzzle with one solution.

    `kinds` are any of `diagonal`, `windows`, `jigsaw`, `killer` and `some cages`, which leaves most
    cells in no cage and some cages without a sum.
    """
    dice, diagonals = Random(seed), DIAGONALS if "diagonal" in kinds else ()
    rules = checked(shape, diagonals=diagonals, windows="windows" in kinds)
    solution = None
    while not solution:
        solution = random_solution(dice, rules, _BUDGET)
    regions = regions_around(dice, shape, solution) if "jigsaw" in kinds else None
    cages: list[tuple[int | None, list[int]]] = []
    if "killer" in kinds or "some cages" in kinds:
        cages = [(sum(solution[c] for c in cage), cage) for cage in _cages(dice, shape, solution)]
    if "some cages" in kinds:
        cages = [(dice.choice([total, total, None]), cage) for total, cage in cages[::4]]
    rules = checked(shape, regions=regions, diagonals=diagonals, windows=rules.windows, cages=cages)
    order = dice.sample(range(shape.cell_count), shape.cell_count - fewest_clues)
    clues = thinned(solution, zip(order), partial(is_proper, rules, budget=_BUDGET))
    return Puzzle(text_of(clues, SYMBOLS), box=shape.box, rules=rules)


def _cages(dice: Random, shape: Shape, solution: Sequence[int]) -> list[list[int]]:
    """Return cages of up to four cells that cover the board, each with different values."""
    free, cages = set(range(shape.cell_count)), []
    while free:
        cage = Cager(dice, shape, solution).grown(min(free), free, dice.choice([1, 2, 2, 3, 3]))
        free -= set(cage)
        cages.append(cage)
    return cages
