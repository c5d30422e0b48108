"""Clues told from entries, on made-up measurements."""

import numpy as np
import pytest

from sudokulens.puzzle.board import SYMBOLS, values_of
from sudokulens.puzzle.shape import CLASSIC
from sudokulens.vision.looks import Looks
from sudokulens.vision.roles import entry_odds
from tests.boards import PUZZLE, SECOND, changed, index_of

BLACK, WHITE, BLUE, RED = (5, 0, 0), (100, 0, 0), (40, 20, -60), (50, 70, 50)
ENTRIES = {"r1c2": "8", "r1c3": "9", "r9c1": "6"}


def odds_of(board, inks=(), grounds=(), weights=(), handwriting=-9):
    digits = np.array(values_of(board, SYMBOLS))
    looks = Looks(
        True, np.tile(BLACK, (81, 1)), np.tile(WHITE, (81, 1)), np.full(81, 4.0), np.zeros((81, 3))
    )
    for column, changes in ((looks.inks, inks), (looks.grounds, grounds), (looks.weights, weights)):
        for name, look in dict(changes).items():
            column[index_of(name)] = look
    odds = entry_odds(CLASSIC, digits, np.full(81, handwriting), looks)
    return {
        CLASSIC.cell_name(c): round(odds[c], 1)
        for c in np.flatnonzero((odds > 0.01) & (digits > 0))
    }


def test_thin_entries_and_a_red_error():
    board = changed(PUZZLE, **ENTRIES)
    found = odds_of(board, inks={"r1c2": RED}, weights={"r1c3": 2.8, "r9c1": 2.9})
    assert found == dict.fromkeys(ENTRIES, 1)


def test_a_selected_cell_in_white_on_blue_is_undecided():
    board = changed(PUZZLE, **ENTRIES)
    inks = dict.fromkeys(ENTRIES, BLUE) | {"r1c1": WHITE}
    assert odds_of(board, inks, {"r1c1": BLUE}) == dict.fromkeys(ENTRIES, 1) | {"r1c1": 0.4}


def test_a_clue_painted_red_with_the_entry_that_clashes_is_undecided():
    found = odds_of(changed(PUZZLE, r1c2="7"), {"r1c1": RED, "r1c2": RED})
    assert found == {"r1c1": 0.4, "r1c2": 0.4}


def test_clues_in_two_colours_stay_clues():
    assert odds_of(PUZZLE, {CLASSIC.cell_name(cell): RED for cell in range(0, 81, 2)}) == {}


def test_a_hand_drawn_puzzle_is_all_clues():
    assert odds_of(SECOND, handwriting=9) == {}


@pytest.mark.parametrize("ink", [BLUE, RED])
def test_a_hand_drawn_puzzle_played_in_another_pen(ink):
    found = odds_of(changed(PUZZLE, **ENTRIES), dict.fromkeys(ENTRIES, ink), handwriting=9)
    assert found == dict.fromkeys(ENTRIES, 1)


@pytest.mark.parametrize(("logit", "is_entry"), [(4, False), (10, True)])
def test_a_screens_only_handwriting_must_be_plain_to_see(logit, is_entry):
    handwriting = np.append(logit, np.full(80, -9))
    assert (odds_of(PUZZLE, handwriting=handwriting)["r1c1"] > 0.5) == is_entry
