"""Runs the two networks that read rules: one over the whole board, and one on its sums."""

from __future__ import annotations

from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np

from sudokulens.vision.arrays import Floats, Integers, Pixels, log_softmax
from sudokulens.vision.locate.mesh import Mesh
from sudokulens.vision.network import Network, NetworkLoader, OnnxNetwork
from sudokulens.vision.rules.inputs import board_batch, flat_board, sum_batch, sum_crops

# The signs of rules that can't be solved here, in words that can follow "it has".
OTHER_SIGNS = (
    "thermometers",
    "arrows",
    "dots or letters between cells",
    "inequality signs",
    "odd or even cells",
    "clues outside the board",
    "lines across its cells",
)
HIGHEST_SUM = 99


class RuleOutputs(NamedTuple):
    """The rules network's outputs by their names in the model. All are logits."""

    across: Floats  # 2 x size x (size - 1): of a region's edge, and of a cage's, right of each cell
    down: Floats  # 2 x (size - 1) x size: the same below each cell
    cages: Floats  # 2 x size x size: that a cell is in a cage, and that it shows the sum
    houses: Floats  # 3 x size x size: that a cell is marked as on each diagonal, or in a window
    digits: Floats  # 10 x size x size: of no digit, and of 1 to 9
    corners: Floats  # 4: of where the sums stand, as in `CORNERS`
    verdicts: Floats  # that it is a Sudoku, a jigsaw and a killer, and has each of `OTHER_SIGNS`


class RuleNetworks:
    """rules.onnx and sums.onnx in the folder `models`. Each loads when it is first needed."""

    def __init__(self, models: Path, load: NetworkLoader = OnnxNetwork) -> None:
        self._models, self._load = models, load

    @cached_property
    def _rules(self) -> Network:
        return self._load(self._models / "rules.onnx", 1)

    @cached_property
    def _sums(self) -> Network:
        return self._load(self._models / "sums.onnx", 1)

    def read_board(self, colour: Pixels, mesh: Mesh) -> RuleOutputs:
        outputs = self._rules.run(board_batch(flat_board(colour, mesh)[None]), RuleOutputs._fields)
        return RuleOutputs(*(output[0] for output in outputs))

    def read_sums(
        self, colour: Pixels, mesh: Mesh, cells: Integers, corner: int
    ) -> tuple[Floats, Floats]:
        """Return the logit that each cell shows a sum, and the log-probabilities of its value.

        The second is cells x (HIGHEST_SUM + 1).
        """
        batch = sum_batch(sum_crops(colour, mesh, cells, corner))
        shown, tens, units = self._sums.run(batch, ["shown", "tens", "units"])
        values = log_softmax(tens)[:, :, None] + log_softmax(units)[:, None, :]
        return shown, np.asarray(values.reshape(len(cells), -1))
