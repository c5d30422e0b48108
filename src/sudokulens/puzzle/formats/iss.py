"""The constraint strings of Interactive Sudoku Solver, such as `.Cage~3~R1C1~R1C2.~R1C3_9`."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain

from sudokulens.puzzle.board import Puzzle, shape_for, values_of
from sudokulens.puzzle.errors import InputError
from sudokulens.puzzle.formats.cells import Cell, puzzle_of
from sudokulens.puzzle.formats.other_rules import Accept, StatedPuzzle, with_parts
from sudokulens.puzzle.formats.records import MAX_LENGTH, Gap, Item, Line, Record, attempt
from sudokulens.puzzle.formats.regions import regions_of
from sudokulens.puzzle.formats.tokens import without_comment
from sudokulens.puzzle.shape import DEFAULT_BOXES, Shape

CONSTRAINT = re.compile(r"\s*+\.(?:~R\wC|[A-Z][a-z]{2}[A-Za-z]*+\s*+(?:[~.]|$)|[A-Z]\w*+~\w)")
_CELL = re.compile(r"R([1-9a-g])C([1-9a-g])", re.IGNORECASE)
_DIAGONALS = {"-1": "main", "1": "anti"}
_READ = {"Shape", "Given", "Cage", "Diagonal", "Windoku", "Jigsaw", "NoBoxes"}
# Any constraint that is in neither set may replace a rule.
_ADDED_RULES = {
    "AllDifferent", "AntiConsecutive", "AntiKing", "AntiKnight", "Arrow", "Between", "BlackDot",
    "DisjointSets", "LittleKiller", "Palindrome", "Quad", "RegionSumLine", "Renban", "Sandwich",
    "Sum", "Thermo", "V", "Whisper", "WhiteDot", "X",
}  # fmt: skip


def read_constraints(items: Iterable[Item], accept: Accept) -> Iterator[Item]:
    """Turn lines of constraints into a record. Other text, or another `.Shape`, ends a puzzle."""
    lines: list[Line] = []
    length, has_shape, is_after_gap = 0, False, False
    for item in chain(items, [Gap.TITLE]):
        if not lines and not (isinstance(item, Line) and CONSTRAINT.match(item.text)):
            yield item
            continue
        text = without_comment(item.text).strip() if isinstance(item, Line) else None
        if text == "" or (item is Gap.WAIT and not is_after_gap):
            is_after_gap = text == ""
            continue
        goes_on = bool(text and CONSTRAINT.match(text))
        if lines and (not goes_on or (has_shape and ".Shape~" in str(text))):
            yield _record(lines, accept)
            lines, length, has_shape = [], 0, False
        if not (goes_on and text and isinstance(item, Line)):
            yield item
            continue
        lines.append(Line(item.number, text))
        length, has_shape, is_after_gap = length + len(text), has_shape or ".Shape~" in text, False
        if length > MAX_LENGTH:
            raise InputError(f"The constraints are longer than {MAX_LENGTH:,} characters.")


def read_iss(text: str) -> StatedPuzzle:
    """Return the puzzle of one string. A dot starts each constraint, and `~` each argument."""
    found: dict[str, list[list[str]]] = defaultdict(list)
    for constraint in filter(None, "".join(text.split()).split(".")):
        name, *arguments = constraint.split("~")
        found[name or "Given"].append(arguments)
    try:
        return _puzzle(dict(found))
    except InputError:
        raise
    except (ValueError, LookupError):
        raise InputError("A constraint of Interactive Sudoku Solver is damaged.") from None


def write_iss(puzzle: Puzzle) -> str:
    rules, name = puzzle.all_rules, puzzle.shape.cell_name
    clues = enumerate(values_of(puzzle.givens, puzzle.symbols))
    givens = "".join(f"~{name(cell).upper()}_{value}" for cell, value in clues if value)
    constraints = [
        "Shape~9x9",
        rules.regions
        and f"NoBoxes.Jigsaw~{''.join(str(ord(r) - ord('A')) for r in rules.regions)}",
        *(f"Diagonal~{sign}" for sign, way in _DIAGONALS.items() if way in rules.diagonals),
        rules.windows and "Windoku",
        *(
            f"Cage~{total or 0}~{'~'.join(map(name, cells)).upper()}"
            for total, cells in rules.cages
        ),
        givens,
    ]
    return "".join(f".{constraint}" for constraint in constraints if constraint)


def _record(lines: list[Line], accept: Accept) -> Record:
    return attempt(lines[0].number, lambda: accept(read_iss("".join(text for _, text in lines))))


def _puzzle(found: dict[str, list[list[str]]]) -> StatedPuzzle:
    """`found` has the arguments of each constraint, under its name."""
    shape = _shape(found.get("Shape", [["9x9"]])[0])
    added = [name for name in found if name in _ADDED_RULES]
    replacing = [name for name in found if name not in _ADDED_RULES | _READ]
    distinct = [[_cell(shape, name) for name in names] for names in found.get("AllDifferent", ())]

    cells = [Cell()] * shape.cell_count
    for given in chain(*found.get("Given", ())):
        name, *values = given.split("_")
        if len(values) != 1 or (replacing and not _CELL.fullmatch(name)):
            added.append("given pencil marks")
        elif cells[cell := _cell(shape, name)].given in (0, int(values[0])):
            cells[cell] = Cell(int(values[0]))
        else:
            raise InputError(
                f"{shape.cell_name(cell)} has two clues. Start each puzzle with .Shape~9x9"
            )

    maps = [arguments[-1] for arguments in found.get("Jigsaw", ())]
    has_regions = "NoBoxes" in found and len(maps) == 1
    if not has_regions and "NoBoxes" in found:
        replacing.append("NoBoxes")
    elif not has_regions and maps:  # They then count as well as the boxes.
        added.append("Jigsaw beside the boxes")
        distinct += [list(group) for m in maps for group in regions_of(m[: shape.cell_count])]
    if "Windoku" in found and shape.size != 9:
        replacing.append("Windoku")
    stated = with_parts(
        puzzle_of(cells),
        regions=maps[0] if has_regions else None,
        diagonals=[_DIAGONALS[sign] for [sign] in found.get("Diagonal", ())],
        windows="Windoku" in found,
        cages=[
            (int(total) or None, [_cell(shape, name) for name in names])
            for total, *names in found.get("Cage", ())
        ],
    )
    return replace(stated, added=added, replacing=replacing, distinct=distinct)


def _shape(arguments: list[str]) -> Shape:
    for size in DEFAULT_BOXES:
        if arguments[0] == f"{size}x{size}" and arguments[1:] in ([], [f"{size}"], [f"1-{size}"]):
            return shape_for(size**2, None)
    raise InputError(f"A board of the Shape {'~'.join(arguments)[:20]!a} can't be solved here.")


def _cell(shape: Shape, name: str) -> int:
    if not (match := _CELL.fullmatch(name)):
        raise InputError(f"{name[:20]!a} is not a cell, such as R1C2.")
    return shape.cell_named(f"r{int(match[1], 17)}c{int(match[2], 17)}")
