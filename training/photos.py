"""The real training photos, split by puzzle so that none is on both sides."""

from __future__ import annotations

import json
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import cv2
import numpy as np
from PIL import Image

from sudokulens.puzzle.rules import CLASSIC_RULES
from sudokulens.puzzle.shape import CLASSIC
from sudokulens.solvers.engine import search
from sudokulens.vision.arrays import Floats, Integers, Pixels
from sudokulens.vision.cells.cutting import board_contrast, cut_cells, normalise_cells
from sudokulens.vision.locate.mesh import Mesh
from sudokulens.vision.network import BUNDLED_MODELS, OnnxNetwork
from training.data import data_folder
from training.labels import HANDWRITTEN, PRINTED, UNKNOWN
from training.samples import CellLabels, CellSamples, cells_of
from training.synthetic import camera
from training.synthetic.board import DrawnBoard
from training.synthetic.content import Content
from training.synthetic.dice import Dice
from training.synthetic.placement import Placement
from training.synthetic.playing import marked_up, stylus_layer

FOLDERS = ("wicht-train", "kubiesa-train")
_HELD_BACK_ONE_IN = 4


@dataclass(frozen=True)
class Photo:
    """A labelled 9x9 photo: its (4, 2) corners, and each cell's class, writer and notes.

    `marked` is 1 for a cell with pencil marks, whose digits are not labelled.
    """

    path: Path
    corners: Floats
    classes: Integers
    writers: Integers
    marked: Integers

    def grey(self) -> Pixels:
        """Return the pixels as stored, without EXIF rotation, as the corners are labelled."""
        with Image.open(self.path) as image:
            return np.asarray(image.convert("L"))

    def truth(self) -> CellLabels:
        """Return the labels. The bundled model gives the places."""
        crops = cut_cells(self.grey(), self.mesh())
        [places] = _bundled_cells().run(normalise_cells(crops, board_contrast(crops)), ["place"])
        return CellLabels(self.classes, self.writers, self.marked, np.zeros(81, int), places)

    def mesh(self) -> Mesh:
        return Mesh.within(self.corners)


@cache
def _bundled_cells() -> OnnxNetwork:
    return OnnxNetwork(BUNDLED_MODELS / "cells.onnx", threads=1)


def photos(*, held_back: bool) -> Iterator[Photo]:
    """Yield the photos for training or, if `held_back`, those kept for calibration."""
    for name in FOLDERS:
        folder = data_folder() / "pictures" / name
        for line in (folder / "labels.jsonl").read_text(encoding="utf-8").splitlines():
            row = json.loads(line)
            grid = row["grids"][0]
            givens, entries = _values(grid["givens"]), _values(grid.get("entries", "." * 81))
            if not grid.get("corners") or _is_held_back(givens) != held_back:
                continue
            writers = np.select([givens > 0, entries > 0], [PRINTED, HANDWRITTEN], UNKNOWN)
            if "roles-unlabelled" in row["tags"]:
                writers[:] = UNKNOWN
            marked = np.where(givens + entries > 0, UNKNOWN, 0)
            marked[[CLASSIC.cell_named(name) for name in grid.get("marked_cells", ())]] = 1
            corners = np.array(grid["corners"])
            yield Photo(folder / row["file"], corners, givens + entries, writers, marked)


def photo_cells(photo: Photo, seed: str) -> Iterator[CellSamples]:
    """Yield the photo's cells, from a copy that is scaled and degraded differently by seed.

    A photo without handwriting gives two more sets, with its empty cells filled in by stylus.
    """
    dice = Dice(f"{photo.path.name} {seed}")
    grey, mesh, is_unplayed = photo.grey(), photo.mesh(), photo.path.parent.name == "wicht-train"
    as_found = photo.truth()
    zoom = min(1, dice.uniform(20, 56) / mesh.cell_side)
    copy = cv2.resize(grey, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA)
    if not is_unplayed and dice.chance(0.5):  # These are sharp.
        copy = camera.expose(dice, copy / np.float32(255), 0.6 * zoom * mesh.cell_side)
    yield cells_of(dice, copy, mesh.scaled(zoom), as_found)
    for _ in range(2 * is_unplayed):
        zoom = min(1, dice.uniform(36, 60) / mesh.cell_side)
        copy = cv2.resize(grey, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA)
        scaled = mesh.scaled(zoom)
        copy, truth = filled_in(dice, copy, scaled, as_found)
        yield cells_of(dice, copy, scaled, truth)


def filled_in(dice: Dice, grey: Pixels, mesh: Mesh, truth: CellLabels) -> tuple[Pixels, CellLabels]:
    """Return the photo with most of its empty cells filled in by stylus, and its new labels."""
    cell, share = 1.2 * mesh.cell_side, dice.uniform(0.8, 2)
    entries = [
        0 if clue or not dice.chance(share) else dice.randint(1, 9) for clue in truth.classes
    ]
    content = Content(CLASSIC, truth.classes.tolist(), entries)
    board = DrawnBoard(np.empty((round(9 * cell),) * 2), Placement(0, 0, cell, cell), content)
    flat = np.array([[0, 0], [9, 0], [9, 9], [0, 9]], np.float32) * cell - 0.5
    perspective = cv2.getPerspectiveTransform(flat, mesh.corners.astype(np.float32))
    cover = cv2.warpPerspective(
        stylus_layer(dice, board, felt_tip=True), perspective, grey.shape[::-1]
    )
    written = board.classes > 0
    return marked_up(dice, grey, cover), truth._replace(
        classes=truth.classes + board.classes,
        writers=np.where(written, HANDWRITTEN, truth.writers),
        places=np.where(written[:, None], board.places, truth.places),
    )


def _values(line: str) -> Integers:
    return np.array([int(symbol) for symbol in line.replace(".", "0")])


def _is_held_back(values: Integers) -> bool:
    """Decide by the solution, which two photos of one puzzle share however far it was played."""
    solution = search(CLASSIC_RULES, values.tolist()).only_solution or values.tolist()
    return zlib.crc32(bytes(solution)) % _HELD_BACK_ONE_IN == 0
