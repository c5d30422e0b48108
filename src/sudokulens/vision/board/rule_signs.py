"""Looks for signs that a puzzle has extra rules, beyond or instead of the ordinary ones."""

from __future__ import annotations

from functools import cache

import numpy as np

from sudokulens.puzzle.shape import Shape
from sudokulens.vision.arrays import Floats, Integers, Pixels
from sudokulens.vision.cells.scores import CellScores

SIGNS_IN_CELLS = "cages, lines or other signs in its cells"
# The sum of the five highest probabilities. Pen strokes or many cells raise it by chance.
_DECORATED, _DECORATED_AMONG_CLUTTER = 1.5, 2.6
_FAINTEST_SHADING, _FAINTEST_LINE = 3, 1.0  # in grey levels
# A crop's pixels on its diagonal and to either side, clear of the symbol, and their weights.
_ALONG, _ASIDE = np.tile(np.r_[7:11, 21:25], 3), np.repeat([0, 2, -2], 8)
_RIDGE = np.repeat([1, -0.5, -0.5], 8) / 8


def signs_of_extra_rules(shape: Shape, scores: CellScores, unseen: Floats) -> str | None:
    """What was seen, in words that can follow "it has"."""
    size, shades, decorated = scores.mesh.size, scores.shades, scores.decorated * ~unseen
    is_played = np.count_nonzero((scores.handwriting_logits > 3) & (scores.values[:, 0] < 0.1)) > 3
    is_cluttered = not scores.on_screen and (size > 9 or is_played)
    if np.sort(decorated)[-5:].sum() >= (_DECORATED_AMONG_CLUTTER if is_cluttered else _DECORATED):
        return SIGNS_IN_CELLS
    if size >= 6 and _has_a_diagonal_line(size, scores.crops):
        return "a line along a diagonal"
    shades = _without_the_clues_shade(shades, scores.values[:, 0] > 0.5, size)
    for name, inside, outside in _shading_patterns(shape):
        steps, enough = shades[inside] - shades[outside], 0.65 if "diagonal" in name else 0.9
        if any(np.mean(way * steps > _FAINTEST_SHADING) >= enough for way in (1, -1)):
            return name
    return None


def _without_the_clues_shade(shades: Floats, is_empty: Floats, size: int) -> Floats:
    """Some apps shade their clues, which may well crowd a diagonal."""
    first, second = _neighbours(size)
    steps = (shades[first] - shades[second])[~is_empty[first] & is_empty[second]]
    return np.asarray(shades - np.median(steps) * ~is_empty) if len(steps) else shades


@cache
def _neighbours(size: int) -> Integers:
    """Two rows of cells, with each pair that share a side in either order."""
    cells = np.arange(size**2).reshape(size, size)
    pairs = np.hstack(
        [[cells[:-1].ravel(), cells[1:].ravel()], [cells[:, :-1].ravel(), cells[:, 1:].ravel()]]
    )
    return np.hstack([pairs, pairs[::-1]])


def _has_a_diagonal_line(size: int, crops: Pixels) -> bool:
    """One too faint to tell in any one cell still sets the diagonal's cells apart."""
    cells = crops.reshape(size, size, *crops.shape[1:])
    for board in (cells, cells[:, ::-1, :, ::-1]):
        ridges = board[..., _ALONG + _ASIDE, _ALONG - _ASIDE] @ _RIDGE
        usual = max(_FAINTEST_LINE, float(np.sort(np.abs(ridges).ravel())[size**2 // 2]))
        ordered = np.sort(ridges.diagonal())
        if max(ordered[size // 5], -ordered[-1 - size // 5]) > 1.5 * usual:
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
        profiles = np.median(board[:, :, 8:24], axis=2)
        line = np.concatenate([profiles[:, :-1, -6:], profiles[:, 1:, 4:6]], axis=2)
        ink = np.minimum(np.abs(line - background[:, :-1]), np.abs(line - background[:, 1:]))
        weights.append(ink.sum(axis=2))
        on_a_box.append(np.tile(np.arange(1, size) % box == 0, size))
    weight, is_box_edge = np.ravel(weights), np.ravel(on_a_box)
    thin, heavy = np.percentile(weight, [45, 85])
    is_thick = weight > (thin + heavy) / 2
    strays = is_thick[is_box_edge].mean() < 0.65 and is_thick[~is_box_edge].mean() > 0.18
    return bool(heavy > 1.7 * thin + 10 and strays)


@cache
def _shading_patterns(shape: Shape) -> list[tuple[str, Integers, Integers]]:
    """Each pattern, as the pairs of neighbours with one cell in it and one out of it.

    Both are in one box, since many papers shade every other box.
    """
    if (size := shape.size) < 6:  # So few cells would match by chance.
        return []
    rows, columns = np.indices((size, size))
    masks = [
        ("a shaded diagonal", rows == columns),
        ("a shaded diagonal", rows + columns == size - 1),
    ]
    if size == 9:
        masks.append(("shaded windows", (rows % 4 > 0) & (columns % 4 > 0)))
    pairs = _neighbours(size)
    boxes = (rows // shape.box_rows * size + columns // shape.box_columns).ravel()
    first, second = pairs[:, boxes[pairs[0]] == boxes[pairs[1]]]
    crossings = [(name, mask.ravel()[first] & ~mask.ravel()[second]) for name, mask in masks]
    return [(name, first[crossing], second[crossing]) for name, crossing in crossings]
