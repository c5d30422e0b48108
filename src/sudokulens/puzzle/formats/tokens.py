"""Splits a line of text into tokens, one a cell, and tells a grid's row from a rule or prose."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from string import ascii_uppercase
from typing import NamedTuple
from unicodedata import normalize

from sudokulens.puzzle.board import BLANKS
from sudokulens.puzzle.formats.notation import CELL_COUNTS, could_be_blank, is_cell, token_of
from sudokulens.puzzle.shape import DEFAULT_BOXES

_PLAIN = str.maketrans(
    dict.fromkeys("│┃║┆┊╎¦!", "|") | dict.fromkeys("[]{}\"'`‘’“”\u200b\ufeff\x1a\ufe0f\u20e3")  # noqa: RUF001
)
_NO_CELLS = re.compile(
    r"""^\s*+(?:
        >[> ]*+ | -\s(?=\[)                             # a quoted mail, or an item of YAML
        | (?:ROW|LINE|R)\ ?\d{1,2}\b[:.)=,;\t]?         # a row's name
        | \w{1,2}[:)]\s | \d\.\s++(?=\S{9}|\S\ \S\ )    # a row's number
        | \((?=[^()]*+\)[,;]?$)                         # the start of a tuple
    )
    | ^\s*+[A-Z][\w\ ]{0,40}+(?:=\s*+(?=["'\[])|[:=](?=.{81}))   # the name of what follows
    | \[\d+,\] | \[,\d+\]                               # R's labels
    | \\\\\s*+(?:\\HLINE)?$                             # the end of a row in LaTeX
    | (?<=[]}"'])[\s,;)+]++$ | \)[,;]?$(?<!\(\d\))      # the end of a list or a tuple
    """,
    re.VERBOSE,
)
_BARRED = re.compile(r"\s*+[A-Z]?[\dA-G\s]*+\|[\dA-G\s|]*+")  # Spaces may be its blanks.
_RULE = re.compile(r"(?=.*(?:[=+:─━═]|--[*.]|[*.]--))[-=+*.:|\s─-╿]+")
_TITLE = re.compile(r"\s*+([^\w\s.])(\1{3,}+) \d{1,3} \1\2\s*|.*\d:\d\d:.*|.*\d \d\d?:\d\d\s*")
_WORD = re.compile(r"[A-Z]{2}[H-WYZ]|[H-WYZ][A-Z]{2}")  # No board's symbols spell one.
_SEPARATOR = re.compile(r"[,;\t&]")
_SMALL_PUZZLE = re.compile(r"\s*+(?:[\w-]{1,12}+[\s,;]++)?([0-4._*]{16})(?:[\s,;:]|$)")
_NUMBERED = re.compile(r"([A-Z_ .]*+)([0-9]{1,3})")


class Row(NamedTuple):
    """The tokens of a line. They are in capitals, and "" where a field was empty."""

    line: int
    cells: list[str]
    text: str = ""  # With each character in its column, and | for any kind of bar.

    @property
    def is_faint(self) -> bool:
        """Whether it could as well be a rule, or a spreadsheet's spare row."""
        first = self.cells[0] if self.cells else ""
        is_a_sign = first != "." and not first[-1:].isalnum()
        return is_a_sign and self.cells.count(first) == len(self.cells)

    @property
    def span(self) -> int:
        """How many cells it has, without the empty fields at its ends."""
        filled = [index for index, cell in enumerate(self.cells) if cell]
        return filled[-1] - filled[0] + 1 if filled else 0


def row_on(number: int, line: str) -> Row | None:
    """Return the line's tokens, or None for a rule or prose. A mistyped row is still a row."""
    text = _NO_CELLS.sub("", normalize("NFKC", line).upper())
    text = text.replace("[ ]", ".").translate(_PLAIN)
    if _RULE.fullmatch(text) or _TITLE.fullmatch(text):
        return None
    if small := _SMALL_PUZZLE.match(text):
        return Row(number, list(small[1]), text)
    cells = _split(text)
    letters = {cell for cell in cells if len(cell) == 1 and cell.isalpha()}
    is_prose = len(letters) > 2 and _WORD.search(text)
    is_row = _BARRED.fullmatch(text) or _is_lettered_map(cells) or (not is_prose and _is_row(cells))
    return Row(number, cells, text) if is_row else None


def is_count(tokens: Sequence[str]) -> bool:
    """Whether the tokens count up as labels do: from 0 or 1, perhaps after a word, or from A."""
    if len(tokens) < min(DEFAULT_BOXES):
        return False
    if all(numbered := [_NUMBERED.fullmatch(token) for token in tokens]):
        numbers = [int(match[2]) for match in numbered if match]
        return numbers[0] < 2 and all(a + 1 == b for a, b in pairwise(numbers))
    alphabets = ascii_uppercase, ascii_uppercase.replace("I", "")  # Forums skip the I.
    return any(list(tokens) == list(letters[: len(tokens)]) for letters in alphabets)


def characters_of(text: str) -> list[str]:
    """Return a token a character, without any sign that parts a 9x9's cells, boxes or rows."""
    signs = list(re.sub(r"[\s,;|]+", "", text))
    for count, group in ((9, 1), (9, 3), (81, 1), (81, 3), (81, 9)):
        if len(signs) == count + count // group - 1 and not signs[group].isalnum():
            cells = [sign for sign in signs if sign != signs[group]]
            if len(cells) == count and set(signs[group :: group + 1]) == {signs[group]}:
                return cells
    return signs


def _split(text: str) -> list[str]:
    """Split at commas and the like, else at bars, else at spaces, else between characters."""
    if text.count(";") > 2:  # As pandas saves 7 where the comma is the decimal sign.
        text = re.sub(r"(?<![^;\s])([0-9]{1,2}),0(?![^;\s])", r"\1", text)
    fields = [field.strip(" |") for field in _SEPARATOR.split(text) if field.strip() != "|"]
    if "" in fields:  # A sheet may have remarks to the right of its grid.
        fields[9:] = ["" if 4 < len(f) < 60 and _WORD.search(f) else f for f in fields[9:]]
    barred = [
        part.strip() for part in re.split(r"\|+" if " " in text.strip() else r"\|", text.strip())
    ]
    if len(barred) != 9 and not barred[0] and not barred[-1]:  # The outer bars are a frame.
        barred = barred[1:-1]
    for parts in (fields, barred, _SEPARATOR.sub(" ", text).replace("|", " ").split()):
        tokens = [token_of(part) for part in parts]
        if len(tokens) >= min(DEFAULT_BOXES) and _is_a_token_a_cell(tokens):
            return tokens
    is_sheet_title = len(fields) > 3 and "" in fields[:-1]
    return fields if is_sheet_title else characters_of(text)


def _is_a_token_a_cell(tokens: list[str]) -> bool:
    """Whether most tokens are one cell each, and not runs of cells such as 53. or 070."""
    count = len(tokens)
    if all(len(token) == count for token in tokens) and "-" in "".join(tokens):
        return False  # These are whole rows, and their dashes are no eliminated candidates.
    size = next((n for n in (count, count - 1) if n in DEFAULT_BOXES), 9 if count < 12 else 16)
    size = 9 if "" in tokens and size < 9 else size
    filled = [token for token in tokens if token]
    single = sum(is_cell(token, size) or could_be_blank(token) for token in filled)
    return single >= 0.75 * len(filled)


def _is_row(tokens: list[str]) -> bool:
    """Whether the tokens are cells, but for a label, one sign for blanks or a few slips."""
    filled = [token for token in tokens if token]
    if is_count(filled) and (len(filled) > 16 or not filled[0].isdecimal()):
        return False  # Headings that could be cells are left to the whole grid to judge.
    if len(tokens) > 4 and len(tokens[0]) == 1 and tokens[0].isalpha():
        filled = filled[1:]
    size = 16 if len(tokens) > 11 and any(t.isdecimal() or t in BLANKS for t in filled) else 9
    others = [token for token in filled if not token.isdecimal() and not is_cell(token, size)]
    if len(tokens) < min(DEFAULT_BOXES):
        return bool(tokens) and not others
    blanks = Counter(filter(could_be_blank, others))
    blank, times = blanks.most_common(1)[0] if blanks else ("", 0)
    is_title = len(tokens) < 5 or len(filled) < (2 if len(blank) < 4 else 3)  # Such as Level,3,,,
    is_blank = times > 1 or (len(others) == 1 and not is_title)
    return len(others) - times * is_blank <= 0.25 * len(filled)


def _is_lettered_map(tokens: list[str]) -> bool:
    """Whether this could be a map of regions in letters, or a row of one, such as AAABBBCCC."""
    size = CELL_COUNTS.get(len(tokens), len(tokens))
    is_lettered = size in DEFAULT_BOXES and set(tokens) <= set(ascii_uppercase[:size])
    return is_lettered and any(a == b for a, b in pairwise(tokens))
