"""Makes every move of the basic techniques, in the native core if it was built, or in Python."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import chain, combinations
from operator import attrgetter
from typing import NamedTuple

from sudokulens.making.rungs import BASIC_TECHNIQUES, Rung
from sudokulens.making.singles import Singles
from sudokulens.puzzle.board import SYMBOLS
from sudokulens.puzzle.rules import Rules
from sudokulens.solvers.engine import native
from sudokulens.solvers.interrupts import poll
from sudokulens.solvers.tables import cage_table, flat_tables
from sudokulens.tutor.areas import areas
from sudokulens.tutor.layout import Layout, bits, layout_of, union
from sudokulens.tutor.position import Position
from sudokulens.tutor.rating import UNRATED, Rating

_ALL = -1  # as candidates


class Progress(NamedTuple):
    """The highest `rating` that was needed, and the `candidates` left. A full board has none."""

    rating: Rating
    candidates: int


class Basics:
    """Climbs `rungs` in drafts that share their houses and a solution, but perhaps not their cages.

    A draft may have further solutions. It is then never finished, since each move holds for all.
    """

    def __init__(self, houses: Rules, solution: Sequence[int], rungs: tuple[Rung, ...]) -> None:
        self._values, self._rungs = solution, rungs
        count = len(solution)
        self._true = [1 << (value - 1) * count + cell for cell, value in enumerate(solution)]
        self.solution = sum(self._true)  # as candidates
        self._every_candidate = (1 << houses.shape.size * count) - 1
        self._singles: Singles | None = None
        if native:
            self._houses = flat_tables(houses)[:2]
            self._tables = _rung_table(rungs), *_house_tables(houses)

    def apply(self, rules: Rules, clues: Sequence[int], candidates: int = _ALL) -> Progress:
        """Return how far they get from these clues, with no more than these candidates."""
        candidates &= self._every_candidate
        if not native:
            return self._in_python(rules, clues, candidates)
        puzzle = *self._houses, cage_table(rules.cages), bytes(clues)
        given = candidates.to_bytes((self._every_candidate.bit_length() + 7) // 8, "little")
        needed, left = native.basics(puzzle, given, *self._tables)
        return Progress(self._highest(needed), int.from_bytes(left, "little"))

    def settle(self, position: Position) -> Position:
        """Return the position once they have no move left."""
        rules, candidates = position.layout.rules, position.candidates
        pairs = zip(self._values, self._true, strict=True)
        clues = [0 if candidates & true else value for value, true in pairs]
        left = self.apply(rules, clues, candidates).candidates
        return replace(position, placed=self.solution & ~left, candidates=left)

    def position(self, rules: Rules, candidates: int) -> Position:
        """Return the position in which these candidates are left."""
        layout = layout_of(rules)
        placed = self.solution & ~candidates
        return Position(layout, SYMBOLS[: layout.size], placed, candidates, layout.every_cell)

    def empty_cells(self, candidates: int) -> list[int]:
        """Return the cells that have any of these candidates, in order."""
        return [cell for cell, true in enumerate(self._true) if candidates & true]

    def singles(self, rules: Rules) -> Singles:
        """Return what places the singles under these rules."""
        if not self._singles or self._singles.rules is not rules:
            self._singles = Singles(rules, self._values)
        return self._singles

    def _in_python(self, rules: Rules, clues: Sequence[int], candidates: int) -> Progress:
        singles, needed = self.singles(rules), 0
        state = singles.after(singles.start(clues), 0, self._every_candidate ^ candidates)
        while state:
            poll()
            position = None
            for index, rung in enumerate(self._rungs):
                if rung.rating in singles.fields.tops:
                    after = singles.fill(state, rung.rating)
                else:
                    position = position or self.position(rules, state & self._every_candidate)
                    after = singles.after(state, *_moves_of(rung, position))
                if after != state:
                    is_hardest_yet = needed.bit_length() <= index
                    state, needed = after, needed | is_hardest_yet << index
                    break
            else:
                break
        return Progress(self._highest(needed), state & self._every_candidate)

    def _highest(self, needed: int) -> Rating:
        """Return the highest rating of the rungs with these bits. Of equals, the first is named."""
        ratings = [self._rungs[index].rating for index in bits(needed)]
        return max(ratings, key=attrgetter("number"), default=UNRATED)


def _rung_table(rungs: Sequence[Rung]) -> bytes:
    pairs = ((BASIC_TECHNIQUES.index(rung.technique.name), rung.reach) for rung in rungs)
    return bytes(chain.from_iterable(pairs))


@lru_cache(maxsize=4)
def _house_tables(houses: Rules) -> tuple[bytes, bytes, bytes]:
    """Return `is_block`, `crossings` and `areas`, as the native core takes them."""
    layout = layout_of(houses)
    return (
        bytes(house in layout.blocks for house in range(len(layout.houses))),
        bytes(chain.from_iterable(layout.crossings)),
        bytes(chain.from_iterable((len(area), *area) for area in areas(layout))),
    )


def _moves_of(rung: Rung, position: Position) -> tuple[int, int]:
    """Return the candidates that all of the rung's moves place, and those that they remove."""
    technique = rung.technique
    if technique.name == "Naked Pair":
        return 0, _removed_by_naked_pairs(position)
    if technique.family == "locked candidates" and position.layout.rules.is_ordinary:
        return 0, _removed_by_locks(position, in_blocks=technique.name == "Pointing")
    room = round(rung.rating.number - technique.rating, 1)
    found = [each for each in technique.find(position) if round(each.extra_rating, 1) <= room]
    return union(each.placed for each in found), union(each.targets for each in found)


def _removed_by_locks(position: Position, in_blocks: bool) -> int:
    """Return what locked candidates rule out, in the boxes or else the lines of an ordinary board.

    There, only a lock lets a candidate see all of its digit's places in another house.
    """
    layout, candidates, removed = position.layout, position.candidates, 0
    most, ruled_out_by = max(layout.shape.box), layout.ruled_out_by
    for truth in _house_truths(layout, in_blocks):
        if (left := truth & candidates) and left.bit_count() <= most:
            removed |= ruled_out_by(left)
    return removed


@lru_cache(maxsize=4)
def _house_truths(layout: Layout, in_blocks: bool) -> list[int]:
    truths = layout.house_truths.items()
    return [truth for truth, (_, house) in truths if (house in layout.blocks) == in_blocks]


def _removed_by_naked_pairs(position: Position) -> int:
    """Return what they rule out. The tutor's finder serves all subsets, and takes much longer."""
    layout, removed = position.layout, 0
    once = twice = thrice = 0
    for places in position.places:
        once, twice, thrice = once | places, twice | once & places, thrice | twice & places
    with_two = [places & twice & ~thrice for places in position.places]
    for (one, here), (other, there) in combinations(enumerate(with_two), 2):
        if (cells := here & there) & (cells - 1):
            for a, b in combinations(bits(cells), 2):
                if layout.peers[a] >> b & 1:
                    pair = 1 << a | 1 << b
                    rest = layout.cells_in(layout.groups_holding(pair)) & ~pair
                    removed |= layout.digit_at(one, rest) | layout.digit_at(other, rest)
    return removed
