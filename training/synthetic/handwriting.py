"""A player's handwriting: digits from the public sets, and from script fonts."""

from __future__ import annotations

from functools import cache

import cv2
import numpy as np

from sudokulens.vision.arrays import Floats, Pixels
from training.data import data_folder
from training.synthetic.dice import Dice
from training.synthetic.fonts import glyph, hand_font
from training.synthetic.ink import Ink, stamp

_SOURCES = {"mnist": 5, "swiss_numbers": 3, "pendigits": 1.5, "bhmsds": 1, "font": 0.5}
PUBLIC_SETS = tuple(source for source in _SOURCES if source != "font")
_HELD_OUT_SOURCES = {"mnist": 1, "swiss_numbers": 1, "pendigits": 1}
_SIDE = 64


@cache
def digit_samples(source: str, held_out: bool) -> list[Pixels]:
    """Return an (n, height, width) array for each digit from 0, with bright ink on black."""
    with np.load(data_folder() / "handwriting" / f"{source}.npz") as data:
        images, labels = data["images"], data["labels"]
        allowed = data["split"] == held_out if "split" in data else True
    return [images[(labels == digit) & allowed] for digit in range(10)]


@cache
def writers_samples(source: str, held_out: bool) -> dict[int, list[Pixels]]:
    """Return `digit_samples` by writer, of those who wrote all ten digits, if any are named."""
    with np.load(data_folder() / "handwriting" / f"{source}.npz") as data:
        if "writers" not in data:
            return {}
        images, labels, who, split = (data[key] for key in ("images", "labels", "writers", "split"))
    by_writer = {
        writer: [images[(who == writer) & (labels == digit)] for digit in range(10)]
        for writer in np.unique(who[split == held_out]).tolist()
    }
    return {writer: own for writer, own in by_writer.items() if min(map(len, own))}


class Handwriting:
    """One player's size, slant and pen."""

    def __init__(self, dice: Dice, paper: Ink, ink: Ink) -> None:
        self._dice = dice
        self._source = dice.weighted(_HELD_OUT_SOURCES if dice.held_out else _SOURCES)
        self._font, self._samples = hand_font(dice), dice.writer
        self._slant = dice.gauss(0.04, 0.1)
        self.stroke = dice.uniform(3, 9) if dice.chance(0.7) else None
        self.height = dice.uniform(0.38, 0.85)
        self.ink = paper + (ink - paper) * dice.triangular(0.3, 1.1, 0.9)

    def write(
        self, canvas: Floats, symbol: str, at: tuple[float, float], height: float, ink: Ink
    ) -> None:
        dice = self._dice
        source = self._ink_of(symbol)
        x, y, width, tall = cv2.boundingRect((source > 60).astype(np.uint8))
        zoom = 0.7 * _SIDE / max(width, tall, 1)
        matrix = cv2.getRotationMatrix2D((0, 0), dice.gauss(0, 4), zoom)
        matrix[0] = (matrix[0] - self._slant * matrix[1]) * dice.uniform(0.8, 1.1)
        matrix[:, 2] = _SIDE / 2 - matrix[:, :2] @ (x + width / 2, y + tall / 2)
        mask = self._in_own_stroke(cv2.warpAffine(source, matrix, (_SIDE, _SIDE)))
        pressure = np.clip(0.9 + 0.15 * dice.smooth_noise(mask.shape, 14), 0.55, 1)
        size = height / (0.7 * _SIDE)
        stamp(canvas, mask * pressure, *at, (size, size), ink)

    def _ink_of(self, symbol: str) -> Pixels:
        if self._source == "font" or not symbol.isdigit():
            return glyph(self._font, symbol)[0]
        if len(symbol) > 1:
            margin = len(self._ink_of("1")) // 6
            return np.hstack([self._ink_of(digit)[:, margin:-margin] for digit in symbol])
        self._samples = self._samples or self._choose_samples()
        samples = self._samples[int(symbol)]
        return np.asarray(samples[self._dice.randrange(len(samples))])

    def _choose_samples(self) -> list[Pixels]:
        """Return one writer's samples of each digit, or everyone's where the set names none."""
        writers = list(writers_samples(self._source, self._dice.held_out).values())
        if writers:
            return self._dice.choice(writers)
        return digit_samples(self._source, self._dice.held_out)

    def _in_own_stroke(self, mask: Pixels) -> Pixels:
        """Return the mask thinned or thickened towards this player's stroke width.

        The sets differ in stroke width, and most are bolder than a pen.
        """
        inked = (mask > 110).astype(np.uint8)
        if self.stroke is None or not inked.any():
            return mask
        depth = cv2.distanceTransform(inked, cv2.DIST_L2, 3)
        excess = 4 * depth[inked > 0].mean() - 2 - self.stroke
        nib = cv2.getStructuringElement(cv2.MORPH_CROSS, (3, 3))
        if abs(excess) < 2:
            return mask
        return cv2.erode(mask, nib) if excess > 0 else cv2.dilate(mask, nib)
