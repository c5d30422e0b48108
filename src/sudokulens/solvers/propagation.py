"""The reference solver: singles and sums to a fixed point, then backtracking over candidates.

A cell's candidates are a bit mask. The search branches on whichever is narrower, a cell's
candidates or a symbol's places in a house, and prefers the houses that have led to dead ends
before. That keeps it from thrashing on sparse boards whose contradiction lies in one corner.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from sudokulens.puzzle.rules import Rules
from sudokulens.solvers.interrupts import poll
from sudokulens.solvers.sum_filters import SumFilters

Choice = tuple[int, int]  # a cell, and a symbol's bit
# What a cell's weight gains in a killer, as tuned on the hard lists. A short sum tells more than a
# long one, so the first is divided by the square of the sum's length, and the second by its length.
_FOR_A_SUM, _FOR_A_BROKEN_SUM, _FOR_A_FAILED_GUESS = 960, 60, 30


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


def search(
    rules: Rules,
    values: Sequence[int],
    *,
    limit: int = 2,
    budget: int,
    allowed: Sequence[int] | None = None,
) -> SearchResult:
    """Return the count of solutions, up to `limit`, that `budget` guesses can find.

    `values` has a number for each cell, with 0 for an empty one. `allowed` has a mask for each
    cell, of the candidates to which it is limited. Each solution after the first adds to the
    budget, so that a count goes on while it advances.
    """
    board = _Board(rules)
    start = board.first_candidates(values, allowed)
    if start is None:
        return SearchResult([], 0, finished=True, guesses=0)
    solutions: list[tuple[int, ...]] = []
    count = guesses = 0
    # Each item is a board that has been propagated, and the guess to make on it.
    stack: list[tuple[list[int], Choice | None]] = [(start, None)]
    while stack and count < limit:
        poll()
        candidates, choice = stack.pop()
        if choice:
            candidates, placed = board.guess(candidates, *choice), [choice[0]]
        else:
            placed = [c for c, mask in enumerate(start) if not values[c] and mask.bit_count() == 1]
        if not board.propagate(candidates, placed):
            if choice and board.sums:
                board.weights[choice[0]] += _FOR_A_FAILED_GUESS
            continue
        choices = board.narrowest_choice(candidates)
        if not choices:
            count += 1
            if count <= 2:
                solutions.append(tuple(mask.bit_length() for mask in candidates))
            if count > 1:
                budget += rules.shape.cell_count
            continue
        if guesses >= budget:
            return SearchResult(solutions, count, finished=False, guesses=guesses)
        guesses += 1
        stack += [(candidates, choice) for choice in reversed(choices)]
    return SearchResult(solutions, count, finished=True, guesses=guesses)


class _Board:
    """The rules' tables, and how often each house and cell has led to a dead end in this search."""

    def __init__(self, rules: Rules) -> None:
        self.houses = [house.cells for house in rules.houses]
        self.houses_of = rules.houses_of
        self.peers = rules.peers
        self.every_symbol = (1 << rules.shape.size) - 1
        has_sums = any(cage.sum is not None for cage in rules.cages)
        self.sums = SumFilters(rules) if has_sums else None
        self.dead_ends = [1] * len(self.houses)
        self.weights = list(map(len, self.houses_of))  # A cell's grows with its houses' dead ends.
        for each in self.sums.sums if self.sums else ():
            for cell in each.cells:
                self.weights[cell] += _FOR_A_SUM // len(each.cells) ** 2

    def first_candidates(
        self, values: Sequence[int], allowed: Sequence[int] | None
    ) -> list[int] | None:
        """Return each cell's candidates, or None if the clues clash or leave a cell none."""
        candidates = [1 << value - 1 if value else self.every_symbol for value in values]
        if allowed:
            candidates = [mask & limit for mask, limit in zip(candidates, allowed, strict=True)]
        for value, peers in zip(values, self.peers, strict=True):
            if value:
                others = ~(1 << value - 1)
                for peer in peers:
                    candidates[peer] &= others
        return candidates if all(candidates) else None

    def guess(self, candidates: list[int], cell: int, bit: int) -> list[int]:
        """Return a copy of the candidates in which the cell has only that symbol."""
        if self.sums:
            self.sums.start_from(candidates)
        trial = candidates.copy()
        trial[cell] = bit
        return trial

    def propagate(self, candidates: list[int], placed: list[int]) -> bool:
        """Apply the singles and the sums to `candidates`. Return False at a contradiction.

        `placed` lists the cells whose symbol is yet to be removed from their peers, and is used up.
        """
        while True:
            if not self._clear_peers(candidates, placed):
                return False
            if self.sums and (broken := self.sums.apply(candidates, placed)):
                for cell in broken.cells:
                    self.weights[cell] += _FOR_A_BROKEN_SUM // len(broken.cells)
                return False
            if not placed and not self._place_hidden_singles(candidates, placed):
                return False
            if not placed:
                return True

    def _note_dead_end(self, house: int) -> None:
        self.dead_ends[house] += 1
        for cell in self.houses[house]:
            self.weights[cell] += 1

    def _clear_peers(self, candidates: list[int], placed: list[int]) -> bool:
        """Remove the symbol of each placed cell from its peers. Return False at a contradiction."""
        while placed:
            cell = placed.pop()
            bit = candidates[cell]
            for peer in self.peers[cell]:
                if candidates[peer] & bit:
                    left = candidates[peer] = candidates[peer] ^ bit
                    if not left:
                        for house in self.houses_of[peer]:
                            self._note_dead_end(house)
                        return False
                    if not left & (left - 1):
                        placed.append(peer)
        return True

    def _place_hidden_singles(self, candidates: list[int], placed: list[int]) -> bool:
        """Settle each symbol's last place in a house. Return False at a contradiction."""
        for index, house in enumerate(self.houses):
            once = twice = settled = 0
            for cell in house:
                mask = candidates[cell]
                if mask & (mask - 1):
                    twice |= once & mask
                    once |= mask
                else:
                    settled |= mask
            if once | settled != self.every_symbol:
                self._note_dead_end(index)
                return False
            if singles := once & ~(twice | settled):
                for cell in house:
                    if bit := candidates[cell] & singles:
                        if bit & (bit - 1):
                            self._note_dead_end(index)
                            return False
                        candidates[cell] = bit
                        placed.append(cell)
        return True

    def narrowest_choice(self, candidates: list[int]) -> list[Choice]:
        """Return the choices to try, of which exactly one holds; [] if the board is full."""
        best_cell, best_width = -1, float("inf")
        power = 2 if self.sums else 1  # A wide guess costs more where each branch must be summed.
        for cell, mask in enumerate(candidates):
            if mask & (mask - 1):
                width = mask.bit_count() ** power / self.weights[cell]
                if width < best_width:
                    best_cell, best_width = cell, width
        if best_cell < 0:
            return []
        mask = candidates[best_cell]
        is_wide = mask.bit_count() > 2
        if is_wide and not self.sums and (pair := self._symbol_with_two_places(candidates)):
            return pair
        return [(best_cell, 1 << shift) for shift in range(mask.bit_length()) if mask >> shift & 1]

    def _symbol_with_two_places(self, candidates: list[int]) -> list[Choice]:
        """Return both places of such a symbol, in the house with the most dead ends; or []."""
        for index in sorted(range(len(self.houses)), key=self.dead_ends.__getitem__, reverse=True):
            once = twice = thrice = 0
            for cell in self.houses[index]:
                mask = candidates[cell]
                thrice |= twice & mask
                twice |= once & mask
                once |= mask
            if pairs := twice & ~thrice:
                bit = pairs & -pairs
                return [(cell, bit) for cell in self.houses[index] if candidates[cell] & bit]
        return []
