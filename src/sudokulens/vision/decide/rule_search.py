"""Weighs the readings of a board's rules, as correction_search.py weighs those of its digits.

Each reading weighs its probability in the picture, times a small prior if it makes no proper
puzzle. The answer is certain when all that speaks against it is a tiny share of what speaks for it.
"""

from __future__ import annotations

from dataclasses import replace
from itertools import islice
from typing import NamedTuple

import numpy as np

from sudokulens.puzzle.rules import Cage, Rules
from sudokulens.solvers.engine import search
from sudokulens.solvers.propagation import SearchResult
from sudokulens.solvers.verdict import faults
from sudokulens.vision.decide.answer import KILLER_GUESSES, answer_to
from sudokulens.vision.decide.correction_search import RISK, ProperReading
from sudokulens.vision.decide.evidence import Evidence
from sudokulens.vision.likeliest import Values
from sudokulens.vision.rules.doubts import draft_of, unsure_rules

_MOST_READINGS = 160
_MOST_LEADS = 30  # the readings among which one that makes a proper puzzle is sought
_UNSOLVABLE_PRIOR, _SEVERAL_SOLUTIONS_PRIOR, _SEVERAL_SOLUTIONS_PRIOR_IF_OPEN = 2e-4, 2e-3, 0.5
_CHANCE_OF_PROPER = 0.02  # that a reading which wasn't tried has one solution, and another one
_FAINTEST_HOUSE = 0.1  # Below this share, a diagonal or a window is likelier a highlight.
_RIVAL_GUESSES = KILLER_GUESSES // 10
_UNREAD_CAGES = "cages"  # as `Evidence.rule_signs`


class RuleDoubt(NamedTuple):
    """Why the rules can't be vouched for, if they can't."""

    makes_no_sense: bool = False  # No puzzle can have the regions or the cages that were seen.
    is_contested: bool = False  # Other readings weigh too much.
    rival: Rules | None = None  # the heaviest of those


def weigh_rules(evidence: Evidence) -> tuple[Evidence, ProperReading | None, RuleDoubt]:
    """Return the evidence under its likeliest rules, the answer under those, and the doubt left."""
    readings, seen = evidence.rule_readings, evidence.seen_rules
    if readings is None:
        return evidence, answer_to(evidence), RuleDoubt()
    if not readings.has_regions:
        return evidence, None, RuleDoubt(makes_no_sense=True)
    answer, doubt = None, RuleDoubt(makes_no_sense=True)
    if readings:
        evidence = replace(evidence, rules=_lead(evidence))
        if not (evidence.rules.is_ordinary or (seen and seen.unknown_signs)):
            evidence = replace(evidence, rule_signs=None)  # These rules are what was seen.
        answer = answer_to(evidence)
        doubt = _doubt_about(evidence, answer) if answer else RuleDoubt()
    if answer and answer.certain and not doubt.is_contested:
        return evidence, answer, doubt
    return _by_the_clues_alone(evidence, answer) or (evidence, answer, doubt)


def _lead(evidence: Evidence) -> Rules:
    """Return the likeliest rules that make a proper puzzle of the clues, or else the likeliest."""
    clues, heaviest = evidence.clues.tolist(), 0.0
    for rules, weight in islice(evidence.rule_readings or (), _MOST_LEADS):
        rules, heaviest = evidence.stated_rules.applied_to(rules), max(heaviest, weight)
        if weight < _UNSOLVABLE_PRIOR * heaviest:
            break
        has_other_houses = _marked_houses(rules) != _marked_houses(evidence.rules)
        if has_other_houses and weight < _FAINTEST_HOUSE * heaviest:
            continue
        if _solved(rules, clues, KILLER_GUESSES).only_solution:
            return rules
    return evidence.rules


def _marked_houses(rules: Rules) -> object:
    return rules.diagonals, rules.windows


def _solved(rules: Rules, clues: Values | list[int], budget: int) -> SearchResult:
    """Return the search on the clues or, if those contradict the cages, on the cages alone."""
    outcome = search(rules, clues, budget=budget)
    if rules.cages and any(clues) and outcome.finished and not outcome.solutions:
        alone = search(rules, [0] * len(clues), budget=budget)
        return alone if alone.only_solution else outcome
    return outcome


def _doubt_about(evidence: Evidence, answer: ProperReading) -> RuleDoubt:
    """Return whether other readings of the rules speak too much against the answer."""
    several = _SEVERAL_SOLUTIONS_PRIOR_IF_OPEN if evidence.may_be_open else _SEVERAL_SOLUTIONS_PRIOR
    clues = [0] * len(answer.clues) if answer.by_cages else list(answer.clues)
    support, untried, objections = 0.0, 1.0, list[tuple[float, Rules]]()
    for seen, weight in islice(evidence.rule_readings or (), _MOST_READINGS):
        # This reading could be a proper rival, so it counts in full.
        against = sum(each for each, _ in objections) + max(untried * _CHANCE_OF_PROPER, weight)
        if against < RISK * support:
            return RuleDoubt()
        rules, untried = evidence.stated_rules.applied_to(seen), untried - weight
        outcome = None if rules == evidence.rules else search(rules, clues, budget=_RIVAL_GUESSES)
        if outcome is None or outcome.only_solution == answer.solution:
            support += weight
        else:
            prior = (
                (_UNSOLVABLE_PRIOR, 1, several)[len(outcome.solutions)] if outcome.finished else 1
            )
            objections.append((weight * prior, rules))
    if sum(each for each, _ in objections) + untried * _CHANCE_OF_PROPER < RISK * support:
        return RuleDoubt()
    _, rival = max(objections, key=lambda each: each[0], default=(0, None))
    return RuleDoubt(is_contested=True, rival=rival)


def _by_the_clues_alone(
    evidence: Evidence, guess: ProperReading | None
) -> tuple[Evidence, ProperReading, RuleDoubt] | None:
    """Return what `weigh_rules` does if the clues prove the answer without any added rule.

    Cages, diagonals and windows only add, so it then doesn't matter whether they were read right.
    """
    seen, rules = evidence.seen_rules, evidence.rules
    assert seen
    unread = [_UNREAD_CAGES] * seen.is_killer
    unread += ["marked diagonals"] * bool(rules.diagonals) + ["windows"] * rules.windows
    if not unread or rules.regions or np.sum(evidence.clues > 0) < evidence.shape.size:
        return None
    plain = replace(evidence, rule_signs=evidence.rule_signs or unread[0]).with_seen_rules(None)
    answer = answer_to(plain)
    if not (answer and answer.certain):
        return None
    if guess and guess.certain and guess.solution != answer.solution:
        return None
    if seen.is_killer and _breaks_a_sure_cage(evidence, answer.solution):
        return None  # Then some of those clues are wrong entries.
    is_all_read = (rules.cages or not seen.is_killer) and not faults(rules, answer.solution)
    return evidence if is_all_read else plain, answer, RuleDoubt()


def _breaks_a_sure_cage(evidence: Evidence, solution: Values) -> bool:
    """Whether the solution breaks a cage of which no edge and no sum is in doubt."""
    assert evidence.seen_rules
    draft = draft_of(evidence.rules, evidence.seen_rules)
    unsure = unsure_rules(draft, evidence.seen_rules)
    doubted = {draft.shape.cell_named(name) for each in unsure for name in each["cells"]}
    broken = (fault.group for fault in faults(draft, solution))
    return any(isinstance(group, Cage) and doubted.isdisjoint(group.cells) for group in broken)
