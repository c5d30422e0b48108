"""A user's corrections of single cells, such as `r2c4=1`."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass

from sudokulens.puzzle.board import BLANKS, Puzzle
from sudokulens.puzzle.errors import InputError
from sudokulens.puzzle.shape import Shape, shape_of

_FIX = re.compile(r"(R[0-9]+C[0-9]+)=(.)([CE]?)")


@dataclass(frozen=True)
class Fix:
    cell_name: str
    symbol: str
    role: str  # C for a clue, E for an entry, or empty to keep the cell's role

    @classmethod
    def parse(cls, text: str) -> Fix:
        match = _FIX.fullmatch("".join(text.split()).upper())
        if not match:
            raise InputError(f"{text!r} is not a fix: write r2c4=1, r2c4=1e, r2c4=1c or r2c4=.")
        return cls(match[1].lower(), match[2], match[3])

    def resolve(self, shape: Shape, symbols: str) -> tuple[int, int]:
        """The cell and its new value on this board."""
        if self.symbol not in symbols + BLANKS:
            raise InputError(f"{self.cell_name} can't hold {self.symbol}: use one of {symbols}.")
        return shape.cell_named(self.cell_name), symbols.find(self.symbol) + 1

    def makes_entry(self, was_entry: bool) -> bool:
        return self.role == "E" if self.role else was_entry


def parse_fixes(texts: Iterable[str]) -> list[Fix]:
    return [Fix.parse(text) for text in ([texts] if isinstance(texts, str) else texts)]


def fixed(puzzle: Puzzle, fixes: Iterable[Fix]) -> Puzzle:
    givens, entries = list(puzzle.givens), list(puzzle.entries)
    for fix in fixes:
        cell, value = fix.resolve(shape_of(*puzzle.box), puzzle.symbols)
        board = entries if fix.makes_entry(entries[cell] != ".") else givens
        givens[cell] = entries[cell] = "."
        board[cell] = fix.symbol if value else "."
    return Puzzle("".join(givens), "".join(entries), puzzle.marks, puzzle.box, puzzle.symbols)
