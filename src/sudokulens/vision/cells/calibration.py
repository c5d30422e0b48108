"""The settings in cells.json, which training fits to the weights beside it."""

from __future__ import annotations

from dataclasses import dataclass


@dataclass(frozen=True)
class Calibration:
    """A blend holds the weights of the cell network's logits and of a closer look's."""

    glyphs: list[str]
    class_temperature: float
    class_biases: list[float]
    print_blend: list[float]
    hand_blend: list[float]
    handwriting_temperature: float
    blank_threshold: float
    blank_error: float
