"""Runs a bundled model. The only module that talks to ONNX Runtime."""

from __future__ import annotations

import zlib
from collections.abc import Sequence
from pathlib import Path

import onnxruntime

from sudokulens.vision.arrays import Floats

BUNDLED_MODELS = Path(__file__).with_name("models")


class Network:
    def __init__(self, path: Path, threads: int) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads
        options.log_severity_level = 3
        # A memory plan is kept for each input size, and pictures come in every size.
        options.enable_mem_pattern = False
        model = path.read_bytes()
        self.checksum = zlib.crc32(model)
        self._session = onnxruntime.InferenceSession(
            model, options, providers=["CPUExecutionProvider"]
        )

    def run(self, batch: Floats, outputs: Sequence[str]) -> list[Floats]:
        return list(self._session.run(outputs, {"input": batch}))
