"""Cages as text formats draw them: groups of cells, each with its sum in one of them."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence

from sudokulens.puzzle.errors import InputError
from sudokulens.puzzle.rules import Cage, Rules
from sudokulens.puzzle.shape import Shape


def connected_groups(shape: Shape, are_joined: Callable[[int, int], bool]) -> list[list[int]]:
    """Return the groups that side-by-side cells form, wherever two of them `are_joined`."""
    groups, seen = [], set()
    for first in range(shape.cell_count):
        if first not in seen:
            group = [first]
            seen.add(first)
            for cell in group:  # It grows meanwhile.
                joined = [
                    n for n in shape.neighbours[cell] if n not in seen and are_joined(cell, n)
                ]
                seen.update(joined)
                group += joined
            groups.append(group)
    return groups


def cages_with_sums(shape: Shape, groups: Iterable[list[int]], sums: Sequence[int]) -> list[Cage]:
    """Return a cage for each group. `sums` has a number a cell, which is 0 but in one of each."""
    cages = []
    for group in groups:
        shown = [sums[cell] for cell in group if sums[cell]]
        if len(shown) != 1:
            count = f"{len(shown)} sums" if shown else "no sum"
            raise InputError(f"The cage at {shape.cell_name(min(group))} has {count}.")
        cages.append(Cage(shown[0], tuple(group)))
    return cages


def sums_by_cell(rules: Rules) -> list[int]:
    """Return a number a cell: the sum in each cage's first cell, and 0 elsewhere."""
    sum_at = {cage.cells[0]: cage.sum for cage in rules.cages}
    return [sum_at.get(cell) or 0 for cell in range(rules.shape.cell_count)]


def cage_numbers(rules: Rules) -> list[int]:
    """Return a number a cell: that of its cage from 0, or a later one of its own if it has none."""
    number_of = {cell: number for number, cage in enumerate(rules.cages) for cell in cage.cells}
    uncaged = (cell for cell in range(rules.shape.cell_count) if cell not in rules.cage_of)
    number_of |= {cell: number for number, cell in enumerate(uncaged, len(rules.cages))}
    return [number_of[cell] for cell in range(rules.shape.cell_count)]
