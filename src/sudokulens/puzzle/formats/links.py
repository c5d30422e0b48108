"""Links that carry a puzzle. They are decoded here, and never fetched."""

from __future__ import annotations

import re
from dataclasses import replace
from itertools import islice
from string import ascii_lowercase, ascii_uppercase, digits
from urllib.parse import quote, unquote

from sudokulens.puzzle.board import Puzzle
from sudokulens.puzzle.errors import InputError
from sudokulens.puzzle.formats import lzstring
from sudokulens.puzzle.formats.addresses import ELSEWHERE, board_in, data_in
from sudokulens.puzzle.formats.cells import in_digits
from sudokulens.puzzle.formats.fpuzzles import read_abbreviated, read_json, write_json
from sudokulens.puzzle.formats.iss import read_iss
from sudokulens.puzzle.formats.lines import puzzle_in_field, puzzle_on
from sudokulens.puzzle.formats.other_rules import StatedPuzzle, variants_named, with_parts
from sudokulens.puzzle.formats.own_links import puzzle_in_own_link
from sudokulens.puzzle.formats.records import ONE_A_LINE, NoPuzzleError
from sudokulens.puzzle.formats.regions import mapped_puzzle_on
from sudokulens.puzzle.formats.sudokuwiki import read_sudokuwiki
from sudokulens.puzzle.houses import DIAGONALS

_SITES = (
    r"sudokuwiki\.org|sudokuexchange\.com|f-puzzles\.com|sudokupad\.app|crackingthecryptic\.com"
    r"|sudoku\.coach"
)
_WITHOUT_SCHEME = rf"www\.|(?:\w{{1,9}}\.)?(?:{_SITES})/|[\w.:/~-]{{1,200}}#open="
LINK = re.compile(rf"(?:https?://|(?<!\S)(?={_WITHOUT_SCHEME}))", re.IGNORECASE)
_PARTS = re.compile(r"(?:https?://)?([^/?#\s]*)(.*)", re.IGNORECASE | re.DOTALL)
_PAD_DATA = re.compile(
    r"(?:^(?:/sudoku|/puzzle)?/|[?&]puzzle(?:id)?=)(fpuzzles|fpuz|scl|ctc|scf)(.{14,})"
)
_EXCHANGE_CODE = digits + ascii_uppercase + ascii_lowercase[:24]
_ADDRESS = re.compile(rf"{LINK.pattern}[^\s,;]*", re.IGNORECASE)
_CELLS = re.compile(r"[0-9._*xX-]{70,}")
_CELLS_WITH_COMMAS = re.compile(r"(?:[0-9.],){80}")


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
    if own := puzzle_in_own_link(link):
        return own
    parts = _PARTS.match(link)
    assert parts
    host, rest = parts[1].lower(), parts[2]
    site = ".".join(host.split(".")[-2:])
    if site == "sudokuwiki.org":
        return read_sudokuwiki(rest)
    if site == "sudokuexchange.com":
        return StatedPuzzle(_from_exchange(board_in(data_in(rest, "s"))))
    if site == "f-puzzles.com":
        return read_json(_unpacked(data_in(rest, "load")))
    if rest.lower().startswith("/interactive-sudoku-solver"):
        return read_iss(data_in(rest, "q").split()[0])
    if site not in ("sudokupad.app", "crackingthecryptic.com"):
        return _from_any_site(link)
    if not (data := _PAD_DATA.search(rest)):
        raise InputError(ELSEWHERE)
    if data[1] == "scf":
        return _from_scf(data[2])
    read = read_json if data[1].startswith("fpuz") else read_abbreviated
    return read(_unpacked(unquote(data[2])))


def write_exchange(puzzle: Puzzle) -> str:
    return f"https://sudokuexchange.com/play/?s={in_digits(puzzle)}"


def write_sudokupad(puzzle: Puzzle) -> str:
    """Without the entries: SudokuPad takes a cell's value only if it is a clue."""
    kept = puzzle.marks, puzzle.box, puzzle.symbols, puzzle.all_rules
    content = write_json(Puzzle(puzzle.givens, None, *kept))
    return f"https://sudokupad.app/fpuzzles{quote(lzstring.pack(content), safe='')}"


def write_fpuzzles(puzzle: Puzzle) -> str:
    return f"https://www.f-puzzles.com/?load={lzstring.pack(write_json(puzzle))}"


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
        raise NoPuzzleError(ELSEWHERE)
    listed = " ".join(boards)
    stated = mapped_puzzle_on(listed) or StatedPuzzle(puzzle_on(listed) or puzzle_in_field(listed))
    added, replacing = variants_named(address)
    return replace(stated, added=added, replacing=[*stated.replacing, *replacing])


def _from_scf(data: str) -> StatedPuzzle:
    """SudokuPad's short form: Sudoku Exchange's packing, then a letter for each variant."""
    packed = re.split(r"[^0-9A-Za-z]", data, maxsplit=1)[0]
    end = next((n for n in range(min(len(packed), 81)) if len(_expanded(packed[:n])) >= 81), 81)
    letters = dict.fromkeys(packed[end:])
    stated = with_parts(
        Puzzle(_expanded(packed[:end]), box=(3, 3)),
        diagonals=DIAGONALS if "x" in letters else (),
        windows="w" in letters,
    )
    return replace(stated, replacing=[f"SudokuPad's type {n}" for n in letters if n not in "xw"])


def _from_exchange(board: str) -> Puzzle:
    return Puzzle(_expanded(board) if len(board) < 81 else board, box=(3, 3))


def _expanded(packed: str) -> str:
    """Each character stands for a digit and up to five blanks after it."""
    if not set(packed) <= set(_EXCHANGE_CODE):
        return packed
    return "".join(str(n % 10) + "0" * (n // 10) for n in map(_EXCHANGE_CODE.index, packed))
