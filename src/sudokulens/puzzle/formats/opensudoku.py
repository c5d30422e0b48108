"""OpenSudoku's XML, in versions 1 to 3."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from functools import partial
from xml.parsers import expat

from sudokulens.puzzle.board import Puzzle
from sudokulens.puzzle.errors import InputError
from sudokulens.puzzle.formats.cells import Cell, cells_of, in_groups, puzzle_of, values_in
from sudokulens.puzzle.formats.records import (
    MAX_LENGTH,
    Gap,
    Item,
    Line,
    NoPuzzleError,
    Record,
    attempt,
)

OPENING = """<?xml version="1.0" encoding="UTF-8"?>
<opensudoku version="2">
  <folder name="sudokulens" created="0">
"""
CLOSING = "  </folder>\n</opensudoku>\n"
_STARTS = "<?xml", "<opensudoku", "<!DOCTYPE opensudoku"
_DEEPEST = 100
# A cell is value|notes|editable. From version 2 of the cells, notes are a bit mask. Version 4 has a
# second mask, and version 5 a colour, which is passed over.
_LISTED_NOTES = re.compile(r"[0-9]\|(?:-|(?:[1-9],?)*)\|[01]")
_MASKED_NOTES = re.compile(r"[0-9](?:\|[0-9]{1,3}){1,2}(?:\|-?[0-9]+)?\|[01]")


def read_documents(items: Iterable[Item]) -> Iterator[Item]:
    """Turn the lines of each XML document into a record for each of its games."""
    document = None
    for item in items:
        if isinstance(item, Line) and not document and item.text.lstrip().startswith(_STARTS):
            document = _Document(item.number)
            yield Gap.TITLE
        if isinstance(item, Line) and document:
            yield from document.feed(item.text.strip() + "\n")
            document = None if document.has_ended else document
        else:
            yield item
    if document:
        yield from document.feed("", is_last=True)


class _Document:
    """Takes the XML line by line, so that a collection of any length needs little memory."""

    def __init__(self, first_line: int) -> None:
        self._lines_before = first_line - 1
        self._found: list[Record] = []
        self._depth = self._since_tag = self._unparsed_length = 0
        self.has_ended = False
        self._parser = expat.ParserCreate("utf-8")
        self._parser.StartElementHandler = self._start
        self._parser.EndElementHandler = self._end
        self._parser.StartDoctypeDeclHandler = self._refuse_doctype
        self._unparsed: list[str] = []

    def feed(self, text: str, is_last: bool = False) -> list[Record]:
        self._since_tag += len(text)
        if self._since_tag > MAX_LENGTH:
            raise InputError(f"The XML has more than {MAX_LENGTH:,} characters between two tags.")
        self._unparsed.append(text)
        self._unparsed_length += len(text)
        # The parser starts an unfinished tag anew each time, so a long one gets longer pieces.
        if (
            is_last
            or "</opensudoku" in text
            or 2 * self._unparsed_length > self._since_tag - 10_000
        ):
            text, self._unparsed, self._unparsed_length = "".join(self._unparsed), [], 0
            try:
                self._parser.Parse(text.encode(errors="replace"), is_last)
            except expat.ExpatError as error:
                line, cause = self._lines_before + error.lineno, expat.ErrorString(error.code)
                raise InputError(f"The XML is damaged at line {line}: {cause}.") from None
        found, self._found = self._found, []
        return found

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        if not self._depth and name != "opensudoku":
            raise NoPuzzleError("This XML is not OpenSudoku's.")
        self._depth, self._since_tag = self._depth + 1, 0
        if self._depth > _DEEPEST:
            raise InputError(f"The XML is nested more than {_DEEPEST} deep.")
        if name == "game":
            line = self._lines_before + self._parser.CurrentLineNumber
            data = attributes.get("cells_data") or attributes.get("data", "")
            self._found.append(attempt(line, partial(_game, data)))

    def _end(self, _name: str) -> None:
        self._depth -= 1
        self.has_ended = not self._depth

    def _refuse_doctype(self, *_declaration: object) -> None:
        raise InputError("XML with a DOCTYPE is refused, since its entities could expand for ever.")


def write_game(puzzle: Puzzle) -> str:
    cells = cells_of(puzzle)
    data = "".join(
        f"{cell.value}|{''.join(f'{mark},' for mark in cell.marks) or '-'}|{int(not cell.given)}|"
        for cell in cells
    )
    state = 0 if any(cell.entry or cell.marks for cell in cells) else 1
    times = f'created="0" state="{state}" time="0" last_played="0"'
    return f'    <game {times} data="version: 1&#10;{data}"/>'


def _game(data: str) -> Puzzle:
    if "|" not in data:
        return Puzzle(data, box=(3, 3))
    # XML turns a line break that was typed into an attribute into a space.
    header = re.match(r"version: ([0-9]{1,3})\s+", data)
    version = int(header[1]) if header else 1
    if version > 5:
        raise InputError(f"The game's cells are of version {version}, and 5 is the newest known.")
    fields = data[header.end() if header else 0 :].replace("|", " ").split()
    groups = in_groups(fields, max(version, 3))
    pattern = _MASKED_NOTES if version > 1 else _LISTED_NOTES
    if len(groups) != 81 or not all(pattern.fullmatch("|".join(group)) for group in groups):
        raise InputError("The game's data is not 81 cells of value|notes|editable.")
    return puzzle_of([
        Cell(0, int(value), _marks(notes, version)) if editable == "1" else Cell(int(value))
        for value, *notes, editable in groups
    ])  # fmt: skip


def _marks(notes: list[str], version: int) -> tuple[int, ...]:
    if version > 1:
        return values_in(int(notes[0]) | int(notes[:2][-1]))
    return tuple(map(int, re.findall("[1-9]", notes[0])))
