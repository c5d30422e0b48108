"""The verdict on a variant's rules, on made-up probabilities."""

from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest

from sudokulens.puzzle.board import SYMBOLS, text_of
from sudokulens.puzzle.errors import InputError
from sudokulens.puzzle.fixes import EdgeFix, SumFix
from sudokulens.puzzle.houses import DIAGONALS
from sudokulens.puzzle.rules import CLASSIC_RULES
from sudokulens.puzzle.shape import CLASSIC
from sudokulens.puzzle.stated_rules import StatedRules
from sudokulens.solvers.verdict import clashing_cells
from sudokulens.vision.decide.verdict import decide
from sudokulens.vision.rules.evidence import RuleEvidence, edges_of
from sudokulens.vision.rules.network import HIGHEST_SUM, OTHER_SIGNS
from tests.boards import PUZZLE, SOLUTION, changed, index_of
from tests.vision.test_verdict import MESH, evidence
from training.synthetic.dice import Dice
from training.synthetic.layouts import cages_over, proper_variant

SURE = 14.0
EDGES = edges_of(CLASSIC)


def puzzle(*kinds):
    """Return the rules, the clues and the solution of a proper puzzle. A killer has no clue."""
    for number in range(50):
        rules, clues, solution = proper_variant(Dice(f"rules {number}"), CLASSIC, kinds, 0)
        if "killer" not in kinds or not any(clues):
            return rules, text_of(clues, SYMBOLS), text_of(solution, SYMBOLS)
    raise AssertionError


KILLER, JIGSAW = puzzle("killer"), puzzle("jigsaw")


def sure(truths):
    return np.where(truths, SURE, -SURE)


def clearly_seen(rules):
    regions, cages = np.array(list(rules.regions or "A" * 81)), np.arange(81)
    sums = np.full((81, HIGHEST_SUM + 1), -30.0)
    for cage in rules.cages:
        cages[list(cage.cells)], sums[cage.cells[0], cage.sum] = cage.cells[0], 0
    return RuleEvidence(
        kinds=sure([bool(rules.regions), bool(rules.cages)]),
        houses=sure([*(way in rules.diagonals for way in DIAGONALS), rules.windows]),
        other_signs=sure([False] * len(OTHER_SIGNS)),
        region_edges=sure(regions[EDGES[:, 0]] != regions[EDGES[:, 1]]),
        cage_edges=sure(cages[EDGES[:, 0]] != cages[EDGES[:, 1]]),
        caged=sure([cell in rules.cage_of for cell in range(81)]),
        has_sum=sure(sums.max(axis=1) == 0),
        sums=sums,
    )


def misread(seen, cage, chances):
    """Give a cage's sum these chances, each by how far it is from the true sum."""
    seen.sums[cage.cells[0]] = -30
    for offset, chance in chances.items():
        seen.sums[cage.cells[0], cage.sum + offset] = np.log(chance)
    return seen


def reading(seen, clues="." * 81, fixes=(), correct=True, **doubts):
    board = evidence(clues, **doubts).with_seen_rules(seen).under(StatedRules(), fixes)
    return decide(board, MESH, correct=correct)


def middling_cages(rules):
    """Return the cages whose sums could as well be a little higher or lower."""
    return [cage for cage in rules.cages if abs(cage.sum - 5 * len(cage.cells)) <= 3]


@pytest.mark.parametrize(
    "kinds", [["killer"], ["jigsaw"], ["diagonal"], ["windows"], ["killer", "diagonal"]]
)
def test_clear_rules_are_reported_and_solved(kinds):
    rules, clues, solution = puzzle(*kinds)
    result = reading(clearly_seen(rules), clues)
    assert (result.status, result.solution, result.all_rules) == ("solved", solution, rules)
    assert result.unsure_rules == []


def test_the_total_of_405_mends_one_doubtful_sum_and_names_it():
    rules, _, solution = KILLER
    cage = middling_cages(rules)[0]
    seen = misread(clearly_seen(rules), cage, {1: 0.8, 0: 0.2})
    result = reading(seen)
    assert (result.status, result.solution, result.all_rules) == ("solved", solution, rules)
    name = CLASSIC.cell_name(cage.cells[0])
    assert result.unsure_rules == [{"kind": "sum", "cells": [name], "fix": f"{name}={cage.sum}s"}]
    assert reading(seen, correct=False).cause == "doubtful_rules"


def test_misread_sums_never_give_a_wrong_answer():
    rules, _, solution = KILLER
    cages, statuses = middling_cages(rules), set()
    for first, second in pairwise(cages):
        for chance in (0.6, 0.999):
            seen = misread(clearly_seen(rules), first, {1: chance, 0: 1 - chance})
            result = reading(misread(seen, second, {-1: chance, 0: 1 - chance}))
            assert result.status != "solved" or result.solution == solution
            statuses.add(result.status)
    assert statuses == {"solved", "uncertain"}


def test_sums_that_make_no_sense_are_withheld_until_they_are_fixed():
    rules, _, solution = KILLER
    seen, cages = clearly_seen(rules), middling_cages(rules)[:2]
    for cage in cages:
        misread(seen, cage, {30: 1})
    result = reading(seen)
    assert (result.status, result.cause, result.solution) == ("uncertain", "doubtful_rules", None)
    assert len(result.draft_rules["cages"]) == len(rules.cages)
    fixes = [SumFix(CLASSIC.cell_name(cage.cells[0]), cage.sum) for cage in cages]
    assert reading(seen, fixes=fixes).solution == solution


def test_a_wrong_digit_in_a_killer_without_clues_is_an_entry():
    rules, _, solution = KILLER
    wrong = str(int(solution[0]) % 9 + 1)
    result = reading(clearly_seen(rules), changed("." * 81, r1c1=wrong))
    assert (result.solution, result.givens, result.entries[0]) == (solution, "." * 81, wrong)


def test_regions_of_nine_cells_mend_a_faint_wall():
    rules, clues, solution = JIGSAW
    seen = clearly_seen(rules)
    seen.region_edges[np.flatnonzero(seen.region_edges > 0)[5]] = -1
    result = reading(seen, clues)
    assert (result.status, result.solution, result.all_rules) == ("solved", solution, rules)
    assert [each["kind"] for each in result.unsure_rules] == ["region"]


def test_regions_that_make_no_sense_withhold_the_ordinary_answer_and_only_lines_clash():
    seen = replace(clearly_seen(JIGSAW[0]), region_edges=sure([False] * len(EDGES)))
    result = reading(seen, PUZZLE)
    assert (result.status, result.cause, result.solution) == ("uncertain", "irregular_boxes", None)
    twice_in_a_box = replace(result, givens=changed("." * 81, r1c1="1", r2c2="1", r9c2="1"))
    assert clashing_cells(twice_in_a_box) == {index_of("r2c2"), index_of("r9c2")}


def test_clues_that_prove_the_answer_need_no_legible_cages():
    cages = cages_over(Dice("cages"), CLASSIC, list(map(int, SOLUTION)))
    seen = clearly_seen(replace(CLASSIC_RULES, cages=tuple(cages)))
    result = reading(replace(seen, sums=np.full_like(seen.sums, -np.log(100))), PUZZLE)
    assert (result.status, result.solution) == ("solved", SOLUTION)


def test_a_highlight_that_looks_like_a_diagonal_is_no_rule():
    seen = replace(clearly_seen(CLASSIC_RULES), houses=np.array([3, -SURE, -SURE]))
    result = reading(seen, PUZZLE)
    assert (result.status, result.solution, result.rules) == ("solved", SOLUTION, None)


def test_an_ordinary_grid_has_no_edge_to_fix():
    with pytest.raises(InputError, match="no cages or regions"):
        evidence().under(StatedRules(), [EdgeFix(("r1c1", "r1c2"), "cage", divides=True)])
