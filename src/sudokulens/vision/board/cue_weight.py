"""Groups a board's digits by the weight of their strokes, since clues are often bold."""

from __future__ import annotations

import numpy as np

from sudokulens.vision.arrays import Floats, Mask
from sudokulens.vision.board.clusters import distances
from sudokulens.vision.board.cues import STRONG_HIGHLIGHT, ClueGroup, Split, StyledBoard

# In the logarithm of a stroke's width: the least gap between two groups, the difference between
# plainly bold and thin, and the least difference that two weights of a font have.
_WEIGHT_GAP, _BOLD, _LEAST_BOLDER = 0.05, 0.2, 0.06
# In boldness, which runs from 0 for thin to 1 for bold: the most that a group's digits scatter,
# and how far from halfway a digit must be to count as either.
_SCATTER, _MARGIN = 0.2, 0.2
_ROUNDS = 4


def split_by_weight(board: StyledBoard, pool: Mask) -> Split:
    """Return the bolder digits of the `pool`, if it has two weights."""
    bold = _bold_half(board, pool) or _above_a_gap(board, pool)
    return Split([bold] if bold else [])


def alike_by_weight(board: StyledBoard, clues: Mask, entries: Mask) -> tuple[Mask, Mask] | None:
    """Return the digits that weigh as the known `clues` do, and as the known `entries` do.

    Return None unless the clues are plainly bolder: colour alone sways a measured weight a little.
    """
    if _bolder_by(board, clues, entries) < _BOLD or not _are_two_weights(board, clues, entries):
        return None
    from_a_clue = distances(board.backgrounds, board.backgrounds[clues]).min(axis=1)
    boldness = np.where(from_a_clue < STRONG_HIGHLIGHT, _boldness(board, clues, entries), 0.5)
    return np.abs(boldness - 1) < 0.5 - _MARGIN, np.abs(boldness) < 0.5 - _MARGIN


def _above_a_gap(board: StyledBoard, pool: Mask) -> ClueGroup | None:
    """Return the digits that are all clearly bolder than the others, however few those are."""
    weights = np.sort(board.log_weights[pool])
    gaps = np.diff(weights)[: -int(board.fewest_clues)]
    if not len(gaps) or gaps.max() < _WEIGHT_GAP:
        return None
    thin, bold = np.split(weights, [int(gaps.argmax()) + 1])
    heavier = pool & (board.log_weights >= bold[0])
    if np.median(bold) - np.median(thin) <= _BOLD or _is_a_thin_symbol(board, pool & ~heavier):
        return None
    return ClueGroup(heavier, board.no_cells())


def _is_a_thin_symbol(board: StyledBoard, thin: Mask) -> bool:
    """Whether the `thin` digits are just all the copies of one symbol, which the font draws so."""
    copies = np.count_nonzero(board.digits == board.digits[thin][0])
    return board.is_one_symbol(thin) and copies == np.count_nonzero(thin)


def _bold_half(board: StyledBoard, pool: Mask) -> ClueGroup | None:
    """Return the bolder digits of a full board, where each is compared with its own symbol."""
    if not board.is_oversize(pool):
        return None
    heavier = pool & (board.log_weights > np.median(board.log_weights[pool]))
    for _ in range(_ROUNDS):
        boldness = _boldness(board, heavier, pool & ~heavier)
        heavier = pool & (boldness > 0.5)
    if not _are_two_weights(board, heavier, pool & ~heavier):
        return None
    between = pool & (np.abs(boldness - 0.5) < _MARGIN)
    return ClueGroup(heavier & ~between, between)


def _boldness(board: StyledBoard, bold: Mask, thin: Mask) -> Floats:
    """Return each digit's weight, from 0 for its symbol in the `thin` group to 1 in the `bold`."""
    step = _bolder_by(board, bold, thin)
    as_thin = board.log_weights - step * bold
    known, boldness = bold | thin, np.full(len(as_thin), 0.5)
    for digit in set(board.digits[board.filled].tolist()):
        same = board.digits == digit
        if step > 0 and (same & known).any():
            boldness[same] = (board.log_weights[same] - np.median(as_thin[same & known])) / step
    return boldness


def _bolder_by(board: StyledBoard, bold: Mask, thin: Mask) -> float:
    """Return how much heavier a symbol is in `bold` than in `thin`, or 0 if few are in both."""
    symbols = set(board.digits[bold].tolist()) & set(board.digits[thin].tolist())
    steps = [
        board.log_weights[bold & same].mean() - board.log_weights[thin & same].mean()
        for same in (board.digits == symbol for symbol in symbols)
    ]
    return float(np.median(steps)) if len(steps) > board.shape.size / 2 else 0.0


def _are_two_weights(board: StyledBoard, bold: Mask, thin: Mask) -> bool:
    """Whether the groups differ in weight, and by far more than each one's own digits do."""
    errors = (_boldness(board, bold, thin) - bold)[bold | thin]
    return _bolder_by(board, bold, thin) > _LEAST_BOLDER and bool(errors.std() < _SCATTER)
