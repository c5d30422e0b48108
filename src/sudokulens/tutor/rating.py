"""A puzzle's rating, and the word for it."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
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
CLIMBED_BELOW = DIFFICULTY_BELOW["hard"]  # Below this, a variant's rating is that of `climb` alone.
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


UNRATED = Rating(0, "")  # before any step


def rating_of(moves: Sequence[Move], ladder: Sequence[Technique]) -> Rating:
    """Return a puzzle's rating, from the moves of a walk with that ladder. There must be some.

    The ladder has a player's order, and Sudoku Explainer goes by rating. So where a technique of a
    lower rating was never tried, the rest is walked again in that order, which may come out lower.
    A variant is always walked again, from the start.
    """
    rating = _of(max(moves, key=lambda move: (move.technique is GUESS, move.rating)))
    so_far, position = UNRATED, moves[0].position
    ladder = fit_for(position.layout, ladder)
    if not position.layout.rules.is_ordinary:
        # Its techniques share ratings, and the walk's order must not decide which is named.
        so_far, position = climb(position, ladder, so_far, CLIMBED_BELOW)
        if not position.candidates:
            return so_far
    elif rating.number < _RATED_AGAIN_BELOW:
        so_far, position = _while_in_order(moves, ladder)
    if rating.number >= _RATED_AGAIN_BELOW:
        return rating
    so_far, position = climb(position, ladder, so_far, rating.number)
    return rating if position.candidates else so_far


def _while_in_order(moves: Sequence[Move], ladder: Sequence[Technique]) -> tuple[Rating, Position]:
    """Return the rating and the position before the first move that may raise it needlessly."""
    so_far = UNRATED
    for move in moves:
        if move.rating > so_far.number:
            untried = ladder[ladder.index(move.technique) + 1 :]
            if any(other.rating < move.rating for other in untried):
                return so_far, move.position
            so_far = _of(move)
    return so_far, moves[-1].outcome


def _of(move: Move) -> Rating:
    return Rating(move.rating, move.technique.name)


def climb(
    position: Position,
    ladder: Sequence[Technique],
    rating: Rating,
    below: float,
    settle: Callable[[Position], Position] = lambda position: position,
) -> tuple[Rating, Position]:
    """Make the moves of the lowest rating, for as long as that is `below` a limit.

    Return the highest rating on the way, counting the `rating` that is reached already, and the
    position at the end. After each round, `settle` may make the moves that `ladder` leaves out.
    """
    by_rating = sorted(ladder, key=lambda technique: technique.rating)
    while position.candidates:
        poll()
        moves: list[Move] = []
        lowest = below
        for technique in by_rating:
            if technique.rating >= lowest or lowest <= rating.number:
                break
            findings = islice(technique.find(position), _MOST_COMPARED)
            moves += [Move(technique, finding, position) for finding in findings]
            lowest = min([lowest, *(move.rating for move in moves)])
        if lowest >= below:
            break
        if lowest > rating.number:
            rating = _of(min(moves, key=lambda move: move.rating))
        # All that raise the rating no further are made at once, which saves looking again.
        made = [move.finding for move in moves if move.rating <= rating.number]
        position = position.after(union(f.placed for f in made), union(f.targets for f in made))
        position = settle(position)
    return rating, position
