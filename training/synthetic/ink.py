"""Marks on a canvas, which holds brightness from 0 to 1."""

from __future__ import annotations

from pathlib import Path

import cv2
import numpy as np

from sudokulens.vision.arrays import Floats, Pixels
from training.synthetic.fonts import glyph


def overlap(canvas: Floats, patch: Floats, left: int, top: int) -> tuple[Floats, Floats]:
    """The parts of both that meet when `patch` is laid on `canvas`."""
    x, y = max(left, 0), max(top, 0)
    right = max(x, min(left + patch.shape[1], canvas.shape[1]))
    bottom = max(y, min(top + patch.shape[0], canvas.shape[0]))
    return canvas[y:bottom, x:right], patch[y - top : bottom - top, x - left : right - left]


def coordinates(shape: tuple[int, ...]) -> tuple[Floats, Floats]:
    """Each pixel's row and column, as arrays that broadcast together."""
    return np.arange(shape[0], dtype=np.float32)[:, None], np.arange(shape[1], dtype=np.float32)


def resized(mask: Pixels, width: int, height: int) -> Pixels:
    """Close to INTER_AREA, and several times as fast."""
    box = (mask.shape[1] // width | 1, mask.shape[0] // height | 1)
    return cv2.resize(cv2.blur(mask, box), (width, height))


def stamp(
    canvas: Floats, mask: Pixels, x: float, y: float, zoom: tuple[float, float], ink: float
) -> None:
    """Print `mask`, centred on (x, y)."""
    width, height = max(1, round(mask.shape[1] * zoom[0])), max(1, round(mask.shape[0] * zoom[1]))
    cover = resized(mask, width, height)
    under, cover = overlap(canvas, cover, round(x - width / 2), round(y - height / 2))
    under += (ink - under) * (cover * np.float32(1 / 255))


def write(
    canvas: Floats,
    text: str,
    font: Path,
    at: tuple[float, float],
    height: float,
    ink: float,
    stretch: float = 1.0,
    bolder: int = 0,
) -> None:
    mask, natural = glyph(font, text, bolder)
    stamp(canvas, mask, *at, (stretch * height / natural, height / natural), ink)


def bar(canvas: Floats, left: float, top: float, right: float, bottom: float, ink: float) -> None:
    """Fill a rectangle whose edges may fall between pixels."""
    x, y = max(0, int(left)), max(0, int(top))
    under = canvas[y : max(y, int(bottom) + 1), x : max(x, int(right) + 1)]
    if under.size:
        down, across = _cover(y, len(under), top, bottom), _cover(x, under.shape[1], left, right)
        under += (ink - under) * (down[:, None] * across)


def _cover(first: int, count: int, start: float, end: float) -> Floats:
    cover = np.ones(count, np.float32)
    for index in (0, count - 1):
        cover[index] = max(0, min(first + index + 1, end) - max(first + index, start))
    return cover


def frame(
    canvas: Floats, box: tuple[float, float, float, float], weight: float, ink: float
) -> None:
    """Outline a (left, top, right, bottom) box, on its outside."""
    left, top, right, bottom = box
    bar(canvas, left - weight, top - weight, right + weight, top, ink)
    bar(canvas, left - weight, bottom, right + weight, bottom + weight, ink)
    bar(canvas, left - weight, top, left, bottom, ink)
    bar(canvas, right, top, right + weight, bottom, ink)
