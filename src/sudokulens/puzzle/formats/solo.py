"""The game ids of Simon Tatham's Solo, such as `3x3x:f9a7_5b...`.

Before the colon stand the boxes' height and width, or a jigsaw's size and `j`, then `x` for the
diagonals and `k` for a killer. After it stand, with commas: the clues, a jigsaw's walls, and a
killer's walls and sums.
"""

from __future__ import annotations

import re
from collections.abc import Hashable, Sequence
from itertools import groupby
from string import ascii_lowercase

from sudokulens.puzzle.board import Puzzle, shape_for, values_of
from sudokulens.puzzle.errors import InputError
from sudokulens.puzzle.formats.cages import (
    cage_numbers,
    cages_with_sums,
    connected_groups,
    sums_by_cell,
)
from sudokulens.puzzle.formats.cells import Cell, puzzle_of
from sudokulens.puzzle.formats.other_rules import StatedPuzzle, with_parts
from sudokulens.puzzle.houses import DIAGONALS
from sudokulens.puzzle.shape import DEFAULT_BOXES, Shape

_PARAMETERS = r"(?<![^\W_])([0-9]{1,2})(?:x([0-9]{1,2})|(?=j))((?:[jxka]|[rm]d?[0-9]|d[a-z])*+)"
GAME_ID = re.compile(
    rf"""{_PARAMETERS}
    (?: \#[0-9]{{6,}}                               # a seed,
      | :(?=z|[a-z,]*+[0-9_])                       # or no mere word, but
        ((?:[a-z]|[0-9]{{1,2}}+_?)++(?:,\w++)*+)    # the clues and any further parts
    )(?![\w*-]|\.[\w.])""",
    re.VERBOSE | re.ASCII,
)
_RUNS = "_" + ascii_lowercase  # The sign for each length of a run, from 0.
_LONG_RUN = 26  # of a `z`
_DAMAGED = "This game id of Solo is damaged or cut short: {}."


def read_solo(game_id: str) -> StatedPuzzle:
    """Return the puzzle of a game id. Raises InputError if it is none, or a damaged one."""
    if not (match := GAME_ID.fullmatch(game_id.strip())):
        raise InputError("This is no game id of Solo.")
    height, width, options, description = match.groups()
    if description is None:
        raise InputError("This is a random seed of Solo, which holds no puzzle: copy the game id.")
    kinds = re.sub("d[a-z]", "", options)  # Without the difficulty.
    size = int(height) * int(width or 1)
    if size not in DEFAULT_BOXES:
        sizes = ", ".join(map(str, DEFAULT_BOXES))
        raise InputError(f"This puzzle of Solo is {size}x{size}, and the sizes here are {sizes}.")
    shape = shape_for(size**2, None if "j" in kinds else (int(height), int(width)))

    clues, *parts = description.split(",")
    if len(parts) != (needed := ("j" in kinds) + 2 * ("k" in kinds)):
        raise InputError(_DAMAGED.format(f"it needs {needed + 1} parts, with commas between"))
    regions, cages = None, []
    if "j" in kinds:
        first_of = {cell: group[0] for group in _groups(parts[0], shape) for cell in group}
        regions = [first_of[cell] for cell in range(shape.cell_count)]
    if "k" in kinds:
        cages = cages_with_sums(shape, _groups(parts[-2], shape), _numbers(parts[-1], shape))
    return with_parts(
        puzzle_of([Cell(value) for value in _numbers(clues, shape)], shape.box),
        regions=regions,
        diagonals=DIAGONALS if "x" in kinds else (),
        cages=cages,
    )


def write_solo(puzzle: Puzzle) -> str:
    rules, shape = puzzle.all_rules, puzzle.shape
    board = f"{shape.size}j" if rules.regions else f"{shape.box_rows}x{shape.box_columns}"
    parts = [_numbers_as_text(values_of(puzzle.givens, puzzle.symbols))]
    if rules.regions:
        parts.append(_walls_as_text(rules.regions, shape))
    if rules.cages:
        parts += [_walls_as_text(cage_numbers(rules), shape), _numbers_as_text(sums_by_cell(rules))]
    return f"{board}{'x' * bool(rules.diagonals)}{'k' * bool(rules.cages)}:{','.join(parts)}"


def _numbers(text: str, shape: Shape) -> list[int]:
    """Return a number a cell. A letter stands for a run of zeros, and `_` parts two numbers."""
    numbers = []
    for token in re.findall("[0-9]{1,3}|[a-z]", text):
        numbers += [int(token)] if token.isdigit() else [0] * _RUNS.index(token)
    if len(numbers) != shape.cell_count:
        count = f"its numbers fill {len(numbers)} cells, and the board has {shape.cell_count}"
        raise InputError(_DAMAGED.format(count))
    return numbers


def _numbers_as_text(numbers: Sequence[int]) -> str:
    text = ""
    for is_filled, run in groupby(numbers, bool):
        if is_filled:
            text += "_".join(map(str, run))
        else:
            long_runs, rest = divmod(len(list(run)), _LONG_RUN)
            text += "z" * long_runs + _RUNS[rest].strip("_")
    return text


def _pairs(shape: Shape) -> list[tuple[int, int]]:
    """Return the neighbours in Solo's order: along each row, and then down each column."""
    size = shape.size
    steps = [(line, step) for line in range(size) for step in range(size - 1)]
    across = [(row * size + step, row * size + step + 1) for row, step in steps]
    return across + [(step * size + column, (step + 1) * size + column) for column, step in steps]


def _groups(walls: str, shape: Shape) -> list[list[int]]:
    """Return the groups of cells that the walls enclose.

    Each sign is a run of open pairs and then a wall, but `z` has no wall. Solo reads that as 26
    pairs and writes it for 25, so the length decides.
    """
    pairs = _pairs(shape)
    for long_run in (_LONG_RUN, _LONG_RUN - 1) if set(walls) <= set(_RUNS) else ():
        is_open = []
        for sign in walls[: len(pairs) + 2]:
            is_open += [True] * long_run if sign == "z" else [True] * _RUNS.index(sign) + [False]
        if len(is_open) == len(pairs) + 1:  # A last wall closes the list.
            joined = {
                pair for pair, has_no_wall in zip(pairs, is_open, strict=False) if has_no_wall
            }
            break
    else:
        raise InputError(_DAMAGED.format("its walls don't fit the board"))
    return connected_groups(shape, lambda one, other: (min(one, other), max(one, other)) in joined)


def _walls_as_text(labels: Sequence[Hashable], shape: Shape) -> str:
    edges = "".join("." if labels[one] == labels[other] else "|" for one, other in _pairs(shape))
    runs = (divmod(len(run), _LONG_RUN) for run in edges.split("|"))
    return "".join("z" * long_runs + _RUNS[rest] for long_runs, rest in runs)
