"""A puzzle's rating, and the word for it."""

from __future__ import annotations

import math
from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from sudokulens.solvers.interrupts import poll
from sudokulens.tutor.ladder import GUESS, Technique, fit_for
from sudokulens.tutor.layout import union
from sudokulens.tutor.position import Position
from sudokulens.tutor.walk import Move

# Easy takes singles alone, and medium also locked candidates and pairs, as in most newspapers.
DIFFICULTY_BELOW = {"easy": 2.4, "medium": 3.1, "hard": 4.5, "very hard": 7.5, "extreme": math.inf}
_RATED_AGAIN_BELOW = 7.5
_MOST_COMPARED = 20  # of one technique's findings


class Rating(NamedTuple):
    """The rating of the hardest step that a puzzle can't do without, and that step's technique."""

    number: float
    technique: str

    @property
    def difficulty(self) -> str:
        return next(word for word, below in DIFFICULTY_BELOW.items() if self.number < below)

    def __str__(self) -> str:
        return f"{self.number}{'+' * (self.technique == GUESS.name)}"


def rating_of(moves: Sequence[Move], ladder: Sequence[Technique]) -> Rating:
    """Return a puzzle's rating, from the moves of a walk with that ladder. There must be some.

    The ladder has a player's order, and Sudoku Explainer goes by rating. So where a technique of a
    lower rating was never tried, the rest is walked again in that order, which may come out lower.
    """
    rating = _of(max(moves, key=lambda move: (move.technique is GUESS, move.rating)))
    if rating.number >= _RATED_AGAIN_BELOW:
        return rating
    so_far, ladder = Rating(0, ""), fit_for(moves[0].position.layout, ladder)
    for move in moves:
        if move.rating > so_far.number:
            untried = ladder[ladder.index(move.technique) + 1 :]
            if any(other.rating < move.rating for other in untried):
                return _lowest_rating(move.position, ladder, so_far, rating)
            so_far = _of(move)
    return rating


def _of(move: Move) -> Rating:
    return Rating(move.rating, move.technique.name)


def _lowest_rating(
    position: Position, ladder: Sequence[Technique], rating: Rating, at_most: Rating
) -> Rating:
    """Return the highest rating on a walk that always takes the move of the lowest.

    The result is no less than `rating`, which is reached already, and no more than `at_most`.
    """
    by_rating = sorted(ladder, key=lambda technique: technique.rating)
    while position.candidates:
        poll()
        moves: list[Move] = []
        lowest = at_most.number
        for technique in by_rating:
            if technique.rating >= lowest or lowest <= rating.number:
                break
            findings = islice(technique.find(position), _MOST_COMPARED)
            moves += [Move(technique, finding, position) for finding in findings]
            lowest = min([lowest, *(move.rating for move in moves)])
        if lowest >= at_most.number:
            return at_most
        if lowest > rating.number:
            rating = _of(min(moves, key=lambda move: move.rating))
        # All that raise the rating no further are made at once, which saves looking again.
        made = [move.finding for move in moves if move.rating <= rating.number]
        position = position.after(union(f.placed for f in made), union(f.targets for f in made))
    return rating
