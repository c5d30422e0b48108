"""Almost locked sets: n cells of a house or a cage with n + 1 digits between them.

A set that goes without one of its digits is *locked*: it needs all the others. Two sets are
*linked* by a digit whose places in both all see each other (a restricted common candidate). At most
one of them has that digit, so one of them is locked.
"""

from __future__ import annotations

from collections import defaultdict
from functools import cached_property, lru_cache
from typing import NamedTuple

from sudokulens.tutor.layout import Layout, bits, lowest_bit, union
from sudokulens.tutor.position import Position
from sudokulens.tutor.techniques.links import StrongLink

LARGEST_ON_LARGE_BOARDS = 4  # in cells, since there would be too many subsets


class AlmostLockedSet(NamedTuple):
    """An almost locked set, as masks."""

    cells: int
    digits: int
    candidates: int
    rules_out: int  # For each of its digits, what sees all that digit's places.
    nodes: tuple[int, ...]  # its candidates, a digit at a time

    def link(self, layout: Layout, start: int, end: int) -> StrongLink:
        """Return the link between two of its digits: without the first, it has the second."""
        one, other = (self.candidates & layout.digit_at(d, self.cells) for d in (start, end))
        return StrongLink(one, other, 0, None, self.candidates)


def set_of(layout: Layout, candidates: int, cells: int, digits: int) -> AlmostLockedSet:
    """Return the set of these cells, which have these digits among `candidates`."""
    nodes, rules_out, beyond = [], 0, layout.every_cell ^ cells
    for shift in _shifts(layout.cell_count, digits):
        nodes.append(node := candidates & cells << shift)
        rules_out |= layout.ruled_out_by(node) & beyond << shift
    return AlmostLockedSet(cells, digits, sum(nodes), rules_out, tuple(nodes))


def small_sets(position: Position, largest: int) -> dict[int, int]:
    """Return the digits of each set of up to `largest` cells, by its cells."""
    layout, found = position.layout, {}
    for held in _by_group(position):
        found.update(_subsets_among(layout, held, largest))
    return found


def _by_group(position: Position) -> list[int]:
    """Return the candidates of each house and cage."""
    return [position.candidates & span for span in _spans(position.layout)]


@lru_cache(maxsize=16)
def _spans(layout: Layout) -> list[int]:
    return [layout.any_digit_at(group) for group in layout.groups]


@lru_cache(maxsize=512)  # Most steps leave most houses alone.
def _subsets_among(layout: Layout, held: int, largest: int) -> dict[int, int]:
    """Return the digits of each set that the candidates of one group make, by its cells."""
    options = defaultdict[int, int](int)
    for candidate in bits(held):
        digit, cell = divmod(candidate, layout.cell_count)
        options[1 << cell] |= 1 << digit
    subsets = [(0, 0)]
    for cell, own in options.items():
        subsets += [
            (cells | cell, digits | own)
            for cells, digits in subsets
            if (digits | own).bit_count() <= largest + 1 and cells.bit_count() < largest
        ]
    return {c: digits for c, digits in subsets if digits.bit_count() == c.bit_count() + 1}


@lru_cache(maxsize=512)
def _sets_among(layout: Layout, held: int) -> dict[tuple[int, int], AlmostLockedSet]:
    """Return the sets that the candidates of one group make, by their size and their cells."""
    largest = layout.size - 2 if layout.size <= 9 else LARGEST_ON_LARGE_BOARDS
    return {
        (cells.bit_count(), cells): set_of(layout, held, cells, digits)
        for cells, digits in _subsets_among(layout, held, largest).items()
    }


@lru_cache(maxsize=4096)
def _shifts(cell_count: int, digits: int) -> list[int]:
    """Return, for each of these digits, how far a mask of cells is shifted to its candidates."""
    return [digit * cell_count for digit in bits(digits)]


@lru_cache(maxsize=1024)
def every_place(layout: Layout, digits: int) -> int:
    """Return the candidates of these digits on the whole board."""
    return layout.digits_at(digits, layout.every_cell)


class SetIndex:
    """A position's `sets`, the smallest first, and which of them bear on each set's node.

    Several sets are given as a mask, with a bit for each index in `sets`.
    """

    def __init__(self, position: Position) -> None:
        layout = position.layout
        self._layout, self._candidates = layout, position.candidates
        found = {}
        for held in _by_group(position):
            found.update(_sets_among(layout, held))
        self.sets = [found[key] for key in sorted(found)]
        owners = defaultdict[int, int](int)
        for index, each in enumerate(self.sets):
            for node in each.nodes:
                owners[node] |= 1 << index
        # For each digit, its nodes, each with the candidates that it sees and the sets it is in.
        self._by_digit: list[list[tuple[int, int, int]]] = [[] for _ in range(layout.size)]
        self._seen: dict[int, int] = {}
        for node, sets in owners.items():
            digit = (node.bit_length() - 1) // layout.cell_count
            seen = layout.ruled_out_by(node) & layout.digit_at(digit, position.places[digit])
            self._seen[node] = seen
            if seen:
                self._by_digit[digit].append((node, seen, sets))

    @cached_property
    def linked(self) -> dict[int, int]:
        """For each node, the sets that lose its digit if it is true."""
        found = {
            seen: sum([sets for node, _, sets in nodes if node & seen == node])
            for nodes in self._by_digit
            for seen in {each[1] for each in nodes}
        }
        return {node: found.get(seen, 0) for node, seen in self._seen.items()}

    @cached_property
    def sharing_a_target(self) -> dict[int, int]:
        """For each node, the sets whose places for its digit see a candidate that it sees too."""
        found = {
            seen: sum([sets for _, also, sets in nodes if also & seen])
            for nodes in self._by_digit
            for seen in {each[1] for each in nodes}
        }
        return {node: found.get(seen, 0) for node, seen in self._seen.items()}

    def locked_by(self, node: int) -> list[tuple[AlmostLockedSet, int]]:
        """Return the sets that are locked if one digit's `node` is true, the smallest first.

        Each comes with the candidates that its other digits then remove, which are never none.
        """
        layout, seen = self._layout, self._layout.ruled_out_by(node)
        digit = lowest_bit(node) // layout.cell_count
        locked = union([sets for other, _, sets in self._by_digit[digit] if other & seen == other])
        rest = self._candidates & ~every_place(layout, 1 << digit)
        sets = (self.sets[index] for index in bits(locked))
        return [(each, removed) for each in sets if (removed := each.rules_out & rest)]


@lru_cache(maxsize=2)
def index_of(position: Position) -> SetIndex:
    """Return the position's index, which several techniques share."""
    return SetIndex(position)
