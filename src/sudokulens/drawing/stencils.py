"""The shapes that go into a cell, as square masks."""

from __future__ import annotations

from functools import lru_cache

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from sudokulens.vision.arrays import Pixels


@lru_cache(maxsize=64)
def symbol_stencil(symbol: str, side: int) -> Pixels:
    mask = Image.new("L", (side, side))
    _write(ImageDraw.Draw(mask), symbol, (side / 2, side / 2), 0.76 * side, 255)
    return np.asarray(mask)


@lru_cache(maxsize=16)
def flag_stencil(label: str, side: int) -> Pixels:
    """A frame around the cell, with `label` cut out of a tab in its top right corner."""
    mask = Image.new("L", (side, side))
    pen = ImageDraw.Draw(mask)
    near, far = 0.02 * side, 0.98 * side
    pen.rounded_rectangle((near, near, far, far), 0.1 * side, outline=255, width=round(0.07 * side))
    pen.rounded_rectangle((0.68 * side, near, far, 0.38 * side), 0.08 * side, fill=255)
    _write(pen, label, (0.83 * side, 0.2 * side), 0.36 * side, 0)
    return np.asarray(mask)


def _write(
    pen: ImageDraw.ImageDraw, text: str, centre: tuple[float, float], size: float, shade: int
) -> None:
    font, weight = ImageFont.load_default(size), max(1, round(size / 55))
    left, top, right, bottom = pen.textbbox((0, 0), text, font)
    origin = (centre[0] - (left + right) / 2, centre[1] - (top + bottom) / 2)
    pen.text(origin, text, shade, font, stroke_width=weight)
