"""Looks for signs that a puzzle has extra rules, beyond or instead of the ordinary ones."""

from __future__ import annotations

from functools import cache
from typing import NamedTuple

import numpy as np

from sudokulens.puzzle.shape import Shape
from sudokulens.vision.arrays import Floats, Integers, Mask, Pixels
from sudokulens.vision.cells.scores import CellScores

SIGNS_IN_CELLS = "cages, lines or other signs in its cells"
_SMALLEST_BOARD = 6  # On a smaller one, a diagonal's few cells would match a pattern by chance.
_SURE_HANDWRITING, _FEWEST_ENTRIES, _HARDLY_EMPTY = 3, 4, 0.1  # a logit, cells, a probability
# Signs are seen if the highest few probabilities of one add up to enough. Pen strokes, or the many
# cells of a large board, raise that sum by chance.
_MOST_DECORATED_CELLS = 5
_DECORATED, _DECORATED_AMONG_CLUTTER = 1.5, 2.6
_FAINTEST_SHADING, _FAINTEST_LINE = 3, 1.0  # in grey levels
_SHADED_DIAGONAL, _SHADED_WINDOWS = 0.65, 0.9  # the share of its outline at which the shade changes
_RIDGE_TO_USUAL = 1.5  # a diagonal line's contrast, over the board's median
# A board's borders between cells, by weight: the percentiles of a thin one and of a box's edge,
# and by what factor and how much more the second must be heavier.
_THIN_AND_HEAVY, _HEAVIER_FACTOR, _HEAVIER_BY = (45, 85), 1.7, 10
# Irregular boxes have at most this share of the ordinary boxes' edges thick, and at least this
# share of the other borders.
_MOST_THICK_ON_BOXES, _LEAST_THICK_ELSEWHERE = 0.65, 0.18
# A crop's pixels on its diagonal and to either side, clear of the symbol, and their weights.
_ALONG, _ASIDE = np.tile(np.r_[7:11, 21:25], 3), np.repeat([0, 2, -2], 8)
_RIDGE = np.repeat([1, -0.5, -0.5], 8) / 8


class _Shading(NamedTuple):
    """A pattern's outline, as the pairs of neighbours with one cell in it and one out of it."""

    name: str
    least_share: float  # of the pairs, that must differ in shade the same way
    inside: Integers
    outside: Integers


def signs_of_extra_rules(shape: Shape, scores: CellScores, unseen: Mask) -> str | None:
    """Return what was seen of rules that add to the ordinary ones, or None.

    It is in words that can follow "it has".
    """
    size, shades, decorated = scores.mesh.size, scores.shades, scores.decorated * ~unseen
    by_hand = (scores.handwriting_logits > _SURE_HANDWRITING) & (
        scores.values[:, 0] < _HARDLY_EMPTY
    )
    is_played = np.count_nonzero(by_hand) >= _FEWEST_ENTRIES
    is_cluttered = not scores.on_screen and (size > 9 or is_played)
    enough = _DECORATED_AMONG_CLUTTER if is_cluttered else _DECORATED
    if np.sort(decorated)[-_MOST_DECORATED_CELLS:].sum() >= enough:
        return SIGNS_IN_CELLS
    if size >= _SMALLEST_BOARD and _has_a_diagonal_line(size, scores.crops):
        return "a line along a diagonal"
    shades = _without_the_clues_shade(shades, scores.values[:, 0] > 0.5, size)
    for pattern in _shading_patterns(shape):
        steps = shades[pattern.inside] - shades[pattern.outside]
        lighter, darker = np.mean(steps > _FAINTEST_SHADING), np.mean(-steps > _FAINTEST_SHADING)
        if lighter >= pattern.least_share or darker >= pattern.least_share:
            return pattern.name
    return None


def _without_the_clues_shade(shades: Floats, is_empty: Mask, size: int) -> Floats:
    """Return the shades with that of the filled cells taken out.

    Some apps shade their clues, which may well crowd a diagonal.
    """
    first, second = _neighbours(size)
    steps = (shades[first] - shades[second])[~is_empty[first] & is_empty[second]]
    return np.asarray(shades - np.median(steps) * ~is_empty) if len(steps) else shades


@cache
def _neighbours(size: int) -> Integers:
    """Return every pair of cells that share a side, in both orders (2 x pairs)."""
    cells = np.arange(size**2).reshape(size, size)
    pairs = np.hstack(
        [[cells[:-1].ravel(), cells[1:].ravel()], [cells[:, :-1].ravel(), cells[:, 1:].ravel()]]
    )
    return np.hstack([pairs, pairs[::-1]])


def _has_a_diagonal_line(size: int, crops: Pixels) -> bool:
    """Whether a thin line runs through most cells of either diagonal.

    One that is too faint to tell in any one cell still sets those cells apart from the others.
    """
    cells = crops.reshape(size, size, *crops.shape[1:])
    for board in (cells, cells[:, ::-1, :, ::-1]):
        ridges = board[..., _ALONG + _ASIDE, _ALONG - _ASIDE] @ _RIDGE
        usual = max(_FAINTEST_LINE, float(np.sort(np.abs(ridges).ravel())[size**2 // 2]))
        ordered = np.sort(ridges.diagonal())
        if max(ordered[size // 5], -ordered[-1 - size // 5]) > _RIDGE_TO_USUAL * usual:
            return True
    return False


def has_irregular_boxes(shape: Shape, crops: Pixels, shades: Floats) -> bool:
    """Whether some lines are far thicker than the rest, and stray from the boxes' edges."""
    size = shape.size
    cells, backgrounds = crops.reshape(size, size, *crops.shape[1:]), shades.reshape(size, size, 1)
    weights, on_a_box = [], []
    for board, background, box in (
        (cells, backgrounds, shape.box_columns),
        (cells.transpose(1, 0, 3, 2), backgrounds.swapaxes(0, 1), shape.box_rows),
    ):
        # The grey levels across each cell, then across the border between it and the next.
        profiles = np.median(board[:, :, 8:24], axis=2)
        line = np.concatenate([profiles[:, :-1, -6:], profiles[:, 1:, 4:6]], axis=2)
        ink = np.minimum(np.abs(line - background[:, :-1]), np.abs(line - background[:, 1:]))
        weights.append(ink.sum(axis=2))
        on_a_box.append(np.tile(np.arange(1, size) % box == 0, size))
    weight, is_box_edge = np.ravel(weights), np.ravel(on_a_box)
    thin, heavy = np.percentile(weight, _THIN_AND_HEAVY)
    is_thick = weight > (thin + heavy) / 2
    return bool(
        heavy > _HEAVIER_FACTOR * thin + _HEAVIER_BY
        and is_thick[is_box_edge].mean() < _MOST_THICK_ON_BOXES
        and is_thick[~is_box_edge].mean() > _LEAST_THICK_ELSEWHERE
    )


@cache
def _shading_patterns(shape: Shape) -> list[_Shading]:
    """Return the patterns in which a variant of this shape may be shaded.

    Only pairs within one box count, since many papers shade every other box.
    """
    if (size := shape.size) < _SMALLEST_BOARD:
        return []
    rows, columns = np.indices((size, size))
    pairs = _neighbours(size)
    boxes = (rows // shape.box_rows * size + columns // shape.box_columns).ravel()
    first, second = pairs[:, boxes[pairs[0]] == boxes[pairs[1]]]

    def shading(name: str, least_share: float, cells: Mask) -> _Shading:
        crosses = cells.ravel()[first] & ~cells.ravel()[second]
        return _Shading(name, least_share, first[crosses], second[crosses])

    diagonals = rows == columns, rows + columns == size - 1
    patterns = [shading("a shaded diagonal", _SHADED_DIAGONAL, cells) for cells in diagonals]
    if size == 9:
        windows = (rows % 4 > 0) & (columns % 4 > 0)
        patterns.append(shading("shaded windows", _SHADED_WINDOWS, windows))
    return patterns
