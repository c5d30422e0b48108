"""Finds the grids in a table of tokens, among its titles, labels, rules and empty margins."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from sudokulens.puzzle.board import SYMBOLS
from sudokulens.puzzle.errors import InputError
from sudokulens.puzzle.formats.notation import CELL_COUNTS, USUAL_BLANKS
from sudokulens.puzzle.formats.tokens import Row, is_count
from sudokulens.puzzle.shape import DEFAULT_BOXES

LONGEST_TITLE = 12  # in tokens, for one that looks like a row, such as a date
_WRITE_BLANKS = "Write 0 in empty cells."
_UNCLEAR_EDGE = f"Empty rows or columns leave it open where the grid starts. {_WRITE_BLANKS}"
_UNCLEAR_LABELS = f"The numbers along the grid's edge may be labels or clues. {_WRITE_BLANKS}"


def grids_in(rows: list[Row]) -> list[list[Row]]:
    """Return the rows of each grid. Raises InputError unless there is just one way to find them.

    A row of the wrong length stays in its grid, so that the other grids can still be read.
    """
    rows = _without_labels(_without_rules(_by_position(rows)))
    if len(rows) in CELL_COUNTS and all(len(row.cells) == 1 for row in rows):  # A cell a line.
        size, cells = CELL_COUNTS[len(rows)], [row.cells[0] for row in rows]
        return [[Row(rows[n].line, cells[n : n + size]) for n in range(0, len(rows), size)]]
    rows, is_offset = _without_margins(rows)
    size = width_of(rows)
    rows = _without_titles(rows, size)
    if size not in DEFAULT_BOXES or (starts := _starts([not r.is_faint for r in rows], size)) == []:
        raise InputError(_not_square(rows, size))
    # A sheet drops the empty rows at its end, so one with a margin must show both its ends.
    if starts is None or (is_offset and any(rows[start].is_faint for start in starts)):
        raise InputError(_UNCLEAR_EDGE)
    return [rows[start : start + size] for start in starts]


def width_of(rows: Sequence[Row]) -> int:
    """Return the commonest number of tokens in a row, among those that are surely rows."""
    firm = [row for row in rows if not row.is_faint] or rows
    counts = Counter(len(row.cells) for row in firm)
    return max(counts, key=lambda width: (counts[width], width), default=0)


def _by_position(rows: list[Row]) -> list[Row]:
    """Where spaces are the blanks, cut the rows at the columns of text that hold symbols."""
    barred = [row for row in rows if "|" in row.text and not set(row.text) & set("-=_")]
    lines = (
        barred[1:] if len(barred) - 1 in DEFAULT_BOXES and is_count(barred[0].cells) else barred
    ) or rows
    others = (row for row in rows if row not in lines and not row.is_faint)
    if len(lines) > 16 or any(row.span > 4 and not is_count(row.cells) for row in others):
        return rows
    texts = [row.text for row in lines]
    labels = [text.partition("|")[0].strip() for text in texts]
    if is_count(labels) and barred and barred[0].text.count("|") > 2:
        texts = [text[text.index("|") :] for text in texts]
    frames = {tuple(n for n, sign in enumerate(text) if sign == "|") for text in texts}
    is_lined_up = len(frames) == 1 and bool(barred or len(set(map(len, texts))) == 1)
    if not is_lined_up or not set("".join(texts)) <= {*SYMBOLS, "|", " "}:
        return rows
    columns = {n for text in texts for n, sign in enumerate(text) if sign.isalnum()}
    bars = frames.pop()
    if len(columns) < len(lines) and len(bars) > 1:  # A column is empty: the other boxes show it.
        period = bars[1] - bars[0]
        unframed = period * (len(bars) == 2)
        inside = range(max(bars[0] - unframed, 0), bars[-1] + unframed)
        columns |= {n for n in inside if any((n - used) % period == 0 for used in columns)}
    if len(columns) != len(lines):
        return rows
    return [
        Row(row.line, [text[n : n + 1].strip() or "." for n in sorted(columns)], text)
        for row, text in zip(lines, texts, strict=True)
    ]


def _without_rules(rows: list[Row]) -> list[Row]:
    """A line of one sign is a row only if it has a row's length, and the others use that sign."""
    width, used = width_of(rows), {cell for row in rows if not row.is_faint for cell in row.cells}
    return [r for r in rows if not r.is_faint or (len(r.cells) == width and used >= set(r.cells))]


def _without_labels(rows: list[Row]) -> list[Row]:
    """Drop the numbers of the columns, and the numbers or letters of the rows."""
    firm = [row for row in rows if not row.is_faint]
    heading = [cell for cell in firm[0].cells if cell] if firm else []
    if not is_count(heading):
        return _without_row_labels(rows, has_heading=False)
    body = rows[rows.index(firm[0]) + 1 :]
    if len(firm) > len(heading) + 1 and firm[-1].cells == firm[0].cells:
        body = [row for row in body if row is not firm[-1]]
    if (unlabelled := _without_row_labels(body, has_heading=True)) != body:
        return unlabelled
    corner = firm[0].cells.index(heading[0])
    if any(cell for row in body for cell in row.cells[:corner]) and len(body) == len(heading):
        raise InputError(_UNCLEAR_LABELS)
    if len(body) < len(heading) or (len(body) + 1) % len(heading) == 0:
        return _without_row_labels(rows, has_heading=False)  # They are a row of clues.
    if heading[0] == "1" and all(row.is_faint for row in body[len(heading) - 1 :]):
        raise InputError(_UNCLEAR_LABELS)
    return body


def _without_row_labels(rows: list[Row], *, has_heading: bool) -> list[Row]:
    firm = [row for row in rows if not row.is_faint]
    size = len(firm)
    if size not in DEFAULT_BOXES:
        return rows
    first = min(next(n for n, cell in enumerate(row.cells) if cell) for row in firm)
    labels = ["".join(row.cells[first : first + 1]) for row in firm]
    if not (is_count(labels) or is_count(labels[::-1])) or width_of(firm) - first <= size:
        return rows
    could_be_clues = not has_heading and set(labels) <= set("123456789")
    if could_be_clues and max(row.span for row in firm) <= size:
        raise InputError(_UNCLEAR_LABELS)
    cut = [row._replace(cells=row.cells[first + 1 :]) for row in firm]
    if [row.cells[size:] for row in cut] == [[label] for label in labels]:  # On both sides.
        return [row._replace(cells=row.cells[:size]) for row in cut]
    return cut


def _without_margins(rows: list[Row]) -> tuple[list[Row], bool]:
    """Drop the empty columns beside a grid. Also return whether any were on its left."""
    written = {cell for row in rows for cell in row.cells}
    if "" not in written:
        return rows, False
    width = max(len(row.cells) for row in rows)
    used = sorted({n for row in rows for n, cell in enumerate(row.cells) if cell})
    packed = [r._replace(cells=[cell for cell in r.cells if cell]) for r in rows if any(r.cells)]
    has_own_blank = any(cell in USUAL_BLANKS or not cell.isdecimal() for cell in written - {""})
    if has_own_blank and width_of(packed) == len(used) and len(used) in DEFAULT_BOXES:
        return packed, False  # Empty fields are only spacing here.
    if sum(len(row.cells) < width for row in rows) > 1 and all(row.cells[-1] for row in rows):
        # An editor has trimmed the empty fields off each line's end.
        rows = [row._replace(cells=row.cells + [""] * (width - len(row.cells))) for row in rows]
    if not used or any(len(row.cells) != width for row in rows):
        return rows, False
    span = used[-1] - used[0] + 1
    largest = max((int(c) for c in written if c.isdecimal() and len(c) == 1), default=0)
    size = min((n for n in DEFAULT_BOXES if n >= max(span, largest)), default=span)
    if width in DEFAULT_BOXES and (size != span or width - span < 2):
        return rows, False
    if used[0] and span < size < width:
        raise InputError(_UNCLEAR_EDGE)
    left = used[0] if size <= span else 0
    return [row._replace(cells=row.cells[left : left + size]) for row in rows], left > 0


def _without_titles(rows: list[Row], size: int) -> list[Row]:
    """Drop short lines of numbers between grids, unless a grid needs them as mistyped rows."""
    if not size or (len(rows) % size == 0 and sum(len(r.cells) == size for r in rows) % size):
        return rows
    kept: list[Row] = []
    for row in rows:
        if len(kept) % size or len(row.cells) == size or len(row.cells) > LONGEST_TITLE:
            kept.append(row)
    return kept


def _starts(is_firm: list[bool], size: int) -> list[int] | None:
    """Where grids must start to take in every firm row: [] if they can't, None if it is open."""

    def latest(flags: list[bool]) -> list[int]:
        starts: list[int] = []
        for index, flag in enumerate(flags):
            if flag and (not starts or index >= starts[-1] + size):
                starts.append(index)
        end = len(flags)
        for number in reversed(range(len(starts))):
            end = starts[number] = min(starts[number], end - size)
        inside = sum(sum(flags[start : start + size]) for start in starts)
        return starts if end >= 0 and inside == sum(flags) else []

    earliest = [len(is_firm) - size - start for start in reversed(latest(is_firm[::-1]))]
    return earliest if earliest == latest(is_firm) else None


def _not_square(rows: list[Row], width: int) -> str:
    if len(rows) == 1:
        return "This row stands apart from the rest of its grid."
    if len({len(row.cells) for row in rows}) > 2:
        return f"These rows differ in length, so their blanks can't be placed. {_WRITE_BLANKS}"
    advice = f" {_WRITE_BLANKS}" if any("" in row.cells for row in rows) else ""
    if width > len(rows) == 9:
        advice = " Remove whatever stands beside it or between its boxes."
    return f"A grid is square, and this has {len(rows)} rows of {width} cells.{advice}"
