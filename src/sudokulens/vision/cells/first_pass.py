"""The first pass: the blank network skips a grid's bare cells, the cell network reads the rest."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from sudokulens.vision.arrays import Floats, Mask, Pixels, log_softmax
from sudokulens.vision.cells.backgrounds import background_shades, is_screenshot
from sudokulens.vision.cells.calibration import Calibration
from sudokulens.vision.cells.cutting import board_contrast, cut_cells, normalise_cells
from sudokulens.vision.locate.mesh import Mesh, opposite
from sudokulens.vision.network import Network

CLEAR_HANDWRITING = 1.5  # A logit of handwriting above this, or below its negative, is clear.
# In log-probability. The floor keeps one confident cell from outvoting the board.
_LOWEST_VOTE = -5.0
_LEAD_TO_TURN = 2.0  # Most pictures are upright, and a few symbols may read either way.


class CellOutputs(NamedTuple):
    """The cell network's outputs by their names in the model, each with a row for each cell."""

    classes: Floats  # cells x (glyphs + 2): the logits of empty, each glyph and hidden
    handwritten: Floats  # the logit of handwriting against print
    extras: Floats  # cells x 2: the logits of pencil marks and of a variant's signs
    place: Floats  # cells x 3: the symbol's x and y from the centre and its height, in cells
    turn: Floats  # cells x TURNS: the logits of how the symbol is turned or mirrored
    features: Floats  # cells x 128: the layer that the outputs above are computed from


@dataclass(frozen=True, eq=False)
class FirstPass:
    """A grid as the cell network read it. `outputs` are zero for the cells that were skipped."""

    mesh: Mesh
    crops: Pixels
    shades: Floats
    on_screen: bool
    inked: Mask  # the cells that were not skipped
    outputs: CellOutputs

    @property
    def doubt(self) -> float:
        """The negative log-probability that every cell is of its likeliest class."""
        return float(-log_softmax(self.outputs.classes[self.inked]).max(axis=1).sum())


@dataclass(frozen=True)
class FirstPassReader:
    blank_network: Network
    cell_network: Network
    calibration: Calibration

    def read_upright(self, grey: Pixels, mesh: Mesh) -> FirstPass:
        """Return the grid read with its mesh turned so that the symbols stand upright.

        The symbols vote on which way is up, since a picture's EXIF tag can be stale.
        """
        as_given = self.read(grey, mesh)
        has_symbol = np.exp(log_softmax(as_given.outputs.classes))[:, 1:-1].sum(axis=1)
        votes = has_symbol @ np.maximum(log_softmax(as_given.outputs.turn), _LOWEST_VOTE)
        if votes.max() > votes[0] + _LEAD_TO_TURN:
            turned = self.read(grey, mesh.turned(opposite(int(votes.argmax()))))
            if turned.doubt < as_given.doubt:  # Many letters look like others turned round.
                return turned
        return as_given

    def run(self, inputs: Floats) -> CellOutputs:
        """Return the cell network's outputs for crops that `normalise_cells` has prepared."""
        return CellOutputs(*self.cell_network.run(inputs, CellOutputs._fields))

    def read(self, grey: Pixels, mesh: Mesh) -> FirstPass:
        """Return the grid read with its mesh as it is."""
        crops = cut_cells(grey, mesh)
        inputs = normalise_cells(crops, board_contrast(crops))
        [emptiness] = self.blank_network.run(inputs, ["empty"])
        inked = emptiness < self.calibration.blank_threshold
        shades = background_shades(crops)
        on_screen = is_screenshot(crops, shades)
        inked |= on_screen  # A screen's faintest ink is still meant.
        inked[emptiness.argmin()] = True  # The network takes no empty batch.
        outputs = CellOutputs(*(scattered(rows, inked) for rows in self.run(inputs[inked])))
        return FirstPass(mesh, crops, shades, on_screen, inked, outputs)


def class_probabilities(first: FirstPass, logits: Floats, blank_error: float) -> Floats:
    """Return the probabilities of empty, each glyph and hidden (cells x classes).

    `logits` are the calibrated ones. A skipped cell is empty, but for the blank network's rate of
    error.
    """
    probabilities = np.exp(log_softmax(logits))
    probabilities[~first.inked] = 0
    probabilities[~first.inked, 0] = 1 - blank_error
    probabilities[~first.inked, -1] = blank_error
    return probabilities


def scattered(rows: Floats, where: Mask) -> Floats:
    """Return an array as long as `where`, with `rows` at its true places and zeros elsewhere."""
    result = np.zeros((len(where), *rows.shape[1:]), rows.dtype)
    result[where] = rows
    return result
