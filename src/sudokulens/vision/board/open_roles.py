"""Finds the answer of a board on which some digits may be either clues or entries.

The setter's clues have one solution. Adding entries to them leaves that solution or none, so any
set of digits that includes the clues and can be solved gives the right answer.
"""

from __future__ import annotations

import numpy as np

from sudokulens.puzzle.shape import Shape
from sudokulens.solvers.engine import search
from sudokulens.vision.arrays import Integers, Mask

Solution = tuple[int, ...]

_GUESSES_PER_SEARCH = 300
_MOST_BRANCHES = 150
# A game seldom has more wrong entries than this, or more that are also hard to read.
_MOST_SLIPS, _MOST_UNCLEAR_SLIPS = 6, 1


def possible_answers(
    shape: Shape, digits: Integers, clues: Mask, undecided: Mask
) -> set[Solution] | None:
    """Return the solutions of the proper puzzles made of the `clues` and some `undecided` cells.

    It stops at two, and returns None if the search is too long.
    """
    answers: set[Solution] = set()
    branches = [(clues & ~undecided, undecided)]
    for _ in range(_MOST_BRANCHES):
        if not branches or len(answers) > 1:
            return answers
        kept, rest = branches.pop()
        outcome = search(shape, (digits * (kept | rest)).tolist(), budget=_GUESSES_PER_SEARCH)
        if not outcome.finished:
            return None
        if outcome.only_solution:
            answers.add(outcome.only_solution)
        elif not outcome.solutions and is_solvable(shape, digits * kept):
            # Leaving digits out helps only where there is no solution, not where there are many.
            culprit = _first_contradiction(shape, digits, kept, rest)
            branches += [(kept | culprit, rest & ~culprit), (kept, rest & ~culprit)]
    return None


def has_better_rival(shape: Shape, digits: Integers, clues: Mask, answer: Solution) -> bool:
    """Whether the `clues` allow a solution that fits more of the digits than `answer`.

    Most entries are right, so then `answer` is likely to rest on a wrong one.
    """
    misfits = (digits > 0) & (digits != answer) & ~clues
    if not misfits.any():
        return False
    kept = digits * clues
    for cell in (*np.flatnonzero(misfits), *np.flatnonzero((digits > 0) & ~misfits & ~clues)):
        kept[cell] = digits[cell]
        if not is_solvable(shape, kept):
            kept[cell] = 0
    return bool(np.count_nonzero(kept != digits) < misfits.sum())


def is_poorly_supported(
    shape: Shape, digits: Integers, clues: Mask, answer: Solution, is_unclear: Mask
) -> bool:
    """Return whether the `clues` leave `answer` open, and it makes too many digits wrong.

    The likelier story is then that true clues were missed or misread, and entries replace them.
    """
    misfits = (digits > 0) & (digits != answer)
    if misfits.sum() <= _MOST_SLIPS and (misfits & is_unclear).sum() <= _MOST_UNCLEAR_SLIPS:
        return False
    return not search(shape, (digits * clues).tolist(), budget=_GUESSES_PER_SEARCH).only_solution


def needed_clues(shape: Shape, clues: Integers, spare: Mask) -> Integers:
    """Return a proper puzzle's `clues`, less each `spare` one that it stays proper without."""
    clues = clues.copy()
    for cell in np.flatnonzero(spare & (clues > 0)):
        value, clues[cell] = clues[cell], 0
        if not search(shape, clues.tolist(), budget=_GUESSES_PER_SEARCH).only_solution:
            clues[cell] = value
    return clues


def is_solvable(shape: Shape, values: Integers) -> bool:
    """Whether there is a solution, or the search gave up: no answer is ruled out unproven."""
    outcome = search(shape, values.tolist(), limit=1, budget=_GUESSES_PER_SEARCH)
    return bool(outcome.solutions) or not outcome.finished


def _first_contradiction(shape: Shape, digits: Integers, kept: Mask, rest: Mask) -> Mask:
    """Return the first cell of `rest` that, with those before it, leaves `kept` no solution."""
    cells = np.arange(len(digits))
    for cell in np.flatnonzero(rest):
        if not is_solvable(shape, digits * (kept | (rest & (cells <= cell)))):
            break
    return np.asarray(cells == cell)
