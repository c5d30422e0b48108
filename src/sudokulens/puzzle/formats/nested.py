"""Finds the puzzles in nested lists and objects, under any key."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple, TypeGuard

from sudokulens.puzzle.board import Puzzle, values_of
from sudokulens.puzzle.errors import InputError
from sudokulens.puzzle.formats.fpuzzles import is_fpuzzles, read_data
from sudokulens.puzzle.formats.grids import puzzles_in
from sudokulens.puzzle.formats.notation import CELL_COUNTS, could_be_blank, puzzle_from, token_of
from sudokulens.puzzle.formats.other_rules import StatedPuzzle, variants_named
from sudokulens.puzzle.formats.regions import is_map, with_map
from sudokulens.puzzle.formats.tokens import Row, characters_of, row_on
from sudokulens.puzzle.shape import DEFAULT_BOXES

Finding = StatedPuzzle | InputError  # One bad puzzle among many is an error in its own place.

_SOLUTION_KEY = re.compile(r"solution|solved|answer", re.IGNORECASE)
_RULES_KEY = re.compile(r"rule|constraint", re.IGNORECASE)
_CELL_GROUPS_KEY = re.compile(r"region|box|block|area|group|cage|shape", re.IGNORECASE)
_VARIANT_KEY = re.compile(r"varia", re.IGNORECASE)
_ORDINARY = re.compile(r"classic|standard|normal|regular|none|sudoku|9x9", re.IGNORECASE)
_MISTYPED = range(70, 100)  # So many cells are taken for a 9x9 puzzle with a slip.
_MOST_SIGNS = 20


class _Signs(NamedTuple):
    """What the keys beside a board say of other rules, as `StatedPuzzle` names it."""

    added: list[str]
    replacing: list[str]
    text: str


def findings_in(value: object) -> Iterator[Finding]:
    """Yield each puzzle in a value as `json.loads` returns it, with what is said of its rules."""
    if isinstance(value, dict):
        yield from _in_object(value)
    elif rows := _rows(value):
        for (_, puzzle, error), _ in puzzles_in(rows):
            yield StatedPuzzle(puzzle) if puzzle else InputError(error)
    elif cells := _cells(value):
        yield _attempt(lambda: StatedPuzzle(puzzle_from(cells)))
    elif isinstance(value, list):
        for item in value:
            yield from findings_in(item)


def _rows(value: object) -> list[Row]:
    """The rows, if this is a list of lists of cells, or of strings that each hold a row."""
    if not isinstance(value, list) or len(value) < 3:
        return []
    if all(isinstance(row, list) and len(row) > 2 and all(map(_is_scalar, row)) for row in value):
        rows = [Row(0, [_token(cell) for cell in row]) for row in value]
        is_grid = all(len(cell) < 10 for row in rows for cell in row.cells)
    elif all(isinstance(row, str) and 3 < len(row) < 60 for row in value):
        rows = [row for text in value if (row := row_on(0, text))]
        is_grid = len(rows) > len(value) / 2
    else:
        return []
    return rows if is_grid and 3 < len(rows[0].cells) <= 2 + max(DEFAULT_BOXES) else []


def _cells(value: object) -> list[str]:
    """The tokens, if this is a whole board as one string or as one flat list."""
    if isinstance(value, str):
        cells = characters_of(re.sub(r"\\n", "", value).upper())
        if len(value) == 81 and set(value) <= set("123456789 "):
            cells = [sign.strip() for sign in value]
    elif isinstance(value, list) and all(map(_is_scalar, value)):
        cells = [_token(cell) for cell in value]
    else:
        return []
    size = CELL_COUNTS.get(len(cells), 4 if len(cells) == 16 else 9 * (len(cells) in _MISTYPED))
    others = {c for c in cells if c and not (c.isdecimal() and len(c) < 3 and int(c) <= size)}
    is_board = len(others) < 3 and all(could_be_blank(c) or c == "." for c in others)
    is_board |= size >= 9 and len(cells) == size**2 and all(len(cell) == 1 for cell in cells)
    return cells if size and is_board else []


def _is_scalar(value: object) -> bool:
    return not isinstance(value, list | dict | bool)


def _token(value: object) -> str:
    return "." if value is None else token_of(str(value)) or "."


def _in_object(data: dict[str, Any]) -> Iterator[Finding]:
    if is_fpuzzles(data):
        yield _attempt(partial(read_data, data))
        return
    if isinstance(data.get("givens"), str) and data.keys() & {"entries", "marks"}:
        yield _with_signs(
            _attempt(partial(_own_record, data)), _signs({"rules": data.get("rules")})
        )
        return
    puzzles, solutions, maps, facts = [], [], [], {}
    for key, value in data.items():
        found = [] if key == "source" else list(findings_in(value))  # --json repeats its input.
        if len(found) == 1 and _is_puzzle(found[0]) and is_map(found[0].puzzle.givens):
            maps.append(found[0].puzzle)
        elif not found:
            facts[key] = value
        elif _CELL_GROUPS_KEY.search(key):
            facts[key if "cage" in key.lower() else "regions"] = True
        elif _SOLUTION_KEY.search(key):
            solutions += found
        else:
            puzzles += [_with_signs(finding, _signs({key: True})) for finding in found]
    signs = _signs(facts) if puzzles or solutions else _signs({})
    for finding in puzzles or solutions:
        if isinstance(finding, StatedPuzzle):
            for region_map in maps:
                finding = _mapped(finding, region_map)
            if len(puzzles) == len(solutions) == 1 and _is_puzzle(stored := solutions[0]):
                values = values_of(stored.puzzle.givens, stored.puzzle.symbols)
                is_same_size = stored.puzzle.size == finding.puzzle.size
                finding = replace(finding, solution=values) if is_same_size else finding
        yield _with_signs(finding, signs)


def _is_puzzle(finding: Finding) -> TypeGuard[StatedPuzzle]:
    return isinstance(finding, StatedPuzzle)


def _mapped(stated: StatedPuzzle, region_map: Puzzle) -> StatedPuzzle:
    if region_map.size != stated.puzzle.size:
        return stated
    mapped = with_map(stated.puzzle, region_map.givens)
    return replace(stated, puzzle=mapped.puzzle, replacing=[*stated.replacing, *mapped.replacing])


def _signs(facts: dict[str, Any]) -> _Signs:
    added: list[str] = []
    replacing: list[str] = []
    texts = []
    for key, value in _pairs(facts):
        words = value if isinstance(value, str) else ""
        adds, replaces = variants_named(f"{key} {words}")
        if _RULES_KEY.search(key):
            texts.append(words)
            adds, replaces = [], [key] * (not words)
        elif _VARIANT_KEY.search(key) and not adds and not _ORDINARY.fullmatch(words):
            replaces = [words or key]
        added += adds
        replacing += replaces
    return _Signs(added[:_MOST_SIGNS], replacing[:_MOST_SIGNS], "\n".join(filter(None, texts)))


def _with_signs(finding: Finding, signs: _Signs) -> Finding:
    if isinstance(finding, InputError):
        return finding
    return replace(
        finding,
        added=[*finding.added, *signs.added],
        replacing=[*finding.replacing, *signs.replacing],
        text="\n".join(filter(None, [finding.text, signs.text])),
    )


def _pairs(facts: dict[str, Any]) -> Iterator[tuple[str, Any]]:
    """Each key that has a value, also of inner objects. A list of words becomes one string."""
    for key, value in facts.items():
        if isinstance(value, list) and all(isinstance(item, str) for item in value):
            value = " ".join(value)
        if value:
            yield key, value
        if isinstance(value, dict):
            yield from _pairs(value)


def _own_record(data: dict[str, Any]) -> StatedPuzzle:
    """A grid as `--json` writes it."""
    if data.get("status") == "uncertain":
        raise InputError("This grid was read with doubts: check its cells, then remove `status`.")
    try:
        parts = (data.get(key) for key in ("entries", "marks", "box", "symbols"))
        return StatedPuzzle(Puzzle(data["givens"], *parts))
    except (TypeError, AttributeError):
        raise InputError("The entries, marks, box or symbols of this grid can't be read.") from None


def _attempt(read: Callable[[], StatedPuzzle]) -> Finding:
    try:
        return read()
    except InputError as error:
        return error
