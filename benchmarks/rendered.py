"""Counts wrong answers on fresh rendered pages, many of them made to mislead.

python -m benchmarks.rendered --pages 500
"""

from __future__ import annotations

import argparse
from collections import Counter

import numpy as np

import sudokulens
from sudokulens.puzzle.board import SYMBOLS, text_of
from sudokulens.puzzle.shape import CLASSIC
from sudokulens.solvers.propagation import search
from training.synthetic.board import Content
from training.synthetic.dice import Dice
from training.synthetic.puzzles import proper_puzzle
from training.synthetic.scene import Scene, render_scene

KINDS = ("printed", "played", "covered", "cut off", "misprinted", "clue missing")
_COLUMNS = ("found", "exact", "solved", "corrected", "silently wrong")


def render(kind: str, seed: str) -> tuple[Scene, Content]:
    dice = Dice(f"benchmark {kind} {seed}")
    clues, solution = proper_puzzle(dice, CLASSIC, fewest_clues=dice.randint(22, 38))
    entries = [0] * len(clues)
    victim = dice.choice([cell for cell, clue in enumerate(clues) if clue])
    if kind == "played":
        share = dice.random()
        for cell, value in enumerate(solution):
            if not clues[cell] and dice.chance(share):
                entries[cell] = dice.randint(1, 9) if dice.chance(0.1) else value
    elif kind == "misprinted":
        clues[victim] = (clues[victim] + dice.randrange(8)) % 9 + 1
    elif kind == "clue missing":
        clues[victim] = 0
    content, cell_side = Content(CLASSIC, clues, entries), dice.uniform(20, 50)
    scene = render_scene(
        dice,
        content,
        int(cell_side * (10 if kind == "cut off" else 15) / 4) * 4,
        cell_side,
        drift=0.18 if kind == "cut off" else 0.03,
        obstruction=float(kind == "covered"),
    )
    return scene, content


def judge(scene: Scene, content: Content) -> Counter[str]:
    middle = scene.mesh(scene.page.boards[0]).centre
    reach = 4.4 * scene.mesh(scene.page.boards[0]).cell_side
    digits = text_of(np.maximum(content.clues, content.entries), SYMBOLS)
    answer = text_of(search(CLASSIC, content.clues).only_solution or (), SYMBOLS)
    tally: Counter[str] = Counter()
    for reading in sudokulens.read(scene.pixels):
        if np.linalg.norm(np.mean(reading.corners or (), axis=0) - middle) > reach:
            continue  # A neighbouring puzzle.
        pairs = zip(reading.givens, reading.entries, strict=True)
        solved = reading.status == "solved"
        tally["found"] = 1
        tally["exact"] |= "".join(max(pair) for pair in pairs) == digits
        tally["solved"] |= solved and reading.solution == answer
        tally["corrected"] |= solved and bool(reading.corrected)
        tally["silently wrong"] |= solved and reading.solution != answer
    return tally


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--pages", type=int, default=500, help="of each kind")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    print("| Kind | Pages | " + " | ".join(name.capitalize() for name in _COLUMNS) + " |")
    print("|---" * (len(_COLUMNS) + 2) + "|")
    for kind in KINDS:
        total: Counter[str] = Counter()
        for index in range(options.pages):
            total += judge(*render(kind, f"{options.seed} {index}"))
        counts = " | ".join(str(total[name]) for name in _COLUMNS)
        print(f"| {kind} | {options.pages} | {counts} |", flush=True)


if __name__ == "__main__":
    main()
