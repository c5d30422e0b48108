"""Reads half-solved boards by writers kept out of training, with a tenth of the entries wrong."""

from __future__ import annotations

from collections import Counter

import sudokulens
from benchmarks.boards import careful_picture, main_reading, played_puzzle, tabulate
from sudokulens.puzzle.board import digits_of
from sudokulens.puzzle.shape import CLASSIC
from training.synthetic.dice import Dice

_COLUMNS = (
    "solved", "right entries", "right, read as written", "right, accused",
    "wrong entries", "wrong, read as written", "wrong, accused", "wrong, in doubt",
)  # fmt: skip


def judge(medium: str, seed: str) -> Counter[str]:
    dice = Dice(f"benchmark entries {medium} {seed}", held_out=True)
    content, solution = played_puzzle(dice, dice.uniform(0.5, 1.2), wrong=0.1)
    tally: Counter[str] = Counter()
    reading = main_reading(careful_picture(dice, content, medium))
    if not reading or reading.size != 9 or reading.status != "solved":
        return tally
    tally["solved"], check = 1, sudokulens.check(reading)
    for cell, entry in enumerate(content.entries):
        if entry:
            kind, name = "right" if entry == solution[cell] else "wrong", CLASSIC.cell_name(cell)
            tally[f"{kind} entries"] += 1
            tally[f"{kind}, read as written"] += digits_of(reading)[cell] == str(entry)
            tally[f"{kind}, accused"] += name in check.mistakes
            tally[f"{kind}, in doubt"] += name in check.uncertain
    return tally


if __name__ == "__main__":
    tabulate(__doc__, judge, ["paper"], _COLUMNS, pictures=300)
