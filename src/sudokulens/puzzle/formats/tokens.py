"""Splits a line of text into tokens, one a cell, and tells a grid's row from a rule or prose."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from string import ascii_uppercase
from unicodedata import normalize

from sudokulens.puzzle.formats.notation import CELL_COUNTS, could_be_blank, is_cell, token_of
from sudokulens.puzzle.formats.records import Row
from sudokulens.puzzle.shape import DEFAULT_BOXES

SHORTEST_ROW = min(DEFAULT_BOXES)

_DIGITS = frozenset("123456789")
_COMMENT = re.compile(
    r"""^\s*+(?:\#(?!N/A|[A-Z/0]+[!?][,;\t])|//)    # a whole line, but no spreadsheet's #N/A
    | \s(?:\#(?!\d)|//\s)                           # or its end, but no candidate such as #5
    """,
    re.VERBOSE,
)
_AROUND_CELLS = re.compile(
    r"""^\s*+(?:ROW|LINE|R)\ ?\d\d?\b[:.)=,;\t]?            # Row 1:
    | ^\s*+(?:\w\w?[:)]\s|\d\.\s(?=\S{9}|\S\ \S\ ))         # A: or 1) or 1.
    | ^\s*+[A-Z][\w\ ]*+(?:=(?=\s*["'\[])|[:=](?=.{81}))    # board = or Puzzle:
    | (?<=[])}])[,;]\s*$ | \\\\\s*+(?:\\HLINE)?$            # a row's end in a list, or in LaTeX
    | [][{}"'`\u2018-\u201d] | \((?!\w\)) | (?<!\(\w)\)     # quotes and brackets, but not of (3)
    | [\u200b\ufeff\x1a\ufe0f\u20e3]                        # invisible signs
    """,
    re.VERBOSE,
)
_BAR = re.compile("[│┃║┆┊╎¦!]")
_RULE = re.compile(r"(?=.*(?:[=+:─━═]|--[*.]|[*.]--))[-=+*.:|\s─-╿]+")
_TITLE = re.compile(r"\d:\d\d|^\s*+([^\w\s.]{4,}+) \d+ \1\s*$")  # A time, or ==== 1 ====.
_WORD = re.compile(r"[A-Z]{2}[H-WYZ]|[H-WYZ][A-Z]{2}")  # No board's symbols spell one.
_4X4_PUZZLE = re.compile(r"\s*+(?:[\w-]{1,12}+[\s,;]++)?([0-4._*]{16})(?:[\s,;:]|$)")


def without_comment(line: str) -> str:
    """Return the line up to any # or //, unless it is a row that has that sign for its blanks."""
    before = _COMMENT.split(line, maxsplit=1)[0]
    if before != line and set(line) <= set("123456789#/ \t,;|"):
        row = row_on(0, line)
        return line if row and len(row.cells) in (6, 9, 81) else before
    return before


def row_on(number: int, line: str) -> Row | None:
    """Return the line's tokens, or None for a rule or prose. A mistyped row is still a row."""
    text = normalize("NFKC", line).upper().replace("[ ]", ".")
    text = _BAR.sub("|", _AROUND_CELLS.sub("", text))
    if _RULE.fullmatch(text):
        return None
    if small := _4X4_PUZZLE.match(text):
        return Row(number, list(small[1]), text)
    cells = _by_position(text) or _by_separator(text) or _by_character(text)
    filled = [cell for cell in cells if cell]
    is_heading = is_count(filled) and (len(filled) > 16 or not filled[0].isdecimal())
    return Row(number, cells, text) if cells and not is_heading else None


def is_count(tokens: Sequence[str]) -> bool:
    """Whether the tokens count up as labels do: from 0 or 1, perhaps after a word, or from A."""
    if len(tokens) < SHORTEST_ROW:
        return False
    numbers = [token.lstrip(ascii_uppercase + "_ .") for token in tokens]
    if any(numbers == [str(first + n) for n in range(len(tokens))] for first in (0, 1)):
        return True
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


def _by_position(text: str) -> list[str]:
    """The tokens of a row such as `|   1 6 | 4     |       |`, where spaces are the blanks."""
    if text.count("|") < 2 or not re.fullmatch(r"\s*+\w?[1-9A-G |]*+\w?", text):
        return []
    left, *boxes, right = text.split("|")
    width, labels = len(boxes[0]), (left.split(), right.split())
    if len(boxes) == 1 and not left[:-width].strip():  # It has only the two inner bars.
        boxes, labels = [left[-width:].rjust(width), *boxes, right.rstrip().ljust(width)], ([], [])
    is_spaced = width > 4  # No box is wider than four cells.
    if any(len(box) != width or (is_spaced and box[::2].strip()) for box in boxes):
        return []
    cells = [sign.strip() for box in boxes for sign in (box[1::2] if is_spaced else box)]
    is_row = len(cells) in DEFAULT_BOXES and len(boxes) <= 4 and width > 1
    return labels[0] + cells + labels[1] if is_row else []


def _by_separator(text: str) -> list[str]:
    """The tokens between commas and the like, else between bars, else between spaces."""
    separator = next((sign for sign in "\t;,&" if text.count(sign) > 2), ",")
    fields = [field.strip(" |") for field in text.split(separator)]
    if "" in fields:  # A sheet may have remarks to the right of its grid.
        fields[9:] = ["" if 4 < len(f) < 60 and _WORD.search(f) else f for f in fields[9:]]
    barred = re.split(r"\|+" if " " in text.strip() else r"\|", text.strip())
    if len(barred) != 9 and not barred[0] and not barred[-1]:  # The outer bars are a frame.
        barred = barred[1:-1]
    for parts in (fields, barred, re.findall(r"[^\s,;|]+", text)):
        if len(parts) >= SHORTEST_ROW and _are_cells(tokens := list(map(token_of, parts))):
            return tokens
    return []


def _by_character(text: str) -> list[str]:
    """A token a character, unless the text is prose."""
    tokens = characters_of(text)
    has_word = _WORD.search(text) and len(set(filter(str.isalpha, text))) > 2
    is_prose = has_word or _TITLE.search(text) or not _are_cells(tokens)
    return [] if is_prose and not _is_lettered_map(tokens) else tokens


def _are_cells(tokens: list[str]) -> bool:
    """Whether the tokens are a cell each, but for one sign for blanks and a few slips."""
    count = len(tokens)
    if count > 1 and all(len(token) == count for token in tokens) and "-" in "".join(tokens):
        return False  # These are whole rows, and their dashes are no eliminated candidates.
    size = count if count in DEFAULT_BOXES else 9 if count < 12 else 16
    filled = [token for token in tokens if token]
    others = Counter(t for t in filled if t not in _DIGITS and not is_cell(t, size))
    if not others or count < SHORTEST_ROW:
        return not others
    [(commonest, times)] = others.most_common(1)
    # A lone word among empty fields is a sheet's title, unless two digits stand beside it.
    is_blank = could_be_blank(commonest) and (times > 1 or len(commonest) < 4)
    slips = others.total() - (times if is_blank else 0)
    return slips <= len(filled) / 4 or (slips, len(filled)) == (1, 3)


def _is_lettered_map(tokens: list[str]) -> bool:
    """Whether this could be a map of regions in letters, or a row of one, such as AAABBBCCC."""
    size = CELL_COUNTS.get(len(tokens), len(tokens))
    is_lettered = size in DEFAULT_BOXES and set(tokens) <= set(ascii_uppercase[:size])
    return is_lettered and any(a == b for a, b in pairwise(tokens))
