"""A short lesson on each technique, with an example.

Both files are in lesson_data/:

- lessons.md has a `#` section for each family, and within it a `##` section for each technique.
- positions.tsv has a position for each technique, met while solving puzzles from our generator:
  the name, the clues, each cell's candidates or, after `=`, its digit, and any rules as JSON.
"""

from __future__ import annotations

import json
import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from sudokulens.puzzle.board import SYMBOLS, text_of, values_of
from sudokulens.puzzle.errors import InputError, require_strings
from sudokulens.puzzle.rule_checks import rules_from
from sudokulens.puzzle.shape import CLASSIC
from sudokulens.solvers.engine import search
from sudokulens.tutor.ladder import GUESS, HOUSES, LADDER, OTHER_NAMES, Technique, plain_name
from sudokulens.tutor.layout import union
from sudokulens.tutor.position import Position
from sudokulens.tutor.steps import Step
from sudokulens.tutor.telling import step_of
from sudokulens.tutor.walk import best_move, walk

_DATA = Path(__file__).with_name("lesson_data")
_DIGITS = SYMBOLS[: CLASSIC.size]
_TECHNIQUES = {technique.name: technique for technique in (*LADDER, GUESS)}
_LONGEST_NAME = 60  # that an error quotes


@dataclass(frozen=True)
class Lesson:
    """One technique for a learner. `paragraphs` say what it is, how to spot it, and why it holds.

    `slug` is its name as a file or a link has it. `needs` is what the rules must have, if anything.
    """

    name: str
    family: str
    slug: str
    paragraphs: tuple[str, ...]
    also_called: tuple[str, ...]
    rating: float
    needs: str | None

    @property
    def facts(self) -> str:
        """Sentences with its rating, what it needs, and its other names."""
        needs = f" It needs {self.needs}." if self.needs else ""
        also = f" Also called {', '.join(self.also_called)}." if self.also_called else ""
        return f"Rated from {self.rating}.{needs}{also}"

    def example(self) -> tuple[str, Position, Step]:
        """Return a puzzle's clues, a position in it, and this technique's step there."""
        givens, position = example_position(self.name)
        if self.name == GUESS.name:
            return givens, position, step_of(next(walk(position, (), _solution_of(position))))
        move = best_move(_TECHNIQUES[self.name], position)
        assert move, f"{self.name} finds nothing in its own example."
        return givens, position, step_of(move)


@dataclass(frozen=True)
class Family:
    """Techniques that share an idea, easiest first. `text` has its new terms between asterisks."""

    name: str
    text: str
    lessons: tuple[Lesson, ...]


def lesson_on(name: str) -> Lesson:
    """Return the lesson on a technique, by any of its names. An unknown one raises InputError.

    A name that several techniques share, such as ALS, means the easiest of them.
    """
    require_strings(name=name)
    by_name = _lessons_by_name()
    without_subtype = re.split(r"(?i) type \d| \(", name)[0]  # It may be a step's title.
    if lesson := by_name.get(plain_name(name)) or by_name.get(plain_name(without_subtype)):
        return lesson
    raise InputError(f"{name[:_LONGEST_NAME]!r} is not a technique, such as X-Wing.")


def family_named(name: str) -> Family | None:
    """Return the family of that name, in any letter case, or None."""
    return next((each for each in families() if plain_name(each.name) == plain_name(name)), None)


@cache
def families() -> tuple[Family, ...]:
    """Return every family with its lessons, in the order for a learner to read them."""
    found = []
    for section in _sections("#", (_DATA / "lessons.md").read_text(encoding="utf-8")):
        name, text = section.split("\n\n")[:2]
        written = (each.split("\n\n") for each in _sections("##", section))
        paragraphs = {title: tuple(rest) for title, *rest in written}
        own = (technique for technique in _TECHNIQUES.values() if technique.family == name)
        found.append(Family(name, text, tuple(_lesson(t, paragraphs[t.name]) for t in own)))
    return tuple(found)


def example_position(name: str) -> tuple[str, Position]:
    """Return the clues and the position of the example for the technique of exactly this name."""
    givens, marks, *stated = _position_fields()[name]
    rules = rules_from(CLASSIC, json.loads(stated[0]) if stated else None)
    cells = marks.split()
    board = "".join(cell[1] if cell[0] == "=" else "." for cell in cells)
    position = Position.of(rules, _DIGITS, board, givens)
    kept = union(
        position.layout.digit_at(int(digit) - 1, 1 << cell)
        for cell, digits in enumerate(cells)
        for digit in digits.lstrip("=")
    )
    return givens, position.after(0, ~kept)


def _sections(hashes: str, text: str) -> list[str]:
    """Return each section whose heading has just these hashes, from its title on."""
    return [each.strip() for each in re.split(f"^{hashes} ", text, flags=re.MULTILINE)[1:]]


def _lesson(technique: Technique, paragraphs: tuple[str, ...]) -> Lesson:
    return Lesson(
        name=technique.name,
        family=technique.family,
        slug=re.sub("[^a-z0-9]+", "-", technique.name.lower()),
        paragraphs=paragraphs,
        also_called=OTHER_NAMES.get(technique.name, ()),
        rating=technique.rating,
        needs=None if technique.needs is HOUSES else technique.needs.words,
    )


@cache
def _lessons_by_name() -> dict[str, Lesson]:
    lessons = {lesson.name: lesson for family in families() for lesson in family.lessons}
    hardest_first = [lessons[name] for name in reversed(_TECHNIQUES)]
    others = {plain_name(name): each for each in hardest_first for name in each.also_called}
    return others | {plain_name(each.name): each for each in hardest_first}


@cache
def _position_fields() -> dict[str, list[str]]:
    lines = (_DATA / "positions.tsv").read_text(encoding="utf-8").splitlines()
    return {name: fields for name, *fields in (line.split("\t") for line in lines)}


def _solution_of(position: Position) -> int:
    """Return the true candidates of a position."""
    rules = position.layout.rules
    [values] = search(rules, values_of(position.board(), _DIGITS), limit=1).solutions
    return Position.of(rules, _DIGITS, text_of(values, _DIGITS)).placed
