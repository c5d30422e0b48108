"""Breeds ordinary puzzles that need a technique which random ones almost never do.

Its pattern is often there, but an easier technique gets to it first. So puzzles are changed a few
clues at a time, and those are kept in which the pattern outlasts most of the easier techniques.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import islice
from random import Random
from typing import NamedTuple

from sudokulens import Puzzle
from sudokulens.making.basics import Basics
from sudokulens.making.practice import needs
from sudokulens.making.rungs import BASIC_TECHNIQUES, rungs_for
from sudokulens.making.setters import setter_for
from sudokulens.making.wishes import Wish
from sudokulens.puzzle.board import SYMBOLS, text_of
from sudokulens.puzzle.rules import CLASSIC_RULES
from sudokulens.solvers.engine import search
from sudokulens.tutor.ladder import LADDER, PLACES, Technique, fit_for
from sudokulens.tutor.layout import layout_of, union
from sudokulens.tutor.position import Position

_FIRST_DRAFTS, _POPULATION = 2_000, 30
_MOST_FINDINGS = 20  # of one technique, made at once
_LAST = CLASSIC_RULES.shape.cell_count - 1

# The place in the ladder of what ends the pattern, and its number of findings as a negative.
# If that is the technique itself, the number is of the candidates that it leaves to harder ones.
Fitness = tuple[int, int]
_NO_PATTERN = 0, 0


def bred_for(name: str, random: Random, tries: int) -> Iterator[Puzzle]:
    """Yield symmetric puzzles that need the technique and nothing harder.

    Each comes from a new population. It ends after so many `tries` in all.
    """
    technique = LADDER[PLACES[name]]
    population: list[tuple[Fitness, Sequence[int]]] = []
    seen = set[bytes]()
    for _ in range(tries):
        is_founded = len(seen) >= _FIRST_DRAFTS
        clues, solution = (
            _changed(random.choice(population)[1], random) if is_founded else random_draft(random)
        )
        if bytes(clues) in seen:
            continue
        seen.add(bytes(clues))
        fitness = _fitness(technique, clues, solution)
        if fitness == (PLACES[name], 0) and needs(puzzle := Puzzle(text_of(clues, SYMBOLS)), name):
            yield puzzle
            population, seen = [], set()
        else:
            # The newer of equals stays, so that the population keeps drifting.
            population = sorted(
                [(fitness, clues), *population], key=lambda each: each[0], reverse=True
            )
            del population[_POPULATION:]


def random_draft(random: Random) -> tuple[Sequence[int], Sequence[int]]:
    """Return the clues and the solution of a symmetric puzzle with no pair of clues to spare."""
    setter = setter_for(Wish("hard"), random)
    assert setter
    return setter.first().clues, setter.solution


def _changed(parent: Sequence[int], random: Random) -> tuple[Sequence[int], Sequence[int]]:
    """Return the clues and the solution of a proper puzzle that shares most of these clues."""
    clues = list(parent)
    for cell in random.sample([cell for cell, clue in enumerate(clues) if clue], 2):
        clues[cell] = clues[_LAST - cell] = 0
    while len(solutions := search(CLASSIC_RULES, clues).solutions) > 1:
        one, other = random.sample(solutions, 2)
        cell = random.choice([cell for cell, value in enumerate(one) if value != other[cell]])
        clues[cell], clues[_LAST - cell] = one[cell], one[_LAST - cell]
    return clues, solutions[0]


def _fitness(technique: Technique, clues: Sequence[int], solution: Sequence[int]) -> Fitness:
    """Return how near the puzzle comes to a position in which the technique is next."""
    layout = layout_of(CLASSIC_RULES)
    basics = Basics(CLASSIC_RULES, solution, rungs_for(CLASSIC_RULES, 3.0, technique.name))
    ladder = fit_for(layout, LADDER[: PLACES[technique.name]])
    easier = [each for each in ladder if each.name not in BASIC_TECHNIQUES]
    start = Position.of(CLASSIC_RULES, SYMBOLS[: layout.size], text_of(clues, SYMBOLS))
    position, fitness = basics.settle(start), _NO_PATTERN
    while position.candidates and any(technique.find(position)):
        if not (made := _round(easier, position)):
            while made := _round([*easier, technique], position):
                position = basics.settle(made.outcome)
            return PLACES[technique.name], -position.candidates.bit_count()
        fitness = max(fitness, (made.place, -made.findings))
        position = basics.settle(made.outcome)
    return fitness


class _Round(NamedTuple):
    """A technique's place in the ladder, its number of findings, and the position after them."""

    place: int
    findings: int
    outcome: Position


def _round(ladder: Sequence[Technique], position: Position) -> _Round | None:
    """Return the moves of the first technique that has any, or None if none has."""
    for technique in ladder if position.candidates else ():
        if found := list(islice(technique.find(position), _MOST_FINDINGS)):
            placed, removed = union(f.placed for f in found), union(f.targets for f in found)
            return _Round(PLACES[technique.name], len(found), position.after(placed, removed))
    return None
