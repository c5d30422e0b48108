"""Sets of candidates as bits. Digit d (from 0) in cell c is bit `d * cell_count + c`."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import cache, lru_cache, reduce
from operator import or_

from sudokulens.puzzle.shape import Shape


def bits(mask: int) -> Iterator[int]:
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length() - 1
        mask ^= lowest


def first(mask: int) -> int:
    return (mask & -mask).bit_length() - 1


def union(masks: Iterable[int]) -> int:
    return reduce(or_, masks, 0)


class Layout:
    """A *truth* is a set of candidates of which one must hold: a cell's, or a digit's in a unit."""

    def __init__(self, shape: Shape) -> None:
        self.shape, self.size, self.count = shape, shape.size, shape.cell_count
        self.every_cell = (1 << self.count) - 1
        self.units = [sum(1 << cell for cell in unit) for unit in shape.units]
        self.boxes = range(2 * self.size, 3 * self.size)
        self._every_digit = sum(self.on(digit, 1) for digit in range(self.size))
        self.peers = [sum(1 << peer for peer in peers) for peers in shape.peers]
        self.cell_truths = [self._every_digit << cell for cell in range(self.count)]
        self.unit_truths = {
            self.on(digit, self.units[unit]): (digit, unit)
            for unit in (*self.boxes, *range(2 * self.size))
            for digit in range(self.size)
        }
        self.conflicts = [
            (self.on(digit, self.peers[cell]) | self.cell_truths[cell]) ^ self.on(digit, 1 << cell)
            for digit in range(self.size)
            for cell in range(self.count)
        ]
        self.crossings = [
            (box, line)
            for box in self.boxes
            for line in range(2 * self.size)
            if self.units[box] & self.units[line]
        ]
        self.against = lru_cache(maxsize=20_000)(self._against)

    def __reduce__(self) -> tuple[object, ...]:
        """Pickle it as its shape, so that hints and explanations can pass between processes."""
        return layout_of, (self.shape,)

    def on(self, digit: int, cells: int) -> int:
        return cells << digit * self.count

    def of(self, digit: int, candidates: int) -> int:
        """The cells where the digit is among these."""
        return candidates >> digit * self.count & self.every_cell

    def spread(self, digits: int, cells: int) -> int:
        return union(self.on(digit, cells) for digit in bits(digits))

    def whole(self, cells: int) -> int:
        return cells * self._every_digit

    def cells_of(self, candidates: int) -> int:
        return union(self.of(digit, candidates) for digit in range(self.size))

    def truths_of(self, cells: int) -> tuple[int, ...]:
        return tuple(self.cell_truths[cell] for cell in bits(cells))

    def units_holding(self, cells: int) -> list[int]:
        """The box first."""
        homes = reversed(self.shape.units_of[first(cells)])
        return [unit for unit in homes if not cells & ~self.units[unit]]

    def _against(self, candidates: int) -> int:
        """What conflicts with every one of these, and so is false if any of them holds."""
        common = -1
        for candidate in bits(candidates):
            common &= self.conflicts[candidate]
        return common


@cache
def layout_of(shape: Shape) -> Layout:
    """Return the one layout of a shape, whose tables take a while to build."""
    return Layout(shape)
