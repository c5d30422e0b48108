"""Siamese fish: two finned fish on one base, whose covers differ in a single house.

The houses that both covers share are one too few for the base. So the digit is in one of the base's
places outside them, and a cell that sees all of those can't have it.
"""

from __future__ import annotations

from collections.abc import Iterator

from sudokulens.tutor.finding import Finding, shortest_first
from sudokulens.tutor.layout import Layout, bits, union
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
    """Yield the Siamese fish that a digit's `fishes` make, where neither half removes it all."""
    removed: dict[tuple[int, int], list[int]] = {}  # by the base, and the cover less one house
    for each in fishes:
        for house in bits(each.cover):
            removed.setdefault((each.base, each.cover ^ 1 << house), []).append(
                each.targets & places
            )
    for (base, cover), halves in removed.items():
        if (together := union(halves)) not in halves:
            shared = fish_of(layout, places, base, cover)
            seeing = layout.cells_with(0, layout.ruled_out_by(shared.fins))
            if shared.fins and not together & ~seeing:
                yield shared._replace(targets=seeing & ~layout.cells_in(bits(base)))
