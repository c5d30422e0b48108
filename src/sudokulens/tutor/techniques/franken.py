"""Franken fish: the base has rows and blocks and the cover columns and blocks, or the reverse.

fishes.py has the argument. The search supposes the digit in one place, and drops the places that
see it. If n houses are then left with separate places that n - 1 houses cover, they are the base of
a fish against that place. Its own line or block completes the cover.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache

from sudokulens.tutor.finding import Finding, shortest_first
from sudokulens.tutor.layout import Layout, bits, lowest_bit, union
from sudokulens.tutor.position import Position
from sudokulens.tutor.techniques.fish_targets import possible_targets
from sudokulens.tutor.techniques.fishes import (
    FISH_NAMES,
    Direction,
    Fish,
    boards,
    fish_finding,
    fish_of,
)
from sudokulens.tutor.techniques.siamese import twins

_LARGEST = max(FISH_NAMES)


def franken_fish(position: Position) -> list[Finding]:
    """Return the Franken fish of two to four houses, the simplest for each result."""
    layout = position.layout
    return shortest_first(
        fish_finding(layout, digit, each)._replace(length=_length(each), subtype=_subtype(each))
        for digit, places in enumerate(position.places)
        for each in _franken_fish(layout, places)
    )


def _length(fish: Fish) -> int:
    return 3 * fish.base.bit_count() + fish.fins.bit_count()


def _subtype(fish: Fish) -> str:
    kind = "Siamese " if fish.is_siamese else "Finned " if fish.fins else ""
    return f"({kind}{FISH_NAMES[fish.base.bit_count()]})"


@lru_cache(maxsize=256)  # Most steps leave most digits alone.
def _franken_fish(layout: Layout, places: int) -> list[Fish]:
    """Return a digit's fish, without those whose result a simpler one includes."""
    if _has_easy_step(layout, places):
        return []
    blocks = union(1 << block for block in layout.blocks)
    choices = {
        (base, cover)
        for board, directions in boards(layout)
        for target in bits(possible_targets(layout, places & board))
        for direction in directions
        for base, cover in _against(layout, direction, places & board, target)
        if (base | cover) & blocks
    }
    fishes = [fish_of(layout, places, base, cover) for base, cover in sorted(choices)]
    simplest: dict[int, Fish] = {}
    for each in sorted([*fishes, *twins(layout, places, fishes)], key=_length):
        removed = each.targets & places
        if (each.base | each.cover) & blocks and all(removed & ~earlier for earlier in simplest):
            simplest[removed] = each
    return list(simplest.values())


def _has_easy_step(layout: Layout, places: int) -> bool:
    """Return whether one house alone rules out one of a digit's places.

    That is a single or locked candidates, which hundreds of fish would only repeat the long way.
    """
    in_houses = (places & house for house in layout.houses)
    return any(some and layout.ruled_out_by(some) & places for some in in_houses)


def _against(
    layout: Layout, direction: Direction, places: int, target: int
) -> Iterator[tuple[int, int]]:
    """Yield the base and the cover of each fish that removes the target."""
    houses, unseen = layout.houses, places & ~layout.peers[target]
    growing = [(0, 0, 0)]  # Each is a base, its places that don't see the target, and their cover.
    complete: list[tuple[int, int, int]] = []
    for house in (*direction.bases, *layout.blocks):
        cells = houses[house] & unseen
        if not cells or cells >> target & 1:
            continue
        ways = _ways_to_cover(layout, direction, house, cells)
        for choice in [
            (base | 1 << house, body | cells, cover | way)
            for base, body, cover in growing
            if not body & cells and not cover >> house & 1
            for way in ways
            if (cover | way).bit_count() < _LARGEST
        ]:
            is_complete = choice[0].bit_count() > choice[2].bit_count()
            (complete if is_complete else growing).append(choice)
    for base, _, cover in complete:
        body = layout.cells_in(bits(base)) & places
        for own in (lowest_bit(direction.cover_of[target]), layout.homes[target][0]):
            if houses[own] & body:
                yield base, cover | 1 << own


def _ways_to_cover(layout: Layout, direction: Direction, house: int, cells: int) -> list[int]:
    """Return the small sets of lines and blocks that cover these cells of a house of the base."""
    lines_by_block: dict[int, int] = {}
    for cell in bits(cells):
        block = layout.homes[cell][0]
        lines_by_block[block] = lines_by_block.get(block, 0) | direction.cover_of[cell]
    ways = [0]
    for block, lines in lines_by_block.items():
        parts = (lines,) if block == house else (lines, 1 << block)
        ways = [way | part for way in ways for part in parts if (way | part).bit_count() < _LARGEST]
    return ways
