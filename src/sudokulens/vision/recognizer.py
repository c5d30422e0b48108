"""Gives the probabilities of what each cell holds."""

from __future__ import annotations

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

import numpy as np

from sudokulens.vision.arrays import Floats, Pixels
from sudokulens.vision.cutting import board_contrast, normalise_cells
from sudokulens.vision.network import Network


@dataclass(frozen=True, eq=False)
class CellScores:
    """A row for each cell.

    `values[:, 0]` is the probability of an empty cell and `values[:, n]` that of the nth symbol.
    `foreign` (some other symbol) and `hidden` make up the rest. A plainly empty cell has zeros
    in the last three fields.
    """

    symbols: str
    values: Floats
    foreign: Floats
    hidden: Floats
    handwriting_logits: Floats
    turn_log_probabilities: Floats
    features: Floats


class Recognizer(Protocol):
    def recognize(self, crops: Pixels) -> CellScores: ...


@dataclass(frozen=True)
class Calibration:
    """The settings in cells.json, which training fits to the weights beside it."""

    symbols: str
    class_temperature: float
    class_biases: list[float]
    handwriting_temperature: float
    blank_threshold: float
    blank_error: float


class NetworkRecognizer:
    """A tiny network passes over the plainly empty cells, and a larger one reads the rest."""

    def __init__(self, models: Path, threads: int) -> None:
        self._blank = Network(models / "blank.onnx", 1)
        self._cells = Network(models / "cells.onnx", threads)
        self._calibration = Calibration(**json.loads((models / "cells.json").read_bytes()))

    def recognize(self, crops: Pixels) -> CellScores:
        calibration = self._calibration
        inputs = normalise_cells(crops, board_contrast(crops))
        [emptiness] = self._blank.run(inputs, ["empty"])
        inked = emptiness < calibration.blank_threshold
        inked[emptiness.argmin()] = True  # The network takes no empty batch.
        classes, handwritten, turns, features = self._cells.run(
            inputs[inked], ["classes", "handwritten", "turn", "features"]
        )
        classes = classes / calibration.class_temperature + calibration.class_biases
        probabilities = _spread(np.exp(_log_softmax(classes)), inked)
        probabilities[~inked] = calibration.blank_error / (classes.shape[1] - 1)
        probabilities[~inked, 0] = 1 - calibration.blank_error
        return CellScores(
            calibration.symbols,
            values=probabilities[:, :-2],
            foreign=probabilities[:, -2],
            hidden=probabilities[:, -1],
            handwriting_logits=_spread(handwritten / calibration.handwriting_temperature, inked),
            turn_log_probabilities=_spread(_log_softmax(turns), inked),
            features=_spread(features, inked),
        )


def _spread(rows: Floats, where: Floats) -> Floats:
    spread = np.zeros((len(where), *rows.shape[1:]), rows.dtype)
    spread[where] = rows
    return spread


def _log_softmax(logits: Floats) -> Floats:
    shifted = logits.astype(np.float64) - logits.max(axis=1, keepdims=True)
    return np.asarray(shifted - np.log(np.exp(shifted).sum(axis=1, keepdims=True)))
