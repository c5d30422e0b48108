"""The scorer behind the accuracy floors notices each kind of wrong answer."""

from dataclasses import replace

import pytest

from benchmarks.real_pictures import score_picture
from sudokulens import read
from tests.boards import PUZZLE, SECOND, SOLUTION, changed, printed

WITH_SEVERAL_SOLUTIONS = PUZZLE[:27] + "." * 54


@pytest.fixture(scope="module")
def solved():
    [reading] = read(printed())
    assert reading.solution == SOLUTION
    return reading


def label(*tags, givens=PUZZLE, **fields):
    return {"tags": tags, "grids": [{"givens": givens, **fields}]}


@pytest.mark.parametrize(
    ("record", "is_wrong"),
    [
        (label(), False),
        (label(givens=SECOND), True),
        (label("not-unique", givens=WITH_SEVERAL_SOLUTIONS), True),
        (label("variant", "jigsaw"), True),
        (label("variant", "jigsaw-7x7", givens=None), True),
        (label("variant", "jigsaw", solution=SOLUTION[::-1]), True),
        (label("variant", "killer", solution=SOLUTION), False),
        (label("variant", "thermo"), False),
        (label("variant", "thermo", givens=WITH_SEVERAL_SOLUTIONS), True),
        ({"tags": [], "grids": []}, True),
    ],
)
def test_an_ordinary_solution_is_wrong_unless_the_label_proves_it(solved, record, is_wrong):
    assert score_picture(record, [solved])["silently wrong"] == is_wrong


def test_a_declined_jigsaw_is_not_wrong(solved):
    declined = replace(solved, status="uncertain", solution=None)
    assert score_picture(label("variant", "jigsaw"), [declined])["silently wrong"] == 0


def test_a_second_solved_grid_is_wrong_unless_it_is_a_printed_solution(solved):
    assert score_picture(label(), [solved, solved])["silently wrong"] == 1
    assert score_picture(label(), [solved, replace(solved, givens=SOLUTION)])["silently wrong"] == 0


def test_an_entry_taken_for_a_clue_is_exact_but_has_the_wrong_role(solved):
    record = label(givens=changed(PUZZLE, r1c1="."), entries=changed("." * 81, r1c1="7"))
    counts = score_picture(record, [solved])
    assert (counts["exact"], counts["with clues told from entries"]) == (1, 0)
