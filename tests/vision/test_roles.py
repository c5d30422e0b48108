"""Clues told from entries, on made-up measurements."""

from dataclasses import replace

import numpy as np
import pytest

from sudokulens import check, solve
from sudokulens.puzzle.board import SYMBOLS, values_of
from sudokulens.puzzle.fixes import Fix
from sudokulens.puzzle.shape import CLASSIC
from sudokulens.vision.board.ink_features import InkFeatures
from sudokulens.vision.board.open_roles import has_better_rival, is_poorly_supported
from sudokulens.vision.board.roles import roles_of
from sudokulens.vision.decide.verdict import decide
from tests.boards import PUZZLE, SECOND, SOLUTION, changed, index_of
from tests.vision.test_verdict import MESH, evidence

BLACK, WHITE, BLUE, RED = (5, 0, 0), (100, 0, 0), (40, 20, -60), (50, 70, 50)
ENTRIES = {"r1c2": "8", "r1c3": "9", "r9c1": "6"}
HIDDEN = 0.55
# All filled in but for the last row's entries.
LATE = SOLUTION[:72] + PUZZLE[72:]


def roles_on(board, inks=(), backgrounds=(), weights=(), handwriting=-9):
    digits = np.array(values_of(board, SYMBOLS))
    features = InkFeatures(
        True, np.tile(BLACK, (81, 1)), np.tile(WHITE, (81, 1)), np.full(81, 4.0), np.zeros((81, 3))
    )
    for column, changes in (
        (features.inks, inks),
        (features.backgrounds, backgrounds),
        (features.weights, weights),
    ):
        for name, look in dict(changes).items():
            column[index_of(name)] = look
    return roles_of(CLASSIC, digits, np.full(81, handwriting), features)


def entry_probabilities_of(board, *features, **keywords):
    entry_probability = roles_on(board, *features, **keywords).entry_probability
    return {
        name: round(entry_probability[index_of(name)], 2)
        for name in names(board)
        if entry_probability[index_of(name)] > 0.01
    }


def reading_of(board, *features, fixes=(), **keywords):
    entry_probability, is_open = roles_on(board, *features, **keywords)
    seen = replace(
        evidence(board),
        entry_probability=entry_probability,
        open_roles=frozenset(np.flatnonzero(is_open)),
    )
    return decide(seen.fixed(map(Fix.parse, fixes)), MESH, correct=True)


def names(board, symbols="123456789"):
    return [CLASSIC.cell_name(cell) for cell, symbol in enumerate(board) if symbol in symbols]


def entries_on(board, look):
    return dict.fromkeys(set(names(board)) - set(names(PUZZLE)), look)


def with_selected(board, symbol, **keywords):
    """The reading of black clues and blue entries, with every `symbol` in white on blue."""
    twins = names(board, symbol)
    inks = entries_on(board, BLUE) | dict.fromkeys(twins, WHITE)
    return reading_of(board, inks, dict.fromkeys(twins, BLUE), **keywords)


def test_thin_entries_and_a_red_error():
    board = changed(PUZZLE, **ENTRIES)
    found = entry_probabilities_of(board, inks={"r1c2": RED}, weights={"r1c3": 2.8, "r9c1": 2.9})
    assert found == dict.fromkeys(ENTRIES, 1)


def test_a_selected_cell_in_white_on_blue_is_undecided():
    board = changed(PUZZLE, **ENTRIES)
    inks = dict.fromkeys(ENTRIES, BLUE) | {"r1c1": WHITE}
    assert entry_probabilities_of(board, inks, {"r1c1": BLUE}) == dict.fromkeys(ENTRIES, 1) | {
        "r1c1": HIDDEN
    }


def test_a_clue_painted_red_with_the_entry_that_clashes_is_undecided():
    found = entry_probabilities_of(changed(PUZZLE, r1c2="7"), {"r1c1": RED, "r1c2": RED})
    assert found == {"r1c1": HIDDEN, "r1c2": HIDDEN}


def test_clues_in_two_colours_stay_clues():
    assert (
        entry_probabilities_of(PUZZLE, {CLASSIC.cell_name(cell): RED for cell in range(0, 81, 2)})
        == {}
    )


def test_a_hand_drawn_puzzle_is_all_clues():
    assert entry_probabilities_of(SECOND, handwriting=9) == {}


@pytest.mark.parametrize("ink", [BLUE, RED])
def test_a_hand_drawn_puzzle_played_in_another_pen(ink):
    found = entry_probabilities_of(
        changed(PUZZLE, **ENTRIES), dict.fromkeys(ENTRIES, ink), handwriting=9
    )
    assert found == dict.fromkeys(ENTRIES, 1)


@pytest.mark.parametrize(("logit", "is_entry"), [(4, False), (10, True)])
def test_a_screens_only_handwriting_must_be_plain_to_see(logit, is_entry):
    handwriting = np.append(logit, np.full(80, -9))
    assert (entry_probabilities_of(PUZZLE, handwriting=handwriting)["r1c1"] > 0.5) == is_entry


@pytest.mark.parametrize("symbol", "123456789")
def test_a_late_games_entries_are_not_taken_for_its_clues(symbol):
    reading = with_selected(LATE, symbol)
    assert (reading.status, reading.solution) == ("solved", SOLUTION)
    assert reading.unsure_roles == reading.uncertain == names(LATE, symbol)
    assert set(names(reading.givens)) - set(names(LATE, symbol)) <= set(names(PUZZLE))
    assert solve(reading.givens).solution == SOLUTION
    for name in names(reading.givens, symbol):  # Each hidden digit among the clues is needed.
        assert solve(changed(reading.givens, **{name: "."})).status == "multiple"


@pytest.mark.parametrize("symbol", "123456789")
def test_no_wrong_entry_under_a_highlight_gives_a_wrong_answer_or_false_blame(symbol):
    for name in sorted(entries_on(LATE, None))[::5]:
        if LATE[index_of(name)] != symbol:
            reading = with_selected(changed(LATE, **{name: symbol}), symbol)
            outcome = reading.status, check(reading).mistakes
            assert outcome in (("solved", [name]), ("uncertain", []))
            assert reading.status != "solved" or reading.solution == SOLUTION


def test_a_highlighted_digit_that_cannot_be_a_clue_is_blamed():
    board = changed(PUZZLE, **ENTRIES | {"r1c2": "7"})
    reading = reading_of(board, entries_on(board, BLUE) | {"r1c2": WHITE}, {"r1c2": BLUE})
    assert (reading.givens, check(reading).mistakes) == (PUZZLE, ["r1c2"])


def test_two_roles_with_different_answers_are_uncertain_until_one_is_fixed():
    # Either red digit makes a proper puzzle of the black ones.
    clues, board = changed(PUZZLE, r5c4="."), changed(PUZZLE, r5c6="2")
    assert solve(changed(clues, r5c6="2")).status == "solved"
    inks = {"r5c4": RED, "r5c6": RED}
    reading = reading_of(board, inks)
    assert (reading.status, reading.givens, check(reading).mistakes) == ("uncertain", clues, [])
    assert "clues can't be told from entries" in reading.reason
    assert reading_of(board, inks, fixes=["r5c4=2c"]).solution == SOLUTION


def test_two_like_groups_with_different_answers_are_uncertain():
    second = "....3...13...45.6...16.953....3...1.2...9.4....9.176...5.4.278..2...3....46871..."
    assert solve(second).status == "solved"
    board = "".join(map(max, PUZZLE, second))
    reading = reading_of(board, dict.fromkeys(names(PUZZLE), BLUE))
    assert (reading.status, check(reading).mistakes) == ("uncertain", [])


def test_a_late_game_in_one_style_keeps_every_digit_that_may_be_a_clue():
    board = changed(LATE, r1c2="7")
    reading = reading_of(board, {"r1c1": RED, "r1c2": RED})
    assert (reading.status, reading.givens) == ("unsolvable", board)


def test_a_bold_clue_shows_its_role_in_the_colour_of_a_clash():
    board = changed(LATE, r1c2="7")
    inks = entries_on(board, BLUE) | {"r1c1": RED, "r1c2": RED}
    reading = reading_of(board, inks, weights=entries_on(board, 2.8))
    assert (reading.givens, reading.uncertain, check(reading).mistakes) == (PUZZLE, [], ["r1c2"])


def test_shaded_clues_are_found_in_a_tinted_row_of_a_late_game():
    backgrounds = dict.fromkeys(names(PUZZLE), (85, 0, 0))
    for name in (f"r1c{column}" for column in range(1, 10)):
        backgrounds[name] = np.add(backgrounds.get(name, WHITE), (-5, 0, -10))
    reading = reading_of(changed(LATE, r1c2="7"), backgrounds=backgrounds)
    assert (reading.givens, check(reading).mistakes) == (PUZZLE, ["r1c2"])


def test_a_hidden_role_does_not_hide_that_there_are_several_solutions():
    reading = reading_of(changed(PUZZLE, r1c1="."), {"r1c6": WHITE}, {"r1c6": BLUE})
    assert (reading.status, reading.unsure_roles) == ("multiple", ["r1c6"])


def test_a_second_cue_never_changes_the_answer_of_a_proper_puzzle():
    # Without the thin r5c4, the highlighted r5c6 would complete another puzzle.
    board = changed(PUZZLE, r5c6="2")
    reading = reading_of(board, {"r5c6": WHITE}, {"r5c6": BLUE}, {"r5c4": 2.8})
    assert (reading.status, check(reading).mistakes) == ("uncertain", [])


def test_a_recoloured_symbol_is_hidden_though_one_copy_keeps_its_ink():
    first, *twins = names(LATE, "7")
    reading = reading_of(
        LATE,
        dict.fromkeys(twins, (70, -60, 40)),
        dict.fromkeys(names(PUZZLE), (85, 0, 0)) | dict.fromkeys([first, *twins], (90, 0, 10)),
    )
    assert (reading.solution, reading.unsure_roles) == (SOLUTION, [first, *twins])


def test_an_answer_is_doubted_if_another_leaves_fewer_entries_wrong():
    clues = np.array(values_of(changed(PUZZLE, r2c3="."), SYMBOLS)) > 0
    right, other = (
        tuple(values_of(solve(changed(PUZZLE, r2c3=digit)).solution, SYMBOLS)) for digit in "68"
    )
    digits = np.array(values_of(changed(SOLUTION, r2c3="8"), SYMBOLS))
    assert has_better_rival(CLASSIC, digits, clues, other)
    assert not has_better_rival(CLASSIC, digits, clues, right)


def test_an_answer_that_the_sure_clues_leave_open_may_make_only_a_few_entries_wrong():
    answer = tuple(values_of(SOLUTION, SYMBOLS))
    proper, open_ended = (
        np.array(values_of(board, SYMBOLS)) > 0 for board in (PUZZLE, changed(PUZZLE, r2c3="."))
    )
    few = changed(SOLUTION, r1c2="2", r1c3="2", r1c4="2", r1c5="2")
    many = changed(few, r1c7="3", r1c8="3", r1c9="3")

    def is_doubted(board, clues, is_unclear=False):
        digits = np.array(values_of(board, SYMBOLS))
        return is_poorly_supported(CLASSIC, digits, clues, answer, np.full(81, is_unclear))

    assert is_doubted(many, open_ended)
    assert is_doubted(few, open_ended, is_unclear=True)
    assert not is_doubted(few, open_ended)
    assert not is_doubted(many, proper)


def test_highlighted_twins_on_an_unplayed_board_are_flagged_clues():
    sevens = names(PUZZLE, "7")
    hidden = replace(
        evidence(pen=dict.fromkeys(sevens, 0.55)), open_roles=frozenset(map(index_of, sevens))
    )
    reading = decide(hidden, MESH, correct=True)
    assert (reading.givens, reading.unsure_roles) == (PUZZLE, list(sevens))
