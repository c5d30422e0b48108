"""Draws a hint into the player's own picture, and no more than its level tells."""

from __future__ import annotations

from functools import partial

import numpy as np
from PIL import Image, ImageDraw

from sudokulens.drawing.overlay import DOUBTFUL, Colour, paint_cell, write_answers
from sudokulens.drawing.stencils import frame_stencil, struck_stencil, wash_stencil
from sudokulens.puzzle.svg import mark_place
from sudokulens.tutor.steps import Candidates, Step
from sudokulens.vision.arrays import Floats
from sudokulens.vision.decide.verdict import PictureReading

_WASH: Colour = (255, 205, 0)
_PATTERN: Colour = (0, 160, 70)
_LINK: Colour = (150, 60, 220)


def draw_hint(image: Image.Image, reading: PictureReading, step: Step) -> None:
    """Draw what the step holds into `image`: its units, cells, links and result."""
    shape = reading.shape
    if not step.cells or not step.eliminations:
        for cell in reading.all_rules.cells_in(step.units):
            paint_cell(image, reading, cell, wash_stencil, _WASH)
    for name in step.cells:
        paint_cell(image, reading, shape.cell_named(name), frame_stencil, _PATTERN)
    pen, weight = ImageDraw.Draw(image), max(1, round(reading.mesh.cell_side / 22))
    for link in step.links:
        ends = (_middle(reading, link["start"]), _middle(reading, link["end"]))
        count = 1 if link["strong"] else int(np.linalg.norm(ends[1] - ends[0]) / weight / 3) | 1
        points = np.linspace(*ends, count + 1)
        for dash in points.reshape(-1, 4).tolist():
            pen.line(dash, _LINK, weight)
    placed = {shape.cell_named(name): reading.symbols.index(s) for name, s in step.placements}
    write_answers(image, reading, {cell: reading.glyphs[digit] for cell, digit in placed.items()})
    for name, symbol in step.eliminations:
        cell, digit = shape.cell_named(name), reading.symbols.index(symbol)
        if cell not in placed:
            stencil = partial(struck_stencil, reading.glyphs[digit], mark_place(shape, digit))
            paint_cell(image, reading, cell, stencil, DOUBTFUL)


def _middle(reading: PictureReading, node: Candidates) -> Floats:
    """Return the mean (x, y) in the picture of the candidates' pencil marks."""
    shape, points = reading.shape, []
    for name, symbol in node:
        corners = reading.mesh.cell_corners[shape.cell_named(name)]
        across, down = mark_place(shape, reading.symbols.index(symbol))
        points.append(
            corners[0] + (corners[1] - corners[0]) * across + (corners[3] - corners[0]) * down
        )
    return np.asarray(np.mean(points, axis=0))
