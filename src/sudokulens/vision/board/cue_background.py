"""Groups a board's digits by what is behind them, since some apps shade their clues."""

from __future__ import annotations

import numpy as np

from sudokulens.vision.arrays import Mask
from sudokulens.vision.board.clusters import clusters, distances
from sudokulens.vision.board.cues import ClueGroup, Split, StyledBoard

_GAP = 1.5  # the least distance between two backgrounds
_TWO_MAIN_BACKGROUNDS = 0.45  # of the cells, at least
_MOST_OUTSIDE_POOL = 0.25  # of the shaded digits: those that another cue has taken for entries
_RARE = 0.02  # a probability
_SAME_DIRECTION = 0.9  # a cosine
_MOST_SHADED, _FEWEST_BOXES = 0.58, 0.7  # the share of the cells, and of the boxes, with a clue


def split_by_background(board: StyledBoard, pool: Mask) -> Split:
    """Return the digits on a shade that no empty cell has, with their highlighted fellows."""
    shades = clusters(board.backgrounds, ~board.no_cells(), _GAP)
    shades.sort(key=np.count_nonzero, reverse=True)
    if len(shades) < 2 or (shades[0] | shades[1]).mean() < _TWO_MAIN_BACKGROUNDS:
        return Split([])  # There is one shade, or a texture has broken the shades up.
    full = [shade for shade in shades if board.filled[shade].all()]
    groups = [_shaded_like(board, shade, shades) for shade in full[:2]]
    likely = [
        group
        for group in groups
        if _is_scattered(board, group.clues)
        and (group.clues & ~pool).sum() <= _MOST_OUTSIDE_POOL * group.clues.sum()
    ]
    return Split(likely, sees_past_ink=True)


def alike_by_background(board: StyledBoard, clues: Mask, entries: Mask) -> tuple[Mask, Mask] | None:
    """Return the cells that have a background of the known `clues`, and of the known `entries`.

    Return None unless the backgrounds tell the two apart.
    """
    like_clue, like_entry = (
        distances(board.backgrounds, board.backgrounds[known]).min(axis=1) < _GAP
        for known in (clues, entries)
    )
    if (like_clue & like_entry).any() or not _is_scattered(board, clues):
        return None
    return like_clue, like_entry


def _shaded_like(board: StyledBoard, shade: Mask, shades: list[Mask]) -> ClueGroup:
    """Return the clues if `shade` is theirs, given all the board's `shades`, the largest first."""
    plain, *others = [group for group in shades if group is not shade]
    colours = np.array([board.backgrounds[group].mean(axis=0) for group in others])
    shading = board.backgrounds[shade].mean(axis=0) - board.backgrounds[plain].mean(axis=0)
    clues, hidden = shade.copy(), board.no_cells()
    for group, colour in zip(others, colours, strict=True):
        if not board.filled[group].all():
            continue
        if group.sum() == 1 or board.is_one_symbol(group):  # the selected cell, or symbol
            hidden |= group
            continue
        # A highlight tints clues and entries alike, so the two still differ by the shading.
        steps = colour - colours[[other.sum() > 1 for other in others]]
        lengths = np.linalg.norm(steps, axis=1) * np.linalg.norm(shading)
        cosines = steps @ shading / (lengths + 1e-9)
        seems_shaded = cosines.max() > _SAME_DIRECTION
        seems_plain = cosines.min() < -_SAME_DIRECTION
        may_be_full_by_chance = board.filled[plain].mean() ** group.sum() > _RARE
        if not may_be_full_by_chance or (seems_shaded and not seems_plain):
            clues |= group
        else:
            hidden |= group
    return ClueGroup(clues, hidden)


def _is_scattered(board: StyledBoard, group: Mask) -> bool:
    """Whether it lies as clues do. Shaded boxes don't, nor all that a highlighted row leaves."""
    boxes = np.array(board.shape.units[2 * board.shape.size :])
    return bool(group.mean() < _MOST_SHADED and group[boxes].any(axis=1).mean() > _FEWEST_BOXES)
