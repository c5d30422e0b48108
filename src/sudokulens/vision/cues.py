"""Groups a board's digits by the cues that apps give their clues: ink, weight and background.

A group is a mask of cells. Each cue proposes groups, and `styles` chooses among them.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from sudokulens.puzzle.shape import Shape
from sudokulens.solvers.verdict import clashes
from sudokulens.vision.arrays import Floats, Integers
from sudokulens.vision.looks import Looks

VIVID = 20.0  # Distances between colours are in CIELAB.
_FEWEST_CLUES = 0.17  # of the cells
_INK_SCALE = (0.5, 1, 1)  # Thin strokes vary more in lightness than in hue.
_INK_GAP_ON_SCREEN, _INK_GAP_IN_PHOTO = 8.0, 13.0
_EVEN_HUE = 3.0
_GROUND_GAP, _OTHER_GROUND, _STRONG_HIGHLIGHT = 1.5, 3.0, 25.0
_WEIGHT_GAP, _BOLD = 0.05, 0.2  # in the logarithm of a stroke's width
_RARE = 0.02  # a probability
_SAME_DIRECTION = 0.9  # a cosine


class Candidate(NamedTuple):
    """A group that may be the clues, and the cells whose role a highlight then hides."""

    clues: Floats
    hidden: Floats


class Split(NamedTuple):
    """What one cue proposes. It is `plain_to_see` if noise can't have made the groups."""

    candidates: list[Candidate]
    is_plain_to_see: bool = False


class Cues:
    """Each `by_` method splits `pool`, the mask of the digits that may still be clues."""

    def __init__(self, shape: Shape, digits: Integers, looks: Looks) -> None:
        self._shape, self._digits, self._looks = shape, digits, looks
        self._filled = digits > 0
        self._none = np.zeros(len(digits), bool)
        self.chroma = np.hypot(*looks.inks[:, 1:].T)
        self.weights = np.log(looks.weights + 1e-3)
        self.fewest_clues = _FEWEST_CLUES * len(digits)

    def by_ink(self, pool: Floats) -> Split:
        looks = self._looks
        gap = _INK_GAP_ON_SCREEN if looks.is_screenshot else _INK_GAP_IN_PHOTO
        hidden = self._on_strong_highlight(pool) if looks.is_screenshot else self._none
        groups = _linked(looks.inks * _INK_SCALE, pool & ~hidden, gap)
        large = [group for group in groups if group.sum() >= self.fewest_clues]
        if not large:
            return Split([])
        usual = _union(large)
        hidden = hidden | self._recoloured(pool & ~usual, usual)
        is_even = all(looks.inks[group, 1:].std(axis=0).max() < _EVEN_HUE for group in large)
        candidates = [Candidate(group, hidden) for group in large]
        return Split(candidates, looks.is_screenshot and is_even)

    def by_weight(self, pool: Floats) -> Split:
        weights = np.sort(self.weights[pool])
        gaps = np.diff(weights)[: -int(self.fewest_clues)]
        if not len(gaps) or gaps.max() < _WEIGHT_GAP:
            return Split([])
        thin, bold = np.split(weights, [int(gaps.argmax()) + 1])
        heavier = pool & (self.weights >= bold[0])
        is_bolder = np.median(bold) - np.median(thin) > _BOLD
        if not is_bolder or self._is_one_symbol(pool & ~heavier):
            return Split([])
        return Split([Candidate(heavier, self._none)])

    def by_ground(self, pool: Floats) -> Split:
        """Clues may be shaded as no empty cell is, and in other shades where highlighted."""
        groups = _linked(self._looks.grounds, ~self._none, _GROUND_GAP)
        groups.sort(key=np.count_nonzero, reverse=True)
        full = [group for group in groups if self._filled[group].all()]
        candidates = [self._shaded_like(shade, groups) for shade in full[:2] if len(groups) > 1]
        return Split(
            [
                Candidate(clues & pool, hidden & pool)
                for clues, hidden in candidates
                if self._is_scattered(clues)
            ]
        )

    def _on_strong_highlight(self, pool: Floats) -> Floats:
        """The digits that an app turned black or white, to show on a strong background."""
        looks, hidden = self._looks, self._none.copy()
        usual = np.median(looks.grounds, axis=0)
        strong = pool & (np.linalg.norm(looks.grounds - usual, axis=1) > _STRONG_HIGHLIGHT)
        for group in _linked(looks.grounds, strong, _STRONG_HIGHLIGHT / 2):
            inks = _linked(looks.inks * _INK_SCALE, group, VIVID)
            if group.sum() < self.fewest_clues and len(inks) == 1:
                hidden |= group & (self.chroma < VIVID)
        return hidden

    def _recoloured(self, odd: Floats, usual: Floats) -> Floats:
        """Of the digits in an `odd` ink, those that an app would so paint if they were clues."""
        grounds, digits = self._looks.grounds, self._digits
        # On a highlight of its own, any symbol may turn black or white.
        is_apart = _distances(grounds, grounds[usual]).min(axis=1) > _OTHER_GROUND
        recoloured = odd & is_apart & (self.chroma < VIVID)
        # The selected symbol may change colour wherever it stands.
        for digit in set(digits[odd].tolist()) - set(digits[usual].tolist()):
            if self._is_one_symbol(odd & (digits == digit)):
                recoloured |= digits == digit
        # Both sides of a clash may have the colour of errors, the clue too.
        for _, cells in clashes(self._shape, (digits * odd).tolist()):
            recoloured[cells] = True
        return np.asarray(recoloured)

    def _shaded_like(self, shade: Floats, groups: list[Floats]) -> Candidate:
        """The clues if `shade` is theirs, given all `groups` of one background, largest first."""
        plain, *others = [group for group in groups if group is not shade]
        colours = np.array([self._looks.grounds[group].mean(axis=0) for group in others])
        shading = self._looks.grounds[shade].mean(axis=0) - self._looks.grounds[plain].mean(axis=0)
        clues, hidden = shade.copy(), self._none.copy()
        for group, colour in zip(others, colours, strict=True):
            if not self._filled[group].all():
                continue
            if group.sum() == 1 or self._is_one_symbol(group, every=False):
                hidden |= group
                continue
            # A highlight tints clues and entries alike, so the two still differ by the shading.
            steps = colour - colours[[other.sum() > 1 for other in others]]
            lengths = np.linalg.norm(steps, axis=1) * np.linalg.norm(shading)
            agreement = steps @ shading / (lengths + 1e-9)
            is_shaded, is_plain = agreement.max() > _SAME_DIRECTION, agreement.min() < -_SAME_DIRECTION
            is_full_by_chance = self._filled[plain].mean() ** group.sum() > _RARE
            if not is_full_by_chance or (is_shaded and not is_plain):
                clues |= group
            elif is_shaded == is_plain:
                hidden |= group
        return Candidate(clues, hidden)

    def _is_one_symbol(self, group: Floats, every: bool = True) -> bool:
        """Whether the group is several copies of one symbol: with `every`, all of its copies."""
        shown = self._digits[group]
        count = np.count_nonzero(self._digits == shown[0]) if every else len(shown)
        return bool(len(shown) == count > 1 and (shown == shown[0]).all())

    def _is_scattered(self, group: Floats) -> bool:
        """False for shaded boxes, and for all that a highlighted row leaves over."""
        boxes = np.array(self._shape.units[2 * self._shape.size :])
        return bool(group.mean() < 0.58 and group[boxes].any(axis=1).mean() > 0.7)


def _union(groups: list[Floats]) -> Floats:
    return np.asarray(np.logical_or.reduce(groups))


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
