"""Decides on a followed grid again and again, but searches for its rules only now and then."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from sudokulens.puzzle.board import values_of
from sudokulens.video.rule_votes import differences
from sudokulens.video.votes import Votes
from sudokulens.vision.decide.correction_search import CLEARLY_PRINTED
from sudokulens.vision.decide.verdict import PictureReading, decide
from sudokulens.vision.locate.mesh import Mesh
from sudokulens.vision.rules.evidence import RuleEvidence

_MIN_OBSERVATIONS = 3  # before an answer. One frame's blur can hide a variant's signs.
# In observations. The wait for the next search of the rules grows with those made so far.
_SHORTEST_WAIT, _LONGEST_WAIT = 2, 8
_TOO_BRIEF = "The grid has not been in view for long enough."


class RunningVerdict:
    """The `reading` of one grid's votes so far, and the `evidence` that they make.

    The reading has a solution only if it is `solved`. An answer stays until something clearly
    contradicts it.
    """

    def __init__(self, votes: Votes, mesh: Mesh, correct: bool) -> None:
        self._votes, self._correct = votes, correct
        self._next_search = _MIN_OBSERVATIONS
        self.evidence = votes.evidence().with_seen_rules(votes.rules.evidence())
        self.reading = self._decide(mesh)

    def update(self, mesh: Mesh) -> None:
        """Take in the votes as they now are."""
        cells, seen, before = self._votes.evidence(), self._votes.rules.evidence(), self.evidence
        self.evidence = replace(cells, seen_rules=before.seen_rules, rules=before.rules)
        holds = self._clues_agree() and self._rules_agree(seen)
        count = self._votes.observations
        is_waiting = _is_slow_to_weigh(seen) and count < self._next_search
        if holds and (self.reading.rules or is_waiting):
            self._follow_the_digits(mesh)
        elif self.reading.solution or not is_waiting:
            self.evidence = cells.with_seen_rules(seen)
            self._search(mesh, keeps_its_answer=holds)

    def _search(self, mesh: Mesh, keeps_its_answer: bool) -> None:
        count = self._votes.observations
        wait = min(max(count // 3, _SHORTEST_WAIT), _LONGEST_WAIT)
        self._next_search = count + wait if count >= _MIN_OBSERVATIONS else _MIN_OBSERVATIONS
        reading = self._decide(mesh)
        if reading.status == "solved" or not keeps_its_answer:
            self.reading = reading

    def _follow_the_digits(self, mesh: Mesh) -> None:
        """Bring a solved variant's entries up to date, under the rules that were vouched for."""
        known = self.reading
        settled = replace(
            self.evidence, seen_rules=None, rules=known.all_rules, rule_signs=known.rule_signs
        )
        reading = decide(settled, mesh, correct=self._correct)
        if reading.status == "solved" and reading.solution == known.solution:
            self.reading = replace(reading, unsure_rules=known.unsure_rules)

    def _decide(self, mesh: Mesh) -> PictureReading:
        evidence, count = self.evidence, self._votes.observations
        reading = decide(evidence, mesh, correct=self._correct)
        # Only the digits are sharpened, which can't end a doubt about the rules alone.
        may_gain = bool(reading.uncertain) or not reading.rules_in_doubt
        if reading.status == "uncertain" and count > _MIN_OBSERVATIONS and may_gain:
            values = self._votes.evidence(sharpened=True).values
            sharper = decide(replace(evidence, values=values), mesh, correct=self._correct)
            reading = sharper if sharper.status == "solved" else reading
        if reading.status == "solved" and count < _MIN_OBSERVATIONS:
            reading = replace(reading, status="uncertain", reason=_TOO_BRIEF, cause="too_few_looks")
        return reading if reading.status == "solved" else replace(reading, solution=None)

    def _clues_agree(self) -> bool:
        """Whether there is an answer that no clear clue contradicts. Blur doesn't count."""
        reading = self.reading
        if not reading.solution:
            return False
        if reading.all_rules.cages and not reading.givens.strip("."):
            return True  # It rests on no clue, and a wrong entry can well look like one.
        probabilities = self.evidence.clue_probabilities
        solution = values_of(reading.solution, self.evidence.symbols)
        allowed = probabilities[:, 0] + probabilities[np.arange(len(probabilities)), solution]
        return bool(allowed.min() > 1 - CLEARLY_PRINTED)

    def _rules_agree(self, seen: RuleEvidence | None) -> bool:
        """Whether the rules still look as they did when they were last searched for."""
        if seen and seen.is_jigsaw and not self.reading.all_rules.regions:
            return False
        searched = self.evidence.seen_rules
        if not (seen and searched):
            return not self.reading.rules
        return not (self.reading.rules and differences(searched, seen))


def _is_slow_to_weigh(seen: RuleEvidence | None) -> bool:
    """Whether it has regions or cages, which can be read in many ways."""
    return bool(seen and (seen.is_jigsaw or seen.is_killer))
