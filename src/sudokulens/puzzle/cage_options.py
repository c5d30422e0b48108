"""The combinations that are left for a cage, by what a player can see on the board."""

from __future__ import annotations

from collections.abc import Sequence

from sudokulens.puzzle.combinations import combinations_for, values_in_mask
from sudokulens.puzzle.rules import Cage, Rules


def combinations_left(rules: Rules, values: Sequence[int], cage: Cage) -> list[tuple[int, ...]]:
    """Return the sets of values, in order, that make the cage's sum and can be written into it.

    A filled cell keeps its value, and an empty one takes none that a peer has. Nothing is deduced
    beyond that, so the list tells nothing of the solution. A cage without a sum gets no list.
    """
    if cage.sum is None:
        return []
    every = set(range(1, rules.shape.size + 1))
    options = [
        {values[cell]} if values[cell] else every - {values[peer] for peer in rules.peers[cell]}
        for cell in cage.cells
    ]
    ways = map(values_in_mask, combinations_for(rules.shape.size, len(cage.cells), cage.sum))
    return sorted(way for way in ways if _can_be_placed(way, options))


def _can_be_placed(way: Sequence[int], options: Sequence[set[int]]) -> bool:
    """Return whether each value can have a cell of its own, given each cell's `options`."""
    held: dict[int, int] = {}

    def place(value: int, tried: set[int]) -> bool:
        """Give the value a cell, moving others on if need be (an augmenting path)."""
        for cell, allowed in enumerate(options):
            if value in allowed and cell not in tried:
                tried.add(cell)
                if cell not in held or place(held[cell], tried):
                    held[cell] = value
                    return True
        return False

    return all(place(value, set()) for value in way)
