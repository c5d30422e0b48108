"""Places singles many times faster than the tutor, by looking at all of a board's truths at once.

A *state* is one long integer. Its lowest bits are the candidates, as the tutor numbers them. Above
them is a field for each set of which one last member is a single: a digit's places in a house, a
cell's candidates, and the empty cells of a house or a cage. A spare bit tops each field, so that a
subtraction and two additions tell which of all the fields have exactly one bit.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache, reduce
from itertools import compress
from operator import and_

from sudokulens.making.rungs import FULL_HOUSE, IN_A_BLOCK, IN_A_LINE, LAST_OF_CAGE, NAKED
from sudokulens.puzzle.rules import Rules
from sudokulens.tutor.layout import bits, union
from sudokulens.tutor.rating import Rating


class Fields:
    """Where each candidate and cell stands in a state, under one puzzle's rules.

    `tops[kind]` has the spare bits of the fields for that kind of single and all easier ones, and
    `truths` those of the fields that hold candidates. `bodies` has every field's other bits.
    """

    def __init__(self, rules: Rules) -> None:
        self.size, self.cells = size, cells = rules.shape.size, rules.shape.cell_count
        self.candidates = (1 << size * cells) - 1
        self.of_candidate = [1 << candidate for candidate in range(size * cells)]
        self._of_empty_cell = [0] * cells
        self.member_at = [0] * (size * cells)  # the candidate or the cell, for each bit of a field
        self.tops: dict[Rating, int] = {}
        self._top_bits = 0
        starts = range(0, size * cells, cells)
        others = [house for house in rules.houses if house not in rules.blocks]
        self._add(FULL_HOUSE, self._of_empty_cell, [house.cells for house in rules.houses])
        self._add(LAST_OF_CAGE, self._of_empty_cell, [cage.cells for cage in rules.cages])
        of_cells = self._top_bits
        for kind, houses in ((IN_A_BLOCK, rules.blocks), (IN_A_LINE, others)):
            places = [[start + cell for cell in h.cells] for h in houses for start in starts]
            self._add(kind, self.of_candidate, places)
        options = [[start + cell for start in starts] for cell in range(cells)]
        self._add(NAKED, self.of_candidate, options)
        self.everything = union(self.of_candidate) | union(self._of_empty_cell)
        self.cell_at = [member % cells for member in self.member_at]
        self.truths, self.ones = self._top_bits ^ of_cells, self._top_bits >> size
        self.bodies = self._top_bits - self.ones
        self._peers = rules.peers
        self._left_by: dict[int, int] = {}

    def _add(self, kind: Rating, masks: list[int], fields: Sequence[Sequence[int]]) -> None:
        """Append a field for each list of members, and give each member its bit in `masks`."""
        for members in fields:
            start = len(self.member_at)
            for bit, member in enumerate(members, start):
                masks[member] |= 1 << bit
            self.member_at += [*members, *[0] * (self.size + 1 - len(members))]
            self._top_bits |= 1 << start + self.size
        if fields:
            self.tops[kind] = self._top_bits

    def left_by(self, candidate: int) -> int:
        """Return the state of an empty board once this candidate is placed."""
        if candidate not in self._left_by:
            cell = candidate % self.cells
            gone = union(self.of_candidate[cell :: self.cells]) | self._of_empty_cell[cell]
            gone |= union([self.of_candidate[candidate - cell + p] for p in self._peers[cell]])
            self._left_by[candidate] = self.everything ^ gone
        return self._left_by[candidate]

    def but_lowest(self, state: int) -> int:
        """Return the fields, each without its lowest bit."""
        return state & ((state | self._top_bits) - self.ones) & self.bodies

    def not_empty(self, state: int) -> int:
        """Return the spare bit of each field that has any other."""
        return ((state & self.bodies) + self.bodies) & self._top_bits


@lru_cache(maxsize=2)
def _fields_of(rules: Rules) -> Fields:
    return Fields(rules)


class Singles:
    """Places singles on the way to a known solution. A full board's state is 0."""

    def __init__(self, rules: Rules, solution: Sequence[int]) -> None:
        self.rules = rules
        self.fields = fields = _fields_of(rules)
        self._true = [(value - 1) * fields.cells + cell for cell, value in enumerate(solution)]
        self.solution = sum(1 << candidate for candidate in self._true)  # as candidates
        self._left_by = list(map(fields.left_by, self._true))

    def start(self, clues: Sequence[int]) -> int:
        """Return the state with these clues placed."""
        return reduce(and_, compress(self._left_by, clues), self.fields.everything)

    def fill(self, state: int, hardest: Rating = NAKED) -> int:
        """Return the state once no single of that kind or an easier one is left."""
        fields, left_by = self.fields, self._left_by
        wanted, size, cell_at = fields.tops[hardest], fields.size, fields.cell_at
        tops, ones, bodies = fields.tops[NAKED], fields.ones, fields.bodies
        while True:
            # `but_lowest` and `not_empty` are written out, since most of the time is spent here.
            members = state & bodies
            alone = ((members + bodies) ^ ((members & ((members | tops) - ones)) + bodies)) & wanted
            if not alone:
                return state
            singles = state & (alone - (alone >> size))
            while singles:
                left = left_by[cell_at[singles.bit_length() - 1]]
                state &= left
                singles &= left

    def solve(self, clues: Sequence[int]) -> bool:
        """Return whether singles fill the board from these clues."""
        return not self.fill(self.start(clues))

    def after(self, state: int, placed: int, removed: int) -> int:
        """Return the state once these candidates are placed and those are removed."""
        fields = self.fields
        for candidate in bits(removed & state):
            state &= ~fields.of_candidate[candidate]
        for candidate in bits(placed):
            state &= self._left_by[candidate % fields.cells]
        return state

    def state_with(self, candidates: int) -> int:
        """Return the state in which just these candidates are left."""
        state = self.start([not candidates >> true & 1 for true in self._true])
        return self.after(state, 0, self.fields.candidates ^ candidates)
