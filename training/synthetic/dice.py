"""Seeded random draws, in the forms that the generator asks for."""

from __future__ import annotations

import math
import random
from collections.abc import Mapping, Sequence
from typing import TypeVar

import cv2
import numpy as np

from sudokulens.vision.arrays import Floats, Pixels

Option = TypeVar("Option")


class Dice(random.Random):
    """The seeded random number generator that every drawing function takes.

    With `held_out`, only fonts and writers that training never sees are used. `writer`, if given,
    holds one person's samples of each digit from 0, and supplies all the handwriting. `numpy` is a
    NumPy generator from the same seed.
    """

    def __init__(self, seed: str, held_out: bool = False, writer: Sequence[Pixels] = ()) -> None:
        super().__init__(seed)
        self.held_out, self.writer = held_out, writer
        self.numpy = np.random.default_rng(self.getrandbits(64))

    def chance(self, probability: float) -> bool:
        return self.random() < probability

    def weighted(self, weights: Mapping[Option, float]) -> Option:
        """Return one key, with a probability in proportion to its weight."""
        return self.choices(list(weights), list(weights.values()))[0]

    def log_uniform(self, low: float, high: float) -> float:
        """Return a number between `low` and `high` whose logarithm is uniform."""
        return math.exp(self.uniform(math.log(low), math.log(high)))

    def noise(self, height: int, width: int) -> Floats:
        return self.numpy.standard_normal((height, width), np.float32)

    def smooth_noise(self, shape: tuple[int, ...], grain: float) -> Floats:
        """Return (height, width) noise with a deviation near 1 and blobs `grain` pixels across."""
        coarse = self.noise(int(shape[0] / grain) + 2, int(shape[1] / grain) + 2)
        return cv2.resize(coarse, (shape[1], shape[0]), interpolation=cv2.INTER_CUBIC)
