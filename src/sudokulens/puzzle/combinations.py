"""The sets of different values that make a sum. Value v is bit v - 1 of a set's mask."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache


def mask_of_values(values: Iterable[int]) -> int:
    """Return the mask that has each of these values, which count from 1."""
    return sum(1 << value - 1 for value in set(values))


def values_in_mask(mask: int) -> tuple[int, ...]:
    """Return the values of a mask, the lowest first."""
    return tuple(bit + 1 for bit in range(mask.bit_length()) if mask >> bit & 1)


def sums_possible(size: int, count: int) -> range:
    """Return the sums that `count` different values from 1 to `size` can make."""
    least = count * (count + 1) // 2
    return range(least, least + count * (size - count) + 1)


@cache
def combinations_for(size: int, count: int, total: int) -> tuple[int, ...]:
    """Return the masks, in order, of `count` different values up to `size` whose sum is `total`."""
    if count > size or total not in sums_possible(size, count):
        return ()
    if count == 0:
        return (0,)
    with_highest = combinations_for(size - 1, count - 1, total - size)
    return combinations_for(size - 1, count, total) + tuple(m | 1 << size - 1 for m in with_highest)
