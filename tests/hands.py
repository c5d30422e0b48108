"""Boards played in a made-up hand, which needs no outside data."""

import random

from PIL import Image, ImageDraw, ImageFilter

from tests.boards import CELL, MARGIN, PUZZLE, SOLUTION, printed

ENTRIES = "".join(
    right if clue == "." and right in "1247" else "."
    for clue, right in zip(PUZZLE, SOLUTION, strict=True)
)
_STROKES = {
    "1": [(0.2, -1), (0, 0), (-0.15, 1)],
    "2": [(-0.5, -0.6), (-0.1, -1), (0.4, -0.8), (0.35, -0.1), (-0.6, 0.9), (0.7, 0.95)],
    "4": [(-0.1, -1), (-0.6, 0.2), (0.7, 0.15), (0.3, 0.2), (0.4, -0.6), (0.2, 1)],
    "7": [(0.7, -0.9), (-0.55, -1), (-0.15, 0), (0.25, 1)],  # mirrored
}


def handwritten(seed, entries=ENTRIES):
    dice, image = random.Random(seed), printed(cell=CELL, paper="#ddd", ink="#111")
    ink = Image.new("L", (4 * image.width, 4 * image.height))
    for cell, entry in enumerate(entries):
        x, y = (4 * (MARGIN + CELL * (at + dice.gauss(0.5, 0.04))) for at in (cell % 9, cell // 9))
        size = 4 * CELL * dice.uniform(0.24, 0.3)
        stroke = [
            (x + size * dice.gauss(u, 0.06), y + size * dice.gauss(v, 0.06))
            for u, v in _STROKES.get(entry, ())
        ]
        if stroke:
            ImageDraw.Draw(ink).line(stroke, 230, 9, "curve")
    image.paste("#223", mask=ink.reduce(4))
    light = Image.linear_gradient("L").resize(image.size).point(lambda level: level // 4)
    image.paste("black", mask=light)
    return image.filter(ImageFilter.GaussianBlur(0.6))
