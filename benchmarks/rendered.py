"""Counts wrong answers on fresh rendered pages, many of them made to mislead."""

from __future__ import annotations

from collections import Counter

import numpy as np

import sudokulens
from benchmarks.boards import played_puzzle, tabulate
from sudokulens.puzzle.board import SYMBOLS, digits_of, text_of
from sudokulens.puzzle.shape import CLASSIC
from sudokulens.solvers.engine import search
from training.synthetic.content import Content
from training.synthetic.dice import Dice
from training.synthetic.scene import Scene, render_scene

KINDS = ("printed", "played", "covered", "cut off", "misprinted", "clue missing")
_COLUMNS = ("found", "exact", "solved", "corrected", "silently wrong")


def render(kind: str, seed: str) -> tuple[Scene, Content]:
    dice = Dice(f"benchmark {kind} {seed}")
    content, _ = played_puzzle(dice, dice.random() if kind == "played" else 0, wrong=0.1)
    clues, entries = content.clues, content.entries
    victim = dice.choice([cell for cell, clue in enumerate(clues) if clue])
    if kind == "misprinted":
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


def judge(kind: str, seed: str) -> Counter[str]:
    scene, content = render(kind, seed)
    middle = scene.mesh(scene.page.boards[0]).centre
    reach = 4.4 * scene.mesh(scene.page.boards[0]).cell_side
    digits = text_of(np.maximum(content.clues, content.entries), SYMBOLS)
    answer = text_of(search(CLASSIC, content.clues).only_solution or (), SYMBOLS)
    tally: Counter[str] = Counter()
    for reading in sudokulens.read(scene.pixels):
        if np.linalg.norm(np.mean(reading.corners or (), axis=0) - middle) > reach:
            continue  # A neighbouring puzzle.
        solved = reading.status == "solved"
        tally["found"] = 1
        tally["exact"] |= digits_of(reading) == digits
        tally["solved"] |= solved and reading.solution == answer
        tally["corrected"] |= solved and bool(reading.corrected)
        tally["silently wrong"] |= solved and reading.solution != answer
    return tally


if __name__ == "__main__":
    tabulate(__doc__, judge, KINDS, _COLUMNS, pictures=100)
