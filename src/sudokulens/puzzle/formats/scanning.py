"""Reads a text from top to bottom, and knows each puzzle's format by its content."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import compress, count, islice, repeat
from operator import contains

from sudokulens.puzzle.board import Puzzle
from sudokulens.puzzle.errors import InputError
from sudokulens.puzzle.formats.fpuzzles import read_json
from sudokulens.puzzle.formats.grids import WIDEST_ROW, Found, Grids
from sudokulens.puzzle.formats.lines import puzzle_on
from sudokulens.puzzle.formats.links import LINK, read_link
from sudokulens.puzzle.formats.opensudoku import Document
from sudokulens.puzzle.formats.other_rules import Solve, StatedPuzzle, ordinary_puzzle
from sudokulens.puzzle.formats.progress import Sequels
from sudokulens.puzzle.formats.records import (
    MAX_LENGTH,
    ONE_A_LINE,
    NoPuzzleError,
    Record,
    Run,
    attempt,
)
from sudokulens.puzzle.formats.regions import MAP_START, is_map, join_maps, mapped_puzzle_on
from sudokulens.puzzle.formats.rows import CELL_COUNTS, Row, has_comment_signs_as_blanks, row_on

# The lines that long lists are made of, perhaps with a short name before and any fields after.
_LISTED = re.compile(
    r"^(?:[\w-]{1,12}+[ \t,;]++)?(?![1-9]{81})([0-9.]{81})"
    rf"(?:(?:[ \t,;:](?!{MAP_START})"
    r"[0-9:]{81,84}+(?<=[1-9]{81}))?(?:[ \t,;:#].{0,80}+)?)\n",
    re.MULTILINE,
)
_BARE = re.compile(r"[\w.*-]{0,300}")
_COMMENT = re.compile(r"\s#(?!\d)")
_ADDRESS = re.compile(rf"{LINK.pattern}[^\s,;]*", re.IGNORECASE)
_JSON = re.compile(r'\{\s*+(?:"|$)|\[$')
_SECTION = re.compile(r"\[([A-Za-z ]+)\]")
_LONGEST_ROW = 20  # in cells


def scan(
    blocks: Iterable[str], *, classic: bool = False, solve: Solve | None = None
) -> Iterator[Record | Run]:
    """Each block is whole lines, which end in "\\n". A fault of one puzzle is in its record.

    A puzzle with other rules is such a fault. `ordinary_puzzle` explains `classic` and `solve`.
    """
    scanner, is_empty = _Scanner(partial(ordinary_puzzle, classic=classic, solve=solve)), True
    for block in blocks:
        for item in scanner.take(block):
            is_empty = False
            yield item
    for record in scanner.finish():
        is_empty = False
        yield record
    if is_empty:
        raise NoPuzzleError(scanner.excuse)


def only_puzzle(text: str, *, classic: bool = False, solve: Solve | None = None) -> Puzzle:
    if not isinstance(text, str):
        raise TypeError(f"Expected a puzzle as text, not {type(text)}.")
    if _BARE.fullmatch(text):
        return Puzzle(text)
    found = records(scan([as_block(text)], classic=classic, solve=solve))
    first = next(found)
    if not first.puzzle:
        raise InputError(first.error)
    if second := next(found, None):
        raise InputError(second.error or "The text holds more than one puzzle.")
    return first.puzzle


def as_block(text: str) -> str:
    if len(text) > MAX_LENGTH:
        raise InputError(f"The text is longer than the limit of {MAX_LENGTH:,} characters.")
    return "\n".join(text.removeprefix("\ufeff").splitlines()) + "\n"


def records(items: Iterable[Record | Run]) -> Iterator[Record]:
    for item in items:
        yield from item.records() if isinstance(item, Run) else [item]


def _bare_list(block: str) -> list[str] | None:
    """The block's lines, if they are 9x9 puzzles and nothing else. Far faster than `_LISTED`."""
    ends = "\n" * (len(block) // 82)
    if len(block) % 82 or block[81::82] != ends or not block.isascii():
        return None
    if block.encode().translate(None, b"0123456789.") != ends.encode():
        return None
    lines, blank = block[:-1].split("\n"), "." if "." in block[:81] else "0"
    if blank == "0" and any(map(is_map, (n for n in lines if "9" not in n and n.count("0") == 9))):
        return None  # A map of regions in 0-8 looks like a puzzle.
    return lines if all(map(contains, lines, repeat(blank))) else None


class _Scanner:
    def __init__(self, as_ordinary: Callable[[StatedPuzzle], Puzzle]) -> None:
        self._as_ordinary = as_ordinary
        self.excuse = "This is not a picture, and no puzzle was found in its text."
        self._number = 0  # of the last line taken
        self._grids, self._sequels = Grids(), Sequels(as_ordinary)
        self._section: str | None = None
        self._is_board_due = False  # After [Puzzle] or [State], until its board has begun.
        self._xml: Document | None = None
        self._json: list[str] = []
        self._json_length = self._open_braces = 0

    def take(self, block: str) -> Iterator[Record | Run]:
        if lines := _bare_list(block):
            yield from self._run(lines)
            return
        parts = _LISTED.split(join_maps(block))
        gaps, puzzles, start = parts[::2], parts[1::2], 0
        for index in compress(count(), gaps):
            yield from self._run(puzzles[start:index])
            start = index
            for line in gaps[index].split("\n")[:-1]:
                self._number += 1
                yield from self._line(line)
        yield from self._run(puzzles[start:])

    def finish(self) -> Iterator[Record]:
        if self._xml:
            yield from self._xml.feed("", is_last=True)
        if self._json:
            yield from self._end_json()
        yield from self._settle()

    @property
    def _is_skipping(self) -> bool:
        return self._section not in (None, "puzzle", "state")

    def _run(self, puzzles: list[str]) -> Iterator[Record | Run]:
        if puzzles and self._is_board_due:
            self._number += 1
            yield from self._alone(Record(self._number, Puzzle(puzzles[0])))
            puzzles = puzzles[1:]
        if puzzles:
            yield from self._end_json() if self._json else self._settle()
            yield Run(self._number + 1, puzzles)
            self._sequels.last_givens = puzzles[-1]
        self._number += len(puzzles)

    def _line(self, line: str) -> Iterator[Record]:
        line = line.removeprefix("\ufeff")
        text = line.strip()
        if not self._xml and text.startswith(("<?xml", "<opensudoku", "<!DOCTYPE opensudoku")):
            yield from self._settle()
            self._xml = Document(self._number)
        if self._xml:
            yield from self._xml.feed(text + "\n")
            self._xml = None if self._xml.has_ended else self._xml
        elif self._json or _JSON.match(text):
            yield from self._json_line(text)
        elif section := _SECTION.fullmatch(text):
            name = section[1].lower()
            yield from self._gathered(self._grids.end()) if name == "state" else self._settle()
            self._section = name if self._section or name == "puzzle" else None
            self._is_board_due = self._section in ("puzzle", "state")
        elif not text and line.count("\t") < 3:
            self._section = "puzzle" if self._is_skipping else self._section
            yield from self._gathered(self._grids.pause())
        elif self._is_skipping:
            return
        elif has_comment_signs_as_blanks(text):
            yield from self._content(line, line)
        elif not text.startswith(("#", "//")):
            yield from self._content(line, _COMMENT.split(line, maxsplit=1)[0])

    def _content(self, line: str, before: str) -> Iterator[Record]:
        """`before` is the line without its comment."""
        try:
            puzzle = self._whole_puzzle(before)
            row = None if puzzle else row_on(self._number, before)
            if not puzzle and not row and before != line:  # The # was part of a name.
                puzzle = self._whole_puzzle(line)
        except InputError as error:
            yield from self._alone(Record(self._number, None, str(error)))
            return
        if puzzle:
            yield from self._alone(Record(self._number, puzzle))
        elif row and row.is_faint and len(row.cells) > _LONGEST_ROW:
            return
        elif row and self._is_a_line(row):
            cells = "".join(cell or "." for cell in row.cells)
            yield from self._alone(attempt(self._number, partial(Puzzle, cells)))
        elif row:
            self._is_board_due = False
            yield from self._gathered(self._grids.add(row))
        elif any(symbol.isalnum() for symbol in line):
            yield from self._settle()

    def _is_a_line(self, row: Row) -> bool:
        widest = WIDEST_ROW if self._grids.is_open else _LONGEST_ROW
        return len(row.cells) in CELL_COUNTS or len(row.cells) > widest

    def _whole_puzzle(self, line: str) -> Puzzle | None:
        """One that is written on the line, or held by a link there."""
        if stated := mapped_puzzle_on(line):
            return self._as_ordinary(stated)
        links = [link.start() for link in islice(LINK.finditer(line), 2)]
        puzzle = puzzle_on(line[: links[0] if links else None].strip())
        if puzzle or not links:
            return puzzle
        link = line[links[0] :].strip()
        try:
            stated = read_link(link)
        except InputError as error:
            if isinstance(error, NoPuzzleError) and (puzzle := puzzle_on(_ADDRESS.sub("", line))):
                return puzzle
            is_a_credit = line[: links[0]].strip() or not self._sequels.has_begun
            if "?" in link or len(link) >= 80 or not is_a_credit:
                raise
            self.excuse = str(error)
            return None
        if len(links) > 1:
            raise InputError(ONE_A_LINE)
        return self._as_ordinary(stated)

    def _json_line(self, text: str) -> Iterator[Record]:
        self._json.append(text)
        self._json_length += len(text) + 1
        if self._json_length > MAX_LENGTH:
            raise InputError(f"The JSON is longer than the limit of {MAX_LENGTH:,} characters.")
        outside_strings = re.sub(r'"(?:[^"\\]|\\.)*+"?', "", text)
        self._open_braces += sum(map(outside_strings.count, "{[")) - sum(
            map(outside_strings.count, "]}")
        )
        if self._open_braces <= 0:
            yield from self._end_json()

    def _end_json(self) -> Iterator[Record]:
        text, first_line = "\n".join(self._json), self._number + 1 - len(self._json)
        self._json, self._json_length, self._open_braces = [], 0, 0
        try:
            record = Record(first_line, self._as_ordinary(read_json(text)))
        except InputError as error:
            self.excuse, record = str(error), Record(first_line, None, str(error))
            if isinstance(error, NoPuzzleError) and not self._sequels.has_begun:
                return
        yield from self._alone(record)

    def _alone(self, record: Record) -> Iterator[Record]:
        if self._is_board_due:  # In a section, a line counts as a grid does.
            self._is_board_due = False
            yield from self._gathered([(record, False)])
        else:
            yield from self._settle()
            yield from self._sequels.after_line(record)

    def _settle(self) -> Iterator[Record]:
        if self._grids.is_open:
            yield from self._gathered(self._grids.end())
        yield from self._sequels.release()

    def _gathered(self, found: Iterable[Found]) -> Iterator[Record]:
        for record, is_framed in found:
            yield from self._sequels.after_grid(record, is_framed, self._section == "state")
            if self._section == "state":  # It has one board, and the next is another puzzle.
                self._section = "puzzle"
