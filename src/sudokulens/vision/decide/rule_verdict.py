"""Adds to a reading the doubts about its rules, and withholds an answer that rests on them."""

from __future__ import annotations

from dataclasses import replace
from typing import TypeVar

from sudokulens.puzzle.errors import InputError
from sudokulens.puzzle.results import Cause, Reading
from sudokulens.puzzle.rule_checks import checked
from sudokulens.puzzle.rules import Rules
from sudokulens.vision.decide.evidence import Evidence
from sudokulens.vision.decide.rule_search import RuleDoubt
from sudokulens.vision.rules.doubts import draft_of, in_words, unsure_rules

AnyReading = TypeVar("AnyReading", bound=Reading)
_FEWEST_SUSPECTS = 3  # Where nothing is doubtful, so many of the least sure are named.


def with_rule_doubts(
    reading: AnyReading, evidence: Evidence, doubt: RuleDoubt, correct: bool
) -> AnyReading:
    """Return the reading with its `unsure_rules`, and `uncertain` if its answer depends on them.

    Without `correct`, an answer is also withheld if a sum or an edge had to be changed for it.
    """
    seen, rules = evidence.seen_rules, evidence.rules
    if not seen or reading.cause == "unknown_letter":
        return reading
    if doubt.makes_no_sense:
        draft = draft_of(rules, seen)
        unsure = unsure_rules(draft, seen, _FEWEST_SUSPECTS)
        has_no_regions = bool(draft.regions and not rules.regions)
        cause: Cause = "irregular_boxes" if has_no_regions else "doubtful_rules"
        what = "irregular boxes" if has_no_regions else "cages"
        reason = f"Its {what} can't be made out. {_fault_of(draft)}Check {in_words(unsure)}."
        reading = replace(
            reading, draft_rules=draft.to_json(), unsure_rules=unsure, rule_signs=what
        )
        return replace(_withheld(reading, cause, reason), solution=None)
    if reading.status in ("multiple", "unsolvable") and rules.is_ordinary and seen.faint_sign:
        # Clear clues that are no puzzle by themselves speak for even a faint sign.
        reason = f"This puzzle may have other rules: it has {seen.faint_sign}. {reading.reason}"
        return replace(reading, reason=reason, rule_signs=seen.faint_sign)
    # Sums are seldom misprinted, so a killer that doesn't come out is likelier misread.
    is_stuck = bool(rules.cages) and reading.status != "solved" and not reading.suggested_rules
    is_to_blame = doubt.is_contested or (is_stuck and reading.cause != "added_rules")
    unsure = unsure_rules(rules, seen, _FEWEST_SUSPECTS * is_to_blame, doubt.rival)
    reading = replace(reading, unsure_rules=unsure)
    is_changed = not correct and bool(unsure) and draft_of(rules, seen) != rules
    if not (is_to_blame or is_changed or (unsure and reading.status != "solved")):
        return reading
    what = in_words(unsure) if unsure else "whether it has marked diagonals or windows"
    return _withheld(reading, "doubtful_rules", f"The rules may be misread: check {what}.")


def _withheld(reading: AnyReading, cause: Cause, reason: str) -> AnyReading:
    """Return the reading as `uncertain` for this reason, besides any doubt about its cells."""
    has_doubts = reading.status == "uncertain" and any(
        (reading.confidence or [1])[reading.shape.cell_named(name)] < 0.9
        for name in reading.uncertain
    )
    return replace(
        reading,
        status="uncertain",
        cause=cause,
        reason=f"{reason} {reading.reason}" if has_doubts else reason,
        uncertain=reading.uncertain if has_doubts else reading.unsure_roles,
        suggested_rules=None,
    )


def _fault_of(draft: Rules) -> str:
    """Return the sentence that says why no puzzle has these rules, and a space; or nothing."""
    try:
        checked(draft.shape, regions=draft.regions, cages=draft.cages)
    except InputError as error:
        return f"{error} "
    return ""
