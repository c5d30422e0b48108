"""Drawing answers."""

from __future__ import annotations

import os
from collections.abc import Iterable
from dataclasses import replace

from PIL import Image

from sudokulens.drawing.hints import draw_hint
from sudokulens.drawing.overlay import draw_check, draw_reading
from sudokulens.puzzle.errors import InputError
from sudokulens.puzzle.results import Reading
from sudokulens.tutor.checking import Check, Lesson
from sudokulens.tutor.hinting import Hint
from sudokulens.vision.decide.verdict import PictureReading
from sudokulens.vision.sources.pages import has_pages, open_document
from sudokulens.vision.sources.picture import Source, open_colour


def draw(picture: Source, readings: Reading | Lesson | Iterable[Reading | Lesson]) -> Image.Image:
    """A new RGB image of the picture as a viewer shows it, with its readings' answers drawn in.

    A check has its mistakes ringed instead, and a hint is shown as far as its level goes. For a
    PDF or a multi-page TIFF, the image is of the readings' page.
    """
    results = [readings] if isinstance(readings, Reading | Lesson) else list(readings)
    placed = [result.reading if isinstance(result, Lesson) else result for result in results]
    if has_pages(picture):
        image = _page_of(picture, {reading.page or 1 for reading in placed} or {1})
    else:
        image = open_colour(picture)
    for result, reading in zip(results, placed, strict=True):
        if not isinstance(reading, PictureReading):
            raise InputError("Only a reading that came from a picture can be drawn.")
        draw_result(image, result, _scaled_to(image, reading))
    return image


def _scaled_to(image: Image.Image, reading: PictureReading) -> PictureReading:
    """Return the reading with its cells where they lie in a resized copy of its picture."""
    width, height = reading.picture_size or image.size
    if (width, height) == image.size:
        return reading
    zoom = max(image.size) / max(width, height)
    if max(abs(zoom * width - image.width), abs(zoom * height - image.height)) > 1:
        raise InputError(
            f"This picture of {image.width} x {image.height} is no resized copy of the one that "
            f"was read, of {width} x {height}: read it first."
        )
    return replace(reading, mesh=reading.mesh.scaled(zoom))


def draw_result(image: Image.Image, result: Reading | Lesson, reading: PictureReading) -> None:
    if isinstance(result, Hint) and result.hint:
        draw_hint(image, reading, result.hint)
    elif isinstance(result, Check | Hint):
        draw_check(image, reading, result.mistakes)
    else:
        draw_reading(image, reading)


def _page_of(source: str | os.PathLike[str] | bytes, pages: set[int]) -> Image.Image:
    if len(pages) > 1:
        raise InputError("These readings come from several pages: draw one page at a time.")
    with open_document(source) as document:
        return document.render(document.pages(pages.pop())[0])
