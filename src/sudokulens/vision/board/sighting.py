"""Gathers what one grid shows, across the whole board, and tells whether it is a Sudoku."""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np

from sudokulens.puzzle.shape import CLASSIC, Shape, shape_of
from sudokulens.solvers.verdict import clashes
from sudokulens.vision.arrays import Floats, Integers
from sudokulens.vision.board.alphabet import choose_alphabet
from sudokulens.vision.board.ink_features import measure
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

_FEWEST_DIGITS = 4
_NEARLY_FULL = 0.75  # of the cells
_FOREIGN_PRIOR = 0.05  # A board hardly ever holds a symbol of another alphabet.
_FOREIGN_BY_HAND = 0.02  # And a hasty 7 looks like a T.
_SURE_MARK, _LIKELY_MARK = 0.995, 0.8
_SMALLEST_MARKED_CELL = 24  # in pixels


@dataclass(frozen=True, eq=False)
class Sighting:
    scores: CellScores
    evidence: Evidence

    @property
    def mesh(self) -> Mesh:
        return self.scores.mesh


def judge_board(picture: Picture, grid: LocatedGrid, scores: CellScores) -> Sighting | None:
    """Return the evidence of the grid's cells taken together, or None if it is no Sudoku."""
    mesh, shape = scores.mesh, grid.shape
    if _is_transposed(grid.mesh, mesh):
        shape = shape_of(shape.box_columns, shape.box_rows)
    alphabet, shares = choose_alphabet(scores.glyphs, scores.values, shape.size)
    foreign = _FOREIGN_PRIOR * np.maximum(1 - scores.hidden - shares.sum(axis=1), 0)
    strays = foreign / (shares.sum(axis=1) + scores.hidden + foreign)
    foreign[scores.handwriting_logits > 0] *= _FOREIGN_BY_HAND
    total = shares.sum(axis=1) + scores.hidden + foreign
    illegible = (scores.hidden + foreign) / total
    cut_off = mesh.cells_outside(*picture.grey.shape[::-1])
    unseen = illegible > 0.5
    unseen[cut_off] = True
    # A cell that may be illegible may hold anything.
    values = shares / total[:, None] + illegible[:, None] / shares.shape[1]
    values[unseen] = np.eye(values.shape[1])[0]
    shades, on_screen = scores.shades, scores.on_screen
    if not grid.shows_boxes:  # The symbols tell which way the boxes lie.
        ways = (shape, shape_of(shape.box_columns, shape.box_rows))
        shape = min(ways, key=lambda way: len(list(clashes(way, values.argmax(axis=1).tolist()))))
    if (
        not grid.shows_boxes
        and not len(cut_off)
        and has_irregular_boxes(shape, scores.crops, shades)
    ):
        grid = replace(grid, is_irregular=True)
    if grid.is_irregular and _fills_ordinary_boxes(shape, values.argmax(axis=1)):
        grid = replace(grid, is_irregular=False)
    signs = signs_of_extra_rules(shape, scores, unseen)
    evidence = Evidence(
        shape, alphabet, values, np.zeros(len(values)), unseen,
        rule_signs=signs, has_irregular_boxes=grid.is_irregular,
        is_cut_off=len(cut_off) >= shape.size,
    )  # fmt: skip
    if not _is_sudoku(evidence, strays, grid, scores.clear):
        return None
    digits = evidence.digits
    features = measure(picture, scores, np.flatnonzero(digits), on_screen)
    entry_probability, open_roles = roles_of(shape, digits, scores.handwriting_logits, features)
    # A cage's sum would be taken for marks.
    marks = {} if signs == SIGNS_IN_CELLS else _marks(scores, evidence.symbols, on_screen)
    has_unsure_mark = np.abs(scores.marks - 0.5).min(axis=1) <= _LIKELY_MARK - 0.5
    by_hand = scores.handwriting_logits[digits > 0] > 0
    evidence = replace(
        evidence,
        values=without_lone_entries(values, entry_probability),
        entry_probability=entry_probability,
        open_roles=frozenset(np.flatnonzero(open_roles).tolist()),
        marks=marks,
        unsure_marks=frozenset(cell for cell in marks if has_unsure_mark[cell]),
        is_handwritten=bool(2 * by_hand.sum() > len(by_hand)),
    )
    return Sighting(scores, evidence)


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


def _is_sudoku(evidence: Evidence, foreign: Floats, grid: LocatedGrid, clear: float) -> bool:
    """Other grids hold no symbols, or too many kinds, or symbols that repeat all over."""
    shape = evidence.shape
    digits = np.where(evidence.values.max(axis=1) > clear, evidence.digits, 0)
    count = np.count_nonzero(digits)
    units = (2 if grid.is_irregular else 3) * shape.size
    repeated = {c for unit, cells in clashes(shape, digits.tolist()) if unit < units for c in cells}
    needs_no_clues = (evidence.rule_signs or evidence.has_irregular_boxes) and grid.shows_boxes
    # Any table could have this many cells, so without boxes only its symbols make it a Sudoku.
    is_bare = not grid.shows_boxes and shape != CLASSIC
    if is_bare and (
        count < shape.cell_count / 5 or len(repeated) + (foreign > 0.5).sum() > count / 8
    ):
        return False
    return bool(
        (needs_no_clues or count >= max(_FEWEST_DIGITS, 0.4 * np.count_nonzero(evidence.digits)))
        and len(repeated) <= max(shape.size // 2, 0.6 * count)
        and np.count_nonzero(foreign > 0.5) <= max(0.25 * count, 4 * bool(needs_no_clues))
        and evidence.unseen.mean() <= 0.45
    )


def _marks(scores: CellScores, symbols: str, on_screen: bool) -> dict[int, str]:
    """A photo's marks are reported only where the whole cell is beyond doubt."""
    if not symbols.isdigit() or scores.mesh.cell_side < _SMALLEST_MARKED_CELL:
        return {}
    noted = scores.marks[:, : len(symbols)]
    is_sure = on_screen or np.maximum(noted, 1 - noted).min(axis=1) > _SURE_MARK
    return {
        cell: "".join(symbols[value] for value in np.flatnonzero(noted[cell] > 0.5))
        for cell in np.flatnonzero(is_sure & (noted > 0.5).any(axis=1)).tolist()
    }
