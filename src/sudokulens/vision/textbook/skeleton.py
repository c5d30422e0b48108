"""The digit thinned to a skeleton, and a small feed-forward network."""

from __future__ import annotations

import numpy as np

from sudokulens.vision.arrays import Floats
from sudokulens.vision.textbook.digits import SIDE, DigitRecognizer, halved, show_cells

_AROUND = ((0, 1), (0, 2), (1, 2), (2, 2), (2, 1), (2, 0), (1, 0), (0, 0))  # clockwise from north


class Method(DigitRecognizer):
    def __init__(self) -> None:
        super().__init__("skeleton")

    def scores(self, digits: Floats) -> Floats:
        skeletons, model = thinned(digits), self.model
        show_cells("skeletons", skeletons)
        hidden = np.maximum(halved(skeletons) @ model["first"] + model["first_biases"], 0)
        return np.asarray(hidden @ model["second"] + model["second_biases"])


def thinned(digits: Floats) -> Floats:
    """Zhang and Suen's thinning, which peels from the south-east and the north-west in turn."""
    framed = np.pad(digits > 0.6, ((0, 0), (1, 1), (1, 1))).astype(np.int8)
    ink, before = framed[:, 1:-1, 1:-1], -1
    ring = [framed[:, row : row + SIDE, column : column + SIDE] for row, column in _AROUND]
    north, east, south, west = ring[::2]
    while before != (before := int(ink.sum())):
        for a, b, c, d in ((east, south, north, west), (north, west, east, south)):
            neighbours = np.sum(ring, axis=0, dtype=np.int8)
            crossings = np.sum([ring[n - 1] < ring[n] for n in range(8)], axis=0, dtype=np.int8)
            ink[
                (neighbours >= 2) & (neighbours <= 6) & (crossings == 1) & (a & b & (c | d) == 0)
            ] = 0
    return ink.astype(np.float32)
