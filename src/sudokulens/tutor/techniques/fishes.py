"""What all kinds of fish share: their parts, their directions on a board, and their words.

Each house of the *base* needs the digit, and each house of the *cover* has room for just one. If
the cover has all the base's places, and no more houses, the base uses it up. *Fins* are places of
the base that spoil this: outside the cover, or in two houses of the base. Then either a fin has the
digit or the fish holds, so only what both rule out goes.
"""

from __future__ import annotations

from functools import lru_cache, partial
from typing import NamedTuple

from sudokulens.puzzle.wording import listed
from sudokulens.tutor.finding import Finding
from sudokulens.tutor.layout import Layout, bits, union
from sudokulens.tutor.position import Position

FISH_NAMES = {2: "X-Wing", 3: "Swordfish", 4: "Jellyfish"}
_NUMBERS = ("none", "one", "two", "three", "four")


class Fish(NamedTuple):
    """`base` and `cover` are masks of houses, and `fins` and `targets` of cells.

    A Siamese fish has only the cover that its two halves share, which is one house short.
    """

    base: int
    cover: int
    fins: int
    targets: int

    @property
    def is_siamese(self) -> bool:
        return self.cover.bit_count() < self.base.bit_count()


class Direction(NamedTuple):
    """One board's rows as the base of a fish and its columns as the cover, or the reverse."""

    bases: list[int]
    cover_of: dict[int, int]  # For each cell, the bit of its line of the cover.


@lru_cache(maxsize=4)
def boards(layout: Layout) -> list[tuple[int, list[Direction]]]:
    """Return the cells and both directions of each board."""

    def direction(bases: list[int], covers: list[int]) -> Direction:
        houses = layout.houses
        return Direction(bases, {cell: 1 << line for line in covers for cell in bits(houses[line])})

    return [
        (layout.cells_in(rows), [direction(rows, columns), direction(columns, rows)])
        for rows, columns in layout.boards
    ]


def fish_of(layout: Layout, places: int, base: int, cover: int) -> Fish:
    """Return the fish with these houses, for a digit with these places."""
    body = twice = 0
    for house in bits(base):
        twice |= body & layout.houses[house]
        body |= layout.houses[house]
    net = layout.cells_in(bits(cover))
    fins, targets = places & (body & ~net | twice), net & ~body
    for fin in bits(fins):
        targets &= layout.peers[fin]
    return Fish(base, cover, fins, targets)


def fish_finding(layout: Layout, digit: int, fish: Fish) -> Finding:
    """Return a fish of this digit as a finding."""
    base = tuple(bits(fish.base))
    return Finding(
        tuple(layout.digit_at(digit, layout.houses[house]) for house in base),
        layout.digit_at(digit, fish.targets),
        partial(_describe, digit, fish),
        base=base,
        cover=tuple(bits(fish.cover)),
        fins=layout.digit_at(digit, fish.fins),
    )


def _describe(digit: int, fish: Fish, position: Position) -> str:
    symbol, houses = position.symbols[digit], position.layout.rules.houses
    base, cover = (_house_names(each, position) for each in (fish.base, fish.cover))
    kinds = {houses[house].kind for house in bits(fish.base)}
    size = fish.base.bit_count()
    those = f"those {_NUMBERS[size]} {'houses' if len(kinds) > 1 else _plural(kinds.pop())}"
    start = f"In {base}, {symbol} fits only in {cover}"
    if not fish.fins:
        return f"{start}. Each of {those} needs one, so they take every {symbol} of {cover}."
    is_one = fish.fins.bit_count() == 1
    start += f", or in the fin{'' if is_one else 's'} {position.cell_names(fish.fins)}."
    if fish.is_siamese:
        return (
            f"{start} Without a fin, only {_NUMBERS[size - 1]} of {those} could get the {symbol}. "
            f"So a fin is {symbol}, and no cell that sees them all is."
        )
    return (
        f"{start} Either {'the' if is_one else 'a'} fin is {symbol}, or {those} take every "
        f"{symbol} there. So a cell there that sees {'the' if is_one else 'every'} fin loses "
        "either way."
    )


def _house_names(houses: int, position: Position) -> str:
    """Return words such as `rows 1 and 4 and box 9`: the lines, and then the blocks."""
    blocks = houses & union(1 << block for block in position.layout.blocks)
    return listed(
        position.house_names(list(bits(some))) for some in (houses ^ blocks, blocks) if some
    )


def _plural(kind: str) -> str:
    return "boxes" if kind == "box" else f"{kind}s"
