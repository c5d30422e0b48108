"""A frame, and what a recording must know of its stream. A camera needs these, but not FFmpeg."""

from __future__ import annotations

from fractions import Fraction
from typing import NamedTuple

from sudokulens.vision.arrays import Pixels

USUAL_RATE = Fraction(30)


class Frame(NamedTuple):
    pixels: Pixels
    time: Fraction  # in seconds from the first frame


class Traits(NamedTuple):
    """What a copy of a stream keeps. The colours are FFmpeg's primaries and transfer curve."""

    rate: Fraction = USUAL_RATE
    tick: Fraction = Fraction(1, 1000)
    start: Fraction = Fraction(0)
    colours: tuple[int, int] = (2, 2)
    pixel_aspect: Fraction = Fraction(1)
