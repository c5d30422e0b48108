"""A board printed on paper."""

from __future__ import annotations

from collections.abc import Sequence

from training.synthetic.board import DrawnBoard, Typeface
from training.synthetic.dice import Dice
from training.synthetic.fills import paint_fills, rule_fills
from training.synthetic.fonts import hand_font, print_font
from training.synthetic.placement import Tones
from training.synthetic.ruling import draw_empty_board
from training.synthetic.variants import draw_jigsaw_lines, draw_variant_signs


def print_board(dice: Dice, board: DrawnBoard, tones: Tones) -> None:
    content = board.content
    # A printed solution often shows the puzzle's clues in bold, or on shaded cells.
    is_solution, share = all(content.clues), dice.uniform(0.28, 0.45)
    clues = [clue * dice.chance(share) for clue in content.clues] if is_solution else content.clues
    emphasis = dice.choice(["bold", "shaded", None]) if is_solution else None
    shaded = clues if emphasis == "shaded" or dice.chance(0.04) else []
    fills = rule_fills(dice, board, tones)
    if content.rules and content.rules.regions:
        draw_jigsaw_lines(dice, board, tones, content.rules)
    elif not draw_empty_board(
        dice, board.canvas, board.place, content.shape, tones, shaded, is_plain=bool(fills.any())
    ):
        board.regions[:] = 0
    paint_fills(board, fills, tones)
    draw_variant_signs(dice, board, tones)
    print_clues(dice, board, tones, clues if emphasis == "bold" else ())


def print_clues(dice: Dice, board: DrawnBoard, tones: Tones, bold: Sequence[int] = ()) -> None:
    """Print the clues. `bold` is empty, or else not 0 for each cell to print in bold."""
    font = hand_font(dice) if dice.chance(0.025) else print_font(dice)
    face = Typeface(dice, board, font, dice.triangular(0.32, 0.86, 0.55))
    ink = tones.between(dice.uniform(0.85, 1.05) if dice.chance(0.7) else dice.uniform(0.45, 0.85))
    inks = [ink, tones.between(dice.uniform(0.45, 1))] if dice.chance(0.1) else [ink]
    bolder = dice.choice([1, 2, 3]) if bold else 0
    for cell, clue in enumerate(board.content.clues):
        if clue:
            board.print_symbol(cell, face, dice.choice(inks), bolder if bold and bold[cell] else 0)
