"""Random regions and cages for variants, and proper puzzles under them."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import replace

from sudokulens.making.cages import Cager
from sudokulens.making.regions import jigsaw_regions
from sudokulens.making.solutions import random_solution
from sudokulens.puzzle.houses import DIAGONALS
from sudokulens.puzzle.rule_checks import checked
from sudokulens.puzzle.rules import Cage, Rules
from sudokulens.puzzle.shape import Shape
from training.synthetic.dice import Dice
from training.synthetic.puzzles import proper_clues

_BUDGET = 300  # in guesses. A layout that needs more is given up.


def cages_over(dice: Dice, shape: Shape, values: list[int], share: float = 1) -> list[Cage]:
    """Return cages that a full board fits, over about `share` of its cells."""
    free, cages = set(range(shape.cell_count)), []
    sizes = dice.choice([(2, 2, 2, 3), (2, 2, 3, 3, 4), (2, 2, 3, 3, 4, 4, 5), (2, 3, 4, 5, 6, 8)])
    singles = dice.choice([0, 0, 0.03, 0.15])
    cager = Cager(dice, shape, values)
    while free:
        first = _hemmed_in(dice, shape, free)
        steps = 0 if dice.chance(singles) else dice.choice(sizes) - 1
        cells = cager.grown(first, free, steps, compact=True)
        free -= set(cells)
        if dice.chance(share):
            cages.append(cells)
    return list(cager.with_sums(cages))


def _hemmed_in(dice: Dice, shape: Shape, free: set[int]) -> int:
    """Return a free cell with few free neighbours. Caging those first leaves few alone."""
    some = dice.sample(sorted(free), min(12, len(free)))
    return min(some, key=lambda cell: len(free.intersection(shape.neighbours[cell])))


def random_houses(dice: Dice, shape: Shape, kinds: Collection[str]) -> Rules:
    """Return rules with those of "jigsaw", "diagonal" and "windows" that are among `kinds`."""
    ways = DIAGONALS if dice.chance(0.82) else (dice.choice(DIAGONALS),)
    rules = checked(
        shape,
        regions=jigsaw_regions(dice, shape) if "jigsaw" in kinds else None,
        diagonals=ways if "diagonal" in kinds else (),
        windows="windows" in kinds,
    )
    is_as_asked = bool(rules.regions) == ("jigsaw" in kinds)  # Trades can undo each other.
    return rules if is_as_asked else random_houses(dice, shape, kinds)


def proper_variant(
    dice: Dice, shape: Shape, kinds: Collection[str], fewest_clues: int
) -> tuple[Rules, list[int], list[int]]:
    """Return rules of these `kinds`, which may include "killer", proper clues, and the solution."""
    solution = None
    while not solution:
        rules = random_houses(dice, shape, kinds)
        solution = random_solution(dice, rules, _BUDGET)
    if "killer" in kinds:
        rules = replace(rules, cages=tuple(cages_over(dice, shape, solution)))
    return rules, proper_clues(dice, rules, solution, fewest_clues, _BUDGET), solution
