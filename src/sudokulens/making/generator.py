"""Makes one puzzle that meets a wish, by steering drafts towards its grade."""

from __future__ import annotations

from random import Random
from typing import NamedTuple

from sudokulens.making.judging import Judge
from sudokulens.making.setters import CageSetter, ClueSetter, setter_for
from sudokulens.making.wishes import Wish
from sudokulens.puzzle.board import SYMBOLS, Puzzle, text_of
from sudokulens.solvers.interrupts import poll
from sudokulens.tutor.rating import Rating

_PATIENCE = 24  # After so many changes in a row that get no nearer, it starts afresh.


class Graded(NamedTuple):
    """A proper puzzle, and the rating that `explain` gives it."""

    puzzle: Puzzle
    rating: Rating


def generate(wish: Wish, dice: Random) -> Graded:
    """Return a new puzzle that needs no guess. Raises InputError once the budget is spent."""
    judge = Judge(wish)
    while True:
        poll()
        if not (setter := setter_for(wish, dice)):
            judge.count_draft()
        elif graded := _steered(setter, judge):
            return graded


def _steered(setter: ClueSetter | CageSetter, judge: Judge) -> Graded | None:
    """Return what a first draft leads to, or None if it leads nowhere.

    A change is kept if it makes an easy draft no easier, or a hard one stuck in no more cells.
    """
    draft, misses = setter.first(), 0
    now = judge.judge(draft, setter.solution)
    tried = {(draft.rules.cages, bytes(draft.clues))}
    while not now.rating:
        if misses == _PATIENCE:
            return None
        other = setter.easier(draft, now.stuck) if now.stuck else setter.harder(draft)
        if (key := (other.rules.cages, bytes(other.clues))) in tried:
            misses += 1
            continue
        tried.add(key)
        then = judge.judge(other, setter.solution)
        misses = 0 if then.nearness > now.nearness else misses + 1
        if then.nearness >= now.nearness:
            draft, now = other, then
    shape = draft.rules.shape
    symbols = SYMBOLS[: shape.size]
    puzzle = Puzzle(text_of(draft.clues, symbols), symbols=symbols, rules=draft.rules)
    return Graded(puzzle, now.rating)
