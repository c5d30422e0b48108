"""What paper does to print: show-through, uneven ink, stains and wrinkles."""

from __future__ import annotations

import cv2
import numpy as np

from sudokulens.making.solutions import full_board
from sudokulens.puzzle.shape import CLASSIC
from sudokulens.vision.arrays import Floats
from training.synthetic.board import DrawnBoard
from training.synthetic.clutter import draw_text
from training.synthetic.content import Content
from training.synthetic.dice import Dice
from training.synthetic.ink import overlap
from training.synthetic.placement import Placement, Tones
from training.synthetic.printing import print_board


def add_wear(dice: Dice, canvas: Floats, place: Placement, tones: Tones) -> None:
    cell = place.cell_height
    if dice.chance(0.42):
        canvas *= 1 - dice.uniform(0.04, 0.24) * _reverse_side(dice, canvas.shape, place)
    if dice.chance(0.4):
        wear = np.clip(
            dice.smooth_noise(canvas.shape, max(2, cell * dice.log_uniform(0.06, 0.6))), 0, 2
        )
        canvas += (tones.paper - canvas) * wear * dice.uniform(0.05, 0.25)
    fibres = dice.smooth_noise(canvas.shape, max(2.5, cell * dice.log_uniform(0.06, 1)))
    canvas *= 1 + fibres * dice.log_uniform(0.003, 0.03)
    if dice.chance(0.15):
        blots = dice.smooth_noise(canvas.shape, max(2, cell * dice.log_uniform(0.1, 0.6)))
        blots += 0.7 * dice.smooth_noise(canvas.shape, cell * 2)
        canvas *= 1 - np.clip(blots - dice.uniform(1.3, 2.2), 0, 1) * dice.uniform(0.2, 0.6)
    if dice.chance(0.2):
        _wrinkle(dice, canvas, cell)
    for _ in range(dice.choice([0, 0, 8, 40])):
        radius, tone = int(cell * dice.log_uniform(0.01, 0.06)), dice.uniform(0.2, 0.7)
        cv2.circle(canvas, _path(dice, canvas, 0)[0].tolist(), radius, (tone,), -1)
    for _ in range(dice.choice([0, 0, 0, 0, 1, 3])):
        stroke = _path(dice, canvas, cell * dice.uniform(0.1, 0.8))
        cv2.polylines(canvas, [stroke], False, (tones.between(dice.uniform(0.2, 0.7)),), 1)


def _path(dice: Dice, canvas: Floats, step: float) -> Floats:
    start = np.array([dice.randrange(canvas.shape[1]), dice.randrange(canvas.shape[0])])
    return np.asarray(start + np.cumsum(dice.noise(4, 2) * step, axis=0), np.int32)


def _wrinkle(dice: Dice, canvas: Floats, cell: float) -> None:
    """Draw ridges, lit on one side and shaded on the other."""
    ridges = np.zeros_like(canvas)
    for _ in range(dice.randint(2, 14)):
        path = _path(dice, canvas, cell * dice.uniform(0.4, 3))
        cv2.polylines(
            ridges, [path], False, (dice.random(),), int(cell * dice.log_uniform(0.03, 0.2)) + 1
        )
    ridges = cv2.blur(ridges, (int(cell * dice.uniform(0.04, 0.2)) + 2,) * 2)
    shift = int(cell * 0.08) + 1
    relief = 0.5 * np.roll(ridges, (shift, shift), (0, 1)) - ridges
    canvas *= 1 + relief * dice.uniform(0.15, 0.55)


def _reverse_side(dice: Dice, shape: tuple[int, ...], place: Placement) -> Floats:
    """Return the ink on the back of the sheet. In a book it is a grid, often in line with ours."""
    back = np.zeros(shape, np.float32)
    cell = place.cell_height
    if dice.chance(0.3):
        draw_text(dice, back, cell * dice.log_uniform(0.3, 2), 1)
        back = back[:, ::-1]
    else:
        clues = [value if dice.chance(0.45) else 0 for value in full_board(dice, CLASSIC)]
        sheet = np.zeros((int(cell * 11), int(place.cell_width * 11)), np.float32)
        inner = Placement(place.cell_width, cell, place.cell_width, cell)
        print_board(dice, DrawnBoard(sheet, inner, Content(CLASSIC, clues, [0] * 81)), Tones(0, 1))
        drift = dice.choice([0.05, 0.15, 0.5])
        columns = dice.randint(-6, 6) if dice.chance(0.55) else 0
        rows = dice.randint(-6, 6) if dice.chance(0.25) else 0
        x, y = place.at(dice.gauss(columns - 1, drift), dice.gauss(rows - 1, drift))
        under, over = overlap(back, sheet[:, ::-1], int(x), int(y))
        under[:] = over
    return cv2.GaussianBlur(back, (0, 0), cell * dice.uniform(0.005, 0.03) + 0.3)
