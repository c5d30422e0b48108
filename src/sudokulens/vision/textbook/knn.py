"""k nearest neighbours, among digits rendered in many fonts."""

from __future__ import annotations

import numpy as np

from sudokulens.vision.arrays import Floats
from sudokulens.vision.textbook.classifier import DigitRecognizer
from sudokulens.vision.textbook.digits import halved

_NEIGHBOURS = 7


class KnnRecognizer(DigitRecognizer):
    def __init__(self) -> None:
        super().__init__("knn")
        self._examples = self.model["examples"].astype(np.float32) / 255

    def scores(self, digits: Floats) -> Floats:
        return votes(halved(digits), self._examples, self.model["labels"])


def votes(vectors: Floats, examples: Floats, labels: Floats) -> Floats:
    """Return each class's share of every vector's nearest examples (vectors x 10)."""
    distances = np.square(examples).sum(axis=1) - 2 * vectors @ examples.T
    nearest = np.argpartition(distances, _NEIGHBOURS, axis=1)[:, :_NEIGHBOURS]
    return np.asarray(np.eye(10)[labels[nearest]].mean(axis=1))
