"""Takes back what passes for a symbol in one cell, but not beside the board's other symbols.

`values` are the probabilities of empty and of each glyph (cells x (1 + glyphs)).
"""

from __future__ import annotations

import numpy as np

from sudokulens.vision.arrays import Floats, Mask, Pixels, sigmoid

_TALLEST_MARK, _TALLEST_PRINTED_MARK = 0.3, 0.36  # in cells
_MARK_TO_SYMBOL = 0.63  # the tallest mark, in heights of the board's symbols
_HEIGHT_NOISE = 0.01  # in cells
_FEWEST_PEERS = 4  # symbols, to tell a usual height from
_NO_CLEAR_GLYPH, _POSSIBLE_SYMBOL, _HARDLY_EMPTY = 0.6, 0.1, 0.003  # probabilities
_MIDDLE = slice(7, 25)  # the rows or columns of a crop that a symbol takes
_STROKE_PIXELS = 12  # A symbol has at least so many at its full contrast.
_BLACK_LEVEL = 10  # in grey levels. It keeps the contrast on a black background finite.
_FAINT = 0.45  # of the usual symbol's contrast
_ODDS_AGAINST_FAINT = 40


def demote_small_symbols(values: Floats, heights: Floats, by_hand: Mask, marked: Floats) -> None:
    """Move the probability of symbols that are really pencil marks to empty, in place.

    A lone mark looks like a terminal's tiny digit, but is much smaller than the board's symbols.
    `heights` are in cells, and `marked` is each cell's probability of having marks.
    """
    has_symbol, limit = values[:, 1:].sum(axis=1) > 0.5, np.zeros(len(values))
    for kind, peers, tallest in (
        (~by_hand, has_symbol, _TALLEST_PRINTED_MARK),
        (by_hand, has_symbol & by_hand, _TALLEST_MARK),
    ):
        usual = np.sort(heights[peers if peers.sum() >= _FEWEST_PEERS else has_symbol])
        if len(usual):
            limit[kind] = min(tallest, _MARK_TO_SYMBOL * usual[len(usual) * 2 // 3])
    too_small = sigmoid((limit - heights) / _HEIGHT_NOISE)
    # A cluster of large marks can look like a symbol, though like none in particular.
    is_cluster = (values[:, 1:].max(axis=1) < _NO_CLEAR_GLYPH) & (heights > _TALLEST_MARK)
    _move_to_empty(values, np.maximum(too_small, is_cluster * marked))


def demote_faint_symbols(values: Floats, crops: Pixels, shades: Floats) -> None:
    """Raise the odds that a doubtful, faint symbol is an empty cell, in place.

    Show-through and erasures look like faint ink. Nothing changes where two sure symbols are as
    faint, since the board then does use such ink.
    """
    empty, symbol = values[:, 0], values[:, 1:].sum(axis=1)
    cells = np.flatnonzero(symbol > _POSSIBLE_SYMBOL)
    is_sure = empty[cells] < _HARDLY_EMPTY
    if is_sure.all() or not is_sure.any():
        return
    depths = np.abs(crops[cells, _MIDDLE, _MIDDLE].reshape(len(cells), -1) - shades[cells, None])
    contrasts = np.sort(depths)[:, -_STROKE_PIXELS] / (shades[cells] + _BLACK_LEVEL)
    is_faint = contrasts < _FAINT * np.median(contrasts[is_sure])
    if np.count_nonzero(is_faint & is_sure) < 2:
        against = np.zeros(len(values))
        against[cells[is_faint]] = (_ODDS_AGAINST_FAINT - 1) * empty[cells[is_faint]]
        _move_to_empty(values, against / (against + empty + symbol + 1e-9))


def _move_to_empty(values: Floats, shares: Floats) -> None:
    """Move a share of each cell's glyphs' probabilities to empty, in place."""
    moved = values[:, 1:] * shares[:, None]
    values[:, 1:] -= moved
    values[:, 0] += moved.sum(axis=1)
