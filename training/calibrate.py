"""Fits the confidence figures, on held-back photos and on pages that training never saw."""

from __future__ import annotations

import json
import logging
from dataclasses import asdict
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import cross_entropy

from sudokulens.vision.arrays import Floats, Integers
from sudokulens.vision.cells.calibration import Calibration
from sudokulens.vision.cells.close_ups import with_ones_joined
from sudokulens.vision.cells.cutting import normalise_cells
from sudokulens.vision.network import OnnxNetwork
from training.labels import CLASSES, EMPTY, GLYPHS, HANDWRITTEN, HIDDEN, UNKNOWN
from training.photos import photos
from training.samples import EMPTIES_KEPT, cell_sample, cells_of, joined
from training.synthetic.dice import Dice

# The share of the cells skipped as blank that may hold a symbol which the cell network could read.
_BLANK_LOSS = 2e-4
_log = logging.getLogger(__name__)


def calibrate(models: Path, seed: int, boards: int) -> None:
    """Fit the `Calibration` of the networks in `models`, and write it there as cells.json.

    It uses the held-back photos and as many newly rendered `boards`, and logs its reliability.
    """
    dice = Dice(f"calibration {seed}")
    real = joined([cells_of(dice, p.grey(), p.mesh(), p.truth()) for p in photos(held_back=True)])
    rendered = joined([cell_sample(f"calibration {seed} {index}")[0] for index in range(boards)])
    cells = joined([real, rendered])
    # The two sets weigh the same, and the empty cells that sampling dropped count again.
    parts = [np.where(part.classes == EMPTY, 1 / EMPTIES_KEPT, 1) for part in (real, rendered)]
    weights = np.concatenate([part / part.sum() for part in parts])
    inputs = normalise_cells(cells.crops, cells.contrast)
    [emptiness] = _run(models / "blank.onnx", inputs, ["empty"])
    classes, handwritten = _run(models / "cells.onnx", inputs, ["classes", "handwritten"])
    as_type = normalise_cells(cells.type_crops, cells.type_contrast)
    [as_print] = _run(models / "print.onnx", as_type, ["classes"])
    [as_hand] = _run(models / "hands.onnx", normalise_cells(cells.close_ups), ["classes"])

    symbol = cells.has_symbol
    legible = symbol & (classes.argmax(axis=1) == cells.classes)
    threshold = _blank_threshold(emptiness, legible, weights)
    inked, known = emptiness < threshold, cells.writers != UNKNOWN
    missed = np.average(symbol[~inked], weights=weights[~inked]) if not inked.all() else 0
    no_symbol = np.eye(len(CLASSES))[[EMPTY, HIDDEN]]
    sharpness, *biases = _fit([classes[inked], *no_symbol], cells.classes[inked], weights[inked])
    by_hand = symbol & (cells.writers == HANDWRITTEN)
    hand_views = [classes[by_hand, 1:-1], with_ones_joined(as_hand[by_hand[symbol]])]
    hand_blend = _fit(hand_views, cells.classes[by_hand] - 1, weights[by_hand])
    printed = inked & ~by_hand & (cells.classes != HIDDEN)
    print_views = [classes[printed, :-1], as_print[printed, :-1]]
    print_blend = _fit(print_views, cells.classes_on_board[printed], weights[printed])
    writer_logits = np.stack([np.zeros_like(handwritten), handwritten], axis=1)
    [hand_sharpness] = _fit([writer_logits[known]], cells.writers[known], weights[known])
    calibration = Calibration(
        glyphs=list(GLYPHS),
        class_temperature=round(1 / sharpness, 3),
        class_biases=(np.array(biases) @ no_symbol).tolist(),
        print_blend=print_blend,
        hand_blend=hand_blend,
        handwriting_temperature=round(1 / hand_sharpness, 3),
        blank_threshold=threshold,
        blank_error=round(max(float(missed), _BLANK_LOSS), 5),
    )
    (models / "cells.json").write_text(json.dumps(asdict(calibration)) + "\n", "utf-8")

    probabilities = _softmax(classes * sharpness + calibration.class_biases)
    for rows, first, views, (cell_weight, close_up_weight) in (
        (by_hand, 1, hand_views, hand_blend),
        (printed, 0, print_views, print_blend),
    ):
        share = probabilities[rows, first:-1].sum(axis=1, keepdims=True)
        probabilities[rows, first:-1] = share * _softmax(
            cell_weight * views[0] + close_up_weight * views[1]
        )
    truth = np.where(printed, cells.classes_on_board, cells.classes)
    is_real = np.arange(len(inputs)) < len(real.classes)
    for name, part in (("held-back photos", is_real), ("fresh pages", ~is_real)):
        _log_reliability(name, probabilities[part & inked], truth[part & inked])
        skipped = symbol[part & ~inked]
        _log.info("%s: %d skipped as blank, %d with a symbol", name, len(skipped), skipped.sum())


def _softmax(logits: Floats) -> Floats:
    return torch.from_numpy(logits).double().softmax(dim=1).numpy()


def _fit(terms: list[Floats], truth: Integers, weights: Floats) -> list[float]:
    """Return a factor for each of `terms`, so that their sum is the likeliest logits of `truth`.

    Each term broadcasts to (samples, classes). `truth` and `weights` are (samples,).
    """
    factors = torch.eye(len(terms), dtype=torch.float64)[0].clone().requires_grad_()
    optimiser = torch.optim.LBFGS([factors], line_search_fn="strong_wolfe")

    def loss() -> Tensor:
        optimiser.zero_grad()
        scaled = [f * torch.from_numpy(term) for f, term in zip(factors, terms, strict=True)]
        logits = sum(scaled[1:], scaled[0].double())
        losses = cross_entropy(logits, torch.from_numpy(truth), reduction="none")
        total = losses @ torch.from_numpy(weights / weights.sum())
        total.backward()  # type: ignore[no-untyped-call]
        return total

    optimiser.step(loss)  # type: ignore[no-untyped-call]
    return [round(factor, 3) for factor in factors.tolist()]


def _run(model: Path, inputs: Floats, outputs: list[str]) -> list[Floats]:
    network = OnnxNetwork(model, threads=1)
    batches = [network.run(inputs[at : at + 512], outputs) for at in range(0, len(inputs), 512)]
    return [np.concatenate(column) for column in zip(*batches, strict=True)]


def _blank_threshold(emptiness: Floats, legible: Floats, weights: Floats) -> float:
    """Return the lowest emptiness score above which hardly any cell holds a legible digit."""
    order = np.argsort(-emptiness)
    errors = np.cumsum((weights * legible)[order]) / np.cumsum(weights[order])
    return round(float(emptiness[order][errors <= _BLANK_LOSS].min(initial=emptiness.max())), 3)


def _log_reliability(name: str, probabilities: Floats, truth: Integers) -> None:
    confidence, wrong = probabilities.max(axis=1), probabilities.argmax(axis=1) != truth
    for low, high in ((0, 0.9), (0.9, 0.99), (0.99, 0.999), (0.999, 1)):
        band = (confidence > low) & (confidence <= high)
        counts = band.sum(), wrong[band].sum(), (1 - confidence[band]).sum()
        _log.info("%s, %s to %s: %d cells, %d wrong, %.1f expected", name, low, high, *counts)
