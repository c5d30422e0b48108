"""What passes for a symbol in one cell, but not beside the board's others."""

from __future__ import annotations

import numpy as np

from sudokulens.vision.arrays import Floats, Pixels, sigmoid

_TALLEST_MARK, _TALLEST_PRINTED_MARK = 0.3, 0.36  # in cells
_MARK_TO_SYMBOL = 0.63  # the tallest mark, in heights of the board's symbols
_FAINT = 0.45  # of the usual symbol's contrast
_HARDLY_EMPTY = 0.003
_AGAINST_THE_FAINT = 40  # in odds


def demote_small_symbols(values: Floats, heights: Floats, by_hand: Floats, marked: Floats) -> None:
    """A lone pencil mark looks like a terminal's tiny digit."""
    has_symbol, limit = values[:, 1:].sum(axis=1) > 0.5, np.zeros(len(values))
    for kind, peers, tallest in (
        (~by_hand, has_symbol, _TALLEST_PRINTED_MARK),
        (by_hand, has_symbol & by_hand, _TALLEST_MARK),
    ):
        usual = np.sort(heights[peers if peers.sum() > 3 else has_symbol])
        if len(usual):
            limit[kind] = min(tallest, _MARK_TO_SYMBOL * usual[len(usual) * 2 // 3])
    # A huddle of large marks can look like a symbol, though like none in particular.
    is_huddle = (values[:, 1:].max(axis=1) < 0.6) & (heights > _TALLEST_MARK)
    _move_to_empty(values, np.maximum(sigmoid((limit - heights) / 0.01), is_huddle * marked))


def demote_faint_symbols(values: Floats, crops: Pixels, shades: Floats) -> None:
    """Show-through and erasures look like faint ink, which this board may plainly not use."""
    empty, symbol = values[:, 0], values[:, 1:].sum(axis=1)
    cells = np.flatnonzero(symbol > 0.1)
    is_sure = empty[cells] < _HARDLY_EMPTY
    if is_sure.all() or not is_sure.any():
        return
    depths = np.abs(crops[cells, 7:25, 7:25].reshape(len(cells), -1) - shades[cells, None])
    contrasts = np.sort(depths)[:, -12] / (shades[cells] + 10)
    is_faint = contrasts < _FAINT * np.median(contrasts[is_sure])
    if np.count_nonzero(is_faint & is_sure) < 2:
        against = np.zeros(len(values))
        against[cells[is_faint]] = (_AGAINST_THE_FAINT - 1) * empty[cells[is_faint]]
        _move_to_empty(values, against / (against + empty + symbol + 1e-9))


def _move_to_empty(values: Floats, shares: Floats) -> None:
    moved = values[:, 1:] * shares[:, None]
    values[:, 1:] -= moved
    values[:, 0] += moved.sum(axis=1)
