"""What the JSON of f-puzzles and SudokuPad says about a puzzle's rules."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import product
from typing import Any

from sudokulens.puzzle.board import SYMBOLS, Puzzle
from sudokulens.puzzle.formats.other_rules import StatedPuzzle
from sudokulens.puzzle.formats.regions import IRREGULAR, Region, box_among, boxes_of, regions_of
from sudokulens.puzzle.houses import boxes
from sudokulens.puzzle.rules import ordinary
from sudokulens.puzzle.shape import Shape, shape_of

_NO_RULES = {
    "size", "grid", "title", "author", "ruleset", "solution", "highlightConflicts", "disabledlogic",
    "truecandidatesoptions", "id", "cells", "cellSize", "regions", "rules", "source", "videos",
    "duration", "settings", "msgcorrect", "msgincorrect", "metadata", "metaData",
}  # fmt: skip
# Any key that is in none of these sets may replace a rule.
_ADDED_RULES = {
    "diagonal+", "diagonal-", "antiknight", "antiking", "disjointgroups", "nonconsecutive",
    "extraregion", "odd", "even", "thermometer", "palindrome", "killercage", "littlekillersum",
    "sandwichsum", "difference", "ratio", "xv", "negative", "clone", "arrow", "betweenline",
    "minimum", "maximum", "quadruple", "renban", "whispers", "regionsumline", "entropicline",
    "cage", "cages", "arrows",
}  # fmt: skip
# These could draw a jigsaw's borders, so they only add where the ordinary boxes are stated too.
_DRAWINGS = {"line", "rectangle", "circle", "text", "lines", "overlays", "underlays"}
_MOVES = {"antiknight": [(1, 2), (1, -2), (2, 1), (2, -1)], "antiking": [(1, 1), (1, -1)]}
_WHITE = re.compile(r"#f{3,8}|white", re.IGNORECASE)


def with_rules(puzzle: Puzzle, data: dict[str, Any], cells: list[dict[str, Any]]) -> StatedPuzzle:
    """The puzzle with the boxes and the rules of its JSON. `cells` are the JSON's, row by row."""
    usual = puzzle.shape
    regions = _regions(data, cells, usual)
    box = box_among(regions, puzzle.size)
    surplus = regions - boxes_of(box) if box else set()
    facts, text = _facts(data)

    states_boxes = "grid" in data or bool(data.get("regions"))
    harmless = _ADDED_RULES | _DRAWINGS if states_boxes else _ADDED_RULES
    keys = [key for key, value in facts.items() if value and key not in _NO_RULES]
    signs = {
        "extra regions": surplus,
        "shaded cells": any(map(_is_shaded, cells)),
        "given pencil marks": any(cell.get("givenPencilMarks") for cell in cells),
    }
    shape = shape_of(*box) if box else usual
    return StatedPuzzle(
        Puzzle(puzzle.givens, puzzle.entries, puzzle.marks, box, puzzle.symbols),
        added=[key for key in keys if key in harmless] + [name for name in signs if signs[name]],
        replacing=([] if box else [IRREGULAR]) + [key for key in keys if key not in harmless],
        distinct=[*surplus, *_distinct_groups(facts, shape)],
        text=text,
        solution=_solution(facts.get("solution"), shape),
    )


def _facts(data: dict[str, Any]) -> tuple[dict[str, Any], str]:
    """The JSON's keys together with its metadata, and the rule text from wherever it stands."""
    pairs = [
        (key, value)
        for part in (data, data.get("metaData"), data.get("metadata"))
        for key, value in (part or {}).items()
        if key not in ("cage", "cages")
    ]
    for key in ("cage", "cages"):
        for cage in data.get(key) or ():
            name, colon, value = str(cage.get("value", "")).partition(":")
            if cage.get("cells"):
                pairs.append((key, True))
            if colon:  # A cage is also where SudokuPad keeps the title, the rules and such.
                pairs.append((name, value.strip() or True))
    texts = [value for key, value in pairs if key in ("rules", "ruleset") and value]
    lines = [line for text in texts for line in (text if isinstance(text, list) else [text])]
    return {key: value for key, value in pairs if value}, "\n".join(dict.fromkeys(map(str, lines)))


def _regions(data: dict[str, Any], cells: list[dict[str, Any]], usual: Shape) -> set[Region]:
    """SudokuPad lists its regions, which may overlap. In f-puzzles a cell names its own."""
    if listed := data.get("regions"):
        span = range(usual.size)
        return {
            frozenset(r * usual.size + c for r, c in region if r in span and c in span)
            for region in listed
        } - {frozenset(), frozenset(range(usual.cell_count))}  # An outline is no region.
    return regions_of(cell.get("region", usual_box(usual, n)) for n, cell in enumerate(cells))


def usual_box(shape: Shape, cell: int) -> int:
    """The number, from 0, of the box that holds the cell."""
    return ordinary(shape).houses_of[cell][2] - 2 * shape.size


def _is_shaded(cell: dict[str, Any]) -> bool:
    colours = [cell.get("c"), *(cell.get("cArray") or ())]
    return any(colour and not _WHITE.fullmatch(str(colour)) for colour in colours)


def _distinct_groups(facts: dict[str, Any], shape: Shape) -> Iterator[Region]:
    """The groups of cells that must differ by f-puzzles' extra houses and chess moves."""
    size, span = shape.size, range(shape.size)
    if facts.get("diagonal-"):
        yield frozenset(row * size + row for row in span)
    if facts.get("diagonal+"):
        yield frozenset(row * size + size - 1 - row for row in span)
    if facts.get("disjointgroups"):
        yield from map(frozenset, zip(*(box.cells for box in boxes(shape)), strict=True))
    for region in facts.get("extraregion") or ():
        yield frozenset(map(shape.cell_named, region.get("cells") or ()))
    moves = [move for name in _MOVES if facts.get(name) for move in _MOVES[name]]
    for row, column, (down, right) in product(span, span, moves):
        if row + down in span and column + right in span:
            yield frozenset([row * size + column, (row + down) * size + column + right])


def _solution(stored: object, shape: Shape) -> list[int]:
    """A value a cell, with 0 for a blank. Empty if what is stored is no board, such as a hash."""
    text = " ".join(map(str, stored)) if isinstance(stored, list) else str(stored)
    for pattern in (r"[^\s,;'\[\]]+", r"[^\s,;'\[\]]"):
        if len(tokens := re.findall(pattern, text.upper())) == shape.cell_count:
            return [
                int(token) if token.isdecimal() else SYMBOLS.find(token) + 1 for token in tokens
            ]
    return []
