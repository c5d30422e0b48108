"""A small head on a network's features, which adds to its logits near the cells it was taught.

A head is a kernel logistic regression. Its kernel falls with the angle between two cells'
features, at a rate called sharpness, and with the gap between their logits of handwriting.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from sudokulens.vision.arrays import Floats, Integers, log_softmax, unit_rows

_ROUNDS = 120
_DATA_WEIGHT = 300  # against the penalty on the weights: the inverse of the regularisation
_NEGLIGIBLE_WEIGHT = 0.003
# Sharpnesses: what is added for an example that must not reach far, and that of a likely slip.
_NARROW, _SLIP_SHARPNESS = 9, 30
_FEW_CONFIRMED = 15  # cells that the network read right
_DENIED = 0.01  # the network's probability of a label that it flatly denies
# In logits of handwriting: what counts as print, the range beyond which all is the same, and the
# kernel's width.
_PRINT, _HANDWRITING_RANGE, _HANDWRITING_WIDTH = -3, (-9, 1.5), 3.5


class HeadSettings(NamedTuple):
    sharpness: float  # the least, for an example that may reach far
    trust: float  # scales the network's logits while fitting. Under 1, cells read right teach too.


# The first also decides whether a cell is empty. Any bolder, and it sees digits in smudges.
CELL_HEAD, HANDWRITING_HEAD = HeadSettings(3, 1), HeadSettings(1.5, 0.5)


class Head(NamedTuple):
    """The taught cells that matter, a row each. Each adds its weights to cells that are like it."""

    examples: Floats  # examples x features, each of length 1
    weights: Floats  # examples x classes
    sharpness: Floats
    by_hand: Floats  # the logit of handwriting against print

    def logits(self, features: Floats, by_hand: Floats) -> Floats:
        """Return what to add to the network's logits for these cells (cells x classes)."""
        return np.asarray(self.kernel(features, by_hand) @ self.weights)

    def kernel(self, features: Floats, by_hand: Floats) -> Floats:
        """Return how like each example each cell is, from 0 to 1 (cells x examples).

        Handwriting teaches nothing about print, nor print about handwriting.
        """
        gaps = np.subtract.outer(
            by_hand.clip(*_HANDWRITING_RANGE), self.by_hand.clip(*_HANDWRITING_RANGE)
        )
        nearness = self.sharpness * (unit_rows(features) @ self.examples.T - 1)
        return np.asarray(np.exp(nearness - np.square(gaps / _HANDWRITING_WIDTH)), np.float32)


def fit_head(
    settings: HeadSettings, features: Floats, by_hand: Floats, logits: Floats, labels: Integers
) -> Head:
    """Return a head that moves the network's `logits` (cells x classes) towards the `labels`.

    At the optimum a cell's weights are `_DATA_WEIGHT` times what is left of its error. So the
    head stays near zero, and a cell that is plainly read right gets no weight and is dropped.
    """
    wanted = np.eye(logits.shape[1], dtype=np.float32)[labels]
    weights = np.zeros_like(wanted)
    sharpness = _sharpness(settings.sharpness, by_hand, logits, labels)
    head = Head(unit_rows(features), weights, sharpness, by_hand)
    kernel = head.kernel(features, by_hand)
    if not _has_a_quirk(logits, labels):  # A quirk's corrections need their whole weight.
        logits = settings.trust * logits
    for _ in range(_ROUNDS):
        probabilities = np.exp(log_softmax(logits + kernel @ weights)).astype(np.float32)
        errors = wanted - probabilities
        # Cells that are alike and in doubt together pull together, so each takes a shorter step.
        curvature = np.maximum(probabilities * (1 - probabilities), np.abs(errors) / 4)
        damping = 2 + _DATA_WEIGHT * (kernel @ curvature.max(axis=1, initial=0))
        weights += (_DATA_WEIGHT * errors - weights) / damping[:, None]
    matters = np.abs(weights).max(axis=1, initial=0) > _NEGLIGIBLE_WEIGHT
    return Head(*(part[matters] for part in head._replace(weights=weights)))


def _has_a_quirk(logits: Floats, labels: Integers) -> bool:
    """Whether the network misreads some symbol at least two more times than it reads it right."""
    signs = np.where(logits.argmax(axis=1) == labels, -1, 1)
    return bool((np.bincount(labels, signs) >= 2).any())


def _sharpness(least: float, by_hand: Floats, logits: Floats, labels: Integers) -> Floats:
    """Return each example's sharpness. The higher it is, the fewer cells the example changes.

    A correction reaches far only beside confirmed cells, which hold the other symbols in place,
    and print speaks only for its own typeface. A correction that the network flatly denies, and
    that no other bears out, may be a slip of the finger.
    """
    guesses, rows = logits.argmax(axis=1), np.arange(len(labels))
    confusions = guesses * logits.shape[1] + labels
    is_lone = np.bincount(confusions)[confusions] == 1
    is_denied = log_softmax(logits)[rows, labels] < np.log(_DENIED)
    lack_of_confirmed = np.exp(-np.count_nonzero(guesses == labels) / _FEW_CONFIRMED)
    usual = least + _NARROW * np.maximum(lack_of_confirmed, by_hand < _PRINT)
    return np.where(is_lone & is_denied, _SLIP_SHARPNESS, usual).astype(np.float32)
