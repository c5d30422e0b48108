"""Games in progress, for the programs to load."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from typing import Any

from sudokulens.puzzle.houses import DIAGONALS
from sudokulens.puzzle.rules import CLASSIC_RULES, Cage, Rules, ordinary
from sudokulens.puzzle.shape import Shape
from sudokulens.solvers.engine import search
from training.synthetic.dice import Dice
from training.synthetic.layouts import proper_variant
from training.synthetic.puzzles import proper_puzzle

_SYMBOLS = ".123456789ABCDEFG"
# The least and the greatest share of the empty cells that the player has filled.
_STAGES = {"unplayed": (0, 0), "early": (0.03, 0.25), "middle": (0.25, 0.7), "late": (0.7, 1)}


@dataclass(frozen=True)
class Position:
    """A board's values, row by row with 0 for none, and the pencil marks by cell."""

    rules: Rules
    clues: list[int]
    solution: list[int]
    entries: list[int]
    marks: dict[int, list[int]] = field(default_factory=dict)
    stage: str = "unplayed"

    @property
    def shape(self) -> Shape:
        return self.rules.shape

    @classmethod
    def unplayed(cls, puzzle: str) -> Position:
        """Return the start of a solvable 9x9 puzzle, given as 81 digits and dots."""
        clues = [_SYMBOLS.index(symbol) for symbol in puzzle]
        solution = list(search(CLASSIC_RULES, clues, limit=1).solutions[0])
        return cls(CLASSIC_RULES, clues, solution, [0] * len(clues))

    def label(self) -> dict[str, Any]:
        """Return a grid of `labels.jsonl`, without its corners."""
        shape = self.shape
        return {
            "size": shape.size,
            "box": [shape.box_rows, shape.box_columns],
            "givens": _text(self.clues),
            "entries": _text(self.entries),
            "marks": {shape.cell_name(cell): _text(marks) for cell, marks in self.marks.items()},
            "rules": self.rules.to_json(),
        }


def random_position(dice: Dice, shape: Shape) -> Position:
    """Return an ordinary game at any stage."""
    # A large board with few clues takes long to prove proper.
    clue_share = dice.uniform(0.28, 0.5) if shape.size <= 9 else dice.uniform(0.5, 0.6)
    clues, solution = proper_puzzle(dice, shape, round(clue_share * shape.cell_count))
    return _played(dice, ordinary(shape), clues, solution)


def random_variant(dice: Dice, shape: Shape, kinds: Collection[str]) -> Position:
    """Return a game at any stage, with those of "killer", "jigsaw" and "diagonal" in `kinds`.

    It is only to be looked at: it may have many solutions, or sums that allow none.
    """
    rules, _, solution = proper_variant(dice, shape, kinds, fewest_clues=shape.cell_count)
    if rules.diagonals and rules.diagonals != DIAGONALS:  # The programs have both or none.
        return random_variant(dice, shape, kinds)
    rules = replace(rules, cages=_without_single_cells(rules))
    if any(len(cage.cells) > shape.size for cage in rules.cages):
        return random_variant(dice, shape, kinds)
    if dice.chance(0.5):  # So that a network reads the sums, and doesn't expect them.
        cages = (Cage(dice.randint(1, 45), cage.cells) for cage in rules.cages)
        rules = replace(rules, cages=tuple(cages))
    clue_share = dice.choice([0, 0, 0, 0.1]) if rules.cages else dice.uniform(0.15, 0.45)
    clues = [value * dice.chance(clue_share) for value in solution]
    return _played(dice, rules, clues, solution)


def _without_single_cells(rules: Rules) -> tuple[Cage, ...]:
    """Return the cages, with each of one cell joined to its smallest neighbour. Solo has none."""
    cage_of = dict(rules.cage_of)
    for cell in rules.cage_of:
        if len((own := cage_of[cell]).cells) == 1:
            near = (cage_of[other] for other in rules.shape.neighbours[cell])
            total, cells = min(near, key=lambda cage: len(cage.cells))
            joined = Cage((total or 0) + (own.sum or 0), tuple(sorted((*cells, cell))))
            cage_of |= dict.fromkeys(joined.cells, joined)
    return tuple(sorted(set(cage_of.values()), key=lambda cage: cage.cells))


def _played(dice: Dice, rules: Rules, clues: list[int], solution: list[int]) -> Position:
    """Return the game at a random stage, perhaps with wrong entries and pencil marks.

    One cell is always left open, because a win hides the board in some programs.
    """
    shape = rules.shape
    stage = dice.weighted({"unplayed": 1, "early": 2, "middle": 3, "late": 3})
    empty = [cell for cell, clue in enumerate(clues) if not clue]
    count = round(dice.uniform(*_STAGES[stage]) * (len(empty) - 1))
    filled = dice.sample(empty, count)
    entries = [value if cell in filled else 0 for cell, value in enumerate(solution)]
    for cell in filled[: dice.choice([0, 0, 1, 2, 4])]:
        entries[cell] = dice.choice([v for v in range(1, shape.size + 1) if v != solution[cell]])
    values = [clue or entry for clue, entry in zip(clues, entries, strict=True)]
    marks = {} if stage == "unplayed" else _pencil_marks(dice, rules, values)
    return Position(rules, clues, solution, entries, marks, stage)


def _pencil_marks(dice: Dice, rules: Rules, values: list[int]) -> dict[int, list[int]]:
    """Return some candidates of some empty cells, with a few that a peer has since ruled out."""
    cell_share, kept_share = dice.choice([0, 0.15, 0.5, 1]), dice.choice([0.6, 1])
    stale_share = dice.choice([0, 0.08])
    shape, marks = rules.shape, {}
    for cell, peers in enumerate(rules.peers):
        taken = {values[peer] for peer in peers} - {0}
        # GNOME Sudoku draws a cross over a cell that has no candidate left.
        if values[cell] or len(taken) == shape.size or not dice.chance(cell_share):
            continue
        marks[cell] = [
            value
            for value in range(1, shape.size + 1)
            if dice.chance(stale_share if value in taken else kept_share)
        ]
    return {cell: noted for cell, noted in marks.items() if noted}


def _text(values: list[int]) -> str:
    return "".join(_SYMBOLS[value] for value in values)
