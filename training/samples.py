"""Cuts labelled cells from rendered scenes and photos, to train the cell networks on."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from sudokulens.vision.arrays import Floats, Integers, Mask, Pixels
from sudokulens.vision.cells.cutting import (
    CROP_SIDE,
    MARKS_SIDE,
    board_contrast,
    cut_as_type,
    cut_cells,
    cut_close_ups,
    cut_squares,
    type_contrast,
)
from sudokulens.vision.locate.mesh import Mesh
from training.labels import EMPTY, HANDWRITTEN, HIDDEN, UNKNOWN
from training.synthetic.content import (
    mixed_font_sheet,
    notes_sheet,
    practice_sheet,
    random_content,
)
from training.synthetic.dice import Dice
from training.synthetic.page import MEDIA
from training.synthetic.scene import Scene, render_scene

EMPTIES_KEPT = 0.6  # the share of the empty cells, which are many and easy
_MAX_CELLS = 140  # of one board
_SMALLEST_MARK = 5.5  # in pixels of height
_USUAL_PLACE = (0, 0, 0.55)


class CellLabels(NamedTuple):
    """A row for each cell, with the values of training/labels.py.

    `marked` (has pencil marks) and `decorated` (has a variant's sign) are 0, 1 or UNKNOWN. `places`
    is (cells, 3): each symbol's x and y offset and its height, in cells.
    """

    classes: Integers
    writers: Integers
    marked: Integers
    decorated: Integers
    places: Floats


class CellSamples(NamedTuple):
    """The fields of `CellLabels`, and each cell's (side, side) crops with their contrast.

    `crops` show the whole cell, and `type_crops` are cut to the size of the board's print.
    `close_ups` are cut to the symbol, and have a row only for each cell that has one.
    """

    crops: Pixels
    contrast: Floats
    classes: Integers
    writers: Integers
    marked: Integers
    decorated: Integers
    places: Floats
    type_crops: Pixels
    type_contrast: Floats
    close_ups: Pixels

    @property
    def has_symbol(self) -> Mask:
        return _is_symbol(self.classes)

    @property
    def classes_on_board(self) -> Integers:
        """The classes for the print network, to which a cell with pencil marks is empty.

        Seen alone, a mark in the middle of a cell counts as a symbol. At the scale of the board's
        print it is too small for one.
        """
        return np.where(self.marked == 1, EMPTY, self.classes)


class MarkSamples(NamedTuple):
    """(cells, MARKS_SIDE, MARKS_SIDE) crops, and (cells, 9) flags of the digits marked in them."""

    mark_crops: Pixels
    marks: Floats


def cell_sample(seed: str) -> tuple[CellSamples, MarkSamples]:
    """Render one random board, and return the samples of its cells and of its pencil marks."""
    dice = Dice(seed)
    content, medium = random_content(dice, other_sizes=0.27), dice.weighted(MEDIA)
    if dice.chance(0.09):
        content, medium = practice_sheet(dice), dice.choice(["paper", "stylus"])
    elif dice.chance(0.14):
        content, medium = mixed_font_sheet(dice), dice.choice(["paper", "document", "app"])
    size = content.shape.size
    cell = dice.triangular(20, 64, 44) if medium == "app" else dice.triangular(13, 54, 30)
    cell *= min(1, (9 / size) ** 0.5)
    side = int(cell * (size + (6 if medium == "terminal" else 2.5)) / 4) * 4
    scene = render_scene(dice, content, side, cell, crowded=False, medium=medium, obstruction=0.22)
    board = scene.page.boards[0]
    mesh, classes = scene.mesh(board), scene.classes(board)
    truth = CellLabels(
        classes,
        np.where(classes == HIDDEN, UNKNOWN, board.writers),
        np.where(classes == HIDDEN, UNKNOWN, board.marks.any(axis=1)),
        np.where(classes == HIDDEN, UNKNOWN, board.decorated),
        board.places,
    )
    return cells_of(dice, scene.pixels, mesh, truth), _marks(dice, scene, mesh, classes)


def note_sample(seed: str) -> MarkSamples:
    """Render a careful photo of handwritten notes, and return their samples."""
    dice = Dice(seed)
    cell = dice.uniform(36, 60)
    side = int(cell * 10.5 / 4) * 4
    scene = render_scene(dice, notes_sheet(dice), side, cell, crowded=False, careful=True)
    board = scene.page.boards[0]
    return _marks(dice, scene, scene.mesh(board), scene.classes(board))


def cells_of(dice: Dice, grey: Pixels, mesh: Mesh, truth: CellLabels) -> CellSamples:
    """Return a random part of the cells, cut with small errors like a locator's."""
    placed = jittered(dice, mesh)
    crops = cut_cells(grey, placed)
    contrast = np.full(len(crops), board_contrast(crops), np.float32)
    chances = np.where(truth.classes == EMPTY, EMPTIES_KEPT, 1) * min(1, _MAX_CELLS / len(crops))
    keep = dice.numpy.random(len(crops)) < chances
    keep[mesh.cells_outside(grey.shape[1], grey.shape[0])] = False
    symbols = np.flatnonzero(keep & _is_symbol(truth.classes))
    close_ups = np.zeros((0, CROP_SIDE, CROP_SIDE), np.uint8)
    if len(symbols):
        places = truth.places[symbols].astype(float)
        places[:, :2] += dice.numpy.normal(0, 0.05, (len(places), 2)) * places[:, 2:]
        places[:, 2] *= dice.numpy.lognormal(0, 0.08, len(places))
        close_ups = cut_close_ups(grey, mesh, symbols, places)
    moved = (mesh.cell_axes[:, 0] - placed.cell_axes[:, 0])[:, None] @ np.linalg.inv(
        placed.cell_axes[:, 1:]
    )
    offsets = truth.places + np.pad(moved[:, 0], ((0, 0), (0, 1)))
    moved_truth = truth._replace(places=offsets.astype(np.float32))
    columns = (crops, contrast, *moved_truth, *_as_type(dice, grey, mesh, truth))
    return CellSamples._make([*(column[keep] for column in columns), close_ups])


def _as_type(dice: Dice, grey: Pixels, mesh: Mesh, truth: CellLabels) -> tuple[Pixels, Floats]:
    """Return every cell cut to the size of the board's print, and the contrast for each."""
    symbols = _is_symbol(truth.classes) & (truth.marked != 1)
    printed = symbols & (truth.writers != HANDWRITTEN)
    usual = printed if printed.any() else symbols
    place = np.median(truth.places[usual], axis=0) if usual.any() else np.array(_USUAL_PLACE)
    place = (place + dice.numpy.normal(0, (0.02, 0.02, 0))) * (1, 1, dice.lognormvariate(0, 0.06))
    crops = cut_as_type(grey, jittered(dice, mesh, 0.8), np.arange(len(symbols)), place)
    contrast = type_contrast(crops[usual] if usual.any() else crops)
    return crops, np.full(len(crops), contrast, np.float32)


def _marks(dice: Dice, scene: Scene, mesh: Mesh, classes: Integers) -> MarkSamples:
    board = scene.page.boards[0]
    marked = np.asarray(board.marks.any(axis=1))
    smallest = _SMALLEST_MARK * (1.6 if (board.writers == HANDWRITTEN).any() else 1)
    some_empty = (classes == EMPTY) & (dice.numpy.random(len(marked)) < 0.1)
    keep = (marked | some_empty) & (classes != HIDDEN)
    keep[mesh.cells_outside(*scene.pixels.shape)] = False
    is_too_small = board.mark_height * mesh.cell_side < smallest
    if board.size > 9 or is_too_small or not (keep & marked).any():
        return MarkSamples(np.zeros((0, MARKS_SIDE, MARKS_SIDE), np.uint8), board.marks[:0])
    placed = jittered(dice, mesh, 0.45)
    return MarkSamples(
        cut_squares(scene.pixels, placed, np.flatnonzero(keep), MARKS_SIDE), board.marks[keep]
    )


def _is_symbol(classes: Integers) -> Mask:
    return np.asarray((classes != EMPTY) & (classes != HIDDEN))


def jittered(dice: Dice, mesh: Mesh, strength: float = 1) -> Mesh:
    """Return the mesh with random errors like a locator's."""
    error = dice.numpy.normal(0, dice.log_uniform(0.01, 0.075), mesh.nodes.shape)
    error += dice.numpy.normal(0, 0.03, 2)
    return Mesh(mesh.nodes + error * strength * mesh.cell_side, mesh.gutters)


def joined(parts: list[CellSamples]) -> CellSamples:
    return CellSamples(*(np.concatenate(column) for column in zip(*parts, strict=True)))
