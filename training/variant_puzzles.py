"""Random variant puzzles, for the tutor's tests and for its page of techniques."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from random import Random

from sudokulens import Puzzle
from sudokulens.puzzle.board import SYMBOLS, text_of
from sudokulens.puzzle.houses import DIAGONALS
from sudokulens.puzzle.rule_checks import checked
from sudokulens.puzzle.rules import Rules
from sudokulens.puzzle.shape import CLASSIC, Shape
from sudokulens.solvers.engine import search

_BUDGET = 2_000  # in guesses. A clue stays if the search can't soon do without it.
_TRADES_A_CELL = 40


def variant_puzzle(
    seed: int, kinds: Collection[str], shape: Shape = CLASSIC, fewest_clues: int = 0
) -> Puzzle:
    """Return a puzzle with one solution.

    `kinds` are any of `diagonal`, `windows`, `jigsaw`, `killer` and `some cages`, which leaves most
    cells in no cage and some cages without a sum.
    """
    dice, diagonals = Random(seed), DIAGONALS if "diagonal" in kinds else ()
    rules = checked(shape, diagonals=diagonals, windows="windows" in kinds)
    solution = _full_board(dice, rules)
    regions = _regions(dice, rules, solution) if "jigsaw" in kinds else None
    cages: list[tuple[int | None, list[int]]] = []
    if "killer" in kinds or "some cages" in kinds:
        cages = [(sum(solution[c] for c in cage), cage) for cage in _cages(dice, shape, solution)]
    if "some cages" in kinds:
        cages = [(dice.choice([total, total, None]), cage) for total, cage in cages[::4]]
    rules = checked(shape, regions=regions, diagonals=diagonals, windows=rules.windows, cages=cages)
    clues = list(solution)
    for cell in dice.sample(range(shape.cell_count), shape.cell_count - fewest_clues):
        clues[cell] = 0
        if not search(rules, clues, budget=_BUDGET).only_solution:
            clues[cell] = solution[cell]
    return Puzzle(text_of(clues, SYMBOLS), box=shape.box, rules=rules)


def _full_board(dice: Random, rules: Rules) -> Sequence[int]:
    """Return a solution, found after each value is put in one random cell."""
    shape = rules.shape
    while True:
        values = [0] * shape.cell_count
        for value, cell in enumerate(dice.sample(range(shape.cell_count), shape.size), 1):
            values[cell] = value
        if solutions := search(rules, values, limit=1, budget=_BUDGET).solutions:
            return solutions[0]


def _regions(dice: Random, rules: Rules, solution: Sequence[int]) -> list[int]:
    """Return each cell's region, after boxes have traded cells of equal value and stayed whole."""
    shape = rules.shape
    members = [set(box.cells) for box in rules.blocks]

    def is_whole(cells: set[int]) -> bool:
        reached = [min(cells)]
        for cell in reached:
            reached += [n for n in shape.neighbours[cell] if n in cells and n not in reached]
        return len(reached) == len(cells)

    for _ in range(_TRADES_A_CELL * shape.cell_count):
        one, other = dice.sample(members, 2)
        value = dice.randint(1, shape.size)
        traded = {cell for cell in one | other if solution[cell] == value}
        if is_whole(one ^ traded) and is_whole(other ^ traded):
            one ^= traded
            other ^= traded
    region_of = {cell: region for region, cells in enumerate(members) for cell in cells}
    return [region_of[cell] for cell in range(shape.cell_count)]


def _cages(dice: Random, shape: Shape, solution: Sequence[int]) -> list[list[int]]:
    """Return cages of up to four cells that cover the board, each with different values."""
    free, cages = set(range(shape.cell_count)), []
    while free:
        cage = [min(free)]
        for _ in range(dice.choice([1, 2, 2, 3, 3])):
            taken = {solution[cell] for cell in cage}
            near = {n for cell in cage for n in shape.neighbours[cell] if solution[n] not in taken}
            cage += dice.sample(sorted(near & free), min(1, len(near & free)))
        free -= set(cage)
        cages.append(cage)
    return cages
