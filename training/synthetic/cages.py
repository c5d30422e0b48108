"""A killer's cages and their sums, in the styles of papers and apps."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from sudokulens.puzzle.geometry import Polygon, outlines
from sudokulens.puzzle.rules import Cage
from training.synthetic.board import DrawnBoard
from training.synthetic.dice import Dice
from training.synthetic.fonts import glyph, print_font, terminal_font
from training.synthetic.ink import Ink, bar, write
from training.synthetic.placement import Tones
from training.synthetic.regions import accent
from training.synthetic.strokes import Strokes

_LEAST_SUM_PIXELS, _LEAST_CONTRAST = 6.0, 0.27
_OUTLINES = {"dashed": 9, "dotted": 4, "solid": 4, "tiles": 0.8, "walls": 0.5}
_HELD_OUT_OUTLINES = {"dashes and dots": 4, "long dashes": 3}
_CORNERS = {0: 17, 1: 0.7, 2: 0.5, 3: 1.8}  # as `CORNERS` in vision/rules/inputs.py has them


class _Label(NamedTuple):
    """A sum as it is printed. Its edges are in cells, from the board's corner."""

    text: str
    left: float
    top: float
    right: float
    bottom: float


def draw_cages(dice: Dice, board: DrawnBoard, tones: Tones, cages: tuple[Cage, ...]) -> None:
    kind: str | None = dice.weighted(_OUTLINES | _HELD_OUT_OUTLINES if dice.held_out else _OUTLINES)
    is_by_colour = "cages" in board.filled and board.content.variant != "killer"
    if is_by_colour and not board.needs_outlines and dice.chance(0.9):
        kind = None
    inset = dice.triangular(0.035, 0.17, 0.085) if kind not in (None, "walls") else 0.0
    font = print_font(dice) if dice.chance(0.93) else terminal_font(dice)
    height, stretch = dice.triangular(0.115, 0.3, 0.2), dice.triangular(0.8, 1.12, 1)
    height = max(height, _LEAST_SUM_PIXELS / board.place.cell_height)
    bolder = dice.choice([0, 0, 0, 0, 1, 2, 3])
    # A sum breaks the outline, or stands within it.
    is_inside = kind in (None, "walls", "tiles") or (inset < 0.11 and dice.chance(0.35))
    gap = inset + dice.uniform(0.03, 0.09) if is_inside else dice.uniform(0.035, inset + 0.02)
    offset = gap + dice.uniform(-0.005, 0.025), gap + dice.uniform(-0.005, 0.02)
    height = min(height, (0.58 - offset[0]) / 1.6, 0.42 - offset[1])
    board.sum_corner, board.sum_height = dice.weighted(_CORNERS), height
    board.sum_reach = offset[1] + height
    widest, natural = glyph(font, "8", bolder)
    advance = (widest.shape[1] - 8) / natural * height * stretch * dice.uniform(0.92, 1.05)
    by_columns, labels = dice.chance(0.12), []
    for cage in cages:
        cell = _cell_for_the_sum(board, cage, by_columns)
        width = advance * len(str(cage.sum))
        labels.append(_label(board, cell, str(cage.sum), (width, height), offset))
        board.sums[cell], board.decorated[list(cage.cells)] = cage.sum or 0, True
    if kind:
        _draw_outlines(dice, board, tones, cages, kind, inset, [] if is_inside else labels)
    ink = accent(dice, tones) if dice.chance(0.3) else tones.between(dice.triangular(0.75, 1.05, 1))
    tag = dice.weighted({None: 14, "paper": 1.5, "ink": 1})
    place, pad = board.place, dice.uniform(0.015, 0.04)
    for text, left, top, right, bottom in labels:
        if tag:
            corners = *place.at(left - pad, top - pad), *place.at(right + pad, bottom + pad)
            bar(board.canvas, *corners, ink if tag == "ink" else tones.paper)
        shown, aspect = height * place.cell_height, stretch * place.cell_width / place.cell_height
        middle = place.at((left + right) / 2, (top + bottom) / 2)
        own_ink = _legible(tones.paper if tag == "ink" else ink, board, *middle)
        for order, digit in enumerate(text):  # One by one, since their glyphs are cached.
            at = place.at(left + (order + 0.5) * advance, (top + bottom) / 2)
            write(board.canvas, digit, font, at, shown, own_ink, aspect, bolder)


def _legible(ink: Ink, board: DrawnBoard, x: float, y: float) -> Ink:
    """Return `ink`, or black or white if it wouldn't show at that point of the canvas."""
    under = board.canvas[int(y), int(x)]
    if abs(np.mean(ink) - np.mean(under)) >= _LEAST_CONTRAST:
        return ink
    return ink * 0 + float(np.mean(under) < 0.5)


def _cell_for_the_sum(board: DrawnBoard, cage: Cage, by_columns: bool) -> int:
    """Return the cage's cell that lies furthest towards the corner in which sums stand."""
    is_low, is_right = divmod(board.sum_corner, 2)

    def distance(cell: int) -> tuple[int, ...]:
        row, column = divmod(cell, board.size)
        return (-row if is_low else row, -column if is_right else column)[
            :: -1 if by_columns else 1
        ]

    return min(cage.cells, key=distance)


def _label(
    board: DrawnBoard, cell: int, text: str, size: tuple[float, float], offset: tuple[float, float]
) -> _Label:
    (row, column), (is_low, is_right) = divmod(cell, board.size), divmod(board.sum_corner, 2)
    left = column + (1 - offset[0] - size[0] if is_right else offset[0])
    top = row + (1 - offset[1] - size[1] if is_low else offset[1])
    return _Label(text, left, top, left + size[0], top + size[1])


def _draw_outlines(
    dice: Dice,
    board: DrawnBoard,
    tones: Tones,
    cages: tuple[Cage, ...],
    kind: str,
    inset: float,
    gaps: list[_Label],
) -> None:
    weight = max(dice.triangular(0.014, 0.055, 0.026), 0.9 / board.place.cell_width)
    rounding = dice.choice([0, 0, 0, 0.05, 0.12])
    dash, space = dice.uniform(0.04, 0.13), dice.uniform(0.035, 0.09)
    patterns = {
        "dashed": [max(dash - weight, 0.02), space + weight],
        "dotted": [0.002, 1.25 * weight * dice.uniform(1.7, 3.4)],
        "dashes and dots": [1.3 * dash, space + weight, 0.002, space + weight],
        "long dashes": [0.22, space + weight],
    }
    opacity = min(1, dice.uniform(0.6, 1.4))
    inks = [accent(dice, tones) if dice.chance(0.25) else tones.ink]
    inks += [accent(dice, tones) for _ in range(2 if dice.chance(0.08) else 0)]
    for number, ink in enumerate(inks):
        shape, strokes = board.content.shape, Strokes(board)
        own = (outlines(shape, cage.cells, inset) for cage in cages[number :: len(inks)])
        paths = [_closed(polygon, rounding) for polygons in own for polygon in polygons]
        if kind in patterns:
            strokes.dashes(paths, weight * (1.25 if kind == "dotted" else 1), patterns[kind])
        elif kind == "tiles":
            strokes.areas(paths)
        else:
            strokes.lines(paths, dice.uniform(0.07, 0.1) if kind == "walls" else weight)
        pad = dice.uniform(0.02, 0.05)
        for _, left, top, right, bottom in gaps:
            xs, ys = (left - pad, right + pad), (top - pad, bottom + pad)
            corners = [(xs[0], ys[0]), (xs[1], ys[0]), (xs[1], ys[1]), (xs[0], ys[1])]
            strokes.areas([corners], erase=True)
        strokes.paint(ink, dice.uniform(0.17, 0.32) if kind == "tiles" else opacity)


def _closed(polygon: Polygon, rounding: float) -> Polygon:
    """Return the polygon as a path that ends where it began, with its corners cut so far."""
    if rounding:
        points = np.array(polygon)
        back, ahead = (np.sign(np.roll(points, way, axis=0) - points) * rounding for way in (1, -1))
        curves = np.stack([back, 0.3 * (back + ahead), ahead], axis=1) + points[:, None]
        polygon = [(x, y) for x, y in curves.reshape(-1, 2).tolist()]
    return [*polygon, polygon[0]]
