"""A puzzle: the setter's clues and what the player has added."""

from __future__ import annotations

import math
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from string import ascii_uppercase
from unicodedata import normalize

from sudokulens.puzzle.errors import InputError
from sudokulens.puzzle.results import Reading
from sudokulens.puzzle.shape import DEFAULT_BOXES, Shape, shape_of

SYMBOLS = "123456789ABCDEFG"
BLANKS = ".0_-*"
_HEXADECIMAL = "0123456789ABCDEF"
_SEPARATORS = re.compile(r"[\s,;|]+")


@dataclass(frozen=True, init=False)
class Puzzle:
    """Boards run row by row. They are kept in capitals, with `.` for an empty cell."""

    givens: str
    entries: str
    marks: dict[str, str]
    box: tuple[int, int]
    symbols: str

    def __init__(
        self,
        givens: str,
        entries: str | None = None,
        marks: Mapping[str, str] | None = None,
        box: Sequence[int] | None = None,
        symbols: str | None = None,
    ) -> None:
        givens = _squeezed(givens)
        shape = shape_for(len(givens), box)
        symbols = symbols_for(shape, givens, symbols)
        givens = _board(givens, shape, symbols)
        entries = _board(_squeezed(entries), shape, symbols) if entries else "." * len(givens)
        pairs = enumerate(zip(givens, entries, strict=True) if entries.strip(".") else ())
        if both := [cell for cell, pair in pairs if "." not in pair]:
            raise InputError(f"A cell can't hold both a clue and an entry: {shape.in_words(both)}.")
        object.__setattr__(self, "givens", givens)
        object.__setattr__(self, "entries", entries)
        object.__setattr__(self, "marks", _marks(marks or {}, shape, symbols))
        object.__setattr__(self, "box", (shape.box_rows, shape.box_columns))
        object.__setattr__(self, "symbols", symbols)

    def __hash__(self) -> int:
        return hash((self.givens, self.entries))

    @property
    def size(self) -> int:
        return len(self.symbols)


def puzzle_in(reading: Reading) -> Puzzle:
    return Puzzle(reading.givens, reading.entries, reading.marks, reading.box, reading.symbols)


def values_of(board: str, symbols: str) -> list[int]:
    """The symbols' numbers from 1, with 0 for an empty cell."""
    return [symbols.find(symbol) + 1 for symbol in board]


def text_of(values: Iterable[int], symbols: str) -> str:
    return "".join(symbols[value - 1] if value else "." for value in values)


def _squeezed(text: str) -> str:
    return _SEPARATORS.sub("", normalize("NFKC", text)).upper()


def shape_for(cell_count: int, box: Sequence[int] | None) -> Shape:
    size = math.isqrt(cell_count)
    if size**2 != cell_count or size not in DEFAULT_BOXES:
        near = (size for size in DEFAULT_BOXES if abs(size**2 - cell_count) <= size // 3)
        size = next(near, 9)
        raise InputError(f"A {size}x{size} puzzle has {size**2} cells, and this has {cell_count}.")
    if box is None:
        return shape_of(*DEFAULT_BOXES[size])
    if len(box) != 2 or min(box) < 2 or box[0] * box[1] != size:
        raise InputError(f"Boxes of {'x'.join(map(str, box))} don't fit a {size}x{size} board.")
    return shape_of(*box)


def symbols_for(shape: Shape, givens: str, symbols: str | None) -> str:
    if symbols is None and (letters := _letters_for(shape, givens)):
        return letters
    if symbols is None:
        # Where blanks are written another way, a 0 on a 16x16 board can only be a clue.
        zero_is_a_clue = "0" in givens and any(b in givens for b in BLANKS if b != "0")
        zero_is_a_clue |= givens.count("0") == 16 and "G" not in givens  # A full board.
        return _HEXADECIMAL if shape.size == 16 and zero_is_a_clue else SYMBOLS[: shape.size]
    symbols = symbols.upper()
    if not len(symbols) == len(set(symbols)) == shape.size or not symbols.isalnum():
        raise InputError(f"The symbols must be {shape.size} different digits or letters.")
    return symbols


def _letters_for(shape: Shape, givens: str) -> str | None:
    """The symbols of a board without digits: the first letters, or those of a word."""
    shown, first = set(givens) - set(BLANKS), ascii_uppercase[: shape.size]
    if not shown <= set(ascii_uppercase) or len(shown) < shape.size - 1:
        return None
    is_word = len(shown) == shape.size
    return first if shown <= set(first) else "".join(sorted(shown)) if is_word else None


def _board(text: str, shape: Shape, symbols: str) -> str:
    if len(text) != shape.cell_count:
        raise InputError(f"The entries have {len(text)} cells, and the clues {shape.cell_count}.")
    if rest := text.lstrip(symbols + BLANKS):
        name = shape.cell_name(len(text) - len(rest))
        raise InputError(f"{name} holds {rest[0]!r}, not a blank or one of {symbols}.")
    for blank in BLANKS:
        text = text if blank in symbols else text.replace(blank, ".")
    return text


def _marks(marks: Mapping[str, str], shape: Shape, symbols: str) -> dict[str, str]:
    tidy = {}
    for name, text in marks.items():
        noted = set(_squeezed(text))
        if not noted <= set(symbols):
            raise InputError(f"The marks of {name}, {text!r}, are not all among {symbols}.")
        tidy[shape.cell_name(shape.cell_named(name))] = "".join(s for s in symbols if s in noted)
    return {name: noted for name, noted in tidy.items() if noted}


def assumed_symbol(symbols: str, board: str) -> str | None:
    """Return the symbol that is a mere guess, on a large board that may count from 0 or from 1."""
    from_one, from_zero = SYMBOLS[: len(symbols)], _HEXADECIMAL[: len(symbols)]
    if len(symbols) <= 9 or symbols not in (from_one, from_zero):
        return None
    telling = "0" if symbols == from_zero else from_one[-1]
    return None if telling in board else telling


def digits_of(board: Puzzle | Reading) -> str:
    """The clues and the entries together."""
    return "".join(map(max, board.givens, board.entries))
