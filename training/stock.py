"""Makes the bundled stock of puzzles anew: `python -m training.stock [PART...]`.

Each part writes one file of src/sudokulens/making/stock_data/. It is seeded and counts its tries,
so one version of the generator and of the tutor always gives the same files.
"""

from __future__ import annotations

import argparse
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import islice
from operator import itemgetter
from random import Random

from sudokulens import InputError, Puzzle
from sudokulens.making.generator import generate
from sudokulens.making.grading import grade
from sudokulens.making.practice import first_by, moves_of
from sudokulens.making.setters import setter_for
from sudokulens.making.shuffling import is_symmetric
from sudokulens.making.stock_rows import Row, read_rows, write_rows
from sudokulens.making.wishes import Wish
from sudokulens.puzzle.board import SYMBOLS, text_of
from sudokulens.tutor.ladder import GUESS, HOUSES, LADDER, PLACES, PLAIN_CELLS
from sudokulens.tutor.rating import DIFFICULTY_BELOW, Rating
from sudokulens.tutor.walk import Move, hardest
from training.stock_techniques import Lead, leads_in, puzzles_needing, puzzles_needing_more

_FOR_A_TECHNIQUE = 3
_FOR_A_LEVEL = {"hard": 20, "very hard": 20, "extreme": 10}  # Few extreme ones are quick to grade.
_ORDINARY_PUZZLES = 3000
_LEVELS = list(DIFFICULTY_BELOW)
# For each difficulty: how many variant puzzles are made under each set of rules.
_VARIANTS = {
    "easy": {"killer": 4, "jigsaw": 3},
    "medium": {"killer": 4, "jigsaw": 3},
    "hard": {"killer": 5, "jigsaw": 4, "diagonal": 3, "windows": 3},
    "very hard": {"killer": 4, "jigsaw": 3, "diagonal": 2, "windows": 2},
    "extreme": {"killer": 2, "jigsaw": 2, "diagonal": 1, "windows": 1},
}
_LARGE = {12: _LEVELS[1:-1], 16: _LEVELS[:-1]}  # Extreme ones take too long to grade again.
_ORDINARY_TECHNIQUES = [each.name for each in LADDER if each.needs in (HOUSES, PLAIN_CELLS)]
_VARIANT_TECHNIQUES = [each.name for each in LADDER if each.name not in _ORDINARY_TECHNIQUES]


def ordinary() -> Iterator[Row]:
    """Yield ordinary 9x9 puzzles: some of each difficulty from hard, and of each technique."""
    by_level = defaultdict[str, list[tuple[int, Puzzle]]](list)

    def walks() -> Iterator[list[Move]]:
        for puzzle in map(_first_draft, range(_ORDINARY_PUZZLES)):
            moves = list(moves_of(puzzle))
            if hardest(moves).technique is not GUESS:
                level = Rating(max(move.rating for move in moves), "").difficulty
                by_level[level].append((_effort(moves), puzzle))
            yield moves

    leads = leads_in(walks())
    for level, count in _FOR_A_LEVEL.items():
        quickest = (puzzle for _, puzzle in sorted(by_level[level], key=itemgetter(0)))
        # The rating can be lower than that of the walk's hardest step.
        graded = (puzzle for puzzle in quickest if grade(puzzle).difficulty == level)
        yield from (Row.of(each, grade(each).number) for each in islice(graded, count))
    yield from _rows_for(_ORDINARY_TECHNIQUES, leads)


def variants() -> Iterator[Row]:
    """Yield 9x9 puzzles of each difficulty that is slow to make, under each set of rules."""
    for level, counts in _VARIANTS.items():
        for rules, count in counts.items():
            yield from _new_rows(Wish(level, rules=rules), count)


def variant_techniques() -> Iterator[Row]:
    """Yield a few puzzles for each technique that takes cages, regions, diagonals or windows."""
    rows = (row for row in read_rows("variants") if float(row.rating) < DIFFICULTY_BELOW["hard"])
    walks = (list(moves_of(row.puzzle())) for row in rows)
    return _rows_for(_VARIANT_TECHNIQUES, leads_in(walks))


def large_boards() -> Iterator[Row]:
    """Yield ordinary 12x12 and 16x16 puzzles of each difficulty that is slow to make."""
    for size, levels in _LARGE.items():
        for level in levels:
            yield from _new_rows(Wish(level, size=size), 3)


def _new_rows(wish: Wish, count: int) -> Iterator[Row]:
    """Yield the rows of so many new puzzles, less any on which the generator gives up."""
    print(wish, flush=True)
    for number in range(count):
        with suppress(InputError):
            puzzle, rating = generate(wish, Random(f"stock {number} {wish}"))
            yield Row.of(puzzle, rating.number)


def _effort(moves: Iterable[Move]) -> int:
    """Return a measure of the tutor's work. A step tries every technique before its own."""
    return sum(PLACES[move.technique.name] ** 2 for move in moves)


def _first_draft(seed: int) -> Puzzle:
    """Return a symmetric ordinary puzzle with no pair of clues to spare, of any difficulty."""
    setter = setter_for(Wish("hard"), Random(f"stock {seed}"))
    assert setter
    return Puzzle(text_of(setter.first().clues, SYMBOLS))


def _best_for(name: str, leads: list[Lead]) -> list[Puzzle]:
    """Return a few puzzles that need the technique: symmetric ones, and with nothing harder.

    If there are none, harder steps may follow. Failing that too, they may lack symmetry.
    """
    lopsided: list[Puzzle] = []
    for search in (puzzles_needing, puzzles_needing_more):
        symmetric: list[Puzzle] = []
        for puzzle in search(name, leads, Random(name)):
            (symmetric if is_symmetric(puzzle.givens) else lopsided).append(puzzle)
            if len(symmetric) == _FOR_A_TECHNIQUE:
                break
        if symmetric:
            return symmetric
    return lopsided[:_FOR_A_TECHNIQUE]


def _rows_for(names: Iterable[str], leads: dict[str, list[Lead]]) -> Iterator[Row]:
    for name in names:
        puzzles = _best_for(name, leads[name])
        print(f"{name}: {len(puzzles)}", flush=True)
        for puzzle in puzzles:
            first = first_by(name, moves_of(puzzle))
            assert first
            yield Row.of(puzzle, grade(puzzle).number).needing(name, first.position)


PARTS: dict[str, Callable[[], Iterable[Row]]] = {
    part.__name__: part for part in (ordinary, variants, variant_techniques, large_boards)
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)}; all if left out")
    names = parser.parse_args().parts or list(PARTS)
    if strays := [name for name in names if name not in PARTS]:
        parser.error(f"there is no part {strays[0]!r}")
    for name in names:
        write_rows(name, PARTS[name]())


if __name__ == "__main__":
    main()
