"""Draws a hint of several steps as numbered panels of the board, each with its caption."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from sudokulens.drawing.hints import draw_hint
from sudokulens.puzzle.wording import counted
from sudokulens.tutor.hinting import Hint
from sudokulens.vision.decide.verdict import PictureReading
from sudokulens.vision.locate.mesh import Mesh

MOST_PANELS = 24
_PITCH, _LARGEST_BOARD = 76, 1300  # in pixels: a cell's side, and the board's
_BORDER = 0.08  # in cells: how much of the page shows around the board
_MOST_COLUMNS = 4
_FONT_SHARE = 1 / 28  # of the board's side
_INK, _PALE_INK = "#111111", "#666666"


def panels_of(image: Image.Image, reading: PictureReading, hint: Hint) -> list[Image.Image]:
    """Return a panel for each of the hint's first `MOST_PANELS` steps. `image` stays as it is."""
    board, mesh = _flattened(image, reading)
    flat, panels = replace(reading, mesh=mesh), []
    for index, step in enumerate(hint.steps[:MOST_PANELS]):
        draw_hint(drawn := board.copy(), flat, hint, index)
        heading = f"{index + 1} of {len(hint.steps)}: {step.title or step.technique}"
        left_out = len(hint.steps) - MOST_PANELS if index == MOST_PANELS - 1 else 0
        more = f" (Not drawn: {counted(left_out, 'more step')}.)" if left_out else ""
        panels.append(_panel(drawn, mesh, heading, step.text + more))
    return panels


def sheet_of(panels: Sequence[Image.Image], above: Image.Image | None = None) -> Image.Image:
    """Return the panels in rows of about equal length, perhaps under a whole picture."""
    columns = len(panels) if len(panels) < 4 else min(_MOST_COLUMNS, math.ceil(len(panels) ** 0.5))
    rows = [panels[start : start + columns] for start in range(0, len(panels), columns)]
    width = max(sum(panel.width for panel in row) for row in rows)
    if above:
        zoom = min(1, width / max(above.size))
        rows.insert(0, [above.resize((round(above.width * zoom), round(above.height * zoom)))])
    heights = [max(panel.height for panel in row) for row in rows]
    sheet = Image.new("RGB", (width, sum(heights)), "white")
    for number, row in enumerate(rows):
        for place, panel in enumerate(row):
            sheet.paste(panel, (sum(each.width for each in row[:place]), sum(heights[:number])))
    return sheet


def _flattened(image: Image.Image, reading: PictureReading) -> tuple[Image.Image, Mesh]:
    """Return the board as seen square on and upright, and its mesh there."""
    side = reading.shape.side
    pitch = min(_PITCH, _LARGEST_BOARD // side)
    border = round(_BORDER * pitch)
    shrink = max(1, int(reading.mesh.cell_side / pitch))  # Sampling alone would lose thin lines.
    positions = (np.arange(side * pitch + 2 * border) + 0.5 - border) / pitch
    x, y = (each.astype(np.float32) for each in reading.mesh.scaled(1 / shrink).sample(positions))
    pixels = np.asarray(image.reduce(shrink))
    board = cv2.remap(pixels, x, y, cv2.INTER_CUBIC, borderMode=cv2.BORDER_REPLICATE)
    return Image.fromarray(board), Mesh.square(np.arange(side + 1) * pitch + border - 0.5)


def _panel(board: Image.Image, mesh: Mesh, heading: str, caption: str) -> Image.Image:
    """Return the board with its lines' numbers, under the heading and above the caption."""
    size = round(board.width * _FONT_SHARE)
    font, small, large = (ImageFont.load_default(size * scale) for scale in (1, 0.72, 1.2))
    left, top, leading = round(1.7 * size), round(3.6 * size), round(1.32 * size)
    lines = list(_wrapped(caption, font, board.width))
    below = top + board.height + size // 2
    panel = Image.new(
        "RGB", (board.width + left + size, below + leading * len(lines) + size), "white"
    )
    panel.paste(board, (left, top))
    pen = ImageDraw.Draw(panel)
    pen.text((left, 1.5 * size), heading, _INK, large, "lm", stroke_width=size / 40)
    edges = mesh.nodes[0, :, 0]
    for number, middle in enumerate((edges[:-1] + edges[1:]) / 2, 1):
        pen.text((left + middle, top - 0.55 * size), str(number), _PALE_INK, small, "mm")
        pen.text((left - 0.3 * size, top + middle), str(number), _PALE_INK, small, "rm")
    for number, line in enumerate(lines):
        pen.text((left, below + number * leading), line, _INK, font)
    return panel


def _wrapped(
    text: str, font: ImageFont.FreeTypeFont | ImageFont.ImageFont, width: int
) -> Iterator[str]:
    """Yield lines of the text that are at most `width` pixels long in this font."""
    line = ""
    for word in text.split():
        if line and font.getlength(f"{line} {word}") > width:
            yield line
            line = ""
        line = f"{line} {word}".lstrip()
    yield line
