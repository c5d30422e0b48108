"""Hard example mining: a batch favours the samples that the network last got wrong."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor

from sudokulens.vision.arrays import Integers

_CANDIDATES = 200  # for each hard sample wanted
_WORST_LOSS = 1.0  # Some samples are illegible, and must not crowd out the rest.


class HardMiningSampler:
    """Draws `uniform` indices of `pool` at random, and `hard` more in proportion to their loss.

    Most samples are learnt at once, so a uniform draw would spend little time on the others.
    """

    def __init__(self, pool: Integers, uniform: int, hard: int) -> None:
        self._pool, self._uniform, self._hard = pool, uniform, hard
        self._last_drawn = np.zeros(0, int)
        self.losses = torch.zeros(len(pool))

    def __len__(self) -> int:
        return self._uniform + self._hard

    def draw(self, random: np.random.Generator) -> Integers:
        """Return `len(self)` items of the pool, the hard ones first."""
        candidates = random.integers(len(self._pool), size=_CANDIDATES * self._hard)
        weights = self.losses.numpy()[candidates].astype(float) + 1e-6
        if self._hard:
            candidates = random.choice(candidates, self._hard, p=weights / weights.sum())
        self._last_drawn = np.append(
            candidates, random.integers(len(self._pool), size=self._uniform)
        )
        return np.asarray(self._pool[self._last_drawn])

    def record_losses(self, losses: Tensor) -> None:
        """Remember the loss of each sample of the last draw. An earlier loss decays by half."""
        known = self.losses.numpy()
        latest = losses.detach().float().clamp(max=_WORST_LOSS).numpy()
        known[self._last_drawn] = np.maximum(latest, known[self._last_drawn] / 2)


def draw_all(samplers: Sequence[HardMiningSampler], random: np.random.Generator) -> Integers:
    return np.concatenate([sampler.draw(random) for sampler in samplers])


def record_all_losses(samplers: Sequence[HardMiningSampler], losses: Tensor) -> None:
    """Give each sampler its part of `losses`, which are in the order of `draw_all`."""
    parts = torch.split(losses, [len(sampler) for sampler in samplers])
    for sampler, part in zip(samplers, parts, strict=True):
        sampler.record_losses(part)
