"""Combines the evidence of many frames about a board's regions, cages, diagonals and windows."""

from __future__ import annotations

from dataclasses import fields

import numpy as np

from sudokulens.puzzle.shape import Shape
from sudokulens.vision.arrays import Floats, log_softmax
from sudokulens.vision.decide.evidence import Evidence
from sudokulens.vision.rules.evidence import JIGSAW, KILLER, RuleEvidence, edges_of

SHARE_FOR_EXTRA_RULES = 0.3  # of the frames' weight. Blur hides signs more often than it makes any.
_DECAY = 0.1  # at each clear observation. Printed rules don't change, so votes last long.
_MOST_SURE = 16.0  # a logit, or a sum's log-probability. No one frame may outvote all the others.
_UNSEEN_WEIGHT = 1e-3
_SURE_LOGIT, _SURE_SUM = 4.0, np.log(0.98)


class RuleVotes:
    """Running weighted means of each array of `RuleEvidence`.

    A frame counts by its clarity, and hardly at all for the cells that it doesn't show.
    """

    def __init__(self, shape: Shape) -> None:
        self._shape = shape
        self._totals: dict[str, Floats] = {}
        self._weights: dict[str, Floats] = {}
        self._with_signs = self._without_signs = 0.0

    def add(self, observation: Evidence, clarity: float) -> None:
        """Add one frame's evidence. One whose rules weren't looked at had no signs of any."""
        if observation.is_cut_off:  # Its rules are never looked at.
            return
        seen, kept = observation.seen_rules, 1 - _DECAY * clarity
        self._with_signs = kept * self._with_signs + clarity * bool(seen)
        self._without_signs = kept * self._without_signs + clarity * (not seen)
        if not seen:
            return
        in_view = np.where(observation.unseen, _UNSEEN_WEIGHT, 1.0)
        for name, shares in self._shares(seen, in_view).items():
            weights, logits = clarity * shares, getattr(seen, name).clip(-_MOST_SURE, _MOST_SURE)
            left = 1 - _DECAY * weights
            self._totals[name] = left * self._totals.get(name, 0) + weights * logits
            self._weights[name] = left * self._weights.get(name, 0) + weights

    def evidence(self) -> RuleEvidence | None:
        """Return the combined evidence, or None if too few frames had signs of other rules."""
        if self._with_signs <= SHARE_FOR_EXTRA_RULES * (self._with_signs + self._without_signs):
            return None
        means = {name: total / self._weights[name] for name, total in self._totals.items()}
        return RuleEvidence(**means | {"sums": log_softmax(means["sums"])})

    def _shares(self, seen: RuleEvidence, in_view: Floats) -> dict[str, Floats]:
        """Return for each array how much this frame has to say about each of its items."""
        edges = in_view[edges_of(self._shape)].min(axis=1)
        # A sum that is blurred, or wasn't read at all, mustn't water down one that was clear.
        legible = in_view * np.exp(seen.sums.max(axis=1)) ** 2
        whole = {each.name: np.array(in_view.mean()) for each in fields(RuleEvidence)}
        by_cell = {"caged": in_view, "has_sum": in_view, "sums": legible[:, None]}
        return whole | by_cell | {"region_edges": edges, "cage_edges": edges}


def differences(one: RuleEvidence, other: RuleEvidence) -> int:
    """Return how many edges, sums and kinds of rule the two are sure of, and disagree about."""

    def opposed(first: Floats, second: Floats) -> int:
        return int(
            np.sum((first * second < 0) & (np.minimum(abs(first), abs(second)) > _SURE_LOGIT))
        )

    count = opposed(one.kinds, other.kinds) + opposed(one.houses, other.houses)
    is_kind = np.maximum(one.kinds, other.kinds) > _SURE_LOGIT
    if is_kind[JIGSAW]:
        count += opposed(one.region_edges, other.region_edges)
    if is_kind[KILLER]:
        is_shown = np.minimum(one.has_sum, other.has_sum) > _SURE_LOGIT
        is_clear = np.minimum(one.sums.max(axis=1), other.sums.max(axis=1)) > _SURE_SUM
        differs = one.sums.argmax(axis=1) != other.sums.argmax(axis=1)
        count += opposed(one.cage_edges, other.cage_edges) + int(
            np.sum(is_shown & is_clear & differs)
        )
    return count
