"""What is printed of one puzzle, and which puzzles are fit to print."""

from __future__ import annotations

from dataclasses import dataclass, replace

from sudokulens.puzzle.board import digits_of, values_of
from sudokulens.puzzle.cage_options import combinations_left
from sudokulens.puzzle.errors import InputError
from sudokulens.puzzle.results import Reading
from sudokulens.puzzle.rules import Rules
from sudokulens.tutor.explaining import explanation_of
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


def difficulty_of(clues: PrintedBoard) -> str:
    """Return the difficulty that `explain` gives a board without entries or candidates."""
    shape = clues.rules.shape
    reading = Reading(
        size=shape.size,
        box=[shape.box_rows, shape.box_columns],
        symbols=clues.symbols,
        givens=clues.givens,
        entries="." * shape.cell_count,
        marks={shape.cell_name(cell): marks for cell, marks in enumerate(clues.marks) if marks},
        marks_are_clues=clues.marks_are_clues,
        rules=clues.rules.to_json(),
        corners=None,
        confidence=None,
        corrected=[],
        uncertain=[],
        status="solved",
        reason=None,
        solution=clues.solution,
    )
    return explanation_of(reading, LADDER, with_steps=False).difficulty or ""


def board_of(reading: Reading, *, entries: bool = False, candidates: bool = False) -> PrintedBoard:
    """Return the board to print, with its solution and without a grade.

    With `entries` it has the player's entries and marks, and with `candidates` every empty cell's
    candidates. Raises InputError, with the reason, unless the reading is a solved puzzle.
    """
    if is_a_solution(reading):
        raise InputError("It is a solution, with nothing left to fill in.")
    if reading.status != "solved" or not reading.solution:
        raise InputError(reading.reason or "It has no proven answer.")
    board = board_as_it_stands(reading, entries=entries, candidates=candidates)
    return replace(board, solution=reading.solution)


def board_as_it_stands(
    reading: Reading, *, entries: bool, candidates: bool = False
) -> PrintedBoard:
    """Return the board of any reading, without an answer or a grade."""
    digits = digits_of(reading) if entries else reading.givens
    marks: tuple[str, ...] = ()
    if candidates or reading.marks_are_clues or (entries and reading.marks):
        noted = [reading.marks.get(reading.shape.cell_name(n), "") for n in range(len(digits))]
        shown = _candidates(reading, digits, noted) if candidates else noted
        marks = tuple(each * (digit == ".") for each, digit in zip(shown, digits, strict=True))
    return PrintedBoard(
        replace(reading.all_rules),  # A copy has none of the solver's cached tables.
        reading.symbols,
        reading.givens,
        reading.entries if entries else "",
        marks,
        has_numbers=reading.printed_as_numbers,
        marks_are_clues=reading.marks_are_clues,
    )


def _candidates(reading: Reading, digits: str, noted: list[str]) -> list[str]:
    """Return for each cell the symbols that it doesn't see, and that its cage's sum allows.

    Wrong entries count like right ones, so that the candidates give no mistake away.
    """
    rules, symbols = reading.all_rules, reading.symbols
    allowed = [set(marks if reading.marks_are_clues and marks else symbols) for marks in noted]
    values = values_of(digits, symbols)
    for cage in rules.cages:
        if ways := combinations_left(rules, values, cage):
            in_any = {symbols[value - 1] for way in ways for value in way}
            for cell in cage.cells:
                allowed[cell] &= in_any
    for own, peers in zip(allowed, rules.peers, strict=True):
        own.difference_update(digits[peer] for peer in peers)
    return ["".join(symbol for symbol in symbols if symbol in own) for own in allowed]
