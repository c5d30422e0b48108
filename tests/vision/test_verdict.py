"""The verdict alone, on made-up probabilities."""

from dataclasses import replace
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sudokulens import solve
from sudokulens.puzzle.fixes import Fix
from sudokulens.puzzle.rules import CLASSIC_RULES
from sudokulens.puzzle.shape import CLASSIC
from sudokulens.vision.board.alphabet import Alphabet
from sudokulens.vision.decide.evidence import Evidence
from sudokulens.vision.decide.verdict import decide
from sudokulens.vision.likeliest import readings_in_order
from sudokulens.vision.locate.mesh import Mesh
from tests.boards import PUZZLE, SOLUTION, changed, index_of

MESH = Mesh(np.stack(np.meshgrid(np.arange(10.0), np.arange(10.0)), axis=-1) * 50)
OPTIONS = ".123456789"


def evidence(board=PUZZLE, unseen=(), pen=None, **doubts):
    """evidence(r1c1={"7": 0.6, "1": 0.4}); `pen` maps cells to the chance of handwriting."""
    values = np.full((81, 10), 1e-7)
    values[range(81), [OPTIONS.index(symbol) for symbol in board]] = 1
    for name, odds in (doubts | {name: {".": 1} for name in unseen}).items():
        values[index_of(name)] = [odds.get(option, 1e-7) for option in OPTIONS]
    handwritten, hidden = np.zeros(81), np.zeros(81, bool)
    for name, chance in (pen or {}).items():
        handwritten[index_of(name)] = chance
    hidden[[index_of(name) for name in unseen]] = True
    alphabet = Alphabet(tuple(OPTIONS[1:]), OPTIONS[1:])
    return Evidence(CLASSIC_RULES, alphabet, values / values.sum(1)[:, None], handwritten, hidden)


def reading(*arguments, correct=True, **keywords):
    return decide(evidence(*arguments, **keywords), MESH, correct=correct)


def test_a_clear_reading_is_solved():
    result = reading()
    assert (result.status, result.solution, result.givens) == ("solved", SOLUTION, PUZZLE)
    assert result.corrected == result.uncertain == []


def test_one_clear_winner_is_taken_and_listed():
    result = reading(r1c1={"1": 0.6, "7": 0.4})
    assert (result.status, result.givens) == ("solved", PUZZLE)
    assert result.corrected == [{"cell": "r1c1", "seen": "1", "now": "7"}]
    assert result.confidence[0] == pytest.approx(0.4)


def test_a_smudge_taken_for_a_clue_is_removed():
    result = reading(r1c2={"7": 0.7, ".": 0.3})
    assert (result.status, result.givens, result.entries) == ("solved", PUZZLE, "." * 81)
    assert result.corrected == [{"cell": "r1c2", "seen": "7", "now": "."}]


def test_without_correction_no_digit_changes():
    result = reading(r1c1={"1": 0.6, "7": 0.4}, correct=False)
    assert (result.status, result.givens[0], result.corrected) == ("uncertain", "1", [])
    assert "r1c1" in result.reason


@pytest.mark.parametrize("right", [0.004, 0.05, 0.5, 0.95, 0.996])
def test_two_proper_readings_are_never_chosen_between(right):
    assert solve(changed(PUZZLE, r2c3="8")).status == "solved"
    result = reading(r2c3={"6": right, "8": 1 - right})
    assert (result.status, result.uncertain) == ("uncertain", ["r2c3"])
    assert "r2c3 is hard to read" in result.reason
    assert solve(result).status == "uncertain"


@pytest.mark.parametrize("name", ["r1c1", "r2c7"])
def test_a_clearly_printed_clue_is_never_changed(name):
    result = reading(**{name: {"3": 0.985, "7": 0.015}})
    assert (result.status, result.corrected) == ("unsolvable", [])
    assert name in result.reason


def test_a_faint_hope_of_a_clue_does_not_settle_an_open_puzzle():
    assert reading(r1c1={".": 0.9, "7": 0.1}).status == "uncertain"


def test_a_clear_puzzle_with_several_solutions_says_so():
    assert reading(changed(PUZZLE, r1c1=".")).status == "multiple"


def test_a_hidden_cell_matters_only_if_the_answer_hangs_on_it():
    needed, spare = reading(unseen=["r1c1"]), reading(unseen=["r2c7"])
    assert needed.status == "uncertain"
    assert "r1c1 is cut off, covered" in needed.reason
    assert (spare.status, spare.solution, spare.uncertain) == ("solved", SOLUTION, ["r2c7"])


def test_an_entry_is_read_as_written_whatever_the_solution():
    result = reading(r1c2={"7": 0.55, SOLUTION[1]: 0.45}, pen={"r1c2": 1})
    assert (result.status, result.entries[1], result.corrected) == ("solved", "7", [])
    assert result.uncertain == ["r1c2"]


def test_an_entry_that_might_be_a_clue_does_not_settle_the_answer():
    assert reading(pen={"r1c1": 0.5}, unseen=["r9c1"]).status == "uncertain"


def test_signs_of_added_rules_do_not_withhold_what_the_clues_prove():
    result = decide(replace(evidence(), rule_signs="cages"), MESH, correct=True)
    assert (result.status, result.solution, result.rule_signs) == ("solved", SOLUTION, "cages")


def test_signs_of_added_rules_are_named_where_the_clues_leave_the_answer_open():
    open_ended = replace(evidence(changed(PUZZLE, r1c1=".")), rule_signs="cages")
    result = decide(open_ended, MESH, correct=True)
    assert (result.status, result.cause, result.solution) == ("uncertain", "added_rules", None)
    assert "it has cages" in result.reason


def test_beside_added_rules_a_smudge_does_not_make_the_puzzle_proper():
    smudged = evidence(r1c1={"7": 0.8, ".": 0.2})
    assert decide(smudged, MESH, correct=True).status == "solved"
    assert decide(replace(smudged, rule_signs="cages"), MESH, correct=True).status == "uncertain"


def test_an_answer_with_an_unknown_letter_is_withheld():
    word = Alphabet(tuple("ACEHKMNRT"), "ACEHKMNRT", is_known=False)
    result = decide(replace(evidence(), alphabet=word), MESH, correct=True)
    assert (result.status, result.solution) == ("uncertain", None)


def test_fixes_settle_doubt():
    doubtful = evidence(unseen=["r1c1"], r2c3={"6": 0.5, "8": 0.5})
    fixes = map(Fix.parse, ["r1c1=7", "r2c3=6", "r1c2=5e"])
    result = decide(doubtful.fixed(fixes), MESH, correct=True)
    assert (result.status, result.givens, result.entries[:3]) == ("solved", PUZZLE, ".5.")
    assert result.corrected == result.uncertain == []


def test_the_search_is_bounded_when_everything_is_in_doubt():
    vague = {"1": 0.3, "2": 0.2, ".": 0.5}
    result = reading(**{CLASSIC.cell_name(cell): vague for cell in range(81)})
    assert (result.status, len(result.uncertain)) == ("uncertain", 81)


@given(st.lists(st.lists(st.floats(0.05, 1), min_size=3, max_size=3), min_size=1, max_size=4))
def test_readings_come_once_each_and_the_likeliest_first(rows):
    readings = list(readings_in_order(np.array(rows)))
    assert sorted(choice for choice, _ in readings) == list(product(range(3), repeat=len(rows)))
    chances = [np.prod([row[i] for row, i in zip(rows, c, strict=True)]) for c, _ in readings]
    assert [chance for _, chance in readings] == pytest.approx(chances)
    assert chances == pytest.approx(sorted(chances, reverse=True))
