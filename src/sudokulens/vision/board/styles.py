"""Finds the clues where one font or one hand wrote everything: they are a group that looks alike.

Ink, weight and background each narrow the clues down in turn. Late in a game the entries are a
proper puzzle too, so a group is judged by its size and its style as well as by its solutions.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from sudokulens.puzzle.shape import Shape
from sudokulens.solvers.engine import search
from sudokulens.vision.arrays import Floats, Integers, Mask
from sudokulens.vision.board.cue_background import alike_by_background, split_by_background
from sudokulens.vision.board.cue_ink import split_by_ink
from sudokulens.vision.board.cue_weight import alike_by_weight, split_by_weight
from sudokulens.vision.board.cues import VIVID, ClueGroup, Split, StyledBoard
from sudokulens.vision.board.ink_features import InkFeatures
from sudokulens.vision.board.open_roles import Solution, is_solvable, possible_answers

_CUES_ON_SCREEN, _CUES_IN_PHOTO = (
    (split_by_ink, split_by_weight, split_by_background),
    (split_by_ink,),
)

# The probabilities of being an entry that a cell of open role is given.
_LIKELY_CLUE, _HIDDEN, _LIKELY_ENTRY = 0.3, 0.55, 0.7

# The scores are log-odds. A share is of the board's cells.
_USUAL_SHARE, _COST_OF_SHARE = 0.48, 35.0  # Few setters give more than 39 clues of 81.
# Of random digits from a solution, 30 are a proper puzzle once in 100 times, and 42 every other.
_PROPER_BY_CHANCE, _WORTH_OF_PROPER, _MOST_FOR_PROPER = 0.52, 25.0, 5.0
_MANY_SOLUTIONS, _NO_SOLUTION = -5.5, -8.0
# What a group gains by less colour, more contrast, more weight, and a symmetric layout.
_PLAINER, _STRONGER, _BOLDER, _SYMMETRIC = 1.0, 0.5, 1.5, 5.0
_STRONGER_BY, _BOLDER_BY = 20.0, 0.25  # in lightness, and in the logarithm of a stroke's width
_CLUES_IN_TWO_STYLES = -3.0  # that groups which look different are all clues
_WIDE_OPEN, _GUESSES = 100, 2000  # A puzzle that lacks a clue mostly has fewer solutions.
_POOR_SCORE = -1.7  # below which a winner is not trusted to be the clues
_CLEAR_LEAD = 4.5  # that rules out another group


class Roles(NamedTuple):
    """For each cell, the probability that its symbol is an entry, and whether that is left open."""

    entry_probability: Floats
    is_open: Mask


class _ScoredGroup(NamedTuple):
    score: float
    clues: Mask
    hidden: Mask
    answers: set[Solution]  # of the proper puzzles that it makes, with some of the hidden cells


def roles_by_style(shape: Shape, digits: Integers, features: InkFeatures) -> Roles:
    """Return each cell's role. `digits` has 0 for the cells that need none."""
    board = StyledBoard(shape, digits, features)
    judge = _Judge(board)
    filled = clues = digits > 0
    hidden = disputed = board.no_cells()
    cues = _CUES_ON_SCREEN if board.is_screenshot else _CUES_IN_PHOTO
    can_be_split = filled.sum() > board.fewest_clues and board.inks.any()
    for split in cues if can_be_split else ():
        best, *rivals = judge.plausible(split(board, clues), clues, hidden)
        may_be_clue = filled
        if rivals and len(best.answers) == 1 and all(r.answers == best.answers for r in rivals):
            may_be_clue = digits == min(best.answers)  # The answer stands whichever is right.
        for rival in rivals:
            disputed = disputed | ((rival.clues ^ best.clues) & may_be_clue)
        clues, hidden = best.clues, best.hidden & may_be_clue
    if board.is_oversize(clues[~hidden]):  # The hidden cells hold as large a share of clues.
        return _only_colours_as_entries(board, filled & ~clues & ~hidden)
    entry_probability = np.select(
        [hidden, disputed & clues, disputed, filled & ~clues],
        [_HIDDEN, _LIKELY_CLUE, _LIKELY_ENTRY, 1.0],
    )
    return Roles(entry_probability, hidden | disputed)


def _only_colours_as_entries(board: StyledBoard, left_out: Mask) -> Roles:
    """Return the roles where no cue found the clues: of those `left_out`, the coloured are entries.

    All the rest count as clues. Entries among them may be wrong, so to drop a true clue as well
    could give a wrong answer.
    """
    coloured = left_out & (board.chroma > VIVID)
    may_be_the_selected_symbol = len(set(board.digits[coloured & ~board.is_red].tolist())) == 1
    if may_be_the_selected_symbol:
        coloured &= board.is_red
    return Roles(coloured.astype(float), np.zeros_like(coloured))


class _Judge:
    """Scores groups of a board's digits by how like a setter's clues they are."""

    def __init__(self, board: StyledBoard) -> None:
        self._board, self._shape, self._digits = board, board.shape, board.digits

    def plausible(self, split: Split, pool: Mask, hidden: Mask) -> list[_ScoredGroup]:
        """Return the likeliest clues within `pool`, and then the groups that can't be ruled out."""
        shown = pool | hidden if split.sees_past_ink else pool
        proposed = [
            self._with_revealed(group, newly_hidden | (hidden & ~shown), pool)
            for group, newly_hidden in ((g & shown, h & shown) for g, h in split.groups)
            if self._board.fewest_clues <= (group | newly_hidden).sum() and (pool & ~group).any()
        ]
        if not proposed:
            return [_ScoredGroup(0, pool, hidden, set())]
        groups = [self._scored(proposal, pool) for proposal in proposed]
        groups.sort(key=lambda group: group.score, reverse=True)
        best = groups[0]
        whole = self._scored(ClueGroup(pool, hidden), pool)
        if not best.answers:
            is_whole_likelier = whole.answers and whole.score + _CLUES_IN_TWO_STYLES > best.score
            if is_whole_likelier or not split.is_plain_to_see:
                return [whole]
        elif whole.answers and best.answers != whole.answers and not self._board.is_oversize(pool):
            return [whole, best]  # Narrowing a proper puzzle down must not change its answer.
        others = pool & ~best.clues & ~best.hidden
        # A faint cue may have put whole symbols on the wrong side, where few are left to compare.
        is_faint = not split.is_plain_to_see and best.hidden.sum() >= self._board.fewest_clues
        is_shaky = is_faint and best.score < _POOR_SCORE
        # Without flat colours, many digits left out of one ink may as well be its shaded part.
        is_uneven = not split.is_plain_to_see and not self._board.is_screenshot
        is_shaky |= is_uneven and others.sum() >= self._board.fewest_clues
        if len(groups) > 2 or is_shaky or self._may_have_missed_the_clues(best, others):
            return [best, _ScoredGroup(best.score, others, best.hidden, set())]
        return [group for group in groups if best.score - group.score < _CLEAR_LEAD]

    def _may_have_missed_the_clues(self, best: _ScoredGroup, others: Mask) -> bool:
        """Whether `best` may have won only because the true clues were not seen as one group."""
        board = self._board
        if others.sum() < board.fewest_clues or not best.clues.any():
            return False
        is_coloured = np.median(board.chroma[best.clues]) > np.median(board.chroma[others]) + VIVID
        if len(best.answers) != 1 and (is_coloured or best.hidden.sum() >= board.fewest_clues):
            return True
        if best.answers:
            return best.score < _POOR_SCORE
        shown = (self._digits * (best.clues | best.hidden)).tolist()
        return search(self._shape, shown, limit=_WIDE_OPEN, budget=_GUESSES).count >= _WIDE_OPEN

    def _with_revealed(self, clues: Mask, hidden: Mask, pool: Mask) -> ClueGroup:
        """Return the group with those `hidden` roles settled that weight or background shows."""
        board, entries = self._board, pool & ~clues & ~hidden
        if min(clues.sum(), entries.sum()) < board.fewest_clues:
            return ClueGroup(clues, hidden)
        alike = alike_by_background(board, clues, entries) or alike_by_weight(board, clues, entries)
        if alike is None:
            return ClueGroup(clues, hidden)
        like_clue, like_entry = alike
        return ClueGroup(clues | (hidden & like_clue), hidden & ~like_clue & ~like_entry)

    def _scored(self, proposal: ClueGroup, pool: Mask) -> _ScoredGroup:
        clues, hidden = proposal
        answers = possible_answers(self._shape, self._digits, clues, hidden)
        # As many of the hidden digits are clues as of the others.
        share = clues.sum() / (len(clues) - hidden.sum())
        score = self._style_score(clues, pool & ~clues & ~hidden)
        score -= _COST_OF_SHARE * max(0, share - _USUAL_SHARE)
        if answers:
            surprise = _WORTH_OF_PROPER * (_PROPER_BY_CHANCE - (clues | hidden).mean())
            score += np.clip(surprise, 0, _MOST_FOR_PROPER)
        elif answers is not None:
            score += (
                _MANY_SOLUTIONS if is_solvable(self._shape, self._digits * clues) else _NO_SOLUTION
            )
        return _ScoredGroup(float(score), clues, hidden, answers or set())

    def _style_score(self, clues: Mask, entries: Mask) -> float:
        """Return how much plainer, stronger, bolder and more symmetric `clues` are, in log-odds."""
        if not entries.any() or not clues.any():
            return 0.0

        def lead(measure: Floats, unit: float) -> float:
            difference = np.median(measure[clues]) - np.median(measure[entries])
            return float(np.clip(difference / unit, -1, 1))

        # The cell opposite each clue is a clue too, or of hidden role.
        may_be_clue = clues | (self._board.filled & ~entries)
        is_symmetric = may_be_clue[clues[::-1]].all()
        contrast = np.abs(self._board.inks - self._board.backgrounds)[:, 0]
        return float(
            _PLAINER * lead(-self._board.chroma, VIVID)
            + _STRONGER * lead(contrast, _STRONGER_BY)
            + _BOLDER * lead(self._board.log_weights, _BOLDER_BY)
            + _SYMMETRIC * is_symmetric
        )
