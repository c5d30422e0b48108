"""Crossovers: a cell that sees all of a digit's places in a house, though by different groups.

The house needs the digit in one of those places, so that cell can't have it. On an ordinary board
this is always Pointing or Claiming. Diagonals, windows, regions and cages give other ways to see.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache, partial

from sudokulens.puzzle.houses import HouseKind
from sudokulens.puzzle.wording import listed
from sudokulens.tutor.finding import Finding, shortest_first
from sudokulens.tutor.layout import Layout, bits
from sudokulens.tutor.position import Position


def crossovers(position: Position, by: HouseKind | None) -> list[Finding]:
    """Return those that use a "diagonal", else those that use a "window", else (None) the rest."""
    return shortest_first(finding for kind, finding in _crossovers(position) if kind == by)


@lru_cache(maxsize=2)
def _crossovers(position: Position) -> list[tuple[HouseKind | None, Finding]]:
    layout, found = position.layout, list[tuple[HouseKind | None, Finding]]()
    for truth, (digit, house) in layout.house_truths.items():
        left = truth & position.candidates
        if left.bit_count() < 2:
            continue
        for target in bits(layout.ruled_out_by(left) & position.candidates):
            cell, places = target % layout.cell_count, layout.cells_with(digit, left)
            sights = dict(_sights(layout, cell, places))
            used = [group for group in (house, *sights) if group not in layout.cages]
            kinds = {layout.rules.houses[each].kind for each in used}
            kind = min(kinds & {"diagonal", "window"}, default=None)
            describe = partial(_describe, digit, house, cell, sights)
            found.append((kind, Finding((truth,), 1 << target, describe, length=left.bit_count())))
    return found


def _sights(layout: Layout, cell: int, places: int) -> Iterator[tuple[int, int]]:
    """Yield groups of the cell, each with the further `places` that the cell sees through it."""
    for group in layout.groups_holding(1 << cell):
        if seen := places & layout.groups[group]:
            yield group, seen
            places ^= seen


def _describe(digit: int, house: int, cell: int, sights: dict[int, int], position: Position) -> str:
    symbol = position.symbols[digit]
    places = position.cell_names(position.places[digit] & position.layout.houses[house])
    ways = (f"{position.cell_names(seen)} in {position.name_of(g)}" for g, seen in sights.items())
    return (
        f"In {position.name_of(house)}, {symbol} fits only in {places}. "
        f"{position.cell_name(cell)} sees {listed(ways)}, so it can't be {symbol}."
    )
