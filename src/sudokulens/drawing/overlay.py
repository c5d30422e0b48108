"""Draws a reading into its picture, each cell in its own perspective."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import partial

import cv2
import numpy as np
from PIL import Image

from sudokulens.drawing.stencils import (
    flag_stencil,
    ring_stencil,
    stroke_stencil,
    symbol_stencil,
    veil_stencil,
)
from sudokulens.drawing.sums import TOP_LEFT, clear_of_sum, edge_frame_stencil, sum_frame_stencil
from sudokulens.solvers.verdict import clashing_cells
from sudokulens.tutor.checking import check_entries
from sudokulens.vision.arrays import Floats, Pixels
from sudokulens.vision.decide.verdict import PictureReading

Colour = tuple[int, int, int]

INK_ON_LIGHT: Colour = (12, 60, 200)
INK_ON_DARK: Colour = (140, 225, 255)
CORRECTED: Colour = (240, 130, 0)
DOUBTFUL: Colour = (225, 25, 60)
_SUPERSAMPLING = 2
_LUMA = (0.299, 0.587, 0.114)  # The shares of red, green and blue in a grey level.
_DARK_PAPER = 88  # in grey levels
_LEEWAY = 25  # A shadow must go this far past _DARK_PAPER before one board gets two inks.


def draw_reading(image: Image.Image, reading: PictureReading) -> None:
    """Draw the reading's flags into `image` and, if it is solved, its answers and corrections."""
    flags = _flags(reading)
    if reading.status == "solved" and reading.solution:
        answer = [reading.glyphs[reading.symbols.index(symbol)] for symbol in reading.solution]
        pairs = enumerate(zip(reading.givens, reading.entries, strict=True))
        write_answers(image, reading, {c: answer[c] for c, pair in pairs if pair == (".", ".")})
        mistakes, shape = check_entries(reading).mistakes, reading.shape
        for cell, entry in enumerate(reading.entries):
            if entry not in (".", reading.solution[cell]):
                # An entry that may have been misread gets the right symbol, but no blame.
                if shape.cell_name(cell) in mistakes:
                    paint_cell(image, reading, cell, stroke_stencil, DOUBTFUL)
                    flags[cell] = (answer[cell], DOUBTFUL)
                else:
                    flags[cell] = (answer[cell], CORRECTED)
    _draw_flags(image, reading, flags)


def draw_check(image: Image.Image, reading: PictureReading, mistakes: list[str]) -> None:
    """Ring the mistakes in `image`, and flag the doubtful cells. No answer is drawn."""
    for name in mistakes:
        paint_cell(image, reading, reading.shape.cell_named(name), ring_stencil, DOUBTFUL)
    _draw_flags(image, reading, _flags(reading))


def write_answers(
    image: Image.Image, reading: PictureReading, answer: dict[int, str], on_dark: bool = False
) -> None:
    """Write each cell's text into `image`, in an ink that stands out from its paper.

    `on_dark` asks for the light ink, where a tint makes dark paper look lighter than it is.
    """
    corners = reading.mesh.cell_corners
    papers = [_paper(image, corners[cell]) for cell in answer]
    inks = _inks([0 if on_dark else float(np.dot(paper, _LUMA)) for paper in papers])
    veil_marks(image, reading, answer)
    for cell, ink in zip(answer, inks, strict=True):
        stencil = partial(symbol_stencil, answer[cell], reading.sum_corner)
        paint_cell(image, reading, cell, stencil, ink)


def veil_marks(image: Image.Image, reading: PictureReading, cells: Iterable[int]) -> None:
    """Fade the player's pencil marks in these cells, so that what is drawn there can be read."""
    for cell in cells:
        if reading.shape.cell_name(cell) in reading.marks:
            paper = _paper(image, reading.mesh.cell_corners[cell])
            paint_cell(image, reading, cell, veil_stencil, paper)


def has_dark_paper(image: Image.Image, reading: PictureReading) -> bool:
    """Return whether most of the board's cells are dark, judged by every fifth."""
    papers = [_paper(image, corners) for corners in reading.mesh.cell_corners[::5]]
    return bool(np.median(np.dot(papers, _LUMA)) < _DARK_PAPER)


def _flags(reading: PictureReading) -> dict[int, tuple[str, Colour]]:
    """Return a label and a colour for each cell that clashes, is in doubt or was corrected."""
    shape = reading.shape
    glyphs = dict(zip(reading.symbols, reading.glyphs, strict=True))
    flags = dict.fromkeys(clashing_cells(reading), ("!", DOUBTFUL))
    flags |= {shape.cell_named(name): ("?", DOUBTFUL) for name in reading.uncertain}
    for change in reading.corrected:
        flags[shape.cell_named(change["cell"])] = (glyphs.get(change["now"], "x"), CORRECTED)
    return flags


def _draw_flags(
    image: Image.Image, reading: PictureReading, flags: dict[int, tuple[str, Colour]]
) -> None:
    """Draw the cells' flags, and a frame around each sum and edge that is in doubt."""
    shape, on_the_left = reading.shape, reading.sum_corner == (1, -1)
    for cell, (label, colour) in flags.items():
        paint_cell(image, reading, cell, partial(flag_stencil, label, on_the_left), colour)
    for unsure in reading.unsure_rules:
        cells = list(map(shape.cell_named, unsure["cells"]))
        for cell, other in zip(cells, reversed(cells), strict=True):
            down, across = np.subtract(shape.places[other], shape.places[cell]).tolist()
            if unsure["kind"] == "sum":
                stencil = partial(sum_frame_stencil, reading.sum_corner or TOP_LEFT)
            else:
                stencil = partial(edge_frame_stencil, across, down)
            paint_cell(image, reading, cell, stencil, DOUBTFUL, over_sums=unsure["kind"] == "sum")


def paint_cell(
    image: Image.Image,
    reading: PictureReading,
    cell: int,
    stencil: Callable[[int], Pixels],
    colour: Colour,
    *,
    over_sums: bool = False,
) -> None:
    """Paint a cell of `image` through a stencil, which returns a square mask of a given side.

    The corner in which a killer's sums stand is left as it is, unless `over_sums`.
    """
    side = int(np.clip(_SUPERSAMPLING * reading.mesh.cell_side, 64, 1024))
    mask = clear_of_sum(stencil(side), None if over_sums else reading.sum_corner)
    _paint(image, mask, reading.mesh.cell_corners[cell], colour)


def _paper(image: Image.Image, corners: Floats) -> Colour:
    """Return a cell's background: the median of 16 points, most of which miss any pencil marks."""
    u, v = (np.indices((4, 4)).reshape(2, -1, 1) + 1) / 5
    spread = corners[0] + u * (corners[1] - corners[0]) + v * (corners[3] - corners[0])
    points = np.clip(spread, 0, np.array(image.size) - 1).astype(int).tolist()
    red, green, blue, *_ = np.median(np.array([image.getpixel((x, y)) for x, y in points]), axis=0)
    return int(red), int(green), int(blue)


def _inks(papers: list[float]) -> list[Colour]:
    """Return an ink for each paper's grey level. Papers near the threshold follow the majority."""
    if not papers:
        return []
    dark_below = _DARK_PAPER + (_LEEWAY if np.median(papers) < _DARK_PAPER else -_LEEWAY)
    return [INK_ON_DARK if paper < dark_below else _dimmed(paper) for paper in papers]


def _dimmed(paper: float) -> Colour:
    """Return blue ink for paper of that grey level, darker in poor light as real ink would be."""
    light = min(1, paper / 190) ** 1.3
    red, green, blue = INK_ON_LIGHT
    return round(red * light), round(green * light), round(blue * light**0.5)


def _paint(image: Image.Image, stencil: Pixels, corners: Floats, colour: Colour) -> None:
    """Paint through the stencil, warped onto a cell's `corners` (4 x 2)."""
    low = np.maximum(np.floor(corners.min(axis=0)), 0).astype(int)
    high = np.minimum(np.ceil(corners.max(axis=0)) + 1, image.size).astype(int)
    if (high <= low).any():
        return
    square = np.array([[0, 0], [1, 0], [1, 1], [0, 1]], np.float32) * len(stencil) - 0.5
    target = ((corners - low + 0.5) * _SUPERSAMPLING - 0.5).astype(np.float32)
    perspective = cv2.getPerspectiveTransform(square, target)
    mask = cv2.warpPerspective(stencil, perspective, ((high - low) * _SUPERSAMPLING).tolist())
    image.paste(colour, (int(low[0]), int(low[1])), Image.fromarray(mask).reduce(_SUPERSAMPLING))
