"""Turns a grid's evidence into a reading, which is `solved` only if we can vouch for it."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from sudokulens.puzzle.board import Puzzle, assumed_symbol, text_of
from sudokulens.puzzle.results import Cause, Correction, Reading, Verdict
from sudokulens.solvers.engine import search
from sudokulens.solvers.verdict import verdict
from sudokulens.vision.arrays import Integers, Mask
from sudokulens.vision.board.open_roles import (
    has_better_rival,
    is_poorly_supported,
    needed_clues,
    possible_answers,
)
from sudokulens.vision.decide.correction_search import ProperReading, weigh
from sudokulens.vision.decide.evidence import Evidence
from sudokulens.vision.locate.mesh import Mesh

_DOUBTFUL_BELOW = 0.9  # a probability
_FEWEST_SUSPECTS = 3  # Where no cell is doubtful, so many of the least sure are named.
_IRREGULAR_BOXES = "irregular boxes"


@dataclass(frozen=True, kw_only=True, repr=False)
class PictureReading(Reading):
    """A reading that can be drawn: it knows where each of its cells is."""

    mesh: Mesh = field(repr=False, compare=False)
    # The width and height of the picture in which the mesh lies, where they are known.
    picture_size: tuple[int, int] | None = field(default=None, repr=False, compare=False)


class _Doubt(NamedTuple):
    cause: Cause
    reason: str


class _Decision(NamedTuple):
    """What is reported of a grid. Each array has a row for each cell."""

    clues: Integers
    digits: Integers  # the clues and the entries, after any correction
    result: Verdict
    cause: Cause | None
    suspects: Mask  # the cells to blame for an answer that is withheld
    undecided: Mask  # the digits that may be either clues or entries


def decide(evidence: Evidence, mesh: Mesh, *, correct: bool) -> PictureReading:
    """Return the grid's reading. With `correct`, a doubtful clue may be changed to fit."""
    return _as_reading(_decision(evidence, correct), evidence, mesh)


def _decision(evidence: Evidence, correct: bool) -> _Decision:
    seen, undecided = evidence.digits, evidence.undecided
    no_cells = np.zeros(len(seen), bool)
    if obstacle := _obstacle(evidence):
        result = Verdict("uncertain", obstacle.reason, None)
        return _Decision(evidence.clues, seen, result, obstacle.cause, no_cells, undecided)
    # Either could supply what the clues in view lack, so those need not be a proper puzzle.
    may_be_open = bool(evidence.unseen.any() or evidence.rule_signs)
    answer = _answer(evidence, may_be_open)
    if answer and answer.certain:
        clues = needed_clues(evidence.shape, np.array(answer.clues), _likely_entries(evidence))
        digits = _digits_with(evidence, clues)
        if correct or (digits == seen).all():
            result = Verdict("solved", None, text_of(answer.solution, evidence.symbols))
            fits = digits == answer.solution  # What doesn't fit is no clue.
            return _Decision(clues, digits, result, None, no_cells, undecided & fits)
    result, suspects = _withheld(evidence, answer)
    result, cause = _with_cause(evidence, result, answer)
    return _Decision(evidence.clues, seen, result, cause, suspects, undecided)


def _as_reading(decision: _Decision, evidence: Evidence, mesh: Mesh) -> PictureReading:
    clues, digits, result, cause, suspects, undecided = decision
    shape, symbols, seen = evidence.shape, evidence.symbols, evidence.digits
    confidence = np.where(evidence.unseen, 0, evidence.values[np.arange(len(digits)), digits])
    hard_to_read = (confidence < _DOUBTFUL_BELOW) & (digits == seen)
    entries = np.where(clues, 0, digits)
    as_numbers = "10" in evidence.alphabet.glyphs

    def names(mask: Mask) -> list[str]:
        return [shape.cell_name(cell) for cell in _cells(mask)]

    return PictureReading(
        size=shape.size,
        box=[shape.box_rows, shape.box_columns],
        symbols=symbols,
        givens=text_of(clues, symbols),
        entries=text_of(entries, symbols),
        marks={shape.cell_name(c): noted for c, noted in evidence.marks.items() if not digits[c]},
        corners=(mesh.corners + 0.5).round().astype(int).tolist(),
        confidence=confidence.round(4).tolist(),
        corrected=[
            Correction(
                cell=shape.cell_name(cell),
                seen=text_of([seen[cell]], symbols),
                now=text_of([digits[cell]], symbols),
            )
            for cell in _cells(digits != seen)
        ],
        uncertain=names(hard_to_read | suspects | undecided),
        unsure_roles=names(undecided & ~hard_to_read),
        status=result.status,
        reason=result.reason,
        solution=result.solution,
        cause=cause,
        printed_solution=evidence.is_printed_solution,
        unsure_marks=[shape.cell_name(c) for c in sorted(evidence.unsure_marks) if not digits[c]],
        printed_as_numbers=as_numbers,
        assumed_symbol=None if as_numbers else assumed_symbol(symbols, text_of(digits, symbols)),
        rule_signs=_IRREGULAR_BOXES if evidence.has_irregular_boxes else evidence.rule_signs,
        mesh=mesh,
    )


def _answer(evidence: Evidence, may_be_open: bool) -> ProperReading | None:
    """Return the likeliest answer. It is certain only if no choice of roles gives another."""
    shape, digits, undecided = evidence.shape, evidence.digits, evidence.undecided
    if not undecided.any():
        return weigh(shape, evidence.clue_probabilities, may_be_open)
    answers = possible_answers(shape, digits, evidence.clues > 0, undecided)
    if not answers or len(answers) > 1:
        guess = weigh(shape, evidence.clue_probabilities, may_be_open)
        # With no answer at all a digit may be misread, which the weighing can mend.
        return replace(guess, certain=False) if guess and answers != set() else guess
    [solution] = answers
    entry_probability = np.where(undecided, digits != solution, evidence.entry_probability)
    with_roles_settled = replace(evidence, entry_probability=entry_probability)
    answer = weigh(shape, with_roles_settled.clue_probabilities, may_be_open)
    sure_clues = (evidence.clues > 0) & ~undecided
    is_unclear = evidence.values.max(axis=1) < _DOUBTFUL_BELOW
    is_doubted = is_poorly_supported(shape, digits, sure_clues, solution, is_unclear)
    is_doubted = is_doubted or has_better_rival(shape, digits, sure_clues, solution)
    return replace(answer, certain=False) if answer and is_doubted else answer


def _likely_entries(evidence: Evidence) -> Mask:
    """Return a mask of the cells of open role that count as entries unless the puzzle needs them.

    Where nothing else was played, several highlighted digits are far likelier to be clues.
    """
    is_entry = evidence.digits != evidence.clues
    is_played = (is_entry & ~evidence.undecided).any() or is_entry.sum() == 1
    return np.asarray(evidence.undecided & is_entry & is_played)


def _obstacle(evidence: Evidence) -> _Doubt | None:
    """Return why no reading of the clues, however clear, could be vouched for."""
    if evidence.has_irregular_boxes:
        reason = f"This puzzle may have extra rules: it has {_IRREGULAR_BOXES}."
        return _Doubt("irregular_boxes", reason)
    if not evidence.alphabet.is_known:
        reason = "One of this puzzle's letters is shown nowhere, so the answer can't be spelt."
        return _Doubt("unknown_letter", reason)
    return None


def _with_cause(
    evidence: Evidence, result: Verdict, guess: ProperReading | None
) -> tuple[Verdict, Cause | None]:
    """Return the result of a grid without a sure answer, with the deepest cause put first."""
    if evidence.is_cut_off and result.status == "uncertain":
        return Verdict(
            "uncertain", f"The grid is cut off. {result.reason}", result.solution
        ), "cut_off"
    if evidence.rule_signs and not guess:
        reason = (
            f"This puzzle may have extra rules: it has {evidence.rule_signs}, "
            "and its clues alone don't give one answer."
        )
        return Verdict("uncertain", reason, None), "added_rules"
    return result, "doubtful_cells" if result.status == "uncertain" else None


def _digits_with(evidence: Evidence, clues: Integers) -> Integers:
    """Return every cell's digit, given the clues. An entry stays as it was seen, right or wrong."""
    empty = evidence.values[:, 0]
    is_entry = (evidence.clues == 0) | (evidence.entry_probability * (1 - empty) > empty)
    return np.where(clues > 0, clues, np.where(is_entry, evidence.digits, 0))


def _withheld(evidence: Evidence, guess: ProperReading | None) -> tuple[Verdict, Mask]:
    """Return the verdict on a grid without a certain answer, and the cells to blame for it."""
    shape, clues, unseen = evidence.shape, evidence.clues, evidence.unseen
    sureness = evidence.clue_probabilities[np.arange(len(clues)), clues]
    if evidence.undecided.any() and not guess:
        most = np.where(evidence.undecided, evidence.digits, clues)
        if len(search(shape, most.tolist()).solutions) > 1:  # No choice of roles would help.
            sureness = np.where(evidence.undecided, evidence.values.max(axis=1), sureness)
    suspects = sureness < _DOUBTFUL_BELOW
    if guess:
        suspects |= (np.array([guess.clues, guess.rival or guess.clues]) != clues).any(axis=0)
    elif not unseen.any() and sureness.prod() >= _DOUBTFUL_BELOW:
        puzzle = Puzzle(
            text_of(clues, evidence.symbols),
            box=(shape.box_rows, shape.box_columns),
            symbols=evidence.symbols,
        )
        result = verdict(puzzle)
        if result.status != "solved":
            return result, suspects
    if not suspects.any() and not unseen.any():
        suspects[np.argsort(sureness)[:_FEWEST_SUSPECTS]] = True
    solution = text_of(guess.solution, evidence.symbols) if guess else None
    return Verdict("uncertain", _doubts_in_words(evidence, suspects), solution), suspects


def _doubts_in_words(evidence: Evidence, suspects: Mask) -> str:
    """Return a sentence that names the unseen cells, the `suspects` and the open roles."""
    causes, unseen = [], evidence.unseen
    if unseen.any():
        causes.append(f"{_subject(evidence, unseen)} cut off, covered or illegible")
    if (suspects & ~evidence.undecided).any():
        causes.append(f"{_subject(evidence, suspects & ~evidence.undecided)} hard to read")
    if evidence.undecided.any():
        cells = evidence.shape.in_words(_cells(evidence.undecided))
        causes.append(f"clues can't be told from entries in {cells}")
    return f"The reading is in doubt: {'; '.join(causes)}."


def _subject(evidence: Evidence, mask: Mask) -> str:
    """Return the start of a clause about these cells, such as "r1c1 and r2c3 are"."""
    cells = _cells(mask)
    return f"{evidence.shape.in_words(cells)} {'is' if len(cells) == 1 else 'are'}"


def _cells(mask: Mask) -> list[int]:
    return list(np.flatnonzero(mask).tolist())
