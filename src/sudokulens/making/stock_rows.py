"""The files of the stock, in stock_data/: a puzzle on each line, in fields between tabs."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache
from pathlib import Path
from random import Random
from typing import NamedTuple

from sudokulens.making.shuffling import shuffled
from sudokulens.puzzle.board import Puzzle, shape_for
from sudokulens.puzzle.houses import DIAGONALS
from sudokulens.puzzle.rule_checks import checked
from sudokulens.tutor.layout import bits, union
from sudokulens.tutor.position import Position
from sudokulens.tutor.rating import Rating

FOLDER = Path(__file__).with_name("stock_data")
TECHNIQUE_FILES = ("techniques", "variant-techniques")


class Row(NamedTuple):
    """One puzzle, with its fields as the file has them.

    - `rating`, `hardest`: its grade, and the technique that sets it.
    - `kinds`: its rules' `variant_names`, with commas between.
    - `cages`: each as its sum and its cells' numbers, such as `15:0,1`, with spaces between.
    - `forms`: the seeds of shuffles that keep the grade, with spaces between. 0 is no shuffle.
    - `technique`: the one that it needs, in a row that was chosen for that.
    - `board`, `removed`: the position in which that technique is next, as its digits and the
      numbers of the candidates that easier steps have taken out.
    """

    rating: str
    hardest: str
    kinds: str
    givens: str
    regions: str = ""
    cages: str = ""
    forms: str = ""
    technique: str = ""
    board: str = ""
    removed: str = ""

    @classmethod
    def of(cls, puzzle: Puzzle, rating: Rating) -> Row:
        """Return the row of a puzzle with this rating."""
        rules = puzzle.all_rules
        cages = " ".join(f"{total}:{','.join(map(str, cells))}" for total, cells in rules.cages)
        kinds = ",".join(rules.variant_names)
        return cls(
            str(rating.number), rating.technique, kinds, puzzle.givens, rules.regions or "", cages
        )

    def needing(self, technique: str, position: Position) -> Row:
        """Return the row with a technique, and the position in which that is next."""
        board = position.board()
        plain = Position.of(position.layout.rules, position.symbols, board)
        removed = " ".join(map(str, bits(plain.candidates & ~position.candidates)))
        return self._replace(technique=technique, board=board, removed=removed)

    def puzzle(self) -> Puzzle:
        """Return its clues and rules."""
        cages = (cage.split(":") for cage in self.cages.split())
        rules = checked(
            shape_for(len(self.givens), None),
            regions=self.regions or None,
            diagonals=DIAGONALS if "diagonal" in self.kinds else (),
            windows="windoku" in self.kinds,
            cages=[(int(total), map(int, cells.split(","))) for total, cells in cages],
        )
        return Puzzle(self.givens, rules=rules)

    def grade(self) -> Rating:
        """Return its rating, with the technique that sets it."""
        return Rating(float(self.rating), self.hardest)

    def form(self, seed: int) -> Puzzle:
        """Return the puzzle as this seed shuffles it."""
        return shuffled(self.puzzle(), Random(seed)) if seed else self.puzzle()

    def position(self) -> Position:
        """Return the position in which its technique is next."""
        puzzle = self.puzzle()
        position = Position.of(puzzle.all_rules, puzzle.symbols, self.board, self.givens)
        return position.after(0, union(1 << int(each) for each in self.removed.split()))


def file_for(size: int, rules: str) -> str:
    """Return the name of the file with such puzzles of each difficulty. `rules` is as in a wish."""
    return f"{rules or 'ordinary'}-{size}"


def technique_rows() -> list[Row]:
    """Return the rows that were chosen for a technique."""
    return [row for name in TECHNIQUE_FILES for row in read_rows(name)]


@cache
def read_rows(name: str) -> tuple[Row, ...]:
    """Return the rows of the file `name`.tsv, or none if there is no such file."""
    path = FOLDER / f"{name}.tsv"
    lines = path.read_text(encoding="utf-8").splitlines() if path.exists() else []
    return tuple(Row(*line.split("\t")) for line in lines)


def write_rows(name: str, rows: Iterable[Row]) -> None:
    """Replace the file `name`.tsv with these rows."""
    text = "".join("\t".join(row).rstrip("\t") + "\n" for row in rows)
    (FOLDER / f"{name}.tsv").write_text(text, encoding="utf-8")
