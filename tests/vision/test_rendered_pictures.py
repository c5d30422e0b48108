"""Accuracy floors on the generator's pictures, which hold where the outside data is missing.

They are a little under what is read today, since libraries' versions render slightly differently.
"""

from collections import Counter

import pytest

from benchmarks import kinds, rendered, variant_pictures
from benchmarks.boards import careful_picture, main_reading, played_puzzle
from sudokulens.puzzle.shape import CLASSIC
from sudokulens.vision.rules.network import OTHER_SIGNS
from training.synthetic.content import Content
from training.synthetic.dice import Dice
from training.synthetic.other_signs import DRAWINGS

PICTURES = 12


@pytest.fixture(autouse=True)
def without_outside_data(fonts, monkeypatch):
    monkeypatch.delenv("SUDOKULENS_DATA", raising=False)


def total(judge, kind):
    return sum((judge(kind, f"floor {number}") for number in range(PICTURES)), Counter())


@pytest.mark.parametrize(
    ("kind", "exact", "solved"),
    [("6 numbers", 10, 10), ("9 numbers", 11, 10), ("16 1-G", 10, 7), ("thermo", 9, 5)],
)
def test_careful_pictures_are_read_and_solved(kind, exact, solved):
    counts = total(kinds.judge, kind)
    assert counts["exact"] >= exact
    assert counts["solved"] >= solved
    assert counts["silently wrong"] == 0


@pytest.mark.parametrize("kind", ["killer", "jigsaw", "diagonal", "windows"])
def test_a_variant_is_solved_by_the_rules_that_it_shows(kind, monkeypatch):
    monkeypatch.setattr(variant_pictures, "_PLAYED", 0)  # Handwriting needs the outside data.
    counts = total(variant_pictures.judge, kind)
    assert min(counts["rules right"], counts["solved"]) >= 9
    assert counts["silently wrong"] == counts["false blame"] == 0


@pytest.mark.parametrize(("drawn", "name"), [*zip(DRAWINGS, OTHER_SIGNS, strict=True)])
def test_signs_that_the_answer_depends_on_are_named(drawn, name):
    def reason(number):
        dice = Dice(f"floor {drawn} {number}", held_out=True)
        clues = [clue * (cell > 26) for cell, clue in enumerate(played_puzzle(dice, 0, 0)[0].clues)]
        content = Content(CLASSIC, clues, [0] * 81, variant=drawn)
        reading = main_reading(careful_picture(dice, content, "document"))
        return reading.reason if reading else ""

    assert sum(name in reason(number) for number in range(4)) >= 3


@pytest.mark.parametrize("kind", ["covered", "cut off", "misprinted", "clue missing"])
def test_a_misleading_page_gets_no_wrong_answer(kind):
    counts = total(rendered.judge, kind)
    assert counts["found"] >= 11
    assert counts["silently wrong"] == 0


@pytest.mark.parametrize(("kind", "solved"), [("app screens", 9), ("late games", 6)])
def test_games_are_solved_without_a_wrong_answer_or_false_blame(kind, solved):
    counts = total(rendered.judge, kind)
    assert counts["solved"] >= solved
    assert counts["silently wrong"] == counts["false blame"] == 0


def test_puzzles_that_look_like_a_sudoku_are_seldom_taken_for_one():
    counts = total(rendered.judge, "no Sudoku")
    assert counts["found"] <= 1
    assert counts["silently wrong"] == 0


@pytest.mark.parametrize("seed", ["1 380", "1 417", "1 622"])
def test_a_wrong_turn_that_fits_all_but_a_highlighted_clue_gets_no_wrong_answer(seed):
    counts = rendered.judge("late games", seed)
    assert (counts["found"], counts["silently wrong"], counts["false blame"]) == (1, 0, 0)
