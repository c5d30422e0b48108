"""Gathers what one grid shows, across the whole board: alphabet, boxes, rules, roles and marks."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from sudokulens.puzzle.houses import lines
from sudokulens.puzzle.rules import ordinary
from sudokulens.puzzle.shape import Shape
from sudokulens.solvers.verdict import clashes
from sudokulens.vision.arrays import Floats, Integers, log_softmax, sigmoid
from sudokulens.vision.board.alphabet import Alphabet, symbol_shares
from sudokulens.vision.board.network import (
    EMPTY,
    HIDDEN,
    NOTE,
    SIGNS,
    SIGNS_IN_CELLS,
    SYMBOL,
    BoardInput,
    BoardOutputs,
    BoardReader,
    BoardThresholds,
)
from sudokulens.vision.board.roles import is_print_in_one_ink, role_hypotheses
from sudokulens.vision.board.tokens import COLUMNS, LEAST_PROBABILITY
from sudokulens.vision.cells.scores import CellScores
from sudokulens.vision.decide.evidence import Evidence, RoleHypothesis
from sudokulens.vision.locate.mesh import Mesh

_NEARLY_FULL = 0.75  # of the cells
_SMALLEST_MARKED_CELL = 24  # in pixels


@dataclass(frozen=True, eq=False)
class Sighting:
    """One Sudoku in a picture: its cells' own scores, and the evidence of them all together."""

    scores: CellScores
    evidence: Evidence

    @property
    def mesh(self) -> Mesh:
        return self.scores.mesh


def judge_board(
    reader: BoardReader, seen: BoardInput, read_marks: Callable[[Integers], Floats]
) -> Sighting | None:
    """Return the evidence of the grid's cells taken together, or None if it is no Sudoku.

    `read_marks` returns the probabilities of the pencil marks 1 to 9 in some cells (cells x 9).
    """
    outputs, thresholds, shape = reader.run(seen.tokens), reader.thresholds, seen.shape
    is_sudoku, is_irregular = sigmoid(outputs.verdicts)
    repeated = seen.tokens[0, COLUMNS["repeats"]][0] ** 2
    if is_sudoku < thresholds.sudoku[seen.boxes] or repeated > thresholds.most_repeated:
        return None
    alphabet = _likeliest_alphabet(seen, outputs)
    contents = np.exp(log_softmax(outputs.contents))
    unseen = (contents[:, HIDDEN] > 0.5) | seen.is_cut_off
    values = _values(seen.scores, alphabet, contents, outputs.sharpness)
    values[unseen] = np.eye(values.shape[1])[0]
    digits = values.argmax(axis=1)
    signs = _signs(outputs.signs, thresholds)
    is_cut_off = bool(seen.is_cut_off.sum() >= shape.size)
    is_jigsaw = is_irregular > thresholds.irregular_boxes["cut off" if is_cut_off else seen.boxes]
    is_jigsaw = is_jigsaw and not _fills_boxes(shape, digits)
    is_ordinary = not (signs or is_jigsaw or unseen.any())
    hypotheses = role_hypotheses(shape, values, outputs.entries, outputs.hypotheses, is_ordinary)
    if is_print_in_one_ink(seen, values, hypotheses[0].entry_probability, thresholds.second_ink):
        hypotheses = [RoleHypothesis(1, np.zeros(len(values)))]
    by_hand = seen.scores.handwriting_logits[digits > 0] > 0
    evidence = Evidence(
        ordinary(shape),
        alphabet,
        values,
        np.sum([weight * is_entry for weight, is_entry in hypotheses], axis=0),
        unseen,
        hypotheses,
        rule_signs=signs,
        has_irregular_boxes=bool(is_jigsaw),
        is_handwritten=bool(2 * by_hand.sum() > len(by_hand)),
        is_cut_off=is_cut_off,
    )
    noted = np.flatnonzero((contents[:, NOTE] > thresholds.note) & (digits == 0) & ~unseen)
    if len(noted) and _may_show_marks(evidence, seen.scores.mesh):
        least, sure = (
            (0, thresholds.legible_mark)
            if seen.scores.on_screen
            else (thresholds.legible_mark, thresholds.sure_mark_in_photo)
        )
        evidence = _with_marks(evidence, noted, read_marks(noted), least, sure)
    return Sighting(seen.scores, evidence)


def _likeliest_alphabet(seen: BoardInput, outputs: BoardOutputs) -> Alphabet:
    possible = {kind: alphabet for kind, alphabet in enumerate(seen.alphabets) if alphabet}
    return possible[max(possible, key=outputs.alphabets.__getitem__)]


def _values(scores: CellScores, alphabet: Alphabet, contents: Floats, sharpness: Floats) -> Floats:
    """Return `Evidence.values`, from the probabilities of the cells' contents (cells x 4)."""
    logits = np.log(symbol_shares(alphabet, scores.glyphs, scores.values) + LEAST_PROBABILITY)
    symbols = np.exp(log_softmax(sharpness[:, None] * logits)) * contents[:, [SYMBOL]]
    values = np.column_stack([contents[:, EMPTY] + contents[:, NOTE], symbols])
    return np.asarray(values + contents[:, [HIDDEN]] / values.shape[1])  # It may hold anything.


def _signs(logits: Floats, thresholds: BoardThresholds) -> str | None:
    """Return what was seen of rules that add to the ordinary ones, or None."""
    none, *signs = np.exp(log_softmax(logits[None]))[0]
    return SIGNS[1 + int(np.argmax(signs))] if 1 - none > thresholds.signs else None


def _fills_boxes(shape: Shape, digits: Integers) -> bool:
    """Whether a nearly full board repeats too few symbols in its boxes to be a jigsaw's."""
    repeats = clashes(ordinary(shape), digits.tolist())
    in_lines = {cell for house, cells in repeats if house in lines(shape) for cell in cells}
    in_boxes_only = sum(in_lines.isdisjoint(cells) for _, cells in repeats)
    return shape.size >= 9 and float(np.mean(digits > 0)) > _NEARLY_FULL and in_boxes_only <= 1


def _may_show_marks(evidence: Evidence, mesh: Mesh) -> bool:
    """Whether the board's pencil marks would be digits, and large enough to be read."""
    may_have_cages = evidence.rule_signs == SIGNS_IN_CELLS  # Their sums would be taken for marks.
    is_large = mesh.cell_side >= _SMALLEST_MARKED_CELL
    return is_large and evidence.symbols.isdigit() and not may_have_cages


def _with_marks(
    evidence: Evidence, cells: Integers, probabilities: Floats, least: float, sure: float
) -> Evidence:
    """Return the evidence with the pencil marks of `cells`, given their probabilities (cells x 9).

    A cell is left out if any mark's reading is less sure than `least`, and flagged below `sure`.
    """
    symbols, marks, unsure = evidence.symbols, {}, set()
    for cell, row in zip(cells.tolist(), probabilities[:, : len(symbols)], strict=True):
        sureness = np.maximum(row, 1 - row).min()
        if sureness > least and row.max() > 0.5:
            marks[cell] = "".join(symbols[value] for value in np.flatnonzero(row > 0.5))
            if sureness <= sure:
                unsure.add(cell)
    return replace(evidence, marks=marks, unsure_marks=frozenset(unsure))
