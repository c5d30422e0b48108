from random import Random

import pytest

import sudokulens
from sudokulens import Puzzle
from sudokulens.making.grading import grade
from sudokulens.making.practice import first_by, moves_of, needs
from sudokulens.making.shuffling import is_symmetric
from sudokulens.making.stock import from_stock
from sudokulens.making.stock_rows import technique_rows
from sudokulens.making.wishes import Wish
from sudokulens.tutor.ladder import LADDER, PLACES
from sudokulens.tutor.rating import DIFFICULTY_BELOW

SAMPLE = Random(1).sample(technique_rows(), 10)


@pytest.mark.parametrize("row", SAMPLE, ids=lambda row: row.technique)
def test_a_row_for_a_technique_says_what_the_tutor_does(row):
    explained = sudokulens.explain(row.puzzle())
    assert (explained.rating, explained.hardest) == row.grade()
    assert row.technique in explained.techniques and "guess" not in explained.techniques
    position, stored = first_by(row.technique, moves_of(row.puzzle())).position, row.position()
    assert (stored.placed, stored.candidates) == (position.placed, position.candidates)


def test_all_techniques_but_one_have_a_symmetric_puzzle():
    stocked = {row.technique for row in technique_rows() if is_symmetric(row.givens)}
    assert {each.name for each in LADDER} - stocked == {"ALS Chain"}


@pytest.mark.parametrize("name", ["Naked Single", "Hidden Pair", "X-Wing", "Swordfish", "W-Wing"])
def test_easier_techniques_alone_do_not_finish_a_puzzle_for_a_technique(name):
    puzzle = from_stock(Wish(technique=name), Random(1)).puzzle
    names, place = [technique.name for technique in LADDER], PLACES[name]
    assert is_symmetric(puzzle.givens)
    assert "guess" in sudokulens.explain(puzzle, without=names[place:]).techniques
    assert list(sudokulens.explain(puzzle, without=names[place + 1 :]).techniques)[-1] == name
    assert needs(puzzle, name)
    assert not needs(puzzle, names[place + 1])


KINDS = [(9, rules) for rules in ("", "killer", "jigsaw", "diagonal", "windows")]
KINDS += [(size, "") for size in (6, 8, 12, 16)]


@pytest.mark.parametrize(("size", "rules"), KINDS)
def test_a_quick_puzzle_has_the_grade_that_the_tutor_gives_it(size, rules):
    for level, difficulty in enumerate(DIFFICULTY_BELOW):
        puzzle, rating = from_stock(Wish(difficulty, size=size, rules=rules), Random(2))
        assert (puzzle.size, rating.difficulty) == (size, difficulty)
        assert ",".join(puzzle.all_rules.variant_names) == rules.replace("windows", "windoku")
        assert sudokulens.solve(puzzle).status == "solved" and is_symmetric(puzzle.givens)
        if size <= 9 or level < 3:  # The rest take seconds to grade.
            assert grade(puzzle) == rating


def test_a_seed_gives_one_puzzle():
    first, again, other = (from_stock(Wish("hard"), Random(seed)) for seed in (1, 1, 2))
    assert first == again != other


def test_a_wish_that_the_stock_lacks_gets_nothing():
    assert from_stock(Wish("hard", size=6, rules="jigsaw"), Random(1)) is None
    assert from_stock(Wish(technique="X-Wing", rules="jigsaw,windows"), Random(1)) is None


def test_a_puzzle_without_one_solution_needs_nothing():
    assert not needs(Puzzle("." * 81), "Hidden Single")
