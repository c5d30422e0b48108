"""Turns what a person says of a board into labelled cells."""

from __future__ import annotations

import hashlib
from collections.abc import Sequence

import numpy as np

from sudokulens.learning.crops import cut_crops
from sudokulens.learning.store import TaughtCell
from sudokulens.puzzle.board import Puzzle, values_of
from sudokulens.puzzle.errors import InputError
from sudokulens.puzzle.fixes import Fix
from sudokulens.vision.arrays import Integers, Mask, Pixels
from sudokulens.vision.board.sighting import Sighting
from sudokulens.vision.cells.cutting import board_contrast
from sudokulens.vision.decide.correction_search import CLEARLY_PRINTED
from sudokulens.vision.decide.evidence import Evidence

_FEWEST_TO_JUDGE = 5  # clearly seen cells
_TOO_MANY_CONFUSIONS = 4  # different symbols
_COVERED = 0.5  # a probability


def board_key(grey: Pixels, grid: int | str) -> str:
    """Return a key for grid `number` of a picture, the same whatever its file is called."""
    return f"{hashlib.sha256(np.ascontiguousarray(grey).data).hexdigest()[:32]}/{grid}"


def cells_to_learn(
    grey: Pixels, sighting: Sighting, givens: str | None, entries: str | None, fixes: Sequence[Fix]
) -> list[TaughtCell]:
    """Return the cells that the person stated and that can be seen, each with its crop.

    Raise InputError if there are none, or if what was stated seems to be of another picture.
    """
    seen, shape = sighting.evidence, sighting.evidence.shape
    values, is_entry, stated = _statements(seen, givens, entries, fixes)
    stated[sighting.mesh.cells_outside(*grey.shape[::-1])] = False
    stated &= sighting.scores.hidden < _COVERED  # A finger must not be learnt as what is under it.
    cells, glyphs = np.flatnonzero(stated), ("", *seen.alphabet.glyphs)
    if not len(cells):
        raise InputError("There is nothing to learn: no cell that can be seen was stated.")
    if seen.seen_rules and seen.seen_rules.is_killer:
        # The close-up of such a cell may be of its sum, which must not be learnt as the digit.
        cells = cells[seen.seen_rules.has_sum[cells] < 0]
        if not len(cells):
            raise InputError("There is nothing to learn: a cell that shows a sum is left out.")
    contrast = board_contrast(sighting.scores.crops)
    roles = np.where(values == 0, "empty", np.where(is_entry, "entry", "clue")).tolist()
    return [
        TaughtCell(
            name=shape.cell_name(cell),
            label=glyphs[values[cell]],
            role=roles[cell],
            seen=glyphs[seen.digits[cell]],
            contrast=contrast,
            crop=crop,
        )
        for cell, crop in zip(cells.tolist(), cut_crops(grey, sighting.mesh, cells), strict=True)
    ]


def _statements(
    seen: Evidence, givens: str | None, entries: str | None, fixes: Sequence[Fix]
) -> tuple[Integers, Mask, Mask]:
    """Return each cell's stated value, whether that is an entry, and whether it was stated at all.

    Without `entries`, the cells between the clues are not stated to be empty.
    """
    shape = seen.shape
    values, is_entry = np.zeros(shape.cell_count, int), np.zeros(shape.cell_count, bool)
    stated = is_entry.copy()
    if givens is not None:
        clues, written = _lines(seen, givens, entries)
        values, is_entry = clues + written, written > 0
        stated = (clues > 0) | (entries is not None)
        may_be_clue = (clues > 0) | (seen.clues > 0)
        _refuse_a_wrong_line("givens", seen, values, stated & may_be_clue)
        _refuse_a_wrong_line("entries", seen, values, stated & ~may_be_clue)
    for fix in fixes:
        cell, value = fix.resolve(shape, seen.symbols)
        values[cell], stated[cell] = value, True
        is_entry[cell] = fix.makes_entry(bool(seen.digits[cell] != seen.clues[cell]))
    # A reader that confuses one or two symbols needs such corrections. No reader confuses them all.
    overruled = stated & (seen.clues > 0) & (values != seen.digits)
    if len(set(seen.digits[overruled])) >= _TOO_MANY_CONFUSIONS:
        _refuse_a_wrong_line("fixes", seen, values, stated & (seen.clues > 0))
    return values, is_entry, stated


def _lines(seen: Evidence, givens: str, entries: str | None) -> tuple[Integers, Integers]:
    """Return the values of the clues and of the entries, a cell each, with 0 for none."""
    box = seen.shape.box_rows, seen.shape.box_columns
    try:
        puzzle = Puzzle(givens, entries, box=box, symbols=seen.symbols)
    except InputError as error:
        size = seen.shape.size
        raise InputError(f"The lines don't fit this {size}x{size} board. {error}") from None
    clues, written = (values_of(line, seen.symbols) for line in (puzzle.givens, puzzle.entries))
    return np.array(clues), np.array(written)


def _refuse_a_wrong_line(which: str, seen: Evidence, values: Integers, among: Mask) -> None:
    """Raise InputError if `values` differ from most of the clearly seen symbols `among` these."""
    is_clear = (seen.values.max(axis=1) > CLEARLY_PRINTED) & ~seen.unseen
    judged = among & is_clear & ((values > 0) | (seen.digits > 0))
    differing = np.flatnonzero(judged & (values != seen.digits)).tolist()
    if judged.sum() >= _FEWEST_TO_JUDGE and len(differing) > judged.sum() / 2:
        raise InputError(
            f"Nothing was learnt: the {which} disagree with {len(differing)} of {judged.sum()} "
            f"cells that are clearly seen ({seen.shape.in_words(differing)}). Are they for "
            "another picture?"
        )
