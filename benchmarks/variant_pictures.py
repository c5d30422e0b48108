"""Reads photos and screens of variants, in fonts and styles that were kept out of training."""

from __future__ import annotations

from collections import Counter
from functools import cache

import sudokulens
from benchmarks.boards import tabulate
from sudokulens.puzzle.board import SYMBOLS, text_of
from sudokulens.puzzle.rules import Rules, ordinary
from sudokulens.puzzle.shape import CLASSIC, SAMURAI
from sudokulens.vision.arrays import Pixels
from training.rule_samples import variant_picture
from training.synthetic.content import Content
from training.synthetic.dice import Dice
from training.synthetic.layouts import proper_variant
from training.synthetic.samurai import proper_samurai

# Each kind's styles, with their weights.
KINDS = {
    "killer": {"killer": 3, "coloured killer": 1},
    "jigsaw": {"jigsaw": 1},
    "diagonal": {"diagonal": 3, "shaded diagonal": 2},
    "windows": {"windows": 1},
    "samurai": {"samurai": 1},
}
COLUMNS = ("found", "rules right", "solved", "silently wrong", "false blame")
_MEDIA = {"paper": 4, "app": 4, "document": 2}
_CELL_SIDES = {"killer": (48, 72), "samurai": (28, 48)}  # in pixels
_PUZZLES, _PLAYED, _SLIPS = 60, 0.35, 0.03


@cache
def _puzzle(kind: str, number: int) -> tuple[Rules, list[int], list[int]]:
    dice = Dice(f"benchmark {kind} puzzle {number}")
    if kind == "samurai":
        return ordinary(SAMURAI), *proper_samurai(dice, dice.randint(105, 165))
    fewest = dice.choice([0, 0, 0, 20]) if kind == "killer" else dice.randint(20, 32)
    while True:
        rules, clues, solution = proper_variant(dice, CLASSIC, [kind], fewest)
        if fewest or not any(clues):  # Most published killers have no clue.
            return rules, clues, solution


def render(kind: str, seed: str) -> tuple[Pixels, Content, list[int]]:
    """Return a careful photo or a screenshot, perhaps half solved, its content and its solution."""
    dice = Dice(f"benchmark {kind} {seed}", held_out=True)
    rules, clues, solution = _puzzle(kind, dice.randrange(_PUZZLES))
    share = dice.uniform(0.1, 0.7) if dice.chance(_PLAYED) else 0
    entries = [
        (value % 9 + 1 if dice.chance(_SLIPS) else value) * (not clue and dice.chance(share))
        for clue, value in zip(clues, solution, strict=True)
    ]
    content = Content(rules.shape, clues, entries, variant=dice.weighted(KINDS[kind]), rules=rules)
    cell = dice.uniform(*_CELL_SIDES.get(kind, (36, 56)))
    picture = variant_picture(dice, content, dice.weighted(_MEDIA), cell, careful=True, room=1.3)
    return picture.pixels, content, solution


def judge(kind: str, seed: str) -> Counter[str]:
    pixels, content, solution = render(kind, seed)
    if not (reading := next((each for each in sudokulens.read(pixels) if each.main), None)):
        return Counter()
    is_solved, is_right = reading.status == "solved", reading.solution == text_of(solution, SYMBOLS)
    blamed = map(reading.shape.cell_named, sudokulens.check(reading).mistakes)
    return Counter({
        "found": 1,
        "rules right": reading.all_rules == content.rules,
        "solved": is_solved and is_right,
        "silently wrong": is_solved and not is_right,
        "false blame": any(content.entries[cell] in (0, solution[cell]) for cell in blamed),
    })  # fmt: skip


if __name__ == "__main__":
    tabulate(__doc__, judge, KINDS, COLUMNS, pictures=300)
