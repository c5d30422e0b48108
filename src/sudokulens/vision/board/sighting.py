"""Gathers what one grid shows, across the whole board: alphabet, boxes, rules, roles and marks."""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np

from sudokulens.puzzle.shape import Shape, shape_of
from sudokulens.solvers.verdict import clashes
from sudokulens.vision.arrays import Floats, Integers, Mask
from sudokulens.vision.board.alphabet import choose_alphabet
from sudokulens.vision.board.ink_features import measure
from sudokulens.vision.board.other_grids import is_sudoku
from sudokulens.vision.board.roles import roles_of, without_lone_entries
from sudokulens.vision.board.rule_signs import (
    SIGNS_IN_CELLS,
    has_irregular_boxes,
    signs_of_extra_rules,
)
from sudokulens.vision.cells.scores import CellScores
from sudokulens.vision.decide.evidence import Evidence
from sudokulens.vision.locate.locator import LocatedGrid
from sudokulens.vision.locate.mesh import Mesh
from sudokulens.vision.sources.picture import Picture

_NEARLY_FULL = 0.75  # of the cells
_FOREIGN_PRIOR = 0.05  # A board hardly ever holds a symbol of another alphabet.
_FOREIGN_BY_HAND = 0.02  # And a hasty 7 looks like a T.
_SURE_MARK, _LIKELY_MARK = 0.995, 0.8
_SMALLEST_MARKED_CELL = 24  # in pixels


@dataclass(frozen=True, eq=False)
class Sighting:
    """One Sudoku in a picture: its cells' own scores, and the evidence of them all together."""

    scores: CellScores
    evidence: Evidence

    @property
    def mesh(self) -> Mesh:
        return self.scores.mesh


def judge_board(picture: Picture, grid: LocatedGrid, scores: CellScores) -> Sighting | None:
    """Return the evidence of the grid's cells taken together, or None if it is no Sudoku."""
    alphabet, shares = choose_alphabet(scores.glyphs, scores.values, grid.shape.size)
    values, unseen, is_foreign = _symbol_probabilities(shares, scores)
    cut_off = scores.mesh.cells_outside(*picture.grey.shape[::-1])
    unseen[cut_off] = True
    values[unseen] = np.eye(values.shape[1])[0]
    digits = values.argmax(axis=1)
    shape = _upright_shape(grid, scores.mesh, digits)
    # The locator misses irregular boxes whose edges it doesn't see as edges at all.
    may_have_missed = not grid.shows_boxes and not len(cut_off)
    seems_irregular = grid.is_irregular or (
        may_have_missed and has_irregular_boxes(shape, scores.crops, scores.shades)
    )
    evidence = Evidence(
        shape,
        alphabet,
        values,
        entry_probability=np.zeros(len(values)),
        unseen=unseen,
        rule_signs=signs_of_extra_rules(shape, scores, unseen),
        has_irregular_boxes=seems_irregular and not _fills_ordinary_boxes(shape, digits),
        is_cut_off=len(cut_off) >= shape.size,
    )
    if not is_sudoku(evidence, is_foreign, grid.shows_boxes, scores.clear):
        return None
    return Sighting(scores, _with_marks(_with_roles(evidence, picture, scores), scores))


def _symbol_probabilities(shares: Floats, scores: CellScores) -> tuple[Floats, Mask, Mask]:
    """Return `Evidence.values`, the illegible cells, and those with a glyph of another alphabet.

    `shares` are the probabilities of empty and of the alphabet's symbols, from `choose_alphabet`.
    """
    foreign = _FOREIGN_PRIOR * np.maximum(1 - scores.hidden - shares.sum(axis=1), 0)
    is_foreign = foreign / (shares.sum(axis=1) + scores.hidden + foreign) > 0.5
    foreign[scores.handwriting_logits > 0] *= _FOREIGN_BY_HAND
    total = shares.sum(axis=1) + scores.hidden + foreign
    illegible = (scores.hidden + foreign) / total
    # A cell that may be illegible may hold anything.
    values = shares / total[:, None] + illegible[:, None] / shares.shape[1]
    return values, illegible > 0.5, is_foreign


def _upright_shape(grid: LocatedGrid, upright: Mesh, digits: Integers) -> Shape:
    """Return the shape with its boxes lying as they do once the symbols stand upright."""
    ways = [grid.shape, shape_of(grid.shape.box_columns, grid.shape.box_rows)]
    if _is_transposed(grid.mesh, upright):
        ways.reverse()
    if grid.shows_boxes:
        return ways[0]
    return min(ways, key=lambda way: len(list(clashes(way, digits.tolist()))))


def _with_roles(evidence: Evidence, picture: Picture, scores: CellScores) -> Evidence:
    """Return the evidence with its clues told from its entries."""
    digits, handwriting = evidence.digits, scores.handwriting_logits
    features = measure(picture, scores, np.flatnonzero(digits), scores.on_screen)
    entry_probability, is_open = roles_of(evidence.shape, digits, handwriting, features)
    by_hand = handwriting[digits > 0] > 0
    return replace(
        evidence,
        values=without_lone_entries(evidence.values, entry_probability),
        entry_probability=entry_probability,
        open_roles=frozenset(np.flatnonzero(is_open).tolist()),
        is_handwritten=bool(2 * by_hand.sum() > len(by_hand)),
    )


def _fills_ordinary_boxes(shape: Shape, digits: Integers) -> bool:
    """Whether a nearly full board repeats too few symbols in its boxes to be a jigsaw's."""
    repeats = list(clashes(shape, digits.tolist()))
    in_lines = {cell for unit, cells in repeats if unit < 2 * shape.size for cell in cells}
    in_boxes_only = sum(in_lines.isdisjoint(cells) for _, cells in repeats)
    return shape.size >= 9 and float(np.mean(digits > 0)) > _NEARLY_FULL and in_boxes_only <= 1


def _is_transposed(before: Mesh, after: Mesh) -> bool:
    """Whether the first row of one is a column of the other."""
    first, second = (
        np.linalg.norm(before.corners - corner, axis=1).argmin() for corner in after.corners[:2]
    )
    return {first, second} in ({0, 3}, {1, 2})


def _with_marks(evidence: Evidence, scores: CellScores) -> Evidence:
    """Return the evidence with its pencil marks, where those can be read.

    A photo's marks are reported only where the whole cell is beyond doubt.
    """
    symbols = evidence.symbols
    may_have_cages = evidence.rule_signs == SIGNS_IN_CELLS  # Their sums would be taken for marks.
    if may_have_cages or not symbols.isdigit() or scores.mesh.cell_side < _SMALLEST_MARKED_CELL:
        return evidence
    probabilities = scores.marks[:, : len(symbols)]
    is_noted = probabilities > 0.5
    sureness = np.maximum(probabilities, 1 - probabilities).min(axis=1)
    is_reported = is_noted.any(axis=1) & (scores.on_screen or sureness > _SURE_MARK)
    marks = {
        cell: "".join(symbols[value] for value in np.flatnonzero(is_noted[cell]))
        for cell in np.flatnonzero(is_reported).tolist()
    }
    has_unsure_mark = np.abs(scores.marks - 0.5).min(axis=1) <= _LIKELY_MARK - 0.5
    unsure = frozenset(cell for cell in marks if has_unsure_mark[cell])
    return replace(evidence, marks=marks, unsure_marks=unsure)
