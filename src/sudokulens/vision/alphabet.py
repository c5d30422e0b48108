"""Works out which set of symbols a board is written in."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from string import ascii_uppercase

import numpy as np

from sudokulens.puzzle.board import SYMBOLS
from sudokulens.vision.arrays import Floats

_LOOKALIKES = (("0", "O"), ("O", "0"), ("1", "I"), ("I", "1"), ("1", "L"), ("G", "8"), ("G", "9"))
_COMMON, _RARITY = tuple("123456789"), 8  # Other glyphs are the rarer in training.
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
    zeros_are_blanks = totals["0"] + totals["O"] > size + 2

    def within(alphabet: Alphabet) -> Floats:
        shares = values[:, [0, *(columns[glyph] for glyph in alphabet.glyphs)]]
        for ours, other in _LOOKALIKES:
            if ours in alphabet.glyphs and other not in alphabet.glyphs:
                shares[:, alphabet.glyphs.index(ours) + 1] += values[:, columns[other]]
        if zeros_are_blanks and not {"0", "O"} & set(alphabet.glyphs):
            shares[:, 0] += values[:, columns["0"]] + values[:, columns["O"]]
        return shares

    hidden = np.maximum(1 - values.sum(axis=1), 0)
    best: tuple[float, Alphabet, Floats] | None = None
    for prior, alphabet in _candidates(size, totals):
        if best and best[0] > prior:  # Even a perfect fit would lose.
            break
        shares = within(alphabet)
        score = prior + float(np.log(shares.sum(axis=1) + hidden + _STRAY).sum())
        if not best or score > best[0]:
            best = score, alphabet, shares
    assert best
    _, alphabet, shares = best
    if rare := [n for n, glyph in enumerate(alphabet.glyphs, 1) if glyph not in _COMMON]:
        # The networks expect digits, but on this board a g is as likely as a 9.
        before = shares[:, 1:].sum(axis=1, keepdims=True)
        shares[:, rare] *= _RARITY
        shares[:, 1:] *= before / (shares[:, 1:].sum(axis=1, keepdims=True) + 1e-30)
    return alphabet, shares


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
