"""Finds the strings in which other programs write a whole puzzle with its rules, on one line."""

from __future__ import annotations

import re
from collections.abc import Callable
from unicodedata import normalize
from urllib.parse import unquote

from sudokulens.puzzle.errors import InputError
from sudokulens.puzzle.formats import killers, regions, solo, sudokuwiki
from sudokulens.puzzle.formats.iss import CONSTRAINT
from sudokulens.puzzle.formats.lines import puzzle_on
from sudokulens.puzzle.formats.other_rules import StatedPuzzle
from sudokulens.puzzle.formats.records import ONE_A_LINE

_IN_EVERY_STRING = re.compile(r"[:#|,;\t<>^=]")
_READERS: dict[re.Pattern[str], Callable[[str], StatedPuzzle]] = {
    killers.JSUDOKU: killers.read_jsudoku,
    solo.GAME_ID: solo.read_solo,
    killers.SHORT_FORM: killers.read_short_form,
    regions.ANDOKU: regions.read_andoku,
    regions.SUMOCUE: regions.read_sumocue,
    sudokuwiki.BARE_STRING: sudokuwiki.read_bare_string,
}


def string_puzzle_on(line: str) -> StatedPuzzle | None:
    """Return the puzzle of such a string. A name, a rating or the solution may stand beside it."""
    line = normalize("NFKC", unquote(line) if "solo.html#" in line else line)
    if not _IN_EVERY_STRING.search(line):  # Most lines are spared the other searches.
        return None
    for pattern, read in _READERS.items():
        if match := pattern.search(line):
            rest = f"{line[: match.start()]} {line[match.end() :]}"
            beside = None if pattern.search(rest) else puzzle_on(rest.strip())
            if pattern.search(rest) or (beside and "." in beside.givens):
                raise InputError(ONE_A_LINE)
            return read(match[0])
    return None


def is_such_a_string(text: str) -> bool:
    """Whether the text starts with a puzzle's string, and so is no file's name."""
    return any(pattern.match(text.strip()) for pattern in (*_READERS, CONSTRAINT))
