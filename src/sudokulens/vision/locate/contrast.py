"""The locator's input: the picture with its lighting taken out."""

from __future__ import annotations

import cv2
import numpy as np

from sudokulens.vision.arrays import Floats, Pixels

_PAPER_WINDOW = (21, 21)
_CONTRAST_WINDOW = (51, 51)  # Wide, so that show-through beside real print stays faint.
_SPREAD_SCALE = 1.5
_NOISE_FLOOR = 3.0  # in grey levels


def local_contrast(grey: Pixels) -> Floats:
    """Return each pixel less its surroundings' mean, over their spread (height x width)."""
    detail = grey.astype(np.float32)
    detail -= cv2.blur(detail, _PAPER_WINDOW)
    detail /= _SPREAD_SCALE * cv2.blur(np.abs(detail), _CONTRAST_WINDOW) + _NOISE_FLOOR
    return detail
