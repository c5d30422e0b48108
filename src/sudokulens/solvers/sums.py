"""The sums that a search keeps to: the cages' own, and those that the houses imply.

Houses that don't overlap add up to a known total (the rule of 45). Take away the cages that lie
inside them, and the cells that are left have a known sum too. For a cage that lies across the edge,
its cells inside (innies) can be exchanged for its sum less its cells outside (outies).
"""

from __future__ import annotations

import os
from collections.abc import Iterator
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from sudokulens.puzzle.rules import Rules, cells_of_mask, mask_of_cells

_MOST_SUMS = 1024  # The native core has room for so many.
_LONGEST = int(os.environ.get("LONGEST", 6))


class Kind(IntEnum):
    """The native core has the same numbers."""

    NO_TOTAL = 0  # The cells only differ.
    DIFFERENT = 1  # They differ, and all are added.
    ANY = 2  # Some may be alike, and some may be subtracted.


class Sum(NamedTuple):
    """The values of the `added` cells, less those of the `subtracted`, make `total`."""

    kind: Kind
    total: int
    added: tuple[int, ...]
    subtracted: tuple[int, ...] = ()


@lru_cache(maxsize=16)
def sums_of(rules: Rules) -> tuple[Sum, ...]:
    """Return a sum for each cage, and then the short ones that follow from the rule of 45."""
    own = [
        Sum(Kind.NO_TOTAL if total is None else Kind.DIFFERENT, total or 0, cells)
        for total, cells in rules.cages
    ]
    cages = [(mask_of_cells(cells), total) for total, cells in rules.cages if total is not None]
    if not cages:
        return tuple(own)
    known = {(mask, 0, total) for mask, total in cages} | {(0, 0, 0)}
    implied = []
    for area in _areas(rules):
        total = area.bit_count() // rules.shape.size * rules.house_total
        for equation in _equations(area, total, cages):
            if equation not in known:
                known.add(equation)
                implied.append(_as_sum(rules, *equation))
    shortest_first = sorted(filter(None, implied), key=lambda s: len(s.added) + len(s.subtracted))
    return (*own, *shortest_first)[:_MOST_SUMS]


def _areas(rules: Rules) -> Iterator[int]:
    """Yield the masks of each house, of lines side by side, and of touching boxes or regions."""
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
    blocks = {
        mask_of_cells(block.cells): mask_of_cells(
            {n for c in block.cells for n in shape.neighbours[c]}
        )
        for block in rules.blocks
    }
    areas = list(blocks)
    for _ in range(int(os.environ.get("BLOCKS", 2))):
        grown = (a | b for a in areas for b, near in blocks.items() if near & a and not b & a)
        areas = list(dict.fromkeys(grown))
        yield from areas


def _equations(area: int, total: int, cages: list[tuple[int, int]]) -> list[tuple[int, int, int]]:
    """Return (added, subtracted, total) by the innies, by the outies, and by the fewest of both."""
    innies, across = area, []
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


def _signed(added: int, subtracted: int, total: int) -> tuple[int, int, int]:
    """Return the equation or its negative, so that both are written alike."""
    return (added, subtracted, total) if added >= subtracted else (subtracted, added, -total)


def _as_sum(rules: Rules, added: int, subtracted: int, total: int) -> Sum | None:
    """Return the equation as a sum, or None if it has too many cells to tell the search much."""
    size, count = rules.shape.size, (added | subtracted).bit_count()
    if count > size:
        return None
    cells = cells_of_mask(added)
    if not subtracted and all(added & ~rules.peer_masks[cell] == 1 << cell for cell in cells):
        return Sum(Kind.DIFFERENT, total, cells)
    if count > min(_LONGEST, 63 // (size - 1)):
        return None
    return Sum(Kind.ANY, total, cells, cells_of_mask(subtracted))
