"""Trains the networks that see cells, on rendered cells and the training photos' cells."""

from __future__ import annotations

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy, smooth_l1_loss

from sudokulens.vision.arrays import Integers
from sudokulens.vision.cells.cutting import normalise_cells
from sudokulens.vision.locate.mesh import TURNS, turned
from training.digit_closeups import DigitCloseUps, distorted
from training.fitting import TrainingPlan, fit
from training.hard_mining import HardMiningSampler, draw_all, record_all_losses
from training.labels import EMPTY, HANDWRITTEN, HIDDEN, HOOKED_ONE, UNKNOWN
from training.networks import BlankNetwork, CellNetwork, HandNetwork, MarksNetwork
from training.samples import CellSamples, MarkSamples

_BATCH = 192
_TURNED_EACH = 3
_UPRIGHT = _BATCH - _TURNED_EACH * (TURNS - 1)
_HARD = 24
_MARKS_BATCH = 48


def train_cells(cells: CellSamples, plan: TrainingPlan) -> CellNetwork:
    """Return the network that reads a whole cell. A few crops of each batch are turned."""
    torch.manual_seed(plan.seed)
    network = CellNetwork()
    turns = np.repeat(np.arange(TURNS), [_UPRIGHT] + [_TURNED_EACH] * (TURNS - 1))
    # Most of a batch is upright. Weighting evens that out, so that a blank cell casts no vote.
    turn_weights = torch.tensor([_TURNED_EACH / _UPRIGHT] + [1.0] * (TURNS - 1))
    is_placed, sampler = (
        cells.has_symbol,
        HardMiningSampler(np.arange(len(cells.crops)), _UPRIGHT - _HARD, _HARD),
    )

    def batch_loss(random: np.random.Generator) -> Tensor:
        upright = sampler.draw(random)
        chosen = np.append(upright, random.integers(len(cells.crops), size=_BATCH - _UPRIGHT))
        contrast = cells.contrast[chosen] * random.lognormal(0, 0.15, _BATCH)
        inputs = normalise_cells(cells.crops[chosen], contrast)
        for turn in range(1, TURNS):
            inputs[turns == turn] = turned(inputs[turns == turn], turn, (2, 3))
        classes, handwritten, extras, places, turn_logits, _ = network(torch.from_numpy(inputs))
        placed = torch.from_numpy(is_placed[upright])
        true_places = torch.from_numpy(cells.places[upright])[placed]
        losses = _class_losses(classes[:_UPRIGHT], cells.classes[upright])
        sampler.record_losses(losses)
        return (
            losses.mean()
            + 0.7 * _yes_or_no_loss(handwritten[:_UPRIGHT], cells.writers[upright])
            + 0.3 * _yes_or_no_loss(extras[:, 0], cells.marked[chosen])
            + 0.7 * _yes_or_no_loss(extras[:, 1], cells.decorated[chosen])
            + smooth_l1_loss(places[:_UPRIGHT][placed].float(), true_places, beta=0.03)
            + 0.1 * cross_entropy(turn_logits, torch.from_numpy(turns), turn_weights)
        )

    fit(network, batch_loss, plan, [sampler])
    return network


def train_print(cells: CellSamples, plan: TrainingPlan) -> CellNetwork:
    """Return the network that reads cells cut to the size of the board's print."""
    torch.manual_seed(plan.seed)
    network = CellNetwork()
    classes = cells.classes_on_board
    printed = (cells.writers != HANDWRITTEN) & (classes != HIDDEN)
    samplers = [
        HardMiningSampler(np.flatnonzero(classes == EMPTY), 36, 14),
        HardMiningSampler(np.flatnonzero(printed & (classes != EMPTY) & (classes <= 9)), 42, 14),
        HardMiningSampler(np.flatnonzero(printed & (classes > 9)), 54, 22),
        HardMiningSampler(
            np.flatnonzero((cells.writers == HANDWRITTEN) & (classes != EMPTY)), 10, 0
        ),
    ]

    def batch_loss(random: np.random.Generator) -> Tensor:
        chosen = draw_all(samplers, random)
        contrast = cells.type_contrast[chosen] * random.lognormal(0, 0.15, len(chosen))
        inputs = torch.from_numpy(normalise_cells(cells.type_crops[chosen], contrast))
        inputs[::2] = distorted(random, inputs[::2], 0.035)
        inputs[1::9] *= -1
        losses = _class_losses(network(inputs)[0], classes[chosen])
        record_all_losses(samplers, losses)
        return losses.mean()

    fit(network, batch_loss, plan, samplers)
    return network


def train_hands(cells: CellSamples, plan: TrainingPlan) -> HandNetwork:
    """Return the network that reads close-ups, trained on public digits and on pages' symbols."""
    torch.manual_seed(plan.seed)
    network = HandNetwork()
    public_digits = DigitCloseUps(cells.crops[(cells.classes == EMPTY) & (cells.marked != 1)])
    classes, writers = cells.classes[cells.has_symbol], cells.writers[cells.has_symbol]
    digit_sampler = HardMiningSampler(np.arange(len(public_digits.classes)), 44, 24)
    page_samplers = [
        HardMiningSampler(np.flatnonzero(writers == HANDWRITTEN), 34, 10),
        HardMiningSampler(np.flatnonzero((writers != HANDWRITTEN) & (classes <= 9)), 12, 4),
    ]
    samplers = [digit_sampler, *page_samplers]

    def batch_loss(random: np.random.Generator) -> Tensor:
        drawn, chosen = digit_sampler.draw(random), draw_all(page_samplers, random)
        written = torch.from_numpy(normalise_cells(public_digits.written(random, drawn)))
        cut = torch.from_numpy(normalise_cells(cells.close_ups[chosen]))
        cut[::2] = distorted(random, cut[::2], 0.06)
        logits, handwritten, _ = network(torch.cat([written, cut]))
        on_public_digits, on_pages = logits[: len(drawn)], logits[len(drawn) :].clone()
        # A page's label doesn't say which kind of 1 it shows.
        on_pages[:, 1] = on_pages[:, [1, HOOKED_ONE]].logsumexp(dim=1)
        losses = torch.cat(
            [
                _class_losses(on_public_digits, public_digits.classes[drawn]),
                _class_losses(on_pages[:, :HOOKED_ONE], classes[chosen]),
            ]
        )
        record_all_losses(samplers, losses)
        return losses.mean() + 0.3 * _yes_or_no_loss(handwritten[len(drawn) :], writers[chosen])

    fit(network, batch_loss, plan, samplers)
    return network


def train_blank(cells: CellSamples, plan: TrainingPlan) -> BlankNetwork:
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


def train_marks(marks: MarkSamples, plan: TrainingPlan) -> MarksNetwork:
    torch.manual_seed(plan.seed)
    network = MarksNetwork()

    def batch_loss(random: np.random.Generator) -> Tensor:
        chosen = random.integers(len(marks.marks), size=_MARKS_BATCH)
        inputs = normalise_cells(marks.mark_crops[chosen])
        inputs[: _MARKS_BATCH // 4] *= -1
        return _yes_or_no_loss(network(torch.from_numpy(inputs)), marks.marks[chosen])

    fit(network, batch_loss, plan)
    return network


def _class_losses(logits: Tensor, classes: Integers) -> Tensor:
    return cross_entropy(logits, torch.from_numpy(classes), reduction="none")


def _yes_or_no_loss(logits: Tensor, labels: Integers) -> Tensor:
    """Return the binary cross-entropy, to which UNKNOWN labels add nothing."""
    truth = torch.from_numpy(labels).float()
    known = (truth != UNKNOWN).float()
    return binary_cross_entropy_with_logits(logits, truth * known, known)
