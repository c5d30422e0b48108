"""The links of SudokuWiki's solvers: ordinary, X, windoku, jigsaw and killer."""

from __future__ import annotations

import re
from collections import defaultdict
from dataclasses import replace
from string import ascii_lowercase, digits

from sudokulens.puzzle.board import Puzzle
from sudokulens.puzzle.errors import InputError
from sudokulens.puzzle.formats.addresses import board_in, data_in, parameter
from sudokulens.puzzle.formats.cages import (
    cage_numbers,
    cages_with_sums,
    connected_groups,
    sums_by_cell,
)
from sudokulens.puzzle.formats.cells import (
    Cell,
    cells_of,
    in_digits,
    mask_of,
    puzzle_of,
    values_in,
)
from sudokulens.puzzle.formats.other_rules import StatedPuzzle, with_parts
from sudokulens.puzzle.formats.regions import map_in_digits
from sudokulens.puzzle.houses import DIAGONALS
from sudokulens.puzzle.rules import Cage, Rules
from sudokulens.puzzle.shape import CLASSIC

# What stands after the ? of a jigsaw's or a killer's link is also passed around by itself.
BARE_STRING = re.compile(
    r"(?<!\S)(?:shape=[0-9]++&bd=\S++|bd=\S*?&(?:shape|jigmap)=\S++"
    r"|(?:bd=)?(?:[1-9]{81},[0-9]{162}|[0-9a-v]{162},[0-9a-v]{162})(?:&\S++)?(?!\S))"
)
_SITE = "https://www.sudokuwiki.org"
_PAGES = re.compile(r"sudokux|windoku|colou?r|jigsaw|killer|kenken|kendoku|str8ts")
# By the first letter of a packed board.
_PACKED_KINDS = {
    "X": "sudokux", "W": "windoku", "C": "Colour Sudoku", "J": "a packed jigsaw",
    "L": "packed killer cages", "M": "packed killer cages in a jigsaw",
}  # fmt: skip
_ADDED_RULES = {"Colour Sudoku", "colour", "color"}
_KILLER = re.compile(r"([0-9a-z]{81,}),([0-9a-z]{100,})", re.IGNORECASE)
_OWN_SHAPE = "33"  # Its regions follow in `jigmap`. Those of lower numbers are kept on the site.
_BASE_36 = digits + ascii_lowercase
_EVERY_MARK = 511
_COLOURS = "1234"
_DAMAGED = "The link is damaged or cut short: its board takes 162 characters."


def read_sudokuwiki(address: str) -> StatedPuzzle:
    """Return a link's puzzle. Its page, or the first letter of a packed board, names a variant."""
    names = _PAGES.findall(address.partition("?")[0].lower())
    data, cages = data_in(address, "bd"), list[Cage]()
    if (header := re.match(r"([A-Z])9B", data)) and header[1] != "S":
        names = [_PACKED_KINDS.get(header[1], f"SudokuWiki's type {header[1]}")]
    if not header and (killer := _KILLER.match(data)):
        puzzle, cages = _killer(*killer.groups())
    elif "killer" in names:
        raise InputError("A killer's link has 81 colours, a comma and 162 digits.")
    else:
        puzzle = _board(board_in(data), [n for n in names if n not in ("sudokux", "windoku")])

    region_map, shape = (board_in(parameter(address, name)) for name in ("jigmap", "shape"))
    if not region_map and shape not in ("", "0"):
        lacking = "a jigsaw without its jigmap" if shape == _OWN_SHAPE else f"stock jigsaw {shape}"
        names = [lacking, *(name for name in names if name != "jigsaw")]
    stated = with_parts(
        puzzle,
        regions=region_map or None,
        diagonals=DIAGONALS if "sudokux" in names else (),
        windows="windoku" in names,
        cages=cages,
    )
    is_read = {"sudokux": True, "windoku": True, "jigsaw": region_map, "killer": cages}
    unread = [name for name in names if not is_read.get(name)]
    if _ADDED_RULES.issuperset(unread):
        return replace(stated, added=unread)
    return replace(stated, replacing=unread)


def read_bare_string(text: str) -> StatedPuzzle:
    return read_sudokuwiki(f"?{text}" if "bd=" in text else f"?bd={text}")


def write_sudokuwiki(puzzle: Puzzle) -> str:
    """Return a link to the solver for its kind. Only an ordinary one has entries and marks."""
    rules, board = puzzle.all_rules, in_digits(puzzle)
    if rules.cages:
        sums = "".join(f"{total:02}" for total in sums_by_cell(rules))
        return f"{_SITE}/killersudoku.aspx?bd={_colours(rules)},{sums}"
    if rules.regions:
        return f"{_SITE}/jigsaw.aspx?shape={_OWN_SHAPE}&bd={board}&jigmap={map_in_digits(rules)}"
    if rules.diagonals:
        return f"{_SITE}/sudokux.aspx?bd={board}"
    if puzzle.marks or puzzle.entries.strip("."):
        numbers = (
            cell.given
            or (cell.entry and cell.entry + 9)
            or (mask_of(cell.marks) or _EVERY_MARK) + 18
            for cell in cells_of(puzzle)
        )
        board = "S9B" + "".join(
            _BASE_36[number // 36] + _BASE_36[number % 36] for number in numbers
        )
    return f"{_SITE}/sudoku.htm?bd={board}"


def _killer(first: str, second: str) -> tuple[Puzzle, list[Cage]]:
    """The parts are colours and sums or, in mid-solve, both of those and then the candidates."""
    if len(first) == CLASSIC.cell_count:
        puzzle, colours, sums = (
            Puzzle("." * len(first)),
            list(map(ord, first)),
            _numbers(second, 10),
        )
    else:
        puzzle, numbers = _board(second, []), _numbers(first, 32)
        colours, sums = [number % 8 for number in numbers], [number // 8 for number in numbers]
    groups = connected_groups(CLASSIC, lambda one, other: colours[one] == colours[other])
    return puzzle, cages_with_sums(CLASSIC, groups, sums)


def _colours(rules: Rules) -> str:
    """Return a colour a cell, which differs between any two cages that touch."""
    numbers = cage_numbers(rules)
    # A cage in several pieces counts as several. The map is then flat, and four colours suffice.
    pieces = connected_groups(CLASSIC, lambda one, other: numbers[one] == numbers[other])
    piece_of = {cell: piece for piece, cells in enumerate(pieces) for cell in cells}
    touching: dict[int, set[int]] = defaultdict(set)
    for cell, piece in piece_of.items():
        touching[piece] |= {piece_of[other] for other in CLASSIC.neighbours[cell]} - {piece}

    def completed(chosen: dict[int, str]) -> dict[int, str] | None:
        free = {
            piece: set(_COLOURS) - {chosen.get(other) for other in others}
            for piece, others in touching.items()
            if piece not in chosen
        }
        if not free:
            return chosen
        piece = min(free, key=lambda piece: (len(free[piece]), -len(touching[piece])))
        tries = (completed(chosen | {piece: colour}) for colour in sorted(free[piece]))
        return next(filter(None, tries), None)

    colour_of = completed({})
    assert colour_of
    return "".join(colour_of[piece_of[cell]] for cell in range(CLASSIC.cell_count))


def _board(board: str, other_kinds: list[str]) -> Puzzle:
    try:
        return _unpacked(board)
    except InputError:
        if not other_kinds or other_kinds == ["jigsaw"]:
            raise
        raise InputError(
            f"This link holds a variant ({other_kinds[0]}) that can't be read."
        ) from None


def _unpacked(board: str) -> Puzzle:
    if re.match(r"[A-Z]9B", board):
        return puzzle_of([
            Cell(n) if n <= 9 else Cell(entry=n - 9) if n <= 18 else _marked(n - 18)
            for n in _numbers(board[3:], 36)
        ])  # fmt: skip
    if len(board) < 120:
        return Puzzle(board, box=(3, 3))
    masks = [divmod(number, 2) for number in _numbers(board, 32)]
    if any(is_clue and mask.bit_count() != 1 for mask, is_clue in masks):
        raise InputError("The link is damaged: a clue in it is not one digit.")
    return puzzle_of([Cell(m.bit_length()) if is_clue else _marked(m) for m, is_clue in masks])


def _marked(mask: int) -> Cell:
    return Cell() if mask == _EVERY_MARK else Cell(marks=values_in(mask))


def _numbers(board: str, base: int) -> list[int]:
    if len(board) != 162 or not set(board.lower()) <= set(_BASE_36[:base]):
        raise InputError(_DAMAGED)
    return [int(board[start : start + 2], base) for start in range(0, 162, 2)]
