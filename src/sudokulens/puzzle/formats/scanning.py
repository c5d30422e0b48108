"""Reads a text from top to bottom, and knows each puzzle's format by its content."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import compress, count, repeat
from operator import contains

from sudokulens.puzzle.board import Puzzle
from sudokulens.puzzle.errors import InputError
from sudokulens.puzzle.formats.grids import Found, Grids
from sudokulens.puzzle.formats.lines import puzzle_in_field, puzzle_on
from sudokulens.puzzle.formats.links import LINK, linked_puzzle_on
from sudokulens.puzzle.formats.literals import Literal
from sudokulens.puzzle.formats.nested import findings_in
from sudokulens.puzzle.formats.notation import CELL_COUNTS, puzzle_from
from sudokulens.puzzle.formats.opensudoku import Document
from sudokulens.puzzle.formats.other_rules import Solve, StatedPuzzle, ordinary_puzzle
from sudokulens.puzzle.formats.progress import Sequels
from sudokulens.puzzle.formats.records import MAX_LENGTH, NoPuzzleError, Record, Run, attempt
from sudokulens.puzzle.formats.regions import MAP_START, is_map, mapped_puzzle_on
from sudokulens.puzzle.formats.tokens import Row, row_on

Items = Iterator[Record | Run]

# The lines that long lists are made of, perhaps with a short name before and any fields after.
# A solution or a map of regions, in 1-9 or in 0-8, is left to the slow path.
_LISTED = re.compile(
    r"^(?:[\w-]{1,12}+[ \t,;]++)?(?![1-9]{81}|(?:[1-8]*+0){9}[1-8]*+(?![09.]))([0-9.]{81})"
    rf"(?:(?:[ \t,;:](?!{MAP_START})"
    r"[0-9:]{81,84}+(?<=[1-9]{81}))?(?:[ \t,;:#].{0,80}+)?)\n",
    re.MULTILINE,
)
_BARE = re.compile(r"[\w.*-]{0,300}")
# A spreadsheet's error, such as #N/A, starts no comment.
_COMMENT = re.compile(r"^\s*+(?:#(?!N/A|[A-Z/0]{3,5}[!?][,;\t])|//)|\s(?:#(?!\d)|//\s)")
_COMMENT_SIGNS_AS_BLANKS = re.compile(r"[1-9#\s,;|]+|[1-9/\s,;|]+")
_XML = ("<?xml", "<opensudoku", "<!DOCTYPE opensudoku")
_SECTION = re.compile(r"\[([A-Za-z ]+)\]")
_LONGEST_ROW = 20  # in cells, with labels
_NO_GRID = "The list or JSON doesn't hold a grid."


def scan(
    blocks: Iterable[str], *, classic: bool = False, solve: Solve | None = None
) -> Iterator[Record | Run]:
    """Each block is whole lines, which end in "\\n". An empty one asks for what is held back.

    A fault of one puzzle, such as other rules, is in its record. `ordinary_puzzle` explains
    `classic` and `solve`.
    """
    scanner, is_empty = _Scanner(partial(ordinary_puzzle, classic=classic, solve=solve)), True
    for item in scanner.read(blocks):
        is_empty = False
        yield item
    if is_empty:
        raise NoPuzzleError(scanner.excuse)


def only_puzzle(text: str, *, classic: bool = False, solve: Solve | None = None) -> Puzzle:
    if not isinstance(text, str):
        raise TypeError(f"Expected a puzzle as text, not {type(text)}.")
    if _BARE.fullmatch(text):
        return puzzle_in_field(text)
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


def _without_comment(line: str) -> str:
    row = _COMMENT_SIGNS_AS_BLANKS.fullmatch(line) and row_on(0, line)
    if row and len(row.cells) in (6, 9, 81):
        return line
    return _COMMENT.split(line, maxsplit=1)[0]


def _is_a_puzzle(row: Row) -> bool:
    """Whether the tokens are too many for a row, and so a whole puzzle or a mistyped one."""
    size = CELL_COUNTS.get(len(row.cells), _LONGEST_ROW)
    return row.span > size + 2


def _puzzle_of_line(tokens: list[str]) -> Puzzle:
    """A name may stand before the cells, or a last comma after them."""
    if len(tokens) - 1 in CELL_COUNTS and len(tokens[0]) > 2 and tokens.count(tokens[0]) == 1:
        return puzzle_from(tokens[1:])
    return puzzle_from(tokens[:-1] if len(tokens) == 82 and not tokens[-1] else tokens)


class _Scanner:
    """Hands each line to the reader of its kind: XML, a literal, a one-line puzzle or a row."""

    def __init__(self, as_ordinary: Callable[[StatedPuzzle], Puzzle]) -> None:
        self._as_ordinary = as_ordinary
        self.excuse = "This is not a picture, and no puzzle was found in its text."
        self._number = 0  # of the last line taken
        self._grids, self._sequels = Grids(), Sequels(as_ordinary)
        self._section: str | None = None
        self._is_board_due = False  # After [Puzzle] or [State], until its board has begun.
        self._xml: Document | None = None
        self._literal: Literal | None = None
        self._last_read = 0  # The number of the last line that held a puzzle or a row.

    def read(self, blocks: Iterable[str]) -> Items:
        try:
            for block in blocks:
                yield from self._block(block)
            if self._xml:
                yield from self._xml.feed("", is_last=True)
            yield from self._end_literal()
            yield from self._end_grids()
        except InputError:
            yield from self._sequels.release()
            raise
        yield from self._sequels.release()

    def _block(self, block: str) -> Items:
        if not block:
            if not self._grids.is_open and not self._sequels.takes_progress:
                yield from self._sequels.release()
        elif lines := _bare_list(block):
            yield from self._run(lines)
        else:
            parts = _LISTED.split(block)
            gaps, puzzles, start = parts[::2], parts[1::2], 0
            for index in compress(count(), gaps):
                yield from self._run(puzzles[start:index])
                start = index
                for line in gaps[index].split("\n")[:-1]:
                    self._number += 1
                    yield from self._line(line.removeprefix("\ufeff"))
            yield from self._run(puzzles[start:])

    def _run(self, puzzles: list[str]) -> Items:
        if puzzles:
            yield from self._end_literal()
        if puzzles and self._is_board_due:
            self._number += 1
            yield from self._alone(Record(self._number, Puzzle(puzzles[0])))
            puzzles = puzzles[1:]
        if puzzles:
            yield from self._end_grids()
            yield from self._sequels.after_run(Run(self._number + 1, puzzles))
        self._number += len(puzzles)

    def _line(self, line: str) -> Items:
        if not self._xml and line.lstrip().startswith(_XML):
            yield from self._end_literal()
            yield from self._end_grids()
            yield from self._sequels.release()
            self._xml = Document(self._number)
        if self._xml:
            yield from self._xml.feed(line.strip() + "\n")
            self._xml = None if self._xml.has_ended else self._xml
            return
        literal = self._literal or Literal(self._number)
        literal.add(line)
        if not self._literal and (literal.is_flat or not _without_comment(line)):
            yield from self._plain_line(self._number, line)
            return
        self._literal = literal
        if not literal.is_open:
            yield from self._end_literal()

    def _end_literal(self) -> Items:
        literal, self._literal = self._literal, None
        if not literal:
            return
        try:
            findings, plain_from = list(findings_in(literal.value())), len(literal.lines)
        except InputError as error:  # Whatever follows an empty line may still be sound.
            findings, plain_from = [error] * literal.is_json, [*literal.lines, ""].index("")
        if not findings and literal.is_json:
            self.excuse = _NO_GRID
            findings = [InputError(_NO_GRID)] * self._sequels.has_begun
        elif not findings and (literal.is_open or not literal.could_be_a_board):
            plain_from = 0
        for finding in findings:
            if isinstance(finding, InputError):
                record = Record(literal.first_line, None, str(finding))
            else:
                record = attempt(literal.first_line, partial(self._as_ordinary, finding))
            yield from self._alone(record)
        for number, line in enumerate(literal.lines[plain_from:], literal.first_line + plain_from):
            yield from self._plain_line(number, line)
        if self._last_read < literal.first_line and literal.could_be_a_board:
            yield from self._alone(Record(literal.first_line, None, _NO_GRID))

    def _plain_line(self, number: int, line: str) -> Items:
        is_skipping = self._section not in (None, "puzzle", "state")
        if section := _SECTION.fullmatch(line.strip()):
            name = section[1].lower()
            yield from self._gathered(self._grids.end()) if name == "state" else self._end_grids()
            self._section = name if self._section or name == "puzzle" else None
            self._is_board_due = self._section in ("puzzle", "state")
        elif not line.strip() and line.count("\t") < 3:
            self._section = "puzzle" if is_skipping else self._section
            yield from self._gathered(self._grids.pause())
        elif not is_skipping and (content := _without_comment(line)):
            yield from self._content(number, content, line)

    def _content(self, number: int, content: str, line: str) -> Items:
        """`content` is the line without its comment."""
        try:
            puzzle = self._whole_puzzle(content)
            row = None if puzzle else row_on(number, content)
            if not puzzle and not row and content != line:  # The # was part of a name.
                puzzle = self._whole_puzzle(line)
        except InputError as error:
            yield from self._alone(Record(number, None, str(error)))
            return
        if puzzle:
            yield from self._alone(Record(number, puzzle))
        elif row and not _is_a_puzzle(row):
            self._is_board_due &= row.is_faint
            self._last_read = self._last_read if row.span < 4 else number
            yield from self._gathered(self._grids.add(row))
        elif row and not row.is_faint:
            yield from self._alone(attempt(number, partial(_puzzle_of_line, row.cells)))
        elif any(symbol.isalnum() for symbol in line):
            yield from self._end_grids()

    def _whole_puzzle(self, line: str) -> Puzzle | None:
        """The puzzle that is written on the line, or held by a link there."""
        if not (link := LINK.search(line)):
            stated = mapped_puzzle_on(line)
            return self._as_ordinary(stated) if stated else puzzle_on(line.strip())
        try:
            return self._as_ordinary(
                mapped_puzzle_on(line[: link.start()]) or linked_puzzle_on(line)
            )
        except NoPuzzleError as error:
            address = line[link.start() :].strip()
            is_a_credit = line[: link.start()].strip() or not self._sequels.has_begun
            if "?" in address or len(address) >= 80 or not is_a_credit:
                raise
            self.excuse = str(error)
            return None

    def _alone(self, record: Record) -> Items:
        self._last_read = record.line
        if self._is_board_due:  # In a section, a line counts as a grid does.
            self._is_board_due = False
            yield from self._gathered([(record, False)])
        else:
            yield from self._end_grids()
            yield from self._sequels.after_line(record)

    def _end_grids(self) -> Items:
        """At a title or a puzzle of another kind, which keeps two grids apart."""
        if self._grids.is_open:
            yield from self._gathered(self._grids.end())
        self._sequels.takes_progress = False

    def _gathered(self, found: Iterable[Found]) -> Items:
        for record, is_framed in found:
            yield from self._sequels.after_grid(record, is_framed, self._section == "state")
            if self._section == "state":  # It has one board, and the next is another puzzle.
                self._section = "puzzle"
