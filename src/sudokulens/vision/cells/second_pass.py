"""The second pass: which cells are read again from close-ups, and how the two readings blend.

Here `values` are the probabilities of empty and of each glyph (cells x (1 + glyphs)).
"""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from sudokulens.vision.arrays import Floats, Integers, Mask, Pixels, log_softmax, sigmoid
from sudokulens.vision.cells.calibration import Calibration
from sudokulens.vision.cells.close_ups import full_size_print, hand_logits, print_logits
from sudokulens.vision.cells.first_pass import CLEAR_HANDWRITING, FirstPass
from sudokulens.vision.cells.personal_heads import PersonalHeads
from sudokulens.vision.cells.same_hand import with_likeness
from sudokulens.vision.network import Network

_DIGITS, _OTHER_GLYPHS = slice(1, 10), slice(10, None)  # columns of `values`: 1 to 9, and the rest
_SURE, _POSSIBLE = 0.99, 0.1  # probabilities
_SURE_HANDWRITING = 2 * CLEAR_HANDWRITING  # a logit
_PLAYED_CELLS = 4  # With fewer surely handwritten cells, a board may have no handwriting at all.
_UNPLAYED_CELLS = 0.1  # is added to their count, so that a first entry stays possible
_FEW_LETTERS = 0.1  # of the symbols
_LITTLE_DOUBT = 0.1  # in misreadings expected of a whole board


@dataclass(frozen=True)
class SecondPassReader:
    print_network: Network
    hand_network: Network
    calibration: Calibration
    heads: PersonalHeads | None = None

    def reread(self, grey: Pixels, first: FirstPass, values: Floats) -> Floats:
        """Re-read doubtful print and all handwriting, and update their rows of `values` in place.

        Return each cell's logit of handwriting against print.
        """
        has_symbol, handwriting = values[:, 1:].sum(axis=1), first.outputs.handwritten.copy()
        # Alone, an odd letter or a cluster of marks may pass for handwriting. So the fewer cells
        # are surely handwritten, the less likely each of the others is.
        written_count = int(np.sum((has_symbol > _SURE) & (handwriting > _SURE_HANDWRITING)))
        prior = np.log(min(1, (written_count + _UNPLAYED_CELLS) / _PLAYED_CELLS))
        is_unplayed = written_count < _PLAYED_CELLS
        as_handwriting = values.copy()
        self._reread_print(grey, first, values, is_unplayed)
        if is_unplayed:
            has_symbol, as_handwriting = values[:, 1:].sum(axis=1), values.copy()
        elif values[:, _OTHER_GLYPHS].sum() < _FEW_LETTERS * has_symbol.sum():
            # Among printed digits, what reads as a printed letter is a handwritten digit.
            is_letter = values[:, _OTHER_GLYPHS].sum(axis=1) > 0.5
            handwriting[is_letter] = np.maximum(handwriting[is_letter], _SURE_HANDWRITING)
        cells = np.flatnonzero(
            (has_symbol > _POSSIBLE) & (handwriting + prior > -CLEAR_HANDWRITING)
        )
        if len(cells):
            glyphs, handwritten = self._read_handwriting(grey, first, cells)
            as_handwriting[cells, 1:] = glyphs * has_symbol[cells, None]
            handwriting[cells] = (handwriting[cells] + handwritten) / 2
            weight = sigmoid(2 * (handwriting[cells, None] + prior))
            values[cells] += weight * (as_handwriting - values)[cells]
        return handwriting

    def _read_handwriting(
        self, grey: Pixels, first: FirstPass, cells: Integers
    ) -> tuple[Floats, Floats]:
        """Return the glyphs' probabilities (`cells` x glyphs), and the logits of handwriting."""
        close_up, handwritten, features = hand_logits(
            self.hand_network, grey, first.mesh, cells, first.outputs.place
        )
        logits = self.calibration.blended_handwriting(first.outputs.classes[cells], close_up)
        if self.heads:
            logits += self.heads.handwriting(features, np.zeros(len(cells)))
        return np.exp(log_softmax(with_likeness(logits, features))), handwritten

    def _reread_print(
        self, grey: Pixels, first: FirstPass, values: Floats, is_unplayed: bool
    ) -> None:
        """Re-read the cells that may be print and are in doubt, and update `values` in place."""
        outputs = first.outputs
        has_symbol, visible = values[:, 1:].sum(axis=1), values.sum(axis=1)
        printed = np.flatnonzero((has_symbol > 0.5) & (outputs.handwritten < 0))
        if not len(printed):
            return
        full_size = full_size_print(outputs.place, printed)
        may_be_print = (
            (outputs.handwritten < CLEAR_HANDWRITING) | (has_symbol < _POSSIBLE) | is_unplayed
        )
        is_settled = _settled_cells(first, values, printed, full_size)
        cells = np.flatnonzero(first.inked & may_be_print & ~is_settled)
        if not len(cells):
            return
        close_up = print_logits(
            self.print_network, grey, first.mesh, cells, full_size, outputs.place
        )
        logits = self.calibration.blended_print(outputs.classes[cells], close_up)
        if self.heads:
            logits += self.heads.cell(outputs.features[cells], outputs.handwritten[cells])[:, :-1]
        values[cells] = np.exp(log_softmax(logits)) * visible[cells, None]


def _settled_cells(
    first: FirstPass, values: Floats, printed: Integers, full_size: Integers
) -> Mask:
    """Return a mask of the cells that the print network need not see.

    Those are the surely empty ones. In a photo of printed digits they are the sure digits too,
    or all the cells if the whole board leaves little doubt.
    """
    visible, size = values.sum(axis=1), first.mesh.size
    is_settled = values[:, 0] > _SURE * visible
    has_only_digits = size <= 9 and values[printed, _OTHER_GLYPHS].sum() < 1
    if has_only_digits and not first.on_screen:
        if (visible - values.max(axis=1)).sum() < _LITTLE_DOUBT:
            return np.ones(len(values), bool)
        is_settled[full_size] = values[full_size, _DIGITS].max(axis=1) > _SURE * visible[full_size]
    elif size > 9:  # A tiny number of two digits passes for pencil marks.
        is_settled &= first.outputs.extras[:, 0] < 0
    return np.asarray(is_settled)
