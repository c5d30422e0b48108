"""What a board holds, before it is drawn."""

from __future__ import annotations

from dataclasses import dataclass
from string import ascii_lowercase, ascii_uppercase

from sudokulens.puzzle.board import SYMBOLS
from sudokulens.puzzle.shape import CLASSIC, Shape, shape_of
from training.labels import NUMBERS
from training.synthetic.dice import Dice
from training.synthetic.puzzles import full_board

VARIANTS = {"killer": 3, "diagonal": 3, "thermo": 3, "arrow": 1, "dots": 1, "jigsaw": 2}
_OTHER_BOXES = {
    (2, 2): 3, (2, 3): 3, (3, 2): 1, (2, 4): 1.5, (4, 2): 0.5, (3, 4): 2, (4, 3): 0.5, (4, 4): 4,
}  # fmt: skip


@dataclass(frozen=True)
class Content:
    """A value for each cell, 0 where there is none. Value n is written as the nth of `alphabet`."""

    shape: Shape
    clues: list[int]
    entries: list[int]
    alphabet: tuple[str, ...] = NUMBERS
    variant: str | None = None
    mixes_fonts: bool = False


def alphabet_of(dice: Dice, kind: str, size: int) -> tuple[str, ...]:
    if kind == "word":
        return tuple(sorted(dice.sample(ascii_uppercase, size)))
    symbols = {"numbers": NUMBERS, "1-G": SYMBOLS, "0-F": "0" + SYMBOLS, "A-P": ascii_uppercase}
    return tuple(symbols[kind][:size])


def practice_sheet(dice: Dice) -> Content:
    """Return a board that is nearly all entries, for the most handwriting from one render."""
    values = full_board(dice, CLASSIC)
    clues = [value if dice.chance(0.15) else 0 for value in values]
    return Content(
        CLASSIC, clues, [value - clue for value, clue in zip(values, clues, strict=True)]
    )


def mixed_font_sheet(dice: Dice) -> Content:
    """Return a board of rare symbols, each in its own font, for the most fonts from one render."""
    letters = (*ascii_uppercase, *ascii_lowercase, *"ABDGIJLabefgggijlpq", *"0123456789")
    alphabet = tuple(dice.sample(letters, len(letters))) if dice.chance(0.75) else NUMBERS
    clues = [dice.randint(1, len(alphabet)) if dice.chance(0.85) else 0 for _ in range(81)]
    return Content(CLASSIC, clues, [0] * 81, alphabet, mixes_fonts=True)


def random_content(dice: Dice, other_sizes: float = 0.2) -> Content:
    """Return a board to train on. It breaks no rule, but need not be a proper puzzle."""
    shape = shape_of(*dice.weighted(_OTHER_BOXES)) if dice.chance(other_sizes) else CLASSIC
    kinds = {"numbers": 1.5, "1-G": 1, "0-F": 1, "A-P": 1.1, "word": 0.2}
    kind = dice.weighted(kinds if shape.size > 9 else {"numbers": 16, "A-P": 1, "word": 1})
    values = full_board(dice, shape)
    printed = 1 if dice.chance(0.08) else dice.uniform(0.22, 0.6)
    variant = dice.weighted(VARIANTS) if shape.size in (6, 9) and dice.chance(0.11) else None
    if variant and dice.chance(0.3):
        printed = dice.uniform(0, 0.2)
    played = dice.uniform(0.1, 1.3) if dice.chance(0.48 if shape.size <= 9 else 0.2) else 0
    clues = [value if dice.chance(printed) else 0 for value in values]
    entries = [
        value if not clue and dice.chance(played) else 0
        for value, clue in zip(values, clues, strict=True)
    ]
    return Content(shape, clues, entries, alphabet_of(dice, kind, shape.size), variant)
