"""Gathers rows into puzzles. Rows that don't add up are refused, never guessed at."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain

from sudokulens.puzzle.board import Puzzle
from sudokulens.puzzle.errors import InputError
from sudokulens.puzzle.formats.notation import CELL_COUNTS, puzzle_from
from sudokulens.puzzle.formats.records import Gap, GridRecord, Item, Record, Row, attempt
from sudokulens.puzzle.formats.tables import LONGEST_TITLE, grids_in, sure_rows, width_of
from sudokulens.puzzle.formats.tokens import SHORTEST_ROW
from sudokulens.puzzle.shape import DEFAULT_BOXES

_MOST_ROWS = 144 * 8  # that are held at once: a whole number of grids, of any size


def read_grids(items: Iterable[Item]) -> Iterator[Item]:
    """Turn rows into records. An empty line may part two grids, or the rows of one."""
    waiting: list[Row] = []  # Earlier paragraphs, too short to be a grid.
    paragraph: list[Row] = []
    for item in chain(items, [Gap.TITLE]):
        if isinstance(item, Row) and not _is_a_whole_puzzle(item):
            paragraph.append(item)
            if len(paragraph) < _MOST_ROWS:
                continue
            item = Gap.EMPTY_LINE
        if item is Gap.WAIT and (waiting or paragraph):
            continue
        if paragraph:
            found, waiting = _after_paragraph(waiting, paragraph)
            paragraph = []
            yield from found
        if item is not Gap.EMPTY_LINE:
            yield from puzzles_in(waiting) if waiting else []
            waiting = []
            yield attempt(item.line, partial(_one_line, item)) if isinstance(item, Row) else item


def puzzles_in(rows: list[Row]) -> list[GridRecord]:
    """Return a record for each grid, or one that says why there is none. A title gives nothing."""
    sure = sure_rows(rows)
    if _are_4x4_puzzles(sure):
        return [GridRecord(attempt(row.line, partial(puzzle_from, row.cells))) for row in sure]
    try:
        return list(map(_record, grids_in(rows)))
    except InputError as error:
        return [] if _is_a_title(sure) else [GridRecord(Record(sure[0].line, None, str(error)))]


def _after_paragraph(waiting: list[Row], latest: list[Row]) -> tuple[list[GridRecord], list[Row]]:
    """Return the records that the latest paragraph completes, and the rows that still wait."""
    both = waiting + latest
    if found := _whole_grids(latest):
        return puzzles_in(waiting) + found, []
    if waiting and (found := _whole_grids(both)):
        return found, []
    width = width_of(both)
    size = width if width in DEFAULT_BOXES else 9 if width < 12 else 16
    if len(sure_rows(both)) <= size + 1 and len(both) <= 4 * size:  # With a heading, and rules.
        return [], both
    return puzzles_in(waiting), latest


def _whole_grids(rows: list[Row]) -> list[GridRecord]:
    """The records, if the rows are whole grids and nothing else."""
    if len(rows) < SHORTEST_ROW or width_of(rows) < SHORTEST_ROW or _are_4x4_puzzles(rows):
        return []
    try:
        return list(map(_record, grids_in(rows)))
    except InputError:
        return []


def _is_a_whole_puzzle(row: Row) -> bool:
    """Whether the tokens are too many for a row with labels, and so a puzzle or a mistyped one."""
    count = len(row.cells)
    return count > 20 and not row.is_filler and row.span > CELL_COUNTS.get(count, 20) + 2


def _is_a_title(rows: list[Row]) -> bool:
    """Whether these are a few numbers, such as a date, and not a row that lost its grid."""
    if any(len(row.cells) == 9 and row.span > 3 and {"", "."} & set(row.cells) for row in rows):
        return False
    return sum(row.span for row in rows) <= LONGEST_TITLE - (len(rows) > 1)


def _are_4x4_puzzles(rows: list[Row]) -> bool:
    """Whether these are 4x4 puzzles, a line each, and not the rows of a 16x16 grid."""
    width = width_of(rows)
    if width <= LONGEST_TITLE or (width != 16 and "" in rows[0].cells):
        return False
    digits = (set(filter(str.isalnum, row.cells)) - {"0", "X"} for row in rows)
    small = sum(bool(held) and held <= set("1234") for held in digits)
    return len(rows) < 4 or small > len(rows) * (0.5 if len(rows) % 16 else 0.75)


def _one_line(row: Row) -> Puzzle:
    """The puzzle on one line. A name may stand before its cells, or a last comma after them."""
    first, *rest = tokens = row.cells
    if len(rest) in CELL_COUNTS and len(first) > 2 and first not in rest:
        return puzzle_from(rest)
    return puzzle_from(tokens[:-1] if len(tokens) == 82 and not tokens[-1] else tokens)


def _record(grid: list[Row]) -> GridRecord:
    if odd := next((row for row in grid if len(row.cells) != len(grid)), None):
        cause = f"This row has {len(odd.cells)} cells, and the others have {len(grid)}."
        return GridRecord(Record(odd.line, None, cause))
    if _has_irregular_walls(grid):
        cause = "These walls draw a jigsaw, and a drawing's regions can't be read. Give it as JSON."
        return GridRecord(Record(grid[0].line, None, cause))
    top, cells = grid[0], [cell for row in grid for cell in row.cells]
    record = attempt(top.line, partial(puzzle_from, cells, _box(top)))
    return GridRecord(record, is_framed=top.text.lstrip().startswith("|"))


def _has_irregular_walls(grid: list[Row]) -> bool:
    """Whether bars cut the rows in more ways than a slip of typing would explain."""
    cuts = {tuple(len(part.split()) for part in row.text.split("|")[1:-1]) for row in grid}
    return sum(sum(cut) == len(grid) for cut in cuts) > 2


def _box(row: Row) -> tuple[int, int] | None:
    """The boxes' height and width, if the row's bars cut it evenly."""
    size, parts = len(row.cells), row.text.strip().strip("|").split("|")
    is_even = any(
        len({len(measure(part)) for part in parts}) == 1 for measure in (str.split, str.strip, str)
    )
    is_boxed = 1 < len(parts) < size and size % len(parts) == 0 and is_even
    return (len(parts), size // len(parts)) if is_boxed else None
