"""Gathers what one grid shows, across the whole board: alphabet, boxes, rules, roles and marks."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from sudokulens.puzzle.rules import ordinary
from sudokulens.puzzle.shape import Shape
from sudokulens.puzzle.wording import listed
from sudokulens.solvers.engine import search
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
    BoardThresholds,
)
from sudokulens.vision.board.roles import is_print_in_one_ink, role_hypotheses
from sudokulens.vision.board.tokens import COLUMNS, LEAST_PROBABILITY
from sudokulens.vision.cells.scores import CellScores
from sudokulens.vision.decide.evidence import Evidence, RoleHypothesis
from sudokulens.vision.locate.mesh import Mesh
from sudokulens.vision.rules.inputs import CORNERS
from sudokulens.vision.rules.readings import readings_of
from sudokulens.vision.rules.sighting import RuleSighting

_QUICK_SEARCH = 300  # in guesses
_OWN_SHARE, _SECOND_SHARE = 0.6, 0.4  # of the two readings of a killer's digits, as powers
_LARGEST_VARIANT = 9  # The rules network was trained on none larger.
_SMALLEST_MARKED_CELL = 24  # in pixels


@dataclass(frozen=True, eq=False)
class Sighting:
    """One Sudoku in a picture: its cells' own scores, and the evidence of them all together."""

    scores: CellScores
    evidence: Evidence
    rules: RuleSighting | None = None  # if there was cause to look for any

    @property
    def mesh(self) -> Mesh:
        return self.scores.mesh

    @property
    def has_unread_cages(self) -> bool:
        """Whether it looks like a killer, but no possible rules fit what was seen."""
        seen = self.evidence.seen_rules
        return bool(seen and seen.is_killer and not self.evidence.rule_readings)


def judge_board(
    outputs: BoardOutputs,
    thresholds: BoardThresholds,
    seen: BoardInput,
    read_marks: Callable[[Integers], Floats],
    read_rules: Callable[[], RuleSighting] | None = None,
) -> Sighting | None:
    """Return the evidence of the grid's cells taken together, or None if it is no Sudoku.

    `read_marks` returns the probabilities of the pencil marks 1 to 9 in some cells (cells x 9).
    `read_rules` is called only where there are signs of other rules.
    """
    shape = seen.shape
    is_sudoku = sigmoid(outputs.verdicts)[0] >= thresholds.sudoku[seen.boxes]
    if seen.tokens[0, COLUMNS["repeats"]][0] ** 2 > thresholds.most_repeated:
        return None
    alphabet = _likeliest_alphabet(seen, outputs)
    contents = np.exp(log_softmax(outputs.contents))
    unseen = (contents[:, HIDDEN] > 0.5) | seen.is_cut_off
    values = _values(seen.scores, alphabet, contents, outputs.sharpness)
    is_cut_off = bool(seen.is_cut_off.sum() >= shape.size)
    signs, sighted = _signs(outputs.signs, thresholds), None
    if (
        read_rules
        and not is_cut_off
        and (signs or not is_sudoku or _may_have_other_rules(seen, outputs, values, thresholds))
    ):
        sighted = read_rules()
    if sighted and seen.boxes == "irregular":  # Without ordinary boxes, both networks must agree.
        is_sudoku = is_sudoku and sighted.is_sudoku >= thresholds.sudoku["regular"]
    if not (is_sudoku or (sighted and _is_a_variant(shape, sighted, thresholds))):
        return None
    seen_rules = sighted.evidence if sighted else None
    rules = readings_of(shape, seen_rules).likeliest if seen_rules else ordinary(shape)
    if sighted and (not rules.is_ordinary or sighted.evidence.is_killer):
        if sighted.evidence.is_killer and seen.alphabets[0]:  # Only numbers make sums.
            alphabet = seen.alphabets[0]
            values = _values(seen.scores, alphabet, contents, outputs.sharpness)
            values = _seconded(values, sighted.digits)
        signs = None
    if seen_rules and seen_rules.unknown_signs:
        signs = listed(seen_rules.unknown_signs)
    elif seen_rules and signs == SIGNS_IN_CELLS:
        signs = seen_rules.faint_sign or signs
    values[unseen] = np.eye(values.shape[1])[0]
    digits = values.argmax(axis=1)
    is_whole = not (signs or unseen.any())
    # Shading that only looks like a rule must not turn the clues in it into entries.
    is_only_added = (rules.diagonals or rules.windows) and not (rules.regions or rules.cages)
    needed = (
        ordinary(shape) if is_only_added and _is_proper_alone(shape, outputs, values) else rules
    )
    hypotheses = role_hypotheses(needed, values, outputs.entries, outputs.hypotheses, is_whole)
    if is_print_in_one_ink(seen, values, hypotheses[0].entry_probability, thresholds.second_ink):
        hypotheses = [RoleHypothesis(1, np.zeros(len(values)))]
    by_hand = seen.scores.handwriting_logits[digits > 0] > 0
    evidence = Evidence(
        rules,
        alphabet,
        values,
        np.sum([weight * is_entry for weight, is_entry in hypotheses], axis=0),
        unseen,
        hypotheses,
        rule_signs=signs,
        seen_rules=seen_rules,
        sum_corner=CORNERS[sighted.corner] if sighted and sighted.evidence.is_killer else None,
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
    return Sighting(seen.scores, evidence, sighted)


def _may_have_other_rules(
    seen: BoardInput, outputs: BoardOutputs, values: Floats, thresholds: BoardThresholds
) -> bool:
    """Whether the boxes look irregular, or the clues are no proper puzzle by the ordinary rules."""
    if sigmoid(outputs.verdicts)[1] > thresholds.irregular_boxes[seen.boxes]:
        return True
    return seen.shape.size <= _LARGEST_VARIANT and not _is_proper_alone(seen.shape, outputs, values)


def _is_proper_alone(shape: Shape, outputs: BoardOutputs, values: Floats) -> bool:
    """Whether the digits that look like clues have one solution by the ordinary rules."""
    is_entry = np.column_stack([outputs.entries, -np.ones(len(values))]) > 0
    clues = np.where(is_entry[:, outputs.hypotheses.argmax()], 0, values.argmax(axis=1))
    return bool(search(ordinary(shape), clues.tolist(), budget=_QUICK_SEARCH).only_solution)


def _is_a_variant(shape: Shape, sighted: RuleSighting, thresholds: BoardThresholds) -> bool:
    """Whether the rules network vouches for a grid that the board network has refused."""
    seen = sighted.evidence
    rules = readings_of(shape, seen).likeliest
    if rules.regions or len(rules.cage_of) == shape.cell_count:  # No other puzzle passes by chance.
        return sighted.is_sudoku > thresholds.sudoku["regular"]
    has_signs = seen.is_killer or seen.unknown_signs
    return bool(has_signs) and sighted.is_sudoku > thresholds.unread_variant


def _seconded(values: Floats, digits: Floats) -> Floats:
    """Return `values` blended with the rules network's `digits`, which ignore sums and lines."""
    logs = np.log(values + LEAST_PROBABILITY)
    return np.exp(log_softmax(_OWN_SHARE * logs + _SECOND_SHARE * digits[:, : values.shape[1]]))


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


def _may_show_marks(evidence: Evidence, mesh: Mesh) -> bool:
    """Whether the board's pencil marks would be digits, and large enough to be read."""
    # Their sums would be taken for marks.
    may_have_cages = bool(evidence.seen_rules and evidence.seen_rules.is_killer)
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
