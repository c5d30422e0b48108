"""Turns a puzzle into another with the same logic, by a symmetry that keeps its rules."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import product
from random import Random
from typing import TypeVar

from sudokulens.puzzle.board import Puzzle
from sudokulens.puzzle.rule_checks import checked
from sudokulens.puzzle.rules import Rules
from sudokulens.puzzle.shape import Shape

_Item = TypeVar("_Item")


def is_symmetric(board: str) -> bool:
    """Return whether a half turn leaves the pattern of filled cells as it is."""
    filled = [symbol != "." for symbol in board]
    return filled == filled[::-1]


def shuffled(puzzle: Puzzle, random: Random) -> Puzzle:
    """Return the puzzle with its cells moved and its digits renamed, entries and marks included.

    An ordinary puzzle's bands, stacks and lines trade places. A variant is only turned or
    mirrored, and a killer's digits only reversed. A symmetric pattern of clues stays symmetric.
    """
    rules, shape, symbols = puzzle.all_rules, puzzle.shape, puzzle.symbols
    if rules.is_ordinary:
        sources = _mixed_lines(shape, random, is_symmetric(puzzle.givens))
    else:
        sources = in_random_order(_turns_and_mirrors(rules), random)[0]
    is_reversed = bool(rules.cages) and random.random() < 0.5
    if rules.cages:
        new_symbols = symbols[::-1] if is_reversed else symbols
    else:
        new_symbols = "".join(in_random_order(symbols, random))
    renaming = str.maketrans(symbols, new_symbols)
    target_of = {source: cell for cell, source in enumerate(sources)}

    def moved(board: str) -> str:
        return "".join(board[source] for source in sources)

    def new_sum(total: int | None, count: int) -> int | None:
        return count * (shape.size + 1) - total if total and is_reversed else total

    return Puzzle(
        moved(puzzle.givens).translate(renaming),
        moved(puzzle.entries).translate(renaming),
        {
            shape.cell_name(target_of[shape.cell_named(name)]): marks.translate(renaming)
            for name, marks in puzzle.marks.items()
        },
        puzzle.box,
        symbols,
        checked(
            shape,
            regions=rules.regions and moved(rules.regions),
            diagonals=rules.diagonals,
            windows=rules.windows,
            cages=[
                (new_sum(total, len(cells)), [target_of[cell] for cell in cells])
                for total, cells in rules.cages
            ],
        ),
        marks_are_clues=puzzle.marks_are_clues,
    )


def in_random_order(items: Iterable[_Item], random: Random) -> list[_Item]:
    """Return a new list of the items, in an order that the seed alone decides.

    The stock stores seeds of shuffles, and only `random()` is the same in every version of Python.
    """
    return sorted(items, key=lambda _: random.random())


def _mixed_lines(shape: Shape, random: Random, keep_symmetry: bool) -> list[int]:
    """Return the cell that moves into each cell, when lines trade places but boxes stay whole."""
    rows = _line_order(shape.size, shape.box_rows, random, keep_symmetry)
    columns = _line_order(shape.size, shape.box_columns, random, keep_symmetry)
    if shape.box_rows == shape.box_columns and random.random() < 0.5:
        return [shape.cell_at[row, column] for column in columns for row in rows]
    return [shape.cell_at[row, column] for row in rows for column in columns]


def _line_order(size: int, width: int, random: Random, keep_symmetry: bool) -> list[int]:
    """Return the lines in a random order in which each band of `width` stays together."""
    count = size // width
    if not keep_symmetry:
        bands = in_random_order(range(count), random)
        return [band * width + at for band in bands for at in in_random_order(range(width), random)]
    bands = _mirrored_order(count, random)
    first = [
        b * width + at for b in bands[: count // 2] for at in in_random_order(range(width), random)
    ]
    middle = [count // 2 * width + at for at in _mirrored_order(width, random)] if count % 2 else []
    return [*first, *middle, *(size - 1 - line for line in reversed(first))]


def _mirrored_order(count: int, random: Random) -> list[int]:
    """Return 0 to `count - 1` in a random order in which opposite numbers stay opposite."""
    half = count // 2
    first = [
        in_random_order([at, count - 1 - at], random)[0]
        for at in in_random_order(range(half), random)
    ]
    return [*first, *[half] * (count % 2), *(count - 1 - at for at in reversed(first))]


def _turns_and_mirrors(rules: Rules) -> list[list[int]]:
    """Return, for each turn or mirror that keeps the houses, the cell that moves into each cell.

    Regions and cages don't count, since they move with their cells.
    """
    shape, last = rules.shape, rules.shape.side - 1
    fixed = {frozenset(house.cells) for house in rules.houses if house.kind != "region"}
    found: list[list[int]] = []
    for upside_down, mirrored, transposed in product((False, True), repeat=3):
        places = [
            (last - r if upside_down else r, last - c if mirrored else c) for r, c in shape.places
        ]
        sources = [shape.cell_at[(c, r) if transposed else (r, c)] for r, c in places]
        if {frozenset(sources[cell] for cell in house) for house in fixed} == fixed:
            found.append(sources)
    return found
