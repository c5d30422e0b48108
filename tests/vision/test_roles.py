"""How doubt about roles is weighed, on made-up probabilities."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sudokulens import check, solve
from sudokulens.puzzle.board import SYMBOLS, text_of
from sudokulens.puzzle.fixes import Fix
from sudokulens.puzzle.rules import CLASSIC_RULES
from sudokulens.puzzle.shape import CLASSIC
from sudokulens.vision.board.roles import role_hypotheses
from sudokulens.vision.decide.evidence import RoleHypothesis
from sudokulens.vision.decide.role_search import weigh_roles
from sudokulens.vision.decide.verdict import decide
from tests.boards import PUZZLE, SOLUTION, changed, index_of
from tests.vision.test_verdict import MESH, evidence

ENTRIES = {"r1c2": "8", "r1c3": "9", "r9c1": "6"}
DIGITS = st.sampled_from("123456789")
HIDDEN = 0.55  # the probability of an entry where a highlight hides the role
# All filled in but for the last row's entries.
LATE = SOLUTION[:72] + PUZZLE[72:]
# A proper puzzle in cells that PUZZLE leaves empty.
OTHER = "....3...13...45.6...16.953....3...1.2...9.4....9.176...5.4.278..2...3....46871..."
# A proper puzzle, as are the other digits of its solution.
HALF = "7.9.....42.6.9.7..548172...46...8.19.95236.4.8....1.5.972..513...48.96.2..1....95"


def names(board, symbols="123456789"):
    return [CLASSIC.cell_name(cell) for cell, symbol in enumerate(board) if symbol in symbols]


def entries_on(board):
    return sorted(set(names(board)) - set(names(PUZZLE)))


def seen(board, unsure):
    """The evidence of a game of PUZZLE, with plain roles but for the `unsure` cells."""
    return evidence(board, pen=dict.fromkeys(entries_on(board), 1) | unsure)


def reading_of(board, unsure, fixes=()):
    return decide(seen(board, unsure).fixed(map(Fix.parse, fixes)), MESH, correct=True)


def with_selected(board, symbol):
    return reading_of(board, dict.fromkeys(names(board, symbol), HIDDEN))


def hypotheses_of(board, group, odds, is_ordinary=True):
    """The hypotheses, given the `odds` that the entries are `group`, all the others, or none."""
    in_group = np.isin(np.arange(81), [index_of(name) for name in group])
    logits = np.where(in_group[:, None], (12, -12), (-12, 12))
    return role_hypotheses(CLASSIC_RULES, evidence(board).values, logits, np.log(odds), is_ordinary)


def entries_by_hypotheses(board, *arguments, **keywords):
    likeliest = hypotheses_of(board, *arguments, **keywords)[0]
    return [name for name in names(board) if likeliest.entry_probability[index_of(name)] > 0.5]


def reading_by_hypotheses(board, group, fixes=()):
    hypotheses = hypotheses_of(board, group, (0.5, 0.5, 1e-6))
    mean = sum(weight * each for weight, each in hypotheses)
    both = replace(evidence(board), entry_probability=mean, hypotheses=hypotheses)
    return decide(both.fixed(map(Fix.parse, fixes)), MESH, correct=True)


def test_of_two_groups_the_one_that_is_a_proper_puzzle_is_the_clues():
    board = SOLUTION[:36] + PUZZLE[36:]
    entries = entries_on(board)
    assert entries_by_hypotheses(board, entries, (0.05, 0.9, 0.05)) == entries


def test_clues_in_two_colours_stay_clues():
    assert entries_by_hypotheses(PUZZLE, names(PUZZLE)[::2], (0.9, 0.05, 0.05)) == []


def test_a_variants_clues_need_not_be_a_proper_puzzle():
    group = names(PUZZLE)[::2]
    assert entries_by_hypotheses(PUZZLE, group, (0.999, 1e-4, 2e-3), is_ordinary=False) == group


@pytest.mark.parametrize("symbol", "123456789")
def test_a_late_game_is_solved_under_a_highlight(symbol):
    reading = with_selected(LATE, symbol)
    assert (reading.status, reading.solution) == ("solved", SOLUTION)
    assert reading.unsure_roles == reading.uncertain == names(LATE, symbol)
    assert set(names(reading.givens)) - set(names(LATE, symbol)) <= set(names(PUZZLE))
    assert solve(reading.givens).solution == SOLUTION
    for name in names(reading.givens, symbol):  # Each hidden digit among the clues is needed.
        assert solve(changed(reading.givens, **{name: "."})).status == "multiple"


@pytest.mark.parametrize("symbol", "123456789")
def test_no_wrong_entry_under_a_highlight_gives_a_wrong_answer_or_false_blame(symbol):
    for name in entries_on(LATE)[::5]:
        if LATE[index_of(name)] != symbol:
            reading = with_selected(changed(LATE, **{name: symbol}), symbol)
            outcome = reading.status, check(reading).mistakes
            assert outcome in (("solved", [name]), ("uncertain", []))
            assert reading.status != "solved" or reading.solution == SOLUTION


@given(
    slips=st.dictionaries(st.sampled_from(entries_on(LATE)), DIGITS, max_size=4),
    doubts=st.dictionaries(st.sampled_from(names(LATE)), st.floats(0.05, 0.95), max_size=20),
)
def test_doubt_about_roles_never_gives_a_wrong_answer(slips, doubts):
    reading = reading_of(changed(LATE, **slips), doubts)
    assert reading.status != "solved" or reading.solution == SOLUTION
    assert set(check(reading).mistakes) <= set(slips)


def test_a_highlighted_digit_that_cannot_be_a_clue_is_blamed():
    reading = reading_of(changed(PUZZLE, **ENTRIES | {"r1c2": "7"}), {"r1c2": HIDDEN})
    assert (reading.givens, check(reading).mistakes) == (PUZZLE, ["r1c2"])


def test_two_roles_with_different_answers_are_uncertain_until_one_is_fixed():
    # Either digit makes a proper puzzle of the other clues.
    clues, board = changed(PUZZLE, r5c4="."), changed(PUZZLE, r5c6="2")
    assert solve(changed(clues, r5c6="2")).status == "solved"
    unsure = {"r5c4": HIDDEN, "r5c6": HIDDEN}
    reading = reading_of(board, unsure)
    assert (reading.status, reading.givens, check(reading).mistakes) == ("uncertain", clues, [])
    assert "clues can't be told from entries" in reading.reason
    assert reading_of(board, unsure, fixes=["r5c4=2c"]).solution == SOLUTION


@pytest.mark.parametrize(("is_entry", "status"), [(0.95, "uncertain"), (0.999, "solved")])
def test_a_rival_answer_counts_as_much_as_its_roles_are_likely(is_entry, status):
    unsure = {"r5c4": 0.1, "r5c6": is_entry}
    assert reading_of(changed(PUZZLE, r5c6="2"), unsure).status == status


def test_two_like_groups_with_different_answers_are_uncertain():
    assert solve(OTHER).status == "solved"
    board = "".join(map(max, PUZZLE, OTHER))
    for reading in (
        reading_of(board, dict.fromkeys(names(board), 0.5)),
        reading_by_hypotheses(board, names(OTHER)),
    ):
        assert (reading.status, check(reading).mistakes) == ("uncertain", [])


def test_two_like_groups_with_one_answer_are_solved_and_flagged():
    group = names(HALF)
    assert len(hypotheses_of(SOLUTION, group, (0.5, 0.5, 1e-6))) == 2
    reading = reading_by_hypotheses(SOLUTION, group)
    assert (reading.status, reading.solution) == ("solved", SOLUTION)
    assert len(reading.unsure_roles) == 81


def test_a_hidden_role_does_not_hide_that_there_are_several_solutions():
    reading = reading_of(changed(PUZZLE, r1c1="."), {"r1c6": HIDDEN})
    assert (reading.status, reading.unsure_roles) == ("multiple", ["r1c6"])


def test_entries_do_not_stand_in_for_a_covered_clue():
    board = changed(LATE, r1c1=".")
    game = seen(board, dict.fromkeys(entries_on(board), 0.9))
    covered = replace(game, unseen=np.arange(81) == 0)
    assert decide(covered, MESH, correct=True).status == "uncertain"


def test_an_answer_that_rests_on_a_likely_entry_is_not_certain():
    for first_is_entry, is_certain in ((0.95, False), (0.3, True)):
        hypothesis = RoleHypothesis(1, np.append(first_is_entry, np.zeros(80)))
        answer = weigh_roles(CLASSIC_RULES, evidence().values, [hypothesis])
        assert (text_of(answer.solution, SYMBOLS), answer.certain) == (SOLUTION, is_certain)


def test_highlighted_twins_that_are_likelier_clues_are_flagged_clues():
    sevens = names(PUZZLE, "7")
    reading = reading_of(PUZZLE, dict.fromkeys(sevens, 0.3))
    assert (reading.givens, reading.unsure_roles) == (PUZZLE, sevens)
