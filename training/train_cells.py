"""Trains the networks that see cells, on rendered cells and the training photos' cells."""

from __future__ import annotations

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import (
    affine_grid,
    binary_cross_entropy_with_logits,
    cross_entropy,
    grid_sample,
    smooth_l1_loss,
)

from sudokulens.vision.arrays import Integers
from sudokulens.vision.cutting import normalise_cells
from sudokulens.vision.mesh import TURNS, turned
from training.fitting import Plan, fit
from training.labels import EMPTY, HANDWRITTEN, UNKNOWN
from training.networks import BlankNetwork, CellNetwork, MarksNetwork
from training.samples import Cells, Marks

_BATCH = 192
_TURNED_EACH = 2
_UPRIGHT = _BATCH - _TURNED_EACH * (TURNS - 1)
_HANDWRITTEN, _PRINTED_DIGITS, _OTHER_SYMBOLS = 120, 44, 28  # in a batch of close-ups
_MARKS_BATCH = 48


def train_cells(cells: Cells, plan: Plan) -> CellNetwork:
    torch.manual_seed(plan.seed)
    network = CellNetwork()
    turns = np.repeat(np.arange(TURNS), [_UPRIGHT] + [_TURNED_EACH] * (TURNS - 1))
    # Most of a batch is upright. Weighting evens that out, so that a blank cell casts no vote.
    turn_weights = torch.tensor([_TURNED_EACH / _UPRIGHT] + [1.0] * (TURNS - 1))
    is_placed = cells.has_symbol & ~np.isnan(cells.places[:, 0])

    def batch_loss(random: np.random.Generator) -> Tensor:
        chosen = random.integers(len(cells.crops), size=_BATCH)
        contrast = cells.contrast[chosen] * random.lognormal(0, 0.15, _BATCH)
        inputs = normalise_cells(cells.crops[chosen], contrast)
        for turn in range(1, TURNS):
            inputs[turns == turn] = turned(inputs[turns == turn], turn, (2, 3))
        classes, handwritten, extras, places, turn_logits, _ = network(torch.from_numpy(inputs))
        upright = chosen[:_UPRIGHT]
        placed = torch.from_numpy(is_placed[upright])
        true_places = torch.from_numpy(cells.places[upright])[placed]
        return (
            cross_entropy(classes[:_UPRIGHT], torch.from_numpy(cells.classes[upright]))
            + 0.7 * _yes_or_no_loss(handwritten[:_UPRIGHT], cells.writers[upright])
            + 0.3 * _yes_or_no_loss(extras[:, 0], cells.marked[chosen])
            + 0.7 * _yes_or_no_loss(extras[:, 1], cells.decorated[chosen])
            + smooth_l1_loss(places[:_UPRIGHT][placed].float(), true_places, beta=0.03)
            + 0.1 * cross_entropy(turn_logits, torch.from_numpy(turns), turn_weights)
        )

    fit(network, batch_loss, plan)
    return network


def train_close_ups(cells: Cells, plan: Plan) -> CellNetwork:
    torch.manual_seed(plan.seed)
    network = CellNetwork()
    classes, writers = cells.classes[cells.has_symbol], cells.writers[cells.has_symbol]
    is_digit, by_hand = classes <= 9, writers == HANDWRITTEN
    pools = [
        (np.flatnonzero(is_digit & by_hand), _HANDWRITTEN),
        (np.flatnonzero(is_digit & ~by_hand), _PRINTED_DIGITS),
        (np.flatnonzero(~is_digit), _OTHER_SYMBOLS),
    ]

    def batch_loss(random: np.random.Generator) -> Tensor:
        chosen = np.concatenate([random.choice(pool, count) for pool, count in pools])
        inputs = torch.from_numpy(normalise_cells(cells.close_ups[chosen]))
        inputs[: _HANDWRITTEN // 2] = _distorted(random, inputs[: _HANDWRITTEN // 2])
        logits, handwritten, *_ = network(inputs)
        loss = cross_entropy(logits, torch.from_numpy(classes[chosen]))
        return loss + 0.5 * _yes_or_no_loss(handwritten, writers[chosen])

    fit(network, batch_loss, plan)
    return network


def train_blank(cells: Cells, plan: Plan) -> BlankNetwork:
    torch.manual_seed(plan.seed)
    network = BlankNetwork()
    is_bare = (cells.classes == EMPTY) & (cells.marked != 1) & (cells.decorated != 1)

    def batch_loss(random: np.random.Generator) -> Tensor:
        chosen = random.integers(len(cells.crops), size=_BATCH)
        crops = turned(cells.crops[chosen], int(random.integers(TURNS)), (1, 2))
        logits = network(torch.from_numpy(normalise_cells(crops, cells.contrast[chosen])))
        return _yes_or_no_loss(logits, is_bare[chosen])

    fit(network, batch_loss, plan)
    return network


def train_marks(marks: Marks, plan: Plan) -> MarksNetwork:
    torch.manual_seed(plan.seed)
    network = MarksNetwork()

    def batch_loss(random: np.random.Generator) -> Tensor:
        chosen = random.integers(len(marks.marks), size=_MARKS_BATCH)
        inputs = normalise_cells(marks.mark_crops[chosen])
        inputs[: _MARKS_BATCH // 4] *= -1
        return _yes_or_no_loss(network(torch.from_numpy(inputs)), marks.marks[chosen])

    fit(network, batch_loss, plan)
    return network


def _yes_or_no_loss(logits: Tensor, labels: Integers) -> Tensor:
    truth = torch.from_numpy(labels).float()
    known = (truth != UNKNOWN).float()
    return binary_cross_entropy_with_logits(logits, truth * known, known)


def _distorted(random: np.random.Generator, crops: Tensor) -> Tensor:
    """Each written digit is rendered only a few times, and this keeps it from being memorised."""
    warps = np.eye(2, 3) + random.normal(0, 0.07, (len(crops), 2, 3))
    grid = affine_grid(torch.from_numpy(warps).float(), list(crops.shape), align_corners=False)
    return grid_sample(crops, grid.float(), padding_mode="border", align_corners=False)
