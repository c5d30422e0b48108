"""Irregular regions of cells, for the puzzles that only look like jigsaws and killers."""

from __future__ import annotations

import colorsys
from itertools import product

import numpy as np

from sudokulens.vision.arrays import Floats, Integers
from training.synthetic.dice import Dice
from training.synthetic.ink import Ink, bar, frame
from training.synthetic.placement import Placement, Tones

SIDES = ((0, 1), (1, 0), (0, -1), (-1, 0))


def random_regions(dice: Dice, size: int, count: int) -> Integers:
    """Return (size, size) numbers of `count` connected regions, grown from random cells."""
    patches = np.full((size + 2, size + 2), -1)
    patches[1:-1, 1:-1] = count
    seeds = dice.sample(list(product(range(1, size + 1), repeat=2)), count)
    frontiers = [[seed] for seed in seeds]
    while any(frontiers):
        for number, frontier in enumerate(frontiers):
            while frontier:
                row, column = frontier.pop(dice.randrange(len(frontier)))
                if patches[row, column] == count:
                    patches[row, column] = number
                    frontier += [(row + down, column + across) for down, across in SIDES]
                    break
    return patches[1:-1, 1:-1]


def accent(dice: Dice, tones: Tones) -> Ink:
    """Return another ink that shows on the paper. It has a hue if the tones have colour."""
    ink = tones.between(dice.uniform(0.55, 0.8))
    if not np.ndim(ink):
        return ink
    hue = np.array(colorsys.hsv_to_rgb(dice.random(), 1, 1), np.float32)
    return np.clip(ink + (hue - hue @ (0.3, 0.59, 0.11)) * dice.uniform(0.3, 0.8), 0, 1).astype(
        np.float32
    )


def pastel(dice: Dice, tones: Tones) -> Ink:
    """Return a background on which the ink shows. It has a hue if the tones have colour."""
    shade = tones.between(dice.uniform(0, 0.4))
    if not np.ndim(shade):
        return shade
    return np.clip(shade + dice.numpy.normal(0, 0.11, 3), 0, 1).astype(np.float32)


def shade_regions(
    dice: Dice, canvas: Floats, place: Placement, regions: Integers, tones: Tones
) -> None:
    """Give each region a background of its own."""
    shades = [pastel(dice, tones) for _ in range(regions.max() + 1)]
    for (row, column), region in np.ndenumerate(regions):
        bar(canvas, *place.box(column, row), shades[region])


def rule_regions(
    dice: Dice, canvas: Floats, place: Placement, regions: Integers, tones: Tones
) -> None:
    """Draw thin lines between the cells, and thick ones between the regions and around them all."""
    side, size = place.cell_width, len(regions)
    thin, thick = side * dice.log_uniform(0.012, 0.035), side * dice.uniform(0.045, 0.12)
    faint = tones.between(dice.uniform(0.3, 1))
    for is_thick, reach, ink in ((False, thin / 2, faint), (True, thick / 2, tones.ink)):
        for row, column in product(range(size), repeat=2):
            left, top, right, bottom = place.box(column, row)
            for (down, across), (x, y) in (((0, -1), (left, bottom)), ((-1, 0), (right, top))):
                is_inside = min(row + down, column + across) >= 0
                divides = regions[row + down, column + across] != regions[row, column]
                if is_inside and (divides or not is_thick):
                    bar(canvas, left - reach, top - reach, x + reach, y + reach, ink)
    frame(canvas, place.box(0, 0, size, size, thick / 2 / side), thick, tones.ink)
