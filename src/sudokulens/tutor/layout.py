"""Sets of candidates as bits. Digit d (from 0) in cell c is bit `d * cell_count + c`."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import lru_cache, reduce
from operator import or_

from sudokulens.puzzle.rules import Rules

ROW, COLUMN, BOX = range(3)


def bits(mask: int) -> Iterator[int]:
    """Yield the index of each bit that is set, the lowest first."""
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length() - 1
        mask ^= lowest


def lowest_bit(mask: int) -> int:
    """Return the index of the lowest bit that is set, or -1 if none is."""
    return (mask & -mask).bit_length() - 1


def union(masks: Iterable[int]) -> int:
    """Return the mask that has every bit of any of these."""
    return reduce(or_, masks, 0)


class Layout:
    """The masks of one shape of board, and conversions between sets of cells and of candidates.

    - `units[unit]` and `peers[cell]` are sets of cells. `boxes` has the boxes' indexes in `units`.
    - `cell_truths[cell]` has all of a cell's candidates.
    - `unit_truths` maps the candidates of a digit in a unit to that (digit, unit), the boxes first.
    - `conflicts[candidate]` has what is false if that candidate is true.
    - `crossings` has each (box, line) that share cells.
    """

    def __init__(self, rules: Rules) -> None:
        self.rules, shape = rules, rules.shape
        self.shape, self.size, self.cell_count = shape, shape.size, shape.cell_count
        self.every_cell = (1 << self.cell_count) - 1
        self.units = [sum(1 << cell for cell in house.cells) for house in rules.houses]
        self.boxes = range(2 * self.size, 3 * self.size)
        self._every_digit = sum(self.digit_at(digit, 1) for digit in range(self.size))
        self.peers = rules.peer_masks
        self.cell_truths = [self._every_digit << cell for cell in range(self.cell_count)]
        self.unit_truths = {
            self.digit_at(digit, self.units[unit]): (digit, unit)
            for unit in (*self.boxes, *range(2 * self.size))
            for digit in range(self.size)
        }
        self.conflicts = [
            (self.digit_at(digit, self.peers[cell]) | self.cell_truths[cell])
            ^ self.digit_at(digit, 1 << cell)
            for digit in range(self.size)
            for cell in range(self.cell_count)
        ]
        self.crossings = [
            (box, line)
            for box in self.boxes
            for line in range(2 * self.size)
            if self.units[box] & self.units[line]
        ]
        self.ruled_out_by = lru_cache(maxsize=20_000)(self._ruled_out_by)

    def __reduce__(self) -> tuple[object, ...]:
        """Pickle it as its shape, so that hints and explanations can pass between processes."""
        return layout_of, (self.rules,)

    def digit_at(self, digit: int, cells: int) -> int:
        """Return the candidates of one digit in these cells."""
        return cells << digit * self.cell_count

    def cells_with(self, digit: int, candidates: int) -> int:
        """Return the cells in which the digit is among these candidates."""
        return candidates >> digit * self.cell_count & self.every_cell

    def digits_at(self, digits: int, cells: int) -> int:
        """Return the candidates of these digits in these cells."""
        return union(self.digit_at(digit, cells) for digit in bits(digits))

    def any_digit_at(self, cells: int) -> int:
        """Return the candidates of every digit in these cells."""
        return cells * self._every_digit

    def cells_of(self, candidates: int) -> int:
        """Return the cells that hold any of these candidates."""
        return union(self.cells_with(digit, candidates) for digit in range(self.size))

    def truths_of(self, cells: int) -> tuple[int, ...]:
        """Return the truth of each of these cells."""
        return tuple(self.cell_truths[cell] for cell in bits(cells))

    def units_holding(self, cells: int) -> list[int]:
        """Return the indexes of the units that hold all of these cells, the box first."""
        homes = reversed(self.rules.houses_of[lowest_bit(cells)])
        return [unit for unit in homes if not cells & ~self.units[unit]]

    def _ruled_out_by(self, candidates: int) -> int:
        """Return what conflicts with every one of these, and so is false if any is true."""
        common = -1
        for candidate in bits(candidates):
            common &= self.conflicts[candidate]
        return common


@lru_cache(maxsize=16)
def layout_of(rules: Rules) -> Layout:
    """Return the one layout of a shape, whose tables take a while to build."""
    return Layout(rules)
