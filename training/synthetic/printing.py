"""A board printed on paper."""

from __future__ import annotations

from training.synthetic.board import DrawnBoard, Typeface
from training.synthetic.dice import Dice
from training.synthetic.fonts import print_font
from training.synthetic.placement import Tones
from training.synthetic.ruling import draw_empty_board
from training.synthetic.variants import draw_jigsaw_lines, draw_variant_signs


def print_board(dice: Dice, board: DrawnBoard, tones: Tones) -> None:
    content = board.content
    if content.variant == "jigsaw":
        draw_jigsaw_lines(dice, board, tones)
    elif not draw_empty_board(dice, board.canvas, board.place, content.shape, tones, content.clues):
        board.regions[:] = 0
    draw_variant_signs(dice, board, tones)
    face = Typeface(dice, board, print_font(dice), dice.triangular(0.32, 0.86, 0.55))
    ink = tones.between(dice.uniform(0.85, 1.05) if dice.chance(0.7) else dice.uniform(0.45, 0.85))
    inks = [ink, tones.between(dice.uniform(0.45, 1))] if dice.chance(0.1) else [ink]
    for cell, clue in enumerate(content.clues):
        if clue:
            board.print_symbol(cell, face, dice.choice(inks))
