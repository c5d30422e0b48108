"""Support vector machines with a Gaussian kernel, one for each digit against the rest."""

from __future__ import annotations

import numpy as np

from sudokulens.vision.arrays import Floats
from sudokulens.vision.textbook.classifier import DigitRecognizer
from sudokulens.vision.textbook.digits import halved

GAMMA = 2.0  # The kernel is exp(-GAMMA x the squared distance).


class SvmRecognizer(DigitRecognizer):
    def __init__(self) -> None:
        super().__init__("svm")
        self._supports = self.model["supports"].astype(np.float32) / 255

    def scores(self, digits: Floats) -> Floats:
        return margins(halved(digits), self._supports, self.model)


def margins(vectors: Floats, supports: Floats, model: dict[str, Floats]) -> Floats:
    """Return each class's decision value (vectors x 10), given the support vectors."""
    return np.asarray(kernel(vectors, supports) @ model["weights"] + model["biases"])


def kernel(some: Floats, others: Floats) -> Floats:
    """Return the Gaussian kernel of every pair of rows (some x others)."""
    lengths = np.square(some).sum(axis=1)[:, None] + np.square(others).sum(axis=1)
    return np.asarray(np.exp(GAMMA * (2 * some @ others.T - lengths)))
