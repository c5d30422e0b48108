"""Measures how a board's symbols look: their colour, their weight and what is behind them."""

from __future__ import annotations

from dataclasses import dataclass

import cv2
import numpy as np

from sudokulens.vision.arrays import Floats, Integers
from sudokulens.vision.cells.cutting import CELL_PITCH, cut_squares
from sudokulens.vision.cells.scores import CellScores
from sudokulens.vision.sources.picture import Picture

_SURE_HANDWRITING = 3  # a logit
_SECOND_INK = 40  # in levels of one colour against green
_MOST_SKEW = 0.08  # in cells
_MOSTLY_TYPED = 0.65  # of the cells
_SIDE_FOR_WEIGHTS, _SIDE_FOR_COLOURS = 28, 10  # a crop's, in pixels
# The square around a symbol: its side in heights of the board's symbols, that side's limits in
# cells, and how far it may lie from the cell's centre.
_FRAME, _FRAME_LIMITS, _MOST_OFFSET = 1.25, (0.25, 0.75), 0.2
_LUMA = np.array([0.3, 0.5, 0.2], np.float32)  # the weights of red, green and blue
_STROKE = 0.25  # the share of a symbol's full depth from which a pixel is part of it


@dataclass(frozen=True, eq=False)
class InkFeatures:
    """Each array has a row for each cell, with zeros where a photo needed no measuring."""

    is_screenshot: bool
    inks: Floats  # cells x 3: the symbol's colour, in CIELAB
    backgrounds: Floats  # cells x 3: the colour behind it
    weights: Floats  # the width of its strokes, in pixels of its crop
    places: Floats  # cells x 3: its x and y from the centre and its height, in cells


def measure(picture: Picture, scores: CellScores, filled: Integers, on_screen: bool) -> InkFeatures:
    """Return the features of the `filled` cells, and on a screen of the empty ones too.

    A photo of print in one ink needs none, and one without handwriting needs no weights.
    """
    on_screen = on_screen or _is_typed_game(scores, filled)
    may_be_played = on_screen or (scores.handwriting_logits[filled] > _SURE_HANDWRITING).any()
    count = len(scores.values)
    inks, backgrounds, weights = np.zeros((count, 3)), np.zeros((count, 3)), np.zeros(count)
    if not len(filled) or not (may_be_played or _has_two_inks(picture, scores, filled)):
        return InkFeatures(on_screen, inks, backgrounds, weights, scores.places)
    cells = np.arange(count) if on_screen else filled
    side = _SIDE_FOR_WEIGHTS if may_be_played else _SIDE_FOR_COLOURS
    mesh = scores.mesh.scaled(picture.colour.shape[1] / picture.grey.shape[1])
    squares = _squares_around_symbols(scores.places, filled)[cells]
    crops = cut_squares(picture.colour, mesh, cells, side, squares).astype(np.float32)
    rim = np.concatenate([crops[:, :, 0], crops[:, :, -1], crops[:, 0], crops[:, -1]], axis=1)
    background = np.sort(rim, axis=1)[:, 2 * side]  # the rim's median
    offsets = crops - background[:, None, None]
    depth = np.abs(offsets) @ _LUMA
    ink = background + _ink_offset(offsets.reshape(len(cells), -1, 3), depth)
    if may_be_played:
        weights[cells] = _stroke_widths(depth)
    if not on_screen:  # Take out the lighting.
        ink *= background.mean(axis=0) / np.maximum(background, 1)
    inks[cells], backgrounds[cells] = _lab(ink), _lab(background)
    return InkFeatures(on_screen, inks, backgrounds, weights, scores.places)


def _squares_around_symbols(places: Floats, filled: Integers) -> Floats:
    """Return each cell's x, y and side for `cut_squares`. All have one side, so weights compare."""
    squares = np.zeros((len(places), 3))
    squares[filled, :2] = places[filled, :2].clip(-_MOST_OFFSET, _MOST_OFFSET)
    squares[:, 2] = np.clip(_FRAME * np.median(places[filled, 2]), *_FRAME_LIMITS)
    return squares


def _is_typed_game(scores: CellScores, filled: Integers) -> bool:
    """Whether a board is seen square on and mostly typed in: a screenshot with a textured theme."""
    (left, top), (right, top_too), (right_too, bottom), (left_too, bottom_too) = scores.mesh.corners
    skews = np.abs([left - left_too, right - right_too, top - top_too, bottom - bottom_too])
    typed = np.count_nonzero(scores.handwriting_logits[filled] < 0) / len(scores.values)
    return bool(skews.max() < _MOST_SKEW * scores.mesh.cell_side and _MOSTLY_TYPED < typed < 1)


def _has_two_inks(picture: Picture, scores: CellScores, filled: Integers) -> bool:
    """Whether the symbols differ in hue. It looks at one pixel of each, so it is quick."""
    middles = scores.crops[filled, 8:24, 8:24].reshape(len(filled), -1).astype(np.float32)
    deepest = np.abs(middles - middles.mean(axis=1, keepdims=True)).argmax(axis=1)
    down, across = ((position - 7.5) / CELL_PITCH for position in np.divmod(deepest, 16))
    centres, right, below = scores.mesh.cell_axes[filled].swapaxes(0, 1)
    points = centres + right * across[:, None] + below * down[:, None]
    height, width = picture.colour.shape[:2]
    points = (points * width / picture.grey.shape[1]).round().clip(0, (width - 1, height - 1))
    red, green, blue = picture.colour[points[:, 1].astype(int), points[:, 0].astype(int)].T * 1.0
    return bool(max(np.ptp(red - green), np.ptp(blue - green)) > _SECOND_INK)


def _ink_offset(offsets: Floats, depth: Floats) -> Floats:
    """Return each symbol's ink less its background, in RGB (cells x 3).

    `offsets` are the pixels less the background (cells x pixels x 3), and `depth` their sizes
    (cells x side x side). The hue is that of whole strokes, over which a screen's coloured fringes
    cancel, and the strength that of the deepest pixels.
    """
    count = depth.shape[1] // 2
    depth = depth.reshape(len(depth), -1)
    peak = np.partition(depth, -count)[:, -count:].mean(axis=1, keepdims=True)
    stroke = (depth > _STROKE * peak).astype(np.float32)
    total = (stroke * depth).sum(axis=1, keepdims=True) + 1e-3
    return np.asarray((stroke[:, None] @ offsets)[:, 0] * peak / total)


def _stroke_widths(depth: Floats) -> Floats:
    """Return each symbol's mean stroke width: its area over half the length of its outline."""
    down, across = np.gradient(depth, axis=(1, 2))
    return np.asarray(2 * depth.sum(axis=(1, 2)) / (np.hypot(down, across).sum(axis=(1, 2)) + 1))


def _lab(colours: Floats) -> Floats:
    """Return RGB colours (count x 3) in CIELAB, with lightness from 0 to 100."""
    lab = cv2.cvtColor(colours.clip(0, 255).astype(np.uint8)[None], cv2.COLOR_RGB2Lab)[0]
    return np.asarray((lab - (0, 128, 128)) * (100 / 255, 1, 1))
