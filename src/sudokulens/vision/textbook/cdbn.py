"""A convolutional deep belief network whose features feed an SVM (Wicht and Hennebert, 2015)."""

from __future__ import annotations

import numpy as np

from sudokulens.vision.arrays import Floats
from sudokulens.vision.network import OnnxNetwork
from sudokulens.vision.textbook.classifier import MODELS, DigitRecognizer
from sudokulens.vision.textbook.svm import margins


class CdbnRecognizer(DigitRecognizer):
    def __init__(self) -> None:
        super().__init__("cdbn")
        self._network = OnnxNetwork(MODELS / "cdbn.onnx", 1)
        self._supports = self.model["supports"].astype(np.float32)

    def scores(self, digits: Floats) -> Floats:
        [features] = self._network.run(digits[:, None], ["scores"])
        return margins(features, self._supports, self.model)
