"""Writes a puzzle in a format, by name."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from sudokulens.puzzle.board import SYMBOLS, Puzzle, digits_of, text_of, values_of
from sudokulens.puzzle.errors import InputError
from sudokulens.puzzle.figure import boxed
from sudokulens.puzzle.formats import killers, links, opensudoku
from sudokulens.puzzle.formats.cells import (
    Cell,
    cells_of,
    in_digits,
    in_groups,
    marks_everywhere,
    puzzle_of,
)
from sudokulens.puzzle.formats.fpuzzles import write_json
from sudokulens.puzzle.formats.iss import write_iss
from sudokulens.puzzle.formats.lines import write_hodoku, write_sukaku
from sudokulens.puzzle.formats.own_json import write_own
from sudokulens.puzzle.formats.regions import write_andoku
from sudokulens.puzzle.formats.samurai import write_samurai
from sudokulens.puzzle.formats.scanning import only_puzzle
from sudokulens.puzzle.formats.solo import write_solo
from sudokulens.puzzle.formats.sudokuwiki import write_sudokuwiki
from sudokulens.puzzle.rules import ordinary
from sudokulens.puzzle.sukaku import allowed_by_marks
from sudokulens.puzzle.wording import listed

_ON_ONE_BOARD = frozenset({"killer", "jigsaw", "diagonal", "windoku"})
_EVERY_KIND = _ON_ONE_BOARD | {"samurai"}


@dataclass(frozen=True)
class Format:
    """`opening` and `closing` go around all the puzzles, and `gap` between two.

    `variants` are the kinds of rules that it has a place for, and `limits` says in words what it
    holds if that is less than every puzzle of those kinds.
    """

    write: Callable[[Puzzle], str]
    only_9x9: bool = False
    gap: str = ""
    opening: str = ""
    closing: str = ""
    variants: frozenset[str] = frozenset()
    limits: str = ""
    only_killers: bool = False


def write(puzzle: Puzzle, name: str) -> str:
    """Return the puzzle's text. Raises InputError if the format can't hold its clues and rules."""
    form, rules = FORMATS[name], puzzle.all_rules
    if form.only_9x9 and puzzle.size != 9:
        raise InputError(f"The format {name} holds only 9x9 puzzles. Try grid or sudokupad.")
    if form.only_killers and not rules.cages:
        raise InputError(f"The format {name} holds only killers.")
    if lacking := [kind for kind in rules.variant_names if kind not in form.variants]:
        raise InputError(
            f"The format {name} can't hold the rules of a {' '.join(lacking)} puzzle. "
            f"These can: {listed(_formats_for(rules.variant_names))}."
        )
    is_sukaku = _is_sukaku(puzzle)
    if name not in ("line", "json") and puzzle.symbols != "0" + SYMBOLS[:15]:
        puzzle = puzzle_of(cells_of(puzzle), puzzle.box, rules=rules)
    text = form.write(puzzle)
    if form.limits and not rules.is_ordinary and not _reads_back(text, puzzle):
        raise InputError(f"The format {name} holds only {form.limits}. Try json.")
    if is_sukaku and not _keeps_candidates(form.opening + text + "\n" + form.closing, puzzle):
        raise InputError(
            f"The format {name} can't hold these pencil marks, which are clues. Try json."
        )
    return text


def _is_sukaku(puzzle: Puzzle) -> bool:
    return bool(puzzle.marks_are_clues and allowed_by_marks(puzzle))


def _formats_for(kinds: list[str]) -> list[str]:
    """The formats that hold every puzzle of these kinds."""
    return [n for n, form in FORMATS.items() if form.variants >= set(kinds) and not form.limits]


def _reads_back(text: str, puzzle: Puzzle) -> bool:
    """Whether the text has the puzzle's clues and rules."""
    try:
        back = only_puzzle(text)
    except InputError:
        return False
    clues, clues_back = (values_of(each.givens, each.symbols) for each in (puzzle, back))
    return clues == clues_back and back.rules == puzzle.rules


def _keeps_candidates(text: str, puzzle: Puzzle) -> bool:
    """Whether the text's clues and marks leave each cell just what the puzzle's do."""
    try:
        return allowed_by_marks(only_puzzle(text)) == allowed_by_marks(puzzle)
    except InputError:
        return False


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


def _line(puzzle: Puzzle) -> str:
    """The clues or, where they alone would pass for another puzzle, the JSON."""
    is_plain = puzzle.all_rules == ordinary(puzzle.shape) and not _is_sukaku(puzzle)
    return puzzle.givens if is_plain else write_own(puzzle)


def _grid(puzzle: Puzzle) -> str:
    return write_samurai(puzzle) if puzzle.shape.is_samurai else boxed(puzzle.givens, puzzle.box)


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
    "line": Format(_line, variants=_EVERY_KIND),
    "json": Format(write_own, variants=_EVERY_KIND),
    "grid": Format(_grid, gap="\n", variants=frozenset({"samurai"})),
    "pencilmarks": Format(lambda puzzle: boxed(_notations(puzzle), puzzle.box), gap="\n"),
    "sdk": Format(_sdk, gap="\n"),
    "sdm": Format(in_digits),
    "sdx": Format(lambda puzzle: _rows(_notations(puzzle), 9, " "), only_9x9=True, gap="\n"),
    "ss": Format(_simple_sudoku, gap="\n"),
    "csv": Format(_csv, gap="\n"),
    "sukaku": Format(write_sukaku, only_9x9=True),
    "hodoku": Format(write_hodoku, only_9x9=True),
    "opensudoku": Format(
        opensudoku.write_game, only_9x9=True, opening=opensudoku.OPENING, closing=opensudoku.CLOSING
    ),
    "fpuzzles-json": Format(write_json, variants=_ON_ONE_BOARD),
    "fpuzzles": Format(links.write_fpuzzles, variants=_ON_ONE_BOARD),
    "sudokupad": Format(links.write_sudokupad, variants=_ON_ONE_BOARD),
    "sudokuwiki": Format(
        write_sudokuwiki,
        only_9x9=True,
        variants=_ON_ONE_BOARD - {"windoku"},
        limits="a jigsaw, both diagonals, or cages with sums all over a board without clues",
    ),
    "sudokuexchange": Format(links.write_exchange, only_9x9=True),
    "solo": Format(
        write_solo,
        variants=_ON_ONE_BOARD - {"windoku"},
        limits="both diagonals or none, regions in one piece, and whole cages with sums all over",
    ),
    "jsudoku": Format(
        killers.write_jsudoku,
        only_9x9=True,
        only_killers=True,
        variants=frozenset({"killer", "diagonal"}),
        limits="cages with sums, both diagonals or none, and no clues",
    ),
    "short-killer": Format(
        killers.write_short_form,
        only_9x9=True,
        only_killers=True,
        variants=frozenset({"killer"}),
        limits="several cages, whose cells touch, and no clues",
    ),
    "andoku": Format(
        write_andoku,
        only_9x9=True,
        variants=_ON_ONE_BOARD - {"killer"},
        limits="regions, and either both diagonals or the windows",
    ),
    "iss": Format(write_iss, only_9x9=True, variants=_ON_ONE_BOARD),
}
