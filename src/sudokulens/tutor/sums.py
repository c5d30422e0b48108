"""What a position's empty cells must add up to: by the cages, and by the rule of 45.

An area of n houses adds up to n times 45 on a 9x9 board. Take away some cages. What is left is the
area's cells in none of them (the *innies*), less their cells outside the area (the *outies*).
"""

from __future__ import annotations

from functools import lru_cache
from typing import Literal, NamedTuple

from sudokulens.tutor.areas import Area, areas
from sudokulens.tutor.layout import Layout, bits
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
    for candidate in bits(placed):
        digit, cell = divmod(candidate, layout.cell_count)
        for group in layout.groups_of[cell]:
            if group in needs:
                needs[group] -= digit + 1
    return needs


@lru_cache(maxsize=4)
def _cage_sums(layout: Layout, placed: int) -> list[Sum]:
    needs, filled = _needs(layout, placed), layout.cells_of(placed)
    return [
        Sum(empty, 0, needs[cage], "cage", (cage,))
        for cage in layout.cages
        if cage in needs and (empty := layout.groups[cage] & ~filled)
    ]


class _Border(NamedTuple):
    """An area's cells, the cages with a sum that lie `within` it, and those `across` its edge.

    `innies` has its cells that are in none of the first.
    """

    area: Area
    cells: int
    within: list[int]
    across: list[int]
    innies: int


@lru_cache(maxsize=4)
def _borders(layout: Layout) -> list[_Border]:
    cages = [(cage, layout.groups[cage]) for cage in layout.cages if cage in _needs(layout, 0)]
    borders = []
    for area in areas(layout):
        cells = innies = layout.cells_in(area)
        within, across = [], []
        for cage, its_cells in cages:
            if its_cells & cells == its_cells:
                within.append(cage)
                innies ^= its_cells
            elif its_cells & cells:
                across.append(cage)
        borders.append(_Border(area, cells, within, across, innies))
    return borders


@lru_cache(maxsize=4)
def _implied_sums(layout: Layout, placed: int) -> list[Sum]:
    needs, empty = _needs(layout, placed), layout.every_cell & ~layout.cells_of(placed)
    open_cells, found = [cells & empty for cells in layout.groups], []
    known = {0, *(cage.added for cage in _cage_sums(layout, placed))}
    lone_outies, longest = set(), max(layout.size - 1, _MOST_CELLS)
    for area, cells, within, across, innies in _borders(layout):
        for left, taken in _choices(open_cells, across, cells, innies & empty):
            # A lone cell is easier to see as an innie, even if it is known as an outie.
            is_new = left not in known or (left in lone_outies and left & cells)
            if not is_new or left.bit_count() > longest:
                continue
            if not (taken := sorted([*taken, *(cage for cage in within if open_cells[cage])])):
                continue
            known.add(left)
            lone_outies.discard(left)
            total = sum([needs[house] for house in area]) - sum([needs[cage] for cage in taken])
            if inside := left & cells:
                side: Side = "innies" if inside == left else "both"
                each = Sum(inside, left ^ inside, total, side, tuple(taken), area)
            else:
                each = Sum(left, 0, -total, "outies", tuple(taken), area)
                lone_outies |= {left} if left.bit_count() == 1 else set()
            if left.bit_count() <= _MOST_CELLS or each.all_differ(layout):
                found.append(each)
    return found


def _choices(
    open_cells: list[int], across: list[int], area: int, innies: int
) -> list[tuple[int, list[int]]]:
    """Return ways to take away cages `across` the edge, each with the cells that are then left.

    They take those whose empty cells lie wholly inside the area, all, and those mostly inside.
    """
    by_wholly = by_all = by_mostly = innies
    wholly, every, mostly = [], [], []
    for cage in across:
        cells = open_cells[cage]
        if inside := cells & area:
            by_all ^= cells
            every.append(cage)
            if 2 * inside.bit_count() > cells.bit_count():
                by_mostly ^= cells
                mostly.append(cage)
                if inside == cells:
                    by_wholly ^= cells
                    wholly.append(cage)
    return [(by_wholly, wholly), (by_all, every), (by_mostly, mostly)]
