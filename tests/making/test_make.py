import subprocess
import sys

import pytest

from sudokulens import InputError, Puzzle, explain, make, solve
from sudokulens.making import basics, clues, judging, setters
from sudokulens.making.practice import needs
from sudokulens.making.series import distinct, numbered
from sudokulens.making.wishes import Wish
from sudokulens.puzzle.geometry import pieces
from sudokulens.solvers import engine
from tests.commands import process, records, run


@pytest.mark.parametrize(
    "wish",
    [
        *({"difficulty": word} for word in ("easy", "medium", "hard", "very hard", "extreme")),
        *({"size": size, "difficulty": "easy"} for size in (4, 8, 12)),
        {"size": 6, "difficulty": "medium"},
        *({"rules": "killer", "difficulty": word} for word in ("easy", "medium", "hard")),
        {"rules": "jigsaw", "difficulty": "hard"},
        {"rules": "diagonal,windows", "difficulty": "medium"},
        {"rules": "killer,jigsaw,diagonal", "size": 6, "difficulty": "easy"},
    ],
    ids=str,
)
def test_a_puzzle_is_proper_symmetric_and_graded_as_explain_does(wish):
    [made] = make(seed=1, **wish)
    puzzle, told = made.puzzle, explain(made.puzzle)
    assert solve(puzzle).status == "solved"
    assert (made.rating, made.hardest) == (told.rating, told.hardest)
    assert made.difficulty == told.difficulty == wish["difficulty"]
    assert "guess" not in told.techniques
    assert puzzle.size == wish.get("size", 9)
    rules = puzzle.all_rules
    assert ",".join(rules.variant_names).replace("windoku", "windows") == wish.get("rules", "")
    is_clue = [symbol != "." for symbol in puzzle.givens]
    assert is_clue == is_clue[::-1]
    assert any(is_clue) != bool(rules.cages)
    cages = {frozenset(cage.cells) for cage in rules.cages}
    assert cages == {frozenset(len(is_clue) - 1 - cell for cell in cage) for cage in cages}
    assert all(len(pieces(rules.shape, each.cells)) == 1 for each in (*rules.cages, *rules.blocks))


@pytest.mark.parametrize("technique", ["Full House", "Hidden Pair", "XY-Wing"])
def test_a_technique_that_is_asked_for_is_needed(technique):
    [made] = make(technique=technique.lower(), seed=1)
    assert needs(made.puzzle, technique)


def test_a_killer_seldom_gives_a_cell_away():
    cages = [
        cage for made in make(10, rules="killer", seed=1) for cage in made.puzzle.all_rules.cages
    ]
    assert sum(len(cage.cells) == 1 for cage in cages) <= 4


def test_a_range_that_ends_between_two_ratings_keeps_to_the_lower():
    made = make(5, rules="jigsaw", rating=(3.1, 3.26), seed=1)
    assert {each.rating for each in made} == {3.2}


def test_a_rating_is_met_and_symmetry_can_be_dropped():
    made = list(make(3, rating="2.8-3", seed=1, symmetric=False))
    assert {each.rating for each in made} <= {2.8, 3.0}
    is_clue = [symbol != "." for symbol in made[0].puzzle.givens]
    assert is_clue != is_clue[::-1]


@pytest.mark.parametrize(
    "wish", [{"difficulty": "medium"}, {"rules": "killer", "size": 6}, {"rules": "x", "size": 6}]
)
def test_a_seed_gives_the_same_puzzles_whatever_the_count_and_the_solver(wish, monkeypatch):
    first, second = make(2, seed=5, **wish)
    assert [first] != list(make(seed=6, **wish)) and first != second
    for module in (engine, basics, clues, setters):
        monkeypatch.setattr(module, "native", None)
    assert list(make(seed=5, **wish)) == [first]


@pytest.mark.parametrize(
    ("wish", "reason"),
    [
        ({"size": 4, "difficulty": "extreme"}, "singles solve every 4x4"),
        ({"technique": "Innies"}, "ask for the rules killer"),
        ({"technique": "UR", "rules": "killer"}, "cells in no cage"),
        ({"technique": "X-Wing", "difficulty": "easy"}, "rated 3.2 or more"),
        ({"technique": "Pointing", "difficulty": "extreme"}, "too easy"),
        ({"technique": "fish"}, "Choose one: X-Wing"),
        ({"technique": "xwng"}, "Did you mean X-Wing"),
        ({"technique": "guess"}, "not a technique"),
        ({"difficulty": "easy", "rating": 5}, "easy runs from 1.0 to 2.3"),
        ({"difficulty": "evil"}, "no difficulty 'evil'"),
        ({"rating": 11}, "ratings run from"),
        ({"rating": (4, 3)}, "lower end"),
        ({"rating": float("nan")}, "lower end"),
        ({"rating": "high"}, "is written as"),
        ({"size": 7}, "no size '7'"),
        ({"rules": "thermo"}, "There are: classic, killer"),
        ({"count": -1}, "can't be -1"),
    ],
    ids=str,
)
def test_an_impossible_wish_is_refused_at_once(wish, reason):
    with pytest.raises(InputError, match=reason):
        make(**wish)


@pytest.mark.parametrize("name", ["count", "size", "seed", "rating", "rules", "symmetric"])
def test_a_wrong_type_is_named(name):
    with pytest.raises(TypeError, match=name):
        make(**{name: [1]})


def test_repeats_are_left_out_until_only_repeats_come():
    one, other = (numbered(Wish(size=4), 1, False, number) for number in (0, 1))
    puzzles = distinct(Wish(size=4), [one, one, other, *[one] * 200], 3)
    assert [next(puzzles), next(puzzles)] == [one, other]
    with pytest.raises(InputError, match="all repeats"):
        next(puzzles)


def test_a_spent_budget_ends_the_command_and_keeps_what_was_made(monkeypatch):
    monkeypatch.setitem(judging.BUDGETS, 9, (1, 1))
    results = [run("make", "--rating", 1.5, "--count", 99, "--seed", seed) for seed in range(8)]
    assert all(each.exit_code == 2 and "budget for one puzzle" in each.stderr for each in results)
    longest = max(results, key=lambda result: len(result.stdout))
    assert f"Made before that: {len(longest.stdout.split())} of 99." in longest.stderr


@pytest.mark.parametrize("form", [["--json"], []])
def test_the_commands_output_reads_back(form):
    made = [each.puzzle for each in make(2, size=6, rules="killer", seed=3)]
    text = run("make", "--count", 2, "--size", 6, "--rules", "killer", "--seed", 3, *form).stdout
    grids = [line["grids"][0] for line in records(run("read", "-", "--json", input=text))]
    assert [Puzzle(grid["givens"], rules=grid["rules"]) for grid in grids] == made


def test_jobs_change_nothing():
    arguments = "make", "--count", "12", "--difficulty", "easy", "--seed", "2"
    assert process(*arguments, "--jobs", "2").stdout.decode() == run(*arguments).stdout != ""


def test_making_loads_no_picture_library():
    code = "import sys, sudokulens; list(sudokulens.make()); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"numpy", "cv2", "PIL", "onnxruntime"} & set(loaded)
