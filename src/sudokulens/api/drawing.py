"""Draws readings, checks and hints into the picture that they came from."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from typing import Literal, TypeAlias, overload

import numpy as np
from PIL import Image

from sudokulens.api.pages import Pages, Source, pages
from sudokulens.api.records import reading_in
from sudokulens.drawing.hints import draw_hint
from sudokulens.drawing.overlay import draw_check, draw_reading
from sudokulens.drawing.panels import panels_of, sheet_of
from sudokulens.puzzle.errors import InputError, wrong_type
from sudokulens.puzzle.results import Reading
from sudokulens.tutor.checking import Check, Feedback
from sudokulens.tutor.hinting import Hint
from sudokulens.vision.arrays import Pixels
from sudokulens.vision.decide.verdict import PictureReading
from sudokulens.vision.sources.decoding import open_colour
from sudokulens.vision.sources.picture import swap_red_and_blue

Results: TypeAlias = Reading | Feedback | Iterable[Reading | Feedback]


@overload
def draw(
    picture: Source | None, readings: Results, *, bgr: Literal[False] = False
) -> Image.Image: ...
@overload
def draw(picture: Pixels | None, readings: Results, *, bgr: Literal[True]) -> Pixels: ...
def draw(picture: Source | None, readings: Results, *, bgr: bool = False) -> Image.Image | Pixels:
    """Return a new RGB image of the picture as a viewer shows it, with the answers drawn in.

    A check has its mistakes ringed instead, and a hint is shown as far as its level goes. A hint
    of several steps gives a sheet of another size, with a numbered panel of the board for each.
    For a PDF or a multi-page TIFF, the image is of the readings' page. With `bgr`, the picture and
    the result are arrays in OpenCV's order of colours. With None for the picture, one result is
    drawn on a clean board, which suits a puzzle that came from text.
    """
    if isinstance(readings, str | bytes | dict) or not isinstance(readings, Iterable):
        readings = [readings]  # type: ignore[list-item]
    results = list(readings)
    if strays := [each for each in results if not isinstance(each, Reading | Feedback)]:
        raise wrong_type("readings, checks or hints", strays[0])
    if picture is None:
        image = _on_a_clean_board(results)
        return swap_red_and_blue(np.asarray(image)) if bgr else image
    with pages(swap_red_and_blue(picture) if bgr else picture) as opened:
        wanted = {reading_in(result).page or 1 for result in results} if opened.suffixes else set()
        if len(wanted) > 1:
            raise InputError("These readings come from several pages: draw one page at a time.")
        [number] = opened.numbers(max(wanted, default=1))
        image = draw_page(opened, number, results)
    return swap_red_and_blue(np.asarray(image)) if bgr else image


def draw_page(
    opened: Pages,
    number: int | None,
    results: Iterable[Reading | Feedback],
    *,
    keep_size: bool = False,
) -> Image.Image:
    """Return a new RGB image of one of the input's `numbers`, with the results drawn in.

    A hint of several steps becomes a sheet of panels, under the page if that has other results.
    With `keep_size`, the page gets only its first step.
    """
    image, placed = open_colour(opened.picture(number)), []
    for result in results:
        if not isinstance(reading := reading_in(result), PictureReading):
            raise InputError("Only a reading that came from a picture can be drawn into one.")
        placed.append((result, _scaled_to(image, reading)))
    return _drawn(image, placed, keep_size)


def _on_a_clean_board(results: list[Reading | Feedback]) -> Image.Image:
    from sudokulens.printing.pictures import clean_picture  # A photo doesn't wait for ReportLab.

    if len(results) != 1:
        raise InputError(f"A clean board shows one result, and there are {len(results)}.")
    image, reading = clean_picture(reading_in(results[0]))
    return _drawn(image, [(results[0], reading)], keep_size=False)


def _drawn(
    image: Image.Image, placed: list[tuple[Reading | Feedback, PictureReading]], keep_size: bool
) -> Image.Image:
    """Return `image` with each result drawn where its reading lies, or a sheet of panels."""
    panels, is_drawn_on = [], False
    for result, reading in placed:
        is_sequence = isinstance(result, Hint) and len(result.steps) > 1 and not result.is_list
        if isinstance(result, Hint) and is_sequence and not keep_size:
            panels += panels_of(image, reading, result)
        else:
            draw_result(image, result, reading)
            is_drawn_on = True
    if not panels:
        return image
    sheet = sheet_of(panels, image if is_drawn_on else None)
    sheet.info["icc_profile"] = image.info.get("icc_profile")
    return sheet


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


def draw_result(
    image: Image.Image,
    result: Reading | Feedback,
    reading: PictureReading,
    step: int = 0,
    stage: int | None = None,
) -> None:
    """Draw one result into `image`, in place: of a hint, the step with the index `step`.

    `reading` says where its cells lie. `stage` is an index into that step's `stages`.
    """
    if isinstance(result, Hint):
        draw_hint(image, reading, result, step, stage)
    elif isinstance(result, Check):
        draw_check(image, reading, result.mistakes)
    else:
        draw_reading(image, reading)
