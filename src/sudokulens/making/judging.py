"""Says whether a draft meets a wish, or is too easy or too hard, within a budget of work."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import NamedTuple

from sudokulens.making.grading import QuickGrader, moves_for, rating_by
from sudokulens.making.setters import Draft
from sudokulens.making.wishes import Wish
from sudokulens.puzzle.errors import InputError
from sudokulens.tutor.ladder import GUESS, LADDER, PLACES
from sudokulens.tutor.layout import bits
from sudokulens.tutor.rating import CLIMBED_BELOW, DIFFICULTY_BELOW, Rating
from sudokulens.tutor.walk import hardest

# The budget for one puzzle, by its size: so many drafts, of which the tutor grades so many.
BUDGETS = {
    4: (2_000, 500),
    6: (20_000, 500),
    8: (5_000, 200),
    9: (5_000, 200),
    12: (1_000, 60),
    16: (600, 40),
}
COST_OF_A_KILLER = 5  # in drafts
_EXTREME = DIFFICULTY_BELOW["very hard"]


class Judgement(NamedTuple):
    """A draft that meets the wish has its `rating`, and one that is too hard has `stuck` cells.

    Of two drafts that are too easy, the one with more `resistance` is the nearer.
    """

    resistance: float
    rating: Rating | None = None
    stuck: Sequence[int] = ()

    @property
    def nearness(self) -> tuple[float, int]:
        """What is greater for a draft that is nearer to the wish."""
        return self.resistance, -len(self.stuck)


def _too_hard(stuck: Sequence[int]) -> Judgement:
    return Judgement(math.inf, stuck=stuck)


class Judge:
    """Judges the drafts for one puzzle. It raises InputError once their budget is spent."""

    def __init__(self, wish: Wish) -> None:
        self._wish, (self._low, self._high) = wish, wish.ratings
        self._drafts = self._gradings = 0
        self._grader: QuickGrader | None = None
        self._solution: Sequence[int] = ()
        # The tutor's walk by the start of its ladder is the same, until it would need more.
        last = max(place for place, each in enumerate(LADDER) if each.rating <= self._high)
        self._ladder = LADDER[: (PLACES[wish.technique] if wish.technique else last) + 1]

    def count_draft(self) -> None:
        """Count one more draft, or a failed try at one. Raise InputError if it is too many."""
        cost = COST_OF_A_KILLER if "killer" in self._wish.kinds else 1
        most_drafts, most_gradings = BUDGETS[self._wish.size]
        if self._drafts * cost >= most_drafts or self._gradings >= most_gradings:
            raise InputError(
                f"No {self._wish} was found in the budget for one puzzle: {self._drafts:,} drafts "
                f"were tried, and the tutor graded {self._gradings:,}. Such puzzles are rare, if "
                "there are any. Ask for less, or try another seed."
            )
        self._drafts += 1

    def judge(self, draft: Draft, solution: Sequence[int]) -> Judgement:
        """Return the judgement. The tutor is asked only if the quick grader can't tell."""
        self.count_draft()
        grader, technique = self._grader_for(draft, solution), self._wish.technique
        if self._low >= _EXTREME and not technique:
            resistance = grader.resistance_to_chains(draft)
            return Judgement(resistance) if resistance < 1 else self._by_tutor(draft, grader)
        rating, is_exact, candidates = grader.estimate(draft)
        if rating and (technique or rating.number < self._low):
            return Judgement(rating.number)
        if rating:
            return Judgement(math.inf, rating) if is_exact else self._by_tutor(draft, grader)
        if self._wish.keeps_to_basics or (self._high < CLIMBED_BELOW and not technique):
            return _too_hard(grader.basics.empty_cells(candidates))
        return self._by_tutor(draft, grader)

    def _grader_for(self, draft: Draft, solution: Sequence[int]) -> QuickGrader:
        if not self._grader or solution is not self._solution:
            wish, self._solution = self._wish, solution
            before = wish.technique or GUESS.name
            self._grader = QuickGrader(draft, solution, self._high, before, wish.keeps_to_basics)
        return self._grader

    def _by_tutor(self, draft: Draft, grader: QuickGrader) -> Judgement:
        self._gradings += 1
        moves = moves_for(draft.rules, draft.clues, grader.basics.solution, self._ladder)
        crux = hardest(moves)
        stuck = list(bits(crux.position.empty))
        if crux.technique is GUESS:
            return _too_hard(stuck)
        if self._wish.technique and crux.technique.name != self._wish.technique:
            return Judgement(CLIMBED_BELOW + PLACES[crux.technique.name])
        if (at_most := max(move.rating for move in moves)) < self._low:
            return Judgement(at_most)
        rating = rating_by(moves)
        if rating.number > self._high:
            return _too_hard(stuck)
        return (
            Judgement(math.inf, rating) if rating.number >= self._low else Judgement(rating.number)
        )
