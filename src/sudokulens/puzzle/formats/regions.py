"""Regions in place of the boxes, and the maps that write them as a symbol a cell."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Iterable
from math import isqrt

from sudokulens.puzzle.board import BLANKS, Puzzle
from sudokulens.puzzle.formats.other_rules import StatedPuzzle
from sudokulens.puzzle.houses import boxes
from sudokulens.puzzle.shape import DEFAULT_BOXES, shape_of

Region = frozenset[int]
IRREGULAR = "irregular boxes"
# A 9x9 map in digits starts so, since r1c1 shares its region with r1c2 or r2c1. No solution does.
MAP_START = "|".join(f"{digit}(?:{digit}|.{{8}}{digit})" for digit in range(1, 10))
_FIELD = re.compile(r"[\w.*-]{16,}")


def regions_of(labels: Iterable[Hashable]) -> set[Region]:
    """The groups of cells that share a label."""
    cells = defaultdict(list)
    for cell, label in enumerate(labels):
        cells[label].append(cell)
    return set(map(frozenset, cells.values()))


def boxes_of(box: tuple[int, int]) -> set[Region]:
    shape = shape_of(*box)
    return {frozenset(each.cells) for each in boxes(shape)}


def box_among(regions: Collection[Region], size: int) -> tuple[int, int] | None:
    """The shape of the ordinary boxes, wide or tall, if the regions include them all."""
    height, width = DEFAULT_BOXES[size]
    shapes = (height, width), (width, height)
    return next((box for box in shapes if boxes_of(box).issubset(regions)), None)


def is_map(text: str) -> bool:
    """Whether the text cuts a board into equal regions. A solution's equal digits never touch."""
    size = isqrt(len(text))
    if size not in DEFAULT_BOXES or list(Counter(text).values()) != [size] * size:
        return False
    touching = sum(a == b for step in (1, size) for a, b in zip(text, text[step:], strict=False))
    return touching >= len(text) / 2


def with_map(puzzle: Puzzle, region_map: str) -> StatedPuzzle:
    """The puzzle with the boxes that the map draws, or as a jigsaw if those aren't ordinary."""
    if box := box_among(regions_of(region_map), puzzle.size):
        return StatedPuzzle(
            Puzzle(puzzle.givens, puzzle.entries, puzzle.marks, box, puzzle.symbols)
        )
    return StatedPuzzle(puzzle, replacing=[f"a jigsaw's {IRREGULAR}"])


def mapped_puzzle_on(line: str) -> StatedPuzzle | None:
    """The puzzle, if the line holds both its clues and a map of regions."""
    fields = _FIELD.findall(line)
    if len(fields) < 2 or not (region_map := next(filter(is_map, fields), None)):
        return None
    boards = [field for field in fields if len(field) == len(region_map) and field != region_map]
    with_blanks = [board for board in boards if set(board) & set(BLANKS)]
    return with_map(Puzzle((with_blanks or boards)[0]), region_map) if boards else None
