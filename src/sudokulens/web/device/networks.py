"""The networks, run by ONNX Runtime's WebAssembly build (networks.js)."""

from __future__ import annotations

import json
import zlib
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from sudokulens.vision.arrays import Floats
from sudokulens.web.device.bridge import address_of, received, scripts


class BrowserNetwork:
    """A `Network`. The script sets each model up when it is first run, or when there is time."""

    def __init__(self, path: Path, _threads: int) -> None:
        self._name = path.name
        self.checksum = zlib.crc32(path.read_bytes())

    def run(self, batch: Floats, outputs: Sequence[str]) -> list[Floats]:
        batch = np.ascontiguousarray(batch, np.float32)
        request = {"address": address_of(batch), "shape": batch.shape, "outputs": list(outputs)}
        return list(received(scripts.runNetwork(self._name, json.dumps(request))))
