from random import Random

import pytest

import sudokulens
from sudokulens import Puzzle
from sudokulens.making.practice import first_by, moves_of, needs
from sudokulens.making.shuffling import is_symmetric
from sudokulens.making.stock import from_stock
from sudokulens.making.stock_rows import all_rows
from sudokulens.making.wishes import Wish
from sudokulens.tutor.ladder import LADDER, PLACES

SAMPLE = Random(1).sample([row for row in all_rows() if len(row.givens) == 81], 10)


@pytest.mark.parametrize("row", SAMPLE, ids=lambda row: f"{row.kinds}{row.rating}")
def test_a_row_says_what_the_tutor_does(row):
    explained = sudokulens.explain(row.puzzle())
    assert explained.rating == float(row.rating)
    assert "guess" not in explained.techniques
    if row.technique:
        assert row.technique in explained.techniques
        position, stored = first_by(row.technique, moves_of(row.puzzle())).position, row.position()
        assert (stored.placed, stored.candidates) == (position.placed, position.candidates)


@pytest.mark.parametrize("name", ["Naked Single", "Hidden Pair", "X-Wing", "Swordfish", "W-Wing"])
def test_easier_techniques_alone_do_not_finish_a_puzzle_for_a_technique(name):
    puzzle = from_stock(Wish(technique=name), Random(1))
    names, place = [technique.name for technique in LADDER], PLACES[name]
    assert is_symmetric(puzzle.givens)
    assert "guess" in sudokulens.explain(puzzle, without=names[place:]).techniques
    assert list(sudokulens.explain(puzzle, without=names[place + 1 :]).techniques)[-1] == name
    assert needs(puzzle, name)
    assert not needs(puzzle, names[place + 1])


@pytest.mark.parametrize(
    ("difficulty", "rules"),
    [("hard", "killer"), ("extreme", "")]
    + [
        (level, rules)
        for level in ("hard", "very hard")
        for rules in ("", "jigsaw", "diagonal", "windows")
    ],
)
def test_a_puzzle_from_the_stock_has_the_difficulty_and_the_rules(difficulty, rules):
    puzzle = from_stock(Wish(difficulty, rules=rules), Random(2))
    assert sudokulens.explain(puzzle).difficulty == difficulty
    assert ",".join(puzzle.all_rules.variant_names) == rules.replace("windows", "windoku")


def test_a_seed_gives_one_puzzle():
    first, again, other = (from_stock(Wish("hard"), Random(seed)) for seed in (1, 1, 2))
    assert first == again != other


def test_a_wish_that_the_stock_lacks_gets_nothing():
    assert from_stock(Wish("hard", size=6), Random(1)) is None
    assert from_stock(Wish(technique="X-Wing", rules="jigsaw,windows"), Random(1)) is None


def test_a_puzzle_without_one_solution_needs_nothing():
    assert not needs(Puzzle("." * 81), "Hidden Single")
