"""Finds the few placed digits that show a single at a glance."""

from __future__ import annotations

from typing import NamedTuple

from sudokulens.tutor.layout import bits, lowest_bit
from sudokulens.tutor.position import Position


class Blocker(NamedTuple):
    """A placed candidate, and the cells of one of its groups that it keeps its digit out of."""

    placed: int
    group: int
    cells: int


def blockers_of(position: Position, truth: int) -> list[Blocker]:
    """Return placed digits that rule out candidates of a truth, those that do most first."""
    layout, found = position.layout, []
    lost = truth & layout.any_digit_at(position.empty) & ~position.candidates
    if in_house := layout.house_truths.get(truth):
        digits = [in_house[0]]
    else:
        digits = [each // layout.cell_count for each in bits(lost)]
    for digit in digits:
        rest = layout.cells_with(digit, lost)
        sights = [
            (cell, group)
            for cell in bits(layout.cells_with(digit, position.placed))
            if layout.peers[cell] & rest
            for group in layout.groups_holding(1 << cell)
        ]
        while sights:
            cell, group = max(sights, key=lambda each: (layout.groups[each[1]] & rest).bit_count())
            if not (cells := layout.groups[group] & rest):
                break
            found.append(Blocker(lowest_bit(layout.digit_at(digit, 1 << cell)), group, cells))
            rest ^= cells
    return found
