"""The JSON of f-puzzles, and that of SudokuPad."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable
from typing import Any

from sudokulens.puzzle.board import SYMBOLS, Puzzle, shape_for
from sudokulens.puzzle.errors import InputError
from sudokulens.puzzle.formats.cells import Cell, cells_of, in_groups, puzzle_of
from sudokulens.puzzle.formats.records import NoPuzzleError, variant_error
from sudokulens.puzzle.shape import DEFAULT_BOXES, Shape, shape_of

# Any other key may be a rule, so it is refused.
_HARMLESS = {
    "size", "grid", "title", "author", "ruleset", "solution", "highlightConflicts", "disabledlogic",
    "truecandidatesoptions", "id", "cells", "cellSize", "regions", "rules", "source", "videos",
    "duration", "settings", "msgcorrect", "msgincorrect",
}  # fmt: skip
_RULE_WORDS = re.compile(
    r"\b(?:anti\W?)?(?:knight|king|diagonal|cage|thermo|arrow|(?:non\W?)?consecutive|sandwich"
    r"|whisper|renban|palindrom|disjoint|kropki|sums?\b|adjacent)\w*",
    re.IGNORECASE,
)
_MARK_KEYS = ("centerPencilMarks", "cornerPencilMarks", "centremarks", "pencilMarks")
_LONG_NAMES = {
    "ce": "cells", "cs": "cellSize", "re": "regions", "v": "value", "ca": "cages", "l": "lines",
    "a": "arrows", "o": "overlays", "u": "underlays", "t": "title", "vd": "videos", "d": "duration",
}  # fmt: skip
_SHORT_TOKEN = re.compile(r"""'(?:[^'\\]|\\.)*+'?|"(?:[^"\\]|\\.)*+"?|[][{}:,]|[^][{}:,'"\s]+""")
_LITERALS = {"t": "true", "f": "false", "true": "true", "false": "false", "null": "null"}
_NOT_A_GRID = "The JSON doesn't hold a grid as f-puzzles or SudokuPad writes it."


def read_json(text: str) -> Puzzle:
    try:
        data = json.loads(text, strict=False)
    except (ValueError, RecursionError) as error:
        raise InputError(f"The JSON can't be read ({error}).") from None
    if isinstance(data, list) and data and all(isinstance(row, list) for row in data):
        data = {"cells": [[{"value": None if v == "." else v} for v in row] for row in data]}
    if not isinstance(data, dict) or not data.keys() & {"grid", "cells"}:
        raise NoPuzzleError(_NOT_A_GRID)
    try:
        return _puzzle(data)
    except InputError:
        raise
    except (TypeError, ValueError, AttributeError, OverflowError):
        raise InputError(_NOT_A_GRID) from None


def read_abbreviated(text: str) -> Puzzle:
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
    shape = shape_of(*puzzle.box)
    cells: list[dict[str, object]] = []
    for index, cell in enumerate(cells_of(puzzle)):
        fields = {"value": cell.value, "given": cell.given > 0, _MARK_KEYS[0]: cell.marks}
        cells.append({name: value for name, value in fields.items() if value})
        if puzzle.box != DEFAULT_BOXES[puzzle.size]:
            cells[-1]["region"] = _box_of(shape, index)
    content = {"size": puzzle.size, "grid": in_groups(cells, puzzle.size)}
    return json.dumps(content, separators=(",", ":"))


def _puzzle(data: dict[str, Any]) -> Puzzle:
    _refuse_extra_rules(data)
    rows = data.get("grid") or data.get("cells") or []
    if any(len(row) != len(rows) for row in rows):
        raise InputError("The grid in the JSON is not square.")
    cells = [cell or {} for row in rows for cell in row]
    shape = shape_for(len(cells), None)
    regions = [cell.get("region", _box_of(shape, index)) for index, cell in enumerate(cells)]
    for number, region in enumerate(data.get("regions") or ()):
        for row, column in region:
            if 0 <= row < shape.size and 0 <= column < shape.size:
                regions[row * shape.size + column] = -1 - number
    if any(cell.get("givenPencilMarks") for cell in cells):
        raise variant_error("given pencil marks")
    return puzzle_of([_cell(cell, "grid" not in data) for cell in cells], _box(shape, regions))


def _refuse_extra_rules(data: dict[str, Any]) -> None:
    facts = data | (data.get("metadata") or {})
    cages = facts.pop("cages", None) or []
    for cage in cages:  # A cage without cells is where SudokuPad keeps the title and such.
        name, _, value = str(cage.get("value", "title:")).partition(":")
        facts["cages" if cage.get("cells") else name] = value or True
    names = [name for name, value in facts.items() if value and name not in _HARMLESS]
    names = [name for name in names if name != "metadata"]
    names = names or _RULE_WORDS.findall(str(facts.get("ruleset") or facts.get("rules") or ""))
    if names:
        raise variant_error(", ".join(ascii(name[:30])[1:-1] for name in dict.fromkeys(names[:8])))


def _cell(cell: dict[str, Any], values_are_clues: bool) -> Cell:
    value = _number(cell.get("value") or 0)
    if value:
        return Cell(value) if values_are_clues or cell.get("given") else Cell(entry=value)
    marks: Iterable[object] = (mark for key in _MARK_KEYS for mark in cell.get(key) or ())
    return Cell(marks=tuple(sorted(set(map(_number, marks)))))


def _number(value: object) -> int:
    text = str(value).upper().removesuffix(".0")
    return SYMBOLS.index(text) + 1 if len(text) == 1 and text.isalpha() else int(text)


def _box_of(shape: Shape, cell: int) -> int:
    return shape.units_of[cell][2] - 2 * shape.size


def _box(usual: Shape, regions: list[object]) -> tuple[int, int]:
    for box in ((usual.box_rows, usual.box_columns), (usual.box_columns, usual.box_rows)):
        pairs = {(region, _box_of(shape_of(*box), cell)) for cell, region in enumerate(regions)}
        if len(pairs) == len(set(regions)) == usual.size:
            return box
    raise variant_error("irregular boxes")
