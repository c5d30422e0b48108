"""Draws a hint into the player's own picture, and no more than its level tells."""

from __future__ import annotations

from functools import partial

import numpy as np
from PIL import Image, ImageDraw

from sudokulens.drawing.overlay import DOUBTFUL, Colour, paint_cell, write_answers
from sudokulens.drawing.stencils import frame_stencil, struck_stencil, wash_stencil
from sudokulens.drawing.sums import place_of_mark, sum_area
from sudokulens.tutor.steps import Candidates, Step
from sudokulens.vision.arrays import Floats
from sudokulens.vision.decide.verdict import PictureReading

_WASH: Colour = (255, 205, 0)
_PATTERN: Colour = (0, 160, 70)
_LINK: Colour = (150, 60, 220)
_MARK_RADIUS, _MARK_RADIUS_BY_A_SUM = 0.18, 0.13  # in cells


def draw_hint(image: Image.Image, reading: PictureReading, step: Step) -> None:
    """Draw what the step holds into `image`: its units, cells, links and result."""
    shape = reading.shape
    if not step.cells or not step.eliminations:
        for cell in reading.all_rules.cells_in(step.units):
            paint_cell(image, reading, cell, wash_stencil, _WASH, over_sums=True)
    for name in step.cells:
        paint_cell(image, reading, shape.cell_named(name), frame_stencil, _PATTERN)
    if step.links:
        image.paste(_LINK, mask=_links(image.size, reading, step))
    placed = {shape.cell_named(name): reading.symbols.index(s) for name, s in step.placements}
    write_answers(image, reading, {cell: reading.glyphs[digit] for cell, digit in placed.items()})
    radius = _MARK_RADIUS_BY_A_SUM if reading.sum_corner else _MARK_RADIUS
    for name, symbol in step.eliminations:
        cell, digit = shape.cell_named(name), reading.symbols.index(symbol)
        if cell not in placed:
            place = place_of_mark(reading, digit)
            stencil = partial(struck_stencil, reading.glyphs[digit], place, radius)
            paint_cell(image, reading, cell, stencil, DOUBTFUL)


def _links(size: tuple[int, int], reading: PictureReading, step: Step) -> Image.Image:
    """Return a mask of the step's links, solid or dashed, which stop short of any sums."""
    mask = Image.new("1", size)
    pen, weight = ImageDraw.Draw(mask), max(1, round(reading.mesh.cell_side / 22))
    for link in step.links:
        ends = (_middle(reading, link["start"]), _middle(reading, link["end"]))
        count = 1 if link["strong"] else int(np.linalg.norm(ends[1] - ends[0]) / weight / 3) | 1
        points = np.linspace(*ends, count + 1)
        for dash in points.reshape(-1, 4).tolist():
            pen.line(dash, 1, weight)
    if reading.sum_corner:
        left, top, width, height = sum_area(reading.sum_corner)
        right, bottom = left + width, top + height
        outline = (left, top), (right, top), (right, bottom), (left, bottom)
        for cell in range(reading.shape.cell_count):
            pen.polygon([_point(reading, cell, *place).tolist() for place in outline], 0)
    return mask


def _middle(reading: PictureReading, node: Candidates) -> Floats:
    """Return the mean (x, y) in the picture of the candidates' pencil marks."""
    points = []
    for name, symbol in node:
        place = place_of_mark(reading, reading.symbols.index(symbol))
        points.append(_point(reading, reading.shape.cell_named(name), *place))
    return np.asarray(np.mean(points, axis=0))


def _point(reading: PictureReading, cell: int, across: float, down: float) -> Floats:
    """Return the (x, y) in the picture of a place in a cell."""
    first, right, _, below = reading.mesh.cell_corners[cell]
    return np.asarray(first + (right - first) * across + (below - first) * down)
