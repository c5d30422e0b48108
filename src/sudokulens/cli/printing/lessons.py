"""Prints the lessons on techniques."""

from __future__ import annotations

from collections.abc import Iterable

from sudokulens.cli.printing.steps import KEY, board_of_step, print_step, print_wrapped
from sudokulens.cli.printing.terminal import is_ascii_only
from sudokulens.puzzle.text_board import TextBoard
from sudokulens.tutor.lessons import Family, Lesson


def print_families(families: Iterable[Family]) -> None:
    """Print each family's idea, and its techniques with the ratings from which they start."""
    for family in families:
        print_wrapped(family.text.replace("*", ""), f"{family.name.capitalize()}: ")
        for lesson in family.lessons:
            print(f"  {lesson.rating}  {lesson.name}")
        print()
    print("For one of them, add its name: sudokulens lesson X-Wing")


def print_lesson(lesson: Lesson) -> None:
    """Print the lesson's text, and then its example on a board of candidates."""
    print(f"{lesson.name} ({lesson.family})")
    for paragraph in (lesson.facts, *lesson.paragraphs):
        print_wrapped(paragraph)
        print()
    _, position, step = lesson.example()
    rules = position.layout.rules
    print_wrapped(f"An example. {KEY}")
    print(board_of_step(position, step, position.marks()))
    for sentence in TextBoard(rules, position.board(), ascii_only=is_ascii_only()).key():
        print_wrapped(sentence)
    print_step(step, "", eureka=False)
