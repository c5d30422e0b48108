"""Turns a grid's evidence into a reading, which is `solved` only if we can vouch for it."""

from __future__ import annotations

from dataclasses import dataclass, field

import numpy as np

from sudokulens.puzzle.board import Puzzle, text_of
from sudokulens.puzzle.results import Correction, Reading, Result
from sudokulens.solvers.verdict import verdict
from sudokulens.vision.arrays import Floats, Integers
from sudokulens.vision.evidence import Evidence
from sudokulens.vision.mesh import Mesh
from sudokulens.vision.weighing import Answer, weigh

_DOUBTFUL_BELOW = 0.9


@dataclass(frozen=True, kw_only=True)
class PictureReading(Reading):
    """A reading that knows its place. The added fields are for the package's own use."""

    mesh: Mesh = field(repr=False, compare=False)
    glyphs: tuple[str, ...] = field(repr=False, compare=False)
    marks_are_sure: bool = field(repr=False, compare=False)
    number: int = field(repr=False, compare=False)
    is_main: bool = field(repr=False, compare=False)


def decide(
    evidence: Evidence, mesh: Mesh, *, correct: bool, number: int = 1, is_main: bool = True
) -> PictureReading:
    shape, symbols = evidence.shape, evidence.symbols
    seen, clues = evidence.digits, evidence.clues
    digits = seen
    obstacle = _obstacle(evidence)
    answer = None if obstacle else weigh(shape, evidence.clue_odds, bool(evidence.unseen.any()))
    vouched = answer if answer and answer.certain else None
    if vouched:
        chosen = np.array(vouched.clues)
        chosen_digits = _digits_with(evidence, chosen)
        if correct or (chosen_digits == seen).all():
            clues, digits = chosen, chosen_digits
        else:
            vouched = None
    confidence = np.where(evidence.unseen, 0, evidence.values[np.arange(len(digits)), digits])
    doubtful = (confidence < _DOUBTFUL_BELOW) & (digits == seen)
    if vouched:
        result = Result("solved", None, text_of(vouched.solution, symbols))
    elif obstacle:
        result = Result("uncertain", obstacle, None)
    else:
        result, suspects = _withheld(evidence, answer)
        doubtful |= suspects
    return PictureReading(
        size=shape.size,
        box=[shape.box_rows, shape.box_columns],
        symbols=symbols,
        givens=text_of(clues, symbols),
        entries=text_of(np.where(clues, 0, digits), symbols),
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
        uncertain=[shape.cell_name(cell) for cell in _cells(doubtful)],
        status=result.status,
        reason=result.reason,
        solution=result.solution,
        mesh=mesh,
        glyphs=evidence.alphabet.glyphs,
        marks_are_sure=evidence.marks_are_sure,
        number=number,
        is_main=is_main,
    )


def _obstacle(evidence: Evidence) -> str | None:
    """Why no reading of the clues, however clear, could be vouched for."""
    if evidence.extra_rules:
        return f"This puzzle may have extra rules: it has {evidence.extra_rules}."
    if not evidence.alphabet.is_known:
        return "One of this puzzle's letters is shown nowhere, so the answer can't be spelt."
    return None


def _digits_with(evidence: Evidence, clues: Integers) -> Integers:
    """Every full-size digit, given the clues. An entry stays as it was seen, right or wrong."""
    empty = evidence.values[:, 0]
    is_entry = (evidence.clues == 0) | (evidence.entry_odds * (1 - empty) > empty)
    return np.where(clues > 0, clues, np.where(is_entry, evidence.digits, 0))


def _withheld(evidence: Evidence, guess: Answer | None) -> tuple[Result, Floats]:
    """Why there is no answer, and the cells to blame."""
    shape, clues, unseen = evidence.shape, evidence.clues, evidence.unseen
    sureness = evidence.clue_odds[np.arange(len(clues)), clues]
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
        suspects[np.argsort(sureness)[:3]] = True
    causes = []
    if unseen.any():
        causes.append(f"{_subject(evidence, unseen)} cut off, covered or illegible")
    if suspects.any():
        causes.append(f"{_subject(evidence, suspects)} hard to read")
    solution = text_of(guess.solution, evidence.symbols) if guess else None
    return Result("uncertain", f"The reading is in doubt: {'; '.join(causes)}.", solution), suspects


def _subject(evidence: Evidence, mask: Floats) -> str:
    cells = _cells(mask)
    return f"{evidence.shape.in_words(cells)} {'is' if len(cells) == 1 else 'are'}"


def _cells(mask: Floats) -> list[int]:
    return list(np.flatnonzero(mask).tolist())
