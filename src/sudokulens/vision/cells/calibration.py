"""The settings in cells.json, which training fits to the weights beside it."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from sudokulens.vision.arrays import Floats


@dataclass(frozen=True)
class Calibration:
    """Below, `classes` are the cell network's logits of empty, each glyph and hidden."""

    glyphs: list[str]
    class_temperature: float
    class_biases: list[float]
    print_blend: list[float]  # the weights of the cell network's logits and the print network's
    hand_blend: list[float]  # the same, with the handwriting network's
    handwriting_temperature: float
    blank_threshold: float  # the blank network's score from which a cell is skipped as bare
    blank_error: float  # the probability that a skipped cell is not empty after all

    def calibrated(self, classes: Floats) -> Floats:
        """Return logits (cells x classes) whose softmax is right as often as it claims."""
        return np.asarray(classes / self.class_temperature + self.class_biases)

    def blended_print(self, classes: Floats, close_up: Floats) -> Floats:
        """Return the logits of empty and each glyph, given the print network's too."""
        cell_weight, close_up_weight = self.print_blend
        return np.asarray(cell_weight * classes[:, :-1] + close_up_weight * close_up)

    def blended_handwriting(self, classes: Floats, close_up: Floats) -> Floats:
        """Return the logits of each glyph, given the handwriting network's too."""
        cell_weight, close_up_weight = self.hand_blend
        return np.asarray(cell_weight * classes[:, 1:-1] + close_up_weight * close_up)
