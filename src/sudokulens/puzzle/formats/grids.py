"""Gathers rows into puzzles. Rows that don't add up are refused, never guessed at."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial

from sudokulens.puzzle.board import BLANKS, SYMBOLS, Puzzle, shape_for, symbols_for
from sudokulens.puzzle.errors import InputError
from sudokulens.puzzle.formats.cells import Cell, from_candidates, in_groups, puzzle_of
from sudokulens.puzzle.formats.records import Record, attempt
from sudokulens.puzzle.formats.rows import Row, symbols_in
from sudokulens.puzzle.shape import DEFAULT_BOXES

_MOST_ROWS = 144 * 8  # A whole number of grids, of any size.
WIDEST_ROW = 40  # in cells. One that is mistyped has its marks counted as cells.
_LONGEST_TITLE = 12  # in cells, for one that looks like a row, such as a date
Found = tuple[Record, bool]  # With whether its grid has a frame.


class Grids:
    """Empty lines may part two grids, or the rows of one."""

    def __init__(self) -> None:
        self._waiting: list[Row] = []  # Earlier paragraphs, too short to be a grid.
        self._paragraph: list[Row] = []

    @property
    def is_open(self) -> bool:
        return bool(self._paragraph or self._waiting)

    def add(self, row: Row) -> Iterator[Found]:
        self._paragraph.append(row)
        if len(self._paragraph) >= _MOST_ROWS:
            yield from self.pause()

    def pause(self) -> Iterator[Found]:
        """At an empty line."""
        if not self._paragraph:
            return
        earlier, latest = self._waiting, self._paragraph
        self._waiting, self._paragraph = [], []
        rows, own = _without_extras(earlier + latest), _without_extras(latest)
        if earlier and _is_whole(own):
            yield from _remains(earlier)
            yield from _puzzles(own)
        elif _is_whole(rows) or (len(rows) > 1 and len(rows) > _width(rows)):
            yield from _puzzles(rows)
        else:
            self._waiting = (earlier + latest)[-WIDEST_ROW:]

    def end(self) -> Iterator[Found]:
        """At anything that is no part of a grid."""
        yield from self.pause()
        rows, self._waiting = self._waiting, []
        yield from _remains(rows)


def _remains(rows: list[Row]) -> Iterator[Found]:
    rows = _without_extras(rows)
    if len(rows) > 1 or (rows and len(rows[0].cells) > _LONGEST_TITLE):
        yield from _puzzles(rows)


def _width(rows: Sequence[Row]) -> int:
    return Counter(len(row.cells) for row in reversed(rows)).most_common(1)[0][0]


def _is_whole(rows: list[Row]) -> bool:
    return bool(rows) and _width(rows) in DEFAULT_BOXES and len(rows) % _width(rows) == 0


def _without_extras(rows: list[Row]) -> list[Row]:
    """Without rules, spare rows, and a title or column numbers above."""
    firm = [row for row in rows if not row.is_faint]
    if not firm:
        return []
    width, blanks = _width(firm), {cell for row in firm for cell in row.cells}
    rows = [r for r in rows if not r.is_faint or (len(r.cells) == width and r.cells[0] in blanks)]
    if len(rows) % width == 1 and len(rows) > width and _is_heading(rows[0], width):
        rows = rows[1:]
    if len(rows) > width and not rows[0].is_faint and all(row.is_faint for row in rows[width:]):
        rows = rows[:width]
    if len(rows) > width and not rows[-1].is_faint and all(row.is_faint for row in rows[:-width]):
        rows = rows[-width:]
    return rows


def _is_heading(row: Row, width: int) -> bool:
    if len(row.cells) != width:
        return len(row.cells) <= _LONGEST_TITLE
    labels = [symbols_in(cell, width) for cell in row.cells]
    return any(labels == list(map(str, range(first, first + width))) for first in (0, 1))


def _are_small_puzzles(rows: list[Row]) -> bool:
    """Whether these are 4x4 puzzles, a line each, and not the rows of a 16x16 grid."""
    symbols = (set(row.cells) - {"", *BLANKS} for row in rows)
    small = sum(bool(held) and held <= set("1234") for held in symbols)
    return len(rows) < 4 or small > len(rows) * (0.75 if _is_whole(rows) else 0.5)


def _puzzles(rows: list[Row]) -> Iterator[Found]:
    width = _width(rows)
    if width > _LONGEST_TITLE and _are_small_puzzles(rows):
        for row in rows:
            yield attempt(row.line, partial(Puzzle, "".join(c or "." for c in row.cells))), False
    elif len(rows) % width or width not in DEFAULT_BOXES:
        advice = " Write 0 in empty cells." if any(row.is_faint for row in rows) else ""
        cause = f"A grid is square, and this has {len(rows)} rows of {width} cells.{advice}"
        yield Record(rows[0].line, None, cause), False
    else:
        for grid in in_groups(rows, width):
            if odd := next((row for row in grid if len(row.cells) != width), None):
                cause = f"This row has {len(odd.cells)} cells, and the others have {width}."
                yield Record(odd.line, None, cause), False
            else:
                yield attempt(grid[0].line, partial(_puzzle, grid)), grid[0].is_framed


def _puzzle(rows: Sequence[Row]) -> Puzzle:
    size, bars = len(rows), rows[0].bars
    is_boxed = 1 < len(bars) < size and bars == [bars[0]] * len(bars) and sum(bars) == size
    box = (len(bars), bars[0]) if is_boxed else None
    written = [cell or "." for row in rows for cell in row.cells]
    if size > 9 and all(c in BLANKS or (c.isdecimal() and int(c) <= size) for c in written):
        numbers = [0 if cell in BLANKS else int(cell) for cell in written]
        if 9 < max(numbers) < size == 16 and "0" in written and "." in written:
            written = [f"{int(cell):X}" if cell.isdecimal() else cell for cell in written]
        elif max(numbers) > 9:
            return puzzle_of([Cell(number) for number in numbers], box)
    if all(len(cell) == 1 for cell in written):
        return Puzzle("".join(written), box=box)
    return _with_marks(written, size, box)


def _with_marks(written: list[str], size: int, box: tuple[int, int] | None) -> Puzzle:
    shape, held = shape_for(size**2, box), [symbols_in(cell, size) for cell in written]
    has_zero = size == 16 and any("0" in symbols for symbols in held if symbols and symbols[1:])
    symbols = symbols_for(shape, "0.", None) if has_zero else SYMBOLS[:size]
    cells = []
    for index, (cell, bare) in enumerate(zip(written, held, strict=True)):
        if bare is None:
            raise InputError(f"{shape.cell_name(index)} holds {cell!r}, which is not a cell.")
        values = tuple(symbols.index(symbol) + 1 for symbol in bare if symbol in symbols)
        if len(values) != 1 or cell.startswith("("):
            cells.append(Cell(marks=values))
        else:
            cells.append(Cell(entry=values[0]) if cell.startswith("U") else Cell(values[0]))
    return puzzle_of(from_candidates(cells, shape), box, symbols)
