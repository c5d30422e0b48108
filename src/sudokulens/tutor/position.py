"""A board part of the way to its solution, and the words for its parts."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from sudokulens.puzzle.board import values_of
from sudokulens.puzzle.rules import Rules
from sudokulens.puzzle.wording import listed
from sudokulens.tutor.layout import Layout, bits, layout_of, lowest_bit, union


@dataclass(frozen=True, eq=False)
class Position:
    """The digits that are `placed`, and the `candidates` that are left, both as masks.

    `clues` has the cells whose digit the setter gave, or may have given. A filled cell has no
    candidates. The methods that return text name its parts for the user.
    """

    layout: Layout
    symbols: str
    placed: int
    candidates: int
    clues: int

    @classmethod
    def of(cls, rules: Rules, symbols: str, board: str, givens: str | None = None) -> Position:
        """Return the position of a board, with every candidate that its digits allow.

        Without `givens`, all of its digits are clues.
        """
        layout = layout_of(rules)
        values = enumerate(values_of(board, symbols))
        placed = union(layout.digit_at(value - 1, 1 << cell) for cell, value in values if value)
        clues = union(1 << cell for cell, symbol in enumerate(givens or board) if symbol != ".")
        everything = layout.any_digit_at(layout.every_cell)
        return cls(layout, symbols, 0, everything, clues).after(placed, 0)

    def after(self, placed: int, removed: int) -> Position:
        """Return the position once these candidates are placed and those are removed."""
        gone = placed | removed | union(self.layout.conflicts[each] for each in bits(placed))
        placed, candidates = self.placed | placed, self.candidates & ~gone
        return Position(self.layout, self.symbols, placed, candidates, self.clues)

    @cached_property
    def places(self) -> list[int]:
        """For each digit, the cells where it is a candidate."""
        return [self.layout.cells_with(digit, self.candidates) for digit in range(self.layout.size)]

    @cached_property
    def options(self) -> list[int]:
        """For each cell, its candidates as a bit for each digit."""
        options = [0] * self.layout.cell_count
        for digit, cells in enumerate(self.places):
            for cell in bits(cells):
                options[cell] |= 1 << digit
        return options

    @cached_property
    def empty(self) -> int:
        """The empty cells."""
        return union(self.places)

    @cached_property
    def truths(self) -> dict[int, int]:
        """Each truth that is still open, with its candidates."""
        every = (*self.layout.cell_truths, *self.layout.house_truths)
        return {truth: left for truth in every if (left := truth & self.candidates)}

    def digits_in(self, cells: int) -> int:
        """Return the digits that are candidates in any of these cells."""
        return union(self.options[cell] for cell in bits(cells))

    def board(self) -> str:
        """Return the placed symbols row by row, with `.` for an empty cell."""
        symbols = ["."] * self.layout.cell_count
        for candidate in bits(self.placed):
            symbols[candidate % self.layout.cell_count] = self.symbol(candidate)
        return "".join(symbols)

    def marks(self) -> dict[str, str]:
        """Return the symbols that each empty cell may hold, by its name."""
        return {
            self.cell_name(cell): "".join(self.symbols[d] for d in bits(self.options[cell]))
            for cell in bits(self.empty)
        }

    def symbol(self, candidate: int) -> str:
        """Return the symbol of a candidate's digit."""
        return self.symbols[candidate // self.layout.cell_count]

    def cell_name(self, candidate: int) -> str:
        """Return the name, such as `r4c2`, of a cell or of a candidate's cell."""
        return self.layout.shape.cell_name(candidate % self.layout.cell_count)

    def cell_names(self, cells: int, last: str = "and") -> str:
        """Return the cells as a sentence lists them, with the word `last` before the last."""
        return listed(map(self.cell_name, bits(cells)), last)

    def digit_names(self, digits: int, last: str = "and") -> str:
        """Return the digits as a sentence lists them, with the word `last` before the last."""
        return listed((self.symbols[digit] for digit in bits(digits)), last)

    def name_of(self, group: int) -> str:
        """Return the name of a house or a cage."""
        rules = self.layout.rules
        return rules.name_of(rules.groups[group])

    def house_names(self, houses: Sequence[int]) -> str:
        """Return the name of one house or of several, such as `rows 1, 4 and 7`."""
        names = [self.name_of(house) for house in sorted(houses)]
        parts = [name.split(" ", 2) for name in names]  # the kind, the number, perhaps the board
        kind, first, *board = parts[0]
        are_alike = all((each[0], each[2:]) == (kind, board) for each in parts)
        if len(names) == 1 or not (are_alike and first.isdigit()):
            return listed(names)
        plural = "boxes" if kind == "box" else f"{kind}s"
        return " ".join([plural, listed(each[1] for each in parts), *board])

    def clause(self, node: int, is_true: bool = True) -> str:
        """Return a clause such as `r1c2 is 5`, or `none of r1c2 and r1c3 is 5`.

        `node` is one candidate, or those of one digit in several cells.
        """
        cells, symbol = self.layout.cells_of(node), self.symbol(lowest_bit(node))
        if cells.bit_count() == 1:
            return f"{self.cell_names(cells)} is {'' if is_true else 'not '}{symbol}"
        return f"{'one' if is_true else 'none'} of {self.cell_names(cells)} is {symbol}"

    def removals(self, removed: int) -> str:
        """Return words such as `1 and 6 from r7c2; 3 from r7c4`, or "" for no candidates."""
        by_cells: dict[int, int] = {}
        for digit in range(self.layout.size):
            if cells := self.layout.cells_with(digit, removed):
                by_cells[cells] = by_cells.get(cells, 0) | 1 << digit
        parts = (f"{self.digit_names(d)} from {self.cell_names(c)}" for c, d in by_cells.items())
        return "; ".join(parts)
