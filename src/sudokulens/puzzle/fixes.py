"""A user's corrections: of a cell, such as `r2c4=1`, of a cage's sum, or of an edge."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import TypeAlias

from sudokulens.puzzle.board import BLANKS, Puzzle, digits_of
from sudokulens.puzzle.errors import InputError, strings_in
from sudokulens.puzzle.results import Reading
from sudokulens.puzzle.shape import Shape

_FIX = re.compile(r"(R[0-9]+C[0-9]+)=(.)([CE]?)")
_SUM_FIX = re.compile(r"(R[0-9]+C[0-9]+)=([0-9]{1,3}|\.)S")
_EDGE_FIX = re.compile(r"(R[0-9]+C[0-9]+)([/+])(R[0-9]+C[0-9]+)=(CAGE|REGION)")


@dataclass(frozen=True)
class Fix:
    """What a user says that one cell holds. A blank `symbol` empties it."""

    cell_name: str
    symbol: str
    role: str  # C for a clue, E for an entry, or empty to keep the cell's role

    @classmethod
    def parse(cls, text: str) -> Fix:
        """Return the fix that a text such as `r2c4=1e` states. Raises InputError for any other."""
        match = _FIX.fullmatch("".join(text.split()).upper())
        if not match:
            raise InputError(
                f"{text!r} is not a fix: write r2c4=1, r2c4=1e, r2c4=1c or r2c4=. for a cell, "
                "r2c4=15s for a sum, and r2c4/r2c5=cage or r2c4+r2c5=region for an edge."
            )
        return cls(match[1].lower(), match[2], match[3])

    def __str__(self) -> str:
        return f"{self.cell_name}={self.symbol}{self.role.lower()}"

    def resolve(self, shape: Shape, symbols: str) -> tuple[int, int]:
        """Return the cell and its new value on this board, where 0 is empty."""
        if self.symbol not in symbols + BLANKS:
            raise InputError(f"{self.cell_name} can't hold {self.symbol}: use one of {symbols}.")
        return shape.cell_named(self.cell_name), symbols.find(self.symbol) + 1

    def makes_entry(self, was_entry: bool) -> bool:
        """Return whether the cell is then an entry, and not a clue."""
        return self.role == "E" if self.role else was_entry


@dataclass(frozen=True)
class SumFix:
    """The sum that a user says is printed in a cell: `r2c4=15s`, or `r2c4=.s` for none."""

    cell_name: str
    total: int | None


@dataclass(frozen=True)
class EdgeFix:
    """What a user says of two cells that touch. `r2c4/r2c5=cage` parts them, and `+` joins them."""

    cell_names: tuple[str, str]
    kind: str  # "cage" or "region"
    divides: bool

    def cells_on(self, shape: Shape) -> tuple[int, int]:
        """Return the two cells. Raises InputError unless they share an edge on this board."""
        first, second = map(shape.cell_named, self.cell_names)
        if second not in shape.neighbours[first]:
            raise InputError(f"{' and '.join(self.cell_names)} don't share an edge.")
        return first, second


RuleFix: TypeAlias = SumFix | EdgeFix


def parse_fixes(texts: Iterable[str]) -> list[Fix]:
    """Return the fixes of cells that one text or several state. Those of rules are passed over."""
    return [Fix.parse(text) for text in strings_in("fix", texts) if not _rule_fix(text)]


def parse_rule_fixes(texts: Iterable[str]) -> list[RuleFix]:
    """Return the fixes of sums and edges among the texts."""
    return [fix for text in strings_in("fix", texts) if (fix := _rule_fix(text))]


def _rule_fix(text: str) -> RuleFix | None:
    plain = "".join(text.split()).upper()
    if match := _SUM_FIX.fullmatch(plain):
        return SumFix(match[1].lower(), None if match[2] == "." else int(match[2]))
    if match := _EDGE_FIX.fullmatch(plain):
        return EdgeFix((match[1].lower(), match[3].lower()), match[4].lower(), match[2] == "/")
    return None


def as_moves(
    fixes: Sequence[Fix], reading_with: Callable[[Sequence[Fix]], Reading]
) -> Sequence[Fix]:
    """Return the fixes as a player means them: in a solved grid, an empty cell gets an entry.

    `reading_with` reads the grid with some of the fixes applied.
    """
    if all(fix.role for fix in fixes):
        return fixes
    unfixed = reading_with([])
    shape, board = unfixed.shape, digits_of(unfixed)
    moves = [f for f in fixes if not f.role and board[shape.cell_named(f.cell_name)] == "."]
    if not moves or reading_with([fix for fix in fixes if fix not in moves]).status != "solved":
        return fixes
    return [replace(fix, role="E") if fix in moves else fix for fix in fixes]


def fixed(puzzle: Puzzle, fixes: Iterable[Fix]) -> Puzzle:
    """Return a copy of the puzzle with the fixes applied, in order."""
    givens, entries = list(puzzle.givens), list(puzzle.entries)
    for fix in fixes:
        cell, value = fix.resolve(puzzle.shape, puzzle.symbols)
        board = entries if fix.makes_entry(entries[cell] != ".") else givens
        givens[cell] = entries[cell] = "."
        board[cell] = fix.symbol if value else "."
    parts = "".join(givens), "".join(entries), puzzle.marks, puzzle.box, puzzle.symbols
    return Puzzle(*parts, puzzle.all_rules, marks_are_clues=puzzle.marks_are_clues)
