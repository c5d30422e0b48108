"""The ways to fill a sum's cells from their candidates.

A *combination* is a set of different digits, as a mask. A set of combinations is a mask in turn,
whose bit c stands for combination c. So one shift adds a digit to all of them at once.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from sudokulens.tutor.layout import Layout, bits, union
from sudokulens.tutor.sums import Sum

ANY = -1  # the set of all combinations


class Fillings(NamedTuple):
    """What the ways to fill a sum have between them. Only if its cells all differ is more known."""

    unused: int  # the candidates of its cells that none of them uses
    combinations: int = 0
    possible: int = 0  # the digits of any of those combinations
    required: int = 0  # the digits of all of them


def fillings(layout: Layout, each: Sum, candidates: int, allowed: int = ANY) -> Fillings:
    """Return what the fillings from these candidates have. `allowed` limits their combinations."""
    own = candidates & layout.any_digit_at(each.added | each.subtracted)
    return _fillings(layout, each.added, each.subtracted, each.total, own, allowed)


def combinations_with(size: int, digit: int) -> int:
    """Return the set of the combinations that have this digit."""
    return ~_tables(size).without[digit]


class _Tables(NamedTuple):
    without: list[int]  # for each digit, the combinations that lack it
    making: dict[int, int]  # for each total, the combinations that make it


@cache
def _tables(size: int) -> _Tables:
    without, making, every = list[int](), {0: 1}, 1
    for digit in range(size):
        shift = 1 << digit
        without = [*(some | some << shift for some in without), every]
        every |= every << shift
        for total, some in list(making.items()):
            making[total + digit + 1] = making.get(total + digit + 1, 0) | some << shift
    return _Tables(without, making)


@lru_cache(maxsize=2_000)
def _options_of(layout: Layout, candidates: int) -> list[tuple[int, int, int]]:
    """Return each candidate's bit, its digit's bit, and the combinations without that digit."""
    without = _tables(layout.size).without
    digits = [(each, each // layout.cell_count) for each in bits(candidates)]
    return [(1 << each, 1 << digit, without[digit]) for each, digit in digits]


class _Part:
    """Cells that all see each other, and the combinations that their candidates can form."""

    def __init__(self, layout: Layout, cells: int, candidates: int) -> None:
        self._making = _tables(layout.size).making
        self._options = [
            _options_of(layout, candidates & layout.cell_truths[c]) for c in bits(cells)
        ]
        self._before = [1]  # What the first n cells can form. No cell forms the empty combination.
        for options in self._options:
            so_far, longer = self._before[-1], 0
            for _, shift, without in options:
                longer |= (so_far & without) << shift
            self._before.append(longer)

    def totals(self) -> list[int]:
        """Return the totals that it can make."""
        return [total for total, some in self._making.items() if some & self._before[-1]]

    def making(self, totals: Sequence[int]) -> int:
        """Return its combinations that make one of these totals."""
        return union([self._making.get(total, 0) for total in totals]) & self._before[-1]

    def used_by(self, combinations: int) -> int:
        """Return the candidates that some arrangement of these combinations uses."""
        used = 0
        for options, before in zip(self._options[::-1], self._before[-2::-1], strict=True):
            shorter = 0
            for candidate, shift, without in options:
                if rest := combinations >> shift & without & before:
                    shorter |= rest
                    used |= candidate
            combinations = shorter
        return used


_part = lru_cache(maxsize=256)(_Part)  # Many sums share one.


@lru_cache(maxsize=20_000)  # Most steps leave most sums alone.
def _fillings(
    layout: Layout, added: int, subtracted: int, total: int, candidates: int, allowed: int
) -> Fillings:
    signs = [(cells, 1) for cells in _seeing_each_other(layout, added)]
    signs += [(cells, -1) for cells in _seeing_each_other(layout, subtracted)]
    parts = [(_part(layout, c, candidates & layout.any_digit_at(c)), sign) for c, sign in signs]
    if len(parts) > 1:
        return Fillings(candidates & ~_used_by_several(parts, total))
    [(part, _)] = parts
    found, without = part.making([total]) & allowed, _tables(layout.size).without
    return Fillings(
        candidates & ~part.used_by(found),
        found,
        possible=sum(1 << digit for digit, some in enumerate(without) if found & ~some),
        required=sum(1 << digit for digit, some in enumerate(without) if not found & some),
    )


def _used_by_several(parts: list[tuple[_Part, int]], total: int) -> int:
    """Return the candidates with which parts, each added or subtracted, can make the total.

    Cells of different parts are free to be alike, even if they see each other. That only keeps more
    candidates.
    """
    totals = [[sign * each for each in part.totals()] for part, sign in parts]
    used = 0
    for index, (part, sign) in enumerate(parts):
        rests = {total}
        for others in totals[:index] + totals[index + 1 :]:
            rests = {rest - other for rest in rests for other in others}
        used |= part.used_by(part.making([sign * each for each in totals[index] if each in rests]))
    return used


@lru_cache(maxsize=2_000)
def _seeing_each_other(layout: Layout, cells: int) -> list[int]:
    """Return the cells in a few parts, in each of which they all see each other."""
    parts: list[int] = []
    while cells:
        if all(cells & ~layout.peers[cell] == 1 << cell for cell in bits(cells)):
            return [*parts, cells]  # They may do so through several groups.
        parts.append(max([cells & group for group in layout.groups], key=int.bit_count))
        cells ^= parts[-1]
    return parts
