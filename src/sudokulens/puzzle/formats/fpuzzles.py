"""The JSON of f-puzzles, and that of SudokuPad."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable
from typing import Any

from sudokulens.puzzle.board import SYMBOLS, Puzzle
from sudokulens.puzzle.errors import InputError
from sudokulens.puzzle.formats.cells import Cell, cells_of, in_groups, puzzle_of
from sudokulens.puzzle.formats.json_rules import DIAGONAL_KEYS, usual_box, with_rules
from sudokulens.puzzle.formats.other_rules import StatedPuzzle
from sudokulens.puzzle.formats.records import NoPuzzleError
from sudokulens.puzzle.shape import DEFAULT_BOXES, SAMURAI

_MARK_KEYS = ("centerPencilMarks", "cornerPencilMarks", "centremarks", "pencilMarks")
_LONG_NAMES = {
    "ce": "cells", "cs": "cellSize", "re": "regions", "v": "value", "ca": "cages", "l": "lines",
    "a": "arrows", "o": "overlays", "u": "underlays", "t": "title", "vd": "videos", "d": "duration",
    "ct": "center", "w": "width", "h": "height", "wp": "wayPoints",
}  # fmt: skip
_SHORT_TOKEN = re.compile(r"""'(?:[^'\\]|\\.)*+'?|"(?:[^"\\]|\\.)*+"?|[][{}:,]|[^][{}:,'"\s]+""")
_LITERALS = {"t": "true", "f": "false", "true": "true", "false": "false", "null": "null"}
_NOT_A_GRID = "The JSON doesn't hold a grid as f-puzzles or SudokuPad writes it."


def read_json(text: str) -> StatedPuzzle:
    try:
        data = json.loads(text, strict=False)
    except (ValueError, RecursionError) as error:
        raise InputError(f"The JSON can't be read ({error}).") from None
    if not isinstance(data, dict) or not data.keys() & {"grid", "cells"}:
        raise NoPuzzleError(_NOT_A_GRID)
    return read_data(data)


def is_fpuzzles(data: dict[str, Any]) -> bool:
    """Whether the object has rows of cells that are objects, as both programs write them."""
    rows = data.get("grid") or data.get("cells")
    return isinstance(rows, list) and any(
        isinstance(cell, dict) for row in rows if isinstance(row, list) for cell in row
    )


def read_data(data: dict[str, Any]) -> StatedPuzzle:
    try:
        return _puzzle(data)
    except InputError:
        raise
    except (TypeError, ValueError, AttributeError, LookupError, OverflowError):
        raise InputError(_NOT_A_GRID) from None


def read_abbreviated(text: str) -> StatedPuzzle:
    """SudokuPad's own: short, bare keys, single quotes, and nothing at all for an empty cell."""
    tokens = _SHORT_TOKEN.findall(text)
    strict = []
    for token, following in zip(tokens, [*tokens[1:], ""], strict=False):
        if token.startswith("'"):
            strict.append(json.dumps(token[1:-1].replace("\\'", "'")))
        elif token.startswith('"') or token in "[]{}:,":
            is_hole = token + following in ("[,", ",,", ",]")
            strict.append(token + "{}" * is_hole)
        elif following == ":":
            strict.append(json.dumps(_LONG_NAMES.get(token, token)))
        else:
            is_number = re.fullmatch(r"0|[1-9][0-9]{0,4}", token)
            strict.append(token if is_number else _LITERALS.get(token, json.dumps(token)))
    return read_json("".join(strict))


def write_json(puzzle: Puzzle) -> str:
    shape, rules = puzzle.shape, puzzle.all_rules
    cells: list[dict[str, object]] = []
    for index, cell in enumerate(cells_of(puzzle)):
        fields = {"value": cell.value, "given": cell.given > 0, _MARK_KEYS[0]: cell.marks}
        cells.append({name: value for name, value in fields.items() if value})
        if rules.regions:
            cells[-1]["region"] = ord(rules.regions[index]) - ord("A")
        elif puzzle.box != DEFAULT_BOXES[puzzle.size]:
            cells[-1]["region"] = usual_box(shape, index)

    def names(group: Iterable[int]) -> list[str]:
        return [shape.cell_name(cell).upper() for cell in group]

    parts = {
        "size": puzzle.size,
        "grid": in_groups(cells, puzzle.size),
        **{DIAGONAL_KEYS[way]: True for way in rules.diagonals},
        "extraregion": [{"cells": names(h.cells)} for h in rules.houses if h.kind == "window"],
        "killercage": [
            {"cells": names(group)} | ({"value": str(total)} if total else {})
            for total, group in rules.cages
        ],
    }
    content = {key: value for key, value in parts.items() if value}
    return json.dumps(content, separators=(",", ":"))


def _puzzle(data: dict[str, Any]) -> StatedPuzzle:
    rows = data.get("grid") or data.get("cells") or []
    if any(len(row) != len(rows) for row in rows):
        raise InputError("The grid in the JSON is not square.")
    if len(rows) == SAMURAI.side:
        raise InputError("A samurai can't be read from this JSON: write it as 21 rows of text.")
    cells = [cell or {} for row in rows for cell in row]
    puzzle = puzzle_of([_cell(cell, "grid" not in data) for cell in cells])
    return with_rules(puzzle, data, cells)


def _cell(cell: dict[str, Any], values_are_clues: bool) -> Cell:
    value = _number(cell.get("value") or 0)
    if value:
        return Cell(value) if values_are_clues or cell.get("given") else Cell(entry=value)
    marks: Iterable[object] = (mark for key in _MARK_KEYS for mark in cell.get(key) or ())
    return Cell(marks=tuple(sorted(set(map(_number, marks)))))


def _number(value: object) -> int:
    text = str(value).upper().removesuffix(".0")
    return SYMBOLS.index(text) + 1 if len(text) == 1 and text.isalpha() else int(text)
