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
from sudokulens.vision.cutting import board_contrast, cut_cells, normalise_cells
from sudokulens.vision.network import Network
from sudokulens.vision.recognizer import Calibration
from training.labels import CLASSES, EMPTY, HIDDEN, OTHER, UNKNOWN
from training.photos import Photo, photos
from training.samples import EMPTIES_KEPT, Cells, cell_sample, joined

_BLANK_LOSS = 2e-4  # The share of passed-over cells whose digit the cell network would have read.
_log = logging.getLogger(__name__)


def calibrate(models: Path, seed: int, boards: int) -> None:
    real = joined([_photo_cells(photo) for photo in photos(held_back=True)])
    rendered = joined([cell_sample(f"calibration {seed} {index}") for index in range(boards)])
    cells = joined([real, rendered])
    # The two sets weigh the same, and the empty cells that sampling dropped count again.
    rendered_weights = np.where(rendered.classes == EMPTY, 1 / EMPTIES_KEPT, 1)
    parts = (np.ones(len(real.classes)), rendered_weights)
    weights = np.concatenate([part / part.sum() for part in parts])
    inputs = normalise_cells(cells.crops, cells.contrast)
    [emptiness] = _run(models / "blank.onnx", inputs, ["empty"])
    classes, handwritten = _run(models / "cells.onnx", inputs, ["classes", "handwritten"])

    is_digit = (cells.classes > EMPTY) & (cells.classes < OTHER)
    legible = is_digit & (classes.argmax(axis=1) == cells.classes)
    threshold = _blank_threshold(emptiness, legible, weights)
    inked, known = emptiness < threshold, cells.writers != UNKNOWN
    temperature, biases = _fit(
        classes[inked], cells.classes[inked], weights[inked], (EMPTY, OTHER, HIDDEN)
    )
    writer_logits = np.stack([np.zeros_like(handwritten), handwritten], axis=1)
    hand_temperature, _ = _fit(writer_logits[known], cells.writers[known], weights[known], ())
    missed = np.average(is_digit[~inked], weights=weights[~inked])
    blank_error = round(max(float(missed), _BLANK_LOSS), 5)
    symbols = "".join(CLASSES[EMPTY + 1 : OTHER])
    calibration = Calibration(
        symbols, temperature, biases, hand_temperature, threshold, blank_error
    )
    (models / "cells.json").write_text(json.dumps(asdict(calibration), indent=2) + "\n", "utf-8")

    probabilities = torch.from_numpy(classes / temperature + biases).softmax(dim=1).numpy()
    is_real = np.arange(len(inputs)) < len(real.classes)
    for name, part in (("held-back photos", is_real), ("fresh pages", ~is_real)):
        _log_reliability(name, probabilities[part & inked], cells.classes[part & inked])
        passed_over = is_digit[part & ~inked]
        _log.info("%s: %d passed over, %d with a digit", name, len(passed_over), passed_over.sum())


def _photo_cells(photo: Photo) -> Cells:
    crops = cut_cells(photo.grey(), photo.mesh())
    contrast = np.full(len(crops), board_contrast(crops), np.float32)
    return Cells(crops, contrast, photo.classes, photo.writers)


def _run(model: Path, inputs: Floats, outputs: list[str]) -> list[Floats]:
    network = Network(model, threads=1)
    batches = [network.run(inputs[at : at + 512], outputs) for at in range(0, len(inputs), 512)]
    return [np.concatenate(column) for column in zip(*batches, strict=True)]


def _blank_threshold(emptiness: Floats, legible: Floats, weights: Floats) -> float:
    """The lowest score above which hardly any cell holds a legible digit."""
    order = np.argsort(-emptiness)
    errors = np.cumsum((weights * legible)[order]) / np.cumsum(weights[order])
    return round(float(emptiness[order][errors <= _BLANK_LOSS].min(initial=emptiness.max())), 3)


def _fit(
    logits: Floats, truth: Integers, weights: Floats, biased: tuple[int, ...]
) -> tuple[float, list[float]]:
    """The temperature, and a bias for each `biased` class, that make the truth likeliest."""
    count = logits.shape[1]
    log_temperature = torch.zeros((), dtype=torch.float64, requires_grad=True)
    biases = torch.zeros(count, dtype=torch.float64, requires_grad=True)
    allowed = torch.tensor([index in biased for index in range(count)])
    optimiser = torch.optim.LBFGS([log_temperature, biases], line_search_fn="strong_wolfe")

    def loss() -> Tensor:
        optimiser.zero_grad()
        scaled = torch.from_numpy(logits).double() / log_temperature.exp() + biases * allowed
        losses = cross_entropy(scaled, torch.from_numpy(truth), reduction="none")
        total = losses @ torch.from_numpy(weights / weights.sum())
        total.backward()  # type: ignore[no-untyped-call]
        return total

    optimiser.step(loss)  # type: ignore[no-untyped-call]
    return round(log_temperature.exp().item(), 3), [round(bias, 3) for bias in biases.tolist()]


def _log_reliability(name: str, probabilities: Floats, truth: Integers) -> None:
    confidence, wrong = probabilities.max(axis=1), probabilities.argmax(axis=1) != truth
    for low, high in ((0, 0.9), (0.9, 0.99), (0.99, 0.999), (0.999, 1)):
        band = (confidence > low) & (confidence <= high)
        counts = band.sum(), wrong[band].sum(), (1 - confidence[band]).sum()
        _log.info("%s, %s to %s: %d cells, %d wrong, %.1f expected", name, low, high, *counts)
