"""Takes clues away from a full board, for as long as it stays a proper puzzle."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence

from sudokulens.puzzle.rules import CLASSIC_RULES, Rules
from sudokulens.solvers.engine import native, search
from sudokulens.solvers.interrupts import poll

_BAND_GUESSES = 20_000  # No proper puzzle needs this many.
_AS_DIGITS = bytes.maketrans(bytes(range(10)), b".123456789")


def is_proper(rules: Rules, clues: Sequence[int], budget: int | None = None) -> bool:
    """Return whether `budget` guesses, or else the usual number, prove exactly one solution."""
    if native and budget is None and rules is CLASSIC_RULES:  # The search by bands is faster.
        line = bytes(clues).translate(_AS_DIGITS).decode()
        return native.count_lines([line], 2, _BAND_GUESSES, poll)[1] == [1]
    return search(rules, clues, budget=budget).only_solution is not None


def thinned(
    clues: Sequence[int],
    groups: Iterable[Sequence[int]],
    will_do: Callable[[Sequence[int]], bool],
    fewest: int = 0,
) -> list[int]:
    """Return the clues, less each group of cells in turn without which they still `will_do`.

    It stops once no more than `fewest` are left. An empty cell is 0.
    """
    kept = bytearray(clues)
    for cells in groups:
        if fewest and len(kept) - kept.count(0) <= fewest:
            break
        trial = kept.copy()
        for cell in cells:
            trial[cell] = 0
        if will_do(trial):
            kept = trial
    return list(kept)
