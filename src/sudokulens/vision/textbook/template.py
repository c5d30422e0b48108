"""Normalised correlation with reference digits."""

from __future__ import annotations

import numpy as np

from sudokulens.vision.arrays import Floats, unit_rows
from sudokulens.vision.textbook.classifier import DigitRecognizer


class TemplateRecognizer(DigitRecognizer):
    def __init__(self) -> None:
        super().__init__("template")

    def scores(self, digits: Floats) -> Floats:
        return correlations(digits, self.model["references"])


def normalised(digits: Floats) -> Floats:
    """Return each digit as a row of pixels with mean 0 and length 1."""
    rows = digits.reshape(len(digits), -1)
    return unit_rows(rows - rows.mean(axis=1, keepdims=True))


def correlations(digits: Floats, references: Floats) -> Floats:
    """Return each digit's correlation with the best reference of each class (digits x 10).

    `references` are normalised already (10 x references a class x pixels).
    """
    return np.asarray((references @ normalised(digits).T).max(axis=1).T)
