"""Tells the setter's clues from the player's entries, across the whole board."""

from __future__ import annotations

import numpy as np

from sudokulens.puzzle.shape import Shape
from sudokulens.vision.arrays import Floats, Integers, sigmoid
from sudokulens.vision.looks import Looks
from sudokulens.vision.styles import entry_odds_by_style

_SURE = 3.0  # in log-odds
_NO_PEN_IN_SIGHT = -3.0


def entry_odds(shape: Shape, digits: Integers, handwriting_logits: Floats, looks: Looks) -> Floats:
    """For each cell, the probability that a symbol there is the player's."""
    by_hand = (digits > 0) & (handwriting_logits > _SURE)
    printed = (digits > 0) & (handwriting_logits < 0)
    if by_hand.any() and printed.sum() < min(shape.size, by_hand.sum() / 2):
        return entry_odds_by_style(shape, digits, looks)  # The whole puzzle was copied by hand.
    if by_hand.any():
        return sigmoid(handwriting_logits + _ink_evidence(looks.inks, by_hand, printed))
    # One odd digit among print is more likely a blurred clue than the player's only entry.
    lone_pen = sigmoid(handwriting_logits + _NO_PEN_IN_SIGHT)
    return np.asarray(np.maximum(lone_pen, entry_odds_by_style(shape, digits, looks)))


def _ink_evidence(inks: Floats, by_hand: Floats, printed: Floats) -> Floats:
    """The log-odds that each cell's ink is the pen's, not the press's."""
    if min(by_hand.sum(), printed.sum()) < 4:
        return np.zeros(len(inks))
    pen, press = (np.median(inks[group], axis=0) for group in (by_hand, printed))
    offsets = np.concatenate([inks[by_hand] - pen, inks[printed] - press])
    spread = 1.5 * np.median(np.abs(offsets), axis=0) + 2
    to_pen, to_press = (np.square((inks - ink) / spread).sum(axis=1) for ink in (pen, press))
    # Heavy tails, so that an ink like neither says little.
    evidence = 4 * (np.log1p(to_press / 5) - np.log1p(to_pen / 5))
    return np.where(inks.any(axis=1), evidence, 0)
