"""Looks for signs that a puzzle has extra rules, whose clues alone would mislead."""

from __future__ import annotations

from functools import cache

import numpy as np

from sudokulens.vision.arrays import Floats, Integers

_SURELY_DECORATED = 0.9
_FEWEST_DECORATED = 3
_FAINTEST_SHADING = 3  # in grey levels


def signs_of_extra_rules(size: int, decorated: Floats, shades: Floats) -> str | None:
    """What was seen, in words that can follow "it has"."""
    if np.count_nonzero(decorated > _SURELY_DECORATED) >= _FEWEST_DECORATED:
        return "cages, lines or other signs in its cells"
    for name, inside, outside in _shading_patterns(size):
        steps = shades[inside] - shades[outside]
        if max(np.mean(steps > _FAINTEST_SHADING), np.mean(steps < -_FAINTEST_SHADING)) >= 0.8:
            return name
    return None


@cache
def _shading_patterns(size: int) -> list[tuple[str, Integers, Integers]]:
    """Each pattern, as the pairs of neighbours with one cell in it and one out of it."""
    if size < 6:  # So few cells would match by chance.
        return []
    rows, columns = np.indices((size, size))
    masks = [
        ("a shaded diagonal", rows == columns),
        ("a shaded diagonal", rows + columns == size - 1),
    ]
    if size == 9:
        masks.append(("shaded windows", (rows % 4 > 0) & (columns % 4 > 0)))
    cells = rows * size + columns
    pairs = np.hstack(
        [[cells[:-1].ravel(), cells[1:].ravel()], [cells[:, :-1].ravel(), cells[:, 1:].ravel()]]
    )
    first, second = np.hstack([pairs, pairs[::-1]])
    crossings = [(name, mask.ravel()[first] & ~mask.ravel()[second]) for name, mask in masks]
    return [(name, first[crossing], second[crossing]) for name, crossing in crossings]
