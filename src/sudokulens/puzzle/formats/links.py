"""Links that carry a puzzle. They are decoded here, and never fetched."""

from __future__ import annotations

import re
from collections.abc import Collection
from dataclasses import replace
from itertools import islice
from string import ascii_lowercase, ascii_uppercase, digits
from urllib.parse import quote, unquote

from sudokulens.puzzle.board import SYMBOLS, Puzzle, text_of, values_of
from sudokulens.puzzle.errors import InputError
from sudokulens.puzzle.formats import lzstring
from sudokulens.puzzle.formats.cells import Cell, cells_of, mask_of, puzzle_of, values_in
from sudokulens.puzzle.formats.fpuzzles import read_abbreviated, read_json, write_json
from sudokulens.puzzle.formats.lines import puzzle_in_field, puzzle_on
from sudokulens.puzzle.formats.other_rules import StatedPuzzle, variants_named
from sudokulens.puzzle.formats.records import ONE_A_LINE, NoPuzzleError
from sudokulens.puzzle.formats.regions import mapped_puzzle_on

_SITES = (
    r"sudokuwiki\.org|sudokuexchange\.com|f-puzzles\.com|sudokupad\.app|crackingthecryptic\.com"
    r"|sudoku\.coach"
)
LINK = re.compile(rf"(?:https?://|(?<!\S)(?=www\.|(?:\w{{1,9}}\.)?(?:{_SITES})/))", re.IGNORECASE)
_PARTS = re.compile(r"(?:https?://)?([^/?#\s]*)(.*)", re.IGNORECASE | re.DOTALL)
_PAD_DATA = re.compile(
    r"(?:^(?:/sudoku|/puzzle)?/|[?&]puzzle(?:id)?=)(fpuzzles|fpuz|scl|ctc|scf)(.{14,})"
)
_WIKI_VARIANTS = {
    "X": "diagonals", "W": "Windoku", "C": "Colour Sudoku", "J": "irregular boxes",
    "L": "killer cages", "M": "killer cages in irregular boxes",
}  # fmt: skip
_WIKI_VARIANT_PAGE = re.compile(r"sudokux|windoku|colou?r|jigsaw|killer|kenken|kendoku|str8ts")
_WIKI_ADDED_RULES = {
    "diagonals",
    "sudokux",
    "Windoku",
    "windoku",
    "Colour Sudoku",
    "colour",
    "color",
}
_BASE_36 = digits + ascii_lowercase
_EXCHANGE_CODE = digits + ascii_uppercase + ascii_lowercase[:24]
# By the letter after the board: the rule's name, and the groups of cells that must differ.
_SCF_VARIANTS: dict[str, tuple[str, list[Collection[int]]]] = {
    "x": ("diagonals", [range(0, 81, 10), range(8, 73, 8)]),
    "w": ("Windoku", [[n + 9 * (k // 3) + k % 3 for k in range(9)] for n in (10, 14, 46, 50)]),
}  # fmt: skip
_ADDRESS = re.compile(rf"{LINK.pattern}[^\s,;]*", re.IGNORECASE)
_CELLS = re.compile(r"[0-9._*xX-]{70,}")
_CELLS_WITH_COMMAS = re.compile(r"(?:[0-9.],){80}")
_EVERY_MARK = 511
_ELSEWHERE = "The link holds no puzzle of its own, and links are never fetched."


def linked_puzzle_on(line: str) -> StatedPuzzle:
    """Return the puzzle of a line that has a link: the one written beside it, or else the link's.

    Raises NoPuzzleError if the link leads to an unknown site and holds no puzzle.
    """
    starts = [link.start() for link in islice(LINK.finditer(line), 2)]
    if puzzle := puzzle_on(line[: starts[0]].strip()):
        return StatedPuzzle(puzzle)
    try:
        stated = _read_link(line[starts[0] :].strip())
    except NoPuzzleError:
        if puzzle := puzzle_on(_ADDRESS.sub("", line)):
            return StatedPuzzle(puzzle)
        raise
    if len(starts) > 1:
        raise InputError(ONE_A_LINE)
    return stated


def _read_link(link: str) -> StatedPuzzle:
    parts = _PARTS.match(link)
    assert parts
    host, rest = parts[1].lower(), parts[2]
    site = ".".join(host.split(".")[-2:])
    if site == "sudokuwiki.org":
        return _from_sudokuwiki(rest)
    if site == "sudokuexchange.com":
        return StatedPuzzle(_from_exchange(_board(rest, "s")))
    if site == "f-puzzles.com":
        return read_json(_unpacked(_value(rest, "load")))
    if site not in ("sudokupad.app", "crackingthecryptic.com"):
        return _from_any_site(link)
    if not (data := _PAD_DATA.search(rest)):
        raise InputError(_ELSEWHERE)
    if data[1] == "scf":
        return _from_scf(data[2])
    read = read_json if data[1].startswith("fpuz") else read_abbreviated
    return read(_unpacked(unquote(data[2])))


def write_sudokuwiki(puzzle: Puzzle) -> str:
    board = in_digits(puzzle)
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
    return f"https://www.sudokuwiki.org/sudoku.htm?bd={board}"


def write_exchange(puzzle: Puzzle) -> str:
    return f"https://sudokuexchange.com/play/?s={in_digits(puzzle)}"


def write_sudokupad(puzzle: Puzzle) -> str:
    """Without the entries: SudokuPad takes a cell's value only if it is a clue."""
    content = write_json(Puzzle(puzzle.givens, None, puzzle.marks, puzzle.box, puzzle.symbols))
    return f"https://sudokupad.app/fpuzzles{quote(lzstring.pack(content), safe='')}"


def write_fpuzzles(puzzle: Puzzle) -> str:
    return f"https://www.f-puzzles.com/?load={lzstring.pack(write_json(puzzle))}"


def in_digits(puzzle: Puzzle) -> str:
    """The clues in the usual symbols, with 0 for an empty cell."""
    return text_of(values_of(puzzle.givens, puzzle.symbols), SYMBOLS).replace(".", "0")


def _value(rest: str, name: str) -> str:
    """Not by `parse_qs`, which would turn the + of packed data into a space."""
    match = re.search(rf"[?&]{name}=([^&#]+)", rest)
    if not match or not (value := unquote(match[1]).strip()):
        raise InputError(_ELSEWHERE)
    return value


def _board(rest: str, name: str) -> str:
    """Without the quote, bracket or full stop that a sentence puts after a link."""
    board = re.split(r"[^\w.*-]", _value(rest, name), maxsplit=1)[0]
    return board if len(board) == 81 else board.removesuffix(".")


def _unpacked(payload: str) -> str:
    return lzstring.unpack(payload.replace(" ", "+"))


def _from_any_site(link: str) -> StatedPuzzle:
    """The 81 cells may stand anywhere in the address, and its words may name a variant."""
    address = unquote(link.split()[0])
    if _CELLS_WITH_COMMAS.search(address):
        address = address.replace(",", "")
    runs = _CELLS.findall(re.sub(r"\.(?:html?|php|aspx?|png|txt)\b", "/", address))
    # A full stop may end the sentence. A run of nearly 81 cells is kept, to be refused.
    boards = [run if len(run) == 81 else run.removesuffix(".") for run in runs if len(run) < 100]
    if not boards:
        raise NoPuzzleError(_ELSEWHERE)
    listed = " ".join(boards)
    stated = mapped_puzzle_on(listed) or StatedPuzzle(puzzle_on(listed) or puzzle_in_field(listed))
    added, replacing = variants_named(address)
    return replace(stated, added=added, replacing=[*stated.replacing, *replacing])


def _from_scf(data: str) -> StatedPuzzle:
    """SudokuPad's short form: Sudoku Exchange's packing, then a letter for each variant."""
    packed = re.split(r"[^0-9A-Za-z]", data, maxsplit=1)[0]
    end = next((n for n in range(min(len(packed), 81)) if len(_expanded(packed[:n])) >= 81), 81)
    letters = dict.fromkeys(packed[end:])
    known = [_SCF_VARIANTS[letter] for letter in letters if letter in _SCF_VARIANTS]
    return StatedPuzzle(
        Puzzle(_expanded(packed[:end]), box=(3, 3)),
        added=[name for name, _ in known],
        replacing=[f"SudokuPad's type {n}" for n in letters if n not in _SCF_VARIANTS],
        distinct=[group for _, groups in known for group in groups],
    )


def _from_sudokuwiki(rest: str) -> StatedPuzzle:
    """A variant is named by the page, or by the first letter of a packed board."""
    names = _WIKI_VARIANT_PAGE.findall(rest.partition("?")[0].lower())
    try:
        board = _board(rest, "bd")
        if (header := re.match(r"([A-Z])9B", board)) and header[1] != "S":
            names = [_WIKI_VARIANTS.get(header[1], f"SudokuWiki's type {header[1]}")]
        puzzle = _wiki_board(board)
    except InputError:
        if not names:
            raise
        raise InputError(f"This link holds a variant ({names[0]}) that can't be read.") from None
    if _WIKI_ADDED_RULES.issuperset(names):
        return StatedPuzzle(puzzle, added=names)
    return StatedPuzzle(puzzle, replacing=names)


def _wiki_board(board: str) -> Puzzle:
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
        raise InputError("The link is damaged or cut short: its board takes 162 characters.")
    return [int(board[start : start + 2], base) for start in range(0, 162, 2)]


def _from_exchange(board: str) -> Puzzle:
    return Puzzle(_expanded(board) if len(board) < 81 else board, box=(3, 3))


def _expanded(packed: str) -> str:
    """Each character stands for a digit and up to five blanks after it."""
    if not set(packed) <= set(_EXCHANGE_CODE):
        return packed
    return "".join(str(n % 10) + "0" * (n // 10) for n in map(_EXCHANGE_CODE.index, packed))
