"""Writes a puzzle in a format, by name."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from sudokulens.puzzle.board import SYMBOLS, Puzzle, digits_of, text_of
from sudokulens.puzzle.errors import InputError
from sudokulens.puzzle.figure import boxed
from sudokulens.puzzle.formats import links, opensudoku
from sudokulens.puzzle.formats.cells import Cell, cells_of, in_groups, marks_everywhere, puzzle_of
from sudokulens.puzzle.formats.fpuzzles import write_json
from sudokulens.puzzle.formats.lines import write_hodoku, write_sukaku
from sudokulens.puzzle.formats.scanning import only_puzzle


@dataclass(frozen=True)
class Format:
    """`opening` and `closing` go around all the puzzles, and `gap` between two."""

    write: Callable[[Puzzle], str]
    only_9x9: bool = False
    gap: str = ""
    opening: str = ""
    closing: str = ""


def write(puzzle: Puzzle, name: str) -> str:
    if FORMATS[name].only_9x9 and puzzle.size != 9:
        raise InputError(f"The format {name} holds only 9x9 puzzles. Try grid or sudokupad.")
    is_kept = name == "line" or puzzle.symbols == "0" + SYMBOLS[:15]
    return FORMATS[name].write(puzzle if is_kept else puzzle_of(cells_of(puzzle), puzzle.box))


def losses(puzzle: Puzzle, name: str, written: str) -> list[str]:
    """What of the puzzle doesn't come back from `written`."""
    is_plain = SYMBOLS.startswith(puzzle.symbols) and puzzle.box[0] <= puzzle.box[1]
    if is_plain and not puzzle.marks and not puzzle.entries.strip("."):
        return []
    try:
        back = only_puzzle(FORMATS[name].opening + written + "\n" + FORMATS[name].closing)
    except InputError:  # Without clues, nothing ties a later grid to the first.
        back = Puzzle(puzzle.givens, box=puzzle.box, symbols=puzzle.symbols)
    pairs = list(zip(cells_of(puzzle), cells_of(back), strict=True))
    lost = {
        "the entries": any(ours.entry != theirs.entry for ours, theirs in pairs),
        "the pencil marks": bool(puzzle.marks) and not back.marks,
        "the boxes' shape": back.box != puzzle.box,
        f"the symbols {puzzle.symbols}, which it numbers from 1": back.symbols != puzzle.symbols,
    }
    return [what for what, is_lost in lost.items() if is_lost]


def _rows(cells: Sequence[str], size: int, separator: str = "") -> str:
    return "\n".join(separator.join(row) for row in in_groups(cells, size))


def _sdk(puzzle: Puzzle) -> str:
    clues = _rows(puzzle.givens, puzzle.size)
    if not puzzle.entries.strip("."):
        return clues
    return f"[Puzzle]\n{clues}\n[State]\n{_rows(digits_of(puzzle), puzzle.size)}"


def _csv(puzzle: Puzzle) -> str:
    return _rows([str(cell.given) for cell in cells_of(puzzle)], puzzle.size, ",")


def _notation(cell: Cell, symbols: str) -> str:
    if cell.value:
        return "u" * (not cell.given) + symbols[cell.value - 1]
    marks = text_of(cell.marks, symbols)
    return f"({marks})" if len(marks) == 1 else marks or "."


def _notations(puzzle: Puzzle) -> list[str]:
    return [_notation(cell, puzzle.symbols) for cell in marks_everywhere(puzzle)]


def _simple_sudoku(puzzle: Puzzle) -> str:
    boards = dict.fromkeys([puzzle.givens, digits_of(puzzle)])
    grids = [boxed(board, puzzle.box, space="") for board in boards]
    return "\n\n".join(grids + [boxed(_notations(puzzle), puzzle.box)] * bool(puzzle.marks))


FORMATS = {
    "line": Format(lambda puzzle: puzzle.givens),
    "grid": Format(lambda puzzle: boxed(puzzle.givens, puzzle.box), gap="\n"),
    "pencilmarks": Format(lambda puzzle: boxed(_notations(puzzle), puzzle.box), gap="\n"),
    "sdk": Format(_sdk, gap="\n"),
    "sdm": Format(links.in_digits),
    "sdx": Format(lambda puzzle: _rows(_notations(puzzle), 9, " "), only_9x9=True, gap="\n"),
    "ss": Format(_simple_sudoku, gap="\n"),
    "csv": Format(_csv, gap="\n"),
    "sukaku": Format(write_sukaku, only_9x9=True),
    "hodoku": Format(write_hodoku, only_9x9=True),
    "opensudoku": Format(
        opensudoku.write_game, only_9x9=True, opening=opensudoku.OPENING, closing=opensudoku.CLOSING
    ),
    "fpuzzles-json": Format(write_json),
    "fpuzzles": Format(links.write_fpuzzles),
    "sudokupad": Format(links.write_sudokupad),
    "sudokuwiki": Format(links.write_sudokuwiki, only_9x9=True),
    "sudokuexchange": Format(links.write_exchange, only_9x9=True),
}
