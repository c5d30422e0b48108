"""Runs the board network, which sees all of a grid's cells at once."""

from __future__ import annotations

import json
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from sudokulens.puzzle.rules import ordinary
from sudokulens.puzzle.shape import Shape, shape_of
from sudokulens.solvers.verdict import clashes
from sudokulens.vision.arrays import Floats, Mask
from sudokulens.vision.board.alphabet import Alphabet, possible_alphabets, with_zeros_as_blanks
from sudokulens.vision.board.tokens import board_tokens
from sudokulens.vision.cells.scores import CellScores
from sudokulens.vision.locate.locator import LocatedGrid
from sudokulens.vision.locate.mesh import Mesh
from sudokulens.vision.network import NetworkLoader, OnnxNetwork
from sudokulens.vision.sources.picture import Picture

EMPTY, NOTE, SYMBOL, HIDDEN = range(4)  # what a cell holds
# Signs of rules that add to the ordinary ones, in words that can follow "it has".
SIGNS_IN_CELLS = "cages, lines or other signs in its cells"
SIGNS = (None, SIGNS_IN_CELLS, "a line along a diagonal", "a shaded diagonal", "shaded windows")


class BoardInput(NamedTuple):
    """The tokens of one grid, and what was worked out on the way to them."""

    tokens: Floats
    shape: Shape  # with the boxes as they lie once the symbols stand upright
    scores: CellScores
    alphabets: list[Alphabet | None]
    is_cut_off: Mask
    boxes: str  # what the locator saw of them: "regular", "irregular" or "none"


class BoardOutputs(NamedTuple):
    """The network's outputs by their names in the model. All but `sharpness` are logits.

    Roles go together: if one blue digit is an entry, so are the others. So the network weighs
    three hypotheses. Two are ways to split the symbols, and in the last all of them are clues.
    """

    contents: Floats  # cells x 4: EMPTY, NOTE, SYMBOL or HIDDEN
    sharpness: Floats  # cells: the power that makes the symbols' probabilities as sure as is right
    entries: Floats  # cells x 2: that a symbol there is an entry, under the first two hypotheses
    hypotheses: Floats  # 3
    alphabets: Floats  # one for each of `ALPHABET_KINDS`
    signs: Floats  # one for each of `SIGNS`
    verdicts: Floats  # 2: that it is a Sudoku, and that its boxes are irregular


@dataclass(frozen=True)
class BoardThresholds:
    """The probabilities in board.json, from which the network's outputs count."""

    # These two depend on `BoardInput.boxes`, which the network isn't told. From the second, the
    # rules are read.
    sudoku: dict[str, float]
    irregular_boxes: dict[str, float]
    unread_variant: float  # by the rules network: that a grid whose rules can't be read is a Sudoku
    most_repeated: float  # the share of a Sudoku's symbols that repeat in a row, or in a column
    signs: float
    second_ink: float  # no probability, but a difference of hue, as in `ink_features`
    note: float  # that a cell has pencil marks, from which they are read
    # That each of a cell's marks is read right. Below the first, a screen's marks are flagged and a
    # photo's are left out. Below the second, a photo's are flagged.
    legible_mark: float
    sure_mark_in_photo: float


class BoardReader:
    """The network board.onnx in the folder `models`, with the thresholds beside it."""

    def __init__(self, models: Path, load: NetworkLoader = OnnxNetwork) -> None:
        self._network = load(models / "board.onnx", 1)  # It is too small to gain from threads.
        self.thresholds = BoardThresholds(**json.loads((models / "board.json").read_bytes()))

    def run(self, tokens: Floats) -> BoardOutputs:
        outputs = self._network.run(tokens[None], BoardOutputs._fields)
        return BoardOutputs(*(output[0] for output in outputs))


def board_input(picture: Picture, grid: LocatedGrid, scores: CellScores) -> BoardInput:
    values = with_zeros_as_blanks(scores.glyphs, scores.values, grid.shape.size)
    scores = replace(scores, values=values)
    shape = _upright_shape(grid, scores)
    alphabets = possible_alphabets(scores.glyphs, values, grid.shape.size)
    is_cut_off = np.zeros(len(values), bool)
    is_cut_off[scores.mesh.cells_outside(*picture.grey.shape[::-1])] = True
    tokens = board_tokens(picture, shape, scores, alphabets, is_cut_off)
    boxes = "irregular" if grid.is_irregular else "regular" if grid.shows_boxes else "none"
    return BoardInput(tokens, shape, scores, alphabets, is_cut_off, boxes)


def _upright_shape(grid: LocatedGrid, scores: CellScores) -> Shape:
    """Return the shape with its boxes lying as they do once the symbols stand upright."""
    ways = [grid.shape, shape_of(grid.shape.box_columns, grid.shape.box_rows)]
    if ways[0] == ways[1]:
        return grid.shape
    if _is_transposed(grid.mesh, scores.mesh):
        ways.reverse()
    if grid.shows_boxes:
        return ways[0]
    glyphs = scores.values.argmax(axis=1).tolist()
    return min(ways, key=lambda way: len(clashes(ordinary(way), glyphs)))


def _is_transposed(before: Mesh, after: Mesh) -> bool:
    """Whether the first row of one is a column of the other."""
    first, second = (
        np.linalg.norm(before.corners - corner, axis=1).argmin() for corner in after.corners[:2]
    )
    return {first, second} in ({0, 3}, {1, 2})
