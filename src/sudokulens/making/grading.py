"""Grades puzzles: quickly, to reject most drafts early, and then exactly as `explain` does."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from sudokulens.making.basics import Basics
from sudokulens.making.chains import refuted_by_chains
from sudokulens.making.practice import moves_of
from sudokulens.making.rungs import rungs_for
from sudokulens.making.setters import Draft
from sudokulens.puzzle.board import SYMBOLS, Puzzle, text_of
from sudokulens.puzzle.rules import Rules
from sudokulens.solvers.interrupts import poll
from sudokulens.tutor.ladder import GUESS, LADDER, PLACES, Technique, fit_for
from sudokulens.tutor.position import Position
from sudokulens.tutor.rating import CLIMBED_BELOW, Rating, climb, rating_of
from sudokulens.tutor.walk import Move, needed_moves, walk


class Estimate(NamedTuple):
    """The quick grader's rating, and whether it is sure to be the tutor's.

    If it got stuck, there is no rating, and `candidates` are those that are left.
    """

    rating: Rating | None
    is_exact: bool = False
    candidates: int = 0


class QuickGrader:
    """Finds the lowest rating that solves drafts like this one, making many moves at once.

    It uses the techniques that are rated up to `highest` and below `CLIMBED_BELOW`, and stand
    before `before` in the ladder. With `basics_only`, it uses no others than those.
    """

    def __init__(
        self,
        like: Draft,
        solution: Sequence[int],
        highest: float,
        before: str = GUESS.name,
        basics_only: bool = False,
    ) -> None:
        rules = like.rules
        rungs = rungs_for(rules, highest, before)
        self.basics = Basics(rules.without_cages, solution, rungs)
        self._below = min(math.nextafter(highest, math.inf), CLIMBED_BELOW)
        taken = {rung.technique.name for rung in rungs}
        self._harder = [] if basics_only else _others(frozenset(taken), self._below, before)

    def estimate(self, draft: Draft) -> Estimate:
        """Return the estimate for a draft that leaves some cell empty."""
        return self._estimate(draft.rules, *self.basics.apply(*draft))

    def resistance_to_chains(self, draft: Draft) -> float:
        """Return 0 if the basics solve it, 1 if chains and all that it knows don't, or between.

        It is the largest share of the false candidates that outlasts a round of chains.
        """
        basics, most = self.basics, 0.0
        rating, candidates = basics.apply(*draft)
        while candidates:
            poll()
            singles = basics.singles(draft.rules)
            if refuted := refuted_by_chains(singles, singles.state_with(candidates)):
                false = candidates & ~basics.solution
                most = max(most, 1 - refuted.bit_count() / false.bit_count())
                position = basics.position(draft.rules, candidates ^ refuted)
                candidates = basics.settle(position).candidates
            else:
                before = candidates
                candidates = self._estimate(draft.rules, rating, candidates).candidates
                if candidates == before:
                    return 1
        return most

    def _estimate(self, rules: Rules, rating: Rating, candidates: int) -> Estimate:
        """Return the estimate, given how far the basic techniques got."""
        if not candidates:
            return Estimate(rating, is_exact=True)
        if self._harder:
            position = self.basics.position(rules, candidates)
            ladder = fit_for(position.layout, self._harder)
            rating, position = climb(position, ladder, rating, self._below, self.basics.settle)
            candidates = position.candidates
        if candidates:
            return Estimate(None, candidates=candidates)
        return Estimate(rating, is_exact=not rules.is_ordinary)  # `rating_of` climbs a variant too.


@lru_cache(maxsize=16)
def _others(taken: frozenset[str], below: float, before: str) -> list[Technique]:
    """Return the techniques that a quick grader tries once those that are `taken` are stuck."""
    return [t for t in LADDER[: PLACES[before]] if t.rating < below and t.name not in taken]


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
    return rating_by(list(moves_of(puzzle)))
