"""Normalised correlation with reference digits."""

from __future__ import annotations

import numpy as np

from sudokulens.vision.arrays import Floats, unit_rows
from sudokulens.vision.textbook.digits import DigitRecognizer


class Method(DigitRecognizer):
    def __init__(self) -> None:
        super().__init__("template")

    def scores(self, digits: Floats) -> Floats:
        return correlations(digits, self.model["references"])


def normalised(digits: Floats) -> Floats:
    rows = digits.reshape(len(digits), -1)
    return unit_rows(rows - rows.mean(axis=1, keepdims=True))


def correlations(digits: Floats, references: Floats) -> Floats:
    """With each class's best. `references` are by class, then by kind."""
    return np.asarray((references @ normalised(digits).T).max(axis=1).T)
