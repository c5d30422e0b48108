"""Trains the locator, on rendered pages alone."""

from __future__ import annotations

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

from sudokulens.vision.arrays import Pixels
from sudokulens.vision.locate.contrast import local_contrast
from sudokulens.vision.locate.mesh import TURNS, turned
from training.fitting import TrainingPlan, fit
from training.hard_mining import HardMiningSampler
from training.networks import LocatorNetwork
from training.page_samples import PAGE_SIDE

_UNIFORM, _HARD = 8, 4
_CROP = 160


def train_locator(pictures: Pixels, maps: Pixels, plan: TrainingPlan) -> LocatorNetwork:
    """Return the locator, trained on stacked results of `page_sample`."""
    torch.manual_seed(plan.seed)
    network, sampler = (
        LocatorNetwork(),
        HardMiningSampler(np.arange(len(pictures)), _UNIFORM, _HARD),
    )

    def batch_loss(random: np.random.Generator) -> Tensor:
        inputs, targets = [], []
        for index in sampler.draw(random):
            turn = int(random.integers(TURNS))
            x, y = random.integers((PAGE_SIDE - _CROP) // 2 + 1, size=2)
            crop = pictures[index, 2 * y : 2 * y + _CROP, 2 * x : 2 * x + _CROP]
            inputs.append(turned(local_contrast(crop), turn))
            target = maps[index, :, y : y + _CROP // 2, x : x + _CROP // 2]
            targets.append(turned(target, turn, (1, 2)))
        truth = torch.from_numpy(np.stack(targets)) / 255
        weight = truth[:, 3:]
        weights = torch.cat([2 * weight, 0.7 * weight, torch.full_like(weight, 0.4)], dim=1)
        logits = network(torch.from_numpy(np.stack(inputs))[:, None])
        errors = (logits.detach().sigmoid() - truth[:, :3]) ** 2 * weights
        sampler.record_losses(10 * errors.mean(dim=(1, 2, 3)))
        return binary_cross_entropy_with_logits(logits, truth[:, :3], weights)

    fit(network, batch_loss, plan, [sampler])
    return network
