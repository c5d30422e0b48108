"""Chooses samples for a batch, and comes back to those that the network gets wrong."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor

from sudokulens.vision.arrays import Integers

_CANDIDATES = 200  # for each hard sample wanted
_WORST_LOSS = 1.0  # Some samples are illegible, and must not crowd out the rest.


class Drill:
    """Most samples are learnt at once, so a fair draw spends little time on the others."""

    def __init__(self, pool: Integers, fair: int, hard: int) -> None:
        self._pool, self._fair, self._hard = pool, fair, hard
        self._last = np.zeros(0, int)
        self.losses = torch.zeros(len(pool))

    def __len__(self) -> int:
        return self._fair + self._hard

    def draw(self, random: np.random.Generator) -> Integers:
        candidates = random.integers(len(self._pool), size=_CANDIDATES * self._hard)
        odds = self.losses.numpy()[candidates].astype(float) + 1e-6
        if self._hard:
            candidates = random.choice(candidates, self._hard, p=odds / odds.sum())
        self._last = np.append(candidates, random.integers(len(self._pool), size=self._fair))
        return np.asarray(self._pool[self._last])

    def note(self, losses: Tensor) -> None:
        """The loss of each sample that was last drawn."""
        known = self.losses.numpy()
        latest = losses.detach().float().clamp(max=_WORST_LOSS).numpy()
        known[self._last] = np.maximum(latest, known[self._last] / 2)


def draw_all(drills: Sequence[Drill], random: np.random.Generator) -> Integers:
    return np.concatenate([drill.draw(random) for drill in drills])


def note_all(drills: Sequence[Drill], losses: Tensor) -> None:
    parts = torch.split(losses, [len(drill) for drill in drills])
    for drill, part in zip(drills, parts, strict=True):
        drill.note(part)
