"""What the cues share. Apps set their clues apart by three: ink, weight and background.

A group is a mask of cells. Each cue's module proposes groups, and `styles` chooses among them.
A cue is given a `pool`, the mask of the digits that may still be clues. Colours are in CIELAB.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from sudokulens.puzzle.shape import Shape
from sudokulens.vision.arrays import Integers, Mask
from sudokulens.vision.board.ink_features import InkFeatures

VIVID = 20.0  # the chroma above which an ink is coloured, and not black, grey or white
STRONG_HIGHLIGHT = 25.0  # the distance between two backgrounds that may need different inks
_FEWEST_CLUES, _MOST_CLUES = 0.17, 0.64  # of the cells
_RED_HUES = (0.0, 0.9)  # in radians


class ClueGroup(NamedTuple):
    """A group that may be the clues, and the cells whose role a highlight then hides."""

    clues: Mask
    hidden: Mask


class Split(NamedTuple):
    """What one cue proposes."""

    groups: list[ClueGroup]
    is_plain_to_see: bool = False  # Noise can't have made these groups.
    sees_past_ink: bool = False  # It tells the role of a recoloured digit too.


class StyledBoard:
    """A board's digits and their styles. Every array has a row for each cell."""

    def __init__(self, shape: Shape, digits: Integers, features: InkFeatures) -> None:
        self.shape, self.digits, self.filled = shape, digits, digits > 0
        self.is_screenshot = features.is_screenshot
        self.inks, self.backgrounds = features.inks, features.backgrounds
        self.chroma = np.hypot(*features.inks[:, 1:].T)
        hue = np.arctan2(features.inks[:, 2], features.inks[:, 1])
        self.is_red = (self.chroma > VIVID) & (_RED_HUES[0] < hue) & (hue < _RED_HUES[1])
        self.log_weights = np.log(features.weights + 1e-3)
        self.fewest_clues = _FEWEST_CLUES * len(digits)

    def no_cells(self) -> Mask:
        return np.zeros(len(self.digits), bool)

    def is_oversize(self, group: Mask) -> bool:
        """Whether it has more cells than a setter gives. A child's board may be nearly full."""
        return bool(self.shape.size >= 9 and group.mean() > _MOST_CLUES)

    def is_one_symbol(self, group: Mask) -> bool:
        """Whether the group is two or more copies of one symbol."""
        shown = self.digits[group]
        return bool(len(shown) > 1 and (shown == shown[0]).all())
