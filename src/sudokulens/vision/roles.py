"""Tells the setter's clues from the player's entries, across the whole board."""

from __future__ import annotations

import numpy as np

from sudokulens.puzzle.shape import Shape
from sudokulens.vision.arrays import Floats, Integers, sigmoid
from sudokulens.vision.looks import Looks
from sudokulens.vision.styles import entry_odds_by_style

_SURE = 3.0  # in log-odds
_NO_PEN_IN_SIGHT = -3.0
# Of the ink's three components, the logarithm of weight, the two offsets and the height.
_LEAST_SPREADS = np.array([3, 2, 2, 0.04, 0.02, 0.02, 0.02])


def entry_odds(shape: Shape, digits: Integers, handwriting_logits: Floats, looks: Looks) -> Floats:
    """For each cell, the probability that a symbol there is the player's."""
    by_hand = (digits > 0) & (handwriting_logits > _SURE)
    printed = (digits > 0) & (handwriting_logits < 0)
    if by_hand.any() and printed.sum() < min(shape.size, by_hand.sum() / 2):
        return entry_odds_by_style(shape, digits, looks)  # The whole puzzle was copied by hand.
    if by_hand.any():
        pen = sigmoid(handwriting_logits + _likeness(looks, by_hand, printed) * (digits > 0))
    else:  # One odd digit among print is more likely a blurred clue than the only entry.
        pen = sigmoid(handwriting_logits + _NO_PEN_IN_SIGHT)
    if by_hand.any() and not looks.is_screenshot:
        return pen
    return np.asarray(np.maximum(pen, entry_odds_by_style(shape, digits * (pen < 0.5), looks)))


def _likeness(looks: Looks, by_hand: Floats, printed: Floats) -> Floats:
    """The log-odds that each cell is like this board's handwriting, and not like its print.

    Print is all alike, so even a neat digit stands out from it.
    """
    measures = np.column_stack([looks.inks, np.log(looks.weights + 1e-3), looks.places])

    def fit(group: Floats, widening: float) -> Floats:
        offsets = measures - np.median(measures[group], axis=0)
        spread = 1.5 * np.median(np.abs(offsets[group]), axis=0) + widening * _LEAST_SPREADS
        # Heavy tails, so that no one measure decides.
        return np.asarray(-(2.5 * np.log1p((offsets / spread) ** 2 / 4) + np.log(spread)).sum(1))

    return fit(by_hand, 1 + 3 / by_hand.sum()) - fit(printed, 1)
