"""Reads screenshots of nearly finished games, with wrong entries, selections and clash colours."""

from __future__ import annotations

import io
from collections import Counter
from typing import NamedTuple

import numpy as np
from PIL import Image

import sudokulens
from benchmarks.boards import main_reading, tabulate
from sudokulens.puzzle.board import SYMBOLS, text_of
from sudokulens.puzzle.results import Reading
from sudokulens.puzzle.rules import CLASSIC_RULES
from sudokulens.puzzle.shape import CLASSIC
from sudokulens.solvers.engine import search
from sudokulens.vision.arrays import Pixels
from training.synthetic.content import Content
from training.synthetic.dice import Dice
from training.synthetic.highlights import ERROR_STYLES, SELECTION_STYLES, Highlights
from training.synthetic.page import draw_page
from training.synthetic.puzzles import proper_puzzle

_COLUMNS = (
    "found", "solved", "wrong answers", "false blame", "swaps", "wrong entries", "of them named",
)  # fmt: skip
_SLIPS = {0: 4, 1: 3, 2: 2, 3: 1}  # How often a game has so many careless entries.


class Game(NamedTuple):
    pixels: Pixels
    content: Content
    solution: list[int]
    highlights: Highlights


def late_game(selection_style: str, seed: str) -> Game:
    """A puzzle of 24 to 42 clues with 70 to 100% of its other cells filled, as an app shows it."""
    dice = Dice(f"benchmark late games {selection_style} {seed}", held_out=True)
    clues, solution = proper_puzzle(dice, CLASSIC, dice.randint(24, 42))
    entries = _entries(dice, clues, solution)
    wrong = tuple(cell for cell, entry in enumerate(entries) if entry not in (0, solution[cell]))
    # The selected cell is often the one just filled in.
    selected = dice.choice(wrong) if wrong and dice.chance(0.4) else dice.randrange(len(clues))
    highlights = Highlights(selected, wrong, selection_style, dice.weighted(ERROR_STYLES))
    content = Content(CLASSIC, clues, entries)
    cell, margin = dice.uniform(36, 70), dice.uniform(0.5, 1.5)
    page = draw_page(
        dice, content, cell, margin, "app", crowded=False, in_colour=True, highlights=highlights
    )
    pixels = page.pixels()
    if dice.chance(0.25):
        encoded = io.BytesIO()
        Image.fromarray(pixels).save(encoded, "JPEG", quality=dice.randint(75, 95))
        pixels = np.asarray(Image.open(encoded))
    return Game(pixels, content, solution, highlights)


def _entries(dice: Dice, clues: list[int], solution: list[int]) -> list[int]:
    """A player's digits: with a few slips or, in one game of ten, led astray by a wrong turn."""
    is_astray = dice.chance(0.1)
    believed = _rival_solution(dice, clues, solution) if is_astray else solution
    empty = [cell for cell, clue in enumerate(clues) if not clue]
    filled = dice.sample(empty, round(len(empty) * dice.uniform(0.7, 1)))
    entries = [believed[cell] if cell in filled else 0 for cell in range(len(clues))]
    for cell in filled[: 0 if is_astray else dice.weighted(_SLIPS)]:
        entries[cell] = dice.choice([digit for digit in range(1, 10) if digit != solution[cell]])
    return entries


def _rival_solution(dice: Dice, clues: list[int], solution: list[int]) -> list[int]:
    """A full board that fits all clues but a few, so that the entries agree among themselves."""
    heeded = clues.copy()
    for cell in dice.sample(range(len(clues)), len(clues)):
        heeded[cell] = 0
        if rivals := [s for s in search(CLASSIC_RULES, heeded).solutions if list(s) != solution]:
            return list(rivals[0])
    raise AssertionError("An empty board has many solutions.")


def score(game: Game, reading: Reading | None) -> Counter[str]:
    """Count one game. A swap reports most of the clues as entries, and doesn't flag them."""
    tally = Counter({"wrong entries": len(game.highlights.wrong)})
    if not reading or reading.size != CLASSIC.size:
        return tally
    tally["found"] = 1
    if reading.status == "solved":
        is_right = reading.solution == text_of(game.solution, SYMBOLS)
        tally["solved" if is_right else "wrong answers"] = 1
    blamed = {CLASSIC.cell_named(name) for name in sudokulens.check(reading).mistakes}
    tally["false blame"] = bool(blamed - set(game.highlights.wrong))
    tally["of them named"] = len(blamed & set(game.highlights.wrong))
    flagged = {CLASSIC.cell_named(name) for name in reading.uncertain}
    clues = {cell for cell, clue in enumerate(game.content.clues) if clue}
    read_as_entries = {cell for cell in clues - flagged if reading.entries[cell] != "."}
    tally["swaps"] = 2 * len(read_as_entries) > len(clues)
    return tally


def judge(selection_style: str, seed: str) -> Counter[str]:
    game = late_game(selection_style, seed)
    return score(game, main_reading(game.pixels))


if __name__ == "__main__":
    tabulate(__doc__, judge, SELECTION_STYLES, _COLUMNS, pictures=125)
