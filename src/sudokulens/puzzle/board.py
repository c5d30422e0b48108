"""A puzzle: the setter's clues and what the player has added."""

from __future__ import annotations

import math
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from string import ascii_uppercase
from typing import TYPE_CHECKING, Any, Self
from unicodedata import normalize

from sudokulens.puzzle.errors import InputError, is_whole_number, require_strings, wrong_type
from sudokulens.puzzle.figure import Figure, ShownAsFigure
from sudokulens.puzzle.rows import Rows, cells_in, is_list_or_array, text_of_cells
from sudokulens.puzzle.rule_checks import rules_from
from sudokulens.puzzle.rules import Rules, RulesJson, ordinary
from sudokulens.puzzle.shape import DEFAULT_BOXES, SAMURAI, Shape, shape_of
from sudokulens.puzzle.stated_rules import StatedRules

if TYPE_CHECKING:
    from sudokulens.puzzle.results import Reading

SYMBOLS = "123456789ABCDEFG"
BLANKS = ".0_-*"
_HEXADECIMAL = "0123456789ABCDEF"
_SEPARATORS = re.compile(r"[\s,;|]+")


class Board:
    """What a puzzle and a reading share. Each declares these four among its fields, and `box`."""

    givens: str
    entries: str
    symbols: str
    rules: RulesJson | None

    if TYPE_CHECKING:

        @property
        def box(self) -> Sequence[int]: ...

    @cached_property
    def shape(self) -> Shape:
        """Where its cells lie, and what they are called."""
        return SAMURAI if len(self.givens) == SAMURAI.cell_count else shape_of(*self.box)

    @cached_property
    def all_rules(self) -> Rules:
        """Every house and cage, the ordinary ones too. `rules` has only what differs, as JSON."""
        return rules_from(self.shape, self.rules)

    @property
    def given_rows(self) -> list[list[int]]:
        """The clues as rows of numbers from 1, with 0 for every other cell."""
        return self.rows_of(self.givens)

    @property
    def entry_rows(self) -> list[list[int]]:
        """The entries as rows of numbers from 1, with 0 for every other cell."""
        return self.rows_of(self.entries)

    def rows_of(self, board: str) -> list[list[int]]:
        """Return the values of a board like this one, a new list for each row. A gap is 0."""
        rows = [[0] * self.shape.side for _ in range(self.shape.side)]
        values = values_of(board, self.symbols)
        for (row, column), value in zip(self.shape.places, values, strict=True):
            rows[row][column] = value
        return rows


@dataclass(frozen=True, init=False, repr=False)
class Puzzle(Board, ShownAsFigure):
    """A board whose cells are checked: its clues (`givens`), and the player's entries and marks.

    The clues and the entries are given as text, nested lists or an array. They are kept as text,
    row by row and in capitals, with `.` for an empty cell. `rules` are given as the JSON has them,
    or by the names that `--rules` takes. They are kept as the JSON, and are None if ordinary.

    Where the digits alone have several solutions and every empty cell has marks, the marks are
    clues, as in a Sukaku. `marks_are_clues=False` keeps them a player's notes even then.
    """

    givens: str
    entries: str
    marks: dict[str, str]
    box: tuple[int, int]
    symbols: str
    rules: RulesJson | None
    marks_are_clues: bool | None = field(compare=False)  # None if its source doesn't say.

    def __init__(
        self,
        givens: str | Rows,
        entries: str | Rows | None = None,
        marks: Mapping[str, str] | None = None,
        box: Sequence[int] | None = None,
        symbols: str | None = None,
        rules: Mapping[str, Any] | str | Rules | None = None,
        *,
        marks_are_clues: bool | None = None,
    ) -> None:
        if not isinstance(marks_are_clues, bool | None):
            raise wrong_type("True, False or None for `marks_are_clues`", marks_are_clues)
        if symbols is not None:
            require_strings(symbols=symbols)
        cells = _cells("givens", givens)
        shape = shape_for(len(cells), box)
        if not isinstance(cells, str):
            numbered = symbols_for(shape, "", symbols)  # What 1, 2, 3... stand for.
            cells = text_of_cells(cells, shape, numbered)
        symbols = symbols_for(shape, cells, symbols)
        givens = _board(cells, shape, symbols)
        cells = "" if entries is None else _cells("entries", entries)
        entries = _board(cells, shape, symbols) if cells else "." * len(givens)
        pairs = enumerate(zip(givens, entries, strict=True) if entries.strip(".") else ())
        if both := [cell for cell, pair in pairs if "." not in pair]:
            raise InputError(f"A cell can't hold both a clue and an entry: {shape.in_words(both)}.")
        object.__setattr__(self, "givens", givens)
        object.__setattr__(self, "entries", entries)
        object.__setattr__(self, "marks", _marks({} if marks is None else marks, shape, symbols))
        object.__setattr__(self, "box", shape.box)
        object.__setattr__(self, "symbols", symbols)
        object.__setattr__(self, "all_rules", _rules(rules, shape))
        object.__setattr__(self, "rules", self.all_rules.to_json())
        object.__setattr__(self, "marks_are_clues", marks_are_clues)

    def under(self, rules: Rules) -> Self:
        """Return the same board under other rules, whose boxes may lie the other way."""
        parts = self.givens, self.entries, self.marks, rules.shape.box, self.symbols
        return type(self)(*parts, rules, marks_are_clues=self.marks_are_clues)

    def __hash__(self) -> int:
        return hash((self.givens, self.entries))

    def __repr__(self) -> str:
        """Return a call that makes this puzzle, without the arguments that it doesn't need."""
        usual_symbols = symbols_for(self.shape, self.givens, None)
        is_needed = {
            "entries": self.entries.strip("."),
            "marks": self.marks,
            "box": self.box != DEFAULT_BOXES[self.size],
            "symbols": self.symbols != usual_symbols,
            "rules": self.rules,
            "marks_are_clues": self.marks and self.marks_are_clues is not None,
        }
        more = [f"{name}={getattr(self, name)!r}" for name in is_needed if is_needed[name]]
        return f"Puzzle({', '.join([repr(self.givens), *more])})"

    @property
    def size(self) -> int:
        """The number of rows, of columns and of symbols."""
        return len(self.symbols)

    def _figure(self) -> Figure:
        return figure_of(self)


def puzzle_in(reading: Reading) -> Puzzle:
    """Return the reading's board, without its verdict and its doubts."""
    parts = reading.givens, reading.entries, reading.marks, reading.box, reading.symbols
    return Puzzle(*parts, reading.all_rules, marks_are_clues=reading.marks_are_clues)


def figure_of(board: Puzzle | Reading) -> Figure:
    """Return the figure of the clues, entries and marks alone."""
    return Figure(board.all_rules, board.symbols, board.givens, digits_of(board), marks=board.marks)


def values_of(board: str, symbols: str) -> list[int]:
    """Return each cell's value: its symbol's place in `symbols` from 1, or 0 if it is empty."""
    return [symbols.find(symbol) + 1 for symbol in board]


def text_of(values: Iterable[int], symbols: str) -> str:
    """Return the board that has these values. It is the inverse of `values_of`."""
    return "".join(symbols[value - 1] if value else "." for value in values)


def _cells(argument: str, board: str | Rows) -> str | list[object]:
    """Return an argument of `Puzzle` as a character a cell, or as a flat list of its cells."""
    if isinstance(board, str):
        text = _squeezed(board)
        return "".join(without_gaps(text)) if len(text) == SAMURAI.side**2 else text
    if not is_list_or_array(board):
        raise wrong_type(f"text, nested lists or an array for `{argument}`", board)
    cells = cells_in(board)
    return without_gaps(cells) if len(cells) == SAMURAI.side**2 else cells


def without_gaps(page: Sequence[Any]) -> list[Any]:
    """Return a samurai's cells, given every place of its square. A gap may hold any filler."""
    for index, item in enumerate(page):
        row, column = divmod(index, SAMURAI.side)
        is_a_clue = str(item).removesuffix(".0") in set(SYMBOLS[: SAMURAI.size])
        if is_a_clue and (row, column) not in SAMURAI.cell_at:
            raise InputError(
                f"r{row + 1}c{column + 1} holds {item}, but lies between a samurai's boards."
            )
    return [page[row * SAMURAI.side + column] for row, column in SAMURAI.places]


def _rules(rules: Mapping[str, Any] | str | Rules | None, shape: Shape) -> Rules:
    """Return what the argument `rules` of `Puzzle` states for a board of this shape."""
    if isinstance(rules, Rules):
        if rules.shape != shape:
            raise InputError("These rules are those of a board of another shape.")
        return rules
    if isinstance(rules, str):
        return StatedRules.parse(rules).applied_to(ordinary(shape))
    if not isinstance(rules, Mapping | None):
        raise wrong_type("""a dictionary for `rules`, such as {"windows": True}""", rules)
    return rules_from(shape, rules)


def _squeezed(text: str) -> str:
    """Return the text in plain capitals, without the separators between its cells."""
    return _SEPARATORS.sub("", normalize("NFKC", text)).upper()


def shape_for(cell_count: int, box: Sequence[int] | None) -> Shape:
    """Return the shape of a board of that many cells, with this box or else the usual one."""
    if cell_count == SAMURAI.cell_count and shape_for(SAMURAI.size**2, box).box == SAMURAI.box:
        return SAMURAI
    size = math.isqrt(cell_count)
    if size**2 != cell_count or size not in DEFAULT_BOXES:
        near = (size for size in DEFAULT_BOXES if abs(size**2 - cell_count) <= size // 3)
        size = next(near, 9)
        if abs(cell_count - SAMURAI.cell_count) <= SAMURAI.side:
            raise InputError(
                f"A samurai has {SAMURAI.cell_count} cells, and this has {cell_count}."
            )
        raise InputError(f"A {size}x{size} puzzle has {size**2} cells, and this has {cell_count}.")
    if box is None:
        return shape_of(*DEFAULT_BOXES[size])
    if not is_list_or_array(box):
        raise wrong_type("two whole numbers for `box`, such as (2, 3)", box)
    if strays := [side for side in box if not is_whole_number(side)]:
        raise wrong_type("whole numbers in `box`", strays[0])
    if len(box) != 2 or min(box) < 2 or box[0] * box[1] != size:
        raise InputError(f"Boxes of {'x'.join(map(str, box))} don't fit a {size}x{size} board.")
    return shape_of(*map(int, box))


def symbols_for(shape: Shape, givens: str, symbols: str | None) -> str:
    """Return the stated symbols in capitals or, if None, those that the clues suggest."""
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
    """Return the symbols of a board of letters (A, B, C... or those of a word), or else None."""
    shown, first = set(givens) - set(BLANKS), ascii_uppercase[: shape.size]
    if not shown <= set(ascii_uppercase) or len(shown) < shape.size - 1:
        return None
    is_word = len(shown) == shape.size
    return first if shown <= set(first) else "".join(sorted(shown)) if is_word else None


def _board(cells: str | list[object], shape: Shape, symbols: str) -> str:
    """Return the cells as text with `.` for every blank. Raises InputError at a wrong one."""
    if len(cells) != shape.cell_count:
        raise InputError(f"The entries have {len(cells)} cells, and the clues {shape.cell_count}.")
    text = cells if isinstance(cells, str) else text_of_cells(cells, shape, symbols)
    if rest := text.lstrip(symbols + BLANKS):
        name = shape.cell_name(len(text) - len(rest))
        raise InputError(f"{name} holds {rest[0]!r}, not a blank or one of {symbols}.")
    for blank in BLANKS:
        text = text if blank in symbols else text.replace(blank, ".")
    return text


def _marks(marks: Mapping[str, str], shape: Shape, symbols: str) -> dict[str, str]:
    """Return the marks with their cells' names in small letters, and their symbols in order."""
    expected = """a dictionary of strings for `marks`, such as {"r1c4": "26"}"""
    if not isinstance(marks, Mapping):
        raise wrong_type(expected, marks)
    tidy = {}
    for name, text in marks.items():
        if strays := [each for each in (name, text) if not isinstance(each, str)]:
            raise wrong_type(expected, strays[0])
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
    """Return the clues and the entries together, as one board."""
    return "".join(map(max, board.givens, board.entries))
