"""What the JSON of f-puzzles and SudokuPad says about a puzzle's rules.

Both keep rules and mere drawings side by side. A drawing counts as a rule only where the rule
text names that rule. Any other is a sign of some rule that isn't read (other_rules.py).
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import product
from typing import Any

from sudokulens.puzzle import houses
from sudokulens.puzzle.board import SYMBOLS, Puzzle
from sudokulens.puzzle.formats.other_rules import StatedPuzzle, with_parts
from sudokulens.puzzle.formats.regions import Region, box_among, boxes_of, regions_of
from sudokulens.puzzle.formats.rule_text import kinds_named
from sudokulens.puzzle.houses import DIAGONALS
from sudokulens.puzzle.rules import ordinary
from sudokulens.puzzle.shape import Shape, shape_of

DIAGONAL_KEYS = {"main": "diagonal-", "anti": "diagonal+"}
_NO_RULES = {
    "size", "grid", "title", "author", "ruleset", "solution", "highlightConflicts", "disabledlogic",
    "truecandidatesoptions", "id", "cells", "cellSize", "regions", "rules", "source", "videos",
    "duration", "settings", "msgcorrect", "msgincorrect", "metadata", "metaData",
}  # fmt: skip
_CAGE_KEYS = ("killercage", "cage", "cages")
_READ = {*_CAGE_KEYS, *DIAGONAL_KEYS.values(), "extraregion"}
# Any key that is in none of these sets may replace a rule.
_ADDED_RULES = {
    "antiknight", "antiking", "disjointgroups", "nonconsecutive", "odd", "even", "thermometer",
    "palindrome", "littlekillersum", "sandwichsum", "difference", "ratio", "xv", "negative",
    "clone", "arrow", "betweenline", "minimum", "maximum", "quadruple", "renban", "whispers",
    "regionsumline", "entropicline", "arrows",
}  # fmt: skip
# These could draw a jigsaw's borders, so they only add where the boxes or regions are stated too.
_DRAWINGS = {"line", "rectangle", "circle", "text", "lines", "overlays", "underlays"}
_MOVES = {"antiknight": [(1, 2), (1, -2), (2, 1), (2, -1)], "antiking": [(1, 1), (1, -1)]}
_WHITE = re.compile(r"#f{3,8}|white", re.IGNORECASE)
_PARTIAL_REGIONS = "regions with gaps or overlaps"
_DIFFERING = re.compile(r"killer|repeat|differ|unique|distinct|duplicat", re.IGNORECASE)


def with_rules(puzzle: Puzzle, data: dict[str, Any], cells: list[dict[str, Any]]) -> StatedPuzzle:
    """The puzzle with the boxes and the rules of its JSON. `cells` are the JSON's, row by row."""
    facts, text = _facts(data)
    named = kinds_named(text)
    regions = _regions(data, cells, puzzle.shape)
    box = box_among(regions, puzzle.size)
    shape = shape_of(*box) if box else puzzle.shape
    windows = _as_regions(houses.windows(shape))
    diagonal_of = {way: frozenset(houses.diagonals(shape, (way,))[0].cells) for way in DIAGONALS}

    # The groups of cells that must differ, beyond the boxes or regions.
    spare = regions & (windows | {*diagonal_of.values()}) if len(regions) > shape.size else set()
    surplus = regions - boxes_of(box) if box else spare
    extra = surplus | {_cells(r.get("cells"), shape) for r in facts.get("extraregion") or ()}
    cages, drawn, signs = _cages(data, shape, "killer" in named and bool(_DIFFERING.search(text)))
    whole = {group for total, group in cages if total in (None, ordinary(shape).house_total)}

    shaded = {cell for cell, fields in enumerate(cells) if _is_shaded(fields)}
    shading = shaded | _underlaid(facts.get("underlays"), shape)
    are_windows_drawn = windows <= drawn or shading == frozenset().union(*windows)
    has_windows = windows <= extra | whole or ("windoku" in named and are_windows_drawn)
    diagonals = [
        way
        for way, group in diagonal_of.items()
        if facts.get(DIAGONAL_KEYS[way])
        or group in extra | whole
        or ("diagonal" in named and _has_line_along(facts, way, shape))
    ]
    read = (windows if has_windows else set()) | {diagonal_of[way] for way in diagonals}
    read |= regions - surplus  # A hidden cage may only repeat a house.
    read |= _as_regions(houses.lines(shape))

    labels = None if box else _labels(regions - surplus, shape)
    stated = with_parts(
        puzzle.under(ordinary(shape)),
        regions=labels,
        diagonals=diagonals,
        windows=has_windows,
        cages=[(total, group) for total, group in cages if group not in read & whole],
    )
    states_boxes = "grid" in data or bool(data.get("regions"))
    harmless = _ADDED_RULES | _DRAWINGS if states_boxes else _ADDED_RULES
    keys = [key for key in facts if key not in _NO_RULES | _READ]
    is_there = {
        "drawn cages": drawn - read,
        "extra regions": extra - read,
        "shaded cells": shaded and not (has_windows and are_windows_drawn),
        "given pencil marks": any(cell.get("givenPencilMarks") for cell in cells),
    }
    signs += [name for name in is_there if is_there[name]]
    return replace(
        stated,
        added=[key for key in keys if key in harmless] + signs,
        replacing=[_PARTIAL_REGIONS] * (not box and not labels)
        + [key for key in keys if key not in harmless],
        distinct=[*(extra - read), *_distinct_groups(facts, shape)],
        text=text,
        solution=_solution(facts.get("solution"), shape),
    )


def _facts(data: dict[str, Any]) -> tuple[dict[str, Any], str]:
    """The JSON's keys together with its metadata, and the rule text from wherever it stands."""
    pairs = [
        pair
        for part in (data, data.get("metaData"), data.get("metadata"))
        for pair in (part or {}).items()
    ]
    for key in _CAGE_KEYS:
        for cage in data.get(key) or ():
            name, colon, value = str(cage.get("value", "")).partition(":")
            if colon:  # A cage is also where SudokuPad keeps the title, the rules and such.
                pairs.append((name, value.strip() or True))
    texts = [value for key, value in pairs if key in ("rules", "ruleset") and value]
    lines = [line for text in texts for line in (text if isinstance(text, list) else [text])]
    return {key: value for key, value in pairs if value}, "\n".join(dict.fromkeys(map(str, lines)))


def _cages(
    data: dict[str, Any], shape: Shape, is_killer_by_text: bool
) -> tuple[list[tuple[int | None, Region]], set[Region], list[str]]:
    """Return the killer cages, the cells of those that are only drawn, and names for odd ones.

    f-puzzles' `killercage` is a rule, and its `cage` a drawing. SudokuPad has only `cages`, where
    a sum or `unique` marks a rule.
    """
    cages, drawn, signs = [], set(), []
    for key, cage in ((name, each) for name in _CAGE_KEYS for each in data.get(name) or ()):
        label = str(cage.get("value") or cage.get("sum") or "").strip()
        if ":" in label or not cage.get("cells"):
            continue
        if not (group := _cells(cage["cells"], shape)):
            signs.append("cages outside the board")
            continue
        total = int(label) if re.fullmatch("[0-9]{1,3}", label) else None
        is_plain = total is not None or not label
        is_rule = key == "killercage" or cage.get("unique") is True
        is_meant = is_killer_by_text or (key == "cages" and total is not None)
        if is_rule or (is_meant and is_plain and cage.get("unique") is not False):
            cages.append((total, group))
            signs += [] if is_plain else ["cage clues that are no sums"]
        else:
            drawn.add(group)
    return list(dict.fromkeys(cages)), drawn, signs


def _cells(listed: Iterable[Any] | None, shape: Shape) -> Region:
    """The cells of names such as R1C2, or of rows and columns from 0. None, if one lies outside."""
    cells = set()
    for item in listed or ():
        is_name = isinstance(item, str)
        place = [int(n) - 1 for n in re.findall(r"-?[0-9]{1,3}", item)] if is_name else item
        cells.add(shape.cell_at.get(tuple(place), -1))  # type: ignore[arg-type]
    return frozenset() if -1 in cells else frozenset(cells)


def _as_regions(some_houses: Iterable[houses.House]) -> set[Region]:
    return {frozenset(house.cells) for house in some_houses}


def _regions(data: dict[str, Any], cells: list[dict[str, Any]], usual: Shape) -> set[Region]:
    """SudokuPad lists its regions, which may overlap. In f-puzzles a cell names its own."""
    if listed := data.get("regions"):
        span = range(usual.size)
        return {
            frozenset(r * usual.size + c for r, c in region if r in span and c in span)
            for region in listed
        } - {frozenset(), frozenset(range(usual.cell_count))}  # An outline is no region.
    labels = [cell.get("region", usual_box(usual, n)) for n, cell in enumerate(cells)]
    return {region for region in regions_of(labels) if labels[min(region)] is not None}


def _labels(regions: set[Region], shape: Shape) -> list[int] | None:
    """A label a cell, or None unless each cell is in just one of the regions."""
    label_of = {cell: min(region) for region in regions for cell in region}
    is_partition = len(label_of) == sum(map(len, regions)) == shape.cell_count
    return [label_of[cell] for cell in range(shape.cell_count)] if is_partition else None


def usual_box(shape: Shape, cell: int) -> int:
    """The number, from 0, of the box that holds the cell."""
    return next(number for number, box in enumerate(houses.boxes(shape)) if cell in box.cells)


def _is_shaded(cell: dict[str, Any]) -> bool:
    colours = [cell.get("c"), *(cell.get("cArray") or ())]
    return any(colour and not _WHITE.fullmatch(str(colour)) for colour in colours)


def _underlaid(underlays: Iterable[dict[str, Any]] | None, shape: Shape) -> set[int]:
    """The cells whose middles lie on one of SudokuPad's underlays."""
    return {
        cell
        for underlay in underlays or ()
        if underlay.get("center")
        for cell, (row, column) in enumerate(shape.places)
        if abs(row + 0.5 - float(underlay["center"][0])) < float(underlay.get("height", 0)) / 2
        and abs(column + 0.5 - float(underlay["center"][-1])) < float(underlay.get("width", 0)) / 2
    }


def _has_line_along(facts: dict[str, Any], way: str, shape: Shape) -> bool:
    """Whether one of SudokuPad's lines runs straight from corner to corner."""
    left, right = (0, shape.size) if way == "main" else (shape.size, 0)
    corners = [[0, left], [shape.size, right]]
    lines = facts.get("lines") or ()
    return any(line.get("wayPoints") in (corners, corners[::-1]) for line in lines)


def _distinct_groups(facts: dict[str, Any], shape: Shape) -> Iterator[Region]:
    """The groups of cells that must differ by f-puzzles' disjoint groups and chess moves."""
    size, span = shape.size, range(shape.size)
    if facts.get("disjointgroups"):
        yield from map(frozenset, zip(*(box.cells for box in houses.boxes(shape)), strict=True))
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
