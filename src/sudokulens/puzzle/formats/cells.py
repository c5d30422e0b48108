"""A puzzle cell by cell and in numbers, as most formats hold it."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple, TypeVar

from sudokulens.puzzle.board import SYMBOLS, Puzzle, shape_for, text_of, values_of
from sudokulens.puzzle.errors import InputError
from sudokulens.puzzle.rules import Rules, ordinary
from sudokulens.puzzle.shape import Shape

Item = TypeVar("Item")


class Cell(NamedTuple):
    given: int = 0
    entry: int = 0
    marks: tuple[int, ...] = ()

    @property
    def value(self) -> int:
        return self.given or self.entry


def cells_of(puzzle: Puzzle) -> list[Cell]:
    shape, symbols = puzzle.shape, puzzle.symbols
    pairs = zip(values_of(puzzle.givens, symbols), values_of(puzzle.entries, symbols), strict=True)
    return [
        Cell(*pair, tuple(values_of(puzzle.marks.get(shape.cell_name(cell), ""), symbols)))
        for cell, pair in enumerate(pairs)
    ]


def puzzle_of(
    cells: Sequence[Cell],
    box: Sequence[int] | None = None,
    symbols: str | None = None,
    rules: Rules | None = None,
    marks_are_clues: bool | None = None,
) -> Puzzle:
    shape = shape_for(len(cells), box)
    symbols = symbols or SYMBOLS[: shape.size]
    for index, cell in enumerate(cells):
        if not all(1 <= value <= shape.size for value in (cell.value or 1, *cell.marks)):
            raise InputError(f"{shape.cell_name(index)} holds a number outside 1 to {shape.size}.")
    givens = text_of((cell.given for cell in cells), symbols)
    entries = text_of((cell.entry for cell in cells), symbols)
    marks = {
        shape.cell_name(index): text_of(cell.marks, symbols)
        for index, cell in enumerate(cells)
        if cell.marks and not cell.value
    }
    return Puzzle(givens, entries, marks, box, symbols, rules, marks_are_clues=marks_are_clues)


def in_digits(puzzle: Puzzle) -> str:
    """The clues in the usual symbols, with 0 for an empty cell."""
    return text_of(values_of(puzzle.givens, puzzle.symbols), SYMBOLS).replace(".", "0")


def candidates(shape: Shape, cells: Sequence[Cell], index: int) -> tuple[int, ...]:
    """The values that no peer holds, by the ordinary rules."""
    taken = {cells[peer].value for peer in ordinary(shape).peers[index]}
    return tuple(value for value in range(1, shape.size + 1) if value not in taken)


def marks_everywhere(puzzle: Puzzle) -> list[Cell]:
    """For formats where every empty cell has marks, and none that a clue rules out."""
    shape, cells = puzzle.shape, cells_of(puzzle)
    clues = [Cell(cell.given) for cell in cells]

    def marks(index: int) -> tuple[int, ...]:
        possible = candidates(shape, clues, index)
        own = tuple(mark for mark in cells[index].marks if mark in possible)
        return own or candidates(shape, cells, index) or possible

    return [cell if cell.value else Cell(marks=marks(n)) for n, cell in enumerate(cells)]


def from_candidates(cells: Sequence[Cell], shape: Shape) -> list[Cell]:
    """Where clues and lone candidates look alike, it is a candidate if a peer still has it."""
    return [
        Cell(marks=(cell.given,))
        if any(cell.given in cells[peer].marks for peer in ordinary(shape).peers[index])
        else cell
        for index, cell in enumerate(cells)
    ]


def mask_of(values: Iterable[int]) -> int:
    return sum(1 << value - 1 for value in values)


def values_in(mask: int) -> tuple[int, ...]:
    return tuple(bit + 1 for bit in range(mask.bit_length()) if mask >> bit & 1)


def in_groups(items: Sequence[Item], length: int) -> list[Sequence[Item]]:
    return [items[start : start + length] for start in range(0, len(items), length)]
