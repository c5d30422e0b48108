"""Where a page's points land in a photo: perspective, after the paper's own bend."""

from __future__ import annotations

import math

import cv2
import numpy as np

from sudokulens.vision.arrays import Floats
from sudokulens.vision.locate.mesh import project
from training.synthetic.dice import Dice


class View:
    """A random camera angle and bend of the paper.

    `to_page` and `to_picture` map (..., 2) points between the two.
    """

    def __init__(
        self,
        dice: Dice,
        page_centre: tuple[float, float],
        board_side: float,
        picture_centre: tuple[float, float],
        zoom: float,
        *,
        square_on: bool = False,
        rigid: bool = False,
        careful: bool = False,
    ) -> None:
        self._centre, self._side = np.array(page_centre), board_side
        self._waves: list[tuple[Floats, float, Floats]] = []
        self._creases: list[tuple[Floats, float, Floats]] = []
        self._curl: tuple[Floats, Floats, float] | None = None
        angle, squash, tilt = 0.0, 1.0, np.zeros(2)
        if not square_on:
            angle = dice.gauss(0, 0.08) if dice.chance(0.65) else dice.uniform(-0.8, 0.8)
            squash = 1 - min(0.45, abs(dice.gauss(0, 0.16)))
            tilt = np.clip(dice.numpy.normal(0, 0.13, 2), -0.35, 0.35)
        if careful:
            angle, squash, tilt = angle / 6, squash**0.4, tilt / 2
        if not square_on and not rigid:
            self._choose_bends(dice)
        lean = _rotation(dice.uniform(0, math.pi))
        matrix = np.eye(3)
        matrix[:2, :2] = _rotation(angle) @ lean @ np.diag([1, squash]) @ lean.T
        matrix[:2, :2] *= zoom * board_side / math.sqrt(squash)
        matrix[2, :2] = tilt
        matrix[:2] += np.outer(picture_centre, matrix[2])
        self._to_picture, self._from_picture = matrix, np.linalg.inv(matrix)

    def _choose_bends(self, dice: Dice) -> None:
        normal = dice.numpy.normal
        for _ in range(dice.choice([0, 1, 2, 5])):
            frequency = dice.log_uniform(2, 14)
            direction = _rotation(dice.uniform(0, 7))[0] * frequency
            self._waves.append((direction, dice.uniform(0, 7), normal(0, 0.04 / frequency, 2)))
        if dice.chance(0.2):
            direction = _rotation(dice.randrange(4) * math.pi / 2 + dice.gauss(0, 0.2))[0]
            self._creases.append((direction, dice.uniform(-0.4, 0.4), normal(0, 0.05, 2)))
        if dice.chance(0.3):
            spine, along = _rotation(dice.choice([0, 0, 1, 2, 2, 3]) * math.pi / 2)
            reach = dice.uniform(0.1, 0.4)
            pull = (spine * dice.uniform(0, 0.9) + along * dice.uniform(-0.7, 0.7)) * reach
            self._curl = (spine, pull, reach)

    def _unbend(self, points: Floats) -> Floats:
        flat = points.copy()
        for direction, phase, push in self._waves:
            flat += np.sin(points @ direction + phase)[..., None] * push
        for direction, offset, push in self._creases:
            flat += np.abs(points @ direction - offset)[..., None] * push
        if self._curl:
            spine, pull, reach = self._curl
            depth = (points @ spine - 0.5) / reach
            flat += np.where(depth < 0, np.exp(np.minimum(depth, 0)), 1 + depth)[..., None] * pull
        return flat

    def to_page(self, points: Floats) -> Floats:
        flat = self._unbend(project(self._from_picture, points))
        return np.asarray(flat * self._side + self._centre)

    def to_picture(self, points: Floats) -> Floats:
        wanted = (points - self._centre) / self._side
        guess = wanted.copy()
        for _ in range(25):
            guess += 0.7 * (wanted - self._unbend(guess))
        return project(self._to_picture, guess)

    def page_map(self, width: int, height: int) -> Floats:
        """Return (height, width, 2): the page's (x, y) at each pixel. Sides are multiples of 4."""
        columns, rows = np.arange(-2.5, width + 4, 4), np.arange(-2.5, height + 4, 4)
        coarse = self.to_page(np.stack(np.meshgrid(columns, rows), axis=-1)).astype(np.float32)
        return cv2.resize(coarse, None, fx=4, fy=4)[4 : height + 4, 4 : width + 4]


def _rotation(angle: float) -> Floats:
    return np.array([[math.cos(angle), math.sin(angle)], [-math.sin(angle), math.cos(angle)]])
