"""Puzzles on one line: plain, as 729 candidates, or from HoDoKu's library."""

from __future__ import annotations

import re
from unicodedata import normalize

from sudokulens.puzzle.board import BLANKS, Puzzle
from sudokulens.puzzle.errors import InputError
from sudokulens.puzzle.formats.cells import (
    Cell,
    candidates,
    cells_of,
    from_candidates,
    in_groups,
    marks_everywhere,
    puzzle_of,
)
from sudokulens.puzzle.formats.notation import puzzle_from
from sudokulens.puzzle.formats.records import ONE_A_LINE
from sudokulens.puzzle.formats.tokens import characters_of
from sudokulens.puzzle.shape import CLASSIC

_LONG_FIELD = re.compile(r"""[^\s,;:|"'#\[\]()]{30,}""")
_IDENTIFIER = re.compile(r"(?=.*[a-f])(?:[0-9a-f]{32}|[0-9a-f]{40}|[0-9a-f]{64}|[0-9a-f-]{36})")
_HODOKU = re.compile(r":\d{4,5}(?:-\w+)?:[^:]*:([^:]*):([^:]*):")
_WORD_IN_A_RULE = re.compile(
    r"[-=*_]*+[A-Za-z]{3,12}\d{0,4}[-=*_]*+|(?:[A-Za-z]{2,}+\d*+[-_/.]?)++"
)
_ROUNDED = re.compile(r"\d(?:[.,]\d+)?E\+[78]\d\b", re.IGNORECASE)


def puzzle_on(line: str) -> Puzzle | None:
    """The puzzle among a line's fields, which may also hold a name, a rating or the solution."""
    if match := _HODOKU.match(line):
        return _from_hodoku(*match.groups())
    if _ROUNDED.search(line):
        raise InputError("A spreadsheet has rounded this puzzle as a number: import it as text.")
    fields = [field for field in _LONG_FIELD.findall(line) if _is_mostly_cells(field)]
    if len(fields) > 1 and _IDENTIFIER.fullmatch(fields[0]):
        del fields[0]
    if not fields:
        return None
    with_blanks = [field for field in fields if set(field) & set(BLANKS)]
    field = (with_blanks or fields)[0]
    if len(fields) == 2 and len(fields[0] + fields[1]) in (80, 81):  # A space has slipped in.
        return Puzzle(fields[0] + fields[1])
    if any(len(other) == len(field) and other.count("0") != 16 for other in with_blanks[1:]):
        raise InputError(ONE_A_LINE)  # Sixteen zeros are a solution in 0-9A-F.
    return _from_sukaku(field) if len(field) == 729 else puzzle_in_field(field)


def puzzle_in_field(field: str) -> Puzzle:
    """Return the puzzle that is written as a character a cell."""
    return puzzle_from(characters_of(normalize("NFKC", field).upper()))


def write_sukaku(puzzle: Puzzle) -> str:
    cells = marks_everywhere(puzzle)
    options = (candidates(CLASSIC, [Cell(c.given) for c in cells], n) for n in range(81))
    # An entry would be taken for a clue, so its cell is left open.
    held = ((c.given,) if c.given else c.marks or o for c, o in zip(cells, options, strict=True))
    return "".join(str(v) if v in values else "." for values in held for v in range(1, 10))


def write_hodoku(puzzle: Puzzle) -> str:
    cells = cells_of(puzzle)
    board = "".join(f"+{cell.entry}" if cell.entry else str(cell.given or ".") for cell in cells)
    deleted = " ".join(
        f"{value}{index // 9 + 1}{index % 9 + 1}"
        for index, cell in enumerate(cells)
        for value in (candidates(CLASSIC, cells, index) if cell.marks else ())
        if value not in cell.marks
    )
    return f":0000:x:{board}:{deleted}::"


def _is_mostly_cells(field: str) -> bool:
    """Generous, so that a mistyped puzzle is told what is wrong with it."""
    if len(field) not in (81, 144, 256) and _WORD_IN_A_RULE.fullmatch(field):
        return False
    if not any(symbol.isalnum() for symbol in field):  # A rule, unless it is an empty board.
        return set(field) == {"."} and len(field) in (36, 64, 81, 144, 256)
    in_letters = len(field) in (81, 144, 256) and field.isalpha()
    return in_letters or sum(s.isdigit() or s in BLANKS for s in field) > 0.15 * len(field)


def _from_sukaku(field: str) -> Puzzle:
    cells = []
    for index, group in enumerate(in_groups(field, 9)):
        values = tuple(value for value, symbol in enumerate(group, 1) if symbol not in BLANKS)
        if any(group[value - 1] != str(value) for value in values):
            raise InputError(f"The candidates of {CLASSIC.cell_name(index)} are out of place.")
        cells.append(Cell(values[0]) if len(values) == 1 else Cell(marks=values))
    return puzzle_of(from_candidates(cells, CLASSIC), marks_are_clues=True)


def _from_hodoku(board: str, deleted: str) -> Puzzle:
    tokens = re.findall(r"\+?[^+]", board)
    givens = "".join("." if len(token) > 1 else token for token in tokens)
    puzzle = Puzzle(givens, "".join(token[1:] or "." for token in tokens), box=(3, 3))
    gone = set(deleted.split())
    if not all(re.fullmatch("[1-9]{3}", triple) for triple in gone):
        raise InputError("A deleted candidate is written as digit, row and column, such as 436.")
    cells = cells_of(puzzle)
    for index, cell in enumerate(cells if gone else ()):
        place = f"{index // 9 + 1}{index % 9 + 1}"
        left = (v for v in candidates(CLASSIC, cells, index) if f"{v}{place}" not in gone)
        cells[index] = cell._replace(marks=tuple(left))
    return puzzle_of(cells)
