"""What the picture says of each cell, before the solution has any say."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from sudokulens.puzzle.errors import InputError
from sudokulens.puzzle.fixes import Fix, RuleFix
from sudokulens.puzzle.rules import Rules, ordinary
from sudokulens.puzzle.shape import Shape
from sudokulens.puzzle.stated_rules import StatedRules
from sudokulens.vision.arrays import Floats, Integers, Mask
from sudokulens.vision.board.alphabet import Alphabet
from sudokulens.vision.rules.evidence import RuleEvidence
from sudokulens.vision.rules.readings import RuleReadings, readings_of

MOST_CLUES = 0.85  # the share of the cells that no puzzle's clues reach
_SURELY_EMPTY, _SURE_ROLE = 0.99, 0.9  # probabilities
_LARGEST_CHILDS_BOARD = 6


class RoleHypothesis(NamedTuple):
    """One way to tell the clues from the entries, and its probability."""

    weight: float
    entry_probability: Floats


@dataclass(frozen=True, eq=False)
class Evidence:
    """One board as it was seen. Every array has a row for each cell."""

    rules: Rules
    alphabet: Alphabet
    values: Floats  # cells x (1 + size): the probability of an empty cell, then of each symbol
    entry_probability: Floats  # that a symbol there is the player's, and no clue
    unseen: Mask  # cut off, covered or illegible. `values` has these as empty.
    # Where whole groups may swap roles, the hypotheses whose mean is `entry_probability`.
    hypotheses: Sequence[RoleHypothesis] = ()
    marks: dict[int, str] = field(default_factory=dict)  # the symbols pencilled in, by cell
    unsure_marks: frozenset[int] = frozenset()
    rule_signs: str | None = (
        None  # the signs of rules that can't be read, in words to follow "it has"
    )
    # What was seen of regions, cages, diagonals and windows. `rules` is its likeliest reading.
    seen_rules: RuleEvidence | None = None
    stated_rules: StatedRules = field(default_factory=StatedRules)
    sum_corner: tuple[int, int] | None = None  # of a killer: one of `CORNERS`
    is_handwritten: bool = False  # most of its symbols
    is_cut_off: bool = False  # by a row's worth of cells or more

    @property
    def shape(self) -> Shape:
        return self.rules.shape

    @property
    def symbols(self) -> str:
        return self.alphabet.symbols

    @property
    def digits(self) -> Integers:
        """Each cell's likeliest value, clue or entry: 0 for empty, n for the nth symbol."""
        return np.asarray(self.values.argmax(axis=1))

    @property
    def clues(self) -> Integers:
        """Like `digits`, with 0 for those that are likelier to be entries."""
        return np.where(self.entry_probability > 0.5, 0, self.digits)

    @property
    def clue_probabilities(self) -> Floats:
        """Like `values`, but of the clue alone: an entry counts as no clue."""
        probabilities: Floats = self.values * (1 - self.entry_probability[:, None])
        probabilities[:, 0] += self.entry_probability
        return probabilities

    @property
    def undecided(self) -> Mask:
        """The digits that may well be either clues or entries."""
        is_sure = np.maximum(self.entry_probability, 1 - self.entry_probability) > _SURE_ROLE
        return np.asarray(~is_sure & (self.digits > 0))

    @property
    def is_nearly_all_clues(self) -> bool:
        return bool(np.mean(self.clues > 0) >= MOST_CLUES)

    @property
    def is_printed_solution(self) -> bool:
        """Whether print fills the grid. A few of its small digits may well look like entries."""
        has_empty_cell = ((self.values[:, 0] > _SURELY_EMPTY) & ~self.unseen).any()
        # A child's board can really have no more than a cell or two to fill.
        is_played = self.shape.size <= _LARGEST_CHILDS_BOARD and (self.digits != self.clues).any()
        return self.is_nearly_all_clues and not (self.is_handwritten or has_empty_cell or is_played)

    @property
    def may_be_open(self) -> bool:
        """Whether unseen cells or unknown rules may supply what the clues in view lack."""
        return bool(self.unseen.any() or self.rule_signs)

    @property
    def rule_readings(self) -> RuleReadings | None:
        return readings_of(self.shape, self.seen_rules) if self.seen_rules else None

    def with_seen_rules(self, seen: RuleEvidence | None) -> Evidence:
        """Return a copy that has this evidence of its rules, and their likeliest reading."""
        rules = readings_of(self.shape, seen).likeliest if seen else ordinary(self.shape)
        return replace(self, seen_rules=seen, rules=self.stated_rules.applied_to(rules))

    def under(self, stated: StatedRules, fixes: Sequence[RuleFix] = ()) -> Evidence:
        """Return a copy with the rules that the user states, and the sums and edges they fix.

        Diagonals or windows need not be all that the signs stand for, so only `classic` ends the
        doubt that those raise.
        """
        if not (stated or fixes):
            return self
        seen = None if stated.classic else self.seen_rules
        if fixes and not seen:
            raise InputError(
                "This grid shows no cages or regions, so it has no sum or edge to fix."
            )
        new = replace(
            self, stated_rules=stated, rule_signs=None if stated.classic else self.rule_signs
        )
        return new.with_seen_rules(seen.fixed(self.shape, fixes) if seen and fixes else seen)

    def fixed(self, fixes: Iterable[Fix]) -> Evidence:
        """Return a copy in which each fixed cell is certain, in its value and in its role."""
        new = replace(
            self,
            values=self.values.copy(),
            entry_probability=self.entry_probability.copy(),
            unseen=self.unseen.copy(),
            hypotheses=[RoleHypothesis(weight, each.copy()) for weight, each in self.hypotheses],
        )
        for fix in fixes:
            cell, value = fix.resolve(self.shape, self.symbols)
            new.entry_probability[cell] = fix.makes_entry(bool(new.digits[cell] != new.clues[cell]))
            for hypothesis in new.hypotheses:
                hypothesis.entry_probability[cell] = new.entry_probability[cell]
            new.values[cell] = np.arange(new.values.shape[1]) == value
            new.unseen[cell] = False
        return new
