"""Close-ups of handwritten digits, composed during training from the public sets and empty cells.

Rendering a whole page is slow, so the pages alone would show each public digit only a few times.
"""

from __future__ import annotations

import cv2
import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import affine_grid, grid_sample, interpolate, max_pool2d

from sudokulens.vision.arrays import Floats, Integers, Pixels
from sudokulens.vision.cells.cutting import CLOSE_UP, CROP_SIDE
from training.labels import CLASSES, HOOKED_ONE
from training.synthetic.handwriting import PUBLIC_SETS, digit_samples

_STRAIGHT = 0.6  # A 1 without an upstroke fills more of its convex hull than this.


class DigitCloseUps:
    """Every training digit of the public sets. `classes` has the class of each."""

    def __init__(self, empty_cells: Pixels) -> None:
        masks, classes = [], []
        for source in PUBLIC_SETS:
            for digit, samples in enumerate(digit_samples(source, held_out=False)):
                for sample in samples:
                    masks.append(_framed(sample))
                    is_hooked = digit == 1 and _solidity(sample) < _STRAIGHT
                    classes.append(HOOKED_ONE if is_hooked else CLASSES.index(str(digit)))
        self._masks, self._backgrounds = np.stack(masks), empty_cells
        self.classes = np.array(classes)

    def written(self, random: np.random.Generator, chosen: Integers) -> Floats:
        """Return (len(chosen), side, side) grey crops: each digit in a random pen on a cell."""

        def uniform_each(low: float, high: float) -> Tensor:
            return torch.from_numpy(random.uniform(low, high, (len(chosen), 1, 1, 1))).float()

        cells = self._backgrounds[random.integers(len(self._backgrounds), size=len(chosen))]
        zooms = random.uniform(0.45, 1, len(chosen))
        paper = distorted(random, torch.from_numpy(cells)[:, None].float(), 0.03, zooms)
        cover = distorted(random, torch.from_numpy(self._masks[chosen])[:, None] / 255, 0.06)
        cover += (max_pool2d(cover, 3, 1, 1) - cover) * uniform_each(-1.2, 0.6).clamp(min=0)
        cover = (cover * uniform_each(0.9, 2.0)).clamp(max=1) ** uniform_each(0.7, 1.8)
        small = interpolate(cover, int(random.integers(18, 31)), mode="bilinear", antialias=True)
        cover += (interpolate(small, CROP_SIDE, mode="bicubic") - cover) * (
            uniform_each(0, 1) < 0.7
        )
        depth = uniform_each(15, 90) + 3 * paper.std(dim=(2, 3), keepdim=True) * uniform_each(
            0.5, 1.5
        )
        grain = torch.from_numpy(random.standard_normal(cover.shape, np.float32))
        depth *= torch.where(uniform_each(0, 1) < 0.04, -1, 1)
        return (paper - depth * (cover + grain * uniform_each(0, 0.2) ** 2))[:, 0].numpy()


def distorted(
    random: np.random.Generator, crops: Tensor, spread: float, zooms: Floats | None = None
) -> Tensor:
    """Return the (n, 1, side, side) crops, each under a small random warp against overfitting."""
    warps = np.eye(2, 3) + random.normal(0, spread, (len(crops), 2, 3))
    warps *= 1 if zooms is None else zooms[:, None, None]
    grid = affine_grid(torch.from_numpy(warps).float(), list(crops.shape), align_corners=False)
    return grid_sample(crops, grid.float(), padding_mode="border", align_corners=False)


def _framed(sample: Pixels) -> Pixels:
    """Return the sample centred and scaled as the reader cuts a close-up."""
    x, y, width, height = cv2.boundingRect((sample > 60).astype(np.uint8))
    zoom = CROP_SIDE / CLOSE_UP / max(width, height, 1)
    shift = (CROP_SIDE - 1) / 2 - zoom * np.array([x + (width - 1) / 2, y + (height - 1) / 2])
    if zoom < 0.8:
        sample = cv2.GaussianBlur(sample, (3, 3), 0.6)
    return cv2.warpAffine(sample, np.column_stack([zoom * np.eye(2), shift]), (CROP_SIDE,) * 2)


def _solidity(sample: Pixels) -> float:
    """Return the share of its convex hull that the ink fills."""
    ink = (sample > 90).astype(np.uint8)
    hull = np.zeros_like(ink)
    if ink.any():
        cv2.fillConvexPoly(hull, cv2.convexHull(cv2.findNonZero(ink)), (1,))
    return float(ink.sum() / max(1, hull.sum()))
