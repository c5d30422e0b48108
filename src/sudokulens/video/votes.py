"""Adds up what many frames say of each cell."""

from __future__ import annotations

from collections import Counter
from dataclasses import replace

import numpy as np

from sudokulens.vision.arrays import Floats, log_softmax, sigmoid
from sudokulens.vision.decide.evidence import Evidence

_LEAST_PROBABILITY = 1e-6
_FORGETTING = 0.25  # at each clear look, so that what the player writes soon outweighs the blank
_SURE = 0.98
_SHARE_FOR_EXTRA_RULES = 0.3
# Frames share their print and light, so however many there are, they count as two at most.
_MOST_GAIN, _GAIN_A_VIEW = 2.0, 0.125


class Votes:
    """Weighted means of each cell's log-odds. A clear look weighs far more than a blurred one."""

    def __init__(self, first: Evidence) -> None:
        self.looks = self._views = 0
        self._latest = first
        self._values, self._weights = np.zeros(first.values.shape), np.zeros(len(first.values))
        self._roles, self._role_weights = np.zeros((2, len(first.values)))
        self._rules: Counter[str | None] = Counter()
        self._irregular: Counter[bool] = Counter()
        self._clarity = 0.0
        self.add(first, is_new_view=False)

    def is_of_a_kind_with(self, look: Evidence) -> bool:
        return (look.shape, look.symbols) == (self._latest.shape, self._latest.symbols)

    def add(self, look: Evidence, is_new_view: bool) -> None:
        self.looks, self._views = self.looks + 1, self._views + is_new_view
        clarity = clarity_of(look)
        weights = clarity * ~look.unseen
        kept = 1 - _FORGETTING * weights
        logs = np.log(look.values + _LEAST_PROBABILITY)
        self._values = kept[:, None] * self._values + weights[:, None] * logs
        self._weights = kept * self._weights + weights
        weights = weights * (1 - look.values[:, 0])
        role = np.log(
            (look.entry_probability + _LEAST_PROBABILITY)
            / (1 - look.entry_probability + _LEAST_PROBABILITY)
        )
        self._roles = kept * self._roles + weights * role
        self._role_weights = kept * self._role_weights + weights
        vote = weights.sum() / len(weights) * clarity
        self._rules[look.rule_signs] += vote
        self._irregular[look.has_irregular_boxes] += vote
        self._clarity *= 1 - _FORGETTING * clarity
        if clarity >= self._clarity and not look.unseen.any():
            self._latest, self._clarity = look, clarity

    def forget(self, cells: Floats) -> None:
        """The player has written in these."""
        for totals in (self._values, self._weights, self._roles, self._role_weights):
            totals[cells] *= 0.05

    def evidence(self, emboldened: bool = False) -> Evidence:
        """`emboldened`, views that agree make a cell surer than any of them is alone."""
        gain = min(_MOST_GAIN, 1 + _GAIN_A_VIEW * self._views) if emboldened else 1
        unseen = self._weights == 0
        values = np.exp(log_softmax(gain * self._values / (self._weights + unseen)[:, None]))
        values[unseen] = np.eye(values.shape[1])[0]
        named = Counter({signs: votes for signs, votes in self._rules.items() if signs})
        enough = _SHARE_FOR_EXTRA_RULES * self._rules.total()
        return replace(
            self._latest,
            values=values,
            entry_probability=sigmoid(self._roles / (self._role_weights + 1e-12)),
            unseen=unseen,
            rule_signs=named.most_common()[0][0] if named.total() > enough else None,
            has_irregular_boxes=self._irregular[True] > enough,
            is_cut_off=self._latest.is_cut_off and unseen.sum() >= self._latest.shape.size,
        )


def clarity_of(look: Evidence) -> float:
    """Near 1 where the symbols in view are all sure."""
    inked = (look.values[:, 0] < _SURE) & ~look.unseen
    sureness = look.values[inked].max(axis=1).mean() if inked.any() else 0.5
    return float(sureness**8)


def changed_cells(known: Evidence, look: Evidence) -> Floats:
    """Those that the look surely shows otherwise."""
    return np.asarray(
        (look.values.max(axis=1) > _SURE) & ~look.unseen & (look.digits != known.digits)
    )
