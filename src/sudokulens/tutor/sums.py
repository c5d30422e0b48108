"""What a position's empty cells must add up to: by the cages, and by the rule of 45.

An area of n houses adds up to n times 45 on a 9x9 board. Take away some cages. What is left is the
area's cells in none of them (the *innies*), less their cells outside the area (the *outies*).
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from typing import Literal, NamedTuple

from sudokulens.tutor.areas import Area, areas
from sudokulens.tutor.layout import Layout, bits, union
from sudokulens.tutor.position import Position

Side = Literal["cage", "innies", "outies", "both"]
# A sum of more cells seldom tells anything, unless they must all differ.
_MOST_CELLS = 5


class Sum(NamedTuple):
    """The values of the `added` cells, less those of the `subtracted`, make `total`.

    All these cells are empty. It follows from these `cages` and, unless it is a cage's own, these
    `houses`. Only with innies and outies `"both"` is anything subtracted: the outies.
    """

    added: int
    subtracted: int
    total: int
    side: Side
    cages: tuple[int, ...]
    houses: Area = ()

    @property
    def cells(self) -> int:
        return self.added | self.subtracted

    def all_differ(self, layout: Layout) -> bool:
        """Return whether it is like a cage: its cells are all added, and all see each other."""
        return not self.subtracted and all(
            self.added & ~layout.peers[cell] == 1 << cell for cell in bits(self.added)
        )

    def where(self, layout: Layout) -> tuple[int, ...]:
        """Return the groups in which to look for it: its houses, and cages that stick out."""
        inside = layout.cells_in(self.houses)
        return (*self.houses, *(c for c in self.cages if layout.groups[c] & self.cells & ~inside))


def cage_sums(position: Position) -> list[Sum]:
    """Return the sum of each cage that has one, and an empty cell."""
    return _cage_sums(position.layout, position.placed)


def implied_sums(position: Position) -> list[Sum]:
    """Return the short sums that the rule of 45 gives, each from the fewest houses."""
    return _implied_sums(position.layout, position.placed)


def still_needed(position: Position, groups: tuple[int, ...]) -> int:
    """Return what the empty cells of these houses or cages add up to."""
    needs = _needs(position.layout, position.placed)
    return sum(needs[group] for group in groups)


@lru_cache(maxsize=4)
def _needs(layout: Layout, placed: int) -> dict[int, int]:
    """Return what the empty cells of each group add up to, if the group's sum is known."""
    whole = layout.rules.house_total
    needs = dict.fromkeys(range(len(layout.houses)), whole)
    for group, cage in zip(layout.cages, layout.rules.cages, strict=True):
        if total := whole if len(cage.cells) == layout.size else cage.sum:
            needs[group] = total
    for digit in range(layout.size):
        if cells := layout.cells_with(digit, placed):
            for group in needs:
                needs[group] -= digit + 1 if cells & layout.groups[group] else 0
    return needs


@lru_cache(maxsize=4)
def _cage_sums(layout: Layout, placed: int) -> list[Sum]:
    needs, filled = _needs(layout, placed), layout.cells_of(placed)
    return [
        Sum(empty, 0, needs[cage], "cage", (cage,))
        for cage in layout.cages
        if cage in needs and (empty := layout.groups[cage] & ~filled)
    ]


@lru_cache(maxsize=4)
def _areas(layout: Layout) -> list[tuple[Area, int]]:
    return [(area, layout.cells_in(area)) for area in areas(layout)]


@lru_cache(maxsize=4)
def _implied_sums(layout: Layout, placed: int) -> list[Sum]:
    needs, filled = _needs(layout, placed), layout.cells_of(placed)
    cages, found = _cage_sums(layout, placed), []
    known = {0, *(cage.added for cage in cages)}
    for area, cells in _areas(layout):
        inside = cells & ~filled
        for taken in _choices([cage for cage in cages if cage.added & inside], inside):
            caged = union([cage.added for cage in taken])
            left = caged ^ inside
            may_be_short = left.bit_count() < max(layout.size, _MOST_CELLS + 1)
            if taken and may_be_short and left not in known:
                known.add(left)
                total = sum(needs[house] for house in area) - sum(cage.total for cage in taken)
                sources = tuple(cage.cages[0] for cage in taken), area
                innies, outies = left & inside, left & caged
                if innies:
                    each = Sum(innies, outies, total, "both" if outies else "innies", *sources)
                else:
                    each = Sum(outies, 0, -total, "outies", *sources)
                if left.bit_count() <= _MOST_CELLS or each.all_differ(layout):
                    found.append(each)
    return found


def _choices(cages: list[Sum], inside: int) -> Iterator[list[Sum]]:
    """Yield the cages to take away: those wholly inside, all, and those mostly inside."""
    yield [cage for cage in cages if not cage.added & ~inside]
    yield cages
    yield [cage for cage in cages if 2 * (cage.added & inside).bit_count() > cage.added.bit_count()]
