"""Rewrites float models to compute in 8-bit integers, which is faster and a quarter of the size.

The first layer stays float, since integer kernels are slow on one channel. So do the last ones,
so that the outputs don't come in steps. The blank network is too small to gain.
"""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import onnx
from onnxruntime import quantization

from sudokulens.vision.arrays import Floats
from sudokulens.vision.cells.cutting import normalise_cells
from sudokulens.vision.locate.contrast import local_contrast
from training.page_samples import page_sample
from training.samples import cell_sample

QUANTIZED = ("locator", "cells", "print", "hands", "marks")
SCENES = 60  # rendered to measure the range of each layer's values


class _Batches:
    """Hands batches to ONNX Runtime's calibration, as its `CalibrationDataReader` does."""

    def __init__(self, batches: Sequence[Floats]) -> None:
        self._feeds = ({"input": batch} for batch in batches)

    def get_next(self) -> dict[str, Floats] | None:
        return next(self._feeds, None)


def quantize(source: Path, target: Path, batches: Sequence[Floats]) -> None:
    """Write the float model `source` to `target` in 8 bits. `batches` are typical inputs."""
    model = onnx.load(source)
    nodes = list(model.graph.node)
    if any(node.op_type == "QuantizeLinear" for node in nodes):
        raise ValueError(f"{source} is already quantized.")
    relus = [index for index, node in enumerate(nodes) if node.op_type == "Relu"]
    # A dense layer can give floats itself, so that the features keep their precision.
    ends_dense = nodes[relus[-1] - 1].op_type == "Gemm"
    _quantize(model, target, batches, nodes[relus[0] + 1 : relus[-1] + (not ends_dense)])


def quantize_convolutions(source: Path, target: Path, batches: Sequence[Floats]) -> None:
    """Write a model with branches in 8 bits: only its inner convolutions that end in a ReLU."""
    model = onnx.load(source)
    makers = {name: node for node in model.graph.node for name in node.output}
    pairs = [(makers[n.input[0]], n) for n in model.graph.node if n.op_type == "Relu"]
    layers = [pair for pair in pairs if pair[0].op_type == "Conv"]
    _quantize(model, target, batches, [node for layer in layers[1:] for node in layer])


def _quantize(
    model: onnx.ModelProto, target: Path, batches: Sequence[Floats], inner: list[onnx.NodeProto]
) -> None:
    quantization.quantize_static(
        model,
        target,
        _Batches(batches),
        nodes_to_quantize=[node.name for node in inner],
        activation_type=quantization.QuantType.QUInt8,
        weight_type=quantization.QuantType.QInt8,
        per_channel=True,
        reduce_range=True,  # With all 8 bits, sums overflow on x86 processors that lack VNNI.
        extra_options={"OpTypesToExcludeOutputQuantization": ["Gemm"]},
    )


def rendered_batches(name: str, scenes: int = SCENES) -> list[Floats]:
    """Return inputs for one of the `QUANTIZED` networks, a batch for each rendered scene."""
    seeds = [f"quantize {number}" for number in range(scenes)]
    if name == "locator":
        return [local_contrast(page_sample(seed)[0])[None, None] for seed in seeds]
    crops_and_contrast = [
        {
            "cells": (cells.crops, cells.contrast),
            "print": (cells.type_crops, cells.type_contrast),
            "hands": (cells.close_ups, np.zeros(1)),
            "marks": (marks.mark_crops, np.zeros(1)),
        }[name]
        for cells, marks in map(cell_sample, seeds)
    ]
    return [normalise_cells(*pair) for pair in crops_and_contrast if len(pair[0])]
