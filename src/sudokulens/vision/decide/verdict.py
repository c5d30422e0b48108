"""Turns a grid's evidence into a reading, which is `solved` only if we can vouch for it."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from sudokulens.puzzle.board import Puzzle, assumed_symbol, text_of
from sudokulens.puzzle.results import Cause, Correction, Reading, Verdict
from sudokulens.solvers.engine import search
from sudokulens.solvers.verdict import advice_on, rules_that_settle, verdict
from sudokulens.vision.arrays import Floats, Integers, Mask
from sudokulens.vision.decide.correction_search import ProperReading
from sudokulens.vision.decide.evidence import Evidence
from sudokulens.vision.decide.role_search import needed_clues
from sudokulens.vision.decide.rule_search import weigh_rules
from sudokulens.vision.decide.rule_verdict import with_rule_doubts
from sudokulens.vision.locate.mesh import Mesh

_DOUBTFUL_BELOW = 0.9  # a probability
_FEWEST_SUSPECTS = 3  # Where no cell is doubtful, so many of the least sure are named.


@dataclass(frozen=True, kw_only=True, repr=False)
class PictureReading(Reading):
    """A reading that can be drawn: it knows where each of its cells is."""

    mesh: Mesh = field(repr=False, compare=False)
    # The width and height of the picture in which the mesh lies, where they are known.
    picture_size: tuple[int, int] | None = field(default=None, repr=False, compare=False)
    # The corner of their cells in which a killer's sums stand: across and down, each -1 or 1.
    sum_corner: tuple[int, int] | None = field(default=None, repr=False, compare=False)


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
    evidence, answer, rule_doubt = weigh_rules(evidence)
    reading = _as_reading(_decision(evidence, answer, correct), evidence, mesh)
    return with_rule_doubts(reading, evidence, rule_doubt, correct)


def _decision(evidence: Evidence, answer: ProperReading | None, correct: bool) -> _Decision:
    seen, undecided = evidence.digits, evidence.undecided
    no_cells = np.zeros(len(seen), bool)
    if not evidence.alphabet.is_known:
        reason = "One of this puzzle's letters is shown nowhere, so the answer can't be spelt."
        result = Verdict("uncertain", reason, None)
        return _Decision(evidence.clues, seen, result, "unknown_letter", no_cells, undecided)
    if answer and answer.certain:
        clues = np.array(answer.clues)
        clues = clues if answer.by_cages else _likeliest_clues(evidence, clues)
        digits = seen if answer.by_cages else _digits_with(evidence, clues)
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
        rules=evidence.rules.to_json(),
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
        suggested_rules=result.suggested_rules,
        printed_solution=evidence.is_printed_solution,
        unsure_marks=[shape.cell_name(c) for c in sorted(evidence.unsure_marks) if not digits[c]],
        printed_as_numbers=as_numbers,
        assumed_symbol=None if as_numbers else assumed_symbol(symbols, text_of(digits, symbols)),
        rule_signs=evidence.rule_signs,
        mesh=mesh,
        sum_corner=evidence.sum_corner,
    )


def _likeliest_clues(evidence: Evidence, clues: Integers) -> Integers:
    """Return a proper puzzle's `clues`, without the likely entries that it can do without."""
    spare = _cells((clues > 0) & (evidence.entry_probability > 0.5))
    spare.sort(key=lambda cell: -evidence.entry_probability[cell])
    return needed_clues(evidence.rules, clues, spare)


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
        suggested = rules_that_settle(_puzzle_as_seen(evidence))
        reason += f" {advice_on(suggested)}" if suggested else ""
        return Verdict("uncertain", reason, None, suggested_rules=suggested), "added_rules"
    return result, "doubtful_cells" if result.status == "uncertain" else None


def _digits_with(evidence: Evidence, clues: Integers) -> Integers:
    """Return every cell's digit, given the clues. An entry stays as it was seen, right or wrong."""
    empty = evidence.values[:, 0]
    is_entry = (evidence.clues == 0) | (evidence.entry_probability * (1 - empty) > empty)
    return np.where(clues > 0, clues, np.where(is_entry, evidence.digits, 0))


def _withheld(evidence: Evidence, guess: ProperReading | None) -> tuple[Verdict, Mask]:
    """Return the verdict on a grid without a certain answer, and the cells to blame for it."""
    rules, clues, unseen = evidence.rules, evidence.clues, evidence.unseen
    sureness = evidence.clue_probabilities[np.arange(len(clues)), clues]
    if evidence.undecided.any() and not guess:
        most = np.where(evidence.undecided, evidence.digits, clues)
        if len(search(rules, most.tolist()).solutions) > 1:  # No choice of roles would help.
            sureness = np.where(evidence.undecided, evidence.values.max(axis=1), sureness)
    suspects = sureness < _DOUBTFUL_BELOW
    if guess:
        suspects |= (np.array([guess.clues, guess.rival or guess.clues]) != clues).any(axis=0)
    elif (
        not unseen.any()
        and not rules.cages
        and _chance_of_all(evidence, sureness) >= _DOUBTFUL_BELOW
    ):
        result = verdict(_puzzle_as_seen(evidence))
        if result.status != "solved":
            return result, suspects
    if not suspects.any() and not unseen.any():
        suspects[np.argsort(sureness)[:_FEWEST_SUSPECTS]] = True
    solution = text_of(guess.solution, evidence.symbols) if guess else None
    return Verdict("uncertain", _doubts_in_words(evidence, suspects), solution), suspects


def _puzzle_as_seen(evidence: Evidence) -> Puzzle:
    givens = text_of(evidence.clues, evidence.symbols)
    return Puzzle(givens, box=evidence.shape.box, symbols=evidence.symbols, rules=evidence.rules)


def _chance_of_all(evidence: Evidence, sureness: Floats) -> float:
    """Return the probability that all the clues are as reported, given each cell's `sureness`."""
    chance = float(sureness.prod())
    for weight, is_entry in evidence.hypotheses[:1]:  # Within one, roles go together.
        probabilities = replace(evidence, entry_probability=is_entry).clue_probabilities
        as_reported = probabilities[np.arange(len(sureness)), evidence.clues]
        chance = max(chance, weight * float(as_reported.prod()))
    return chance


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
