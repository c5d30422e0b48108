"""One Sudoku on a canvas: its clues, and what a player has added."""

from __future__ import annotations

from dataclasses import dataclass

import cv2
import numpy as np

from sudokulens.puzzle.shape import Shape
from sudokulens.vision.arrays import Floats, Integers
from training.labels import HANDWRITTEN, OTHER, PRINTED, UNKNOWN
from training.synthetic.dice import Dice
from training.synthetic.fonts import print_font
from training.synthetic.handwriting import Hand
from training.synthetic.ink import bar, stamp, write
from training.synthetic.ruling import Place, Tones, rule_board


@dataclass(frozen=True)
class Content:
    """A value for each cell, 0 where there is none."""

    shape: Shape
    clues: list[int]
    entries: list[int]


@dataclass(frozen=True)
class Board:
    """A drawn board, with the class and the writer of each cell."""

    content: Content
    place: Place
    boxes_visible: bool
    digit_height: float
    classes: Integers
    writers: Integers


def draw_board(
    dice: Dice, canvas: Floats, place: Place, content: Content, tones: Tones, on_screen: bool
) -> Board:
    shape = content.shape
    boxes_visible = rule_board(dice, canvas, place, shape, tones, content.clues, on_screen)
    values = np.maximum(content.clues, content.entries)
    writers = np.where(values > 0, PRINTED, UNKNOWN)
    digit_height = dice.triangular(0.26 if on_screen else 0.32, 0.86, 0.55)
    _print_digits(dice, canvas, place, content, tones, on_screen, digit_height)
    if on_screen:
        _print_marks(dice, canvas, place, shape.size, values, tones)
    elif any(content.entries):
        _write_by_hand(dice, canvas, place, content, tones)
        writers[np.array(content.entries) > 0] = HANDWRITTEN
    classes = np.minimum(values, OTHER)
    return Board(content, place, boxes_visible, digit_height, classes, writers)


def _print_digits(
    dice: Dice,
    canvas: Floats,
    place: Place,
    content: Content,
    tones: Tones,
    on_screen: bool,
    digit_height: float,
) -> None:
    font = print_font(dice)
    entry_font = font if dice.chance(0.7) else print_font(dice)
    side = min(place.cell_width * 1.1, place.cell_height)
    height = side * digit_height
    stretch = dice.uniform(0.75, 1.15) if dice.chance(0.4) else 1
    bolder = dice.choice([0, 0, 0, 0, 1, 1, 2])
    room = 0.5 - height / place.cell_height / 2
    across, down = dice.gauss(0, 0.025), np.clip(dice.gauss(0, 0.06), -room, room)
    ink = tones.between(dice.uniform(0.85, 1.05) if dice.chance(0.7) else dice.uniform(0.45, 0.85))
    second_ink = tones.between(dice.uniform(0.45, 1))
    two_inks, lower_case = dice.chance(0.1), dice.chance(0.3)
    for cell, (clue, entry) in enumerate(zip(content.clues, content.entries, strict=True)):
        value = clue or (entry if on_screen else 0)
        if not value:
            continue
        row, column = divmod(cell, content.shape.size)
        text = str(value) if value <= 9 else dice.choice("0ABCDEFGHKMNPRTUWXY")
        tone = second_ink if entry or (two_inks and dice.chance(0.5)) else ink
        if on_screen and dice.chance(0.02):
            bar(canvas, *place.box(column, row, inset=0.03), tone)
            tone = tones.paper
        at = place.at(column + 0.5 + across, row + 0.5 + down)
        text = text.lower() if lower_case else text
        write(canvas, text, entry_font if entry else font, at, height, tone, stretch, bolder)


def _print_marks(
    dice: Dice, canvas: Floats, place: Place, size: int, values: Integers, tones: Tones
) -> None:
    if not dice.chance(0.45):
        return
    font, share, centred = print_font(dice), dice.uniform(0.2, 1), dice.chance(0.25)
    height, ink = (
        place.cell_height * dice.uniform(0.14, 0.2 if centred else 0.26),
        tones.between(dice.uniform(0.4, 1)),
    )
    for cell in np.flatnonzero(values == 0):
        if not dice.chance(share):
            continue
        row, column = divmod(int(cell), size)
        marks = sorted(dice.sample(range(9), dice.randint(1, 5)))
        for order, mark in enumerate(marks):
            x, y = (mark % 3 - 1) * 0.29, (mark // 3 - 1) * 0.29
            if centred:
                x, y = (order - (len(marks) - 1) / 2) * 0.17, 0
            at = place.at(column + 0.5 + x, row + 0.5 + y)
            write(canvas, str(mark + 1), font, at, height, ink)


def _write_by_hand(
    dice: Dice, canvas: Floats, place: Place, content: Content, tones: Tones
) -> None:
    hand, side = Hand(dice, tones.paper, tones.ink), place.cell_height
    noted = dice.uniform(0.1, 0.7) if dice.chance(0.45) else 0
    erased = dice.uniform(0.05, 0.3) if dice.chance(0.3) else 0
    for cell, (clue, entry) in enumerate(zip(content.clues, content.entries, strict=True)):
        if clue:
            continue
        row, column = divmod(cell, content.shape.size)
        if dice.chance(erased):
            ghost = tones.paper + (hand.ink - tones.paper) * dice.uniform(0.06, 0.2)
            at = place.at(column + dice.gauss(0.5, 0.1), row + dice.gauss(0.5, 0.1))
            _smudge(dice, canvas, at, side, ghost)
            hand.write(canvas, dice.randint(1, 9), at, side * hand.height, ghost)
        if dice.chance(noted / 6 if entry else noted):
            count = dice.choice([1, 2, 2, 3])
            height = dice.uniform(0.2, 0.3 if entry or count == 3 else 0.42)
            x = dice.uniform(0.17, 0.83 - 0.8 * height * (count - 1))
            y = dice.choice([0.2, 0.22, 0.28, 0.3, 0.8] if count > 1 else [0.2, 0.25, 0.8])
            for order in range(count):
                at = place.at(column + x + 0.8 * height * order, row + dice.gauss(y, 0.02))
                hand.write(canvas, dice.randint(1, 9), at, side * height, hand.ink)
        if entry:
            at = place.at(column + dice.gauss(0.5, 0.06), row + dice.gauss(0.5, 0.06))
            height = side * hand.height * dice.uniform(0.88, 1.15)
            hand.write(canvas, entry, at, height, hand.ink)


def _smudge(dice: Dice, canvas: Floats, at: tuple[float, float], side: float, ink: float) -> None:
    blot = np.zeros((16, 16), np.float32)
    cv2.ellipse(blot, (8, 8), (dice.randint(2, 5), 4), dice.uniform(0, 180), 0, 360, (255,), -1)
    stamp(canvas, cv2.GaussianBlur(blot, (0, 0), 1.5), *at, (side / 16, side / 16), ink)
