"""What lies behind a board's symbols, seen in its cells' crops."""

from __future__ import annotations

import numpy as np

from sudokulens.vision.arrays import Floats, Pixels


def background_shades(crops: Pixels) -> Floats:
    """The grey level behind each cell's symbol."""
    ring = np.concatenate([crops[:, 6:27:4, [6, 25]], crops[:, [6, 25], 10:23:4].swapaxes(1, 2)], 1)
    return np.asarray(np.sort(ring.reshape(len(crops), -1))[:, ring[0].size // 2], np.float32)


def is_screenshot(crops: Pixels, shades: Floats) -> bool:
    """No camera gives many cells exactly the same even shade."""
    even = (crops[:, 6:27:4, 6:27:4] == shades[:, None, None]).mean(axis=(1, 2)) > 0.4
    return bool(np.bincount(shades[even].astype(int), minlength=1).max() >= 0.15 * len(crops))
