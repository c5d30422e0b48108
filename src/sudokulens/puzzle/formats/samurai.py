"""A samurai as 21 rows, or as one line. Its gaps may hold spaces, nothing, or any filler."""

from __future__ import annotations

import re
from collections import deque
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain
from unicodedata import normalize

from sudokulens.puzzle.board import Puzzle
from sudokulens.puzzle.formats.notation import puzzle_from, token_of
from sudokulens.puzzle.formats.records import Gap, GridRecord, Item, Line, Record, attempt
from sudokulens.puzzle.formats.tokens import without_comment
from sudokulens.puzzle.shape import SAMURAI

_SIDE = SAMURAI.side
_COLUMNS = [[c for c in range(_SIDE) if (row, c) in SAMURAI.cell_at] for row in range(_SIDE)]
_DIGITS = frozenset("123456789")
_BETWEEN_CELLS = re.compile(r"""[\s,;|│┃║┆┊╎¦!"'\[\]\u200b\ufeff]+""")
_NAMED_4X4_PUZZLE = re.compile(r"\s*+\w++[\s,;]++[0-4._*]{16}\s*$")
_LONGEST_ROW = 200  # in characters
# Rows that are taken for a samurai with a slip, and not for something else.
_MOST_MISFITS, _FEWEST_FITS = 2, 8
_FEWEST_BLANKS = 100  # in a line. A line of 81 cells' candidates may have as many digits.


def read_samurais(items: Iterable[Item]) -> Iterator[Item]:
    """Turn the rows of each samurai into a record."""
    source, again = chain(items, [Gap.TITLE]), deque[Item]()

    def take() -> Item | None:
        return again.popleft() if again else next(source, None)

    while (item := take()) is not None:
        rows = _Rows()
        if not (isinstance(item, Line) and rows.start_with(item)):
            yield item
            continue
        taken: list[Item] = []
        while not rows.are_over and (later := take()) is not None:
            taken.append(later)
            if later is not Gap.WAIT and not (isinstance(later, Line) and rows.add(later)):
                again.appendleft(taken.pop())
                break
        if record := rows.record():
            yield GridRecord(record)
        else:
            yield item
            again.extendleft(reversed(taken))


def samurai_on(line: str) -> Puzzle | None:
    """Return the samurai, if the line is its 369 cells, or all 441 places of its square."""
    signs = _signs(line) if len(line) >= SAMURAI.cell_count else []
    others = [sign for sign in signs if sign not in _DIGITS]
    is_board = len(others) >= _FEWEST_BLANKS and len(set(others)) <= 2
    return puzzle_from(signs) if is_board and len(signs) in (SAMURAI.cell_count, _SIDE**2) else None


def write_samurai(puzzle: Puzzle) -> str:
    """Return 21 rows, with a space between cells and nothing in the gaps."""
    clue_at = dict(zip(SAMURAI.places, puzzle.givens, strict=True))
    rows = ([clue_at.get((row, column), " ") for column in range(_SIDE)] for row in range(_SIDE))
    return "\n".join(" ".join(row).rstrip() for row in rows)


class _Rows:
    """The lines that may be a samurai, while they are gathered."""

    def __init__(self) -> None:
        self._cells: list[str] = []
        self._first_line = self._count = self._fits = 0
        self._fault: Record | None = None

    @property
    def are_over(self) -> bool:
        has_failed = self._count - self._fits > _MOST_MISFITS and self._fits < _FEWEST_FITS
        return self._count == _SIDE or has_failed

    def start_with(self, line: Line) -> bool:
        """Take the line if it can be the first row, and return whether it was taken."""
        cells = _cells_of_row(line.text, 0)
        if not cells or _NAMED_4X4_PUZZLE.match(line.text):
            return False
        self._first_line = line.number
        blanks, has_digit = set(cells) - _DIGITS, bool(_DIGITS & set(cells))
        return len(blanks) <= 1 and (has_digit or blanks <= {".", "0"}) and self.add(line)

    def add(self, line: Line) -> bool:
        """Take a row, a rule or an empty line. Return False for what can be no part of the grid."""
        cells = _cells_of_row(line.text, self._count)
        content = without_comment(line.text)
        # Without a digit, it is a row only if it is all blanks, like those of the rows before.
        is_blank = cells and len(set(cells)) == 1 and (cells[0] in self._cells or not self._count)
        if cells and (is_blank or _DIGITS & set(cells)):
            self._cells += cells
            self._fits += 1
        elif not line.text.strip():
            return self._count >= SAMURAI.box_rows  # Earlier, it more likely ends another grid.
        elif not any(map(str.isalnum, content)):
            return True
        elif len(signs := _signs(content)) > 2 * _SIDE or sum(map(str.isalpha, set(signs))) > 2:
            return False
        elif not self._fault:
            cause = (
                f"Row {self._count + 1} of a samurai has {len(_COLUMNS[self._count])} cells, and "
                "no digit between its boards. This row doesn't fit, or a row before it is missing."
            )
            self._fault = Record(line.number, None, cause)
        self._count += 1
        return True

    def record(self) -> Record | None:
        """Return the samurai or its fault, or None if the lines are something else."""
        if self._fits == _SIDE:
            return attempt(self._first_line, partial(puzzle_from, self._cells))
        cause = f"A samurai has {_SIDE} rows, and this has {self._count}."
        is_a_samurai = self._fits >= _FEWEST_FITS
        return self._fault or Record(self._first_line, None, cause) if is_a_samurai else None


def _cells_of_row(line: str, row: int) -> list[str] | None:
    """Return the tokens of the row's cells, without its gaps, or None if the line doesn't fit."""
    if len(line) > _LONGEST_ROW:
        return None
    columns = _COLUMNS[row]
    for text in dict.fromkeys([without_comment(line), line]):  # The filler may be #.
        for tokens in (_fields(text), _signs(text)):
            if sum(map(str.isalpha, set(tokens))) > 2:
                continue
            if len(tokens) == len(columns):
                return tokens
            gaps = (token for column, token in enumerate(tokens) if column not in columns)
            if len(tokens) == _SIDE and _DIGITS.isdisjoint(gaps):
                return [tokens[column] for column in columns]
    return None


def _signs(text: str) -> list[str]:
    return list(_BETWEEN_CELLS.sub("", normalize("NFKC", text).upper()))


def _fields(text: str) -> list[str]:
    """Return the 21 fields of a sheet's row, where a blank may be empty, or else none."""
    fields = [token_of(field.strip(' "')) for field in re.split("[,;\t]", normalize("NFKC", text))]
    is_row = len(fields) >= _SIDE and not any(fields[_SIDE:]) and max(map(len, fields)) <= 1
    return fields[:_SIDE] if is_row else []
