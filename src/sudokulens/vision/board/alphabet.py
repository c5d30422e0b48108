"""Works out which set of symbols a board is written in."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from string import ascii_uppercase

import numpy as np

from sudokulens.puzzle.board import SYMBOLS
from sudokulens.vision.arrays import Floats

# A glyph of the alphabet takes in those of its lookalikes that the alphabet lacks.
_LOOKALIKES = {
    "0": "Oo", "O": "0", "o": "0", "1": "Il", "I": "1l", "l": "1I", "g": "89", "b": "6", "B": "8",
}  # fmt: skip
_SMALL_LETTERS = -1.0  # the logarithm of their prior
_OTHER_CASE = 0.5
_STRAY = 1e-4  # The most that one cell can say against an alphabet.


@dataclass(frozen=True)
class Alphabet:
    """`glyphs` are as the picture shows them, and `symbols` as they are reported."""

    glyphs: tuple[str, ...]
    symbols: str
    is_known: bool = True  # False if a word puzzle shows one of its letters nowhere.


def choose_alphabet(glyphs: list[str], values: Floats, size: int) -> tuple[Alphabet, Floats]:
    """The likeliest alphabet, and `values` with a column for empty and for each of its symbols."""
    columns = {glyph: column for column, glyph in enumerate(glyphs, 1)}
    totals = dict(zip(glyphs, values[:, 1:].sum(axis=0).tolist(), strict=True))
    for letter in ascii_uppercase:
        totals[letter] += totals[letter.lower()]
    zeros_are_blanks = totals["0"] + totals["O"] > size + 2

    def within(shown: tuple[str, ...]) -> Floats:
        shares = values[:, [0, *(columns[glyph] for glyph in shown)]]
        taken = set(shown)
        for share, glyph in enumerate(shown, 1):
            for other in set(_LOOKALIKES.get(glyph, "")) - taken:
                shares[:, share] += values[:, columns[other]]
                taken.add(other)
        for share, glyph in enumerate(shown, 1):
            if glyph.swapcase() not in taken:  # Players write capitals, whatever the print.
                shares[:, share] += _OTHER_CASE * values[:, columns[glyph.swapcase()]]
        if zeros_are_blanks and not {"0", "O", "o"} & set(shown):
            shares[:, 0] += values[:, columns["0"]] + values[:, columns["O"]]
        return shares

    hidden = np.maximum(1 - values.sum(axis=1), 0)
    best: tuple[float, Alphabet, Floats] | None = None
    for prior, alphabet in _candidates(size, totals):
        if best and best[0] > prior:  # Even a perfect fit would lose.
            break
        small = tuple(glyph.lower() for glyph in alphabet.glyphs)
        for shown, case_prior in ({small: _SMALL_LETTERS} | {alphabet.glyphs: 0}).items():
            shares = within(shown)
            score = prior + case_prior + float(np.log(shares.sum(axis=1) + hidden + _STRAY).sum())
            if not best or score > best[0]:
                best = score, alphabet, shares
    assert best
    return best[1:]


def _candidates(size: int, totals: dict[str, float]) -> Iterator[tuple[float, Alphabet]]:
    """Each with the logarithm of its prior, the commonest first."""
    yield 0, Alphabet(tuple(map(str, range(1, size + 1))), SYMBOLS[:size])
    if size > 9:
        from_one, from_zero = SYMBOLS[:size], "0" + SYMBOLS[: size - 1]
        first, second = (from_zero, from_one) if size == 16 else (from_one, from_zero)
        yield 0, Alphabet(tuple(first), first)
        yield -1, Alphabet(tuple(second), second)
    yield -6, Alphabet(tuple(ascii_uppercase[:size]), ascii_uppercase[:size])
    shown = {letter: totals[letter] for letter in ascii_uppercase}
    shown["O"] += totals["0"]
    shown["I"] += totals["1"]
    word = sorted(sorted(shown, key=shown.__getitem__)[-size:])
    if len(set(word) - set(ascii_uppercase[:size])) < 2:
        return  # One odd letter among A, B, C is a misreading.
    yield -12, Alphabet(tuple(word), "".join(word), min(shown[letter] for letter in word) > 0.5)
