"""Drawing on a canvas: (height, width) grey or (height, width, 3) RGB floats from 0 to 1."""

from __future__ import annotations

from functools import cache
from pathlib import Path
from typing import Any, TypeAlias

import cv2
import numpy as np

from sudokulens.vision.arrays import Floats, Pixels
from training.synthetic.fonts import glyph

Ink: TypeAlias = Any  # A float on a grey canvas, and an array of three on one in colour.


def blend(under: Floats, cover: Floats, ink: Ink) -> None:
    """Paint `ink` on `under` in place, with the opacity at each pixel in `cover`."""
    under += (ink - under) * (cover[..., None] if under.ndim == 3 else cover)


def overlap(canvas: Floats, patch: Floats, left: int, top: int) -> tuple[Floats, Floats]:
    """Return the views of both that coincide when `patch` is laid at (left, top) on `canvas`."""
    x, y = max(left, 0), max(top, 0)
    right = max(x, min(left + patch.shape[1], canvas.shape[1]))
    bottom = max(y, min(top + patch.shape[0], canvas.shape[0]))
    return canvas[y:bottom, x:right], patch[y - top : bottom - top, x - left : right - left]


def coordinates(shape: tuple[int, ...]) -> tuple[Floats, Floats]:
    """Return the rows as (height, 1) and the columns as (width,), which broadcast together."""
    return np.arange(shape[0], dtype=np.float32)[:, None], np.arange(shape[1], dtype=np.float32)


def resized(mask: Pixels, width: int, height: int) -> Pixels:
    """Resize much as INTER_AREA does, but several times as fast."""
    box = (mask.shape[1] // width | 1, mask.shape[0] // height | 1)
    return cv2.resize(cv2.blur(mask, box), (width, height))


def stamp(
    canvas: Floats, mask: Pixels, x: float, y: float, zoom: tuple[float, float], ink: Ink
) -> None:
    """Paint `ink` through `mask`, scaled by `zoom` and centred on (x, y)."""
    width, height = max(1, round(mask.shape[1] * zoom[0])), max(1, round(mask.shape[0] * zoom[1]))
    cover = resized(mask, width, height)
    under, cover = overlap(canvas, cover, round(x - width / 2), round(y - height / 2))
    blend(under, cover * np.float32(1 / 255), ink)


def write(
    canvas: Floats,
    text: str,
    font: Path,
    at: tuple[float, float],
    height: float,
    ink: Ink,
    stretch: float = 1.0,
    bolder: int = 0,
) -> None:
    """Print `text` centred on `at`, in a size at which a digit is `height` pixels high."""
    mask, natural = glyph(font, text, bolder)
    stamp(canvas, mask, *at, (stretch * height / natural, height / natural), ink)


def bar(canvas: Floats, left: float, top: float, right: float, bottom: float, ink: Ink) -> None:
    """Fill a rectangle whose edges may fall between pixels."""
    x, y = max(0, int(left)), max(0, int(top))
    under = canvas[y : max(y, int(bottom) + 1), x : max(x, int(right) + 1)]
    if under.size:
        down, across = _cover(y, len(under), top, bottom), _cover(x, under.shape[1], left, right)
        blend(under, down[:, None] * across, ink)


def _cover(first: int, count: int, start: float, end: float) -> Floats:
    cover = np.ones(count, np.float32)
    for index in (0, count - 1):
        cover[index] = max(0, min(first + index + 1, end) - max(first + index, start))
    return cover


def tile(canvas: Floats, box: tuple[float, float, float, float], rounding: float, ink: Ink) -> None:
    """Fill a box with round corners. A `rounding` of 0.5 makes it an ellipse."""
    if not rounding:
        bar(canvas, *box, ink)
        return
    left, top, right, bottom = box
    mask = _rounded(round(rounding * 64))
    zoom = ((right - left) / 64, (bottom - top) / 64)
    stamp(canvas, mask, (left + right) / 2, (top + bottom) / 2, zoom, ink)


@cache
def _rounded(radius: int) -> Pixels:
    beyond = np.maximum(np.abs(np.arange(64) - 31.5) - (32 - radius), 0)
    return np.asarray(
        np.clip(radius + 0.5 - np.hypot(beyond, beyond[:, None]), 0, 1) * 255, np.uint8
    )


def frame(canvas: Floats, box: tuple[float, float, float, float], weight: float, ink: Ink) -> None:
    """Outline a (left, top, right, bottom) box, on its outside."""
    left, top, right, bottom = box
    bar(canvas, left - weight, top - weight, right + weight, top, ink)
    bar(canvas, left - weight, bottom, right + weight, bottom + weight, ink)
    bar(canvas, left - weight, top, left, bottom, ink)
    bar(canvas, right, top, right + weight, bottom, ink)
