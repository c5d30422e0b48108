"""What a board holds, before it is drawn."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass, replace
from string import ascii_lowercase, ascii_uppercase

from sudokulens.making.solutions import full_board
from sudokulens.puzzle.board import SYMBOLS
from sudokulens.puzzle.rules import Rules
from sudokulens.puzzle.shape import CLASSIC, Shape, shape_of
from training.labels import NUMBERS
from training.synthetic.dice import Dice
from training.synthetic.layouts import cages_over, random_houses

VARIANTS = {
    "killer": 3, "coloured killer": 1, "diagonal": 3, "shaded diagonal": 1.5, "windows": 1,
    "jigsaw": 4, "thermo": 1.2, "arrow": 0.7, "dots": 0.8, "inequalities": 0.4, "odd and even": 0.4,
    "outside clues": 0.4, "lines": 0.5,
}  # fmt: skip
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
    is_full_of_notes: bool = False
    rules: Rules | None = None  # Those that are drawn. `variant` is their style, or other signs.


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


def notes_sheet(dice: Dice) -> Content:
    """Return a board with notes in nearly every cell, for the most of them from one render."""
    values = [value if dice.chance(0.12) else 0 for value in full_board(dice, CLASSIC)]
    entries = [value * (cell % 2) for cell, value in enumerate(values)]
    clues = [value - entry for value, entry in zip(values, entries, strict=True)]
    return Content(CLASSIC, clues, entries, is_full_of_notes=True)


def mixed_font_sheet(dice: Dice) -> Content:
    """Return a board of rare symbols, each in its own font, for the most fonts from one render."""
    letters = (*ascii_uppercase, *ascii_lowercase, *"ABDGIJLabefgggijlpq", *"0123456789")
    alphabet = tuple(dice.sample(letters, len(letters))) if dice.chance(0.75) else NUMBERS
    clues = [dice.randint(1, len(alphabet)) if dice.chance(0.85) else 0 for _ in range(81)]
    return Content(CLASSIC, clues, [0] * 81, alphabet, mixes_fonts=True)


def random_content(dice: Dice, other_sizes: float = 0.2, played: float = 0.48) -> Content:
    """Return a board to train on, which has entries with a chance of `played`.

    Its clues break no ordinary rule, but need not be a proper puzzle.
    """
    shape = shape_of(*dice.weighted(_OTHER_BOXES)) if dice.chance(other_sizes) else CLASSIC
    kinds = {"numbers": 1.5, "1-G": 1, "0-F": 1, "A-P": 1.1, "word": 0.2}
    kind = dice.weighted(kinds if shape.size > 9 else {"numbers": 16, "A-P": 1, "word": 1})
    variant = dice.weighted(VARIANTS) if shape.size in (6, 9) and dice.chance(0.14) else None
    return board_of_kind(dice, shape, variant, played, kind)


def kinds_in(variant: str | None) -> set[str]:
    """Return the rules that one of `VARIANTS` stands for, as layouts.py names them."""
    return {"killer", "jigsaw", "diagonal", "windows"}.intersection((variant or "").split())


def board_of_kind(
    dice: Dice,
    shape: Shape,
    variant: str | None,
    played: float,
    alphabet: str = "numbers",
    also: Collection[str] = (),
) -> Content:
    """Return a board of one of `VARIANTS`, or an ordinary one. It `also` has the rules named."""
    kinds, rules = kinds_in(variant).union(also), None
    values = _jigsaw_values(dice, shape) if "jigsaw" in kinds else full_board(dice, shape)
    if kinds:
        rules = random_houses(dice, shape, kinds)
    if rules and "killer" in kinds:
        share = 1 if dice.chance(0.85) and "killer" in kinds_in(variant) else dice.uniform(0.3, 0.8)
        rules = replace(rules, cages=tuple(cages_over(dice, shape, values, share)))
    is_clue = _clue_pattern(dice, shape, variant)
    clues = [value * shown for value, shown in zip(values, is_clue, strict=True)]
    entries = [0] * len(clues)
    if dice.chance(played if shape.size <= 9 else 0.6 * played):
        empty = [cell for cell, clue in enumerate(clues) if not clue]
        count = dice.randint(1, 5) if dice.chance(0.2) else int(dice.uniform(0.1, 1.2) * len(empty))
        slips = dice.choice([0, 0, 0.03, 0.1])
        for cell in dice.sample(empty, min(count, len(empty))):
            entries[cell] = dice.randint(1, shape.size) if dice.chance(slips) else values[cell]
    return Content(
        shape, clues, entries, alphabet_of(dice, alphabet, shape.size), variant, rules=rules
    )


def _jigsaw_values(dice: Dice, shape: Shape) -> list[int]:
    """Return a full board that, like a jigsaw's, repeats no value in a row or a column only."""
    values, size = full_board(dice, shape), shape.size
    rows, columns = dice.sample(range(size), size), dice.sample(range(size), size)
    return [values[row * size + column] for row in rows for column in columns]


def _clue_pattern(dice: Dice, shape: Shape, variant: str | None) -> list[bool]:
    """Return which cells are clues: about as many as setters give, and often in symmetry."""
    if dice.chance(0.06):  # A printed solution.
        return [True] * shape.cell_count
    share = dice.triangular(0.21, 0.52, 0.33) if shape == CLASSIC else dice.uniform(0.27, 0.6)
    if dice.chance(0.07):  # For children.
        share = dice.uniform(0.5, 0.75)
    if variant and dice.chance(0.7 if "killer" in variant else 0.3):
        share = dice.uniform(0.1, 0.2) if "killer" not in variant else dice.choice([0, 0, 0.1])
    ranks = dice.sample(range(shape.cell_count), shape.cell_count)
    if dice.chance(0.5):
        half = (shape.cell_count + 1) // 2
        pairs = dice.sample(range(half), half)
        ranks = [2 * pairs[min(cell, len(ranks) - 1 - cell)] for cell in range(len(ranks))]
    return [rank < share * shape.cell_count for rank in ranks]
