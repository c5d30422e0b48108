"""A puzzle's rules as data: its shape, its houses and its cages."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any, NamedTuple, TypeAlias

from sudokulens.puzzle import houses
from sudokulens.puzzle.houses import House
from sudokulens.puzzle.shape import CLASSIC, Shape

RulesJson: TypeAlias = dict[str, Any]  # as docs/variants.md describes it


class Cage(NamedTuple):
    """Cells whose symbols differ, in order, and what their values add up to if that is given."""

    sum: int | None
    cells: tuple[int, ...]


@dataclass(frozen=True)
class Rules:
    """All the rules of one puzzle, the ordinary ones included.

    Get one from `ordinary`, or from `rules_from` or `checked` (rule_checks.py). Equal rules are
    then alike: regions are lettered, and cages sorted, in the order of their first cells.
    """

    shape: Shape
    regions: str | None = None  # a letter a cell. They replace the boxes.
    diagonals: tuple[str, ...] = ()
    windows: bool = False
    cages: tuple[Cage, ...] = ()

    @property
    def is_ordinary(self) -> bool:
        has_more = self.regions or self.diagonals or self.windows or self.cages
        return not (has_more or self.shape.is_samurai)

    @property
    def without_cages(self) -> Rules:
        """The rules that have only its houses."""
        return self.with_cages(()) if self.cages else self

    def with_cages(self, cages: tuple[Cage, ...]) -> Rules:
        """Return its houses with these cages, which must be in order, and aren't checked."""
        return Rules(self.shape, self.regions, self.diagonals, self.windows, cages)

    @property
    def house_total(self) -> int:
        """What the values of one house add up to: 45 on a 9x9 board."""
        return self.shape.size * (self.shape.size + 1) // 2

    @cached_property
    def blocks(self) -> tuple[House, ...]:
        """The regions if there are any, and otherwise the boxes."""
        return houses.regions(self.regions) if self.regions else houses.boxes(self.shape)

    @cached_property
    def houses(self) -> tuple[House, ...]:
        """The rows, the columns, the boxes or regions, the diagonals and the windows."""
        return (
            *houses.lines(self.shape),
            *self.blocks,
            *houses.diagonals(self.shape, self.diagonals),
            *(houses.windows(self.shape) if self.windows else ()),
        )

    @property
    def groups(self) -> tuple[House | Cage, ...]:
        """Every set of cells whose symbols must differ: the houses, and then the cages."""
        return (*self.houses, *self.cages)

    @cached_property
    def houses_of(self) -> tuple[tuple[int, ...], ...]:
        """For each cell, the indexes of the houses that hold it."""
        homes: list[list[int]] = [[] for _ in range(self.shape.cell_count)]
        for index, house in enumerate(self.houses):
            for cell in house.cells:
                homes[cell].append(index)
        return tuple(map(tuple, homes))

    @cached_property
    def cage_of(self) -> dict[int, Cage]:
        """The cage of each cell that is in one."""
        return {cell: cage for cage in self.cages for cell in cage.cells}

    @cached_property
    def peer_masks(self) -> tuple[int, ...]:
        """For each cell, a bit for every other cell that shares a house or a cage with it."""
        masks = [0] * self.shape.cell_count
        for group in self.groups:
            members = mask_of_cells(group.cells)
            for cell in group.cells:
                masks[cell] |= members ^ 1 << cell
        return tuple(masks)

    @cached_property
    def peers(self) -> tuple[tuple[int, ...], ...]:
        """For each cell, the other cells that share a house or a cage with it, in order."""
        return tuple(map(cells_of_mask, self.peer_masks))

    def name_of(self, group: House | Cage) -> str:
        """Return a name such as `box 3`, or `the 15 cage at r1c2`, after the cage's first cell."""
        if isinstance(group, House):
            return group.name
        kind = "cage" if group.sum is None else f"{group.sum} cage"
        return f"the {kind} at {self.shape.cell_name(group.cells[0])}"

    def cells_in(self, names: Collection[str]) -> list[int]:
        """Return the cells, in order, of the houses and cages with these names."""
        named = (group for group in self.groups if self.name_of(group) in names)
        return sorted({cell for group in named for cell in group.cells})

    @property
    def variant_names(self) -> list[str]:
        """The words for its kinds, such as `killer` and `diagonal`. An ordinary one has none."""
        kinds = {
            "killer": self.cages,
            "jigsaw": self.regions,
            "diagonal": self.diagonals,
            "windoku": self.windows,
            "samurai": self.shape.is_samurai,
        }
        return [name for name, applies in kinds.items() if applies]

    def to_json(self) -> RulesJson | None:
        """Return a new object with only the keys that apply, or None for an ordinary Sudoku."""
        name = self.shape.cell_name
        parts = {
            "samurai": self.shape.is_samurai,
            "regions": self.regions,
            "diagonals": list(self.diagonals),
            "windows": self.windows,
            "cages": [{"sum": total, "cells": [*map(name, cells)]} for total, cells in self.cages],
        }
        return {key: value for key, value in parts.items() if value} or None


@cache
def ordinary(shape: Shape) -> Rules:
    """Return the rules of rows, columns and boxes alone. All callers share their tables."""
    return Rules(shape)


def mask_of_cells(cells: Iterable[int]) -> int:
    """Return the number that has a bit for each of these cells."""
    return sum(1 << cell for cell in cells)


def cells_of_mask(mask: int) -> tuple[int, ...]:
    """Return the cells that have a bit in `mask`, in order."""
    cells = []
    while mask:
        lowest = mask & -mask
        cells.append(lowest.bit_length() - 1)
        mask ^= lowest
    return tuple(cells)


CLASSIC_RULES = ordinary(CLASSIC)
