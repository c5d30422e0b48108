"""Finds the clues where one font or one hand wrote everything: they are a group that looks alike.

A group is a mask of cells. Colour, weight and background each narrow the clues down in turn, and
only to a group that is a proper puzzle by itself.
"""

from __future__ import annotations

from itertools import combinations_with_replacement
from typing import NamedTuple

import numpy as np

from sudokulens.puzzle.shape import Shape
from sudokulens.solvers.engine import search
from sudokulens.solvers.verdict import clashes
from sudokulens.vision.arrays import Floats, Integers
from sudokulens.vision.looks import Looks

_FEWEST_CLUES = 0.17  # of the cells
_UNDECIDED = 0.4
_INK_SCALE = (0.5, 1, 1)  # Thin strokes vary more in lightness than in hue.
_INK_GAP_ON_SCREEN, _INK_GAP_IN_PHOTO = 8.0, 13.0
_GROUND_GAP = 1.5
_WEIGHT_GAP, _BOLD = 0.05, 0.2  # in the logarithm of a stroke's width
_VIVID = 20.0
_SEARCH_BUDGET = 300


class _Split(NamedTuple):
    """The groups that may be the clues, and the cells whose role the cue doesn't show."""

    candidates: list[Floats]
    hidden: Floats
    is_plain_to_see: bool = False


def entry_odds_by_style(shape: Shape, digits: Integers, looks: Looks) -> Floats:
    board = _Board(shape, digits, looks)
    filled = pool = digits > 0
    undecided = np.zeros(len(digits), bool)
    cues = (
        [board.by_ink, board.by_weight, board.by_ground] if looks.is_screenshot else [board.by_ink]
    )
    for cue in cues if filled.sum() > board.fewest_clues and looks.inks.any() else ():
        groups, hidden, is_plain_to_see = cue(pool)
        groups = [g for g in groups if board.fewest_clues <= g.sum() < pool.sum()]
        solutions = [board.solution(g) or board.solution(g | hidden) for g in groups]
        if len(set(solutions) - {None}) > 1:
            return pool * 0.5 + (filled & ~pool)  # Either group could be the puzzle.
        proper = [group for group, solution in zip(groups, solutions, strict=True) if solution]
        if proper or (groups and is_plain_to_see and not board.solution(pool)):
            clues = max(proper or groups, key=board.looks_like_clues)
            pool, undecided = clues | hidden, undecided | (hidden & ~clues)
    return np.where(pool, undecided * _UNDECIDED, filled)


class _Board:
    def __init__(self, shape: Shape, digits: Integers, looks: Looks) -> None:
        self._shape, self._digits, self._looks = shape, digits, looks
        self._chroma = np.hypot(*looks.inks[:, 1:].T)
        self._weights = np.log(looks.weights + 1e-3)
        self._none = np.zeros(len(digits), bool)
        self.fewest_clues = _FEWEST_CLUES * len(digits)

    def by_ink(self, pool: Floats) -> _Split:
        looks = self._looks
        gap = _INK_GAP_ON_SCREEN if looks.is_screenshot else _INK_GAP_IN_PHOTO
        groups = _linked(looks.inks * _INK_SCALE, pool, gap)
        large = [group for group in groups if group.sum() >= self.fewest_clues]
        hidden = self._none.copy()
        for group in groups if large else ():
            if group.sum() < self.fewest_clues:
                # On a highlight of its own, an app may turn any symbol black or white.
                usual = looks.grounds[np.logical_or.reduce(large)]
                is_apart = _distances(looks.grounds[group], usual).min() > 3
                is_recoloured = is_apart and self._chroma[group].max() < _VIVID
                hidden |= (
                    group if is_recoloured or self._is_one_symbol(group) else self._red_pairs(group)
                )
        is_even = all(looks.inks[group, 1:].std(axis=0).max() < 3 for group in large)
        return _Split(large, hidden, looks.is_screenshot and is_even)

    def by_weight(self, pool: Floats) -> _Split:
        weights = np.sort(self._weights[pool])
        gaps = np.diff(weights)[: -int(self.fewest_clues)]
        if not len(gaps) or gaps.max() < _WEIGHT_GAP:
            return _Split([], self._none)
        thin, bold = np.split(weights, [int(gaps.argmax()) + 1])
        heavier = pool & (self._weights >= bold[0])
        is_real = np.median(bold) - np.median(thin) > _BOLD and not self._is_one_symbol(
            pool & ~heavier
        )
        return _Split([heavier] if is_real else [], self._none)

    def by_ground(self, pool: Floats) -> _Split:
        """Clues may be shaded as no empty cell is, and in a second shade where highlighted."""
        filled = self._digits > 0
        hidden, shaded = self._none.copy(), []
        for group in _linked(self._looks.grounds, ~self._none, _GROUND_GAP):
            if filled[group].all() and (
                group.sum() == 1 or self._is_one_symbol(group, every=False)
            ):
                hidden |= group & pool
            elif filled[group].all():
                shaded.append(group & pool)
        if shaded and not filled.all():
            shaded = [np.logical_or.reduce(shaded)]
        else:  # No empty cell shows which shades are the entries'.
            largest = sorted(shaded, key=np.count_nonzero)[-4:]
            shaded = [a | b for a, b in combinations_with_replacement(largest, 2)]
        return _Split([group for group in shaded if self._is_scattered(group)], hidden)

    def _is_one_symbol(self, group: Floats, every: bool = True) -> bool:
        """Apps highlight the selected symbol wherever it stands."""
        shown = self._digits[group]
        count = np.count_nonzero(self._digits == shown[0]) if every else len(shown)
        return bool(len(shown) == count > 1 and (shown == shown[0]).all())

    def _red_pairs(self, group: Floats) -> Floats:
        """Some apps paint both sides of a clash in the colour of errors, the clue too."""
        clashing = self._none.copy()
        for _, cells in clashes(self._shape, (self._digits * group).tolist()):
            clashing[cells] = True
        return clashing if (clashing == group).all() else self._none

    def _is_scattered(self, group: Floats) -> bool:
        """False for shaded boxes, and for all that a highlighted row leaves over."""
        boxes = np.array(self._shape.units[2 * self._shape.size :])
        return bool(group.mean() < 0.58 and group[boxes].any(axis=1).mean() > 0.7)

    def solution(self, group: Floats) -> tuple[int, ...] | None:
        values = (self._digits * group).tolist()
        return search(self._shape, values, budget=_SEARCH_BUDGET).only_solution

    def looks_like_clues(self, group: Floats) -> float:
        """Clues tend to be plainer, stronger and bolder than entries, and to lie symmetrically."""
        looks, filled = self._looks, self._digits > 0

        def lead(measure: Floats, unit: float) -> float:
            difference = np.median(measure[group]) - np.median(measure[filled & ~group])
            return float(np.clip(difference / unit, -1, 1))

        return float(
            2 * lead(-self._chroma, _VIVID)
            + lead(np.abs(looks.inks - looks.grounds)[:, 0], 20)
            + 1.5 * lead(self._weights, 0.25)
            + 4 * ((group == group[::-1]).all() and not filled.all())
            - 3 * bool(clashes(self._shape, (self._digits * group).tolist()))
            - 40 * max(0, group.mean() - 0.5)
        )


def _distances(points: Floats, others: Floats) -> Floats:
    return np.asarray(np.sqrt(np.square(points[:, None] - others).sum(axis=2)))


def _linked(points: Floats, among: Floats, gap: float) -> list[Floats]:
    """The groups that no step shorter than `gap` joins."""
    cells = np.flatnonzero(among)
    near = _distances(points[cells], points[cells]) < gap
    groups, left = [], np.ones(len(cells), bool)
    while left.any():
        members = near[left.argmax()]
        while ((grown := near[members].any(axis=0)) != members).any():
            members = grown
        left &= ~members
        groups.append(np.bincount(cells[members], minlength=len(among)) > 0)
    return groups
