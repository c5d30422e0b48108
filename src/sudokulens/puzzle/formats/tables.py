"""Finds the grids in a table of tokens, among its titles, labels, rules and empty margins."""

from __future__ import annotations

from collections import Counter
from itertools import pairwise

from sudokulens.puzzle.errors import InputError
from sudokulens.puzzle.formats.notation import USUAL_BLANKS
from sudokulens.puzzle.formats.records import Row
from sudokulens.puzzle.formats.tokens import is_count
from sudokulens.puzzle.shape import DEFAULT_BOXES, SAMURAI

LONGEST_TITLE = 12  # in tokens, for one that looks like a row, such as a date
_WRITE_BLANKS = "Write 0 in empty cells."
_UNCLEAR_EDGE = f"Empty rows or columns leave it open where the grid starts. {_WRITE_BLANKS}"
_UNCLEAR_LABELS = f"The numbers along the grid's edge may be labels or clues. {_WRITE_BLANKS}"


def grids_in(rows: list[Row]) -> list[list[Row]]:
    """Return the rows of each grid. Raises InputError unless there is just one way to find them.

    A row of the wrong length stays in its grid, so that the other grids can still be read.
    """
    rows = _without_rules(rows)
    body = _without_headings(rows)
    body = _without_row_labels(body, has_heading=len(body) < len(rows))
    body, has_left_margin = _without_margins(body)
    grids = _cut(_without_titles(body))
    # A sheet drops the empty rows at its end, so a grid with a margin must show its first row.
    if has_left_margin and any(grid[0].is_filler for grid in grids):
        raise InputError(_UNCLEAR_EDGE)
    return grids


def sure_rows(rows: list[Row]) -> list[Row]:
    """Return the rows that can't be rules, or spare rows of a sheet."""
    return [row for row in rows if not row.is_filler]


def width_of(rows: list[Row]) -> int:
    """Return the commonest number of tokens in a row."""
    counts = Counter(len(row.cells) for row in sure_rows(rows) or rows)
    return max(counts, key=lambda width: (counts[width], width), default=0)


def _without_rules(rows: list[Row]) -> list[Row]:
    """A line of one sign is a row only if it has a row's length, and the others use that sign."""
    width, used = width_of(rows), {cell for row in sure_rows(rows) for cell in row.cells}
    return [r for r in rows if not r.is_filler or (len(r.cells) == width and r.cells[0] in used)]


def _without_headings(rows: list[Row]) -> list[Row]:
    """Drop the columns' numbers, above and perhaps below, unless a grid needs them as its row."""
    sure = sure_rows(rows)
    heading = sure[0].filled if sure else []
    if not is_count(heading):
        return rows
    body, size = rows[rows.index(sure[0]) + 1 :], len(heading)
    if len(sure) > size + 1 and sure[-1].filled == heading:
        body = [row for row in body if row is not sure[-1]]
    if len(body) < size or (len(body) + 1) % size == 0:
        return rows
    if heading[0] == "1" and not sure_rows(body[size - 1 :]):
        raise InputError(_UNCLEAR_LABELS)  # With them or with the empty row, the grid is square.
    corner = sure[0].cells.index(heading[0])
    labels = [label for row in body for label in row.cells[:corner] if label]
    if labels and not is_count(labels):
        raise InputError(_UNCLEAR_LABELS)
    return body


def _without_row_labels(rows: list[Row], *, has_heading: bool) -> list[Row]:
    """Drop a first column that counts the rows, and a last one that repeats it."""
    sure = sure_rows(rows)
    size = len(sure)
    if size not in DEFAULT_BOXES:
        return rows
    first = min(row.cells.index(row.filled[0]) for row in sure)
    labels = [row.cells[first] for row in sure if len(row.cells) > first]
    if width_of(sure) - first <= size or not (is_count(labels) or is_count(labels[::-1])):
        return rows
    if not has_heading and set(labels) <= set("123456789") and max(r.span for r in sure) <= size:
        raise InputError(_UNCLEAR_LABELS)
    is_repeated = [row.cells[first + 1 + size :] for row in sure] == [[label] for label in labels]
    return [row._replace(cells=row.cells[first + 1 : -1 if is_repeated else None]) for row in sure]


def _without_margins(rows: list[Row]) -> tuple[list[Row], bool]:
    """Drop the empty columns beside a grid. Also return whether any were on its left."""
    written = {cell for row in rows for cell in row.cells}
    used = sorted({n for row in rows for n, cell in enumerate(row.cells) if cell})
    if "" not in written or not used:
        return rows, False
    packed = [row._replace(cells=row.filled) for row in rows if row.filled]
    has_own_blank = any(cell in USUAL_BLANKS or not cell.isdecimal() for cell in written - {""})
    if has_own_blank and width_of(packed) == len(used) and len(used) in DEFAULT_BOXES:
        return packed, False  # Empty fields are only spacing here.

    width = max(len(row.cells) for row in rows)
    if sum(len(row.cells) < width for row in rows) > 1 and all(row.cells[-1] for row in rows):
        # An editor has trimmed the empty fields off each line's end.
        rows = [row._replace(cells=row.cells + [""] * (width - len(row.cells))) for row in rows]
    span = used[-1] - used[0] + 1
    largest = max((int(c) for c in written if c.isdecimal() and len(c) == 1), default=0)
    size = min((n for n in DEFAULT_BOXES if n >= max(span, largest)), default=span)
    is_whole_width = width in DEFAULT_BOXES and (size != span or width - span < 2)
    if is_whole_width or any(len(row.cells) != width for row in rows):
        return rows, False
    if used[0] and span < size < width:
        raise InputError(_UNCLEAR_EDGE)
    left = used[0] if size <= span else 0
    return [row._replace(cells=row.cells[left : left + size]) for row in rows], left > 0


def _without_titles(rows: list[Row]) -> list[Row]:
    """Drop short lines of numbers between grids, unless a grid needs them as mistyped rows."""
    size = width_of(rows)
    if not size or (len(rows) % size == 0 and sum(len(r.cells) == size for r in rows) % size):
        return rows
    kept: list[Row] = []
    for row in rows:
        if len(kept) % size or len(row.cells) == size or len(row.cells) > LONGEST_TITLE:
            kept.append(row)
    return kept


def _cut(rows: list[Row]) -> list[list[Row]]:
    """Cut the rows into grids, which must be the same from the top down and from the bottom up."""
    size = width_of(rows)
    starts = _starts(rows, size)
    if size not in DEFAULT_BOXES or not 0 < size * len(starts) <= len(rows):
        raise InputError(_not_square(rows, size))
    from_below = [len(rows) - size - start for start in reversed(_starts(rows[::-1], size))]
    if size * len(starts) == len(rows):  # No row is spare.
        starts = list(range(0, len(rows), size))
    elif starts != from_below or any(b - a < size for a, b in pairwise(starts)):
        raise InputError(_UNCLEAR_EDGE)
    return [rows[start : start + size] for start in starts]


def _starts(rows: list[Row], size: int) -> list[int]:
    """The index of each grid's first row, if each starts as late as it can."""
    starts: list[int] = []
    for index, row in enumerate(rows):
        if not row.is_filler and (not starts or index >= starts[-1] + size):
            starts.append(min(index, len(rows) - size))
    return starts


def _not_square(rows: list[Row], width: int) -> str:
    if len(rows) == 1:
        return "This row stands apart from the rest of its grid."
    if width == SAMURAI.side:
        return f"These rows may be part of a samurai, which has {width} rows and no labels."
    if len({len(row.cells) for row in rows}) > 2:
        return f"These rows differ in length, so their blanks can't be placed. {_WRITE_BLANKS}"
    advice = f" {_WRITE_BLANKS}" if any("" in row.cells for row in rows) else ""
    if width > len(rows) == 9:
        advice = " Remove whatever stands beside it or between its boxes."
    return f"A grid is square, and this has {len(rows)} rows of {width} cells.{advice}"
