"""The two strings in which forums pass killers around: JSudoku's long one, and the short form."""

from __future__ import annotations

import re
from collections import defaultdict
from string import ascii_lowercase, ascii_uppercase, digits

from sudokulens.puzzle.board import Puzzle
from sudokulens.puzzle.errors import InputError
from sudokulens.puzzle.formats.cages import cage_numbers, sums_by_cell
from sudokulens.puzzle.formats.other_rules import StatedPuzzle, with_parts
from sudokulens.puzzle.houses import DIAGONALS
from sudokulens.puzzle.shape import CLASSIC

JSUDOKU = re.compile(r"(?<![^\W_])[0-9]x[0-9]:[a-z]*+:k:[0-9: ]*[0-9:]", re.IGNORECASE)
SHORT_FORM = re.compile(
    r"""(?<![0-9A-Za-jv<>^`',.])
    (?=(?:[^\s<>^]{0,80}+[<>^]){3})                 # Several arrows, since one may be a slip,
    (?=[^\sA-Z<]{0,80}+(?:[A-Z]|<\S{0,80}?[A-Z^]))  # and more than a puzzle with one as its blank.
    [0-9A-Za-jv<>^`',.]{70,120}+(?![^\s;:|"\#])""",
    re.VERBOSE,
)
_NO_CLUES = "." * CLASSIC.cell_count
_CAGE_NUMBERS = 256  # JSudoku writes a cell as its cage's sum times this, plus the cage's number.
_SUMS = digits + ascii_uppercase + ascii_lowercase[:10]  # The short form's sign for 0 to 45.
_ARROWS = {
    "<": (0, -1), "^": (-1, 0), ">": (0, 1), "v": (1, 0),
    "`": (-1, -1), "'": (-1, 1), ",": (1, -1), ".": (1, 1),
}  # fmt: skip


def read_jsudoku(text: str) -> StatedPuzzle:
    """Return the killer of a string such as `3x3:d:k:7707:21:...`, where `d` is the diagonals."""
    boxes, options, _, *fields = text.lower().replace(" ", "").removesuffix(":").split(":")
    if boxes != "3x3" or options not in ("", "d"):
        raise InputError(f"Of JSudoku's kinds, {boxes}:{options[:9]}:k can't be read here.")
    if len(fields) != CLASSIC.cell_count or not all(0 < len(field) < 7 for field in fields):
        raise InputError(
            f"JSudoku's string has a number for each of 81 cells, and this has {len(fields)}."
        )
    members = defaultdict(list)
    for cell, field in enumerate(fields):
        members[divmod(int(field), _CAGE_NUMBERS)].append(cell)
    cages = [(total, cells) for (total, _), cells in members.items() if total]
    return with_parts(Puzzle(_NO_CLUES), diagonals=DIAGONALS if options else (), cages=cages)


def write_jsudoku(puzzle: Puzzle) -> str:
    rules = puzzle.all_rules
    sum_of = {cell: cage.sum or 0 for cell, cage in rules.cage_of.items()}
    numbers = (sum_of.get(c, 0) * _CAGE_NUMBERS + n for c, n in enumerate(cage_numbers(rules)))
    return f"3x3:{'d' * bool(rules.diagonals)}:k:{''.join(f'{number}:' for number in numbers)}"


def read_short_form(text: str) -> StatedPuzzle:
    """Return the killer in which one cell of each cage has the sum, and the others point to it."""
    count = CLASSIC.cell_count
    # A comma is an arrow, but may also part the killer from a name before it or a rating after.
    if len(text) > count and re.fullmatch(r"[^<>^]*,", text[:-count]):
        text = text[-count:]
    elif re.fullmatch(r",[^<>^]*", text[count:]):
        text = text[:count]
    if len(text) != count:
        raise InputError(f"A killer's short form has {count} characters, and this has {len(text)}.")
    members = defaultdict(list)
    for cell in range(count):
        members[_head_of(cell, text)].append(cell)
    cages = [
        (_SUMS.index(text[head]) or None, cells)
        for head, cells in members.items()
        if text[head] != "0" or len(cells) > 1  # A lone 0 is a cell in no cage.
    ]
    return with_parts(Puzzle(_NO_CLUES), cages=cages)


def write_short_form(puzzle: Puzzle) -> str:
    signs = [_SUMS[total] for total in sums_by_cell(puzzle.all_rules)]
    for cage in puzzle.all_rules.cages:
        reached = [cage.cells[0]]
        while links := [
            (cell, arrow)
            for arrow in _ARROWS
            for cell in cage.cells
            if cell not in reached and _pointed_at(cell, arrow) in reached
        ]:
            cell, signs[cell] = links[0]
            reached.append(cell)
    return "".join(signs)


def _pointed_at(cell: int, arrow: str) -> int | None:
    (row, column), (down, right) = CLASSIC.places[cell], _ARROWS[arrow]
    return CLASSIC.cell_at.get((row + down, column + right))


def _head_of(cell: int, text: str) -> int:
    """Return the cell with the sum, to which the arrows lead from this one."""
    passed = set()
    while text[cell] in _ARROWS:
        passed.add(cell)
        target = _pointed_at(cell, text[cell])
        if target is None or target in passed:
            where = "off the board" if target is None else "round in a circle"
            raise InputError(f"The killer's arrow at {CLASSIC.cell_name(cell)} leads {where}.")
        cell = target
    return cell
