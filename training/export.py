"""Writes the networks as ONNX files."""

from __future__ import annotations

from pathlib import Path

import onnx
import torch
from torch import Tensor, nn

from sudokulens.vision.board.network import BoardOutputs
from sudokulens.vision.board.tokens import TOKEN_LENGTH
from sudokulens.vision.cells.cutting import CROP_SIDE, MARKS_SIDE
from sudokulens.vision.rules.inputs import PITCH, SUM_COLUMNS, SUM_ROWS
from sudokulens.vision.rules.network import RuleOutputs
from training.board_network import BoardNetwork
from training.networks import (
    BlankNetwork,
    CellNetwork,
    HandNetwork,
    LocatorNetwork,
    MarksNetwork,
)
from training.rule_networks import RuleNetwork, SumNetwork


def export_locator(network: LocatorNetwork, path: Path) -> None:
    free = {axis: 16 * torch.export.Dim(name) for axis, name in ((2, "rows"), (3, "columns"))}
    with_sigmoid = nn.Sequential(network, nn.Sigmoid())
    export(with_sigmoid, torch.zeros(1, 1, 160, 192), dict(free), ["maps"], path)


def export_cells(network: CellNetwork | HandNetwork, path: Path) -> None:
    example = torch.zeros(81, 1, CROP_SIDE, CROP_SIDE)
    export(network, example, {0: torch.export.Dim("cells")}, list(network.OUTPUTS), path)


def export_marks(network: MarksNetwork, path: Path) -> None:
    example = torch.zeros(81, 1, MARKS_SIDE, MARKS_SIDE)
    export(network, example, {0: torch.export.Dim("cells")}, ["marks"], path)


def export_blank(network: BlankNetwork, path: Path) -> None:
    example = torch.zeros(81, 1, CROP_SIDE, CROP_SIDE)
    export(network, example, {0: torch.export.Dim("cells")}, ["empty"], path)


def export_board(network: BoardNetwork, path: Path) -> None:
    example = torch.zeros(1, 81, TOKEN_LENGTH)
    export(network, example, {1: torch.export.Dim("cells")}, list(BoardOutputs._fields), path)


def export_rules(network: RuleNetwork, path: Path) -> None:
    half = PITCH // 2  # A board's planes have half its pixels.
    free: dict[int, object] = dict.fromkeys((2, 3), half * torch.export.Dim("side", min=5))
    export(network, torch.zeros(1, 6, 10 * half, 10 * half), free, list(RuleOutputs._fields), path)


def export_sums(network: SumNetwork, path: Path) -> None:
    example = torch.zeros(30, 3, SUM_ROWS, SUM_COLUMNS)
    export(network, example, {0: torch.export.Dim("cells")}, list(network.OUTPUTS), path)


def export(
    network: nn.Module, example: Tensor, free: dict[int, object], outputs: list[str], path: Path
) -> None:
    """Write `network` as ONNX. `free` names the axes of the input whose length may vary."""
    network.to(memory_format=torch.contiguous_format).eval()  # type: ignore[call-overload]
    program = torch.onnx.export(
        network,
        (example,),
        input_names=["input"],
        output_names=outputs,
        dynamic_shapes=(free,),
        opset_version=18,
        verbose=False,
    )
    assert program is not None
    model = program.model_proto
    # The exporter notes a stack trace on each node, with paths of the machine that trained it.
    graph = model.graph
    for part in (graph, *graph.node, *graph.input, *graph.output, *graph.value_info):
        part.ClearField("metadata_props")
    for tensor in graph.initializer:
        tensor.ClearField("metadata_props")
    onnx.save(model, path)
