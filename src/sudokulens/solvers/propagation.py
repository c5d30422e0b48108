"""The reference solver: singles to a fixed point, then backtracking over candidates.

A cell's candidates are a bit mask. The search branches on whichever is narrower, a cell's
candidates or a symbol's places in a unit, and prefers the units that have led to dead ends
before. That keeps it from thrashing on sparse boards whose contradiction lies in one corner.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from sudokulens.puzzle.shape import Shape
from sudokulens.solvers.interrupts import poll


@dataclass(frozen=True)
class SearchResult:
    """The first two of the `count` solutions found, and whether the budget was enough."""

    solutions: list[tuple[int, ...]]
    count: int
    finished: bool
    guesses: int

    @property
    def only_solution(self) -> tuple[int, ...] | None:
        return self.solutions[0] if self.finished and self.count == 1 else None


def search(shape: Shape, values: Sequence[int], *, limit: int = 2, budget: int) -> SearchResult:
    """Return the count of solutions, up to `limit`, that `budget` guesses can find.

    `values` has a number for each cell, with 0 for an empty one. Each solution after the first adds
    to the budget, so that a count goes on while it advances.
    """
    board = _Board(shape)
    start = board.first_candidates(values)
    if start is None:
        return SearchResult([], 0, finished=True, guesses=0)
    solutions: list[tuple[int, ...]] = []
    count = guesses = 0
    stack = [
        (start, [c for c, mask in enumerate(start) if not values[c] and mask.bit_count() == 1])
    ]
    while stack and count < limit:
        poll()
        candidates, placed = stack.pop()
        if not board.propagate(candidates, placed):
            continue
        choices = board.narrowest_choice(candidates)
        if not choices:
            count += 1
            if count <= 2:
                solutions.append(tuple(mask.bit_length() for mask in candidates))
            if count > 1:
                budget += shape.cell_count
            continue
        if guesses >= budget:
            return SearchResult(solutions, count, finished=False, guesses=guesses)
        guesses += 1
        for cell, bit in reversed(choices):
            trial = candidates.copy()
            trial[cell] = bit
            stack.append((trial, [cell]))
    return SearchResult(solutions, count, finished=True, guesses=guesses)


class _Board:
    """A shape's tables, and how often each unit has led to a dead end in this search."""

    def __init__(self, shape: Shape) -> None:
        self.units = shape.units
        self.units_of = shape.units_of
        self.peers = shape.peers
        self.every_symbol = (1 << shape.size) - 1
        self.dead_ends = [1] * len(self.units)

    def first_candidates(self, values: Sequence[int]) -> list[int] | None:
        """Return each cell's candidates, or None if the clues clash or leave a cell none."""
        used = [0] * len(self.units)
        for value, homes in zip(values, self.units_of, strict=True):
            if value:
                bit = 1 << value - 1
                for index in homes:
                    if used[index] & bit:
                        return None
                    used[index] |= bit
        candidates = [
            1 << value - 1 if value else self.every_symbol & ~(used[row] | used[column] | used[box])
            for value, (row, column, box) in zip(values, self.units_of, strict=True)
        ]
        return candidates if all(candidates) else None

    def propagate(self, candidates: list[int], placed: list[int]) -> bool:
        """Apply naked and hidden singles to `candidates`. Return False at a contradiction.

        `placed` lists the cells whose symbol is yet to be removed from their peers, and is used up.
        """
        while True:
            while placed:
                cell = placed.pop()
                bit = candidates[cell]
                for peer in self.peers[cell]:
                    if candidates[peer] & bit:
                        left = candidates[peer] = candidates[peer] ^ bit
                        if not left:
                            for index in self.units_of[peer]:
                                self.dead_ends[index] += 1
                            return False
                        if not left & (left - 1):
                            placed.append(peer)
            if not self._place_hidden_singles(candidates, placed):
                return False
            if not placed:
                return True

    def _place_hidden_singles(self, candidates: list[int], placed: list[int]) -> bool:
        """Settle each symbol's last place in a unit. Return False at a contradiction."""
        for index, unit in enumerate(self.units):
            once = twice = settled = 0
            for cell in unit:
                mask = candidates[cell]
                if mask & (mask - 1):
                    twice |= once & mask
                    once |= mask
                else:
                    settled |= mask
            if once | settled != self.every_symbol:
                self.dead_ends[index] += 1
                return False
            if singles := once & ~(twice | settled):
                for cell in unit:
                    if bit := candidates[cell] & singles:
                        if bit & (bit - 1):
                            self.dead_ends[index] += 1
                            return False
                        candidates[cell] = bit
                        placed.append(cell)
        return True

    def narrowest_choice(self, candidates: list[int]) -> list[tuple[int, int]]:
        """Return the (cell, symbol's bit) to try, of which exactly one holds; [] if it is full."""
        dead_ends = self.dead_ends
        best_cell, best_width = -1, float("inf")
        for cell, mask in enumerate(candidates):
            if mask & (mask - 1):
                row, column, box = self.units_of[cell]
                width = mask.bit_count() / (dead_ends[row] + dead_ends[column] + dead_ends[box])
                if width < best_width:
                    best_cell, best_width = cell, width
        if best_cell < 0:
            return []
        mask = candidates[best_cell]
        if mask.bit_count() > 2 and (pair := self._symbol_with_two_places(candidates)):
            return pair
        return [(best_cell, 1 << shift) for shift in range(mask.bit_length()) if mask >> shift & 1]

    def _symbol_with_two_places(self, candidates: list[int]) -> list[tuple[int, int]]:
        """Return both places of such a symbol, in the unit with the most dead ends; or []."""
        for index in sorted(range(len(self.units)), key=self.dead_ends.__getitem__, reverse=True):
            once = twice = thrice = 0
            for cell in self.units[index]:
                mask = candidates[cell]
                thrice |= twice & mask
                twice |= once & mask
                once |= mask
            if pairs := twice & ~thrice:
                bit = pairs & -pairs
                return [(cell, bit) for cell in self.units[index] if candidates[cell] & bit]
        return []
