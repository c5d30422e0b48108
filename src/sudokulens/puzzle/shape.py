"""A board's size and box shape, with the tables that follow from them."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cache, cached_property

from sudokulens.puzzle.errors import InputError

DEFAULT_BOXES = {4: (2, 2), 6: (2, 3), 8: (2, 4), 9: (3, 3), 12: (3, 4), 16: (4, 4)}
ROW, COLUMN, BOX = range(3)  # The kinds of unit, in the order of `units` and of `units_of`.
_CELL_NAME = re.compile(r"r([0-9]{1,2})c([0-9]{1,2})", re.IGNORECASE)
_MOST_CELLS_NAMED = 12


@dataclass(frozen=True)
class Shape:
    """Cells are numbered from 0, row by row. Get one from `shape_of`, which shares the tables."""

    box_rows: int
    box_columns: int

    @property
    def size(self) -> int:
        return self.box_rows * self.box_columns

    @property
    def cell_count(self) -> int:
        return self.size**2

    @cached_property
    def units(self) -> tuple[tuple[int, ...], ...]:
        """The rows, then the columns, then the boxes."""
        span = range(self.size)
        rows = [tuple(r * self.size + c for c in span) for r in span]
        columns = [tuple(r * self.size + c for r in span) for c in span]
        boxes = [
            tuple(
                (top + r) * self.size + left + c
                for r in range(self.box_rows)
                for c in range(self.box_columns)
            )
            for top in span[:: self.box_rows]
            for left in span[:: self.box_columns]
        ]
        return (*rows, *columns, *boxes)

    @cached_property
    def units_of(self) -> tuple[tuple[int, ...], ...]:
        """For each cell, the indexes of the units that hold it."""
        homes: list[list[int]] = [[] for _ in range(self.cell_count)]
        for index, unit in enumerate(self.units):
            for cell in unit:
                homes[cell].append(index)
        return tuple(map(tuple, homes))

    @cached_property
    def peers(self) -> tuple[tuple[int, ...], ...]:
        """For each cell, the other cells that share a unit with it."""
        return tuple(
            tuple(sorted({peer for index in homes for peer in self.units[index]} - {cell}))
            for cell, homes in enumerate(self.units_of)
        )

    def unit_name(self, index: int) -> str:
        """Return the name, such as `box 3`, of the unit with this index in `units`."""
        kind, number = divmod(index, self.size)
        return f"{('row', 'column', 'box')[kind]} {number + 1}"

    def cells_in_units(self, names: Collection[str]) -> list[int]:
        """Return the cells, in order, of the units with these names."""
        units = (unit for index, unit in enumerate(self.units) if self.unit_name(index) in names)
        return sorted({cell for unit in units for cell in unit})

    def cell_name(self, cell: int) -> str:
        """Return a cell's name, such as `r4c2`."""
        return f"r{cell // self.size + 1}c{cell % self.size + 1}"

    def cell_named(self, name: str) -> int:
        """Return the cell of that name. Raises InputError if the board has none."""
        match = _CELL_NAME.fullmatch(name.strip())
        if not match or not all(1 <= int(part) <= self.size for part in match.groups()):
            last = self.cell_name(self.cell_count - 1)
            raise InputError(f"{name!r} is not a cell: they run from r1c1 to {last}.")
        return (int(match[1]) - 1) * self.size + int(match[2]) - 1

    def in_words(self, cells: Iterable[int]) -> str:
        """Return the cells as a sentence lists them, `r1c1, r1c2 and r4c4`, cut short if many."""
        names = [self.cell_name(cell) for cell in sorted(cells)]
        if len(names) > _MOST_CELLS_NAMED + 1:
            names[_MOST_CELLS_NAMED:] = [f"{len(names) - _MOST_CELLS_NAMED} more"]
        return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


@cache
def shape_of(box_rows: int, box_columns: int) -> Shape:
    """Return the one Shape with boxes of that many rows and columns."""
    return Shape(box_rows, box_columns)


CLASSIC = shape_of(3, 3)
