"""Finds the likeliest answer under one set of rules, weighing the digits and their roles."""

from __future__ import annotations

from dataclasses import replace
from functools import lru_cache

import numpy as np

from sudokulens.puzzle.rules import Rules
from sudokulens.solvers.engine import search
from sudokulens.vision.decide.correction_search import ProperReading, weigh
from sudokulens.vision.decide.evidence import Evidence, RoleHypothesis
from sudokulens.vision.decide.role_search import POSSIBLE_ROLE, may_overrule_a_clue, weigh_roles

KILLER_GUESSES = 20_000  # Enough for all but the hardest few killers that are known.
_MOST_MISFITS = 0.35  # the share of a killer's digits that may be wrong, beyond the first two


def answer_to(evidence: Evidence) -> ProperReading | None:
    """Return the likeliest answer. It is certain only if neither digits nor roles leave doubt."""
    if answer := _by_cages_alone(evidence):
        return answer
    answer, digits = _by_clues(evidence), evidence.digits
    is_entry = evidence.entry_probability
    if answer and may_overrule_a_clue(evidence.rules, digits, is_entry, answer.solution):
        return replace(answer, certain=False)
    return answer


def _by_cages_alone(evidence: Evidence) -> ProperReading | None:
    """Return the answer of a killer that needs no clue. A digit that doesn't fit it is no clue."""
    rules, clues = evidence.rules, evidence.clues
    if len(rules.cage_of) < len(clues):
        return None
    solution = _solution_without_clues(rules)
    if not solution:
        return None
    fitting = np.where(clues == solution, clues, 0)
    is_believable = np.sum(clues != fitting) <= 2 + _MOST_MISFITS * np.sum(clues > 0)
    return ProperReading(tuple(fitting.tolist()), solution, bool(is_believable), by_cages=True)


@lru_cache(maxsize=4)  # A video asks about the same killer again and again.
def _solution_without_clues(rules: Rules) -> tuple[int, ...] | None:
    return search(rules, [0] * rules.shape.cell_count, budget=KILLER_GUESSES).only_solution


def _by_clues(evidence: Evidence) -> ProperReading | None:
    rules, digits, is_entry = evidence.rules, evidence.digits, evidence.entry_probability
    may_be_open = evidence.may_be_open
    as_seen = weigh(rules, evidence.clue_probabilities, may_be_open)
    is_open = (digits > 0) & (np.minimum(is_entry, 1 - is_entry) > POSSIBLE_ROLE)
    if not is_open.any() or (as_seen and as_seen.by_firm_clues):
        return as_seen
    hypotheses = evidence.hypotheses or [RoleHypothesis(1, is_entry)]
    by_roles = weigh_roles(rules, evidence.values, hypotheses)
    if not by_roles:  # A digit may be misread, which `weigh` can mend.
        return as_seen
    agree = as_seen is not None and as_seen.certain and as_seen.solution == by_roles.solution
    if agree and (by_roles.certain or not evidence.undecided.any()):
        return as_seen
    if not by_roles.certain:
        return as_seen and replace(as_seen, certain=False)
    if may_be_open:  # Entries must not stand in for what wasn't seen, so only sure clues count.
        is_open &= (evidence.clues == by_roles.solution) & ~evidence.undecided
    is_entry = np.where(is_open, digits != by_roles.solution, is_entry)
    with_roles_settled = replace(evidence, entry_probability=is_entry)
    return weigh(rules, with_roles_settled.clue_probabilities, may_be_open)
