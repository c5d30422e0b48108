"""Cuts and prepares what the two networks for rules look at. Training uses the same functions."""

from __future__ import annotations

from functools import cache

import numpy as np

from sudokulens.vision.arrays import Floats, Integers, Pixels
from sudokulens.vision.cells.cutting import cut_squares, flatten
from sudokulens.vision.locate.mesh import Mesh

PITCH = 32  # pixels a cell, on the flat board. It has half a cell around it.
SUM_ROWS, SUM_COLUMNS = 36, 48  # of a sum's crop
# Where a sum may stand in its cell: top left, top right, bottom left, bottom right.
CORNERS = ((-1, -1), (1, -1), (-1, 1), (1, 1))
_SUM_SPAN, _SUM_OVERHANG = 0.75, 0.08  # in cells: a crop's width, and its reach past the cell
_TO_LUMA_AND_CHROMA = np.array(
    [[0.299, 0.587, 0.114], [0.5, -0.419, -0.081], [-0.169, -0.331, 0.5]], np.float32
)
_NOISE_FLOOR, _DARK = 4.0, 16.0  # in grey levels
_LIGHT_STEP, _LIGHT_BLUR = 3, 1.2  # of the estimate of the light: in pixels, and in cells
_CHROMA_GAIN = 3.0  # Pale cages differ more in hue than in brightness, but little in either.


def flat_board(colour: Pixels, mesh: Mesh) -> Pixels:
    """Return the board seen square on, as 6 planes of half its height and width.

    Four hold the brightness of the pixels in each 2 x 2 square, and two the square's chroma.
    """
    flat = flatten(colour, mesh, PITCH, PITCH // 2)
    half = len(flat) // 2
    squares = flat.reshape(half, 2, half, 2, 3).transpose(1, 3, 4, 0, 2).astype(np.float32)
    squares = squares.reshape(4, 3, -1)
    chroma = _TO_LUMA_AND_CHROMA[1:] @ squares.mean(axis=0) + 128
    planes = np.concatenate([_TO_LUMA_AND_CHROMA[0] @ squares, chroma]) + 0.5
    return np.asarray(planes.clip(0, 255).astype(np.uint8).reshape(6, half, half))


def board_batch(boards: Pixels) -> Floats:
    """Return results of `flat_board` (boards x 6 x side x side) with light and cast taken out."""
    planes, margin = boards.astype(np.float32), PITCH // 4
    blur = _blur_matrix(planes.shape[-1])
    light = blur @ planes[:, :1, ::_LIGHT_STEP, ::_LIGHT_STEP] @ blur.T + _DARK
    planes[:, :4] += _DARK
    planes[:, 4:] -= 128
    planes *= light.mean(axis=(2, 3), keepdims=True) / light  # This lifts the shadows.
    inner = planes[:, :, margin:-margin:3, margin:-margin:3]
    means, spread = inner.mean(axis=(2, 3)), inner[:, :4].std(axis=(1, 2, 3)) + _NOISE_FLOOR
    means[:, :4] = means[:, :4].mean(axis=1, keepdims=True)
    gains = np.array([1, 1, 1, 1, _CHROMA_GAIN, _CHROMA_GAIN], np.float32) / spread[:, None]
    planes -= means[..., None, None]
    planes *= gains[..., None, None]
    return planes


@cache
def _blur_matrix(side: int) -> Floats:
    """Return the weights that spread every `_LIGHT_STEP`th pixel of a line over the whole line."""
    distances = np.arange(side)[:, None] - np.arange(0, side, _LIGHT_STEP)
    weights = np.exp(-0.5 * (distances / (_LIGHT_BLUR * PITCH / 2)) ** 2)
    return np.asarray(weights / weights.sum(axis=1, keepdims=True), np.float32)


def sum_crops(colour: Pixels, mesh: Mesh, cells: Integers, corner: int) -> Pixels:
    """Return one of the `CORNERS` of each of these cells (cells x SUM_ROWS x SUM_COLUMNS x 3)."""
    (across, down), reach = CORNERS[corner], 0.5 + _SUM_OVERHANG - _SUM_SPAN / 2
    square = np.array([[across * reach, down * reach, _SUM_SPAN]])
    crops = cut_squares(colour, mesh, cells, SUM_COLUMNS, square)
    return crops[:, :SUM_ROWS] if down < 0 else crops[:, -SUM_ROWS:]


def sum_batch(crops: Pixels) -> Floats:
    """Return results of `sum_crops` as brightness and chroma (crops x 3 x rows x columns)."""
    planes = _TO_LUMA_AND_CHROMA @ crops.reshape(len(crops), -1, 3).transpose(0, 2, 1)
    planes -= planes.mean(axis=2, keepdims=True)
    planes /= planes[:, :1].std(axis=2, keepdims=True) + _NOISE_FLOOR
    return planes.reshape(len(crops), 3, SUM_ROWS, SUM_COLUMNS)
