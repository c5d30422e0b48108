"""Draws a reading into its picture, each cell in its own perspective."""

from __future__ import annotations

import cv2
import numpy as np
from PIL import Image

from sudokulens.drawing.stencils import flag_stencil, symbol_stencil
from sudokulens.puzzle.shape import shape_of
from sudokulens.solvers.verdict import clashing_cells
from sudokulens.vision.arrays import Floats, Pixels
from sudokulens.vision.deciding import PictureReading

Colour = tuple[int, int, int]

INK_ON_LIGHT: Colour = (12, 60, 200)
INK_ON_DARK: Colour = (140, 225, 255)
CORRECTED: Colour = (240, 130, 0)
DOUBTFUL: Colour = (225, 25, 60)
_SUPERSAMPLING = 2
_DARK_PAPER = 88
_LEEWAY = 25  # A shadow must go this far past _DARK_PAPER before one board gets two inks.


def draw_reading(image: Image.Image, reading: PictureReading) -> None:
    """Fill the empty cells if the reading is solved, and flag the cells that need a look."""
    mesh, shape = reading.mesh, shape_of(*reading.box)
    side = int(np.clip(_SUPERSAMPLING * mesh.cell_side, 64, 1024))
    if reading.status == "solved" and reading.solution:
        pairs = enumerate(zip(reading.givens, reading.entries, strict=True))
        empty = [cell for cell, pair in pairs if pair == (".", ".")]
        papers = [_paper_brightness(image, mesh.cell_corners(cell)) for cell in empty]
        for cell, ink in zip(empty, _inks(papers), strict=True):
            _paint(
                image, symbol_stencil(reading.solution[cell], side), mesh.cell_corners(cell), ink
            )
    flags = dict.fromkeys(clashing_cells(reading), ("!", DOUBTFUL))
    flags |= {shape.cell_named(name): ("?", DOUBTFUL) for name in reading.uncertain}
    for change in reading.corrected:
        flags[shape.cell_named(change["cell"])] = (change["now"].replace(".", "x"), CORRECTED)
    for cell, (label, colour) in flags.items():
        _paint(image, flag_stencil(label, side), mesh.cell_corners(cell), colour)


def _paper_brightness(image: Image.Image, corners: Floats) -> float:
    middle = (corners + corners.mean(axis=0)) / 2
    points = np.clip(middle, 0, np.array(image.size) - 1).astype(int).tolist()
    colours = np.array([image.getpixel((x, y)) for x, y in points])
    return float(np.median(colours @ (0.299, 0.587, 0.114)))


def _inks(papers: list[float]) -> list[Colour]:
    if not papers:
        return []
    dark_below = _DARK_PAPER + (_LEEWAY if np.median(papers) < _DARK_PAPER else -_LEEWAY)
    return [INK_ON_DARK if paper < dark_below else _dimmed(paper) for paper in papers]


def _dimmed(paper: float) -> Colour:
    """Blue ink, darker in poor light as real ink would be."""
    light = min(1, paper / 190) ** 1.3
    red, green, blue = INK_ON_LIGHT
    return round(red * light), round(green * light), round(blue * light**0.5)


def _paint(image: Image.Image, stencil: Pixels, corners: Floats, colour: Colour) -> None:
    low = np.maximum(np.floor(corners.min(axis=0)), 0).astype(int)
    high = np.minimum(np.ceil(corners.max(axis=0)) + 1, image.size).astype(int)
    if (high <= low).any():
        return
    square = np.array([[0, 0], [1, 0], [1, 1], [0, 1]], np.float32) * len(stencil) - 0.5
    target = ((corners - low + 0.5) * _SUPERSAMPLING - 0.5).astype(np.float32)
    perspective = cv2.getPerspectiveTransform(square, target)
    mask = cv2.warpPerspective(stencil, perspective, ((high - low) * _SUPERSAMPLING).tolist())
    image.paste(colour, (int(low[0]), int(low[1])), Image.fromarray(mask).reduce(_SUPERSAMPLING))
