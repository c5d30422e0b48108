"""Makes the bundled stock of puzzles anew: `python -m training.stock [PART...]`.

Each part writes one file of src/sudokulens/making/stock_data/. It is seeded and counts its tries,
so one version of the generator and of the tutor always gives the same files.
"""

from __future__ import annotations

import argparse
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from itertools import islice
from random import Random

from sudokulens import InputError, Puzzle
from sudokulens.making.generator import Graded, generate
from sudokulens.making.grading import grade
from sudokulens.making.practice import first_by, moves_of, needs
from sudokulens.making.shuffling import is_symmetric
from sudokulens.making.stock_rows import Row, file_for, read_rows, write_rows
from sudokulens.making.wishes import Wish
from sudokulens.puzzle.board import SYMBOLS, text_of
from sudokulens.solvers.engine import search
from sudokulens.tutor.ladder import HOUSES, LADDER, PLAIN_CELLS
from sudokulens.tutor.rating import DIFFICULTY_BELOW
from sudokulens.tutor.walk import hardest
from training.stock_breeding import bred_for, random_draft
from training.stock_techniques import Lead, leads_in, puzzles_needing

# By size and rules, for each difficulty from easy up: how many puzzles, and how many shuffles of
# each are graded.
_COUNTS = {
    (9, ""): [(150, 16), (150, 16), (150, 16), (120, 12), (150, 5)],
    (9, "killer"): [(36, 16), (36, 16), (36, 16), (16, 16), (12, 12)],
    (9, "jigsaw"): [(40, 16), (40, 16), (40, 16), (24, 12), (20, 6)],
    (9, "diagonal"): [(40, 16), (40, 16), (40, 16), (24, 12), (20, 6)],
    (9, "windows"): [(40, 16), (40, 16), (40, 16), (24, 12), (20, 6)],
    (6, ""): [(20, 32), (20, 32), (20, 32), (12, 32), (4, 32)],
    (8, ""): [(40, 16), (40, 16), (40, 16), (24, 12), (20, 6)],
    (12, ""): [(12, 16), (12, 16), (12, 16), (10, 8), (8, 4)],
    (16, ""): [(8, 12), (8, 12), (8, 12), (6, 6), (4, 3)],
}
# With more houses, most extreme drafts need forcing nets, and take many seconds to grade.
_CAPPED = (7.5, 8.4)
_FOR_A_TECHNIQUE, _BRED_FOR_A_TECHNIQUE = 3, 2
_MOST_GUESSES = 12
_ORDINARY_WALKS, _BREEDING_TRIES = 3000, 250_000
# A Chain with ALS, which comes earlier, nearly always does the same. Breeding is slow there, and
# got nowhere.
_NOT_BRED = "ALS Chain"
_ORDINARY_TECHNIQUES = [each.name for each in LADDER if each.needs in (HOUSES, PLAIN_CELLS)]
_VARIANT_TECHNIQUES = [each.name for each in LADDER if each.name not in _ORDINARY_TECHNIQUES]


def levels(size: int, rules: str) -> Iterator[Row]:
    """Yield puzzles of each difficulty, less any on which the generator gives up."""
    for level, (count, shuffles) in zip(DIFFICULTY_BELOW, _COUNTS[size, rules], strict=True):
        is_capped = level == "extreme" and (size > 9 or rules in ("diagonal", "windows"))
        wish = Wish(level, _CAPPED if is_capped else None, size=size, rules=rules)
        print(wish, flush=True)
        for number in range(count):
            with suppress(InputError):
                row = _with_forms(generate(wish, Random(f"stock {number} {wish}")), shuffles)
                if row.forms:
                    yield row


def _with_forms(graded: Graded, shuffles: int) -> Row:
    """Return the puzzle's row, with those of so many different shuffles that keep its grade."""
    row, seeds = Row.of(*graded), dict[Puzzle, int]()
    for seed in range(8 * shuffles):  # A killer has few, so seeds often give the same.
        if len(seeds) < shuffles:
            seeds.setdefault(row.form(seed), seed)
    kept = [
        seed
        for form, seed in seeds.items()
        if _is_quick_to_prove(form) and (not seed or grade(form) == graded.rating)
    ]
    return row._replace(forms=" ".join(map(str, kept)))


def _is_quick_to_prove(puzzle: Puzzle) -> bool:
    """Return whether a phone proves it proper in a moment. Only a killer may take longer."""
    rules = puzzle.all_rules
    return not rules.cages or search(rules, bytes(len(puzzle.givens))).guesses <= _MOST_GUESSES


def techniques() -> Iterator[Row]:
    """Yield a few ordinary 9x9 puzzles for each technique."""
    drafts = (random_draft(Random(f"stock {seed}")) for seed in range(_ORDINARY_WALKS))
    walks = (list(moves_of(Puzzle(text_of(clues, SYMBOLS)))) for clues, _ in drafts)
    leads = leads_in(walks)
    for name in _ORDINARY_TECHNIQUES:
        puzzles = _best_for(name, leads[name])
        if not puzzles and name != _NOT_BRED:
            puzzles = list(
                islice(bred_for(name, Random(name), _BREEDING_TRIES), _BRED_FOR_A_TECHNIQUE)
            )
        yield from _rows_for(name, puzzles)


def variant_techniques() -> Iterator[Row]:
    """Yield a few puzzles for each technique that takes cages, regions, diagonals or windows.

    They come from those of each difficulty, as they are if they need it, or else with clues added.
    """
    files = [file_for(size, rules) for size, rules in _COUNTS if rules]
    puzzles = [row.puzzle() for name in files for row in read_rows(name)]
    walks = [list(moves_of(puzzle)) for puzzle in puzzles]
    leads = leads_in(walks)
    for name in _VARIANT_TECHNIQUES:
        pairs = zip(puzzles, walks, strict=True)
        whole = [
            p for p, moves in pairs if hardest(moves).technique.name == name and needs(p, name)
        ]
        yield from _rows_for(name, whole[:_FOR_A_TECHNIQUE] or _best_for(name, leads[name]))


def _best_for(name: str, leads: list[Lead]) -> list[Puzzle]:
    """Return up to a few symmetric puzzles that need the technique, and nothing harder."""
    puzzles = puzzles_needing(name, leads, Random(name))
    return list(islice((each for each in puzzles if is_symmetric(each.givens)), _FOR_A_TECHNIQUE))


def _rows_for(name: str, puzzles: list[Puzzle]) -> Iterator[Row]:
    print(f"{name}: {len(puzzles)}", flush=True)
    for puzzle in puzzles:
        first = first_by(name, moves_of(puzzle))
        assert first
        yield Row.of(puzzle, grade(puzzle)).needing(name, first.position)


PARTS: dict[str, Callable[[], Iterable[Row]]] = {
    **{file_for(*kind): partial(levels, *kind) for kind in _COUNTS},
    "techniques": techniques,
    "variant-techniques": variant_techniques,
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
