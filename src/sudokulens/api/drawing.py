"""Drawing answers."""

from __future__ import annotations

from collections.abc import Iterable

from PIL import Image

from sudokulens.drawing.overlay import draw_reading
from sudokulens.puzzle.errors import InputError
from sudokulens.puzzle.results import Reading
from sudokulens.vision.deciding import PictureReading
from sudokulens.vision.picture import Source, open_colour


def draw(picture: Source, readings: Reading | Iterable[Reading]) -> Image.Image:
    """A new RGB image of the picture as a viewer shows it, with its readings' answers drawn in."""
    image = open_colour(picture)
    for reading in [readings] if isinstance(readings, Reading) else readings:
        if not isinstance(reading, PictureReading):
            raise InputError("Only a reading that came from a picture can be drawn.")
        draw_reading(image, reading)
    return image
