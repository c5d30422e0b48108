"""The sets of symbols that a board may be written in, and how well its cells fit each."""

from __future__ import annotations

from dataclasses import dataclass
from functools import lru_cache
from string import ascii_uppercase

import numpy as np

from sudokulens.puzzle.board import SYMBOLS
from sudokulens.vision.arrays import Floats

# In the order of the board network's output.
ALPHABET_KINDS = ("numbers", "1 to G", "0 to F", "first letters", "word")
# A glyph of the alphabet takes in those of its lookalikes that the alphabet lacks.
_LOOKALIKES = {
    "0": "Oo", "O": "0", "o": "0", "1": "Il", "I": "1l", "l": "1I", "g": "89", "b": "6", "B": "8",
}  # fmt: skip
_OTHER_CASE = 0.5  # how much a letter counts in the case that the board doesn't use


@dataclass(frozen=True)
class Alphabet:
    """`glyphs` are as the picture shows them, in capitals, and `symbols` as they are reported."""

    glyphs: tuple[str, ...]
    symbols: str
    is_known: bool = True  # False if a word puzzle shows one of its letters nowhere.


def possible_alphabets(glyphs: list[str], values: Floats, size: int) -> list[Alphabet | None]:
    """Return an alphabet for each of `ALPHABET_KINDS`, or None where this board can't have it.

    `values` are the probabilities of empty and of every glyph (cells x (1 + glyphs)).
    """
    from_one, from_zero, letters = SYMBOLS[:size], "0" + SYMBOLS[: size - 1], ascii_uppercase[:size]

    def is_shown(*shapes: str) -> bool:
        return bool(values[:, [1 + glyphs.index(shape) for shape in shapes]].sum() > 0.5)

    # Where nothing tells the two apart, a 16x16 board counts from 0, and a smaller one from 1.
    may_count_from_one = size > 9 and (size < 16 or is_shown("G", "g"))
    may_count_from_zero = size > 9 and (size == 16 or is_shown("0", "O", "o"))
    return [
        Alphabet(tuple(map(str, range(1, size + 1))), from_one),
        Alphabet(tuple(from_one), from_one) if may_count_from_one else None,
        Alphabet(tuple(from_zero), from_zero) if may_count_from_zero else None,
        Alphabet(tuple(letters), letters),
        _word(glyphs, values, size),
    ]


def symbol_shares(alphabet: Alphabet, glyphs: list[str], values: Floats) -> Floats:
    """Return the probability of each of the alphabet's symbols (cells x size).

    It leaves out empty and the other glyphs, so a row may add up to less than 1.
    """
    # The case matters, since a capital I and a small l look alike.
    small = tuple(glyph.lower() for glyph in alphabet.glyphs)
    cases = dict.fromkeys([alphabet.glyphs, small])
    by_case = [values[:, 1:] @ _symbols_of_glyphs(shown, tuple(glyphs)) for shown in cases]
    return np.asarray(max(by_case, key=np.sum))


def with_zeros_as_blanks(glyphs: list[str], values: Floats, size: int) -> Floats:
    """Return `values` with the zeros as empty cells, if there are more than a symbol can have."""
    zeros = [1 + glyphs.index(glyph) for glyph in "0O"]
    if values[:, zeros].sum() <= size + 2:
        return values
    values = values.copy()
    values[:, 0] += values[:, zeros].sum(axis=1)
    values[:, zeros] = 0
    return values


def _word(glyphs: list[str], values: Floats, size: int) -> Alphabet | None:
    """Return the board's commonest letters as an alphabet, if they differ from A, B, C."""
    totals = symbol_shares(Alphabet(tuple(ascii_uppercase), ascii_uppercase), glyphs, values)
    shown = dict(zip(ascii_uppercase, totals.sum(axis=0).tolist(), strict=True))
    word = sorted(sorted(shown, key=shown.__getitem__)[-size:])
    if sum(shown[letter] > 0.5 for letter in set(word) - set(ascii_uppercase[:size])) < 2:
        return None  # One odd letter among A, B, C is a misreading.
    return Alphabet(tuple(word), "".join(word), min(shown[letter] for letter in word) > 0.5)


@lru_cache(maxsize=64)
def _symbols_of_glyphs(shown: tuple[str, ...], glyphs: tuple[str, ...]) -> Floats:
    """Return how much each glyph counts for each of the `shown` ones (glyphs x shown)."""
    table = np.array([[glyph == own for own in shown] for glyph in glyphs], float)
    lookalikes = [(other, own, 1.0) for own in shown for other in _LOOKALIKES.get(own, "")]
    # Players write capitals, whatever the print.
    in_other_case = [(own.swapcase(), own, _OTHER_CASE) for own in shown]
    for other, own, share in lookalikes + in_other_case:
        if not table[glyphs.index(other)].any():
            table[glyphs.index(other), shown.index(own)] = share
    return table
