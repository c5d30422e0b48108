"""Weighs the readings that a picture allows, to learn whether one answer is beyond doubt.

A published puzzle nearly always has exactly one solution. So each reading of the clues weighs
its probability in the picture, times a small prior if it is no proper puzzle. An answer is
certain when everything that speaks against it, the readings not yet tried included, is a tiny
share of what speaks for it.
"""

from __future__ import annotations

from dataclasses import dataclass, replace
from itertools import chain, islice, pairwise

import numpy as np

from sudokulens.puzzle.rules import Rules
from sudokulens.solvers.engine import search
from sudokulens.solvers.propagation import SearchResult
from sudokulens.vision.arrays import Floats
from sudokulens.vision.likeliest import Values, readings_in_order

CLEARLY_PRINTED = 0.97  # A cell read this surely is never changed.
_FIRM = 0.99  # the probability from which a cell counts as a firm clue
RISK = 0.005  # what may speak against a certain answer, as a share of what speaks for it
_UNSOLVABLE_PRIOR = 2e-4
_SEVERAL_SOLUTIONS_PRIOR = 2e-3
_CHANCE_OF_PROPER = 0.03  # that a misreading has one solution all the same
# The last two, where the clues in sight need not be a proper puzzle.
_SEVERAL_SOLUTIONS_PRIOR_IF_OPEN, _CHANCE_OF_PROPER_IF_OPEN = 0.5, 0.2
_MOST_READINGS = 300
_MOST_GUESSES = 4000  # by the solver, over all the readings
_FAINTEST_RIVAL, _MOST_RIVALS = 2e-3, 16  # a probability, and a count


@dataclass(frozen=True)
class ProperReading:
    """A reading of the clues that has exactly one solution. Both have a value for each cell."""

    clues: Values
    solution: Values
    certain: bool
    rival: Values | None = None  # The reading that speaks most against an answer in doubt.
    by_firm_clues: bool = False  # Whether the clues that are beyond doubt prove the answer alone.
    by_cages: bool = False  # Whether a killer's cages do, without any clue.


def weigh(rules: Rules, probabilities: Floats, may_be_open: bool) -> ProperReading | None:
    """Return the likeliest reading that is a proper puzzle, or None if none was found.

    `probabilities` are `Evidence.clue_probabilities` (cells x (1 + size)). The clues in sight
    `may_be_open`, with several solutions, if unseen cells or added rules could supply the rest.
    """
    answer = _CorrectionSearch(rules, probabilities, may_be_open).run()
    if answer and answer.certain and (rival := _close_rival(rules, probabilities, answer.clues)):
        return replace(answer, certain=False, rival=rival, by_firm_clues=False)
    return answer


def _close_rival(rules: Rules, probabilities: Floats, clues: Values) -> Values | None:
    """Return a proper puzzle that one misread clue would make of `clues`, or None.

    A misreading seldom makes one, so to heed even an unlikely one costs few answers.
    """
    cells = np.flatnonzero(clues)
    others = probabilities[cells]
    others[:, 0] = others[np.arange(len(cells)), np.array(clues)[cells]] = 0
    rows, values = np.nonzero(others > _FAINTEST_RIVAL)
    for index in np.argsort(-others[rows, values])[:_MOST_RIVALS]:
        cell = cells[rows[index]]
        rival = (*clues[:cell], int(values[index]), *clues[cell + 1 :])
        if search(rules, rival, budget=_MOST_GUESSES // _MOST_RIVALS).only_solution:
            return rival
    return None


class _CorrectionSearch:
    def __init__(self, rules: Rules, probabilities: Floats, may_be_open: bool) -> None:
        self._rules, self._probabilities = rules, probabilities
        self._several_prior, self._untried_prior = (
            (_SEVERAL_SOLUTIONS_PRIOR_IF_OPEN, _CHANCE_OF_PROPER_IF_OPEN)
            if may_be_open
            else (_SEVERAL_SOLUTIONS_PRIOR, _CHANCE_OF_PROPER)
        )
        self._guesses_left = _MOST_GUESSES

    def run(self) -> ProperReading | None:
        if answer := self._from_firm_clues():
            return answer
        best: ProperReading | None = None
        support = against = 0.0
        untried = 1.0
        objections: list[tuple[float, Values]] = []
        readings = chain(readings_in_order(self._probabilities), [((), 0.0)])
        pairs = islice(pairwise(readings), _MOST_READINGS)
        for (clues, probability), (_, next_probability) in pairs:
            outcome = search(self._rules, clues, budget=self._guesses_left)
            self._guesses_left -= outcome.guesses + 1
            if not outcome.finished:
                break
            untried -= probability
            solution = outcome.only_solution
            if solution and not best and self._spares_clear_print(clues):
                best = ProperReading(clues, solution, certain=False)
            if best and solution == best.solution:
                support += probability
            else:
                objections.append((probability * self._prior(outcome), clues))
                against += objections[-1][0]
            # The next reading could be a proper rival, so it counts in full.
            unknown = max(untried * self._untried_prior, next_probability)
            if best and against + unknown < RISK * support:
                return replace(best, certain=True)
            cannot_be_certain = against > RISK * (support + untried)
            if cannot_be_certain and (best or untried < 1 - CLEARLY_PRINTED):
                break
        return replace(best, rival=max(objections)[1]) if best and objections else best

    def _prior(self, outcome: SearchResult) -> float:
        """Return the prior of a reading with no solution, with one, or with several."""
        return (_UNSOLVABLE_PRIOR, 1, self._several_prior)[len(outcome.solutions)]

    def _from_firm_clues(self) -> ProperReading | None:
        """Return the certain reading if the firm clues alone have one solution, or else None.

        No doubtful cell can then change the answer.
        """
        firm = np.where(
            self._probabilities.max(axis=1) >= _FIRM, self._probabilities.argmax(axis=1), 0
        )
        solution = search(self._rules, firm.tolist(), budget=self._guesses_left).only_solution
        if not solution:
            return None
        as_clue = self._probabilities[np.arange(len(firm)), solution]
        clues = tuple(np.where(as_clue > self._probabilities[:, 0], solution, 0).tolist())
        if not self._spares_clear_print(clues):
            return None
        return ProperReading(clues, solution, certain=True, by_firm_clues=True)

    def _spares_clear_print(self, clues: Values) -> bool:
        """Whether the reading gives no cell a value that a clearly printed one rules out."""
        return bool(self._probabilities[np.arange(len(clues)), clues].min() > 1 - CLEARLY_PRINTED)
