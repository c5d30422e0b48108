"""How a profile's lessons reach the recogniser. `learning` fits the heads."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple, TypeAlias

import numpy as np

from sudokulens.vision.arrays import Floats, Mask
from sudokulens.vision.cells.first_pass import CLEAR_HANDWRITING

# From cells' features (cells x features) and logits of handwriting to what is added to their
# logits (cells x classes).
LogitOffsets: TypeAlias = Callable[[Floats, Floats], Floats]


class PersonalHeads(NamedTuple):
    """What one person's lessons add to the logits of two of the networks."""

    cell: LogitOffsets  # for the cell network's classes: empty, each glyph, hidden
    handwriting: LogitOffsets  # for the handwriting network's: each glyph


class HeadInputs(NamedTuple):
    """What the heads are fitted on: the logits that they add to, and the features behind those.

    Every array has a row for each cell.
    """

    cell_logits: Floats
    cell_features: Floats
    hand_logits: Floats
    hand_features: Floats
    by_hand: Floats  # the cell network's logit of handwriting against print

    @property
    def may_be_handwritten(self) -> Mask:
        """The cells that the handwriting network would be asked about."""
        return np.asarray(self.by_hand > -CLEAR_HANDWRITING)
