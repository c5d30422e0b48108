"""Saves what each stage saw, to show why a picture was read as it was."""

from __future__ import annotations

import csv
from pathlib import Path

import cv2
import numpy as np
from PIL import Image

from sudokulens.puzzle.board import text_of
from sudokulens.vision.arrays import Pixels
from sudokulens.vision.board.sighting import Sighting
from sudokulens.vision.cells.cutting import CROP_SIDE, board_contrast, flatten, normalise_cells
from sudokulens.vision.locate.mesh import cell_mask

_LONGEST_SIDE = 1600  # of outline.png
_FLAT_PITCH, _FLAT_MARGIN = 64, 8  # in pixels
_MESH_COLOUR, _FIRST_CORNER_COLOUR = (0, 200, 0), (255, 0, 0)
_INPUT_ZERO, _INPUT_UNIT = 160, 40  # the grey levels in which a network's input is shown


def save_stages(
    folder: Path, grey: Pixels, sightings: list[Sighting], stages: dict[str, Pixels]
) -> None:
    """Write the `stages`' pictures, the outlines, and each grid's flat view, crops and scores."""
    folder.mkdir(parents=True, exist_ok=True)
    for number, (name, picture) in enumerate(stages.items(), 1):
        Image.fromarray(picture).save(folder / f"stage{number}-{name}.png")
    Image.fromarray(_outlined(grey, sightings)).save(folder / "outline.png")
    for number, sighting in enumerate(sightings, 1):
        flat = flatten(grey, sighting.mesh, _FLAT_PITCH, _FLAT_MARGIN)
        Image.fromarray(flat).save(folder / f"grid{number}-flat.png")
        Image.fromarray(_network_input(sighting)).save(folder / f"grid{number}-cells.png")
        _save_scores(folder / f"grid{number}-cells.csv", sighting)


def _outlined(grey: Pixels, sightings: list[Sighting]) -> Pixels:
    """Return the picture in RGB, with each mesh drawn in and a dot at the corner of its r1c1."""
    picture = Image.fromarray(grey)
    picture.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE))
    canvas = np.array(picture.convert("RGB"))
    for sighting in sightings:
        nodes = (sighting.mesh.nodes * picture.width / grey.shape[1]).round().astype(np.int32)
        lines = [np.ascontiguousarray(line) for line in (*nodes, *nodes.swapaxes(0, 1))]
        cv2.polylines(canvas, lines, False, _MESH_COLOUR, 1, cv2.LINE_AA)
        cv2.circle(canvas, nodes[0, 0].tolist(), 7, _FIRST_CORNER_COLOUR, -1, cv2.LINE_AA)
    return canvas


def _network_input(sighting: Sighting) -> Pixels:
    """Return the cells as the cell network was given them, laid out as the board."""
    size = sighting.mesh.size
    cells = normalise_cells(sighting.scores.crops, board_contrast(sighting.scores.crops))
    shades = np.clip(_INPUT_ZERO + _INPUT_UNIT * cells, 0, 255).astype(np.uint8)
    rows = np.zeros((size, size, CROP_SIDE, CROP_SIDE), np.uint8)
    rows[cell_mask(size)] = shades[:, 0]
    return np.block([[np.pad(cell, 1) for cell in row] for row in rows])


def _save_scores(path: Path, sighting: Sighting) -> None:
    evidence, scores = sighting.evidence, sighting.scores
    table = np.column_stack([evidence.values, scores.hidden, evidence.entry_probability])
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.writer(file)
        writer.writerow(["cell", "seen", "empty", *evidence.symbols, "hidden", "entry"])
        for cell, symbol in enumerate(text_of(evidence.digits, evidence.symbols)):
            writer.writerow([evidence.shape.cell_name(cell), symbol, *table[cell].round(4)])
