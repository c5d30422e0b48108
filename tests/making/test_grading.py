from random import Random

import pytest

from sudokulens import Puzzle
from sudokulens.making import basics
from sudokulens.making.grading import QuickGrader, grade
from sudokulens.making.rungs import RUNGS
from sudokulens.making.setters import setter_for
from sudokulens.making.wishes import Wish
from sudokulens.puzzle.board import SYMBOLS, text_of
from sudokulens.solvers.engine import native, search

WISHES = [
    (Wish(symmetric=False), 60),
    (Wish(rules="jigsaw"), 10),
    (Wish(rules="diagonal,windows"), 10),
    (Wish(rules="killer"), 25),
    (Wish("hard", rules="killer"), 3),
    (Wish(rules="killer,jigsaw,diagonal", size=6), 10),
]


def drafts(wish, count):
    """Yield first drafts and easier ones, with their solutions. A killer's may not be proper."""
    dice = Random(0)
    while count:
        if setter := setter_for(wish, dice):
            draft = setter.first()
            for _ in range(dice.choice([0, 0, 4])):
                draft = setter.easier(draft, range(len(draft.clues)))
            yield draft, setter.solution
            count -= 1


@pytest.mark.parametrize(("wish", "count"), WISHES, ids=str)
def test_an_exact_estimate_is_of_a_proper_puzzle_and_is_the_tutors_rating(wish, count):
    seen = set()
    for draft, solution in drafts(wish, count):
        grader = QuickGrader(draft, solution, wish.ratings[1], basics_only=wish.keeps_to_basics)
        if (estimate := grader.estimate(draft)).is_exact:
            assert search(*draft).only_solution == tuple(solution)
            assert estimate.rating == grade(
                Puzzle(text_of(draft.clues, SYMBOLS), rules=draft.rules)
            )
            seen.add(estimate.rating.number)
    assert len(seen) > 1
    assert wish.rules or seen == {1.2, 1.5, 2.3, 2.6, 2.8, 3.0}


@pytest.mark.skipif(not native, reason="The native core is not built.")
@pytest.mark.parametrize(
    ("wish", "count"), [*WISHES, (Wish(rules="killer", size=12), 2), (Wish(size=16), 1)], ids=str
)
def test_the_native_core_ends_where_python_does_at_every_rung(wish, count, monkeypatch):
    for number, (draft, solution) in enumerate(drafts(wish, count)):
        highest = RUNGS[-1 - number % (len(RUNGS) - 3)].rating.number
        techniques = QuickGrader(draft, solution, highest).basics
        natively = techniques.apply(*draft)
        with monkeypatch.context() as patch:
            patch.setattr(basics, "native", None)
            assert techniques.apply(*draft) == natively
