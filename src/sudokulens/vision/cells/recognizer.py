"""Our recogniser: five networks in turn, each given only the cells that need it."""

from __future__ import annotations

import copy
import json
from dataclasses import replace
from pathlib import Path

import numpy as np

from sudokulens.vision.arrays import Floats, Integers, Pixels, sigmoid
from sudokulens.vision.cells.calibration import Calibration
from sudokulens.vision.cells.close_ups import hand_logits
from sudokulens.vision.cells.cutting import MARKS_SIDE, cut_cells, cut_squares, normalise_cells
from sudokulens.vision.cells.first_pass import (
    FirstPass,
    FirstPassReader,
    class_probabilities,
    scattered,
)
from sudokulens.vision.cells.personal_heads import HeadInputs, PersonalHeads
from sudokulens.vision.cells.scores import CellScores
from sudokulens.vision.cells.second_pass import SecondPassReader
from sudokulens.vision.locate.mesh import Mesh
from sudokulens.vision.network import NetworkLoader, OnnxNetwork

_TINY = 1e-6  # a probability


class NetworkRecognizer:
    """Reads cells with the networks in the folder `models`, which docs/models.md describes.

    The first pass has blank.onnx and cells.onnx, and the second print.onnx and hands.onnx. Pencil
    marks are read on request, by marks.onnx.
    """

    def __init__(self, models: Path, threads: int, load: NetworkLoader = OnnxNetwork) -> None:
        blank = load(models / "blank.onnx", 1)  # It is too small to gain from more threads.
        cells, printed, hands, self._marks_network = (
            load(models / f"{name}.onnx", threads) for name in ("cells", "print", "hands", "marks")
        )
        self._calibration = Calibration(**json.loads((models / "cells.json").read_bytes()))
        self._first_pass = FirstPassReader(blank, cells, self._calibration)
        self._second_pass = SecondPassReader(printed, hands, self._calibration)
        self._heads: PersonalHeads | None = None

    @property
    def glyphs(self) -> list[str]:
        return self._calibration.glyphs

    @property
    def version(self) -> str:
        """A text that changes with the models and settings that `head_inputs` depends on."""
        cells, hands = self._first_pass.cell_network, self._second_pass.hand_network
        return f"{cells.checksum} {hands.checksum} {self._calibration}"

    def recognize(self, grey: Pixels, mesh: Mesh, may_turn: bool = True) -> CellScores:
        """Return the scores of the grid that lies at `mesh` in a picture (height x width)."""
        first = (self._first_pass.read_upright if may_turn else self._first_pass.read)(grey, mesh)
        outputs = first.outputs
        probabilities = self._first_probabilities(first)
        values, hidden = probabilities[:, :-1], probabilities[:, -1]
        symbol_at_first = np.log((1 - values[:, 0] + _TINY) / (values[:, 0] + _TINY))
        handwriting = self._second_pass.reread(grey, first, values)
        impressions = [symbol_at_first, outputs.handwritten, outputs.extras, first.inked]
        return CellScores(
            mesh=first.mesh,
            crops=first.crops,
            shades=first.shades,
            on_screen=first.on_screen,
            glyphs=self.glyphs,
            values=values,
            hidden=hidden,
            handwriting_logits=handwriting / self._calibration.handwriting_temperature,
            first_impressions=np.column_stack(impressions),
            places=outputs.place,
        )

    def read_marks(self, grey: Pixels, mesh: Mesh, cells: Integers) -> Floats:
        """Return the probabilities of the pencil marks 1 to 9 in `cells` (cells x 9)."""
        inputs = normalise_cells(cut_squares(grey, mesh, cells, MARKS_SIDE))
        return sigmoid(self._marks_network.run(inputs, ["marks"])[0])

    def with_personal_heads(self, heads: PersonalHeads) -> NetworkRecognizer:
        """Return a recogniser that shares these networks, and adds `heads` to their logits."""
        personal = copy.copy(self)
        personal._heads, personal._second_pass = heads, replace(self._second_pass, heads=heads)
        return personal

    def head_inputs(
        self, sheet: Pixels, mesh: Mesh, cells: Integers, contrasts: Floats
    ) -> HeadInputs:
        """Return what personal heads are fitted on, for stored crops laid out as `cells` of `mesh`.

        `contrasts` has, for each, the `board_contrast` of the board that it came from.
        """
        outputs = self._first_pass.run(normalise_cells(cut_cells(sheet, mesh)[cells], contrasts))
        places = scattered(outputs.place, np.isin(np.arange(mesh.size**2), cells))
        close_up, _, hand_features = hand_logits(
            self._second_pass.hand_network, sheet, mesh, cells, places
        )
        return HeadInputs(
            cell_logits=self._calibration.calibrated(outputs.classes),
            cell_features=outputs.features,
            hand_logits=self._calibration.blended_handwriting(outputs.classes, close_up),
            hand_features=hand_features,
            by_hand=outputs.handwritten,
        )

    def _first_probabilities(self, first: FirstPass) -> Floats:
        """Return the probabilities of empty, each glyph and hidden (cells x classes)."""
        outputs, inked = first.outputs, first.inked
        logits = self._calibration.calibrated(outputs.classes)
        if self._heads:
            logits[inked] += self._heads.cell(outputs.features[inked], outputs.handwritten[inked])
        return class_probabilities(first, logits, self._calibration.blank_error)
