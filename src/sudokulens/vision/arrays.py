"""Names for the kinds of array that the stages pass on, and three functions of them."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

# OpenCV's stubs do not track element types, so these name the intent and leave the type open.
Pixels: TypeAlias = NDArray[Any]  # uint8: (height, width) grey, or (height, width, 3) RGB
Floats: TypeAlias = NDArray[Any]
Integers: TypeAlias = NDArray[Any]
Mask: TypeAlias = NDArray[Any]  # bool


def sigmoid(logits: Floats) -> Floats:
    """Return the probability for each logit. It goes by tanh, which can't overflow as exp can."""
    return np.asarray((1 + np.tanh(logits.astype(np.float64) / 2)) / 2)


def log_softmax(logits: Floats) -> Floats:
    """Return the log-probabilities for each row of logits (count x classes)."""
    shifted = logits.astype(np.float64) - logits.max(axis=1, keepdims=True)
    return np.asarray(shifted - np.log(np.exp(shifted).sum(axis=1, keepdims=True)))


def unit_rows(rows: Floats) -> Floats:
    """Return the rows scaled to length 1. A row of zeros stays as it is."""
    return np.asarray(rows / (np.linalg.norm(rows, axis=1, keepdims=True) + 1e-6), np.float32)
