"""Reads a text from top to bottom, and knows each puzzle's format by its content."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import compress, count, repeat
from operator import contains

from sudokulens.puzzle.board import Puzzle
from sudokulens.puzzle.errors import InputError
from sudokulens.puzzle.formats.fpuzzles import read_json
from sudokulens.puzzle.formats.grids import Found, Grids
from sudokulens.puzzle.formats.lines import puzzle_on
from sudokulens.puzzle.formats.links import LINK, read_link
from sudokulens.puzzle.formats.opensudoku import Document
from sudokulens.puzzle.formats.progress import Sequels
from sudokulens.puzzle.formats.records import MAX_LENGTH, NoPuzzleError, Record, Run, attempt
from sudokulens.puzzle.formats.rows import CELL_COUNTS, row_on

# The lines that long lists are made of, perhaps with a short name before and any fields after.
_LISTED = re.compile(
    r"^(?:[\w-]{1,12}+[ \t,;]++)?(?![1-9]{81})([0-9.]{81})(?:[ \t,;:#].*+)?\n", re.M
)
_BARE = re.compile(r"[\w.*-]{0,300}")
_COMMENT = re.compile(r"^\s*+(?:#|//)|\s#(?:\s|$)")
_SECTION = re.compile(r"\[([A-Za-z ]+)\]")
_LONGEST_ROW = 20  # in cells


def scan(blocks: Iterable[str]) -> Iterator[Record | Run]:
    """Each block is whole lines, which end in "\\n". A fault of one puzzle is in its record."""
    scanner, is_empty = _Scanner(), True
    for block in blocks:
        for item in scanner.take(block):
            is_empty = False
            yield item
    for record in scanner.finish():
        is_empty = False
        yield record
    if is_empty:
        raise NoPuzzleError(scanner.excuse)


def only_puzzle(text: str) -> Puzzle:
    if not isinstance(text, str):
        raise TypeError(f"Expected a puzzle as text, not {type(text)}.")
    if _BARE.fullmatch(text):
        return Puzzle(text)
    found = records(scan([as_block(text)]))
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
    return lines if all(map(contains, lines, repeat(blank))) else None


class _Scanner:
    def __init__(self) -> None:
        self.excuse = "This is not a picture, and no puzzle was found in its text."
        self._number = 0  # of the last line taken
        self._grids, self._sequels = Grids(), Sequels()
        self._section: str | None = None
        self._xml: Document | None = None
        self._json: list[str] = []
        self._json_length = self._open_braces = 0

    def take(self, block: str) -> Iterator[Record | Run]:
        if lines := _bare_list(block):
            yield from self._run(lines)
            return
        parts = _LISTED.split(block)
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
        if puzzles and not self._is_skipping:
            yield from self._settle()
            yield Run(self._number + 1, puzzles)
            self._sequels.last_givens = puzzles[-1]
        self._number += len(puzzles)

    def _line(self, line: str) -> Iterator[Record]:
        text = line.strip().removeprefix("\ufeff")
        if not self._xml and text.startswith(("<?xml", "<opensudoku", "<!DOCTYPE opensudoku")):
            yield from self._settle()
            self._xml = Document(self._number)
        if self._xml:
            yield from self._xml.feed(text + "\n")
        elif self._json or text.startswith("{"):
            yield from self._json_line(text)
        elif section := _SECTION.fullmatch(text):
            yield from self._gathered(self._grids.end())
            name = section[1].lower()
            self._section = name if self._section or name == "puzzle" else None
        elif not text and line.count("\t") < 3:
            yield from self._gathered(self._grids.pause())
        elif not self._is_skipping:
            yield from self._content(_COMMENT.split(line.removeprefix("\ufeff"), maxsplit=1)[0])

    def _content(self, line: str) -> Iterator[Record]:
        link = LINK.search(line)
        try:
            puzzle = puzzle_on(line[: link.start() if link else None].strip())
        except InputError as error:
            yield from self._alone(Record(self._number, None, str(error)))
            return
        if puzzle:
            yield from self._alone(Record(self._number, puzzle))
        elif link:
            yield from self._link(line[link.start() :].strip())
        elif row := row_on(self._number, line):
            width = len(row.cells)
            if width in CELL_COUNTS or (width > _LONGEST_ROW and not self._grids.is_open):
                if not row.is_faint:
                    cells = "".join(cell or "." for cell in row.cells)
                    yield from self._alone(attempt(self._number, partial(Puzzle, cells)))
            else:
                yield from self._gathered(self._grids.add(row))
        elif any(symbol.isalnum() for symbol in line):
            yield from self._gathered(self._grids.end())

    def _link(self, link: str) -> Iterator[Record]:
        record = attempt(self._number, partial(read_link, link))
        is_a_credit = "?" not in link and len(link) < 80 and not self._sequels.has_begun
        if record.error and is_a_credit:
            self.excuse = record.error
        else:
            yield from self._alone(record)

    def _json_line(self, text: str) -> Iterator[Record]:
        self._json.append(text)
        self._json_length += len(text) + 1
        if self._json_length > MAX_LENGTH:
            raise InputError(f"The JSON is longer than the limit of {MAX_LENGTH:,} characters.")
        outside_strings = re.sub(r'"(?:[^"\\]|\\.)*+"?', "", text)
        self._open_braces += outside_strings.count("{") - outside_strings.count("}")
        if self._open_braces <= 0:
            yield from self._end_json()

    def _end_json(self) -> Iterator[Record]:
        text, first_line = "\n".join(self._json), self._number + 1 - len(self._json)
        self._json, self._json_length, self._open_braces = [], 0, 0
        try:
            record = Record(first_line, read_json(text))
        except InputError as error:
            self.excuse, record = str(error), Record(first_line, None, str(error))
            if isinstance(error, NoPuzzleError) and not self._sequels.has_begun:
                return
        yield from self._alone(record)

    def _alone(self, record: Record) -> Iterator[Record]:
        yield from self._settle()
        yield from self._sequels.after_line(record)

    def _settle(self) -> Iterator[Record]:
        if self._grids.is_open:
            yield from self._gathered(self._grids.end())
        yield from self._sequels.release()

    def _gathered(self, found: Iterable[Found]) -> Iterator[Record]:
        for record, is_framed in found:
            yield from self._sequels.after_grid(record, is_framed, self._section == "state")
