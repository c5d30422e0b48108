"""Gathers rows into puzzles. Rows that don't add up are refused, never guessed at."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial

from sudokulens.puzzle.board import Puzzle
from sudokulens.puzzle.errors import InputError
from sudokulens.puzzle.formats.notation import puzzle_from
from sudokulens.puzzle.formats.records import Record, attempt
from sudokulens.puzzle.formats.tables import LONGEST_TITLE, grids_in, width_of
from sudokulens.puzzle.formats.tokens import Row
from sudokulens.puzzle.shape import DEFAULT_BOXES

_MOST_ROWS = 144 * 8  # A whole number of grids, of any size.
Found = tuple[Record, bool]  # With whether its grid has a frame.


class Grids:
    """Holds rows until they make grids. Empty lines may part two grids, or the rows of one."""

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
        """Yield what is complete at an empty line."""
        earlier, latest = self._waiting, self._paragraph
        if not latest:
            return
        self._waiting, self._paragraph = [], []
        if found := _whole(latest):
            yield from puzzles_in(earlier) + found
        elif earlier and (found := _whole(earlier + latest)):
            yield from found
        elif _missing_rows(earlier + latest) >= 0:
            self._waiting = earlier + latest
        else:
            yield from puzzles_in(earlier)
            self._waiting = latest

    def end(self) -> Iterator[Found]:
        """Yield all that is left, at anything that is no part of a grid."""
        yield from self.pause()
        rows, self._waiting = self._waiting, []
        yield from puzzles_in(rows)


def puzzles_in(rows: list[Row]) -> list[Found]:
    """Return a record for each grid, or one that says why there is none. A title gives nothing."""
    firm = [row for row in rows if not row.is_faint]
    if _is_a_title(firm) and not _whole(rows):
        return []
    if _are_small_puzzles(firm):
        return [(attempt(row.line, partial(puzzle_from, row.cells)), False) for row in firm]
    try:
        return [_found(grid) for grid in grids_in(rows)]
    except InputError as error:
        return [(Record(firm[0].line, None, str(error)), False)]


def _is_a_title(rows: list[Row]) -> bool:
    """Whether these are a few numbers, such as a date, and not a row that lost its grid."""
    if any(len(row.cells) == 9 and row.span > 3 and {"", "."} & set(row.cells) for row in rows):
        return False
    return sum(row.span for row in rows) <= LONGEST_TITLE - (len(rows) > 1)


def _whole(rows: list[Row]) -> list[Found]:
    """The records, if the rows are whole grids and nothing else."""
    if len(rows) < min(DEFAULT_BOXES) or _are_small_puzzles(rows):
        return []
    try:
        return [_found(grid) for grid in grids_in(rows)]
    except InputError:
        return []


def _missing_rows(rows: list[Row]) -> int:
    """How many more rows one grid could take, with a heading above it."""
    width = width_of(rows)
    height = width if width in DEFAULT_BOXES else 9 if width < 12 else 16
    return min(height + 1 - sum(not row.is_faint for row in rows), 4 * height - len(rows))


def _are_small_puzzles(rows: list[Row]) -> bool:
    """Whether these are 4x4 puzzles, a line each, and not the rows of a 16x16 grid."""
    if width_of(rows) <= LONGEST_TITLE or (width_of(rows) != 16 and "" in rows[0].cells):
        return False
    digits = ({cell for cell in row.cells if cell.isalnum()} - {"0", "X"} for row in rows)
    small = sum(bool(held) and held <= set("1234") for held in digits)
    return len(rows) < 4 or small > len(rows) * (0.5 if len(rows) % 16 else 0.75)


def _found(grid: Sequence[Row]) -> Found:
    if odd := next((row for row in grid if len(row.cells) != len(grid)), None):
        cause = f"This row has {len(odd.cells)} cells, and the others have {len(grid)}."
        return Record(odd.line, None, cause), False
    return attempt(grid[0].line, partial(_puzzle, grid)), grid[0].text.lstrip().startswith("|")


def _puzzle(grid: Sequence[Row]) -> Puzzle:
    """The bars of its first row give the boxes' shape, if they cut it evenly."""
    size, parts = len(grid), grid[0].text.strip().strip("|").split("|")
    is_even = any(
        len({len(measure(part)) for part in parts}) == 1 for measure in (str.split, str.strip, str)
    )
    is_boxed = 1 < len(parts) < size and size % len(parts) == 0 and is_even
    box = (len(parts), size // len(parts)) if is_boxed else None
    return puzzle_from([cell for row in grid for cell in row.cells], box)
