"""Square grids of symbols that are no Sudoku, though they look much like one."""

from __future__ import annotations

from string import ascii_uppercase

import numpy as np

from sudokulens.puzzle.shape import CLASSIC
from sudokulens.vision.arrays import Floats, Integers
from training.synthetic.dice import Dice
from training.synthetic.fonts import print_font
from training.synthetic.ink import bar, frame, write
from training.synthetic.placement import Placement, Tones
from training.synthetic.regions import random_regions, rule_regions, shade_regions
from training.synthetic.ruling import draw_lines

SIZES = {4: 2, 5: 0.5, 6: 3, 7: 0.5, 8: 2, 9: 4, 10: 1, 12: 0.7}


def draw_lookalike(dice: Dice, canvas: Floats, place: Placement, size: int, tones: Tones) -> None:
    kinds = {
        _kenken: 4, _suguru: 2, _confusion_matrix: 2, _word_search: 1, _number_table: 1.5,
        _futoshiki: 1,
    }  # fmt: skip
    if size == CLASSIC.size and dice.chance(0.12):  # A Sudoku's grid with no puzzle in it.
        draw_lines(dice, canvas, place, CLASSIC, tones, on_screen=False)
    else:
        dice.weighted(kinds)(dice, canvas, place, size, tones)


def _kenken(dice: Dice, canvas: Floats, place: Placement, size: int, tones: Tones) -> None:
    cages = random_regions(dice, size, round(size**2 / dice.uniform(2, 3.2)))
    is_coloured = dice.chance(0.25)
    if is_coloured:
        shade_regions(dice, canvas, place, cages, tones)
    rule_regions(dice, canvas, place, cages * (not is_coloured or dice.chance(0.5)), tones)
    font, height = print_font(dice), dice.uniform(0.14, 0.26)
    signs, bolder = dice.choice(["+-x/", "+−×÷"]), dice.choice([0, 0, 2])  # noqa: RUF001
    for first in np.unique(cages, return_index=True)[1].tolist():
        text = f"{round(dice.log_uniform(1, 150))}{dice.choice(signs)}"
        row, column = divmod(first, size)
        at = place.at(column + 0.08 + 0.38 * height * len(text), row + 0.1 + height / 2)
        write(canvas, text, font, at, height * place.cell_height, tones.ink, bolder=bolder)
    share = dice.uniform(0.1, 1.3) if dice.chance(0.45) else 0
    _fill(dice, canvas, place, _latin_square(dice, size), share, tones)


def _suguru(dice: Dice, canvas: Floats, place: Placement, size: int, tones: Tones) -> None:
    regions = random_regions(dice, size, round(size**2 / dice.uniform(3.8, 5.5)))
    if dice.chance(0.2):
        shade_regions(dice, canvas, place, regions, tones)
    rule_regions(dice, canvas, place, regions, tones)
    values = np.zeros((size, size), int)
    for region in np.unique(regions):
        values[regions == region] = dice.numpy.permutation(np.sum(regions == region)) + 1
    _fill(dice, canvas, place, values, dice.choice([0.15, 0.25, 0.35, 1]), tones)


def _confusion_matrix(
    dice: Dice, canvas: Floats, place: Placement, size: int, tones: Tones
) -> None:
    counts = dice.numpy.poisson(dice.numpy.exponential(dice.log_uniform(0.1, 5), (size, size)))
    counts += np.diag((dice.numpy.uniform(0.5, 1, size) * dice.log_uniform(6, 900)).astype(int))
    font, height = print_font(dice), dice.uniform(0.2, 0.42) * place.cell_height
    inset, shows_zeros = dice.choice([0, 0, 0.02]), dice.chance(0.85)
    for (row, column), count in np.ndenumerate(counts):
        depth = 0.04 + 0.85 * count / counts.max()
        bar(canvas, *place.box(column, row, inset=inset), tones.between(depth))
        if count or shows_zeros:
            ink = tones.paper if depth > 0.5 else tones.ink
            write(canvas, str(count), font, place.at(column + 0.5, row + 0.5), height, ink)


def _word_search(dice: Dice, canvas: Floats, place: Placement, size: int, tones: Tones) -> None:
    rule_regions(dice, canvas, place, np.zeros((size, size), int), tones)
    letters = dice.numpy.choice(list(ascii_uppercase + "AEEIORST"), (size, size))
    _fill(dice, canvas, place, letters, 1, tones)


def _number_table(dice: Dice, canvas: Floats, place: Placement, size: int, tones: Tones) -> None:
    """Random numbers, as in hitori, binary puzzles and bingo, or a table of products."""
    rule_regions(dice, canvas, place, np.zeros((size, size), int), tones)
    lowest, highest = dice.choice([(1, size), (1, size), (0, 1), (0, 3), (1, 90)])
    numbers, share = dice.numpy.integers(lowest, highest + 1, (size, size)), dice.uniform(0.3, 2)
    if dice.chance(0.2):
        numbers = np.outer(np.arange(size) + 1, np.arange(size) + 1)
    _fill(dice, canvas, place, numbers, 1 if highest == size else share, tones)


def _futoshiki(dice: Dice, canvas: Floats, place: Placement, size: int, tones: Tones) -> None:
    font, inset, side = print_font(dice), dice.uniform(0.12, 0.2), place.cell_width
    for row, column in np.ndindex(size, size):
        frame(canvas, place.box(column, row, inset=inset), 0.025 * side, tones.ink)
        if column and dice.chance(0.2):
            write(canvas, dice.choice("<>"), font, place.at(column, row + 0.5), side / 4, tones.ink)
        if row and dice.chance(0.2):
            write(canvas, dice.choice("v^"), font, place.at(column + 0.5, row), side / 4, tones.ink)
    _fill(dice, canvas, place, _latin_square(dice, size), dice.uniform(0, 0.25), tones)


def _latin_square(dice: Dice, size: int) -> Integers:
    rows, columns = dice.numpy.permutation(size), dice.numpy.permutation(size)
    return np.asarray(np.add.outer(rows, columns) % size + 1)


def _fill(
    dice: Dice, canvas: Floats, place: Placement, symbols: Integers, share: float, tones: Tones
) -> None:
    """Print about `share` of the `symbols` (size x size) in their cells."""
    font, height = print_font(dice), dice.uniform(0.36, 0.58) * place.cell_height
    for (row, column), symbol in np.ndenumerate(symbols):
        if dice.chance(share):
            write(canvas, str(symbol), font, place.at(column + 0.5, row + 0.52), height, tones.ink)
