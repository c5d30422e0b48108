"""Finds the puzzles in nested lists and objects, under any key."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

from sudokulens.puzzle.board import Puzzle, values_of
from sudokulens.puzzle.errors import InputError
from sudokulens.puzzle.formats.fpuzzles import is_fpuzzles, read_data
from sudokulens.puzzle.formats.grids import puzzles_in
from sudokulens.puzzle.formats.key_rules import with_rules_of_keys
from sudokulens.puzzle.formats.notation import CELL_COUNTS, could_be_blank, puzzle_from, token_of
from sudokulens.puzzle.formats.other_rules import Finding, StatedPuzzle
from sudokulens.puzzle.formats.own_json import is_own, read_own
from sudokulens.puzzle.formats.records import Row
from sudokulens.puzzle.formats.regions import box_among, is_map, regions_of, with_map
from sudokulens.puzzle.formats.tokens import SHORTEST_ROW, characters_of, row_on
from sudokulens.puzzle.shape import SAMURAI

_SOLUTION_KEY = re.compile(r"solution|solved|answer", re.IGNORECASE)
_CELL_GROUPS_KEY = re.compile(r"region|box|block|area|group|cage|shape", re.IGNORECASE)
_NESTED = "[...]"  # The token of what is never a cell, nor a blank.
_LONGEST_ROW = 18  # in cells, with labels
_MISTYPED = range(70, 100)  # So many cells are taken for a 9x9 puzzle with a slip.


def findings_in(value: object) -> Iterator[Finding]:
    """Yield each puzzle in a value as `json.loads` returns it, with what is said of its rules."""
    if isinstance(value, dict):
        yield from _in_object(value)
    elif places := _places_of_samurai(value):
        yield _attempt(lambda: StatedPuzzle(puzzle_from(places)))
    elif isinstance(value, list) and (rows := _rows(value)):
        for (_, puzzle, error), _ in puzzles_in(rows):
            yield StatedPuzzle(puzzle) if puzzle else InputError(error)
    elif cells := _cells(value):
        yield _attempt(lambda: StatedPuzzle(puzzle_from(cells)))
    elif isinstance(value, list):
        for item in value:
            yield from findings_in(item)


def _places_of_samurai(value: object) -> list[str]:
    """The tokens, if this is 21 rows of 21, each a list or a string."""
    if not isinstance(value, list) or len(value) != SAMURAI.side:
        return []
    if not all(isinstance(row, list | str) and len(row) == SAMURAI.side for row in value):
        return []
    places = [_token(item) for row in value for item in row]
    return places if len(set(places) - set("123456789")) <= 2 and _NESTED not in places else []


def _rows(items: list[Any]) -> list[Row]:
    """The rows, if most items are lists of cells, or strings that each hold a row."""
    rows = [row for item in items if (row := _row(item))]
    is_grid = len(rows) > max(2, len(items) / 2)
    return rows if is_grid and SHORTEST_ROW <= len(rows[0].cells) <= _LONGEST_ROW else []


def _row(item: object) -> Row | None:
    if isinstance(item, str):
        return row_on(0, item) if SHORTEST_ROW <= len(item) < 60 else None
    cells = list(map(_token, item)) if isinstance(item, list) else []
    is_row = cells.count(_NESTED) < len(cells) / 4 and all(len(cell) < 10 for cell in cells)
    return Row(0, cells) if is_row else None


def _cells(value: object) -> list[str]:
    """The tokens, if this is a whole board as one string or as one flat list."""
    if isinstance(value, str) and len(value) == 81 and set(value) <= set("123456789 "):
        return [sign.strip() for sign in value]
    if isinstance(value, str):
        cells = characters_of(value.replace("\\n", "").upper())
    else:
        cells = list(map(_token, value)) if isinstance(value, list) else []
    size = CELL_COUNTS.get(len(cells), 4 if len(cells) == 16 else 9 * (len(cells) in _MISTYPED))
    size = SAMURAI.size if len(cells) in (SAMURAI.cell_count, SAMURAI.side**2) else size
    others = set(cells) - {".", *map(str, range(size + 1))}
    is_board = len(others) < 3 and all(map(could_be_blank, others))
    is_board |= size >= 9 and len(cells) == size**2 and all(len(cell) == 1 for cell in cells)
    return cells if size and is_board else []


def _token(value: object) -> str:
    if isinstance(value, list | dict | bool):
        return _NESTED
    return "." if value is None else token_of(str(value)) or "."


def _in_object(data: dict[str, Any]) -> list[Finding]:
    """Its puzzles, each with the maps of regions, the solution and the rules beside it."""
    if is_fpuzzles(data):
        return [_attempt(lambda: read_data(data))]
    if is_own(data):
        try:
            return read_own(data)
        except InputError as error:
            return [error]
    if data.keys() >= {"source", "error", "grids"}:  # As --json writes it. `source` is any name.
        return list(findings_in(data["grids"]))
    puzzles, solutions, facts = [], [], {}
    maps: dict[object, str] = {}
    for key, value in data.items():
        found = [] if key == "source" else list(findings_in(value))
        if not found:
            facts[key] = value
        elif (board := _only_board(found)) and is_map(board.givens) and "cage" not in key.lower():
            # One map of each kind is enough, unless two are different jigsaws.
            regions = regions_of(board.givens)
            first = maps.setdefault((board.size, box_among(regions, board.size)), board.givens)
            if regions_of(first) != regions:
                facts["regions"] = True
        elif _CELL_GROUPS_KEY.search(key):
            facts[key if "cage" in key.lower() else "regions"] = True
        elif _SOLUTION_KEY.search(key):
            solutions += found
        else:
            puzzles += with_rules_of_keys(found, {key: True})
    solution = _only_board(solutions) if len(puzzles) == 1 else None
    joined = [_joined(finding, [*maps.values()], solution) for finding in puzzles or solutions]
    return with_rules_of_keys(joined, facts) if joined else []


def _only_board(found: list[Finding]) -> Puzzle | None:
    return found[0].puzzle if len(found) == 1 and isinstance(found[0], StatedPuzzle) else None


def _joined(finding: Finding, maps: list[str], solution: Puzzle | None) -> Finding:
    if isinstance(finding, InputError):
        return finding
    for region_map in maps:
        if len(region_map) == len(finding.puzzle.givens):
            mapped = with_map(finding.puzzle, region_map)
            finding = replace(finding, puzzle=mapped.puzzle, fault=finding.fault or mapped.fault)
    if solution and len(solution.givens) == len(finding.puzzle.givens):
        return replace(finding, solution=values_of(solution.givens, solution.symbols))
    return finding


def _attempt(read: Callable[[], StatedPuzzle]) -> Finding:
    try:
        return read()
    except InputError as error:
        return error
