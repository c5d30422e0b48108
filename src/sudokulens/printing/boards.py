"""What is printed of one puzzle, and which puzzles are fit to print."""

from __future__ import annotations

from dataclasses import dataclass, replace

from sudokulens.puzzle.board import digits_of
from sudokulens.puzzle.errors import InputError
from sudokulens.puzzle.results import Reading
from sudokulens.puzzle.rules import Rules
from sudokulens.tutor.explaining import Explanation, explanation_of
from sudokulens.tutor.ladder import LADDER


@dataclass(frozen=True, slots=True)
class PrintedBoard:
    """All that a page shows of a puzzle. It is small, since a book keeps one for each puzzle."""

    rules: Rules
    symbols: str
    givens: str
    entries: str = ""
    marks: tuple[str, ...] = ()  # each cell's, or none at all
    solution: str = ""
    difficulty: str = ""
    source: str = ""
    has_numbers: bool = False  # It shows 10, 11, 12... in place of letters.
    marks_are_clues: bool = False

    def glyph(self, symbol: str) -> str:
        """Return a symbol as it is printed."""
        return str(self.symbols.index(symbol) + 1) if self.has_numbers else symbol


def is_a_solution(reading: Reading) -> bool:
    """Return whether the grid is a printed solution, or a typed one that leaves nothing to do."""
    return reading.printed_solution or (reading.status == "solved" and "." not in reading.givens)


def graded(reading: Reading) -> Explanation:
    """Return the reading with the rating that `explain` gives it, and without the steps."""
    return explanation_of(reading, LADDER, with_steps=False)


def board_of(
    reading: Reading,
    *,
    entries: bool = False,
    candidates: bool = False,
    difficulty: str | None = None,
) -> PrintedBoard:
    """Return the board to print, which is graded here unless its `difficulty` is given.

    With `entries` it has the player's entries and marks, and with `candidates` every empty cell's
    candidates. Raises InputError, with the reason, unless the reading is a solved puzzle.
    """
    if is_a_solution(reading):
        raise InputError("It is a solution, with nothing left to fill in.")
    if reading.status != "solved" or not reading.solution:
        raise InputError(reading.reason or "It has no proven answer.")
    return replace(
        board_as_it_stands(reading, entries=entries, candidates=candidates),
        solution=reading.solution,
        difficulty=difficulty or graded(reading).difficulty or "",
    )


def board_as_it_stands(
    reading: Reading, *, entries: bool, candidates: bool = False
) -> PrintedBoard:
    """Return the board of any reading, without an answer or a grade."""
    digits = digits_of(reading) if entries else reading.givens
    marks: tuple[str, ...] = ()
    if candidates or reading.marks_are_clues or (entries and reading.marks):
        marks = tuple(
            _marks(reading, digits, cell, candidates) if digit == "." else ""
            for cell, digit in enumerate(digits)
        )
    return PrintedBoard(
        replace(reading.all_rules),  # A copy has none of the solver's cached tables.
        reading.symbols,
        reading.givens,
        reading.entries if entries else "",
        marks,
        has_numbers=reading.printed_as_numbers,
        marks_are_clues=reading.marks_are_clues,
    )


def _marks(reading: Reading, digits: str, cell: int, candidates: bool) -> str:
    """Return an empty cell's own marks or, with `candidates`, the symbols that it doesn't see.

    Wrong entries count like right ones, so that the candidates give no mistake away.
    """
    noted = reading.marks.get(reading.shape.cell_name(cell), "")
    if not candidates:
        return noted
    allowed = noted if reading.marks_are_clues and noted else reading.symbols
    seen = {digits[peer] for peer in reading.all_rules.peers[cell]}
    return "".join(symbol for symbol in allowed if symbol not in seen)
