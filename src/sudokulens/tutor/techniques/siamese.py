"""Siamese fish: two finned fish on one base, whose covers differ in a single house.

The houses that both covers share are one too few for the base. So the digit is in one of the base's
places outside them, and a cell that sees all of those can't have it.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations

from sudokulens.tutor.finding import Finding, shortest_first
from sudokulens.tutor.layout import Layout, bits
from sudokulens.tutor.position import Position
from sudokulens.tutor.techniques.covers import line_fish
from sudokulens.tutor.techniques.fishes import Fish, fish_finding, fish_of


def siamese_fish(position: Position, size: int) -> list[Finding]:
    """Return the Siamese fish of `size` rows or columns, those with the fewest fins first."""
    layout = position.layout
    return shortest_first(
        fish_finding(layout, digit, each)._replace(length=each.fins.bit_count())
        for digit, places in enumerate(position.places)
        for each in twins(layout, places, line_fish(layout, places, size, True))
    )


def twins(layout: Layout, places: int, fishes: list[Fish]) -> Iterator[Fish]:
    """Yield each two of a digit's fish as one, if they are Siamese and each removes its own."""
    for one, other in combinations(fishes, 2):
        if one.base == other.base and (one.cover ^ other.cover).bit_count() == 2:
            targets = one.targets | other.targets
            if targets & places & ~one.targets and targets & places & ~other.targets:
                shared = fish_of(layout, places, one.base, one.cover & other.cover)
                seeing = layout.cells_with(0, layout.ruled_out_by(shared.fins))
                if not targets & places & ~seeing:
                    yield shared._replace(targets=seeing & ~layout.cells_in(bits(one.base)))
