"""What lies behind a board's symbols, seen in its cells' crops (cells x 32 x 32)."""

from __future__ import annotations

import numpy as np

from sudokulens.vision.arrays import Floats, Pixels

_SPARSE = slice(6, 27, 4)  # every fourth row or column of a crop, clear of the grid's lines
_FLAT_CELL = 0.4  # the share of a flat cell's pixels that have exactly its background's shade
_FLAT_CELLS_ON_SCREEN = 0.15  # of the cells


def background_shades(crops: Pixels) -> Floats:
    """Return the grey level behind each cell's symbol: the median of a ring around it."""
    sides, top_and_bottom = crops[:, _SPARSE, [6, 25]], crops[:, [6, 25], 10:23:4]
    ring = np.concatenate([sides, top_and_bottom.swapaxes(1, 2)], 1)
    return np.asarray(np.sort(ring.reshape(len(crops), -1))[:, ring[0].size // 2], np.float32)


def is_screenshot(crops: Pixels, shades: Floats) -> bool:
    """Whether many cells have exactly the same flat shade, which no camera gives."""
    is_flat = (crops[:, _SPARSE, _SPARSE] == shades[:, None, None]).mean(axis=(1, 2)) > _FLAT_CELL
    most_of_one_shade = np.bincount(shades[is_flat].astype(int), minlength=1).max()
    return bool(most_of_one_shade >= _FLAT_CELLS_ON_SCREEN * len(crops))
