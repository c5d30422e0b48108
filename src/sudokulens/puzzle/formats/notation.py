"""How one cell is written, and the puzzle that a token a cell makes."""

from __future__ import annotations

import re
from collections.abc import Sequence

from sudokulens.puzzle.board import BLANKS, SYMBOLS, Puzzle, shape_for, symbols_for, without_gaps
from sudokulens.puzzle.errors import InputError
from sudokulens.puzzle.formats.cells import Cell, from_candidates, puzzle_of
from sudokulens.puzzle.shape import DEFAULT_BOXES, SAMURAI

# The side of a board by its number of cells. Sixteen cells may as well be a row.
CELL_COUNTS = {size**2: size for size in DEFAULT_BOXES if size > 4}
USUAL_BLANKS = frozenset(["", *BLANKS])

# As programs print numbers: 7., 7.0, 7,0 or 7.000e+00, and 07 beside 16.
_WHOLE_NUMBER = re.compile(r"(-?[0-9]{1,2})(?:\.0*|,0|(?:\.0+)?E\+00)|0([0-9])")
# A sign or a word. Three signs alike are three cells.
_BLANK = re.compile(r"-1|\.\.|(?!(.)\1\1)[^\d\s.]{1,9}")
# Posters point at cells with signs and letters. On a larger board, letters are symbols.
_MARKED_DIGITS = re.compile(r"[*#^@(A-Z]{0,2}([1-9]{1,9})[*#^@)+A-Z-]{0,2}")
_MARKED_SYMBOLS = re.compile(r"[*#^@(U]{0,2}([0-9A-G]{1,16})[*#^@)+-]{0,2}")
# HoDoKu's grid with a step puts a minus before each candidate that the step eliminates.
_WITH_ELIMINATIONS = re.compile(r"[*#^@(A-Z]{0,2}(?:-?[1-9]){2,9}[*#^@)+A-Z]{0,2}")


def token_of(text: str) -> str:
    """Return a cell's text in capitals, and a whole number in its shortest form."""
    token = text.strip().upper()
    number = _WHOLE_NUMBER.fullmatch(token) if len(token) > 1 else None
    return number[number.lastindex or 0] if number else token


def is_cell(token: str, size: int) -> bool:
    """Whether the token is a usual blank, a symbol or candidates, on a board of this size."""
    return token in USUAL_BLANKS or _symbols_in(token, size) is not None


def could_be_blank(token: str) -> bool:
    """Whether a grid might use the token for its blanks, as it might x, □, None or -1."""
    return bool(_BLANK.fullmatch(token))


def puzzle_from(tokens: Sequence[str], box: tuple[int, int] | None = None) -> Puzzle:
    """Return the puzzle whose cells these are, row by row.

    A token that is no cell is the blank, if it is the only such and no usual blank is there.
    """
    if len(tokens) == SAMURAI.side**2:
        tokens = without_gaps(tokens)
    size, written = shape_for(len(tokens), box).size, set(tokens)
    others = {token for token in written if not is_cell(token, size)}
    usual = written & USUAL_BLANKS - ({"0"} if size == 16 else set())
    is_blank = len(others) == 1 and not usual and all(map(could_be_blank, others))
    cells = ["." if not token or (is_blank and token in others) else token for token in tokens]
    if size > 9 and all(c in USUAL_BLANKS or (c.isdecimal() and int(c) <= size) for c in cells):
        numbers = [0 if cell in USUAL_BLANKS else int(cell) for cell in cells]
        if 9 < max(numbers) < size == 16 and "0" in cells and "." in cells:
            cells = [f"{int(cell):X}" if cell.isdecimal() else cell for cell in cells]
        elif max(numbers) > 9:
            return puzzle_of([Cell(number) for number in numbers], box)
    if all(len(cell) == 1 for cell in cells):
        return Puzzle("".join(cells), box=box)
    return _with_marks(cells, size, box)


def _symbols_in(token: str, size: int) -> str | None:
    """A cell's symbols without the signs around them, or None if it isn't a cell."""
    if size <= 9 and _WITH_ELIMINATIONS.fullmatch(token):
        token = token.replace("-", "")
    match = (_MARKED_DIGITS if size <= 9 else _MARKED_SYMBOLS).fullmatch(token)
    if not match:
        return None
    symbols = match[1]
    if size > 9 and symbols.isdigit() and len(symbols) == 2 and int(symbols) <= size:
        return symbols
    known = set(SYMBOLS[:size] + "0" * (size == 16))
    return symbols if len(set(symbols)) == len(symbols) and set(symbols) <= known else None


def _with_marks(tokens: list[str], size: int, box: tuple[int, int] | None) -> Puzzle:
    shape = shape_for(len(tokens), box)
    held = [token if token in USUAL_BLANKS else _symbols_in(token, size) for token in tokens]
    has_zero = size == 16 and any("0" in symbols for symbols in held if symbols and symbols[1:])
    symbols = symbols_for(shape, "0.", None) if has_zero else SYMBOLS[:size]
    cells = []
    for index, (token, bare) in enumerate(zip(tokens, held, strict=True)):
        if bare is None:
            raise InputError(f"{shape.cell_name(index)} holds {token[:20]!r}, which is not a cell.")
        values = tuple(symbols.index(symbol) + 1 for symbol in bare if symbol in symbols)
        if len(values) != 1 or token.startswith("("):
            cells.append(Cell(marks=values))
        else:
            cells.append(Cell(entry=values[0]) if token.startswith("U") else Cell(values[0]))
    return puzzle_of(from_candidates(cells, shape), box, symbols)
