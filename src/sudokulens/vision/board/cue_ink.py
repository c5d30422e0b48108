"""Groups a board's digits by the colour of their ink, and finds those that an app recoloured."""

from __future__ import annotations

import numpy as np

from sudokulens.solvers.verdict import clashes
from sudokulens.vision.arrays import Mask
from sudokulens.vision.board.clusters import clusters, components, distances, union
from sudokulens.vision.board.cues import STRONG_HIGHLIGHT, VIVID, ClueGroup, Split, StyledBoard

_INK_SCALE = (0.5, 1, 1)  # Thin strokes vary more in lightness than in hue.
_GAP_ON_SCREEN, _GAP_IN_PHOTO = 8.0, 13.0  # the least distance between two inks
_REACH = 2.0  # in gaps: how far a group extends from its centre
_FINER_GAPS = (0.7, 0.5, 0.35)  # in gaps, for where one ink seems to have too many digits
_MOST_BLEED = 0.35  # the share of its background's colour that a thin stroke takes on
_EVEN_HUE = 3.0  # a standard deviation
_FEWEST_OF_ONE_INK = 5  # So many digits on one background are seldom all clues by chance.
_OTHER_BACKGROUND = 3.0  # the distance from which two backgrounds differ


def split_by_ink(board: StyledBoard, pool: Mask) -> Split:
    """Return each ink of the `pool` that has enough digits to be the clues."""
    hidden = _on_strong_highlight(board, pool) if board.is_screenshot else board.no_cells()
    gap = _GAP_ON_SCREEN if board.is_screenshot else _GAP_IN_PHOTO
    large = _large_inks(board, pool & ~hidden, gap)
    if not large:
        return Split([])
    if len(large) == 1 and board.is_oversize(large[0]):
        finer = (_large_inks(board, large[0], gap * part) for part in _FINER_GAPS)
        large = next((groups for groups in finer if len(groups) == 2), large)
    usual = union(large)
    odd = pool & ~usual
    hidden |= _recoloured(board, odd, usual)
    if len(large) == 1:
        is_even = bool(board.inks[usual, 1:].std(axis=0).max() < _EVEN_HUE)
        return Split([ClueGroup(usual, hidden)], is_plain_to_see=board.is_screenshot and is_even)
    hidden |= odd & ~board.is_red  # The entries have an ink of their own, and this is a third.
    hidden |= _on_a_tint_of_one_ink(board, large)
    groups = [ClueGroup(ink & ~hidden, hidden) for ink in large if (ink & ~hidden).any()]
    return Split(groups, is_plain_to_see=True)


def _large_inks(board: StyledBoard, among: Mask, gap: float) -> list[Mask]:
    """Return the groups of one ink that are large enough to be the clues."""
    inks, backgrounds = (  # the differences between every two cells (cells x cells x 3)
        (colours[:, None] - colours) * _INK_SCALE for colours in (board.inks, board.backgrounds)
    )
    if board.is_screenshot:  # Take out what the two backgrounds explain.
        bleed = (inks * backgrounds).sum(axis=2) / (np.square(backgrounds).sum(axis=2) + 1e-6)
        inks = inks - backgrounds * bleed.clip(0, _MOST_BLEED)[..., None]
    apart = np.linalg.norm(inks, axis=2)
    is_near, groups, left = apart < gap, [], among.copy()
    while left.sum() >= board.fewest_clues:
        centre = ((is_near & left).sum(axis=1) * left).argmax()
        # The reach keeps a few digits in between from chaining two inks into one.
        reachable = left & (apart[centre] < _REACH * gap)
        groups += [group for group in components(is_near, reachable) if group[centre]]
        left &= ~groups[-1]
    large = [group for group in groups if group.sum() >= board.fewest_clues]
    not_red = [group for group in large if board.is_red[group].mean() < 0.5]
    return not_red if len(not_red) > 1 else large  # A third ink in red marks errors.


def _on_a_tint_of_one_ink(board: StyledBoard, inks: list[Mask]) -> Mask:
    """Return the black or white digits on a tint against which the other ink would not show."""
    usual = union(inks)
    tints = clusters(board.backgrounds, usual, _OTHER_BACKGROUND)
    of_one_ink = [tint for tint in tints if sum((tint & ink).any() for ink in inks) == 1]
    shared = usual & ~union([board.no_cells(), *of_one_ink])
    if shared.sum() < usual.sum() / 2:  # The clues have a shade of their own.
        return board.no_cells()
    many = [tint for tint in of_one_ink if tint.sum() >= _FEWEST_OF_ONE_INK]
    return np.asarray(union([board.no_cells(), *many]) & (board.chroma < VIVID))


def _on_strong_highlight(board: StyledBoard, pool: Mask) -> Mask:
    """Return the digits that an app turned black or white, to show on a strong background."""
    hidden, usual = board.no_cells(), np.median(board.backgrounds, axis=0)
    strong = pool & (np.linalg.norm(board.backgrounds - usual, axis=1) > STRONG_HIGHLIGHT)
    for group in clusters(board.backgrounds, strong, STRONG_HIGHLIGHT / 2):
        inks = clusters(board.inks * _INK_SCALE, group, VIVID)
        if group.sum() < board.fewest_clues and len(inks) == 1:
            hidden |= group & (board.chroma < VIVID)
    return hidden


def _recoloured(board: StyledBoard, odd: Mask, usual: Mask) -> Mask:
    """Return the digits in an `odd` ink that an app would paint so even if they were clues."""
    backgrounds, digits, is_red = board.backgrounds, board.digits, board.is_red
    # On a highlight of its own, any symbol may turn black or white.
    is_apart = distances(backgrounds, backgrounds[usual]).min(axis=1) > _OTHER_BACKGROUND
    recoloured = odd & is_apart & (board.chroma < VIVID)
    # The selected symbol may change colour wherever it stands.
    for digit in set(digits[odd].tolist()):
        copies = digits == digit
        # One or two may keep a usual ink, as the selected cell itself often does.
        if (copies & odd).sum() > max(1, 2 * (copies & ~odd).sum()):
            # A red one among copies of another colour is marked as an error.
            is_error = is_red & (is_red[copies].mean() < 0.5)
            recoloured |= copies & ~is_error
    # Both sides of a clash may have the colour of errors, the clue too.
    for _, cells in clashes(board.shape, (digits * odd).tolist()):
        # A lone red one is the entry, if the others are on its background and not red.
        spread = distances(backgrounds[cells], backgrounds[cells]).max()
        shows_its_entry = spread < _OTHER_BACKGROUND and is_red[cells].sum() == 1
        if not shows_its_entry:
            recoloured[cells] = True
    return np.asarray(recoloured)
