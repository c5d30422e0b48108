"""A frame, and a stream's settings. They are apart from `clips` since a camera needs no FFmpeg."""

from __future__ import annotations

from fractions import Fraction
from typing import NamedTuple

from sudokulens.vision.arrays import Pixels

USUAL_RATE = Fraction(30)


class Frame(NamedTuple):
    pixels: Pixels
    time: Fraction  # in seconds from the first frame


class StreamSettings(NamedTuple):
    """What a recording copies from its source.

    `rate` is in frames a second. `tick` is the time base and `start` the first frame's time, both
    in seconds. `colours` are FFmpeg's numbers for the primaries and the transfer curve.
    """

    rate: Fraction = USUAL_RATE
    tick: Fraction = Fraction(1, 1000)
    start: Fraction = Fraction(0)
    colours: tuple[int, int] = (2, 2)
    pixel_aspect: Fraction = Fraction(1)
