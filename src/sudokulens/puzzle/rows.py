"""Turns nested lists and arrays into a board's text. Arrays are taken without importing NumPy."""

from __future__ import annotations

import math
from collections.abc import Sequence, Sized
from numbers import Real
from typing import Any, Protocol, TypeAlias
from unicodedata import normalize

from sudokulens.puzzle.errors import InputError, wrong_type
from sudokulens.puzzle.shape import DEFAULT_BOXES, SAMURAI, Shape


class Array(Protocol):
    """What is needed of a NumPy array."""

    def __len__(self) -> int: ...
    def tolist(self) -> Any: ...  # noqa: ANN401


CellValue: TypeAlias = float | str | None
Rows: TypeAlias = Sequence[Sequence[CellValue] | Array] | Sequence[CellValue] | Array


def is_list_or_array(value: object) -> bool:
    """Return whether it is a list, a tuple, or an array of one dimension or more."""
    is_array = hasattr(value, "tolist") and getattr(value, "ndim", 0) > 0
    return is_array or isinstance(value, list | tuple)


def cells_in(rows: Rows) -> list[object]:
    """Return a square board's cells, row by row. A flat list or array is taken as it is."""
    _refuse_pictures(rows)
    items = _as_list(rows)
    if not any(map(_is_row, items)):
        if strays := [item for item in items if not isinstance(item, Real | str | None)]:
            raise wrong_type("a list of rows or of cells, with numbers or strings in it", strays[0])
        return items
    if strays := [item for item in items if not _is_row(item)]:
        raise wrong_type("each row as a list, an array or a string", strays[0])
    if len(items) not in (*DEFAULT_BOXES, SAMURAI.side):
        *sizes, largest = map(str, DEFAULT_BOXES)
        raise InputError(
            f"A puzzle has {', '.join(sizes)} or {largest} rows, and this has {len(items)}."
        )
    listed = list(map(_as_list, items))
    for number, row in enumerate(listed, 1):
        if len(row) != len(listed):
            raise InputError(
                f"A puzzle of {len(listed)} rows has as many cells in each, "
                f"and row {number} has {len(row)}."
            )
    return [cell for row in listed for cell in row]


def text_of_cells(cells: Sequence[object], shape: Shape, symbols: str) -> str:
    """Return a character for each cell of a board. The number n is the nth of `symbols`."""
    size = len(symbols)
    text = "".join(
        _character(cell, symbols, shape.cell_name(index)) for index, cell in enumerate(cells)
    )
    # Large boards are also written from 0, and then a 0 taken for a blank would lose a clue.
    may_count_from_zero = size > 9 and symbols[-1] not in text
    if may_count_from_zero and 0 in cells and any(map(_is_missing, cells)):
        raise InputError(
            f"These rows have both 0 and another kind of blank: write the symbols as 1 to {size}, "
            "and the blanks in one way."
        )
    return text


def _refuse_pictures(rows: Sized) -> None:
    """Raise before an array that can be no board is copied into lists."""
    shape = tuple(getattr(rows, "shape", ()))
    if len(shape) > 2 or math.prod(shape) > 4 * max(DEFAULT_BOXES) ** 2:
        raise InputError(f"An array of shape {shape} is no board. A picture goes to `read`.")


def _as_list(items: Any) -> list[Any]:  # noqa: ANN401
    if isinstance(items, str):
        return list("".join(items.split()))
    return list(items.tolist() if hasattr(items, "tolist") else items)


def _is_row(item: object) -> bool:
    """Return whether it holds several cells. A cell's text, such as "16", has two signs at most."""
    return len(item.strip()) > 2 if isinstance(item, str) else is_list_or_array(item)


def _is_missing(cell: object) -> bool:
    """Return whether it is None, or the NaN that stands for a gap in an array of floats."""
    return cell is None or (isinstance(cell, Real) and cell != cell)


def _character(cell: object, symbols: str, name: str) -> str:
    number: object = cell
    if isinstance(cell, str):
        text = normalize("NFKC", cell).strip().upper()
        if len(text) <= 1:
            return text or "."
        number = int(text) if len(text) == 2 and text.isdecimal() else None
    elif _is_missing(cell):
        return "."
    elif isinstance(cell, bool) or not isinstance(cell, Real):
        raise wrong_type(f"a number, a string or None in {name}", cell)
    for value, character in enumerate("." + symbols):
        if number == value:
            return character
    raise InputError(
        f"{name} holds {cell!r}, not a blank (0 or None) or a number from 1 to {len(symbols)}."
    )
