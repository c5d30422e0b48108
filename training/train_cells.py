"""Trains the networks that see cells, on rendered cells and the training photos' cells."""

from __future__ import annotations

from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy

from sudokulens.vision.cutting import normalise_cells
from sudokulens.vision.mesh import TURNS, turned
from training.fitting import fit
from training.labels import EMPTY, UNKNOWN
from training.networks import BlankNetwork, CellNetwork
from training.samples import Cells

_BATCH = 192
_TURNED_EACH = 3
_UPRIGHT = _BATCH - _TURNED_EACH * (TURNS - 1)


def train_cells(cells: Cells, *, steps: int, seed: int, checkpoint: Path) -> CellNetwork:
    torch.manual_seed(seed)
    network = CellNetwork()
    turns = np.repeat(np.arange(TURNS), [_UPRIGHT] + [_TURNED_EACH] * (TURNS - 1))
    # Most of a batch is upright. Weighting evens that out, so that a blank cell casts no vote.
    turn_weights = torch.tensor([_TURNED_EACH / _UPRIGHT] + [1.0] * (TURNS - 1))

    def batch_loss(random: np.random.Generator) -> Tensor:
        chosen = random.integers(len(cells.crops), size=_BATCH)
        contrast = cells.contrast[chosen] * random.lognormal(0, 0.15, _BATCH)
        inputs = normalise_cells(cells.crops[chosen], contrast)
        for turn in range(1, TURNS):
            inputs[turns == turn] = turned(inputs[turns == turn], turn, (2, 3))
        class_logits, hand_logits, turn_logits, _ = network(torch.from_numpy(inputs))
        classes = torch.from_numpy(cells.classes[chosen[:_UPRIGHT]])
        writers = torch.from_numpy(cells.writers[chosen[:_UPRIGHT]]).float()
        known = (writers != UNKNOWN).float()
        return (
            cross_entropy(class_logits[:_UPRIGHT], classes)
            + 0.7 * binary_cross_entropy_with_logits(hand_logits[:_UPRIGHT], writers * known, known)
            + 0.1 * cross_entropy(turn_logits, torch.from_numpy(turns), turn_weights)
        )

    fit(network, batch_loss, steps=steps, seed=seed, checkpoint=checkpoint)
    return network


def train_blank(cells: Cells, *, steps: int, seed: int, checkpoint: Path) -> BlankNetwork:
    torch.manual_seed(seed)
    network = BlankNetwork()

    def batch_loss(random: np.random.Generator) -> Tensor:
        chosen = random.integers(len(cells.crops), size=_BATCH)
        crops = turned(cells.crops[chosen], int(random.integers(TURNS)), (1, 2))
        logits = network(torch.from_numpy(normalise_cells(crops, cells.contrast[chosen])))
        is_empty = torch.from_numpy(cells.classes[chosen] == EMPTY).float()
        return binary_cross_entropy_with_logits(logits, is_empty)

    fit(network, batch_loss, steps=steps, seed=seed, checkpoint=checkpoint)
    return network
