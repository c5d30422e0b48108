"""Finds a game's number pad: its symbols in order, evenly spaced, in a row or in rows."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import product

import cv2
import numpy as np

from sudokulens.autoplay.desktop import Point, Screenshot
from sudokulens.autoplay.screen_reader import ScreenBoard
from sudokulens.vision.arrays import Floats, Pixels
from sudokulens.vision.cells.cutting import CROP_SIDE, normalise_cells, type_contrast
from sudokulens.vision.network import BUNDLED_MODELS, OnnxNetwork

_MAX_SYMBOLS = 600
_EDGE = 25  # in grey levels


def pads_around(board: ScreenBoard, shot: Screenshot) -> list[list[Point]]:
    """Return the possible number pads beside the board, the one in the largest print first.

    Each is a list with the point to click for each of the board's symbols.
    """
    grey = cv2.cvtColor(shot.pixels, cv2.COLOR_RGB2GRAY)
    boxes = [
        box
        for box in _boxes(grey, board.mesh.cell_side * shot.scale)
        if not board.mesh.contains(shot.on_desktop(box[:2] + box[2:] / 2))
    ][:_MAX_SYMBOLS]
    if not boxes:
        return []
    digits, table = _digits(grey, boxes), np.array(boxes)
    # Points are complex numbers, x + yj, so that `abs` gives a distance.
    points = shot.on_desktop(table[:, :2] + (table[:, 2:] - 1) / 2) @ (1, 1j)
    heights, found = table[:, 3] / shot.scale, {}
    wanted = [int(g) if g.isdigit() and len(g) == 1 else -1 for g in board.reading.glyphs]
    for places, height in _layouts(wanted, digits, points, heights):
        gaps = np.abs(places[:, None] - points)
        fits = (gaps < 0.5 * height) & (np.array(wanted)[:, None] == digits)
        # A game may hide a digit that is used up.
        if fits.any(axis=1).sum() >= max(4, 0.75 * sum(digit >= 0 for digit in wanted)):
            nearest = points[np.where(fits, gaps, np.inf).argmin(axis=1)]
            places = np.where(fits.any(axis=1), nearest, places).round()
            found[tuple(np.flatnonzero(fits.any(axis=0)))] = height, places.tolist()
    ranked = sorted(found.values(), key=lambda each: -each[0])
    return [[(int(z.real), int(z.imag)) for z in places] for _, places in ranked]


def _layouts(
    wanted: Sequence[int], digits: Floats, points: Floats, heights: Floats
) -> Iterator[tuple[Floats, float]]:
    """Yield each possible pad: a complex position for each wanted digit, and their height.

    Two consecutive digits give the spacing across, and a third in another row the spacing down.
    `digits`, `points` and `heights` have an item for each symbol that was found on the screen.
    """
    order = np.arange(len(wanted))
    showing = [np.flatnonzero((digits == digit) & (digit >= 0))[:8] for digit in wanted]
    for width, start in product(
        sorted({2, 3, 4, 5, 8, len(wanted)}), range(min(5, len(wanted) - 1))
    ):
        rows, columns = order // width - start // width, order % width - start % width
        below = next((n for n in order if rows[n] and len(showing[n])), None)
        thirds = [-1] if below is None else showing[below]
        for first, second, third in product(showing[start], showing[start + 1], thirds):
            across, height = points[second] - points[first], heights[first]
            are_adjacent = abs(heights[second] / height - 1) < 0.2 and 1 < abs(across) / height < 9
            share_a_row = not rows[start + 1]
            knows_row_spacing = below is not None or not rows.any()
            if are_adjacent and share_a_row and knows_row_spacing:
                rest = points[third] - points[first] - across * columns[below or 0]
                down = 0 if below is None else rest / rows[below]
                yield points[first] + across * columns + down * rows, float(height)


def _boxes(grey: Pixels, cell_side: float) -> Iterator[Floats]:
    """Yield (left, top, width, height) for each shape that has a digit's proportions."""
    edges = cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, np.ones((2, 2), np.uint8)) > _EDGE
    for box in cv2.connectedComponentsWithStats(edges.view(np.uint8))[2][1:, :4]:
        if max(7, 0.12 * cell_side) < box[3] < 1.5 * cell_side and box[2] < 0.95 * box[3]:
            yield box


def _digits(grey: Pixels, boxes: Sequence[Floats]) -> Floats:
    """Return each box's digit from 1 to 9, or -2 if it shows anything else.

    Each is read alone, without its button's outline.
    """
    crops = []
    for left, top, width, height in boxes:
        glyph = grey[max(0, top - 1) : top + height + 1, max(0, left - 1) : left + width + 1]
        background = int(
            np.median(np.concatenate([glyph[0], glyph[-1], glyph[:, 0], glyph[:, -1]]))
        )
        above, beside = (height - length // 2 for length in glyph.shape)
        framed = np.pad(glyph, ((above,) * 2, (beside,) * 2), constant_values=background)
        crops.append(cv2.resize(framed, (CROP_SIDE, CROP_SIDE), interpolation=cv2.INTER_AREA))
    contrasts = np.array([type_contrast(crop[None]) for crop in crops])
    [logits] = _print_network().run(normalise_cells(np.array(crops), contrasts), ["classes"])
    digits = logits[:, 1:10]
    return np.where(digits.max(axis=1) > logits.max(axis=1) - 3, digits.argmax(axis=1) + 1, -2)


@cache
def _print_network() -> OnnxNetwork:
    return OnnxNetwork(BUNDLED_MODELS / "print.onnx", 1)
