"""A printed board without its digits: lines, tiles and shading."""

from __future__ import annotations

from itertools import product

import numpy as np

from sudokulens.puzzle.shape import Shape
from sudokulens.vision.arrays import Floats
from training.synthetic.dice import Dice
from training.synthetic.ink import bar, frame
from training.synthetic.placement import Placement, Tones


def draw_empty_board(
    dice: Dice,
    canvas: Floats,
    place: Placement,
    shape: Shape,
    tones: Tones,
    shaded: list[int],
    is_plain: bool = False,
) -> bool:
    """Draw the board's lines and shading, and return whether its boxes can be seen.

    `shaded` is empty, or else not 0 for each cell to shade. A board that `is_plain` gets no
    shading.
    """
    size = shape.size
    if dice.chance(0.08):
        surround = tones.between(dice.uniform(0.1, 1))
        bar(canvas, *place.box(0, 0, size, size, -dice.uniform(0.1, 0.7)), surround)
    bar(canvas, *place.box(0, 0, size, size), tones.paper)
    boxes_shaded = not is_plain and _shade(dice, canvas, place, shape, tones, shaded)
    if dice.chance(0.03):
        _tile(dice, canvas, place, shape, tones)
        return True
    boxes_ruled = draw_lines(dice, canvas, place, shape, tones, on_screen=False)
    return boxes_ruled or boxes_shaded


def _shade(
    dice: Dice,
    canvas: Floats,
    place: Placement,
    shape: Shape,
    tones: Tones,
    shaded: list[int],
) -> bool:
    """Shade some cells, and return whether the shading shows the boxes."""
    size = shape.size
    shade = tones.between(dice.uniform(0.08, 0.42))
    boxes_shaded = not shaded and dice.chance(0.2)
    odd = dice.randrange(2)
    scattered = dice.choice([0.04, 0.04, 0.2]) if dice.chance(0.25) else 0
    for row, column in product(range(size), repeat=2):
        if (
            (boxes_shaded and (row // shape.box_rows + column // shape.box_columns) % 2 == odd)
            or (shaded and shaded[row * size + column])
            or dice.chance(scattered)
        ):
            bar(canvas, *place.box(column, row), shade)
    if dice.chance(0.04):
        cloud = np.clip(
            dice.smooth_noise(canvas.shape, place.cell_width * dice.uniform(1, 3)), 0, 1
        )
        canvas += (shade - canvas) * cloud * (np.abs(canvas - tones.paper) < 0.01)
    return boxes_shaded


def _tile(dice: Dice, canvas: Floats, place: Placement, shape: Shape, tones: Tones) -> None:
    gap, grout = dice.uniform(0.03, 0.08), tones.between(dice.choice([-0.2, 0.2, 0.4, 0.9]))
    for row, column in product(range(shape.size), repeat=2):
        frame(canvas, place.box(column, row, inset=gap), gap * place.cell_width + 0.5, grout)
    gap += dice.uniform(0.03, 0.07)
    for row in range(0, shape.size, shape.box_rows):
        for column in range(0, shape.size, shape.box_columns):
            box = place.box(column, row, shape.box_columns, shape.box_rows, gap)
            frame(canvas, box, gap * place.cell_width + 0.5, grout)


def draw_lines(
    dice: Dice, canvas: Floats, place: Placement, shape: Shape, tones: Tones, on_screen: bool
) -> bool:
    """Draw the board's lines, and return whether those between boxes stand out."""
    size, side = shape.size, place.cell_width
    thin = side * dice.log_uniform(0.012, 0.05)
    uniform = size == 9 and dice.chance(0.08)
    thick = thin if uniform else min(0.15 * side, max(0.03 * side, thin * dice.uniform(1.5, 4)))
    thick_ink = tones.between(dice.uniform(0.15 if on_screen else 0.7, 1.05))
    faintness = 1 if uniform or dice.chance(0.5) else dice.uniform(0.2, 1)
    thin_ink = tones.paper + (thick_ink - tones.paper) * faintness
    left, top, right, bottom = place.box(0, 0, size, size)
    dashes = dice.uniform(0.08, 0.25) * side if not uniform and dice.chance(0.05) else 0
    before = canvas.copy() if dashes else canvas
    for line in range(1, size):
        x, y = place.at(line, line)
        bar(canvas, x - thin / 2, top, x + thin / 2, bottom, thin_ink)
        bar(canvas, left, y - thin / 2, right, y + thin / 2, thin_ink)
    if dashes:
        rows, columns = np.arange(len(canvas))[:, None], np.arange(canvas.shape[1])
        gaps = (rows + columns) % (dashes + 1) < dashes / 2
        canvas[gaps] = before[gaps]
    doubled = not uniform and dice.chance(0.04)
    strokes = [(1.5 * thick, thick_ink), (0.7 * thick, tones.paper)] if doubled else []
    for weight, ink in strokes or [(thick, thick_ink)]:
        for line in range(1, size):
            x, y = place.at(line, line)
            if line % shape.box_columns == 0:
                bar(canvas, x - weight / 2, top, x + weight / 2, bottom, ink)
            if line % shape.box_rows == 0:
                bar(canvas, left, y - weight / 2, right, y + weight / 2, ink)
    if not dice.chance(0.2 if on_screen else 0.05):
        border = dice.choice([thin, thick, thick, thick, thick * dice.uniform(1, 2.5)])
        inset = min(border, thick) / 2 / side
        frame(canvas, place.box(0, 0, size, size, inset), border, thick_ink)
    if dice.chance(0.12):
        outer = place.box(0, 0, size, size, -dice.uniform(0.15, 1.1))
        frame(canvas, outer, dice.choice([thin, thick]), thick_ink)
    return not uniform
