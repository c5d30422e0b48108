"""Finds the few places that a fish could rule out, so that fish are looked for only there.

A fish argues from one digit alone. So it can't rule out a place that belongs to some way of putting
the digit once in every block of the board (a *template*). Most digits have no other places.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache

from sudokulens.tutor.layout import Layout

_MOST_TRIES = 1000  # for one place's template. Only a large board's search may need more.


@lru_cache(maxsize=512)  # Most steps leave most digits alone.
def possible_targets(layout: Layout, places: int) -> int:
    """Return those of a digit's places on one board for which no template is found."""
    blocks = [some for block in layout.blocks if (some := places & layout.houses[block])]
    blocks.sort(key=int.bit_count)
    peers, untried, targets = layout.peers, places, 0
    while untried:
        start = untried & -untried
        template = _template(peers, blocks, places & ~peers[start.bit_length() - 1])
        targets |= start & ~template
        untried &= ~(start | template)
    return targets


def _template(peers: Sequence[int], blocks: list[int], places: int) -> int:
    """Return one of these places in each block, such that no two see each other, or else 0."""
    stack = [(0, places)]
    for _ in range(_MOST_TRIES):
        if not stack:
            break
        first, left = stack.pop()
        for index in range(first, len(blocks)):
            if not (choices := blocks[index] & left):
                break
            cell = choices.bit_length() - 1
            if choices != 1 << cell:
                stack.append((index, left ^ 1 << cell))
            left &= ~peers[cell]
        else:
            return left
    return 0
