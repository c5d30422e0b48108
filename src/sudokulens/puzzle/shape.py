"""Where a board's cells lie on the page, and what they are called."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import product

from sudokulens.puzzle.errors import InputError
from sudokulens.puzzle.wording import listed

DEFAULT_BOXES = {4: (2, 2), 6: (2, 3), 8: (2, 4), 9: (3, 3), 12: (3, 4), 16: (4, 4)}
# The five boards of a samurai, with the row and column of each one's first cell.
SAMURAI_BOARDS = {
    "top left": (0, 0),
    "top right": (0, 12),
    "middle": (6, 6),
    "bottom left": (12, 0),
    "bottom right": (12, 12),
}
_CELL_NAME = re.compile(r"r([0-9]{1,2})c([0-9]{1,2})", re.IGNORECASE)
_MOST_CELLS_NAMED = 12

Place = tuple[int, int]  # a row and a column of the page, from 0


@dataclass(frozen=True)
class Shape:
    """Cells are numbered from 0, row by row. Get one from `shape_of`, or take `SAMURAI`.

    The gaps between a samurai's boards are no cells, and have no numbers.
    """

    box_rows: int
    box_columns: int
    is_samurai: bool = False

    @property
    def size(self) -> int:
        """The number of symbols, and of cells in a house."""
        return self.box_rows * self.box_columns

    @property
    def box(self) -> tuple[int, int]:
        return self.box_rows, self.box_columns

    @property
    def boards(self) -> dict[str, Place]:
        """The first place of each board, by its name. A board that stands alone has no name."""
        return SAMURAI_BOARDS if self.is_samurai else {"": (0, 0)}

    @cached_property
    def side(self) -> int:
        """The number of rows on the page, and of columns."""
        return max(top for top, _ in self.boards.values()) + self.size

    @cached_property
    def cell_count(self) -> int:
        return len(self.places)

    @cached_property
    def places(self) -> tuple[Place, ...]:
        """Each cell's row and column."""
        span = range(self.size)
        corners = self.boards.values()
        return tuple(
            sorted({(top + r, left + c) for (top, left), r, c in product(corners, span, span)})
        )

    @cached_property
    def cell_at(self) -> dict[Place, int]:
        """The cell in each place that has one."""
        return {place: cell for cell, place in enumerate(self.places)}

    def rectangle(self, top: int, left: int, rows: int, columns: int) -> tuple[int, ...]:
        """Return the cells of a rectangle that lies within one board, row by row."""
        places = product(range(top, top + rows), range(left, left + columns))
        return tuple(self.cell_at[place] for place in places)

    @cached_property
    def neighbours(self) -> tuple[tuple[int, ...], ...]:
        """For each cell, those that share an edge with it."""
        around = ([(r - 1, c), (r, c - 1), (r, c + 1), (r + 1, c)] for r, c in self.places)
        return tuple(tuple(self.cell_at[p] for p in near if p in self.cell_at) for near in around)

    @cached_property
    def _names(self) -> tuple[str, ...]:
        return tuple(f"r{row + 1}c{column + 1}" for row, column in self.places)

    def cell_name(self, cell: int) -> str:
        """Return a cell's name, such as `r4c2`."""
        return self._names[cell]

    def cell_named(self, name: str) -> int:
        """Return the cell of that name. Raises InputError if the board has none."""
        match = _CELL_NAME.fullmatch(name.strip())
        cell = self.cell_at.get((int(match[1]) - 1, int(match[2]) - 1)) if match else None
        if cell is None:
            gaps = ", without the gaps between the boards" if self.is_samurai else ""
            raise InputError(
                f"{name!r} is not a cell: they run from r1c1 to {self._names[-1]}{gaps}."
            )
        return cell

    def in_words(self, cells: Iterable[int]) -> str:
        """Return the cells as a sentence lists them, `r1c1, r1c2 and r4c4`, cut short if many."""
        names = [self.cell_name(cell) for cell in sorted(cells)]
        if len(names) > _MOST_CELLS_NAMED + 1:
            names[_MOST_CELLS_NAMED:] = [f"{len(names) - _MOST_CELLS_NAMED} more"]
        return listed(names)


@cache
def shape_of(box_rows: int, box_columns: int) -> Shape:
    """Return the one Shape of a single board with boxes of that many rows and columns."""
    return Shape(box_rows, box_columns)


CLASSIC = shape_of(3, 3)
SAMURAI = Shape(3, 3, is_samurai=True)
