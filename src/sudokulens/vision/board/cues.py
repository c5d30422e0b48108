"""Groups a board's digits by the cues that apps give their clues: ink, weight and background.

A group is a mask of cells. Each cue proposes groups, and `styles` chooses among them.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from sudokulens.puzzle.shape import Shape
from sudokulens.solvers.verdict import clashes
from sudokulens.vision.arrays import Floats, Integers
from sudokulens.vision.board.ink_features import InkFeatures

VIVID = 20.0  # Distances between colours are in CIELAB.
_FEWEST_CLUES, _MOST_CLUES = 0.17, 0.64  # of the cells
_INK_SCALE = (0.5, 1, 1)  # Thin strokes vary more in lightness than in hue.
_INK_GAP_ON_SCREEN, _INK_GAP_IN_PHOTO = 8.0, 13.0
_REACH = 2.0  # in gaps
_FINER_GAPS = (0.7, 0.5, 0.35)
_MOST_BLEED = 0.35  # the share of its background's colour that a thin stroke takes on
_EVEN_HUE = 3.0
_RED_HUES = (0.0, 0.9)  # in radians
_FEWEST_OF_ONE_INK = 5  # So many digits on one background are seldom all clues by chance.
_BACKGROUND_GAP, _OTHER_BACKGROUND, _STRONG_HIGHLIGHT = 1.5, 3.0, 25.0
_WEIGHT_GAP, _BOLD = 0.05, 0.2  # in the logarithm of a stroke's width
_LEAST_BOLDER, _SCATTER = 0.06, 0.2  # the same, and then as a share of that difference
_MARGIN = 0.2  # to either side of halfway between thin and bold
_ROUNDS = 4
_TWO_MAIN_BACKGROUNDS = 0.45  # of the cells, at least
_RARE = 0.02  # a probability
_SAME_DIRECTION = 0.9  # a cosine


class ClueGroup(NamedTuple):
    """A group that may be the clues, and the cells whose role a highlight then hides."""

    clues: Floats
    hidden: Floats


class Split(NamedTuple):
    """What one cue proposes. It is `plain_to_see` if noise can't have made the groups."""

    candidates: list[ClueGroup]
    is_plain_to_see: bool = False
    sees_past_ink: bool = False  # It tells the role of a recoloured digit too.


class Cues:
    """Each `by_` method splits `pool`, the mask of the digits that may still be clues."""

    def __init__(self, shape: Shape, digits: Integers, features: InkFeatures) -> None:
        self._shape, self._digits, self._features = shape, digits, features
        self._filled = digits > 0
        self._none = np.zeros(len(digits), bool)
        self.chroma = np.hypot(*features.inks[:, 1:].T)
        hue = np.arctan2(features.inks[:, 2], features.inks[:, 1])
        self.is_red = (self.chroma > VIVID) & (_RED_HUES[0] < hue) & (hue < _RED_HUES[1])
        self.weights = np.log(features.weights + 1e-3)
        self.fewest_clues = _FEWEST_CLUES * len(digits)

    def by_ink(self, pool: Floats) -> Split:
        features = self._features
        hidden = self._on_strong_highlight(pool) if features.is_screenshot else self._none
        gap = _INK_GAP_ON_SCREEN if features.is_screenshot else _INK_GAP_IN_PHOTO
        large = self._large_inks(pool & ~hidden, gap)
        if not large:
            return Split([])
        if len(large) == 1 and self.is_oversize(large[0]):
            finer = (self._large_inks(large[0], gap * part) for part in _FINER_GAPS)
            large = next((groups for groups in finer if len(groups) == 2), large)
        usual = _union(large)
        odd = pool & ~usual
        hidden = hidden | self._recoloured(odd, usual)
        is_even = all(features.inks[group, 1:].std(axis=0).max() < _EVEN_HUE for group in large)
        if len(large) == 1:
            return Split([ClueGroup(usual, hidden)], features.is_screenshot and is_even)
        hidden |= odd & ~self.is_red  # The entries have an ink of their own, and this is a third.
        hidden |= self._in_one_ink_only(large)
        return Split([ClueGroup(g & ~hidden, hidden) for g in large if (g & ~hidden).any()], True)

    def by_weight(self, pool: Floats) -> Split:
        bold = self._bold_half(pool) or self._above_a_gap(pool)
        return Split([bold] if bold else [])

    def _above_a_gap(self, pool: Floats) -> ClueGroup | None:
        """The digits that are all clearly bolder than the others, however few those are."""
        weights = np.sort(self.weights[pool])
        gaps = np.diff(weights)[: -int(self.fewest_clues)]
        if not len(gaps) or gaps.max() < _WEIGHT_GAP:
            return None
        thin, bold = np.split(weights, [int(gaps.argmax()) + 1])
        heavier = pool & (self.weights >= bold[0])
        if np.median(bold) - np.median(thin) <= _BOLD or self._is_one_symbol(pool & ~heavier):
            return None
        return ClueGroup(heavier, self._none)

    def _bold_half(self, pool: Floats) -> ClueGroup | None:
        """The bolder digits of a full board, where each is compared with its own symbol."""
        if not self.is_oversize(pool):
            return None
        heavier = pool & (self.weights > np.median(self.weights[pool]))
        for _ in range(_ROUNDS):
            boldness = self._boldness(heavier, pool & ~heavier)
            heavier = pool & (boldness > 0.5)
        if not self._is_two_weights(heavier, pool & ~heavier):
            return None
        between = pool & (np.abs(boldness - 0.5) < _MARGIN)
        return ClueGroup(heavier & ~between, between)

    def revealed(self, clues: Floats, entries: Floats) -> tuple[Floats, Floats]:
        """Return the digits that are like the clues, and the entries, in weight or background.

        Both masks are empty unless that cue tells the known `clues` and `entries` apart.
        """
        if min(clues.sum(), entries.sum()) < self.fewest_clues:
            return self._none, self._none
        backgrounds = self._features.backgrounds
        like_clue, like_entry = (
            _distances(backgrounds, backgrounds[known]).min(axis=1) < _BACKGROUND_GAP
            for known in (clues, entries)
        )
        if not (like_clue & like_entry).any() and self._is_scattered(clues):
            return like_clue, like_entry
        # Colour alone sways a measured weight a little.
        if self._step(clues, entries) < _BOLD or not self._is_two_weights(clues, entries):
            return self._none, self._none
        is_comparable = _distances(backgrounds, backgrounds[clues]).min(axis=1) < _STRONG_HIGHLIGHT
        boldness = np.where(is_comparable, self._boldness(clues, entries), 0.5)
        return np.abs(boldness - 1) < 0.5 - _MARGIN, np.abs(boldness) < 0.5 - _MARGIN

    def is_oversize(self, group: Floats) -> bool:
        """Whether it is more than a setter gives. A child's board may be nearly full."""
        return bool(self._shape.size >= 9 and group.mean() > _MOST_CLUES)

    def by_background(self, pool: Floats) -> Split:
        """Clues may be shaded as no empty cell is, and in other shades where highlighted."""
        groups = _linked(self._features.backgrounds, ~self._none, _BACKGROUND_GAP)
        groups.sort(key=np.count_nonzero, reverse=True)
        full = [group for group in groups if self._filled[group].all()]
        if len(groups) < 2 or (groups[0] | groups[1]).mean() < _TWO_MAIN_BACKGROUNDS:
            return Split([])  # A texture has broken the shades up.
        candidates = [self._shaded_like(shade, groups) for shade in full[:2]]
        likely = [
            ClueGroup(clues, hidden)
            for clues, hidden in candidates
            if self._is_scattered(clues) and (clues & ~pool).sum() <= clues.sum() / 4
        ]
        return Split(likely, sees_past_ink=True)

    def _large_inks(self, among: Floats, gap: float) -> list[Floats]:
        """The groups of one ink that are large enough to be the clues."""
        inks, backgrounds = (
            (colours[:, None] - colours) * _INK_SCALE
            for colours in (self._features.inks, self._features.backgrounds)
        )
        if self._features.is_screenshot:  # Take out what the two backgrounds explain.
            bleed = (inks * backgrounds).sum(axis=2) / (np.square(backgrounds).sum(axis=2) + 1e-6)
            inks = inks - backgrounds * bleed.clip(0, _MOST_BLEED)[..., None]
        distances = np.linalg.norm(inks, axis=2)
        is_near, groups, left = distances < gap, [], among.copy()
        while left.sum() >= self.fewest_clues:
            centre = ((is_near & left).sum(axis=1) * left).argmax()
            # The reach keeps a few digits in between from chaining two inks into one.
            reachable = left & (distances[centre] < _REACH * gap)
            groups += [group for group in _components(is_near, reachable) if group[centre]]
            left &= ~groups[-1]
        large = [group for group in groups if group.sum() >= self.fewest_clues]
        not_red = [group for group in large if self.is_red[group].mean() < 0.5]
        return not_red if len(not_red) > 1 else large  # A third ink in red marks errors.

    def _in_one_ink_only(self, inks: list[Floats]) -> Floats:
        """The black or white digits on a tint against which the other ink would not show."""
        usual = _union(inks)
        tints = _linked(self._features.backgrounds, usual, _OTHER_BACKGROUND)
        of_one_ink = [tint for tint in tints if sum((tint & ink).any() for ink in inks) == 1]
        shared = usual & ~_union([self._none, *of_one_ink])
        if shared.sum() < usual.sum() / 2:  # The clues have a shade of their own.
            return self._none
        many = [tint for tint in of_one_ink if tint.sum() >= _FEWEST_OF_ONE_INK]
        return np.asarray(_union([self._none, *many]) & (self.chroma < VIVID))

    def _boldness(self, bold: Floats, thin: Floats) -> Floats:
        """Each digit's weight, from 0 for its symbol in the `thin` group to 1 in the `bold` one."""
        step = self._step(bold, thin)
        plain = self.weights - step * bold
        known, boldness = bold | thin, np.full(len(plain), 0.5)
        for digit in set(self._digits[self._filled].tolist()):
            same = self._digits == digit
            if step > 0 and (same & known).any():
                boldness[same] = (self.weights[same] - np.median(plain[same & known])) / step
        return boldness

    def _step(self, bold: Floats, thin: Floats) -> float:
        """How much heavier a symbol is in one group than in the other; 0 if few are in both."""
        symbols = set(self._digits[bold].tolist()) & set(self._digits[thin].tolist())
        steps = [
            self.weights[bold & same].mean() - self.weights[thin & same].mean()
            for same in (self._digits == symbol for symbol in symbols)
        ]
        return float(np.median(steps)) if len(steps) > self._shape.size / 2 else 0.0

    def _is_two_weights(self, bold: Floats, thin: Floats) -> bool:
        errors = (self._boldness(bold, thin) - bold)[bold | thin]
        return self._step(bold, thin) > _LEAST_BOLDER and bool(errors.std() < _SCATTER)

    def _on_strong_highlight(self, pool: Floats) -> Floats:
        """The digits that an app turned black or white, to show on a strong background."""
        features, hidden = self._features, self._none.copy()
        usual = np.median(features.backgrounds, axis=0)
        strong = pool & (np.linalg.norm(features.backgrounds - usual, axis=1) > _STRONG_HIGHLIGHT)
        for group in _linked(features.backgrounds, strong, _STRONG_HIGHLIGHT / 2):
            inks = _linked(features.inks * _INK_SCALE, group, VIVID)
            if group.sum() < self.fewest_clues and len(inks) == 1:
                hidden |= group & (self.chroma < VIVID)
        return hidden

    def _recoloured(self, odd: Floats, usual: Floats) -> Floats:
        """Of the digits in an `odd` ink, those that an app would so paint if they were clues."""
        backgrounds, digits = self._features.backgrounds, self._digits
        # On a highlight of its own, any symbol may turn black or white.
        is_apart = _distances(backgrounds, backgrounds[usual]).min(axis=1) > _OTHER_BACKGROUND
        recoloured = odd & is_apart & (self.chroma < VIVID)
        # The selected symbol may change colour wherever it stands.
        for digit in set(digits[odd].tolist()):
            twins = digits == digit
            # One or two may keep a usual ink, as the selected cell itself often does.
            if (twins & odd).sum() > max(1, 2 * (twins & ~odd).sum()):
                # A red one among twins of another colour is marked as an error.
                is_error = self.is_red & (self.is_red[twins].mean() < 0.5)
                recoloured |= twins & ~is_error
        # Both sides of a clash may have the colour of errors, the clue too.
        for _, cells in clashes(self._shape, (digits * odd).tolist()):
            # A lone red one is the entry, if the others are on its background and not red.
            on_one_background = (
                _distances(backgrounds[cells], backgrounds[cells]).max() < _OTHER_BACKGROUND
            )
            if not (on_one_background and self.is_red[cells].sum() == 1):
                recoloured[cells] = True
        return np.asarray(recoloured)

    def _shaded_like(self, shade: Floats, groups: list[Floats]) -> ClueGroup:
        """The clues if `shade` is theirs, given all `groups` of one background, largest first."""
        plain, *others = [group for group in groups if group is not shade]
        colours = np.array([self._features.backgrounds[group].mean(axis=0) for group in others])
        shading = self._features.backgrounds[shade].mean(axis=0) - self._features.backgrounds[
            plain
        ].mean(axis=0)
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
            is_shaded, is_plain = (
                agreement.max() > _SAME_DIRECTION,
                agreement.min() < -_SAME_DIRECTION,
            )
            is_full_by_chance = self._filled[plain].mean() ** group.sum() > _RARE
            if not is_full_by_chance or (is_shaded and not is_plain):
                clues |= group
            else:
                hidden |= group
        return ClueGroup(clues, hidden)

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
    return _components(_distances(points, points) < gap, among)


def _components(is_near: Floats, among: Floats) -> list[Floats]:
    """The connected groups of the cells `among`, given which pairs are near (cells x cells)."""
    groups, left = [], among.copy()
    while left.any():
        members = is_near[left.argmax()] & among
        while ((grown := is_near[members].any(axis=0) & among) != members).any():
            members = grown
        left &= ~members
        groups.append(members)
    return groups
