"""Tells a Sudoku from other grids: crosswords, calendars, tables and graph paper."""

from __future__ import annotations

import numpy as np

from sudokulens.puzzle.shape import CLASSIC
from sudokulens.solvers.verdict import clashes
from sudokulens.vision.arrays import Mask
from sudokulens.vision.decide.evidence import Evidence

_FEWEST_DIGITS = 4
_LEAST_CLEAR = 0.4  # of the symbols
_MOST_REPEATED, _MOST_FOREIGN = 0.6, 0.25  # of the clear symbols
_FOREIGN_IN_A_VARIANT = 4  # cells, whose signs may pass for letters
_MOST_UNSEEN = 0.45  # of the cells
# Without visible boxes: the share of the cells that must be filled, and of the clear symbols that
# may be repeated or foreign.
_LEAST_FILLED_WITHOUT_BOXES, _MOST_ODD_WITHOUT_BOXES = 1 / 5, 1 / 8


def is_sudoku(evidence: Evidence, is_foreign: Mask, shows_boxes: bool, clear: float) -> bool:
    """Whether the grid holds enough symbols, of one alphabet, that seldom repeat in a unit.

    `is_foreign` marks the cells with a glyph of another alphabet. Only symbols whose probability
    is above `clear` count.
    """
    shape = evidence.shape
    digits = np.where(evidence.values.max(axis=1) > clear, evidence.digits, 0)
    count, foreign = np.count_nonzero(digits), np.count_nonzero(is_foreign)
    # The units are the rows, the columns and then the boxes, which a jigsaw has elsewhere.
    units = (2 if evidence.has_irregular_boxes else 3) * shape.size
    repeats = [cells for unit, cells in clashes(shape, digits.tolist()) if unit < units]
    repeated = len({cell for cells in repeats for cell in cells})
    # Any table could have this many cells, so without boxes only its symbols make it a Sudoku.
    if not shows_boxes and shape != CLASSIC:
        is_sparse = count < _LEAST_FILLED_WITHOUT_BOXES * shape.cell_count
        if is_sparse or repeated + foreign > _MOST_ODD_WITHOUT_BOXES * count:
            return False
    is_variant = bool(evidence.rule_signs or evidence.has_irregular_boxes) and shows_boxes
    has_symbols = count >= max(_FEWEST_DIGITS, _LEAST_CLEAR * np.count_nonzero(evidence.digits))
    return bool(
        (has_symbols or is_variant)  # A killer may have no clues at all.
        and repeated <= max(shape.size // 2, _MOST_REPEATED * count)
        and foreign <= max(_MOST_FOREIGN * count, _FOREIGN_IN_A_VARIANT * is_variant)
        and evidence.unseen.mean() <= _MOST_UNSEEN
    )
