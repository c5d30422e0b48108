"""The fast path: finds the runs of plain one-line puzzles that long lists are made of."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from itertools import compress, count, repeat
from operator import contains

from sudokulens.puzzle.formats.records import Gap, Item, Line, Run
from sudokulens.puzzle.formats.regions import MAP_START, is_map

_LISTED = re.compile(
    rf"""^(?:[\w-]{{1,12}}+[ \t,;]++)?                              # perhaps a short name
    (?![1-9]{{81}}|(?:[1-8]*+0){{9}}[1-8]*+(?![09.]))               # no solution, and no map in 0-8
    ([0-9.]{{81}})                                                  # the clues
    (?:[ \t,;:](?!{MAP_START})[0-9:]{{81,84}}+(?<=[1-9]{{81}}))?    # perhaps their solution
    (?:[ \t,;:\#].{{0,80}}+)?\n                                     # and too little for a board
    """,
    re.MULTILINE | re.VERBOSE,
)


def runs_and_lines(blocks: Iterable[str]) -> Iterator[Item]:
    """Yield the runs, each other line by itself, and `Gap.WAIT` for an empty block."""
    number = 1
    for block in blocks:
        if not block:
            yield Gap.WAIT
        for puzzles, rest in _stretches(block):
            if puzzles:
                yield Run(number, puzzles)
            number += len(puzzles)
            for text in rest.split("\n")[:-1]:
                yield Line(number, text.removeprefix("\ufeff"))
                number += 1


def _stretches(block: str) -> Iterator[tuple[list[str], str]]:
    """Yield the puzzles of each run, with the text between it and the next run."""
    if puzzles := _bare_list(block):
        yield puzzles, ""
        return
    parts = _LISTED.split(block)
    step = _LISTED.groups + 1
    between, puzzles, start = parts[::step], parts[1::step], 0
    for index in compress(count(), between):  # Only where some text stands.
        yield puzzles[start:index], between[index]
        start = index
    yield puzzles[start:], ""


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
