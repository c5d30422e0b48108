"""Combines the evidence of many frames about each cell."""

from __future__ import annotations

from collections import Counter, defaultdict
from dataclasses import replace

import numpy as np

from sudokulens.video.rule_votes import SHARE_FOR_EXTRA_RULES, RuleVotes
from sudokulens.vision.arrays import Mask, log_softmax, sigmoid
from sudokulens.vision.decide.evidence import Evidence

_MIN_PROBABILITY = 1e-6
_DECAY = 0.25  # at each clear observation, so that a new entry soon outweighs the earlier blank
_SURE = 0.98
# Frames share their print and light, so however many there are, they count as two at most.
_MAX_GAIN, _GAIN_PER_VIEW = 2.0, 0.125


class Votes:
    """Running weighted means of each cell's log-probabilities, and of its role's log-odds.

    An observation is weighted by its clarity, so a sharp frame counts far more than a blurred one.
    """

    def __init__(self, first: Evidence) -> None:
        self.observations = self._views = 0
        self._clearest = first
        self._values, self._weights = np.zeros(first.values.shape), np.zeros(len(first.values))
        self._roles, self._role_weights = np.zeros((2, len(first.values)))
        self._signs: Counter[str | None] = Counter()
        self.rules = RuleVotes(first.shape)
        self._corners: defaultdict[tuple[int, int], float] = defaultdict(float)
        self._clarity = 0.0
        self.add(first, is_new_view=False)

    def is_compatible(self, observation: Evidence) -> bool:
        """Whether the observation has the same board shape and symbols as the earlier ones."""
        return (observation.shape, observation.symbols) == (
            self._clearest.shape,
            self._clearest.symbols,
        )

    def add(self, observation: Evidence, is_new_view: bool) -> None:
        """Add one frame's evidence. `is_new_view` says that the grid has moved since the last."""
        self.observations, self._views = self.observations + 1, self._views + is_new_view
        clarity = clarity_of(observation)
        weights = clarity * ~observation.unseen
        kept = 1 - _DECAY * weights
        logs = np.log(observation.values + _MIN_PROBABILITY)
        self._values = kept[:, None] * self._values + weights[:, None] * logs
        self._weights = kept * self._weights + weights
        weights = weights * (1 - observation.values[:, 0])
        role = np.log(
            (observation.entry_probability + _MIN_PROBABILITY)
            / (1 - observation.entry_probability + _MIN_PROBABILITY)
        )
        self._roles = kept * self._roles + weights * role
        self._role_weights = kept * self._role_weights + weights
        vote = weights.sum() / len(weights) * clarity
        self._signs[observation.rule_signs] += vote
        self.rules.add(observation, clarity)
        if observation.sum_corner:
            self._corners[observation.sum_corner] += clarity
        self._clarity *= 1 - _DECAY * clarity
        if clarity >= self._clarity and not observation.unseen.any():
            self._clearest, self._clarity = observation, clarity

    def forget(self, cells: Mask) -> None:
        """Nearly erase the votes of the cells in this (cells,) mask, which were just written in."""
        for totals in (self._values, self._weights, self._roles, self._role_weights):
            totals[cells] *= 0.05

    def evidence(self, sharpened: bool = False) -> Evidence:
        """Return the combined evidence of the cells. That of the rules is for `rules` to give.

        If `sharpened`, different views that agree make a cell more certain than any of them is
        alone.
        """
        gain = min(_MAX_GAIN, 1 + _GAIN_PER_VIEW * self._views) if sharpened else 1
        unseen = self._weights == 0
        values = np.exp(log_softmax(gain * self._values / (self._weights + unseen)[:, None]))
        values[unseen] = np.eye(values.shape[1])[0]
        named = Counter({signs: votes for signs, votes in self._signs.items() if signs})
        enough = SHARE_FOR_EXTRA_RULES * self._signs.total()
        return replace(
            self._clearest,
            values=values,
            entry_probability=sigmoid(self._roles / (self._role_weights + 1e-12)),
            unseen=unseen,
            hypotheses=(),  # One frame's can't be matched with another's.
            rule_signs=named.most_common()[0][0] if named.total() > enough else None,
            sum_corner=max(self._corners, key=self._corners.__getitem__, default=None),
            is_cut_off=self._clearest.is_cut_off and unseen.sum() >= self._clearest.shape.size,
        ).with_seen_rules(None)


def clarity_of(observation: Evidence) -> float:
    """Return a score from 0 to 1, which is near 1 only if every symbol and sum is read surely."""
    inked = (observation.values[:, 0] < _SURE) & ~observation.unseen
    sureness = observation.values[inked].max(axis=1)
    if (seen := observation.seen_rules) and seen.is_killer:
        sums = seen.sums[(seen.has_sum > 0) & ~observation.unseen]
        sureness = np.append(sureness, np.exp(sums.max(axis=1)))
    return float((sureness.mean() if len(sureness) else 0.5) ** 8)


def changed_cells(known: Evidence, observation: Evidence) -> Mask:
    """Return a (cells,) mask of those where the observation surely has another digit."""
    return np.asarray(
        (observation.values.max(axis=1) > _SURE)
        & ~observation.unseen
        & (observation.digits != known.digits)
    )
