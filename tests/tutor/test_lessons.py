"""The lessons on techniques, and the command that prints them."""

import pytest

from sudokulens import InputError, Puzzle, solve
from sudokulens.tutor.ladder import GUESS, LADDER, OTHER_NAMES
from sudokulens.tutor.lessons import families, lesson_on
from tests.commands import run

NAMES = [technique.name for technique in (*LADDER, GUESS)]


@pytest.mark.parametrize("name", NAMES)
def test_a_lesson_has_its_text_and_an_example_that_is_true(name):
    lesson = lesson_on(name.upper())
    givens, position, step = lesson.example()
    assert (lesson.name, step.technique, len(lesson.paragraphs)) == (name, name, 3)
    assert lesson_on(lesson.slug) == lesson_on(step.title) == lesson
    puzzle = Puzzle(givens, rules=position.layout.rules)
    solution = solve(puzzle).solution
    assert all(solution[puzzle.shape.cell_named(cell)] == s for cell, s in step.placements)
    assert all(solution[puzzle.shape.cell_named(cell)] != s for cell, s in step.eliminations)


def test_each_lesson_is_in_one_family_and_has_a_slug_of_its_own():
    lessons = [lesson for family in families() for lesson in family.lessons]
    assert sorted(lesson.name for lesson in lessons) == sorted(NAMES)
    assert len({lesson.slug for lesson in lessons}) == len(NAMES)


def test_other_names_lead_to_the_lesson_and_a_shared_one_to_the_easiest():
    for name in {name for names in OTHER_NAMES.values() for name in names}:
        assert name in lesson_on(name.lower()).also_called
    assert [lesson_on(name).name for name in ("als", "BUG")] == ["ALS-XZ", "BUG+1"]


@pytest.mark.parametrize("name", ["", "fish", "Z-Wing", "Type 2", "x" * 10_000])
def test_an_unknown_name_is_refused_briefly(name):
    with pytest.raises(InputError, match=r"^.{2,70} is not a technique"):
        lesson_on(name)


def test_the_command_lists_all_or_a_family_or_teaches_one():
    every, fish, taught = run("lesson"), run("lesson", "Fish"), run("lesson", "y", "wing")
    assert all(name in every.stdout for name in NAMES)
    assert ("Jellyfish" in fish.stdout, "Naked Pair" in fish.stdout) == (True, False)
    words, lesson = " ".join(taught.stdout.split()), lesson_on("XY-Wing")
    assert all(text in words for text in (*lesson.paragraphs, lesson.example()[2].text))
    unknown = run("lesson", "Z-Wing")
    assert (unknown.exit_code, "not a technique" in unknown.stderr) == (2, True)
