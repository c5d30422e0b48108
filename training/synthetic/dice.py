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
    """With `held_out`, the generator uses only fonts and writers that training never sees.

    `writer` holds one person's samples of each digit from 0, for all the handwriting.
    """

    def __init__(self, seed: str, held_out: bool = False, writer: Sequence[Pixels] = ()) -> None:
        super().__init__(seed)
        self.held_out, self.writer = held_out, writer
        self.arrays = np.random.default_rng(self.getrandbits(64))

    def chance(self, probability: float) -> bool:
        return self.random() < probability

    def weighted(self, weights: Mapping[Option, float]) -> Option:
        return self.choices(list(weights), list(weights.values()))[0]

    def scale(self, low: float, high: float) -> float:
        """Uniform in the logarithm."""
        return math.exp(self.uniform(math.log(low), math.log(high)))

    def noise(self, height: int, width: int) -> Floats:
        return self.arrays.standard_normal((height, width), np.float32)

    def clouds(self, shape: tuple[int, ...], grain: float) -> Floats:
        """Smooth noise of about unit strength, with features `grain` pixels across."""
        coarse = self.noise(int(shape[0] / grain) + 2, int(shape[1] / grain) + 2)
        return cv2.resize(coarse, (shape[1], shape[0]), interpolation=cv2.INTER_CUBIC)
