"""Weighs the answers of a board on which some digits may be either clues or entries.

The setter's clues have one solution. Adding entries to them leaves that solution or none, so any
set of digits that includes the clues and can be solved gives the right answer. The search therefore
starts from every digit that may be a clue, and drops digits only where they contradict each other.
An answer weighs the probability that all it drops are entries, and that all it needs are clues.
"""

from __future__ import annotations

import heapq
from bisect import bisect_left
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from sudokulens.puzzle.rules import Rules
from sudokulens.solvers.engine import search
from sudokulens.solvers.propagation import SearchResult
from sudokulens.vision.arrays import Floats, Integers, Mask
from sudokulens.vision.decide.correction_search import CLEARLY_PRINTED, RISK
from sudokulens.vision.decide.evidence import RoleHypothesis
from sudokulens.vision.likeliest import Values

POSSIBLE_ROLE, _SURE_CLUE = 1e-3, 0.9  # probabilities
_PLAIN_SHARE = 0.85  # of the sure clues, the surest first. The rest may be highlighted entries.
_MOST_CLUES = 0.6  # of the cells
_MOST_TO_SPARE = 14  # unsure digits, each of which costs a search
_GUESSES_PER_SEARCH, _MOST_BRANCHES = 300, 120
# Most entries are right, so a rival counts this much more for each further digit that it fits.
_PER_FITTED_DIGIT = 10.0
# One that fits several fewer counts only this much less, since a player who took a wrong turn is
# wrong in many cells that agree. So do the readings not tried, which drop the most digits.
_WRONG_TURN, _FEWEST_AFTER_WRONG_TURN = 0.2, 3
IMPROPER_PRIOR = 2e-3  # that the clues as read have no solution, or several
# It is lower against an answer: few choices of roles are a proper puzzle, and the setter made sure
# of one.
_SEVERAL_SOLUTIONS_PRIOR = 2e-4
_NEGLIGIBLE = 0.1 * RISK  # a branch's weight, over the best answer's
_HOPELESS = 1e-5  # a branch's weight


class RoleAnswer(NamedTuple):
    solution: Values
    certain: bool  # given that the digits are read right


class _Chance(NamedTuple):
    """The probability that the clues are a proper puzzle with one answer: a guess, and a bound."""

    usual: float
    at_most: float


@dataclass
class _Tally:
    """The probabilities of the readings with each answer, with several, and of those not tried."""

    answers: dict[Values, _Chance] = field(default_factory=dict)
    left_open: float = 0.0  # by dropping a digit that contradicts others
    too_few: float = 0.0  # that all clues fit an answer, but are too few to prove it
    untried: float = 0.0

    def doubt_about(self, answer: Values, digits: Integers) -> float:
        """Return the share of all the weight that speaks against this answer."""
        left_open = min(1, self.left_open)
        against = _WRONG_TURN * self.untried + _SEVERAL_SOLUTIONS_PRIOR * left_open + _HOPELESS
        for rival, chance in self.answers.items():
            lead = np.sum(digits == rival) - np.sum(digits == answer)
            is_far_worse = lead <= -_FEWEST_AFTER_WRONG_TURN
            factor = _WRONG_TURN if is_far_worse else _PER_FITTED_DIGIT ** max(0, lead)
            against += (rival != answer) * chance.at_most * factor
        # Clues that are too few mostly speak against their hypothesis, and not against the answer.
        neither = IMPROPER_PRIOR * (left_open + self.too_few)
        return against / (against + self.support_for(answer) + neither)

    def support_for(self, answer: Values) -> float:
        return self.answers[answer].usual if answer in self.answers else 0


class _Branch(NamedTuple):
    """A set of readings. Its `cells` are the digits not dropped, of which the first are `kept`."""

    priority: float  # the negative of the most that any of its readings can weigh
    weight: float  # the probability that the dropped digits are no clues
    kept: int
    cells: tuple[int, ...]


def weigh_roles(
    rules: Rules, values: Floats, hypotheses: Sequence[RoleHypothesis]
) -> RoleAnswer | None:
    """Return the answer that the likeliest choice of roles gives, or None if none gives one.

    `values` are as in `Evidence`, and the likeliest of the `hypotheses` comes first.
    """
    digits, best, doubt, backing = values.argmax(axis=1), None, 0.0, 0.0
    for weight, is_entry in hypotheses:
        tally = _RoleSearch.of(rules, values, is_entry).run(_NEGLIGIBLE / weight, _HOPELESS)
        best = best or max(tally.answers, key=lambda each: tally.answers[each].usual, default=None)
        doubt += weight * (tally.doubt_about(best, digits) if best else 1)
        backing += weight * bool(best and tally.support_for(best))
        if best and doubt > RISK:
            break
    return RoleAnswer(best, doubt < RISK and backing > 0.5) if best else None


def chance_of_proper(rules: Rules, values: Floats, is_entry: Floats) -> tuple[float, float]:
    """Return roughly the probabilities that the clues have one solution, and several."""
    tally = _RoleSearch.of(rules, values, is_entry).run(negligible=1, least=POSSIBLE_ROLE)
    proper = max((each.usual for each in tally.answers.values()), default=0)
    return proper, tally.left_open + tally.too_few


def may_overrule_a_clue(rules: Rules, digits: Integers, is_entry: Floats, answer: Values) -> bool:
    """Whether the answer contradicts a digit of unsure role, which the plain clues would allow.

    A player who took a wrong turn fills in another solution, which fits all but a clue or two. If
    a few of those entries pass for clues, only that clue still speaks for the right answer.
    """
    is_unsure = (is_entry > 1 - CLEARLY_PRINTED) & (is_entry < _SURE_CLUE)
    overruled = np.flatnonzero(is_unsure & (digits > 0) & (digits != answer))
    sure = np.flatnonzero((digits > 0) & (is_entry < 1 - _SURE_CLUE))
    if len(sure) > _MOST_CLUES * len(digits):  # So many must include entries, and rule nothing out.
        return len(overruled) > 0
    plain = sure[np.argsort(is_entry[sure])][: int(_PLAIN_SHARE * len(sure))]
    for cell in overruled:
        clues = digits * np.isin(np.arange(len(digits)), [*plain, cell])
        outcome = search(rules, clues.tolist(), limit=1, budget=_GUESSES_PER_SEARCH)
        if outcome.solutions or not outcome.finished:
            return True
    return False


def needed_clues(rules: Rules, clues: Integers, spare: list[int]) -> Integers:
    """Return a proper puzzle's `clues`, less each `spare` one that it stays proper without."""
    clues = clues.copy()
    for cell in spare:
        value, clues[cell] = clues[cell], 0
        if not search(rules, clues.tolist(), budget=_GUESSES_PER_SEARCH).only_solution:
            clues[cell] = value
    return clues


@dataclass(frozen=True, eq=False)
class _RoleSearch:
    rules: Rules
    digits: Integers
    clue_probability: Floats

    @classmethod
    def of(cls, rules: Rules, values: Floats, is_entry: Floats) -> _RoleSearch:
        digits = values.argmax(axis=1)
        return cls(rules, digits, values.max(axis=1) * (1 - is_entry) * (digits > 0))

    def run(self, negligible: float, least: float) -> _Tally:
        """Try the branches that weigh more than `least`, and `negligible` times the best answer."""
        cells = self._likeliest_first(self.clue_probability > POSSIBLE_ROLE)
        branches, tally = [_Branch(-1.0, 1.0, 0, cells)], _Tally()
        for _ in range(_MOST_BRANCHES):
            worth_trying = max(
                [least, *(negligible * each.usual for each in tally.answers.values())]
            )
            if not branches or -branches[0].priority <= worth_trying:
                break
            branch = heapq.heappop(branches)
            outcome = self._solved(branch.cells)
            if not outcome.finished:
                tally.untried -= branch.priority
            elif not outcome.solutions:
                for child in self._without_contradiction(branch):
                    heapq.heappush(branches, child)
            elif not (solution := outcome.only_solution):
                tally.left_open -= branch.priority
            elif solution not in tally.answers:
                all_fit = float(np.prod(1 - self.clue_probability[self.digits != solution]))
                usual, at_most = self._chance_of_enough(solution)
                if (self.clue_probability[self.digits != solution] > CLEARLY_PRINTED).any():
                    usual = 0  # A clear clue is never dropped.
                tally.answers[solution] = _Chance(all_fit * usual, all_fit * at_most)
                tally.too_few += all_fit * (1 - usual)
        if branches and (tally.answers or -branches[0].priority > least):
            tally.untried -= branches[0].priority
        return tally

    def _without_contradiction(self, branch: _Branch) -> list[_Branch]:
        """Return the branches that drop and keep the first digit to contradict likelier ones."""
        _, weight, kept, cells = branch
        at = _shortest(len(cells), lambda count: self._is_unsolvable(cells[:count])) - 1
        if at < kept:
            return []
        culprit, others = cells[at], cells[:at] + cells[at + 1 :]
        dropped = weight * (1 - self.clue_probability[culprit])
        children = [_Branch(max(branch.priority, -dropped), dropped, kept, others)]
        if at > kept:  # To keep it, a likelier clue has to go.
            most = weight * (1 - self.clue_probability[cells[at - 1]])
            children.append(_Branch(-most, weight, kept + 1, (culprit, *others)))
        return children

    def _chance_of_enough(self, solution: Values) -> _Chance:
        """Return the chance that enough of the digits that fit `solution` are clues."""
        cells = self._likeliest_first(self.digits == solution)
        count = _shortest(len(cells), lambda n: bool(self._solved(cells[:n]).only_solution))
        if not count:  # A killer's cages may need no clue.
            return _Chance(1, 1)
        # The likelier digits leave the answer open, so at least one of the others must be a clue.
        at_most = float(1 - np.prod(1 - self.clue_probability[list(cells[count - 1 :])]))
        enough = self._digits_in(cells[:count])
        unsure = [cell for cell in cells[:count] if self.clue_probability[cell] < _SURE_CLUE]
        if len(unsure) <= _MOST_TO_SPARE:
            enough = needed_clues(self.rules, enough, unsure[::-1])
        needed = self.clue_probability[enough > 0]
        if needed.min(initial=1) < 1 - _SURE_CLUE:  # No answer may rest on what is surely an entry.
            return _Chance(0, at_most)
        # There are other sets that would do, so the truth lies between the two.
        return _Chance(float(needed.prod() * at_most) ** 0.5, at_most)

    def _likeliest_first(self, mask: Mask) -> tuple[int, ...]:
        order = np.argsort(-self.clue_probability, kind="stable")
        return tuple(order[mask[order]].tolist())

    def _solved(self, cells: tuple[int, ...], limit: int = 2) -> SearchResult:
        clues = self._digits_in(cells).tolist()
        return search(self.rules, clues, limit=limit, budget=_GUESSES_PER_SEARCH)

    def _digits_in(self, cells: tuple[int, ...]) -> Integers:
        digits = np.zeros_like(self.digits)
        digits[list(cells)] = self.digits[list(cells)]
        return digits

    def _is_unsolvable(self, cells: tuple[int, ...]) -> bool:
        outcome = self._solved(cells, limit=1)
        return outcome.finished and not outcome.solutions


def _shortest(longest: int, is_enough: Callable[[int], bool]) -> int:
    """Return the least count that `is_enough`, given that `longest` is."""
    return bisect_left(range(longest), True, key=is_enough)
