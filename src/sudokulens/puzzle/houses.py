"""Houses: the sets of cells that hold every symbol once."""

from __future__ import annotations

from functools import cache
from itertools import product
from typing import Literal, NamedTuple

from sudokulens.puzzle.shape import Shape

HouseKind = Literal["row", "column", "box", "region", "diagonal", "window"]
DIAGONALS = ("main", "anti")  # The first runs down from the top left corner.
_DIAGONAL_NAMES = {"main": "the falling diagonal", "anti": "the rising diagonal"}


class House(NamedTuple):
    """`name` is what sentences and the JSON call it, such as `box 3`."""

    kind: HouseKind
    name: str
    cells: tuple[int, ...]

    @property
    def is_line(self) -> bool:
        """Whether it is a row or a column."""
        return self.kind in ("row", "column")


@cache
def lines(shape: Shape) -> tuple[House, ...]:
    """Return the rows of every board, and then the columns. Their numbers are the page's."""
    size, boards = shape.size, shape.boards.items()
    rows = [
        House("row", _in_board(f"row {row + 1}", board), shape.rectangle(row, left, 1, size))
        for board, (top, left) in boards
        for row in range(top, top + size)
    ]
    columns = [
        House("column", _in_board(f"column {at + 1}", board), shape.rectangle(top, at, size, 1))
        for board, (top, left) in boards
        for at in range(left, left + size)
    ]
    return (*rows, *columns)


@cache
def boxes(shape: Shape) -> tuple[House, ...]:
    """Return the boxes, numbered row by row. One that two boards share is listed once."""
    corners = [
        (row, column)
        for row, column in shape.places
        if row % shape.box_rows == 0 and column % shape.box_columns == 0
    ]
    return tuple(
        House("box", f"box {number}", shape.rectangle(*corner, *shape.box))
        for number, corner in enumerate(corners, 1)
    )


def regions(labels: str) -> tuple[House, ...]:
    """Return the cells that share each label, numbered in the order of their first cells."""
    members: dict[str, list[int]] = {label: [] for label in labels}
    for cell, label in enumerate(labels):
        members[label].append(cell)
    return tuple(
        House("region", f"region {number}", tuple(cells))
        for number, cells in enumerate(members.values(), 1)
    )


@cache
def diagonals(shape: Shape, which: tuple[str, ...]) -> tuple[House, ...]:
    """Return those of `DIAGONALS` in every board."""
    last = shape.size - 1
    return tuple(
        House(
            "diagonal",
            _in_board(_DIAGONAL_NAMES[way], board),
            tuple(
                shape.cell_at[top + step, left + (step if way == "main" else last - step)]
                for step in range(shape.size)
            ),
        )
        for board, (top, left) in shape.boards.items()
        for way in which
    )


@cache
def windows(shape: Shape) -> tuple[House, ...]:
    """Return as many extra boxes as fit in each board, a cell apart and a cell from its edge."""
    rows, columns = (range(1, shape.size - side, side + 1) for side in shape.box)
    corners = sorted(
        (top + row, left + column)
        for (top, left), row, column in product(shape.boards.values(), rows, columns)
    )
    return tuple(
        House("window", f"window {number}", shape.rectangle(*corner, *shape.box))
        for number, corner in enumerate(corners, 1)
    )


def _in_board(name: str, board: str) -> str:
    return f"{name} of the {board} board" if board else name
