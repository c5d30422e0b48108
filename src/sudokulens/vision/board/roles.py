"""Tells the setter's clues from the player's entries, across the whole board."""

from __future__ import annotations

import numpy as np

from sudokulens.puzzle.shape import Shape
from sudokulens.vision.arrays import Floats, Integers, Mask, sigmoid
from sudokulens.vision.board.ink_features import InkFeatures
from sudokulens.vision.board.styles import Roles, roles_by_style

_SURE = 3.0  # a logit of handwriting
# The log-odds of handwriting on a board that shows none for sure: in a photo, and on a screen.
_NO_PEN_IN_SIGHT, _NO_PEN_ON_SCREEN = -3.0, -6.0
_FEW_ENTRIES = 4  # From so many sure ones, a board has plainly been played.
_LONE_ENTRY_PRIOR = 0.04
_SURE_SYMBOL = 0.99  # a probability
_MAD_TO_SPREAD = 1.5  # from a median absolute deviation to about a standard deviation
_DEGREES_OF_FREEDOM = 4  # of Student's t, whose heavy tails let no one measure decide
_WIDENING = 3  # over their count, how much more a few handwritten digits may vary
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
    how_played = min(1, by_hand.sum() / _FEW_ENTRIES)
    prior = no_pen * (1 - how_played) * (~by_hand | features.is_screenshot)
    if by_hand.any():
        prior += _likeness(features, by_hand, printed) * (digits > 0) * how_played
    handwritten = sigmoid(handwriting_logits + prior)
    if by_hand.any() and not features.is_screenshot:
        return Roles(handwritten, np.zeros(len(digits), bool))
    by_style = roles_by_style(shape, digits * (handwritten < 0.5), features)
    return Roles(np.maximum(handwritten, by_style.entry_probability), by_style.is_open)


def without_lone_entries(values: Floats, entry_probability: Floats) -> Floats:
    """Return `values` (cells x (1 + size)) with entries made less likely on an unplayed board.

    There, what is like no clue is most often a stain or a cluster of marks.
    """
    is_entry = entry_probability > 0.5
    played = np.count_nonzero(is_entry & (values[:, 1:].max(axis=1) > _SURE_SYMBOL))
    weighed = values.copy()
    weighed[is_entry, 1:] *= _LONE_ENTRY_PRIOR ** max(0, 1 - played / _FEW_ENTRIES)
    return np.asarray(weighed / weighed.sum(axis=1, keepdims=True))


def _likeness(features: InkFeatures, by_hand: Mask, printed: Mask) -> Floats:
    """Return the log-odds that each cell is like this board's handwriting, and not like its print.

    Print is all alike, so even a neat digit stands out from it.
    """
    measures = np.column_stack([features.inks, np.log(features.weights + 1e-3), features.places])

    def log_likelihood(group: Mask, widening: float) -> Floats:
        offsets = measures - np.median(measures[group], axis=0)
        spread = (
            _MAD_TO_SPREAD * np.median(np.abs(offsets[group]), axis=0) + widening * _LEAST_SPREADS
        )
        tails = np.log1p((offsets / spread) ** 2 / _DEGREES_OF_FREEDOM)
        return np.asarray(-((_DEGREES_OF_FREEDOM + 1) / 2 * tails + np.log(spread)).sum(1))

    return log_likelihood(by_hand, 1 + _WIDENING / by_hand.sum()) - log_likelihood(printed, 1)
