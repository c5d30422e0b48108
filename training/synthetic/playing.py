"""What a pen adds: entries, notes and erasures, or a whole grid."""

from __future__ import annotations

from typing import NamedTuple

import cv2
import numpy as np

from sudokulens.vision.arrays import Floats, Pixels
from training.labels import HANDWRITTEN
from training.synthetic import camera
from training.synthetic.board import DrawnBoard
from training.synthetic.dice import Dice
from training.synthetic.handwriting import Handwriting
from training.synthetic.ink import Ink, bar, stamp
from training.synthetic.placement import Tones


class _NoteStyle(NamedTuple):
    """How high one player's notes are, in cells, and where: -1 at the top or left, to 1."""

    height: float
    row: int
    side: int


def play_by_hand(dice: Dice, board: DrawnBoard, tones: Tones) -> None:
    hand, side = Handwriting(dice, tones.paper, tones.ink), board.place.cell_height
    noted = dice.uniform(0.1, 0.7) if dice.chance(0.4) else 0
    noted = 0.9 if board.content.is_full_of_notes else noted
    erased = dice.uniform(0.05, 0.3) if dice.chance(0.3) else 0
    if erased and dice.chance(0.3):  # A hard pencil, not much darker than what was rubbed out.
        hand.ink = tones.between(dice.uniform(0.25, 0.45))
    note_style = _NoteStyle(
        dice.uniform(0.2, 0.42), dice.weighted({-1: 6, 0: 2.5, 1: 1}), dice.choice([-1, -1, 0, 1])
    )
    for cell, entry in enumerate(board.content.entries):
        if board.content.clues[cell]:
            continue
        if dice.chance(erased):
            overwritten = entry and dice.chance(0.25)
            strength = dice.uniform(0.2, 0.45) if overwritten else dice.uniform(0.06, 0.2)
            ghost = Tones(tones.paper, hand.ink).between(strength)
            at = board.at(cell, dice.gauss(0, 0.1), dice.gauss(0, 0.1))
            if not overwritten:
                _smudge(dice, board.canvas, at, side, ghost)
            hand.write(board.canvas, dice.choice("123456789"), at, side * hand.height, ghost)
        if dice.chance(noted / 6 if entry else noted):
            _write_notes(dice, board, cell, hand, note_style)
        if entry:
            board.write_symbol(cell, hand, dice)


def _write_notes(
    dice: Dice, board: DrawnBoard, cell: int, hand: Handwriting, style: _NoteStyle
) -> None:
    count, entry = dice.choice([1, 2, 2, 2, 3, 3, 4]), board.content.entries[cell]
    # A lone digit in the middle would be an entry, and an entry leaves no room there.
    row = style.row or -int(count == 1 or entry > 0)
    tallest = 0.28 if entry else min(1.15 / count, (0.8 if count > 1 else 0.65) * hand.height)
    height = min(style.height * dice.uniform(0.88, 1.12), tallest)
    step = height * dice.uniform(0.62, 0.88)
    room = max(0, 0.42 - 0.35 * height - step * (count - 1) / 2)
    middle = style.side * room * dice.uniform(0.5, 1.1) + dice.gauss(0, 0.03)
    y = row * (0.5 - height / 2 - dice.uniform(0.02, 0.12))
    if board.sums[cell] and dice.chance(0.93):  # The notes keep clear of a sum.
        y = abs(y) * (-1 if board.sum_corner > 1 else 1) or 0.1
    digits = dice.sample("123456789", count)
    notes = {
        digit: (middle + step * (order - (count - 1) / 2), dice.gauss(y, 0.02))
        for order, digit in enumerate(sorted(digits) if dice.chance(0.85) else digits)
    }
    for digit, offset in notes.items():
        at = board.at(cell, *offset)
        hand.write(board.canvas, digit, at, board.place.cell_height * height, hand.ink)
    if not entry:
        board.label_marks(cell, notes, HANDWRITTEN, height)


def _smudge(dice: Dice, canvas: Floats, at: tuple[float, float], side: float, ink: Ink) -> None:
    blot = np.zeros((16, 16), np.float32)
    cv2.ellipse(blot, (8, 8), (dice.randint(2, 5), 4), dice.uniform(0, 180), 0, 360, (255,), -1)
    stamp(canvas, cv2.GaussianBlur(blot, (0, 0), 1.5), *at, (side / 16, side / 16), ink)


def stylus_layer(dice: Dice, board: DrawnBoard, felt_tip: bool = False) -> Floats:
    """Return the entries alone as an opacity from 0 to 1, for writing on the photo itself.

    It replaces the board's canvas.
    """
    board.canvas = np.zeros(board.canvas.shape, np.float32)
    hand = Handwriting(dice, 0.0, 1.0)
    hand.ink, hand.height = 1.15, dice.uniform(0.36, 0.7)
    if felt_tip:  # Small and bold, so that loops fill in.
        hand.ink, hand.height = dice.uniform(1.1, 2.4), dice.uniform(0.33, 0.5)
        hand.stroke = None
    for cell in np.flatnonzero(board.content.entries):
        board.write_symbol(int(cell), hand, dice)
    return board.canvas.clip(0, 1)


def marked_up(dice: Dice, pixels: Pixels, cover: Floats) -> Pixels:
    """Return the photo with a stylus layer, which stays sharp however blurred the photo is."""
    ink = float(np.median(pixels)) * dice.uniform(0, 0.6)
    written = (pixels + (ink - pixels.astype(np.float32)) * cover) / 255
    return camera.compress(camera.to_pixels(written), dice.randint(70, 98))


def draw_by_hand(dice: Dice, board: DrawnBoard, tones: Tones) -> Handwriting:
    """Draw a puzzle's grid and clues in pen, often on squared paper, and return the hand."""
    hand, place, size = Handwriting(dice, tones.paper, tones.ink), board.place, board.size
    squared = dice.chance(0.5)
    if squared:
        _square_paper(dice, board, tones)
    shape, boxes_only = board.content.shape, squared and dice.chance(0.6)
    wobble = place.cell_width * dice.uniform(0.005, 0.025 if squared else 0.05)
    thin = place.cell_width * dice.uniform(0.02, 0.05)
    thick = thin if boxes_only else thin * dice.uniform(1.8, 2.8)
    for line in range(size + 1):
        along = np.linspace(dice.gauss(0, 0.1), size + dice.gauss(0, 0.1), 7)
        for box, path in (
            (shape.box_columns, [place.at(line, row) for row in along]),
            (shape.box_rows, [place.at(column, line) for column in along]),
        ):
            if line % box == 0 or not boxes_only:
                points = np.array(path) - 0.5 + wobble * (dice.noise(7, 2) + dice.noise(1, 2))
                weight = max(1, round(thin if line % box else thick))
                stroke = np.int32(points * 16)
                cv2.polylines(board.canvas, [stroke], False, (hand.ink,), weight, shift=4)  # type: ignore[list-item]
    for cell in np.flatnonzero(board.content.clues).tolist():
        board.write_symbol(cell, hand, dice)
    return hand


def play_own_copy(dice: Dice, board: DrawnBoard, tones: Tones, hand: Handwriting) -> None:
    """Write the entries of a puzzle copied out by `hand`, in the same pen or in a fainter one."""
    board.disguised[:] = is_same_pen = dice.chance(0.35)
    if not is_same_pen:
        hand.ink = Tones(tones.paper, hand.ink).between(dice.uniform(0.4, 0.7))
    for cell in np.flatnonzero(board.content.entries).tolist():
        board.write_symbol(cell, hand, dice)


def _square_paper(dice: Dice, board: DrawnBoard, tones: Tones) -> None:
    place, (height, width) = board.place, board.canvas.shape
    ink, half = tones.between(dice.uniform(0.1, 0.35)), place.cell_width * dice.uniform(0.01, 0.03)
    for line in np.arange(-12, board.size + 12, dice.choice([1, 1, 0.5])):
        x, y = place.at(line, line)
        bar(board.canvas, x - half, 0, x + half, height, ink)
        bar(board.canvas, 0, y - half, width, y + half, ink)
