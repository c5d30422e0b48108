"""The sums that a search keeps to: the cages' own, and those that the houses imply.

Houses that don't overlap add up to a known total (the rule of 45). Take away the cages that lie
inside them, and the cells that are left have a known sum too. For a cage that lies across the edge,
its cells inside (innies) can be exchanged for its sum less its cells outside (outies).
"""

from __future__ import annotations

from collections.abc import Iterator
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from sudokulens.puzzle.rules import Rules, cells_of_mask, mask_of_cells

_MOST_SUMS = 1024  # The native core has room for so many.
_LONGEST = 5  # in cells. A longer implied sum costs the search more than it saves.


Equation = tuple[int, int, int]  # the masks of the added and the subtracted cells, and the total


class Kind(IntEnum):
    """The native core has the same numbers."""

    NO_TOTAL = 0  # The cells only differ.
    DIFFERENT = 1  # They differ, and all are added.
    ANY = 2  # Some may be alike, and some may be subtracted.


class Sum(NamedTuple):
    """The values of the first `added` of the cells, less those of the others, make `total`."""

    kind: Kind
    total: int
    cells: tuple[int, ...]
    added: int


@lru_cache(maxsize=16)
def sums_of(rules: Rules) -> tuple[Sum, ...]:
    """Return a sum for each cage, and then the short ones that follow from the rule of 45."""
    own = [
        Sum(Kind.NO_TOTAL if total is None else Kind.DIFFERENT, total or 0, cells, len(cells))
        for total, cells in rules.cages
    ]
    cages = [(mask_of_cells(cells), total) for total, cells in rules.cages if total is not None]
    if not cages:
        return tuple(own)
    longest = min(_LONGEST, 63 // (rules.shape.size - 1))  # The totals must fit in a machine word.
    equations = dict.fromkeys(
        (added, subtracted, total)
        for area in _areas(rules)
        for added, subtracted, total in _equations(rules, area, cages)
        if 0 < (added | subtracted).bit_count() <= longest
    )
    for mask, total in cages:
        equations.pop((mask, 0, total), None)
    implied = sorted((_as_sum(rules, *each) for each in equations), key=lambda s: len(s.cells))
    return (*own, *implied)[:_MOST_SUMS]


def _areas(rules: Rules) -> Iterator[int]:
    """Yield the masks of each house, of lines side by side, and of two blocks that touch."""
    shape = rules.shape
    yield from (mask_of_cells(house.cells) for house in rules.houses)
    for kind in ("row", "column"):
        lines = [mask_of_cells(house.cells) for house in rules.houses if house.kind == kind]
        for start in range(0, len(lines), shape.size):  # One board at a time.
            for first in range(start, start + shape.size):
                area = lines[first]
                for line in lines[first + 1 : start + shape.size]:
                    area |= line
                    yield area
    blocks = [mask_of_cells(block.cells) for block in rules.blocks]
    for index, block in enumerate(rules.blocks):
        near = mask_of_cells({other for cell in block.cells for other in shape.neighbours[cell]})
        yield from (blocks[index] | other for other in blocks[:index] if other & near)


def _equations(rules: Rules, area: int, cages: list[tuple[int, int]]) -> list[Equation]:
    """Return the area's equations by the innies, by the outies, and by the fewest of both."""
    innies, across = area, []
    total = area.bit_count() // rules.shape.size * rules.house_total
    for cage, its_sum in cages:
        if cage & area == cage:
            innies, total = innies ^ cage, total - its_sum
        elif cage & area:
            across.append((cage, its_sum))
    outies = mixed = 0
    by_outies = by_mixed = total
    for cage, its_sum in across:
        outies, by_outies = outies | cage, by_outies - its_sum
        if 2 * (cage & area).bit_count() > cage.bit_count():
            mixed, by_mixed = mixed | cage, by_mixed - its_sum
    return [
        (innies, 0, total),
        _signed(innies & ~outies, outies & ~area, by_outies),
        _signed(innies & ~mixed, mixed & ~area, by_mixed),
    ]


def _signed(added: int, subtracted: int, total: int) -> Equation:
    """Return the equation or its negative, so that both are written alike."""
    return (added, subtracted, total) if added >= subtracted else (subtracted, added, -total)


def _as_sum(rules: Rules, added: int, subtracted: int, total: int) -> Sum:
    cells = cells_of_mask(added)
    all_differ = all(added & ~rules.peer_masks[cell] == 1 << cell for cell in cells)
    kind = Kind.DIFFERENT if all_differ and not subtracted else Kind.ANY
    return Sum(kind, total, cells + cells_of_mask(subtracted), len(cells))
