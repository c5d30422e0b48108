"""A picture as arrays, ready to be read. Only one that comes as a file or an image needs Pillow."""

from __future__ import annotations

import math
import os
from dataclasses import dataclass
from typing import TYPE_CHECKING, TypeAlias

import cv2
import numpy as np

from sudokulens.puzzle.errors import InputError
from sudokulens.vision.arrays import Pixels

if TYPE_CHECKING:
    from PIL import Image

PictureSource: TypeAlias = "str | os.PathLike[str] | bytes | Image.Image | Pixels"

MAX_PIXELS = 250_000_000
TOO_LARGE = "The picture is larger than the limit of {} megapixels."
_MOST_COLOUR_PIXELS = 9_000_000
_LIGHT_SHADE, _MOSTLY_LIGHT = 200, 0.9  # a grey level, and a share of what is drawn


@dataclass(frozen=True, eq=False)
class Picture:
    """A decoded picture. Colour only tells clues from entries, so it needs fewer pixels."""

    grey: Pixels  # height x width
    colour: Pixels  # RGB, reduced by a whole factor if the picture is large


def open_picture(source: PictureSource) -> Picture:
    """Return the picture for reading. Raise InputError if it is damaged, too large or none."""
    if isinstance(source, np.ndarray):
        return open_frame(source)
    from sudokulens.vision.sources.decoding import open_colour

    image = open_colour(source)
    step = math.ceil(math.sqrt(image.width * image.height / _MOST_COLOUR_PIXELS))
    return Picture(np.asarray(image.convert("L")), np.asarray(image.reduce(step)))


def open_frame(source: PictureSource) -> Picture:
    """Return the picture with its colour at full size, so that it can be drawn on too."""
    if not isinstance(source, np.ndarray):
        from sudokulens.vision.sources.decoding import open_colour

        source = np.asarray(open_colour(source))
    colour = as_rgb(source)
    return Picture(cv2.cvtColor(colour, cv2.COLOR_RGB2GRAY), colour)


def as_rgb(array: Pixels) -> Pixels:
    """Return a grey, RGB or RGBA array as RGB (height x width x 3). An RGB one is not copied."""
    channels = _channels(array)
    if channels == 4:
        return _flattened(array)
    return array if channels == 3 else cv2.cvtColor(array, cv2.COLOR_GRAY2RGB)


def swap_red_and_blue(frame: object) -> Pixels:
    """Return a copy of an array in RGB order if it was in OpenCV's BGR, and the other way round."""
    if not isinstance(frame, np.ndarray):
        raise TypeError(f"With bgr=True, expected an array, not {type(frame).__name__}.")
    channels = _channels(frame)
    return frame if channels < 3 else np.ascontiguousarray(frame[..., [2, 1, 0, 3][:channels]])


def _flattened(rgba: Pixels) -> Pixels:
    """Return an RGBA array laid on white, or on black if it is light ink made for a dark page."""
    rgb, alpha = cv2.cvtColor(rgba, cv2.COLOR_RGBA2RGB), rgba[..., 3]
    if alpha.min() == 255:
        return rgb
    shades = cv2.cvtColor(rgb, cv2.COLOR_RGB2GRAY)[alpha > 0]
    is_light = np.count_nonzero(shades >= _LIGHT_SHADE) > _MOSTLY_LIGHT * len(shades)
    paper = 0 if is_light and alpha.mean() < 128 else 255
    for row, opacity in zip(rgb, alpha[..., None], strict=True):  # By rows, to spare memory.
        row[:] = (row * (opacity / 255) + paper * (1 - opacity / 255)).round()
    return rgb


def _channels(array: Pixels) -> int:
    """Return an array's channels, or 0 if it has two dimensions. Refuse one that is no picture."""
    if array.dtype != np.uint8 or array.ndim < 2 or array.shape[2:] not in ((), (1,), (3,), (4,)):
        raise InputError(
            f"An array must be uint8 and (height, width, 3), not {array.dtype} and {array.shape}."
        )
    check_size(array.shape[1], array.shape[0])
    return int(sum(array.shape[2:]))


def check_size(width: int, height: int, most_pixels: int = MAX_PIXELS) -> None:
    """Raise InputError if a picture of this size has no pixels, or too many."""
    if width * height > most_pixels:
        raise InputError(TOO_LARGE.format(most_pixels // 10**6))
    if not width * height:
        raise InputError("The picture has no pixels.")
