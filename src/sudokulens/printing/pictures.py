"""A clean picture of a board that came from text, for an answer or a hint to be drawn into."""

from __future__ import annotations

from dataclasses import fields

import numpy as np
from PIL import Image

from sudokulens.drawing.sums import TOP_LEFT
from sudokulens.printing.boards import board_as_it_stands
from sudokulens.printing.fonts import Fonts
from sudokulens.printing.grids import Grid
from sudokulens.printing.pdf_pages import picture_of
from sudokulens.printing.shapes import GREY, Page, Texts
from sudokulens.puzzle.geometry import Rectangle, corner_labels
from sudokulens.puzzle.results import Reading
from sudokulens.vision.decide.verdict import PictureReading
from sudokulens.vision.locate.mesh import Mesh

_CELL, _MARGIN, _NUMBER_SIZE = 40, 28, 11  # in points
_ENTRY_INK = "#0b7a6b"  # The answers that are drawn in later are blue.


def clean_picture(reading: Reading) -> tuple[Image.Image, PictureReading]:
    """Return an RGB image of the board with numbered lines, and the reading as it lies there."""
    count = reading.shape.side
    side, area = count * _CELL + 2 * _MARGIN, Rectangle(_MARGIN, _MARGIN, *[count * _CELL] * 2)
    numbers = []
    for line in range(count):
        middle = _MARGIN + (line + 0.5) * _CELL
        numbers += [(place, str(line + 1)) for place in ((middle, 19), (15, middle + 4))]
    grid = Grid(board_as_it_stands(reading, entries=True), area)
    elements = [*grid.elements(_ENTRY_INK), Texts(numbers, _NUMBER_SIZE, GREY)]
    image = picture_of(Page(side, side, elements, "A Sudoku"), Fonts())
    lines = (_MARGIN + _CELL * np.arange(count + 1)) * image.width / side - 0.5
    return image, PictureReading(
        **{each.name: getattr(reading, each.name) for each in fields(Reading)},
        mesh=Mesh.square(lines),
        picture_size=image.size,
        sum_corner=TOP_LEFT if corner_labels(reading.all_rules) else None,
    )
