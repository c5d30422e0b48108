"""What the benchmarks on rendered boards share."""

from __future__ import annotations

import argparse
import multiprocessing
from collections import Counter
from collections.abc import Callable, Collection, Sequence
from functools import cache

import cv2

import sudokulens
from sudokulens.puzzle.results import Reading
from sudokulens.puzzle.shape import CLASSIC, Shape
from sudokulens.vision.arrays import Pixels
from training.synthetic.content import Content
from training.synthetic.dice import Dice
from training.synthetic.puzzles import proper_puzzle
from training.synthetic.scene import render_scene

_PUZZLES = 40


def tabulate(
    description: str | None,
    judge: Callable[[str, str], Counter[str]],
    kinds: Collection[str],
    columns: Sequence[str],
    pictures: int,
) -> Counter[str]:
    """Print a Markdown table: for each kind, the sum of `judge(kind, seed)` over many seeds.

    Return the sum over all the kinds.
    """
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--pictures", type=int, default=pictures, help="of each kind")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--kind", action="append", choices=list(kinds), help="only this one")
    options = parser.parse_args()
    print("| Kind | Pictures | " + " | ".join(name.capitalize() for name in columns) + " |")
    print("|---" * (len(columns) + 2) + "|")
    of_all_kinds = Counter[str]()
    with multiprocessing.get_context("spawn").Pool(None, cv2.setNumThreads, (1,)) as pool:
        for kind in options.kind or kinds:
            tasks = [(kind, f"{options.seed} {index}") for index in range(options.pictures)]
            total = sum(pool.starmap(judge, tasks, chunksize=4), Counter[str]())
            counts = " | ".join(str(total[name]) for name in columns)
            print(f"| {kind} | {options.pictures} | {counts} |", flush=True)
            of_all_kinds += total
    return of_all_kinds


def played_puzzle(dice: Dice, share: float, wrong: float) -> tuple[Content, list[int]]:
    """A proper puzzle with `share` of its empty cells filled, `wrong` of them wrongly."""
    clues, solution = renamed_puzzle(dice, CLASSIC)
    entries = [0] * len(clues)
    for cell, value in enumerate(solution):
        if not clues[cell] and dice.chance(share):
            entries[cell] = (value + dice.randrange(8)) % 9 + 1 if dice.chance(wrong) else value
    return Content(CLASSIC, clues, entries), solution


def renamed_puzzle(dice: Dice, shape: Shape) -> tuple[list[int], list[int]]:
    """One of a few proper puzzles and its solution, with the symbols shuffled."""
    clues, solution = _puzzle(shape, dice.randrange(_PUZZLES))
    renamed = [0, *dice.sample(range(1, shape.size + 1), shape.size)]
    return [renamed[v] for v in clues], [renamed[v] for v in solution]


@cache
def _puzzle(shape: Shape, number: int) -> tuple[list[int], list[int]]:
    of_81 = 24 + number % 14 if shape == CLASSIC else 35 + number % 14
    return proper_puzzle(Dice(f"benchmark puzzle {number}"), shape, of_81 * shape.cell_count // 81)


def careful_picture(dice: Dice, content: Content, medium: str) -> Pixels:
    cell = dice.uniform(32, 46)
    side = int(cell * (1.3 * content.shape.size + 2) / 4) * 4
    return render_scene(
        dice, content, side, cell, crowded=False, medium=medium, careful=True, in_colour=True
    ).pixels


def main_reading(pixels: Pixels) -> Reading | None:
    return max(sudokulens.read(pixels), key=lambda reading: reading.size, default=None)
