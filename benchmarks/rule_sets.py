"""Seeded random puzzles under random rules. Many have no solution, and many have several."""

from __future__ import annotations

from collections.abc import Sequence
from random import Random

from sudokulens.making.cages import Cager
from sudokulens.making.solutions import random_solution, renamed
from sudokulens.puzzle.board import SYMBOLS, Puzzle, text_of
from sudokulens.puzzle.errors import InputError
from sudokulens.puzzle.houses import DIAGONALS, boxes
from sudokulens.puzzle.rule_checks import checked
from sudokulens.puzzle.rules import Rules, ordinary
from sudokulens.puzzle.shape import CLASSIC, DEFAULT_BOXES, SAMURAI, Shape, shape_of

_OTHER_SHAPES = [shape_of(*way) for box in DEFAULT_BOXES.values() for way in (box, box[::-1])]
SHAPES = [*[CLASSIC] * 10, *_OTHER_SHAPES, SAMURAI]
_FILLING_BUDGET = 2_000  # in guesses


def random_puzzle(seed: int, shapes: Sequence[Shape] = SHAPES) -> Puzzle:
    """Return the puzzle of this seed. Its clues and sums come from a solution, with some slips."""
    dice = Random(seed)
    shape = dice.choice(shapes)
    houses, solution = filled_houses(dice, shape)
    cages = random_cages(dice, shape, solution) if dice.random() < 0.6 else []
    least, most = (0.35, 0.7) if shape.size > 9 or shape.is_samurai else (0.15, 0.55)
    share = dice.uniform(0, least) if cages and shape.size <= 9 else dice.uniform(least, most)
    clues = [value if dice.random() < share else 0 for value in solution]
    if dice.random() < 0.15:
        cell = dice.randrange(shape.cell_count)
        free = set(range(1, shape.size + 1)) - {clues[peer] for peer in houses.peers[cell]}
        clues[cell] = dice.choice(sorted(free))
    diagonals = DIAGONALS if dice.random() < 0.05 else houses.diagonals
    while True:
        try:
            rules = checked(
                shape,
                regions=houses.regions,
                diagonals=diagonals,
                windows=houses.windows,
                cages=_with_a_slip(dice, cages)
                if len(cages) > 1 and dice.random() < 0.2
                else cages,
            )
        except InputError:  # The slip made a sum that its cells can't.
            continue
        return Puzzle(text_of(clues, SYMBOLS), box=shape.box, rules=rules)


def filled_houses(dice: Random, shape: Shape) -> tuple[Rules, list[int]]:
    """Return random houses, and a solution. Where none is found for them, others are drawn."""
    diagonals = dice.choice([(), (), (), DIAGONALS, DIAGONALS[:1], DIAGONALS[1:]])
    rules = checked(shape, diagonals=diagonals, windows=dice.random() < 0.25)
    if not (found := random_solution(dice, rules, _FILLING_BUDGET, seeds=3)):
        return filled_houses(dice, shape)
    solution = renamed(dice, shape, found)
    regions = _regions(dice, shape, solution) if dice.random() < 0.35 else None
    return checked(shape, regions=regions, diagonals=diagonals, windows=rules.windows), solution


def _regions(dice: Random, shape: Shape, solution: list[int]) -> list[int]:
    """Return a label a cell, after cells of one value have traded boxes. They need not touch."""
    labels = [ordinary(shape).houses_of[cell][-1] for cell in range(shape.cell_count)]
    for _ in range(2 * len(boxes(shape))):
        one = dice.randrange(shape.cell_count)
        other = dice.choice([c for c, value in enumerate(solution) if value == solution[one]])
        labels[one], labels[other] = labels[other], labels[one]
    return labels


def random_cages(
    dice: Random, shape: Shape, solution: list[int]
) -> list[tuple[int | None, list[int]]]:
    """Return cages that the solution fits. Some cells may be in none, and some sums not given."""
    free, cages = set(range(shape.cell_count)), list[tuple[int | None, list[int]]]()
    largest, gaps = dice.randint(2, 6), dice.choice([0, 0, 0.1, 0.4])
    while free:
        first = dice.choice(sorted(free))
        cells = Cager(dice, shape, solution).grown(first, free, dice.randint(1, largest - 1))
        free -= set(cells)
        if dice.random() >= gaps:
            total = None if dice.random() < gaps else sum(solution[cell] for cell in cells)
            cages.append((total, cells))
    return cages


def _with_a_slip(
    dice: Random, cages: list[tuple[int | None, list[int]]]
) -> list[tuple[int | None, list[int]]]:
    """Return the cages with one sum raised and one lowered, which leaves their total as it was."""
    changes = dict(zip(dice.sample(range(len(cages)), 2), (1, -1), strict=True))
    return [
        (total and total + changes.get(index, 0), cells)
        for index, (total, cells) in enumerate(cages)
    ]
