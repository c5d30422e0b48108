"""The shapes that go into a cell, as masks (side x side) from 0 for clear to 255 for opaque."""

from __future__ import annotations

from functools import lru_cache

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from sudokulens.vision.arrays import Pixels


@lru_cache(maxsize=64)
def symbol_stencil(symbol: str, sum_corner: tuple[int, int] | None, side: int) -> Pixels:
    """Return a symbol that fills the cell or, beside a sum, a smaller one away from it."""
    mask, (across, down) = Image.new("L", (side, side)), sum_corner or (0, 0)
    centre = (0.5 - 0.05 * across) * side, (0.5 - 0.1 * down) * side
    _write(ImageDraw.Draw(mask), symbol, centre, (0.6 if sum_corner else 0.76) * side, 255)
    return np.asarray(mask)


@lru_cache(maxsize=16)
def flag_stencil(label: str, on_the_left: bool, side: int) -> Pixels:
    """Return a frame around the cell, with `label` cut out of a tab in one of its top corners."""
    mask = Image.new("L", (side, side))
    pen = ImageDraw.Draw(mask)
    near, far = 0.02 * side, 0.98 * side
    pen.rounded_rectangle((near, near, far, far), 0.1 * side, outline=255, width=round(0.07 * side))
    width = (0.34 if len(label) == 1 else 0.44) * side
    left = near if on_the_left else far - width
    pen.rounded_rectangle((left, near, left + width, 0.44 * side), 0.08 * side, fill=255)
    _write(pen, label, (left + width / 2, 0.23 * side), 0.43 * side, 0)
    return np.asarray(mask)


@lru_cache(maxsize=4)
def ring_stencil(side: int) -> Pixels:
    """Return the ring around a mistake."""
    mask = Image.new("L", (side, side))
    ImageDraw.Draw(mask).circle(
        (side / 2, side / 2), 0.49 * side, outline=255, width=round(0.08 * side)
    )
    return np.asarray(mask)


@lru_cache(maxsize=4)
def stroke_stencil(side: int) -> Pixels:
    """Return the line through a wrong symbol."""
    mask = Image.new("L", (side, side))
    ImageDraw.Draw(mask).line([at * side for at in (0.2, 0.22, 0.8, 0.82)], 255, round(0.07 * side))
    return np.asarray(mask)


@lru_cache(maxsize=4)
def veil_stencil(side: int) -> Pixels:
    """Return a nearly opaque square, to fade the pencil marks that an answer is drawn over."""
    mask = Image.new("L", (side, side))
    ImageDraw.Draw(mask).rectangle([at * side for at in (0.06, 0.06, 0.94, 0.94)], 215)
    return np.asarray(mask)


def _write(
    pen: ImageDraw.ImageDraw, symbol: str, centre: tuple[float, float], size: float, shade: int
) -> None:
    write_centred(pen, symbol, centre, size * (0.78 if len(symbol) > 1 else 1), shade)


def write_centred(
    pen: ImageDraw.ImageDraw, text: str, centre: tuple[float, float], size: float, shade: int
) -> None:
    """Write the text with the middle of its ink at `centre`."""
    font, weight = ImageFont.load_default(size), max(1, round(size / 55))
    left, top, right, bottom = pen.textbbox((0, 0), text, font)
    origin = (centre[0] - (left + right) / 2, centre[1] - (top + bottom) / 2)
    pen.text(origin, text, shade, font, stroke_width=weight)
