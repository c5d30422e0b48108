"""Splits a line of a grid into its cells."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import pairwise
from string import ascii_uppercase
from typing import NamedTuple
from unicodedata import normalize

from sudokulens.puzzle.board import BLANKS, SYMBOLS
from sudokulens.puzzle.shape import DEFAULT_BOXES

CELL_COUNTS = {size**2 for size in DEFAULT_BOXES if size > 4}
_PLAIN = str.maketrans(dict.fromkeys("│┃║!", "|") | dict.fromkeys("[]\"'") | {"·": "."})
_RULE = re.compile(r"[-=+*.:|\s─-╿]+")
_SURELY_RULE = re.compile(r"[=+:─━═]|--[*.]|[*.]--")
_WRONG_BLANKS = ("X", "O", "?")
_LONGEST_BLANK = len("undefined")
_SEPARATOR = re.compile(r"[,;\t]")
_WHOLE_NUMBER = re.compile(r"^([0-9]{1,2})\.0$")  # As pandas saves a column that has gaps.
_SMALL_PUZZLE = re.compile(r"\s*+(?:[\w-]{1,12}+[\s,;]++)?([0-4._*]{16})(?:[\s,;:]|$)")
_ASSIGNMENT = re.compile(r"^\s*+\w++\s*+=[\w.(\s]*+(?=\[)|(?<=\])[);]+\s*$")
_TITLE = re.compile(r"[A-Z]{2}[H-WYZ]|[H-WYZ][A-Z]{2}|\d:\d\d")
# Posters point at cells with signs and letters. On a larger board, letters are symbols.
_MARKED_DIGITS = re.compile(r"[*#^@(A-Z]{0,2}([1-9]{1,9})[*#^@)+A-Z-]{0,2}")
# HoDoKu's grid with a step puts a minus before each candidate that the step eliminates.
_WITH_ELIMINATIONS = re.compile(r"[*#^@(A-Z]{0,2}(?:-?[1-9]){2,9}[*#^@)+A-Z]{0,2}")
_MARKED_SYMBOLS = re.compile(r"[*#^@(U]{0,2}([0-9A-G]{1,16})[*#^@)+-]{0,2}")


class Row(NamedTuple):
    """A cell is in capitals, and is "" where the field was empty."""

    line: int
    cells: list[str]
    bars: list[int]  # How many cells lie between one bar and the next.
    is_framed: bool

    @property
    def is_faint(self) -> bool:
        """Whether it could as well be a rule, or a spreadsheet's spare row."""
        first = self.cells[0]
        return set(self.cells) == {first} and first != "." and not first.isalnum()


def row_on(number: int, line: str) -> Row | None:
    """None for a rule or for prose. A row that is mistyped comes with the cells that it has."""
    text = normalize("NFKC", _ASSIGNMENT.sub("", line)).translate(_PLAIN).upper()
    if "]" in line:
        text = text.strip().removesuffix(",")
    if _RULE.fullmatch(text) and _SURELY_RULE.search(text):
        return None
    if small := _SMALL_PUZZLE.match(text):
        text = small[1]
    cells = next((cells for cells in _splittings(text) if _fit(cells)), None)
    cells = cells or _with_unknown_blanks(text) or _as_typed(text) or _map_row(text)
    if not cells:
        return None
    parts = text.strip().strip("|").split("|")
    words = [len(part.split()) for part in parts]
    bars = words if sum(words) == len(cells) else [len("".join(part.split())) for part in parts]
    return Row(number, cells, bars, text.lstrip().startswith("|"))


def has_comment_signs_as_blanks(text: str) -> bool:
    """Whether this is a row whose blanks are # or /, which would otherwise start a comment."""
    if text.count("#") < 2 and text.count("/") < 2:
        return False
    cells = _with_unknown_blanks(text) or []
    return len(cells) > 4 and not {"#", "/"}.isdisjoint(cells)


def symbols_in(cell: str, size: int) -> str | None:
    """A cell's symbols without the signs around them, or None if it isn't a cell."""
    if cell in BLANKS and len(cell) < 2:
        return cell
    if size <= 9 and _WITH_ELIMINATIONS.fullmatch(cell):
        cell = cell.replace("-", "")
    match = (_MARKED_DIGITS if size <= 9 else _MARKED_SYMBOLS).fullmatch(cell)
    if not match:
        return None
    symbols = match[1]
    if size > 9 and symbols.isdigit() and len(symbols) == 2 and int(symbols) <= size:
        return symbols
    known = set(SYMBOLS[:size] + "0" * (size == 16))
    return symbols if len(set(symbols)) == len(symbols) and set(symbols) <= known else None


def _fields(text: str) -> list[str]:
    return [_WHOLE_NUMBER.sub(r"\1", field.strip()) for field in _SEPARATOR.split(text)]


def _splittings(text: str) -> Iterator[list[str]]:
    yield (fields := _fields(text))
    if not fields[-1]:
        yield fields[:-1]
    words = text.replace("|", " ").split()
    if "-" not in text or any(len(word) != len(words) for word in words):  # Else each is a row.
        yield words
    yield [field.strip() for field in text.strip().removeprefix("|").removesuffix("|").split("|")]


def _fit(cells: list[str]) -> bool:
    if len(cells) in CELL_COUNTS:
        return all(len(cell) < 2 for cell in cells)
    size = len(cells)
    return size in DEFAULT_BOXES and all(symbols_in(cell, size) is not None for cell in cells)


def _with_unknown_blanks(text: str) -> list[str] | None:
    """The cells of a row that holds only digits and one other sign or word, such as □ or None."""
    words = text.replace("|", " ").split()
    is_evenly_spaced = len(set(map(len, words))) == 1  # Unlike a title such as "==== 1 ====".
    for cells in (*_splittings(text), list("".join(words)) if is_evenly_spaced else []):
        others = {cell for cell in cells if not (cell.isdecimal() and len(cell) <= 2)}
        if len(cells) not in DEFAULT_BOXES or len(others) != 1:
            continue
        blank = others.pop()
        is_title = len(cells) == 4 and blank.isalpha()  # Such as "Week 1 2 3" or "v123".
        if len(blank) <= _LONGEST_BLANK and not is_title:
            return cells
    return None


def _map_row(text: str) -> list[str] | None:
    """The cells of a row of a map of regions in letters, such as AAABBBCCC."""
    cells = list(re.sub(r"[\s,;|]+", "", text))
    is_lettered = len(cells) in DEFAULT_BOXES and set(cells) <= set(ascii_uppercase[: len(cells)])
    return cells if is_lettered and any(a == b for a, b in pairwise(cells)) else None


def _as_typed(text: str) -> list[str] | None:
    """A character a cell, if most of them could be cells."""
    fields = _fields(text)
    long = sum(len(field) > 1 for field in fields)
    is_separated = len(fields) > 3 and long <= any(len(field) == 1 for field in fields)
    cells = fields if is_separated else list(re.sub(r"[\s,;|]+", "", text))
    if not is_separated and _TITLE.search(text):
        return None
    plain = sum(cell.isdigit() or cell in BLANKS or cell in _WRONG_BLANKS for cell in cells)
    letters = sum("A" <= cell <= "G" for cell in cells) if plain and len(cells) >= 11 else 0
    # Where spaces are the blanks, only its bars show that a few digits are a row.
    is_long_enough = len(cells) >= 4 or (text.count("|") > 1 and "".join(cells).isdecimal())
    return cells if is_long_enough and plain + letters >= 0.75 * len(cells) else None
