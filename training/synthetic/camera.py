"""What light, fingers and a cheap camera do to a picture."""

from __future__ import annotations

import math

import cv2
import numpy as np

from sudokulens.vision.arrays import Floats, Pixels
from training.synthetic.dice import Dice
from training.synthetic.ink import coordinates


def obstruct(dice: Dice, picture: Floats, cell: float) -> Floats:
    """Draw a finger, a pen or a scrap of paper on the picture in place, and return its mask."""
    height, width = picture.shape
    mask = np.zeros(picture.shape, np.float32)
    tip = np.array([dice.uniform(0.15, 0.85) * width, dice.uniform(0.15, 0.85) * height])
    angle = dice.uniform(0, math.tau)
    if dice.chance(0.7):
        end = tip + np.array([math.cos(angle), math.sin(angle)]) * cell * dice.uniform(2, 12)
        weight = max(1, int(cell * dice.log_uniform(0.5, 2.4)))
        cv2.line(mask, tip.astype(int).tolist(), end.astype(int).tolist(), (1,), weight)
    else:
        sides = (cell * dice.uniform(0.9, 3.5), cell * dice.uniform(0.9, 3.5))
        scrap = cv2.boxPoints((tip.tolist(), sides, dice.choice([0, math.degrees(angle)])))
        cv2.fillConvexPoly(mask, scrap.astype(np.int32), (1,))
    rounded = cv2.blur(mask, (int(cell * 0.6) + 1,) * 2)
    picture *= 1 - dice.uniform(0, 0.5) * rounded
    relief = dice.choice([0, 0.3, 0.6])
    surface = dice.uniform(0.05, 1) * (1 - relief + relief * rounded)
    surface += dice.smooth_noise(picture.shape, max(3, cell / 3)) * relief * 0.05
    picture += (surface - picture) * cv2.blur(mask, (2, 2))
    return mask


def light(dice: Dice, picture: Floats, cell: float, may_glare: bool) -> Floats:
    """Light the picture unevenly in place, and return how much of each pixel is lost in glare."""
    height, width = picture.shape
    small = (height // 4, width // 4)
    rows, columns = coordinates(small)
    side = max(small)
    gain = np.exp(
        dice.smooth_noise(small, side / dice.uniform(0.7, 2.5)) * dice.uniform(0.02, 0.22)
    )
    if dice.chance(0.25):
        distance = (rows - small[0] / 2) ** 2 + (columns - small[1] / 2) ** 2
        gain *= np.exp(-distance / side**2 * dice.uniform(0.5, 4))
    if dice.chance(0.3):
        shadow: Floats = (dice.smooth_noise(small, side / dice.uniform(1, 4)) > 0.3).astype(
            np.float32
        )
        shadow = cv2.GaussianBlur(shadow, (0, 0), max(0.4, cell * dice.log_uniform(0.01, 0.15)))
        gain *= 1 - shadow * dice.uniform(0.2, 0.7)
    if dice.chance(0.2):  # The facets of crumpled paper.
        facets = np.abs(dice.smooth_noise(small, max(2, cell * dice.uniform(0.2, 0.8))))
        gain *= 1 + (np.sqrt(facets) - 0.8) * dice.uniform(0.04, 0.2)
    picture *= cv2.resize(gain, (width, height))
    glare = np.zeros(small, np.float32)
    if dice.chance(0.12) and may_glare:
        distance = (rows - dice.random() * small[0]) ** 2 + (
            columns - dice.random() * small[1]
        ) ** 2
        spot = np.exp(-distance / (cell * dice.uniform(0.2, 1)) ** 2) * dice.uniform(0.4, 1.2)
        glare = np.minimum(spot, 1).astype(np.float32)
    lost = cv2.resize(glare, (width, height))
    picture += (1 - picture) * lost
    return lost * 1.15


def add_moire(dice: Dice, picture: Floats) -> None:
    rows, columns = coordinates(picture.shape)
    phase = rows * dice.uniform(-1.5, 1.5) + columns * dice.uniform(-1.5, 1.5)
    picture *= 1 + np.sin(phase + dice.smooth_noise(picture.shape, 90) * 5) * dice.uniform(
        0.02, 0.08
    )


def expose(dice: Dice, picture: Floats, cell: float) -> Pixels:
    """Return the picture as uint8, after blur, noise, sharpening and JPEG compression."""
    picture = _blur(dice, picture, cell)
    brightness = dice.uniform(0.7, 1.08) if dice.chance(0.7) else dice.uniform(0.25, 0.75)
    haze = dice.uniform(0, 0.5) if brightness > 0.5 and dice.chance(0.35) else 0
    picture = (picture * (1 - haze) + haze * 0.7) * brightness
    noise = dice.noise(*picture.shape)
    if dice.chance(0.5):
        noise = cv2.blur(noise, (2, 2)) * 1.5
    picture += noise * (dice.log_uniform(0.002, 0.03) * brightness * (1 - haze))
    if dice.chance(0.35):
        halo = cv2.GaussianBlur(picture, (0, 0), dice.uniform(0.8, 2.5))
        picture += (picture - halo) * dice.uniform(0.3, 1.6)
    return compress(
        to_pixels(picture), dice.randint(35 if brightness > 0.6 and cell > 22 else 65, 95)
    )


def _blur(dice: Dice, picture: Floats, cell: float) -> Floats:
    kind = dice.random()
    reach = cell * dice.uniform(0.04, 0.115)
    if kind < 0.3 and reach > 1:
        side = 2 * int(reach) + 3
        y, x = np.indices((side, side), np.float32) - side // 2
        if kind < 0.17:  # Out of focus.
            kernel = np.clip(reach + 0.5 - np.hypot(x, y), 0, 1)
        else:  # Shaken.
            angle = dice.uniform(0, math.pi)
            beside = np.abs(x * math.sin(angle) - y * math.cos(angle))
            kernel = np.clip(1 - beside, 0, 1) * (np.hypot(x, y) <= reach)
        return cv2.filter2D(picture, -1, kernel / kernel.sum())
    softness = dice.uniform(0.03, 0.068) if kind > 0.8 else dice.uniform(0, 0.03)
    return cv2.GaussianBlur(picture, (0, 0), max(0.35, cell * softness))


def to_pixels(picture: Floats) -> Pixels:
    return np.asarray(np.clip(picture, 0, 1) * 255 + 0.5, np.uint8)


def compress(pixels: Pixels, quality: int) -> Pixels:
    """Return a grey or RGB picture after JPEG compression."""
    if pixels.ndim == 2:
        return _through_jpeg(pixels, quality)
    in_opencv_order = cv2.cvtColor(pixels, cv2.COLOR_RGB2BGR)
    return cv2.cvtColor(_through_jpeg(in_opencv_order, quality), cv2.COLOR_BGR2RGB)


def _through_jpeg(pixels: Pixels, quality: int) -> Pixels:
    _, encoded = cv2.imencode(".jpg", pixels, [cv2.IMWRITE_JPEG_QUALITY, quality])
    return np.asarray(cv2.imdecode(encoded, cv2.IMREAD_UNCHANGED))
