"""Support vector machines with a Gaussian kernel, one for each digit against the rest."""

from __future__ import annotations

import numpy as np

from sudokulens.vision.arrays import Floats
from sudokulens.vision.textbook.digits import DigitRecognizer, halved

GAMMA = 2.0


class Method(DigitRecognizer):
    def __init__(self) -> None:
        super().__init__("svm")
        self._supports = self.model["supports"].astype(np.float32) / 255

    def scores(self, digits: Floats) -> Floats:
        return margins(halved(digits), self._supports, self.model)


def margins(vectors: Floats, supports: Floats, model: dict[str, Floats]) -> Floats:
    return np.asarray(kernel(vectors, supports) @ model["weights"] + model["biases"])


def kernel(some: Floats, others: Floats) -> Floats:
    lengths = np.square(some).sum(axis=1)[:, None] + np.square(others).sum(axis=1)
    return np.asarray(np.exp(GAMMA * (2 * some @ others.T - lengths)))
