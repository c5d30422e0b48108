"""Grades puzzles: quickly, to reject most drafts early, and then exactly as `explain` does."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations, islice
from typing import NamedTuple

from sudokulens.making.chains import refuted_by_chains
from sudokulens.making.singles import NAKED, Singles
from sudokulens.puzzle.board import SYMBOLS, Puzzle, text_of
from sudokulens.puzzle.rules import Rules
from sudokulens.solvers.engine import only_solution
from sudokulens.solvers.interrupts import poll
from sudokulens.tutor.ladder import CAGES, GUESS, LADDER, PLACES, Technique
from sudokulens.tutor.layout import Layout, bits, layout_of, union
from sudokulens.tutor.position import Position
from sudokulens.tutor.rating import DIFFICULTY_BELOW, Rating, rating_of
from sudokulens.tutor.walk import Move, needed_moves, walk

QUICK_BELOW = DIFFICULTY_BELOW["hard"]  # The quick grader knows the techniques rated lower.
_MOST_FINDINGS = 100  # of one technique, made at once
_QUICK = sorted(
    (
        technique
        for technique in LADDER[PLACES[NAKED.technique] + 1 :]
        if technique.rating < QUICK_BELOW
    ),
    key=lambda technique: technique.rating,
)


class Estimate(NamedTuple):
    """The quick grader's rating, or None with the `state` in which it got stuck."""

    rating: Rating | None
    state: int = 0


class QuickGrader:
    """Finds the lowest rating whose techniques solve a puzzle, making many moves at once.

    It uses those that are rated up to `highest`, and stand before `before` in the ladder. Unless
    it `tells_singles_apart`, every single counts as a naked one, which saves time.
    """

    def __init__(
        self,
        rules: Rules,
        solution: Sequence[int],
        highest: float,
        before: str = GUESS.name,
        tells_singles_apart: bool = True,
    ) -> None:
        self.rules, self.singles, self._highest = rules, Singles(rules, solution), highest
        kinds = tuple(self.singles.fields.tops) if tells_singles_apart else (NAKED,)
        self._rungs = _rungs(kinds, highest, before, bool(rules.cages))

    def estimate(self, clues: Sequence[int]) -> Estimate:
        """Return the estimate for clues that leave some cell empty."""
        return self._estimate(self.singles.start(clues))

    def resistance_to_chains(self, clues: Sequence[int]) -> float:
        """Return 0 if singles solve it, 1 if chains and all that it knows don't, or else between.

        It is the largest share of the false candidates that outlasts a round of chains.
        """
        singles, most = self.singles, 0.0
        state = singles.fill(singles.start(clues))
        while state:
            poll()
            if refuted := refuted_by_chains(singles, state):
                false = state & singles.fields.candidates & ~singles.solution
                most = max(most, 1 - refuted.bit_count() / false.bit_count())
                state = singles.fill(singles.after(state, 0, refuted))
            else:
                before, state = state, self._estimate(state).state
                if state == before:
                    return 1
        return most

    def _estimate(self, state: int) -> Estimate:
        reached = 0
        while state:
            poll()
            position = None
            for index, (rating, technique) in enumerate(self._rungs):
                if technique:
                    position = position or self._position(state)
                    after = self._after(technique, position, state)
                else:
                    after = self.singles.fill(state, rating)
                if after != state:
                    state, reached = after, max(reached, index)
                    break
            else:
                return Estimate(None, state)
        return Estimate(self._rungs[reached][0])

    def is_exact(self, rating: Rating) -> bool:
        """Return whether an estimate is sure to be the tutor's rating.

        That holds while the ladder's order is that of the ratings, and no two are equal.
        """
        rules = self.rules
        last = "Claiming" if rules.diagonals or rules.windows else "Naked Pair"
        return not rules.cages and PLACES[rating.technique] <= PLACES[last]

    def _position(self, state: int) -> Position:
        layout, candidates = layout_of(self.rules), state & self.singles.fields.candidates
        placed = self.singles.solution & ~candidates
        return Position(layout, SYMBOLS[: layout.size], placed, candidates, layout.every_cell)

    def _after(self, technique: Technique, position: Position, state: int) -> int:
        if not technique.needs.is_met(position.layout):
            return state
        if technique.name == "Naked Pair":
            return self.singles.after(state, 0, _removed_by_naked_pairs(position))
        if technique.family == "locked candidates" and self.rules.is_ordinary:
            removed = _removed_by_locks(position, in_blocks=technique.name == "Pointing")
            return self.singles.after(state, 0, removed)
        room = round(self._highest - technique.rating, 1)
        findings = islice(technique.find(position), _MOST_FINDINGS)
        found = [each for each in findings if round(each.extra_rating, 1) <= room]
        placed, removed = union(f.placed for f in found), union(f.targets for f in found)
        return self.singles.after(state, placed, removed) if found else state


@lru_cache(maxsize=16)
def _rungs(
    singles: tuple[Rating, ...], highest: float, before: str, has_cages: bool
) -> list[tuple[Rating, Technique | None]]:
    """Return what a quick grader tries, the lowest rating first. A single has no technique here."""
    rungs: list[tuple[Rating, Technique | None]] = [(kind, None) for kind in singles]
    rungs += [
        (Rating(each.rating, each.name), each)
        for each in _QUICK
        if has_cages or each.needs is not CAGES
    ]
    return [
        (rating, technique)
        for rating, technique in sorted(rungs, key=lambda rung: rung[0].number)
        if rating.number <= highest and PLACES[rating.technique] < PLACES[before]
    ]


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


def moves_for(
    rules: Rules, clues: Sequence[int], solution: int, ladder: Sequence[Technique]
) -> list[Move]:
    """Return the tutor's moves by that ladder, up to the first guess if there is one."""
    moves = []
    start = Position.of(rules, SYMBOLS[: rules.shape.size], text_of(clues, SYMBOLS))
    for move in walk(start, ladder, solution):
        moves.append(move)
        if move.technique is GUESS:
            break
    return moves


def rating_by(moves: Sequence[Move]) -> Rating:
    """Return the rating that `explain` gives to a whole walk."""
    return rating_of(needed_moves(moves), LADDER)


@lru_cache(maxsize=4)
def grade(puzzle: Puzzle) -> Rating:
    """Return the rating that `explain` gives to the clues of a proper puzzle."""
    solution = only_solution(puzzle)
    assert solution
    start, end = (
        Position.of(puzzle.all_rules, puzzle.symbols, b) for b in (puzzle.givens, solution)
    )
    return rating_by(list(walk(start, LADDER, end.placed)))
