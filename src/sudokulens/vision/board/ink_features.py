"""Measures how a board's symbols look: their colour, their weight and what is behind them."""

from __future__ import annotations

from dataclasses import dataclass

import cv2
import numpy as np

from sudokulens.vision.arrays import Floats, Integers
from sudokulens.vision.cells.cutting import CELL_PITCH, cut_squares
from sudokulens.vision.cells.scores import CellScores
from sudokulens.vision.sources.picture import Picture

_SECOND_INK = 40  # in levels of one colour against green
_MOST_SKEW = 0.08  # in cells
_MOSTLY_TYPED = 0.65  # of the cells


@dataclass(frozen=True, eq=False)
class InkFeatures:
    """A row for each cell, with zeros where a photo needed no measuring. Colours are CIELAB."""

    is_screenshot: bool
    inks: Floats
    backgrounds: Floats
    weights: Floats
    places: Floats


def measure(picture: Picture, scores: CellScores, filled: Integers, on_screen: bool) -> InkFeatures:
    on_screen = on_screen or _is_typed_game(scores, filled)
    is_played = on_screen or (scores.handwriting_logits[filled] > 3).any()
    count, side = len(scores.values), 28 if is_played else 10
    inks, backgrounds, weights = np.zeros((count, 3)), np.zeros((count, 3)), np.zeros(count)
    if not len(filled) or not (is_played or _has_two_inks(picture, scores, filled)):
        return InkFeatures(on_screen, inks, backgrounds, weights, scores.places)
    cells = np.arange(count) if on_screen else filled
    squares = np.zeros((count, 3))
    squares[filled, :2] = scores.places[filled, :2].clip(-0.2, 0.2)
    squares[:, 2] = np.clip(1.25 * np.median(scores.places[filled, 2]), 0.25, 0.75)
    mesh = scores.mesh.scaled(picture.colour.shape[1] / picture.grey.shape[1])
    crops = cut_squares(picture.colour, mesh, cells, side, squares[cells]).astype(np.float32)
    rim = np.concatenate([crops[:, :, 0], crops[:, :, -1], crops[:, 0], crops[:, -1]], axis=1)
    background = np.sort(rim, axis=1)[:, 2 * side]
    depth = np.abs(crops - background[:, None, None]) @ np.array([0.3, 0.5, 0.2], np.float32)
    ink = background + _ink_offset(
        (crops - background[:, None, None]).reshape(len(cells), -1, 3), depth
    )
    if is_played:
        weights[cells] = _stroke_widths(depth)
    if not on_screen:  # Take out the lighting.
        ink *= background.mean(axis=0) / np.maximum(background, 1)
    inks[cells], backgrounds[cells] = _lab(ink), _lab(background)
    return InkFeatures(on_screen, inks, backgrounds, weights, scores.places)


def _is_typed_game(scores: CellScores, filled: Integers) -> bool:
    """Whether a board is seen square on and mostly typed in: a screenshot with a textured theme."""
    (left, top), (right, top_too), (right_too, bottom), (left_too, bottom_too) = scores.mesh.corners
    skews = np.abs([left - left_too, right - right_too, top - top_too, bottom - bottom_too])
    typed = np.count_nonzero(scores.handwriting_logits[filled] < 0) / len(scores.values)
    return bool(skews.max() < _MOST_SKEW * scores.mesh.cell_side and _MOSTLY_TYPED < typed < 1)


def _has_two_inks(picture: Picture, scores: CellScores, filled: Integers) -> bool:
    """A quick test on one pixel of each symbol, which spares a plainly printed page the rest."""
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
    """The hue of whole strokes, over which a screen's coloured fringes cancel, at full strength."""
    count = depth.shape[1] // 2
    depth = depth.reshape(len(depth), -1)
    peak = np.partition(depth, -count)[:, -count:].mean(axis=1, keepdims=True)
    stroke = (depth > 0.25 * peak).astype(np.float32)
    total = (stroke * depth).sum(axis=1, keepdims=True) + 1e-3
    return np.asarray((stroke[:, None] @ offsets)[:, 0] * peak / total)


def _stroke_widths(depth: Floats) -> Floats:
    """A stroke's area over half its outline."""
    down, across = np.gradient(depth, axis=(1, 2))
    return np.asarray(2 * depth.sum(axis=(1, 2)) / (np.hypot(down, across).sum(axis=(1, 2)) + 1))


def _lab(colours: Floats) -> Floats:
    lab = cv2.cvtColor(colours.clip(0, 255).astype(np.uint8)[None], cv2.COLOR_RGB2Lab)[0]
    return np.asarray((lab - (0, 128, 128)) * (100 / 255, 1, 1))
