"""Measures how a board's cells look: their colours, their symbols' weight, and the lines.

A colour here is its brightness, and how much redder and bluer than that it is, with white at 1.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from sudokulens.vision.arrays import Floats, Integers, Pixels
from sudokulens.vision.cells.cutting import cut_squares
from sudokulens.vision.locate.mesh import Mesh

_SIDE_ON_SCREEN, _SIDE_IN_PHOTO = 28, 16  # a symbol's crop, in pixels. A screen's cues are finer.
# The square around a symbol: its side in heights of the board's symbols, that side's limits in
# cells, and how far it may lie from the cell's centre.
_FRAME, _FRAME_LIMITS, _MOST_OFFSET = 1.25, (0.25, 0.75), 0.2
_LUMA = np.array([0.3, 0.5, 0.2], np.float32)  # the weights of red, green and blue
_FROM_RGB = np.column_stack([_LUMA, (1, 0, 0) - _LUMA, (0, 0, 1) - _LUMA]).astype(np.float32) / 255
_STROKE = 0.25  # the share of a symbol's full depth from which a pixel is part of it
# Points in a cell, as weights of its centre and of the steps across and down it.
_CORNERS = np.array([(1, x, y) for x in (-0.37, 0.37) for y in (-0.37, 0.37)], np.float32)
_RING = np.array([(1, 0.3 * np.cos(a), 0.3 * np.sin(a)) for a in np.arange(7) * 0.9], np.float32)
# A crop's pixels on its diagonal and to either side, clear of the symbol, and their weights.
_ALONG, _ASIDE = np.tile(np.r_[7:11, 21:25], 3), np.repeat([0, 2, -2], 8)
_RIDGE = (np.repeat([1, -0.5, -0.5], 8) / 8).astype(np.float32)


class SymbolLooks(NamedTuple):
    """Each array has a row for each measured symbol."""

    inks: Floats  # symbols x 3
    backgrounds: Floats  # symbols x 3: the colour right behind it
    stroke_widths: Floats  # in sides of the square around it
    areas: Floats  # the share of that square which it inks


def measure_symbols(
    colour: Pixels, mesh: Mesh, cells: Integers, places: Floats, height: float, on_screen: bool
) -> SymbolLooks:
    """Return the looks of the symbols in `cells`, which are mostly `height` cells high.

    `places` has each one's x and y from its cell's centre (cells x 2).
    """
    side = _SIDE_ON_SCREEN if on_screen else _SIDE_IN_PHOTO
    # All squares have one side, so that weights compare.
    squares = np.full(
        (len(cells), 3), min(max(_FRAME * height, _FRAME_LIMITS[0]), _FRAME_LIMITS[1])
    )
    squares[:, :2] = places.clip(-_MOST_OFFSET, _MOST_OFFSET)
    crops = cut_squares(colour, mesh, cells, side, squares)
    rim = np.concatenate([crops[:, ::2, 0], crops[:, ::2, -1], crops[:, 0, ::2]], axis=1)
    background = _median(rim.astype(np.float32))
    # Channels first, since NumPy is slow along an axis of three.
    offsets = crops.reshape(len(cells), -1, 3).transpose(0, 2, 1).astype(np.float32, order="C")
    offsets -= background[..., None]
    depth = _LUMA @ np.abs(offsets)
    # The hue is that of whole strokes, over which a screen's coloured fringes cancel, and the
    # strength that of the deepest pixels.
    peak = np.sort(depth)[:, -side // 2 :].mean(axis=1, keepdims=True)
    stroke = (depth > _STROKE * peak).astype(np.float32)
    depth *= stroke
    total = depth.sum(axis=1) + 1
    ink = background + (offsets @ stroke[..., None])[..., 0] * peak / total[:, None]
    # A stroke's width is its area over half the length of its outline.
    depth = depth.reshape(len(cells), side, side)
    down, across = depth[:, 1:, 1:] - depth[:, :-1, :-1], depth[:, 1:, :-1] - depth[:, :-1, 1:]
    outline = np.sqrt((down * down + across * across) / 2).sum(axis=(1, 2)) + 1
    widths, areas = 2 * total / outline / side, total / (peak[:, 0] + 1) / side**2
    return SymbolLooks(ink @ _FROM_RGB, background @ _FROM_RGB, widths, areas)


def cell_colours(colour: Pixels, mesh: Mesh) -> tuple[Floats, Floats]:
    """Return the colour around each cell's middle, and that in its corners (each cells x 3)."""
    points = (np.concatenate([_RING, _CORNERS]) @ mesh.cell_axes + 0.5).astype(int)
    rows = points[..., 1].clip(0, colour.shape[0] - 1)
    columns = points[..., 0].clip(0, colour.shape[1] - 1)
    samples = colour[rows, columns] @ _FROM_RGB
    return _median(samples[:, : len(_RING)]), _median(samples[:, len(_RING) :])


def line_weights(crops: Pixels, shades: Floats, size: int) -> Floats:
    """Return the ink in the line to the right of each cell, and in that below it (cells x 2).

    It is in grey levels, summed across the line, and 0 on the board's border.
    """
    cells, backgrounds = crops.reshape(size, size, *crops.shape[1:]), shades.reshape(size, size, 1)
    weights = np.zeros((size, size, 2), np.float32)
    for board, background, weight in (
        (cells, backgrounds, weights[..., 0]),
        (cells.transpose(1, 0, 3, 2), backgrounds.swapaxes(0, 1), weights[..., 1].T),
    ):
        # The median of three rows' grey levels, so that a pen stroke across the line drops out.
        first, second, third = board[:, :, 9], board[:, :, 16], board[:, :, 23]
        profiles = np.maximum(
            np.minimum(first, second), np.minimum(np.maximum(first, second), third)
        )
        line = np.concatenate([profiles[:, :-1, -6:], profiles[:, 1:, 4:6]], axis=2)
        ink = np.minimum(np.abs(line - background[:, :-1]), np.abs(line - background[:, 1:]))
        weight[:, :-1] = ink.sum(axis=2)
    return weights.reshape(-1, 2)


def diagonal_ridges(crops: Pixels) -> Floats:
    """Return by how many grey levels each cell's two diagonals stand out (cells x 2)."""
    rows, columns = _ALONG + _ASIDE, _ALONG - _ASIDE
    return np.stack([crops[:, rows, way] @ _RIDGE for way in (columns, -1 - columns)], axis=1)


def _median(samples: Floats) -> Floats:
    """Return the median along the second axis, much sooner than np.median does."""
    return np.sort(samples, axis=1)[:, samples.shape[1] // 2]
