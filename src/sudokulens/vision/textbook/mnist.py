"""A small network trained on MNIST, and then fine-tuned on Sudoku cells."""

from __future__ import annotations

from sudokulens.vision.arrays import Floats
from sudokulens.vision.network import OnnxNetwork
from sudokulens.vision.textbook.classifier import MODELS, DigitRecognizer


class MnistRecognizer(DigitRecognizer):
    def __init__(self, stage: str = "") -> None:
        name = f"mnist-{stage}" if stage else "mnist"
        super().__init__(name)
        self._network = OnnxNetwork(MODELS / f"{name}.onnx", 1)

    def scores(self, digits: Floats) -> Floats:
        return self._network.run(digits[:, None], ["scores"])[0]
