"""Names for the kinds of array that the stages pass on."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

# OpenCV's stubs do not track element types, so these name the intent and leave the type open.
Pixels: TypeAlias = NDArray[Any]  # uint8: (height, width) grey, or (height, width, 3) RGB
Floats: TypeAlias = NDArray[Any]
Integers: TypeAlias = NDArray[Any]
Mask: TypeAlias = NDArray[Any]  # bool


def sigmoid(logits: Floats) -> Floats:
    """By tanh, which can't overflow."""
    return np.asarray((1 + np.tanh(logits.astype(np.float64) / 2)) / 2)


def log_softmax(logits: Floats) -> Floats:
    shifted = logits.astype(np.float64) - logits.max(axis=1, keepdims=True)
    return np.asarray(shifted - np.log(np.exp(shifted).sum(axis=1, keepdims=True)))


def unit_rows(rows: Floats) -> Floats:
    """Each of length 1, or else all 0."""
    return np.asarray(rows / (np.linalg.norm(rows, axis=1, keepdims=True) + 1e-6), np.float32)
