"""Reads fresh pictures of every kind, many of them made to mislead, and tests the probabilities."""

from __future__ import annotations

from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

import sudokulens
from benchmarks.boards import played_puzzle, renamed_puzzle, tabulate
from benchmarks.late_games import late_game
from sudokulens.puzzle.board import digits_of, values_of
from sudokulens.puzzle.choices import Choices
from sudokulens.puzzle.results import Reading
from sudokulens.puzzle.rules import ordinary
from sudokulens.puzzle.shape import DEFAULT_BOXES, shape_of
from sudokulens.solvers.engine import search
from sudokulens.vision.arrays import Floats, Integers, Pixels
from sudokulens.vision.decide.evidence import Evidence
from sudokulens.vision.sources.picture import open_frame
from training.board_pictures import picture_of
from training.synthetic.content import Content, alphabet_of
from training.synthetic.dice import Dice
from training.synthetic.highlights import SELECTION_STYLES
from training.synthetic.other_signs import DRAWINGS
from training.synthetic.page import draw_page
from training.synthetic.scene import render_scene

_HARSH_PAGES = ("printed", "played", "covered", "cut off", "misprinted", "clue missing")
KINDS = ("app screens", "late games", "other sizes", "other signs", *_HARSH_PAGES, "no Sudoku")
_COLUMNS = (
    "found", "exact", "with roles", "solved", "exact but not solved", "silently wrong",
    "false blame",
)  # fmt: skip
_BANDS = (0, 0.9, 0.99, 0.999, 1)  # of a cell's probability
_MEDIA = ("paper", "document", "app")


class Case(NamedTuple):
    """A picture of `content`, or of no Sudoku. `corners` tell its board from any neighbours."""

    pixels: Pixels
    content: Content | None
    corners: Floats | None = None


def render(kind: str, seed: str) -> Case:
    dice = Dice(f"benchmark {kind} {seed}", held_out=True)
    if kind in _HARSH_PAGES:
        return _harsh_page(dice, kind)
    if kind == "late games":
        game = late_game(dice.choice(list(SELECTION_STYLES)), seed)
        return Case(game.pixels, game.content)
    if kind == "app screens":
        content, _ = played_puzzle(dice, dice.choice([0, dice.random(), dice.random()]), wrong=0.02)
        cell, margin = dice.uniform(36, 70), dice.uniform(0.5, 2)
        page = draw_page(dice, content, cell, margin, "app", crowded=False, in_colour=True)
        return Case(page.pixels(), content)
    if kind == "no Sudoku":
        return Case(picture_of(dice, None, dice.choice(_MEDIA)).pixels, None)
    if kind == "other signs":
        content = replace(played_puzzle(dice, 0, 0)[0], variant=dice.choice(list(DRAWINGS)))
    else:
        shape = shape_of(*DEFAULT_BOXES[dice.choice([4, 6, 8, 12, 16])])
        clues, _ = renamed_puzzle(dice, shape)
        symbols = dice.choice(["numbers", "1-G", "A-P"])
        content = Content(shape, clues, [0] * len(clues), alphabet_of(dice, symbols, shape.size))
    return Case(picture_of(dice, content, dice.choice(_MEDIA)).pixels, content)


def _harsh_page(dice: Dice, kind: str) -> Case:
    content, _ = played_puzzle(dice, dice.random() if kind == "played" else 0, wrong=0.1)
    clues, cell_side = content.clues, dice.uniform(20, 50)
    victim = dice.choice([cell for cell, clue in enumerate(clues) if clue])
    if kind == "misprinted":
        clues[victim] = (clues[victim] + dice.randrange(8)) % 9 + 1
    elif kind == "clue missing":
        clues[victim] = 0
    scene = render_scene(
        dice,
        content,
        int(cell_side * (10 if kind == "cut off" else 13) / 4) * 4,
        cell_side,
        drift=0.18 if kind == "cut off" else 0.03,
        obstruction=float(kind == "covered"),
        in_colour=True,
    )
    return Case(scene.pixels, content, scene.mesh(scene.page.boards[0]).corners)


@cache
def _reader() -> sudokulens.Reader:
    return sudokulens.Reader()


def judge(kind: str, seed: str) -> Counter[str]:
    """Return one picture's counts, under the names in `_COLUMNS` and those of `_calibration`."""
    case, pipeline, tally = render(kind, seed), _reader().pipeline, Counter[str]()
    for sighting in pipeline.find(open_frame(case.pixels)):
        if case.corners is not None and not sighting.mesh.contains(case.corners.mean(axis=0)):
            continue  # A neighbouring puzzle.
        reading = pipeline.decide(sighting, Choices())
        if not case.content or reading.size != case.content.shape.size:
            tally |= Counter({"found": not case.content, "silently wrong": _is_solved(reading)})
            continue
        tally |= _scored(reading, case.content)
        if case.corners is None or _lies_at(sighting.mesh.corners, case.corners):
            tally |= _calibration(sighting.evidence, case.content)
    return tally


def _is_solved(reading: Reading) -> bool:
    return reading.status == "solved"


def _lies_at(found: Floats, corners: Floats) -> bool:
    """Whether the board was found in its true place, so that its cells can be compared."""
    return bool(np.abs(found - corners).max() < np.linalg.norm(corners[0] - corners[1]) / 18)


def _scored(reading: Reading, content: Content) -> Counter[str]:
    def values(text: str | None) -> list[int]:
        return list(values_of(text or "", reading.symbols))

    answer = list(search(ordinary(content.shape), content.clues).only_solution or ())
    is_exact = values(digits_of(reading)) == np.maximum(content.clues, content.entries).tolist()
    is_right = values(reading.solution) == answer
    blamed = [content.shape.cell_named(name) for name in sudokulens.check(reading).mistakes]
    return Counter({
        "found": 1,
        "exact": is_exact,
        "with roles": is_exact and values(reading.givens) == content.clues,
        "solved": _is_solved(reading) and is_right,
        "exact but not solved": is_exact and bool(answer) and not _is_solved(reading),
        "silently wrong": _is_solved(reading) and not is_right,
        "false blame": any(
            not answer or content.entries[cell] in (0, answer[cell]) for cell in blamed
        ),
    })  # fmt: skip


def _calibration(evidence: Evidence, content: Content) -> Counter[str]:
    """Return the cells, their errors and the errors expected, in each band of probability.

    An error is a wrong digit or, for the clues, a wrong digit or role.
    """
    counts: dict[str, float] = {}
    digits: Integers = np.maximum(content.clues, content.entries)
    for name, probabilities, truth in (
        ("digits", evidence.values, digits),
        ("clues", evidence.clue_probabilities, np.array(content.clues)),
    ):
        sureness, is_wrong = probabilities.max(axis=1), probabilities.argmax(axis=1) != truth
        for low, high in pairwise(_BANDS):
            band = (sureness > low) & (sureness <= high) & ~evidence.unseen
            counts[f"{name} {low} cells"] = band.sum()
            counts[f"{name} {low} wrong"] = is_wrong[band].sum()
            counts[f"{name} {low} expected"] = (1 - sureness[band]).sum()
    return Counter(counts)


def main() -> None:
    total = tabulate(__doc__, judge, KINDS, _COLUMNS, pictures=1000)
    print("\n| Probability | Digits: cells, wrong, expected | Clues: cells, wrong, expected |")
    print("|---|---|---|")
    for low, high in pairwise(_BANDS):
        figures = (
            "; ".join(f"{total[f'{name} {low} {n}']:,.0f}" for n in ("cells", "wrong", "expected"))
            for name in ("digits", "clues")
        )
        print(f"| {low} to {high} | {' | '.join(figures)} |")


if __name__ == "__main__":
    main()
