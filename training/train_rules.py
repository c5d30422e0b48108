"""Trains the rules network and the sum network, on rendered boards."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy

from sudokulens.puzzle.shape import DEFAULT_BOXES, shape_of
from sudokulens.vision.arrays import Floats, Integers
from sudokulens.vision.locate.mesh import TURNS, turned
from sudokulens.vision.rules.evidence import house_masks
from sudokulens.vision.rules.inputs import board_batch, sum_batch
from sudokulens.vision.rules.network import RuleOutputs
from training.fitting import TrainingPlan, fit
from training.hard_mining import HardMiningSampler
from training.labels import UNKNOWN
from training.rule_networks import RuleNetwork, SumNetwork
from training.rule_samples import RuleSample, SumSamples

_BOARDS, _HARD_BOARDS, _SUMS, _HARD_SUMS = 9, 3, 96, 32  # in a batch
_UPRIGHT = 0.45  # the share of the boards that are not turned, and so teach the digits too
_LARGEST_SHIFT = 2  # of a batch of sums, in pixels


def train_rules(by_size: Sequence[RuleSample], plan: TrainingPlan) -> RuleNetwork:
    """Return the rules network, trained on stacked samples. A batch has boards of one size."""
    torch.manual_seed(plan.seed)
    network, counts = RuleNetwork(), np.array([len(each.planes) for each in by_size])
    samplers = [HardMiningSampler(np.arange(count), _BOARDS, _HARD_BOARDS) for count in counts]

    def batch_loss(random: np.random.Generator) -> Tensor:
        which = random.choice(len(counts), p=counts / counts.sum())
        drawn = (RuleSample(*(c[n] for c in by_size[which])) for n in samplers[which].draw(random))
        boards = [_turned(each, random) for each in drawn]
        batch = RuleSample(*map(np.stack, zip(*boards, strict=True)))
        inputs = _recoloured(board_batch(batch.planes), random)
        outputs = network(inputs.contiguous(memory_format=torch.channels_last))
        losses = _losses([each.float() for each in outputs], batch)
        samplers[which].record_losses(losses)
        return losses.mean()

    fit(network, batch_loss, plan, samplers)
    return network


def _turned(sample: RuleSample, random: np.random.Generator) -> RuleSample:
    """Return the sample turned or mirrored at random. Its digits are then not to be read."""
    if random.random() < _UPRIGHT:
        return sample
    turn = int(random.integers(1, TURNS))
    order = turned(np.arange(4).reshape(2, 2), turn).ravel()  # of a square's corners
    planes = turned(sample.planes[[*order, 4, 5]], turn, (1, 2))
    keeps_diagonals = order[0] in (0, 3)
    return RuleSample(
        planes,
        turned(sample.regions, turn),
        turned(sample.cages, turn),
        turned(sample.caged, turn),
        turned(sample.has_sum, turn),
        np.where(turned(sample.digits, turn) == 0, 0, UNKNOWN),
        np.argsort(order)[sample.corner] if sample.corner != UNKNOWN else sample.corner,
        sample.houses if keeps_diagonals else sample.houses[[1, 0, 2]],
        sample.verdicts,
    )


def _recoloured(batch: Floats, random: np.random.Generator) -> Tensor:
    """Return the batch with each picture's hues turned, and some with light and dark swapped.

    The last two planes are chroma, and the others brightness.
    """
    planes, count = torch.from_numpy(batch), len(batch)
    hue = np.exp(2j * np.pi * random.random(count)) * random.lognormal(0, 0.3, count)
    gain = random.lognormal(0, 0.15, count) * random.choice([1, -1], count, p=[0.85, 0.15])
    cosine, sine, scale = (
        torch.tensor(x).float().view(-1, 1, 1) for x in (hue.real, hue.imag, gain)
    )
    red, blue = planes[:, -2].clone(), planes[:, -1].clone()
    planes[:, :-2] *= scale[:, None]
    planes[:, -2], planes[:, -1] = cosine * red - sine * blue, sine * red + cosine * blue
    return planes


def _losses(logits: Sequence[Tensor], truth: RuleSample) -> Tensor:
    """Return each board's loss. The `logits` are the fields of `RuleOutputs`."""
    outputs = dict(zip(RuleOutputs._fields, logits, strict=True))
    size = truth.regions.shape[1]
    masks = house_masks(shape_of(*DEFAULT_BOXES[size])).reshape(3, size, size)
    weights = torch.from_numpy(masks / masks.sum(axis=(1, 2), keepdims=True)).float()
    marked = np.where(masks, truth.houses[..., None, None], UNKNOWN)
    groups = np.stack([truth.regions, truth.cages], axis=1)
    across, down = (
        _edges(groups[..., :-1], groups[..., 1:]),
        _edges(groups[:, :, :-1], groups[:, :, 1:]),
    )
    digits, corners = (torch.from_numpy(labels).long() for labels in (truth.digits, truth.corner))
    return (
        4 * (_binary(outputs["across"], across) + _binary(outputs["down"], down))
        + 2 * _binary(outputs["cages"], np.stack([truth.caged, truth.has_sum], axis=1))
        + 0.8 * _binary((outputs["houses"] * weights).sum(dim=(2, 3)), truth.houses)
        + 2 * _binary(outputs["houses"], marked)
        + 2.5 * _binary(outputs["verdicts"], truth.verdicts)
        + cross_entropy(outputs["digits"], digits, ignore_index=UNKNOWN, reduction="none").mean(
            (1, 2)
        )
        + 0.1 * cross_entropy(outputs["corners"], corners, ignore_index=UNKNOWN, reduction="none")
    )


def _edges(first: Integers, second: Integers) -> Integers:
    """Return whether two cells are in different groups, or UNKNOWN if either's group is."""
    return np.where((first == UNKNOWN) | (second == UNKNOWN), UNKNOWN, first != second)


def _binary(logits: Tensor, labels: Integers) -> Tensor:
    """Return each board's mean loss, in which an UNKNOWN label counts as none."""
    targets = torch.from_numpy(labels).float()
    is_known = (targets != UNKNOWN).float()
    losses = binary_cross_entropy_with_logits(logits, targets, is_known, reduction="none")
    return losses.flatten(1).mean(dim=1)


def train_sums(samples: SumSamples, plan: TrainingPlan) -> SumNetwork:
    """Return the sum network, trained on joined samples."""
    torch.manual_seed(plan.seed)
    network = SumNetwork()
    sampler = HardMiningSampler(np.arange(len(samples.sums)), _SUMS, _HARD_SUMS)

    def batch_loss(random: np.random.Generator) -> Tensor:
        drawn = sampler.draw(random)
        shift = random.integers(-_LARGEST_SHIFT, _LARGEST_SHIFT + 1, 2).tolist()
        inputs = _recoloured(sum_batch(samples.crops[drawn]), random).roll(shift, (2, 3))
        shown, tens, units = network(inputs.contiguous(memory_format=torch.channels_last))
        sums = torch.from_numpy(samples.sums[drawn])
        of_value = cross_entropy(tens, sums // 10, reduction="none")
        of_value = of_value + cross_entropy(units, sums % 10, reduction="none")
        of_shown = binary_cross_entropy_with_logits(shown, (sums > 0).float(), reduction="none")
        losses = of_value * (sums > 0) + of_shown
        sampler.record_losses(losses)
        return losses.mean()

    fit(network, batch_loss, plan, [sampler])
    return network
