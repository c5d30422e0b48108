"""Random regions for jigsaws."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from random import Random

from sudokulens.puzzle.houses import boxes
from sudokulens.puzzle.rules import cells_of_mask, mask_of_cells
from sudokulens.puzzle.shape import Shape

_TRADES_A_CELL = 40


def jigsaw_regions(dice: Random, shape: Shape) -> list[int]:
    """Return a label for each cell, after neighbouring boxes have traded cells. Each stays whole.

    Some jigsaws differ from an ordinary board in a few edges, and most in many. Not all have a
    solution.
    """
    members = [mask_of_cells(box.cells) for box in boxes(shape)]
    labels = {cell: label for label, box in enumerate(boxes(shape)) for cell in box.cells}
    is_slight = dice.random() < 0.15
    trades = dice.randint(2, shape.size) if is_slight else shape.size * dice.randint(3, 9)
    while trades:
        given = dice.randrange(shape.cell_count)
        one, other = labels[given], labels[dice.choice(shape.neighbours[given])]
        if one == other:
            continue
        if not (offered := _beside(shape, members[one] ^ 1 << given) & members[other]):
            continue
        taken = dice.choice(cells_of_mask(offered))
        if _traded(shape, members, one, other, 1 << given | 1 << taken):
            labels[given], labels[taken], trades = other, one, trades - 1
    return [labels[cell] for cell in range(shape.cell_count)]


def regions_around(dice: Random, shape: Shape, solution: Sequence[int]) -> list[int]:
    """Return a label for each cell, after boxes have traded cells of equal value and stayed whole.

    So the solution still fits, but the regions stray less from the boxes.
    """
    members = [mask_of_cells(box.cells) for box in boxes(shape)]
    having = {
        value: mask_of_cells(cell for cell, each in enumerate(solution) if each == value)
        for value in set(solution)
    }
    for _ in range(_TRADES_A_CELL * shape.cell_count):
        one, other = dice.sample(range(len(members)), 2)
        cells = having.get(dice.randint(1, shape.size), 0) & (members[one] | members[other])
        _traded(shape, members, one, other, cells)
    labels = {cell: label for label, cells in enumerate(members) for cell in cells_of_mask(cells)}
    return [labels[cell] for cell in range(shape.cell_count)]


def _traded(shape: Shape, members: list[int], one: int, other: int, cells: int) -> bool:
    """Move each of `cells` to the other region if both then stay whole, and return whether so."""
    if not (_is_whole(shape, members[one] ^ cells) and _is_whole(shape, members[other] ^ cells)):
        return False
    members[one] ^= cells
    members[other] ^= cells
    return True


def _is_whole(shape: Shape, cells: int) -> bool:
    piece = cells & -cells
    while more := _beside(shape, piece) & cells & ~piece:
        piece |= more
    return piece == cells


def _beside(shape: Shape, cells: int) -> int:
    """Return the cells that share an edge with any of these."""
    beside = 0
    for step, pairs in _neighbours_by_step(shape):
        beside |= (cells & pairs) << step | cells >> step & pairs
    return beside


@cache
def _neighbours_by_step(shape: Shape) -> list[tuple[int, int]]:
    """Return each difference between neighbours' numbers, with the lower cell of each such pair."""
    lower: dict[int, int] = {}
    for cell, others in enumerate(shape.neighbours):
        for step in (other - cell for other in others if other > cell):
            lower[step] = lower.get(step, 0) | 1 << cell
    return list(lower.items())
