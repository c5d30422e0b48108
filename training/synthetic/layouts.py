"""Random regions and cages for variants, and proper puzzles under them."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import replace

from sudokulens.puzzle.geometry import pieces
from sudokulens.puzzle.houses import DIAGONALS, boxes
from sudokulens.puzzle.rule_checks import checked
from sudokulens.puzzle.rules import Cage, Rules
from sudokulens.puzzle.shape import Shape
from sudokulens.solvers.engine import search
from training.synthetic.dice import Dice

_BUDGET = 300  # in guesses. A layout that needs more is given up.


def jigsaw_regions(dice: Dice, shape: Shape) -> list[int]:
    """Return a label for each cell, after neighbouring boxes have traded cells. Each stays whole.

    Some jigsaws differ from an ordinary board in a few edges, and most in many.
    """
    members = [set(box.cells) for box in boxes(shape)]
    labels = {cell: label for label, cells in enumerate(members) for cell in cells}
    trades = dice.randint(2, shape.size) if dice.chance(0.15) else shape.size * dice.randint(3, 9)
    while trades:
        given = dice.randrange(shape.cell_count)
        one, other = labels[given], labels[dice.choice(shape.neighbours[given])]
        if one == other:
            continue
        near = {n for cell in members[one] - {given} for n in shape.neighbours[cell]}
        if not (offered := sorted(near & members[other])):
            continue
        trade = {given, taken := dice.choice(offered)}
        if all(len(pieces(shape, members[each] ^ trade)) == 1 for each in (one, other)):
            members[one] ^= trade
            members[other] ^= trade
            labels[given], labels[taken], trades = other, one, trades - 1
    return [labels[cell] for cell in range(shape.cell_count)]


def cages_over(dice: Dice, shape: Shape, values: list[int], share: float = 1) -> list[Cage]:
    """Return cages that a full board fits, over about `share` of its cells."""
    free, cages = set(range(shape.cell_count)), []
    sizes = dice.choice([(2, 2, 2, 3), (2, 2, 3, 3, 4), (2, 2, 3, 3, 4, 4, 5), (2, 3, 4, 5, 6, 8)])
    singles = dice.choice([0, 0, 0.03, 0.15])

    def free_neighbours(cell: int) -> int:
        return len(free.intersection(shape.neighbours[cell]))

    while free:
        # A hemmed-in cell goes first, so that few are left on their own.
        cells = [min(dice.sample(sorted(free), min(12, len(free))), key=free_neighbours)]
        for _ in range(0 if dice.chance(singles) else dice.choice(sizes) - 1):
            held = {values[cell] for cell in cells}
            near = [other for cell in cells for other in shape.neighbours[cell] if other in free]
            if options := [cell for cell in near if values[cell] not in held]:
                cells.append(dice.choice(options))
        free -= set(cells)
        if dice.chance(share):
            cages.append(Cage(sum(values[cell] for cell in cells), tuple(sorted(cells))))
    return sorted(cages, key=lambda cage: cage.cells)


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
    solution: list[int] = []
    while not solution:
        rules, start = random_houses(dice, shape, kinds), [0] * shape.cell_count
        for value, cell in enumerate(dice.sample(range(shape.cell_count), shape.size), 1):
            start[cell] = value
        solution = list(next(iter(search(rules, start, limit=1, budget=_BUDGET).solutions), ()))
    if "killer" in kinds:
        rules = replace(rules, cages=tuple(cages_over(dice, shape, solution)))
    clues = solution.copy()
    for cell in dice.sample(range(shape.cell_count), shape.cell_count):
        if shape.cell_count - clues.count(0) <= fewest_clues:
            break
        clues[cell] = 0
        if not search(rules, clues, budget=_BUDGET).only_solution:
            clues[cell] = solution[cell]
    return rules, clues, solution
