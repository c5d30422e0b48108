"""What the pipeline asks of a network, and the usual way to load one."""

from __future__ import annotations

import zlib
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Protocol, TypeAlias

from sudokulens.vision.arrays import Floats

BUNDLED_MODELS = Path(__file__).with_name("models")


class Network(Protocol):
    """A loaded model."""

    checksum: int  # of the model file, so that a fit to one model is never used with another

    def run(self, batch: Floats, outputs: Sequence[str]) -> list[Floats]:
        """Return the named outputs for a batch of inputs (count x channels x height x width)."""


# Loads a model file, to run on a number of threads. A test or a browser can bring its own.
NetworkLoader: TypeAlias = Callable[[Path, int], Network]


class OnnxNetwork:
    """The only class that talks to ONNX Runtime."""

    def __init__(self, path: Path, threads: int) -> None:
        import onnxruntime  # Here, so that another loader works without it.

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
