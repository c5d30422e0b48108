"""Reads a text in steps. Each takes the lines of its own kind, and hands on everything else."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from functools import partial

from sudokulens.puzzle.board import Puzzle
from sudokulens.puzzle.errors import InputError
from sudokulens.puzzle.formats.grids import read_grids
from sudokulens.puzzle.formats.iss import read_constraints
from sudokulens.puzzle.formats.lines import puzzle_in_field, puzzle_on
from sudokulens.puzzle.formats.links import LINK, linked_puzzle_on
from sudokulens.puzzle.formats.literals import read_literals
from sudokulens.puzzle.formats.opensudoku import read_documents
from sudokulens.puzzle.formats.other_rules import Accept, Solve, accepted, under_stated
from sudokulens.puzzle.formats.progress import with_sequels_joined
from sudokulens.puzzle.formats.records import (
    MAX_LENGTH,
    Aside,
    Gap,
    Item,
    Line,
    NoPuzzleError,
    Record,
    Run,
)
from sudokulens.puzzle.formats.regions import mapped_puzzle_on
from sudokulens.puzzle.formats.runs import runs_and_lines
from sudokulens.puzzle.formats.samurai import read_samurais, samurai_on
from sudokulens.puzzle.formats.strings import string_puzzle_on
from sudokulens.puzzle.formats.tokens import row_on, without_comment
from sudokulens.puzzle.stated_rules import NONE_STATED, StatedRules

_BARE = re.compile(r"[\w.*-]{0,300}")
_SECTION = re.compile(r"\[([A-Za-z ]+)\]")


def scan(
    blocks: Iterable[str], *, rules: StatedRules = NONE_STATED, solve: Solve | None = None
) -> Iterator[Record | Run]:
    """Yield the puzzles of a text. A fault of one, such as other rules, is in its record.

    Each block is whole lines, which end in "\\n". An empty one asks for what is held back.
    Every puzzle gets the user's `rules`, and only ordinary ones come as a run. `accepted` explains
    `solve`.
    """
    accept = partial(accepted, rules=rules, solve=solve)
    items = runs_and_lines(blocks)
    items = read_documents(items)
    items = read_literals(items, accept)
    items = _read_sections(items)
    items = read_constraints(items, accept)
    items = read_samurais(items)
    items = _read_lines(items, accept)
    items = read_grids(items)
    items = _report_asides(items)
    found = with_sequels_joined(items, accept)
    return _with_stated_rules(found, rules) if rules else found


def only_puzzle(
    text: str, *, rules: StatedRules = NONE_STATED, solve: Solve | None = None
) -> Puzzle:
    """Return the text's puzzle. Raises InputError if it has none, a bad one or several."""
    if not isinstance(text, str):
        raise TypeError(f"Expected a puzzle as text, not {type(text)}.")
    if _BARE.fullmatch(text):
        return under_stated(puzzle_in_field(text), rules)
    found = records(scan([as_block(text)], rules=rules, solve=solve))
    first = next(found)
    if not first.puzzle:
        raise InputError(first.error)
    if second := next(found, None):
        raise InputError(second.error or "The text holds more than one puzzle.")
    return first.puzzle


def as_block(text: str) -> str:
    """Return a whole text as one block for `scan`."""
    if len(text) > MAX_LENGTH:
        raise InputError(f"The text is longer than the limit of {MAX_LENGTH:,} characters.")
    return "\n".join(text.removeprefix("\ufeff").splitlines()) + "\n"


def records(items: Iterable[Record | Run]) -> Iterator[Record]:
    """Yield a record for each puzzle, also for those of a run."""
    for item in items:
        yield from item.records() if isinstance(item, Run) else [item]


def _with_stated_rules(items: Iterable[Record | Run], rules: StatedRules) -> Iterator[Record | Run]:
    """Yield the puzzles under these rules. Added ones break up a run, which is always ordinary."""
    for item in records(items) if rules.adds_any else items:
        if isinstance(item, Record) and item.puzzle:
            yield item._replace(puzzle=under_stated(item.puzzle, rules))
        else:
            yield item


def _read_sections(items: Iterable[Item]) -> Iterator[Item]:
    """Turn an .sdk file's headings into gaps. Skip sections without a board, such as [Colours]."""
    section = None  # Until [Puzzle], a word in brackets is only a title.
    for item in items:
        if not isinstance(item, Line):
            if item is not Gap.WAIT or section != "puzzle":  # Its [State] may be on the way.
                yield item
        elif heading := _SECTION.fullmatch(item.text.strip()):
            name = heading[1].lower()
            section = name if section or name == "puzzle" else None
            yield Gap.STATE if section == "state" else Gap.TITLE
        elif section in (None, "puzzle", "state"):
            yield item
        elif not item.text.strip():
            section = "puzzle"


def _read_lines(items: Iterable[Item], accept: Accept) -> Iterator[Item]:
    """Turn each line into a record, a row or a gap. Comments and rules give nothing."""
    for item in items:
        if not isinstance(item, Line):
            yield item
        elif not item.text.strip() and item.text.count("\t") < 3:  # More are a sheet's empty row.
            yield Gap.EMPTY_LINE
        elif content := without_comment(item.text):
            number, text = item
            found = _one_line_puzzle(number, content, accept) or row_on(number, content)
            if not found and content != text:  # The # may be part of a name.
                found = _one_line_puzzle(number, text, accept)
            if found or any(map(str.isalnum, text)):
                yield found or Gap.TITLE


def _one_line_puzzle(number: int, text: str, accept: Accept) -> Record | Aside | None:
    """The record of the puzzle that is written on the line, or held by a link there."""
    link = LINK.search(text)
    before = text[: link.start()] if link else text
    try:
        stated = string_puzzle_on(text) or mapped_puzzle_on(before)
        if stated := stated or (linked_puzzle_on(text) if link else None):
            return Record(number, accept(stated))
        puzzle = samurai_on(text) or puzzle_on(text.strip())
        return Record(number, puzzle) if puzzle else None
    except InputError as error:
        address = text[len(before) :].strip()
        if isinstance(error, NoPuzzleError) and "?" not in address and len(address) < 80:
            return Aside(number, str(error), is_credit=bool(before.strip()))
        return Record(number, None, str(error))


def _report_asides(items: Iterable[Item]) -> Iterator[Item]:
    """Turn each aside into an error or a title. Raises NoPuzzleError if no puzzle ever comes."""
    has_begun, cause = False, "This is not a picture, and no puzzle was found in its text."
    for item in items:
        if not isinstance(item, Aside):
            has_begun |= not isinstance(item, Gap)
            yield item
        elif has_begun and not item.is_credit:
            yield Record(item.line, None, item.cause)
        else:
            cause = item.cause
            yield Gap.TITLE
    if not has_begun:
        raise NoPuzzleError(cause)
