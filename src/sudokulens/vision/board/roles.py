"""Tells the setter's clues from the player's entries, across the whole board."""

from __future__ import annotations

import numpy as np

from sudokulens.puzzle.shape import Shape
from sudokulens.vision.arrays import Floats, Integers, sigmoid
from sudokulens.vision.board.ink_features import InkFeatures
from sudokulens.vision.board.styles import Roles, roles_by_style

_SURE = 3.0  # in log-odds
_NO_PEN_IN_SIGHT, _NO_PEN_ON_SCREEN = -3.0, -6.0
_FEW_ENTRIES = 4
_LONE_ENTRY_PRIOR = 0.04
# Of the ink's three components, the logarithm of weight, the two offsets and the height.
_LEAST_SPREADS = np.array([3, 2, 2, 0.04, 0.02, 0.02, 0.02])


def roles_of(
    shape: Shape, digits: Integers, handwriting_logits: Floats, features: InkFeatures
) -> Roles:
    """Return each cell's role: by the handwriting if there is some, and else by the style."""
    by_hand = (digits > 0) & (handwriting_logits > _SURE)
    printed = (digits > 0) & (handwriting_logits < 0)
    if by_hand.any() and printed.sum() < min(shape.size, by_hand.sum() / 2):
        return roles_by_style(shape, digits, features)  # The whole puzzle was copied by hand.
    # One odd digit among print is more likely a blurred clue than the only entry.
    no_pen = _NO_PEN_ON_SCREEN if features.is_screenshot else _NO_PEN_IN_SIGHT
    leaning = (
        no_pen * max(0, 1 - by_hand.sum() / _FEW_ENTRIES) * (~by_hand | features.is_screenshot)
    )
    if by_hand.any():
        leaning += (
            _likeness(features, by_hand, printed)
            * (digits > 0)
            * min(1, by_hand.sum() / _FEW_ENTRIES)
        )
    pen = sigmoid(handwriting_logits + leaning)
    if by_hand.any() and not features.is_screenshot:
        return Roles(pen, np.zeros(len(digits), bool))
    by_style = roles_by_style(shape, digits * (pen < 0.5), features)
    return Roles(np.maximum(pen, by_style.entry_probability), by_style.is_open)


def without_lone_entries(values: Floats, entry_probability: Floats) -> Floats:
    """Where nobody has played, what is like no clue is most often a stain or a huddle of marks."""
    is_entry = entry_probability > 0.5
    played = np.count_nonzero(is_entry & (values[:, 1:].max(axis=1) > 0.99))
    weighed = values.copy()
    weighed[is_entry, 1:] *= _LONE_ENTRY_PRIOR ** max(0, 1 - played / _FEW_ENTRIES)
    return np.asarray(weighed / weighed.sum(axis=1, keepdims=True))


def _likeness(features: InkFeatures, by_hand: Floats, printed: Floats) -> Floats:
    """The log-odds that each cell is like this board's handwriting, and not like its print.

    Print is all alike, so even a neat digit stands out from it.
    """
    measures = np.column_stack([features.inks, np.log(features.weights + 1e-3), features.places])

    def fit(group: Floats, widening: float) -> Floats:
        offsets = measures - np.median(measures[group], axis=0)
        spread = 1.5 * np.median(np.abs(offsets[group]), axis=0) + widening * _LEAST_SPREADS
        # Heavy tails, so that no one measure decides.
        return np.asarray(-(2.5 * np.log1p((offsets / spread) ** 2 / 4) + np.log(spread)).sum(1))

    return fit(by_hand, 1 + 3 / by_hand.sum()) - fit(printed, 1)
