"""Reads boards of every size, alphabet and other sign, in fonts kept out of training."""

from __future__ import annotations

from collections import Counter
from dataclasses import replace

from benchmarks.boards import (
    careful_picture,
    main_reading,
    played_puzzle,
    renamed_puzzle,
    tabulate,
)
from sudokulens import solve
from sudokulens.puzzle.board import digits_of, text_of
from sudokulens.puzzle.shape import DEFAULT_BOXES, shape_of
from training.synthetic.content import Content, alphabet_of
from training.synthetic.dice import Dice
from training.synthetic.other_signs import DRAWINGS

_SIZES = (
    "4 numbers", "6 numbers", "8 numbers", "9 numbers", "9 A-P", "12 numbers", "12 1-G",
    "16 numbers", "16 1-G", "16 0-F", "16 A-P",
)  # fmt: skip
_VARIANTS = tuple(DRAWINGS)  # Those that can be solved only if their clues suffice.
_MEDIA = ("paper", "document", "app")


def judge(kind: str, seed: str) -> Counter[str]:
    dice = Dice(f"benchmark {kind} {seed}", held_out=True)
    if kind in _VARIANTS:
        content = replace(played_puzzle(dice, 0, 0)[0], variant=kind)
        symbols = "123456789"
        answer = solve(text_of(content.clues, symbols)).solution
    else:
        size, alphabet = kind.split()
        box = DEFAULT_BOXES[int(size)]
        shape = shape_of(*(box[::-1] if dice.chance(0.25) else box))
        clues, values = renamed_puzzle(dice, shape)
        content = Content(shape, clues, [0] * len(clues), alphabet_of(dice, alphabet, shape.size))
        symbols = "".join(
            alphabet_of(dice, "1-G" if alphabet == "numbers" else alphabet, shape.size)
        )
        answer = text_of(values, symbols)
    reading = main_reading(careful_picture(dice, content, dice.choice(_MEDIA)))
    if not reading:
        return Counter()
    box_is_right = reading.box == [content.shape.box_rows, content.shape.box_columns]
    is_exact = box_is_right and digits_of(reading) == text_of(content.clues, symbols)
    return Counter({
        "found": 1,
        "exact": is_exact,
        "without correction": is_exact and not reading.corrected,
        "solved": reading.status == "solved",
        "extra rules named": bool(reading.rule_signs or reading.rules),
        "silently wrong": reading.status == "solved" and reading.solution != answer,
    })  # fmt: skip


if __name__ == "__main__":
    columns = (
        "found",
        "exact",
        "without correction",
        "solved",
        "extra rules named",
        "silently wrong",
    )
    tabulate(__doc__, judge, _SIZES + _VARIANTS, columns, pictures=200)
