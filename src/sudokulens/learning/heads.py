"""A small head on a network's features, which adds to its logits near the cells it was taught."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from sudokulens.vision.arrays import Floats, Integers, log_softmax, unit_rows

_ROUNDS, _PULL = 120, 300
_NARROW, _ITSELF = 9, 30  # sharpnesses
_FEW = 15  # cells
_DENIED = 0.01
_PRINT, _BEYOND_DOUBT, _OTHER_KIND = -3, (-9, 1.5), 3.5  # in logits of handwriting


class Manner(NamedTuple):
    """`trust` scales the network's logits while fitting. Under 1, cells read right teach too."""

    sharpness: float
    trust: float


# The first also decides whether a cell is empty. Any bolder, and it sees digits in smudges.
AT_A_GLANCE, CLOSE_UP = Manner(3, 1), Manner(1.5, 0.5)


class Head(NamedTuple):
    """Each example adds its weights to the logits of cells like it, and less the sharper it is."""

    examples: Floats
    weights: Floats
    sharpness: Floats
    by_hand: Floats

    def logits(self, features: Floats, by_hand: Floats) -> Floats:
        return np.asarray(self.likeness(features, by_hand) @ self.weights)

    def likeness(self, features: Floats, by_hand: Floats) -> Floats:
        """Handwriting teaches nothing about print, nor print about handwriting."""
        apart = np.subtract.outer(by_hand.clip(*_BEYOND_DOUBT), self.by_hand.clip(*_BEYOND_DOUBT))
        nearness = self.sharpness * (unit_rows(features) @ self.examples.T - 1)
        return np.asarray(np.exp(nearness - np.square(apart / _OTHER_KIND)), np.float32)


def fit_head(
    manner: Manner, features: Floats, by_hand: Floats, logits: Floats, labels: Integers
) -> Head:
    """Kernel logistic regression, on top of the network's own logits.

    At the optimum a cell's weights are `_PULL` times what is left of its error. So the head
    stays near zero, and a cell that is plainly read right gets no weight.
    """
    wanted = np.eye(logits.shape[1], dtype=np.float32)[labels]
    weights = np.zeros_like(wanted)
    sharpness = _sharpness(manner.sharpness, by_hand, logits, labels)
    head = Head(unit_rows(features), weights, sharpness, by_hand)
    likeness = head.likeness(features, by_hand)
    if not _is_peculiar(logits, labels):
        logits = manner.trust * logits
    for _ in range(_ROUNDS):
        probabilities = np.exp(log_softmax(logits + likeness @ weights)).astype(np.float32)
        # Cells that are alike and in doubt together pull together, so each takes a shorter step.
        doubt = np.maximum(
            probabilities * (1 - probabilities), np.abs(wanted - probabilities) / 4
        ).max(axis=1, initial=0)
        weights += (_PULL * (wanted - probabilities) - weights) / (2 + _PULL * (likeness @ doubt))[
            :, None
        ]
    matters = np.abs(weights).max(axis=1, initial=0) > 0.003
    return Head(*(part[matters] for part in head._replace(weights=weights)))


def _is_peculiar(logits: Floats, labels: Integers) -> bool:
    """Whether a symbol is misread more often than not. Its corrections need their whole weight."""
    signs = np.where(logits.argmax(axis=1) == labels, -1, 1)
    return bool((np.bincount(labels, signs) >= 2).any())


def _sharpness(least: float, by_hand: Floats, logits: Floats, labels: Integers) -> Floats:
    """A correction reaches far only among cells that were right, which hold the others in place.

    One that the network flatly denies, and no other bears out, may be a slip of the finger.
    Print speaks only for its own typeface.
    """
    guesses, rows = logits.argmax(axis=1), np.arange(len(labels))
    confusions = guesses * logits.shape[1] + labels
    is_lone = np.bincount(confusions)[confusions] == 1
    is_denied = log_softmax(logits)[rows, labels] < np.log(_DENIED)
    is_alone = np.exp(-np.count_nonzero(guesses == labels) / _FEW)
    usual = least + _NARROW * np.maximum(is_alone, by_hand < _PRINT)
    return np.where(is_lone & is_denied, _ITSELF, usual).astype(np.float32)
