"""Accuracy floors on the generator's pictures, which hold where the outside data is missing.

They are a little under what is read today, since libraries' versions render slightly differently.
"""

from collections import Counter

import pytest

from benchmarks import kinds, late_games, rendered

PICTURES = 12


@pytest.fixture(autouse=True)
def without_outside_data(fonts, monkeypatch):
    monkeypatch.delenv("SUDOKULENS_DATA", raising=False)


def total(judge, kind):
    return sum((judge(kind, f"floor {number}") for number in range(PICTURES)), Counter())


@pytest.mark.parametrize(
    ("kind", "exact", "solved"),
    [("6 numbers", 11, 10), ("9 numbers", 11, 10), ("16 1-G", 10, 7), ("killer", 10, 6)],
)
def test_careful_pictures_are_read_and_solved(kind, exact, solved):
    counts = total(kinds.judge, kind)
    assert counts["exact"] >= exact
    assert counts["solved"] >= solved
    assert counts["silently wrong"] == 0


def test_a_jigsaw_is_read_but_not_solved_as_an_ordinary_puzzle():
    counts = total(kinds.judge, "jigsaw")
    assert counts["exact"] >= 10
    assert counts["silently wrong"] == 0


@pytest.mark.parametrize("kind", ["covered", "cut off", "misprinted", "clue missing"])
def test_a_misleading_page_gets_no_wrong_answer(kind):
    counts = total(rendered.judge, kind)
    assert counts["found"] >= 11
    assert counts["silently wrong"] == 0


@pytest.mark.parametrize(
    ("selection", "seed"),
    [
        ("tinted", "6 65"),  # A heavy font's 3s look like 8s, so the clues seem to clash.
        ("tinted", "7 89"),  # Only their shade tells the clues, and a selection tints it.
        ("tinted", "8 16"),  # A texture shades one ink unevenly.
        ("twins white on blue", "6 46"),  # Bold and thin differ little.
        ("twins white on blue", "6 214"),  # Every 2 is bold, with no thin one to compare.
    ],
)
def test_a_late_game_whose_entries_could_pass_for_clues_gets_no_wrong_answer(selection, seed):
    counts = late_games.judge(selection, seed)
    assert (counts["found"], counts["wrong answers"], counts["false blame"]) == (1, 0, 0)
