"""The routes that make a puzzle, set up and judge a practice, and print a game."""

from xml.etree import ElementTree as ET

import pytest

import sudokulens
from sudokulens.tutor.ladder import LADDER
from tests.boards import PUZZLE, SOLUTION
from tests.web.test_api import client_of


def post(route, **fields):
    return client_of().post(f"/api/{route}", json=fields)


@pytest.mark.parametrize(("size", "rules"), [(9, None), (6, "killer")])
def test_a_new_puzzle_has_the_grade_that_the_tutor_gives_it(size, rules):
    [grid] = post("make", difficulty="easy", size=size, rules=rules, seed=1).json()["grids"]
    explained = sudokulens.explain(sudokulens.Puzzle(grid["givens"], rules=grid["rules"]))
    assert (grid["size"], bool(grid["rules"])) == (size, bool(rules))
    assert (grid["difficulty"], grid["rating_text"]) == ("easy", explained.rating_text)


def test_a_wish_that_cannot_be_met_gets_its_reason():
    reply = post("make", difficulty="extreme", size=4)
    assert (reply.status_code, "4x4" in reply.json()["error"]) == (422, True)


def test_every_technique_is_listed_once():
    listed = [name for each in post("techniques").json()["families"] for name in each["techniques"]]
    assert sorted(listed) == sorted(technique.name for technique in LADDER)
    assert not post("technique", name="guess").json()["can_practise"]


def test_the_step_that_is_shown_is_judged_right_and_its_opposite_wrong():
    [grid] = post("practice", name="x wing", seed=1).json()["grids"]
    shown = post("judge", **grid, diagrams=True).json()
    assert (shown["outcome"], shown["step"]["technique"]) == ("none", "X-Wing")
    assert shown["step"]["diagram"].startswith("<svg")
    removed = shown["step"]["eliminations"]
    assert post("judge", **grid, eliminations=removed).json()["outcome"] == "technique"
    assert post("judge", **grid, placements=removed[:1]).json()["outcome"] == "wrong"


def test_a_page_has_the_entries_only_if_asked_and_needs_a_proper_puzzle():
    def digits(**options):
        reply = post("print", givens=PUZZLE, entries="." + SOLUTION[1] + "." * 79, **options)
        return sum(map(str.isdigit, "".join(ET.fromstring(reply.json()["svg"]).itertext())))

    assert digits(with_entries=True) == digits() + 1
    refused = post("print", givens="1" + "." * 80)
    assert (refused.status_code, "solution" in refused.json()["error"]) == (422, True)
