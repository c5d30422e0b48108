"""Makes `Rules` of what a user gives, and names whatever is wrong with them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence
from functools import cache, lru_cache
from string import ascii_lowercase, ascii_uppercase
from typing import Any

from sudokulens.puzzle import houses
from sudokulens.puzzle.combinations import sums_possible
from sudokulens.puzzle.errors import InputError, is_whole_number
from sudokulens.puzzle.houses import DIAGONALS
from sudokulens.puzzle.rules import Cage, Rules, ordinary
from sudokulens.puzzle.shape import SAMURAI, Shape
from sudokulens.puzzle.wording import counted

RULE_KEYS = ("regions", "diagonals", "windows", "cages", "samurai")
_REGION_LETTERS = ascii_uppercase + ascii_lowercase  # A samurai has 41 regions.
_LONGEST_QUOTE = 30


def rules_from(shape: Shape, data: Mapping[str, Any] | None) -> Rules:
    """Return the rules that the JSON's `rules` state for this shape. Raises InputError."""
    if not data:
        return ordinary(shape)
    if others := [key for key, value in data.items() if value and key not in RULE_KEYS]:
        raise InputError(
            f"This puzzle has a rule that can't be solved here, {_quoted(others[0])}. "
            f"There are: {', '.join(RULE_KEYS)}."
        )
    if _flag(data, "samurai") and not shape.is_samurai:
        raise InputError(
            f"A samurai has {SAMURAI.cell_count} cells, and this has {shape.cell_count}."
        )
    regions = data.get("regions")
    if not isinstance(regions, str | None):
        raise InputError("The rule `regions` must be text, with a letter for each cell.")
    return checked(
        shape,
        regions="".join(regions.split()) if regions else None,
        diagonals=_list(data, "diagonals"),
        windows=_flag(data, "windows"),
        cages=[_cage(shape, cage) for cage in _list(data, "cages")],
    )


def checked(
    shape: Shape,
    *,
    regions: Sequence[Hashable] | None = None,
    diagonals: Sequence[str] = (),
    windows: bool = False,
    cages: Iterable[tuple[int | None, Iterable[int]]] = (),
) -> Rules:
    """Return these rules in their usual form. Raises InputError if no puzzle can have them.

    `regions` has any label for each cell, and each of `cages` is a sum and cells.
    """
    if strays := [way for way in diagonals if way not in DIAGONALS]:
        raise InputError(f"A diagonal is main or anti, not {_quoted(strays[0])}.")
    tidy = [Cage(total, tuple(sorted(cells))) for total, cells in cages]
    return _shared(
        Rules(
            shape,
            None if regions is None else _lettered(shape, regions),
            tuple(way for way in DIAGONALS if way in diagonals),
            windows,
            tuple(sorted(tidy, key=lambda cage: cage.cells)),
        )
    )


@lru_cache(maxsize=16)
def _shared(rules: Rules) -> Rules:
    """Check the cages, and return one object for equal rules, so that its tables are built once."""
    if rules.is_ordinary:
        return ordinary(rules.shape)
    if rules.cages:
        _check_cages(rules)
    return rules


def _lettered(shape: Shape, labels: Sequence[Hashable]) -> str | None:
    """Return a letter for each cell, or None if the regions are just the boxes."""
    if len(labels) != shape.cell_count:
        raise InputError(f"The regions have {len(labels)} cells, and the clues {shape.cell_count}.")
    sizes = Counter(labels)
    if wrong := [label for label, count in sizes.items() if count != shape.size]:
        told = [
            f"the one at {shape.cell_name(labels.index(label))} has {sizes[label]}"
            for label in wrong[:3]
        ]
        raise InputError(f"Each region must have {shape.size} cells, but {' and '.join(told)}.")
    letter_of = dict(zip(sizes, _REGION_LETTERS, strict=False))
    letters = "".join([letter_of[label] for label in labels])
    return None if letters == _boxes_as_letters(shape) else letters


@cache
def _boxes_as_letters(shape: Shape) -> str:
    lettered = zip(_REGION_LETTERS, houses.boxes(shape), strict=False)
    letter_of = {cell: letter for letter, box in lettered for cell in box.cells}
    return "".join(letter_of[cell] for cell in range(shape.cell_count))


def _check_cages(rules: Rules) -> None:
    shape, owners = rules.shape, dict[int, Cage]()
    for cage in rules.cages:
        _check_cage(rules, cage)
        for cell in cage.cells:
            if (owner := owners.setdefault(cell, cage)) is not cage:
                raise InputError(
                    f"Two cages overlap: {shape.cell_name(cell)} is in {rules.name_of(owner)} "
                    f"and in {rules.name_of(cage)}."
                )
    sums = [cage.sum for cage in rules.cages if cage.sum is not None]
    needed = rules.house_total * len(rules.blocks)
    if len(owners) == shape.cell_count and len(sums) == len(rules.cages) and sum(sums) != needed:
        raise InputError(
            f"The cages cover the board, so their sums must total {needed}, not {sum(sums)}."
        )


def _check_cage(rules: Rules, cage: Cage) -> None:
    size, count = rules.shape.size, len(cage.cells)
    if not count:
        raise InputError("A cage has no cells.")
    possible = sums_possible(size, count)
    if len(set(cage.cells)) < count:
        [(twice, _)] = Counter(cage.cells).most_common(1)
        fault = f"lists {rules.shape.cell_name(twice)} twice"
    elif count > size:
        fault = f"has {count} cells, but its digits must differ, and there are only {size}"
    elif cage.sum is not None and cage.sum not in possible:
        reach = f"{possible[0]} to {possible[-1]}" if len(possible) > 1 else f"only {possible[0]}"
        fault = f"has a sum that its cells can't make: {counted(count, 'cell')} can make {reach}"
    else:
        return
    raise InputError(f"T{rules.name_of(cage)[1:]} {fault}.")


def _cage(shape: Shape, cage: object) -> tuple[int | None, list[int]]:
    names = cage.get("cells") if isinstance(cage, Mapping) else None
    if not isinstance(names, list | tuple) or not all(isinstance(name, str) for name in names):
        raise InputError('A cage is written as {"sum": 15, "cells": ["r1c1", "r1c2"]}.')
    assert isinstance(cage, Mapping)
    if others := [key for key in cage if key not in ("sum", "cells")]:
        raise InputError(f"A cage has `sum` and `cells`, and no {_quoted(others[0])}.")
    total = cage.get("sum")
    if total is not None and not (is_whole_number(total) and abs(total) < 10**6):
        raise InputError("A cage's sum must be a whole number that its cells can make, or null.")
    return None if total is None else int(total), [shape.cell_named(name) for name in names]


def _flag(data: Mapping[str, Any], key: str) -> bool:
    if not isinstance(data.get(key), bool | None):
        raise InputError(f"The rule `{key}` must be true or false.")
    return bool(data.get(key))


def _list(data: Mapping[str, Any], key: str) -> Sequence[Any]:
    if not isinstance(data.get(key), list | tuple | None):
        raise InputError(f"The rule `{key}` must be a list.")
    return data.get(key) or ()


def _quoted(value: object) -> str:
    return ascii(str(value)[:_LONGEST_QUOTE])
