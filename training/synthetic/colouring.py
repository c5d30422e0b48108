"""Colour for pages that are drawn and photographed in grey.

Chroma is (height, width, 2): how much redder and bluer than grey each pixel is, as in YCrCb.
"""

from __future__ import annotations

import colorsys

import cv2
import numpy as np

from sudokulens.vision.arrays import Floats, Pixels
from training.synthetic.camera import compress, to_pixels
from training.synthetic.dice import Dice
from training.synthetic.placement import Tones

_NO_CHROMA = np.zeros(2, np.float32)
_PEN_HUES = {0.64: 6, 0.58: 2, 0.0: 1.5, 0.35: 0.5, 0.78: 0.5}  # blues, red, green and violet


def grey_and_chroma(rgb: Floats) -> tuple[Floats, Floats]:
    converted = cv2.cvtColor(rgb, cv2.COLOR_RGB2YCrCb)
    return np.ascontiguousarray(converted[..., 0]), converted[..., 1:] - np.float32(0.5)


def as_rgb(grey: Floats, chroma: Floats) -> Floats:
    return cv2.cvtColor(cv2.merge([grey, chroma + np.float32(0.5)]), cv2.COLOR_YCrCb2RGB)


def paper_chroma(dice: Dice, printed: Floats, written: Floats, tones: Tones) -> Floats:
    """Return the chroma of a page's paper, shading, print and pen.

    `printed` is the page before the player wrote on it, and `written` the page after.
    """
    paper = _chroma(dice.random(), dice.choice([0, 0, 0.05, 0.1, 0.25]))
    shading = _chroma(dice.random(), dice.uniform(0.1, 0.4)) if dice.chance(0.3) else 0.8 * paper
    ink = _chroma(dice.random(), dice.uniform(0.1, 0.5)) if dice.chance(0.15) else _NO_CHROMA
    contrast = tones.paper - tones.ink
    cover = (tones.paper - np.arange(256) / 255) / contrast
    by_grey_level = np.array([paper, shading, ink]).T
    levels = to_pixels(printed)
    tables = [np.interp(cover, (0, 0.2, 0.6), each).astype(np.float32) for each in by_grey_level]
    pen = (printed - written) / np.float32(contrast)
    planes = zip(tables, pen_chroma(dice), strict=True)
    return np.asarray(cv2.merge([cv2.LUT(levels, table) + pen * part for table, part in planes]))


def pen_chroma(dice: Dice) -> Floats:
    """Return the chroma of a pen, which is none for a pencil or a black one."""
    if dice.chance(0.45):
        return _NO_CHROMA
    return _chroma(dice.weighted(_PEN_HUES) + dice.gauss(0, 0.02), dice.uniform(0.1, 0.6))


def photographed_in_colour(dice: Dice, pixels: Pixels, unlit: Floats, chroma: Floats) -> Pixels:
    """Return a grey photo in RGB, with a camera's blurred chroma and its colour cast.

    `unlit` is the same view before light and lens acted on it, and `chroma` is that view's.
    """
    grey = pixels * np.float32(1 / 255)
    lit, flat = (cv2.resize(each, (24, 24), interpolation=cv2.INTER_AREA) for each in (grey, unlit))
    gain: Floats = np.minimum(lit / (flat + 0.02), 1.1) * dice.uniform(0.5, 1.1)
    gain = cv2.resize(gain, grey.shape[::-1])
    chroma = cv2.GaussianBlur(chroma, (0, 0), dice.uniform(0.6, 1.6)) * cv2.merge([gain, gain])
    cast, blotches = dice.choice([0.01, 0.03, 0.08]), dice.log_uniform(0.001, 0.012)
    chroma += cv2.merge(
        [
            grey * dice.gauss(0, cast) + dice.smooth_noise(grey.shape, grain) * blotches
            for grain in (dice.log_uniform(5, 200), dice.log_uniform(5, 200))
        ]
    )
    return compress(to_pixels(as_rgb(grey, chroma)), dice.randint(80, 98))


def _chroma(hue: float, strength: float) -> Floats:
    rgb = np.array([[colorsys.hsv_to_rgb(hue % 1, strength, 1)]], np.float32)
    return np.asarray(grey_and_chroma(rgb)[1][0, 0])
