"""Lays boards out on pages: the puzzles with their captions, and then the answers."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from sudokulens.printing.boards import PrintedBoard
from sudokulens.printing.grids import Grid
from sudokulens.printing.shapes import GREY, Element, Lines, Page, Texts, plain, size_to_fit
from sudokulens.puzzle import geometry
from sudokulens.puzzle.errors import InputError, require_strings, require_whole_numbers, stated
from sudokulens.puzzle.geometry import Rectangle

PAPERS = {"a4": (595.28, 841.89), "letter": (612.0, 792.0)}  # in points, as all lengths here
LONGEST_TITLE = 100  # in characters
_LONGEST_SOURCE = 48
_COLUMNS_AND_ROWS = {1: (1, 1), 2: (1, 2), 4: (2, 2), 6: (2, 3), 12: (3, 4)}
_MARGIN, _FOOT, _HEADING, _GUTTER = 46, 50, 34, 31
_LARGEST_CELL = 64
_CAPTION_SIZES = {1: 16, 2: 13, 4: 12, 6: 11, 12: 9}  # by the boards on a page
_NOTE_SHARE, _LEADING = 0.6, 1.35  # of the caption's size, and of a note's


@dataclass(frozen=True, kw_only=True)
class Design:
    """How a book is set. Without `per_page`, each page gets as many boards as stay easy to use."""

    per_page: int | None = None
    paper: str = "A4"
    answers: bool = False
    title: str = ""

    def __post_init__(self) -> None:
        require_whole_numbers(**stated(per_page=self.per_page))
        require_strings(paper=self.paper, title=self.title)
        if self.per_page not in (None, 1, 2, 4, 6):
            raise InputError(f"A page holds 1, 2, 4 or 6 puzzles, not {self.per_page}.")
        if self.paper.lower() not in PAPERS:
            raise InputError(f"The paper is A4 or Letter, not {self.paper!r}.")
        if len(self.title) > LONGEST_TITLE:
            raise InputError(f"A title has at most {LONGEST_TITLE} characters.")


class Sheet(NamedTuple):
    """The boards of one page, by their indexes in the book, and how many would fit on it."""

    indexes: range
    places: int
    has_answers: bool


def sheets_of(boards: Sequence[PrintedBoard], design: Design) -> list[Sheet]:
    """Return which boards stand on each page."""
    if design.per_page or len(boards) == 1:
        most = design.per_page or 1
        sheets = list(_filled(boards, lambda _: most, has_answers=False))
    else:
        sheets = list(_filled(boards, _puzzles_a_page, has_answers=False))
    return sheets + list(_filled(boards if design.answers else (), _answers_a_page, True))


def _filled(
    boards: Sequence[PrintedBoard], most: Callable[[PrintedBoard], int], has_answers: bool
) -> Iterator[Sheet]:
    """Yield pages, each with the most places that all of its boards allow."""
    start = 0
    while start < len(boards):
        places = max(
            count
            for count in _COLUMNS_AND_ROWS
            if all(most(board) >= count for board in boards[start : start + count])
        )
        yield Sheet(range(start, min(start + places, len(boards))), places, has_answers)
        start += places


def _puzzles_a_page(board: PrintedBoard) -> int:
    """Return how many such boards leave room to write in, and keep sums and marks legible."""
    side, has_small_print = board.rules.shape.side, bool(board.rules.cages or board.marks)
    if side <= 6:
        return 6
    if side <= 9:
        return 2 if has_small_print else 4
    return 2 if side <= 12 and not has_small_print else 1


def _answers_a_page(board: PrintedBoard) -> int:
    side = board.rules.shape.side
    return 12 if side <= 9 else 6 if side <= 16 else 4


def pages_of(boards: Sequence[PrintedBoard], design: Design) -> Iterator[Page]:
    """Yield the book's pages, one at a time."""
    sheets = sheets_of(boards, design)
    width, height = PAPERS[design.paper.lower()]
    for number, sheet in enumerate(sheets, 1):
        heading = "Answers" if sheet.has_answers else plain(design.title)
        elements = list(_heading(heading, width, is_users=not sheet.has_answers))
        top = _MARGIN + _HEADING * bool(heading)
        body = Rectangle(_MARGIN, top, width - 2 * _MARGIN, height - _FOOT - top)
        elements += _boards([boards[index] for index in sheet.indexes], sheet, body)
        if len(sheets) > 1:
            elements.append(Texts([((width / 2, height - 30), str(number))], 9, GREY))
        first, last = sheet.indexes[0] + 1, sheet.indexes[-1] + 1
        kind = "Answer" if sheet.has_answers else "Sudoku"
        label = f"{kind} {first}" if first == last else f"{kind}s {first} to {last}"
        yield Page(width, height, elements, label)


def _heading(text: str, width: float, is_users: bool) -> Iterator[Element]:
    if text:
        size = size_to_fit(text, 16, width - 2 * _MARGIN)
        yield Texts([((width / 2, _MARGIN + 10), text)], size, is_bold=True, is_users=is_users)
        yield Lines([[(_MARGIN, _MARGIN + 21), (width - _MARGIN, _MARGIN + 21)]], 0.5, GREY)


def _boards(boards: Sequence[PrintedBoard], sheet: Sheet, body: Rectangle) -> Iterator[Element]:
    """Yield the boards in rows and columns, each under its caption and above its notes."""
    columns, rows = _COLUMNS_AND_ROWS[sheet.places]
    size = _CAPTION_SIZES[sheet.places]
    notes = [[] if sheet.has_answers else _notes(board) for board in boards]
    above, line = 1.9 * size, _LEADING * _NOTE_SHARE * size
    below = 1.5 * size + line * max(map(len, notes))
    width, height = (body.width - _GUTTER * (columns - 1)) / columns, body.height / rows
    room = min(width, height - above - below)
    for place, (index, board) in enumerate(zip(sheet.indexes, boards, strict=True)):
        row, column = divmod(place, columns)
        side = min(room, _LARGEST_CELL * board.rules.shape.side)
        left = body.left + column * (width + _GUTTER) + (width - side) / 2
        top = body.top + row * height + above + 0.4 * (height - above - below - side)
        area = Rectangle(left, top, side, side)
        yield from _caption(index + 1, board, area, size, sheet.has_answers)
        yield from Grid(_answer(board) if sheet.has_answers else board, area).elements()
        fits = (size_to_fit(note, _NOTE_SHARE * size, side) for note in notes[place])
        fitted = min(fits, default=0)
        for number, note in enumerate(notes[place], 1):
            start = left, top + side + 0.4 * size + number * line
            is_users = bool(board.source) and number == len(notes[place])
            yield Texts([(start, note)], fitted, GREY, "start", is_users=is_users)


def _caption(
    number: int, board: PrintedBoard, area: Rectangle, size: float, is_answer: bool
) -> Iterator[Element]:
    baseline = area.top - 0.65 * size
    yield Texts([((area.left, baseline), str(number))], size, anchor="start", is_bold=True)
    if not is_answer:
        kind = " ".join([*board.rules.variant_names, *["sukaku"] * board.marks_are_clues])
        words = " · ".join(each.capitalize() for each in (kind, board.difficulty) if each)
        fitted = size_to_fit(words, 0.8 * size, area.width - 3.5 * size)
        yield Texts([((area.left + area.width, baseline), words)], fitted, anchor="end")


def _answer(board: PrintedBoard) -> PrintedBoard:
    """Return the filled board. Cages and diagonals would crowd it. One ink tells it from a game."""
    rules = replace(board.rules, cages=(), diagonals=())
    return replace(board, rules=rules, givens=board.solution, entries="", marks=())


def _notes(board: PrintedBoard) -> list[str]:
    """Return the lines under a puzzle: what its rules add to the usual ones, and its source."""
    rules, symbols = replace(board.rules), board.symbols
    is_in_order = board.has_numbers or symbols == "123456789"[: len(symbols)]
    which = f"1 to {len(symbols)}" if is_in_order else "every symbol"
    notes = ["Each of the five boards is a Sudoku."] if rules.shape.is_samurai else []
    houses = {
        "outlined region": rules.regions,
        "marked diagonal": rules.diagonals,
        "shaded window": rules.windows,
    }
    notes += [f"Each {house} holds {which} once." for house in houses if houses[house]]
    if rules.cages:
        notes.append("A cage adds up to its sum, with no repeats.")
    if board.marks_are_clues:
        notes.append("Each cell holds one of its small symbols.")
    if not is_in_order:
        notes.append(f"The symbols: {' '.join(symbols)}")
    notes += geometry.key_to_pieces(rules)
    if source := plain(board.source):
        notes.append(source if len(source) <= _LONGEST_SOURCE else f"…{source[-_LONGEST_SOURCE:]}")
    return notes
