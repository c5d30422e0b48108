"""The digit thinned to a skeleton, and a small feed-forward network."""

from __future__ import annotations

import numpy as np

from sudokulens.vision.arrays import Floats
from sudokulens.vision.textbook.classifier import DigitRecognizer
from sudokulens.vision.textbook.digits import SIDE, halved, show_cells

_INK = 0.6  # on a scale from 0 to 1
_AROUND = ((0, 1), (0, 2), (1, 2), (2, 2), (2, 1), (2, 0), (1, 0), (0, 0))  # clockwise from north


class SkeletonRecognizer(DigitRecognizer):
    def __init__(self) -> None:
        super().__init__("skeleton")

    def scores(self, digits: Floats) -> Floats:
        skeletons, model = thinned(digits), self.model
        show_cells("skeletons", skeletons)
        hidden = np.maximum(halved(skeletons) @ model["first"] + model["first_biases"], 0)
        return np.asarray(hidden @ model["second"] + model["second_biases"])


def thinned(digits: Floats) -> Floats:
    """Return the digits with strokes one pixel wide (count x SIDE x SIDE, of 0 and 1).

    This is Zhang and Suen's thinning, which peels from the south-east and the north-west in turn.
    """
    framed = np.pad(digits > _INK, ((0, 0), (1, 1), (1, 1))).astype(np.int8)
    ink, before = framed[:, 1:-1, 1:-1], -1
    ring = [framed[:, row : row + SIDE, column : column + SIDE] for row, column in _AROUND]
    north, east, south, west = ring[::2]  # All are views of `framed`, and change as `ink` does.
    while before != (before := int(ink.sum())):
        for a, b, c, d in ((east, south, north, west), (north, west, east, south)):
            neighbours = np.sum(ring, axis=0, dtype=np.int8)
            crossings = np.sum([ring[n - 1] < ring[n] for n in range(8)], axis=0, dtype=np.int8)
            is_on_outline = (neighbours >= 2) & (neighbours <= 6)  # and is no stroke's end
            is_no_bridge, faces_this_way = crossings == 1, a & b & (c | d) == 0
            ink[is_on_outline & is_no_bridge & faces_this_way] = 0
    return ink.astype(np.float32)
