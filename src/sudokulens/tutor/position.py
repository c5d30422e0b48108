"""A board part of the way to its solution, and the words for its parts."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from sudokulens.puzzle.board import values_of
from sudokulens.puzzle.shape import Shape
from sudokulens.tutor.layout import Layout, bits, first, layout_of, union


@dataclass(frozen=True, eq=False)
class Position:
    """`placed` and `alive` are sets of candidates. A filled cell has none alive."""

    layout: Layout
    symbols: str
    placed: int
    alive: int

    @classmethod
    def of(cls, shape: Shape, symbols: str, board: str) -> Position:
        layout = layout_of(shape)
        values = enumerate(values_of(board, symbols))
        placed = union(layout.on(value - 1, 1 << cell) for cell, value in values if value)
        return cls(layout, symbols, 0, layout.whole(layout.every_cell)).after(placed, 0)

    def after(self, placed: int, removed: int) -> Position:
        gone = placed | removed | union(self.layout.conflicts[each] for each in bits(placed))
        return Position(self.layout, self.symbols, self.placed | placed, self.alive & ~gone)

    @cached_property
    def places(self) -> list[int]:
        """For each digit, the cells where it is a candidate."""
        return [self.layout.of(digit, self.alive) for digit in range(self.layout.size)]

    @cached_property
    def options(self) -> list[int]:
        """For each cell, its candidates as a bit for each digit."""
        options = [0] * self.layout.count
        for digit, cells in enumerate(self.places):
            for cell in bits(cells):
                options[cell] |= 1 << digit
        return options

    @cached_property
    def empty(self) -> int:
        return union(self.places)

    @cached_property
    def truths(self) -> dict[int, int]:
        """Each truth that is still open, with its candidates."""
        every = (*self.layout.cell_truths, *self.layout.unit_truths)
        return {truth: left for truth in every if (left := truth & self.alive)}

    def digits_in(self, cells: int) -> int:
        return union(self.options[cell] for cell in bits(cells))

    def board(self) -> str:
        symbols = ["."] * self.layout.count
        for candidate in bits(self.placed):
            symbols[candidate % self.layout.count] = self.symbol(candidate)
        return "".join(symbols)

    def symbol(self, candidate: int) -> str:
        return self.symbols[candidate // self.layout.count]

    def cell(self, candidate: int) -> str:
        return self.layout.shape.cell_name(candidate % self.layout.count)

    def cells(self, cells: int, last: str = "and") -> str:
        return listed(map(self.cell, bits(cells)), last)

    def digits(self, digits: int, last: str = "and") -> str:
        return listed((self.symbols[digit] for digit in bits(digits)), last)

    def unit(self, unit: int) -> str:
        return self.layout.shape.unit_name(unit)

    def lines(self, units: Sequence[int]) -> str:
        """Units of one kind: `rows 1, 4 and 7`."""
        kind = self.unit(units[0]).split()[0] + "s" * (len(units) > 1)
        return f"{kind} {listed(str(unit % self.layout.size + 1) for unit in sorted(units))}"

    def holds(self, node: int, is_true: bool = True) -> str:
        """Of one candidate, or of one digit's in several cells."""
        cells, symbol = self.layout.cells_of(node), self.symbol(first(node))
        if cells.bit_count() == 1:
            return f"{self.cells(cells)} is {'' if is_true else 'not '}{symbol}"
        return f"{'one' if is_true else 'none'} of {self.cells(cells)} is {symbol}"


def listed(words: Iterable[str], last: str = "and") -> str:
    *others, final = list(words) or [""]
    return f"{', '.join(others)} {last} {final}" if others else final
