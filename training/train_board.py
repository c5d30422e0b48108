"""Trains the board network, and calibrates it on boards that it has not seen."""

from __future__ import annotations

import logging
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy

from sudokulens.vision.arrays import Floats, Integers
from sudokulens.vision.board.network import EMPTY, NOTE
from sudokulens.vision.board.tokens import COLUMNS
from training.board_network import BoardNetwork
from training.board_samples import BoardSamples
from training.fitting import TrainingPlan, fit
from training.hard_mining import HardMiningSampler
from training.labels import UNKNOWN

_CELLS_IN_BATCH = 24 * 81
_HARD_SHARE = 1 / 6
_COLOUR_PARTS = ("ink", "unlit_ink", "background", "corner", "steps")
_log = logging.getLogger(__name__)


class _Losses(NamedTuple):
    """Negative log-likelihoods, one for each board. The first four are summed over its cells."""

    contents: Tensor
    notes: Tensor  # of telling notes from empty cells, which `contents` takes as one
    symbols: Tensor
    roles: Tensor
    board: Tensor


def train_board(sizes: list[BoardSamples], plan: TrainingPlan) -> BoardNetwork:
    """Return the network trained on these samples. A batch holds boards of one size."""
    torch.manual_seed(plan.seed)
    network, samplers = BoardNetwork(), []
    for boards in sizes:
        count = min(48, max(12, _CELLS_IN_BATCH // boards.tokens.shape[1]))
        hard = round(count * _HARD_SHARE)
        samplers.append(HardMiningSampler(np.arange(len(boards.tokens)), count - hard, hard))
    batches = np.array([len(b.tokens) / len(s) for b, s in zip(sizes, samplers, strict=True)])

    def batch_loss(random: np.random.Generator) -> Tensor:
        size = random.choice(len(sizes), p=batches / batches.sum())
        batch = _taken(sizes[size], samplers[size].draw(random))
        tokens = torch.from_numpy(_varied(random, batch.tokens))
        losses = _losses(network(tokens), batch)
        per_cell = losses.contents + 0.2 * losses.notes + losses.symbols + losses.roles
        samplers[size].record_losses((losses.roles + losses.contents) / 10 + losses.board / 2)
        return (per_cell * min(1, 81 / tokens.shape[1]) + 2 * losses.board).mean() / 10

    fit(network, batch_loss, plan, samplers)
    return network


def calibrate_board(network: BoardNetwork, sizes: list[BoardSamples]) -> None:
    """Fit the network's temperatures to these samples, in place."""
    network.temperatures[:] = 1
    with torch.no_grad():
        parts = [
            _taken(boards, part)
            for boards in sizes
            for part in np.array_split(np.arange(len(boards.tokens)), len(boards.tokens) // 64 + 1)
        ]
        outputs = [network(torch.from_numpy(part.tokens).float()) for part in parts]
    logs = torch.zeros(4, requires_grad=True)
    optimiser = torch.optim.LBFGS([logs], line_search_fn="strong_wolfe")

    def loss() -> Tensor:
        optimiser.zero_grad()
        total = torch.zeros(())
        for part, output in zip(parts, outputs, strict=True):
            cooled = (each / log.exp() for each, log in zip(output[:4], logs, strict=True))
            losses = _losses((*cooled, *output[4:]), part)
            total = total + (losses.contents + losses.symbols + losses.roles).sum()
        total = total / sum(len(part.tokens) for part in parts)
        total.backward()  # type: ignore[no-untyped-call]
        return total

    optimiser.step(loss)  # type: ignore[no-untyped-call]
    network.temperatures[:] = logs.detach().exp()
    _log.info("the board network's temperatures are %s", network.temperatures.numpy().round(3))


def _taken(boards: BoardSamples, chosen: Integers) -> BoardSamples:
    return BoardSamples(*(column[chosen] for column in boards))


def _varied(random: np.random.Generator, tokens: Floats) -> Floats:
    """Return the tokens with each board's colours turned in hue and changed in strength.

    That, and a little noise, keeps the network from knowing a board again by its exact colours.
    """
    tokens, count = tokens.astype(np.float32), len(tokens)
    angles = random.normal(0, random.choice([0.25, 1.5], (count, 1), p=[0.8, 0.2]))
    turns = np.exp(random.normal(0, 0.2, (count, 1)) + 1j * angles)
    gains = random.lognormal(0, 0.06, (count, 1))
    for part in _COLOUR_PARTS:
        for first in range(COLUMNS[part].start, COLUMNS[part].stop, 3):
            chroma = (tokens[..., first + 1] + 1j * tokens[..., first + 2]) * turns
            tokens[..., first + 1], tokens[..., first + 2] = chroma.real, chroma.imag
            tokens[..., first] *= 1 if part == "unlit_ink" else gains
    is_measured = tokens[..., COLUMNS["is_measured"]]
    for part, spread in (("symbol", 0.01), ("ink", 0.004), ("handwriting", 0.4)):
        columns = tokens[..., COLUMNS[part]]
        columns += spread * is_measured * random.standard_normal(columns.shape, np.float32)
    tokens[..., COLUMNS["usual_symbol"]] += random.normal(0, 0.06, (count, 1, 2))
    return tokens


def _losses(outputs: tuple[Tensor, ...], truth: BoardSamples) -> _Losses:
    contents, sharpness, entries, hypotheses, alphabets, signs, verdicts = (
        output.float() for output in outputs
    )
    labels = torch.from_numpy(truth.contents).long()
    either = contents[..., [EMPTY, NOTE]].logsumexp(dim=2, keepdim=True)
    without_notes = torch.cat([either, contents[..., NOTE + 1 :]], dim=2)
    coarse = _class_loss(without_notes, labels - (labels >= NOTE).long())
    symbol_logits = sharpness[..., None] * torch.from_numpy(truth.symbol_logits).float()
    board = (
        _class_loss(alphabets, torch.from_numpy(truth.alphabets))
        + 1.5 * _class_loss(signs, torch.from_numpy(truth.signs))
        + 2.5 * _yes_or_no_loss(verdicts, torch.from_numpy(truth.verdicts)).sum(dim=1)
    )
    return _Losses(
        coarse.sum(dim=1),
        (_class_loss(contents, labels) - coarse).sum(dim=1),
        _class_loss(symbol_logits, torch.from_numpy(truth.symbols).long()).sum(dim=1),
        _role_loss(entries, hypotheses, torch.from_numpy(truth.is_entry)),
        board,
    )


def _role_loss(entries: Tensor, hypotheses: Tensor, is_entry: Tensor) -> Tensor:
    """Return each board's loss under the mixture of hypotheses. Only the last has no entries."""
    splits = _yes_or_no_loss(entries, is_entry[..., None].expand_as(entries)).sum(dim=1)
    priors = hypotheses.log_softmax(dim=1)
    as_played = -(priors[:, :2] - splits).logsumexp(dim=1)
    # On an unplayed board the splits need explain nothing, but should not invent many entries.
    as_unplayed = -priors[:, 2] + 0.02 * splits.min(dim=1).values
    is_played, is_labelled = (is_entry == 1).any(dim=1), (is_entry != UNKNOWN).any(dim=1)
    return torch.where(is_played, as_played, as_unplayed) * is_labelled


def _class_loss(logits: Tensor, labels: Tensor) -> Tensor:
    """Return the cross-entropy along the last axis, which is 0 where the label is UNKNOWN."""
    flat = logits.flatten(0, -2), labels.flatten()
    return cross_entropy(*flat, ignore_index=UNKNOWN, reduction="none").view(labels.shape)


def _yes_or_no_loss(logits: Tensor, labels: Tensor) -> Tensor:
    known = (labels != UNKNOWN).float()
    return binary_cross_entropy_with_logits(logits, labels * known, known, reduction="none")
