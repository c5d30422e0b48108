"""Random regions for jigsaws."""

from __future__ import annotations

from collections.abc import Sequence
from random import Random

from sudokulens.puzzle.geometry import pieces
from sudokulens.puzzle.houses import boxes
from sudokulens.puzzle.shape import Shape

_TRADES_A_CELL = 40


def jigsaw_regions(dice: Random, shape: Shape) -> list[int]:
    """Return a label for each cell, after neighbouring boxes have traded cells. Each stays whole.

    Some jigsaws differ from an ordinary board in a few edges, and most in many. Not all have a
    solution.
    """
    members = [set(box.cells) for box in boxes(shape)]
    labels = {cell: label for label, cells in enumerate(members) for cell in cells}
    is_slight = dice.random() < 0.15
    trades = dice.randint(2, shape.size) if is_slight else shape.size * dice.randint(3, 9)
    while trades:
        given = dice.randrange(shape.cell_count)
        one, other = labels[given], labels[dice.choice(shape.neighbours[given])]
        if one == other:
            continue
        near = {n for cell in members[one] - {given} for n in shape.neighbours[cell]}
        if not (offered := sorted(near & members[other])):
            continue
        trade = {given, taken := dice.choice(offered)}
        if _traded(shape, members[one], members[other], trade):
            labels[given], labels[taken], trades = other, one, trades - 1
    return [labels[cell] for cell in range(shape.cell_count)]


def regions_around(dice: Random, shape: Shape, solution: Sequence[int]) -> list[int]:
    """Return a label for each cell, after boxes have traded cells of equal value and stayed whole.

    So the solution still fits, but the regions stray less from the boxes.
    """
    members = [set(box.cells) for box in boxes(shape)]
    for _ in range(_TRADES_A_CELL * shape.cell_count):
        one, other = dice.sample(members, 2)
        value = dice.randint(1, shape.size)
        _traded(shape, one, other, {cell for cell in one | other if solution[cell] == value})
    region_of = {cell: region for region, cells in enumerate(members) for cell in cells}
    return [region_of[cell] for cell in range(shape.cell_count)]


def _traded(shape: Shape, one: set[int], other: set[int], cells: set[int]) -> bool:
    """Move each of `cells` to the other region if both then stay whole, and return whether so."""
    if any(len(pieces(shape, region ^ cells)) > 1 for region in (one, other)):
        return False
    one ^= cells
    other ^= cells
    return True
