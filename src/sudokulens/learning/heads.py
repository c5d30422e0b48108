"""A small head on a network's features, which adds to its logits near the cells it was taught."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from sudokulens.vision.arrays import Floats, Integers, log_softmax

_ROUNDS, _PULL = 120, 100
_BROAD, _NARROW, _ITSELF = 0.7, 9, 30  # sharpnesses
_FEW = 15  # cells
_DENIED = 0.01


class Head(NamedTuple):
    """Each example adds its weights to the logits of cells like it, and less the sharper it is."""

    examples: Floats
    weights: Floats
    sharpness: Floats

    def logits(self, features: Floats) -> Floats:
        return np.asarray(_likeness(_unit(features), self.examples, self.sharpness) @ self.weights)


def fit_head(features: Floats, logits: Floats, labels: Integers) -> Head:
    """Kernel logistic regression, on top of the network's own logits.

    At the optimum a cell's weights are `_PULL` times what is left of its error. So the head
    stays near zero, and a cell that is read right anyway gets no weight.
    """
    examples, sharpness = _unit(features), _sharpness(logits, labels)
    likeness = _likeness(examples, examples, sharpness)
    wanted = np.eye(logits.shape[1], dtype=np.float32)[labels]
    weights = np.zeros_like(wanted)
    for _ in range(_ROUNDS):
        odds = np.exp(log_softmax(logits + likeness @ weights)).astype(np.float32)
        # Cells that are alike and in doubt together pull together, so each takes a shorter step.
        doubt = np.maximum(odds * (1 - odds), np.abs(wanted - odds) / 4).max(axis=1, initial=0)
        weights += (_PULL * (wanted - odds) - weights) / (2 + _PULL * (likeness @ doubt))[:, None]
    matters = np.abs(weights).max(axis=1, initial=0) > 0.003
    return Head(examples[matters], weights[matters], sharpness[matters])


def _sharpness(logits: Floats, labels: Integers) -> Floats:
    """A correction reaches far only among cells that were right, which hold the others in place.

    One that the network flatly denies, and no other bears out, may be a slip of the finger.
    """
    guesses, rows = logits.argmax(axis=1), np.arange(len(labels))
    confusions = guesses * logits.shape[1] + labels
    is_lone = np.bincount(confusions)[confusions] == 1
    is_denied = log_softmax(logits)[rows, labels] < np.log(_DENIED)
    usual = _BROAD + _NARROW * np.exp(-np.count_nonzero(guesses == labels) / _FEW)
    return np.where(is_lone & is_denied, _ITSELF, usual).astype(np.float32)


def _unit(features: Floats) -> Floats:
    lengths = np.linalg.norm(features, axis=1, keepdims=True)
    return np.asarray(features / (lengths + 1e-6), np.float32)


def _likeness(some: Floats, others: Floats, sharpness: Floats) -> Floats:
    return np.asarray(np.exp(sharpness * (some @ others.T - 1)))
