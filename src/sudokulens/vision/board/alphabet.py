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
# The logarithms of the priors, against the digits from 1 and against capitals.
_RARER_HEXADECIMAL, _FIRST_LETTERS, _WORD, _SMALL_LETTERS = -1.0, -6.0, -12.0, -1.0
_OTHER_CASE = 0.5  # how much a letter counts in the case that the board doesn't use
_STRAY = 1e-4  # The most that one cell can say against an alphabet.


@dataclass(frozen=True)
class Alphabet:
    """`glyphs` are as the picture shows them, and `symbols` as they are reported."""

    glyphs: tuple[str, ...]
    symbols: str
    is_known: bool = True  # False if a word puzzle shows one of its letters nowhere.


def choose_alphabet(glyphs: list[str], values: Floats, size: int) -> tuple[Alphabet, Floats]:
    """Return the likeliest alphabet, and the probabilities of empty and of each of its symbols.

    `values` are those of empty and of every glyph (cells x (1 + glyphs)). The result
    (cells x (1 + size)) leaves the other glyphs out, so a row may add up to less.
    """
    columns = {glyph: column for column, glyph in enumerate(glyphs, 1)}
    totals = dict(zip(glyphs, values[:, 1:].sum(axis=0).tolist(), strict=True))
    for letter in ascii_uppercase:
        totals[letter] += totals[letter.lower()]
    zeros_are_blanks = totals["0"] + totals["O"] > size + 2  # more than a symbol can appear
    hidden = np.maximum(1 - values.sum(axis=1), 0)
    best: tuple[float, Alphabet, Floats] | None = None
    for prior, alphabet in _possible_alphabets(size, totals):
        if best and best[0] > prior:  # Even a perfect fit would lose.
            break
        small = tuple(glyph.lower() for glyph in alphabet.glyphs)
        # Digits have no small form, so there the second key replaces the first.
        for shown, case_prior in ({small: _SMALL_LETTERS} | {alphabet.glyphs: 0}).items():
            shares = _restricted_to(shown, values, columns, zeros_are_blanks)
            score = prior + case_prior + float(np.log(shares.sum(axis=1) + hidden + _STRAY).sum())
            if not best or score > best[0]:
                best = score, alphabet, shares
    assert best
    return best[1:]


def _restricted_to(
    shown: tuple[str, ...], values: Floats, columns: dict[str, int], zeros_are_blanks: bool
) -> Floats:
    """Return the probabilities of empty and of each `shown` glyph, with its lookalikes' added."""
    shares = values[:, [0, *(columns[glyph] for glyph in shown)]]
    taken = set(shown)
    for value, glyph in enumerate(shown, 1):
        for other in _LOOKALIKES.get(glyph, ""):
            if other not in taken:
                shares[:, value] += values[:, columns[other]]
                taken.add(other)
    for value, glyph in enumerate(shown, 1):
        if glyph.swapcase() not in taken:  # Players write capitals, whatever the print.
            shares[:, value] += _OTHER_CASE * values[:, columns[glyph.swapcase()]]
    if zeros_are_blanks and not {"0", "O", "o"} & set(shown):
        shares[:, 0] += values[:, columns["0"]] + values[:, columns["O"]]
    return shares


def _possible_alphabets(size: int, totals: dict[str, float]) -> Iterator[tuple[float, Alphabet]]:
    """Yield the logarithm of each alphabet's prior, and the alphabet, the commonest first.

    `totals` has how many times each glyph is expected to be on the board.
    """
    yield 0, Alphabet(tuple(map(str, range(1, size + 1))), SYMBOLS[:size])
    if size > 9:
        from_one, from_zero = SYMBOLS[:size], "0" + SYMBOLS[: size - 1]
        first, second = (from_zero, from_one) if size == 16 else (from_one, from_zero)
        yield 0, Alphabet(tuple(first), first)
        yield _RARER_HEXADECIMAL, Alphabet(tuple(second), second)
    yield _FIRST_LETTERS, Alphabet(tuple(ascii_uppercase[:size]), ascii_uppercase[:size])
    shown = {letter: totals[letter] for letter in ascii_uppercase}
    shown["O"] += totals["0"]
    shown["I"] += totals["1"]
    word = sorted(sorted(shown, key=shown.__getitem__)[-size:])
    if len(set(word) - set(ascii_uppercase[:size])) < 2:
        return  # One odd letter among A, B, C is a misreading.
    shows_every_letter = min(shown[letter] for letter in word) > 0.5
    yield _WORD, Alphabet(tuple(word), "".join(word), shows_every_letter)
