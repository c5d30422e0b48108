"""Sets of candidates as bits. Digit d (from 0) in cell c is bit `d * cell_count + c`."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache, reduce
from itertools import chain, product
from operator import or_

from sudokulens.puzzle.houses import HouseKind
from sudokulens.puzzle.rules import Rules, mask_of_cells


def bits(mask: int) -> Iterator[int]:
    """Yield the index of each bit that is set, the lowest first."""
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length() - 1
        mask ^= lowest


def lowest_bit(mask: int) -> int:
    """Return the index of the lowest bit that is set, or -1 if none is."""
    return (mask & -mask).bit_length() - 1


def union(masks: Iterable[int]) -> int:
    """Return the mask that has every bit of any of these."""
    return reduce(or_, masks, 0)


class Layout:
    """The masks of one puzzle's rules, and conversions between sets of cells and of candidates.

    - `houses[house]`, `groups[group]` and `peers[cell]` are sets of cells. The groups are the
      houses and then the cages, so a house has the same index in both.
    - `blocks` has the indexes of the boxes or regions, and `cages` those of the cages.
    - `cell_truths[cell]` has all of a cell's candidates.
    - `house_truths` maps the candidates of a digit in a house to that (digit, house), blocks first.
    - `conflicts[candidate]` has what is false if that candidate is true.
    """

    def __init__(self, rules: Rules) -> None:
        self.rules, shape = rules, rules.shape
        self.shape, self.size, self.cell_count = shape, shape.size, shape.cell_count
        self.every_cell = (1 << self.cell_count) - 1
        self.groups = [mask_of_cells(group.cells) for group in rules.groups]
        self.houses = self.groups[: len(rules.houses)]
        self.blocks = self.of_kind("box", "region")
        self.cages = range(len(self.houses), len(self.groups))
        self._every_digit = sum(self.digit_at(digit, 1) for digit in range(self.size))
        self.peers = rules.peer_masks
        self.cell_truths = [self._every_digit << cell for cell in range(self.cell_count)]
        self.house_truths = {
            self.digit_at(digit, self.houses[house]): (digit, house)
            for house in self.blocks + self.of_kind("row", "column", "diagonal", "window")
            for digit in range(self.size)
        }
        self.conflicts = [
            (self.digit_at(digit, self.peers[cell]) | self.cell_truths[cell])
            ^ self.digit_at(digit, 1 << cell)
            for digit in range(self.size)
            for cell in range(self.cell_count)
        ]
        self.ruled_out_by = lru_cache(maxsize=20_000)(self._ruled_out_by)

    def __reduce__(self) -> tuple[object, ...]:
        """Pickle it as its rules, so that hints and explanations can pass between processes."""
        return layout_of, (self.rules,)

    def of_kind(self, *kinds: HouseKind) -> list[int]:
        """Return the indexes of the houses of these kinds."""
        return [index for index, house in enumerate(self.rules.houses) if house.kind in kinds]

    @cached_property
    def boards(self) -> list[tuple[list[int], list[int]]]:
        """The rows and the columns of each board, in order. Only a samurai has several."""
        corners, size = self.shape.boards.values(), self.size
        boards = (mask_of_cells(self.shape.rectangle(*corner, size, size)) for corner in corners)
        rows, columns = self.of_kind("row"), self.of_kind("column")

        def within(lines: list[int], board: int) -> list[int]:
            return [line for line in lines if not self.houses[line] & ~board]

        return [(within(rows, board), within(columns, board)) for board in boards]

    @cached_property
    def crossings(self) -> list[tuple[int, int]]:
        """The pairs of houses that share several cells. The first is a block, or else a window."""
        straight, windows = self.of_kind("row", "column", "diagonal"), self.of_kind("window")
        pairs = chain(product(self.blocks, straight + windows), product(windows, straight))
        return [(a, b) for a, b in pairs if (self.houses[a] & self.houses[b]).bit_count() > 1]

    @cached_property
    def crossed_by(self) -> list[list[int]]:
        """For each house, those with which it makes a crossing, in order."""
        others: list[list[int]] = [[] for _ in self.houses]
        for one, other in self.crossings:
            others[one].append(other)
            others[other].append(one)
        return [sorted(some) for some in others]

    @cached_property
    def homes(self) -> list[list[int]]:
        """For each cell, its houses: the block first, then its lines, then any others."""
        houses = self.rules.houses
        return [
            sorted(some, key=lambda h: (h not in self.blocks, not houses[h].is_line, -h))
            for some in self.rules.houses_of
        ]

    @cached_property
    def groups_of(self) -> list[list[int]]:
        """For each cell, the indexes of its houses and its cage."""
        groups = [list(houses) for houses in self.rules.houses_of]
        for index, cage in zip(self.cages, self.rules.cages, strict=True):
            for cell in cage.cells:
                groups[cell].append(index)
        return groups

    @cached_property
    def plain_cells(self) -> int:
        """The cells that lie in no cage, diagonal or window."""
        extra = (*self.of_kind("diagonal", "window"), *self.cages)
        return self.every_cell & ~self.cells_in(extra)

    def cells_in(self, groups: Iterable[int]) -> int:
        """Return the cells of these houses or cages."""
        return union(self.groups[group] for group in groups)

    def line_of(self, cell: int, kind: HouseKind) -> int:
        """Return the cell's row or column, or one of them where two boards share the cell."""
        return next(home for home in self.homes[cell] if self.rules.houses[home].kind == kind)

    def digit_at(self, digit: int, cells: int) -> int:
        """Return the candidates of one digit in these cells."""
        return cells << digit * self.cell_count

    def cells_with(self, digit: int, candidates: int) -> int:
        """Return the cells in which the digit is among these candidates."""
        return candidates >> digit * self.cell_count & self.every_cell

    def digits_at(self, digits: int, cells: int) -> int:
        """Return the candidates of these digits in these cells."""
        return union(self.digit_at(digit, cells) for digit in bits(digits))

    def any_digit_at(self, cells: int) -> int:
        """Return the candidates of every digit in these cells."""
        return cells * self._every_digit

    def cells_of(self, candidates: int) -> int:
        """Return the cells that hold any of these candidates."""
        return union(self.cells_with(digit, candidates) for digit in range(self.size))

    def truths_of(self, cells: int) -> tuple[int, ...]:
        """Return the truth of each of these cells."""
        return tuple(self.cell_truths[cell] for cell in bits(cells))

    def houses_holding(self, cells: int) -> list[int]:
        """Return the indexes of the houses that hold all of these cells, the block first."""
        return [house for house in self.homes[lowest_bit(cells)] if not cells & ~self.houses[house]]

    def groups_holding(self, cells: int) -> list[int]:
        """Return what `houses_holding` does, and then any cage that holds all of these cells."""
        return self.houses_holding(cells) + [c for c in self.cages if not cells & ~self.groups[c]]

    def _ruled_out_by(self, candidates: int) -> int:
        """Return what conflicts with every one of these, and so is false if any is true."""
        common = -1
        for candidate in bits(candidates):
            if not (common := common & self.conflicts[candidate]):
                break
        return common


@lru_cache(maxsize=16)
def layout_of(rules: Rules) -> Layout:
    """Return the one layout of these rules, whose tables take a while to build."""
    return Layout(rules)
