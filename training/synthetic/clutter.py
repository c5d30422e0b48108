"""Everything else on a page: text, pictures, and grids that are no Sudoku."""

from __future__ import annotations

from functools import cache
from itertools import product

import cv2
import numpy as np
from PIL import Image, ImageDraw

from sudokulens.vision.arrays import Floats, Pixels
from training.synthetic.dice import Dice
from training.synthetic.fonts import load_font, print_font
from training.synthetic.ink import bar, coordinates, frame, resized, tile, write
from training.synthetic.placement import Placement, Tones

_LETTERS = "eeeeetttaaaooiiinnsssrrhhlldcumfpgwybvkSTAMP.,12345"
_TEXT_BLOCKS = 60
_TEXT_SIZE = 20


@cache
def _text_block(number: int) -> Pixels:
    dice = Dice(f"text {number}")
    font = load_font(print_font(dice), _TEXT_SIZE)
    letters = dice.choice([_LETTERS] * 4 + [_LETTERS.upper(), "0123456789"])
    block = Image.new("L", (640, 480))
    for y in range(0, 470, round(_TEXT_SIZE * dice.uniform(1, 1.5))):
        words = ("".join(dice.choices(letters, k=dice.randint(1, 9))) for _ in range(16))
        ImageDraw.Draw(block).text((0, y), " ".join(words), 255, font)
    return np.asarray(block)


def draw_text(dice: Dice, area: Floats, letter_height: float, ink: float) -> None:
    block = _text_block(dice.randrange(_TEXT_BLOCKS))
    height, width = area.shape
    zoom = max(letter_height, 2) / _TEXT_SIZE
    rows, columns = int(height / zoom) + 1, int(width / zoom) + 1
    tiled = np.tile(block, (rows // block.shape[0] + 1, columns // block.shape[1] + 1))
    cover = resized(tiled[:rows, :columns], width, height)
    area += (ink - area) * (cover * np.float32(1 / 255))


def draw_texture(dice: Dice, area: Floats) -> None:
    """Fill `area` with something like a photograph, a table top or a cloth."""
    height, width = area.shape
    texture = dice.smooth_noise(area.shape, dice.log_uniform(15, 200)) * dice.uniform(0.02, 0.2)
    grain = dice.noise(
        height // dice.choice([2, 4, 8, 60]) + 2, width // dice.choice([2, 4, 8]) + 2
    )
    texture += cv2.resize(grain, (width, height)) * dice.log_uniform(0.005, 0.15)
    if dice.chance(0.2):
        period = dice.log_uniform(2, 14)
        rows, columns = coordinates(area.shape)
        texture += np.sign(np.sin(rows / period) + np.sin(columns / period) - dice.random()) * 0.15
    area[:] = np.clip(texture + dice.uniform(0.03, 0.8), 0, 1)
    for _ in range(dice.randrange(6)):
        start, end = ((dice.randrange(width), dice.randrange(height)) for _ in range(2))
        cv2.line(area, start, end, (dice.random(),), int(dice.log_uniform(1, 50)))


def draw_clutter(dice: Dice, area: Floats, cell: float, tones: Tones) -> None:
    """Fill `area` with one thing, on the scale of a Sudoku with `cell` pixels a cell."""
    if min(area.shape) < 6:
        return
    kind = dice.random()
    if kind < 0.45:
        draw_text(dice, area, cell * dice.uniform(0.25, 0.7), tones.between(dice.uniform(0.6, 1)))
    elif kind < 0.6:
        reverse = dice.chance(0.4)
        area[:] = tones.between(dice.uniform(0.5, 1)) if reverse else area
        draw_text(dice, area, cell * dice.uniform(0.6, 2), tones.paper if reverse else tones.ink)
    elif kind < 0.7:
        draw_texture(dice, area)
    elif kind < 0.85:
        draw_false_grid(dice, area, max(5, cell * dice.uniform(0.5, 1.3)), tones)
    if dice.chance(0.25):
        weight = cell * dice.log_uniform(0.02, 0.12)
        box = (weight, weight, area.shape[1] - weight, area.shape[0] - weight)
        frame(area, box, weight, tones.ink)


def draw_keys(dice: Dice, area: Floats, cell: float, tones: Tones) -> None:
    """Draw an app's number pad or buttons."""
    height = cell * dice.triangular(0.7, 2.4, 1)
    place = Placement(0, 0, height * dice.choice([1, 1, 1.4, 2.5]), height)
    columns = min(int(area.shape[1] / place.cell_width), dice.choice([3, 5, 9]))
    rows = min(int(area.shape[0] / height), 9 // max(columns, 1) + dice.randrange(2))
    font, rounding, shade = print_font(dice), dice.choice([0, 0.15, 0.5]), dice.random() ** 2
    ink, inset = tones.paper if shade > 0.5 else tones.ink, dice.uniform(0.04, 0.12)
    for number, (row, column) in enumerate(product(range(rows), range(columns))):
        tile(area, place.box(column, row, inset=inset), rounding, tones.between(shade))
        write(
            area, str((number + 1) % 10), font, place.at(column + 0.5, row + 0.5), 0.4 * height, ink
        )


def draw_false_grid(dice: Dice, area: Floats, cell: float, tones: Tones) -> None:
    kinds = [_crossword, _crossword, _chessboard, _table, _graph_paper, _calendar, _counting_puzzle]
    dice.choice(kinds)(dice, area, cell, tones)


def _draw_plain_grid(
    dice: Dice, area: Floats, width: float, height: float, ink: float
) -> tuple[Placement, list[tuple[int, int]]]:
    """Fill the area with plain lines, and return their placement and each cell's (column, row)."""
    columns, rows = int((area.shape[1] - 2) / width), int((area.shape[0] - 2) / height)
    place, half = Placement(1, 1, width, height), height * dice.log_uniform(0.008, 0.03)
    right, bottom = place.at(columns, rows)
    for line in range(max(rows, columns) + 1):
        x, y = place.at(line, line)
        if line <= columns:
            bar(area, x - half, 1, x + half, bottom, ink)
        if line <= rows:
            bar(area, 1, y - half, right, y + half, ink)
    return place, list(product(range(min(columns, 24)), range(min(rows, 24))))


def _crossword(dice: Dice, area: Floats, cell: float, tones: Tones) -> None:
    place, cells = _draw_plain_grid(dice, area, cell, cell, tones.ink)
    font, filled, latticed = print_font(dice), dice.chance(0.25), dice.chance(0.5)
    block = tones.between(dice.uniform(0.7, 1))
    for column, row in cells:
        if (latticed and column % 2 and row % 2) or dice.chance(0.08 if latticed else 0.22):
            bar(area, *place.box(column, row), block)
        elif filled:
            at = place.at(column + 0.5, row + 0.5)
            write(area, dice.choice("AEIORSTNLDMK"), font, at, cell * 0.55, tones.ink)
        elif dice.chance(0.25):
            at = place.at(column + 0.22, row + 0.18)
            write(area, str(dice.randint(1, 30)), font, at, cell * 0.2, tones.ink)


def _chessboard(dice: Dice, area: Floats, cell: float, tones: Tones) -> None:
    place, cells = _draw_plain_grid(dice, area, cell, cell, tones.between(dice.random()))
    dark = tones.between(dice.uniform(0.35, 1))
    for column, row in cells:
        if (column + row) % 2:
            bar(area, *place.box(column, row), dark)
        if dice.chance(0.25):
            x, y = place.at(column + 0.5, row + 0.5)
            cv2.circle(area, (int(x), int(y)), int(cell * 0.3), (dice.random(),), -1)


def _table(dice: Dice, area: Floats, cell: float, tones: Tones) -> None:
    width = cell * dice.uniform(1.8, 4)
    place, cells = _draw_plain_grid(dice, area, width, cell, tones.between(dice.uniform(0.2, 1)))
    font, share = print_font(dice), dice.choice([0.1, 0.9, 1])
    for column, row in cells:
        if dice.chance(share):
            at = place.at(column + 0.5, row + 0.5)
            write(area, f"{dice.randrange(20) * 6.7:.1f}", font, at, cell * 0.5, tones.ink)


def _counting_puzzle(dice: Dice, area: Floats, cell: float, tones: Tones) -> None:
    """Minesweeper and its relatives: small numbers among patches of dark cells."""
    place, cells = _draw_plain_grid(dice, area, cell, cell, tones.between(dice.uniform(0.3, 1)))
    font, dark, patches = print_font(dice), dice.uniform(0.3, 1), dice.smooth_noise((24, 24), 2)
    for column, row in cells:
        is_dark = patches[row, column] > 0
        if is_dark:
            bar(area, *place.box(column, row, inset=0.04), tones.between(dark))
        if dice.chance(0.4):
            at, ink = place.at(column + 0.5, row + 0.5), tones.paper if is_dark else tones.ink
            write(area, dice.choice("011122334"), font, at, cell * 0.5, ink)


def _graph_paper(dice: Dice, area: Floats, cell: float, tones: Tones) -> None:
    pitch = max(4, cell * dice.uniform(0.3, 0.8))
    _draw_plain_grid(dice, area, pitch, pitch, tones.between(dice.uniform(0.1, 0.35)))


def _calendar(dice: Dice, area: Floats, cell: float, tones: Tones) -> None:
    ink = tones.between(dice.choice([0, 0.3, 1]))
    place, cells = _draw_plain_grid(dice, area, cell * dice.uniform(1, 1.4), cell, ink)
    font, height = print_font(dice), cell * dice.uniform(0.25, 0.45)
    for column, row in cells:
        at = place.at(column + 0.5, row + 0.5)
        write(area, str((row * 7 + column) % 31 + 1), font, at, height, tones.ink)
