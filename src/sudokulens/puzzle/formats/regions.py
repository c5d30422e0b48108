"""Regions in place of the boxes, and the maps that write them as a symbol a cell."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Iterable
from dataclasses import replace
from math import isqrt

from sudokulens.puzzle.board import BLANKS, Puzzle
from sudokulens.puzzle.errors import InputError
from sudokulens.puzzle.formats.other_rules import StatedPuzzle, with_parts
from sudokulens.puzzle.houses import DIAGONALS, boxes
from sudokulens.puzzle.rules import Rules
from sudokulens.puzzle.shape import DEFAULT_BOXES, shape_of

Region = frozenset[int]
SUMOCUE = re.compile(r"SumoCueV1\S*+")
_ANDOKU_RULES = {"P": "Andoku's percent regions", "C": "Andoku's colours"}
# A 9x9 map in digits starts so, since r1c1 shares its region with r1c2 or r2c1. No solution does.
# Where that cell is mistyped, the same holds from the next one on.
MAP_START = r".?(?P<label>[0-9])(?:.{8})?(?P=label)"
_SEPARATOR = r"""["' ]*+[|,;\t]["' ]*+"""  # Andoku's is the bar, and a spreadsheet's the others.
# The clues, then the regions or nothing, and a letter for a further rule.
ANDOKU = re.compile(
    rf"(?<![\w.])([0-9.]{{81}}){_SEPARATOR}((?={MAP_START})[0-9]{{70,90}}|)"
    rf"""{_SEPARATOR}([XHPC])(?![^\s,;|"'])"""
)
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
    """Whether the text cuts a board into regions, perhaps with a slip in their sizes.

    A solution's equal digits never touch, and a puzzle has more blanks than a region has cells.
    """
    size = isqrt(len(text))
    if size not in DEFAULT_BOXES or max(Counter(text).values()) > size + size // 3:
        return False
    touching = sum(a == b for step in (1, size) for a, b in zip(text, text[step:], strict=False))
    return touching >= len(text) / 2


def with_map(puzzle: Puzzle, region_map: str) -> StatedPuzzle:
    """Return the puzzle with the boxes that the map draws, or as a jigsaw. Its other rules stay."""
    if box := box_among(regions_of(region_map), puzzle.size):
        puzzle = puzzle.under(replace(puzzle.all_rules, shape=shape_of(*box)))
    return with_parts(puzzle, regions=region_map)


def map_in_digits(rules: Rules) -> str:
    """Return a 9x9 jigsaw's map in 1 to 9, or "" if the rules have no regions."""
    return (rules.regions or "").translate(str.maketrans("ABCDEFGHI", "123456789"))


def read_andoku(text: str) -> StatedPuzzle:
    """Return the puzzle of `clues|regions|flag`, where X is the diagonals and H the windows."""
    [(clues, region_map, _, flag)] = ANDOKU.findall(text)
    stated = with_parts(
        Puzzle(clues),
        regions=region_map or None,
        diagonals=DIAGONALS if flag == "X" else (),
        windows=flag == "H",
    )
    return replace(stated, added=[_ANDOKU_RULES[flag]] if flag in _ANDOKU_RULES else [])


def write_andoku(puzzle: Puzzle) -> str:
    rules = puzzle.all_rules
    flag = "X" if rules.diagonals else "H" if rules.windows else ""
    return f"{puzzle.givens}|{map_in_digits(rules)}|{flag}".rstrip("|")


def read_sumocue(text: str) -> StatedPuzzle:
    """Return the jigsaw of SumoCue's string, where `=7J0` is a clue and its region."""
    if not re.fullmatch(r"SumoCueV1(?:=[0-9]J[0-8]){81}", text):
        raise InputError("Of SumoCue's strings, only a whole jigsaw without cages can be read.")
    clues, labels = zip(*re.findall("=(.)J(.)", text), strict=True)
    return with_parts(Puzzle("".join(clues)), regions=labels)


def mapped_puzzle_on(line: str) -> StatedPuzzle | None:
    """The puzzle, if the line holds both its clues and a map of regions."""
    fields = _FIELD.findall(line)
    if len(fields) < 2 or not (region_map := next(filter(is_map, fields), None)):
        return None
    boards = [field for field in fields if len(field) == len(region_map) and field != region_map]
    with_blanks = [board for board in boards if set(board) & set(BLANKS)]
    return with_map(Puzzle((with_blanks or boards)[0]), region_map) if boards else None
