"""What the sums rule out during a search. Candidates are bit masks, as in propagation.py."""

from __future__ import annotations

from functools import lru_cache, reduce
from operator import or_

from sudokulens.puzzle.combinations import combinations_for
from sudokulens.puzzle.rules import Rules, cells_of_mask
from sudokulens.solvers.sums import Kind, Sum, sums_of

_bits = lru_cache(maxsize=1 << 16)(cells_of_mask)


class SumFilters:
    """Applies a puzzle's sums, each only when one of its cells has changed."""

    def __init__(self, rules: Rules) -> None:
        self._size, self._sees = rules.shape.size, rules.peer_masks
        self.sums = [each for each in sums_of(rules) if each.kind != Kind.NO_TOTAL]
        self._sums_of = [0] * rules.shape.cell_count  # a bit for each of a cell's sums
        for index, each in enumerate(self.sums):
            for cell in each.cells:
                self._sums_of[cell] |= 1 << index
        self.start_from([0] * rules.shape.cell_count)

    def start_from(self, candidates: list[int]) -> None:
        """Take these for candidates from which the sums have nothing more to remove."""
        self._known, self._waiting = candidates.copy(), 0

    def apply(self, candidates: list[int], placed: list[int]) -> Sum | None:
        """Remove candidates until a cell is settled, which joins `placed`, or none can go.

        Return the sum that can't be made, if there is one.
        """
        for cell, (now, known) in enumerate(zip(candidates, self._known, strict=True)):
            if now != known:
                self._known[cell] = now
                self._waiting |= self._sums_of[cell]
        while self._waiting and not placed:
            bit = self._waiting & -self._waiting
            each = self.sums[bit.bit_length() - 1]
            if not self._apply_one(each, candidates, placed):
                return each
            self._waiting &= ~bit  # What it has removed itself gives it nothing new.
        return None

    def _apply_one(self, each: Sum, candidates: list[int], placed: list[int]) -> bool:
        cells = each.cells
        masks = tuple([candidates[cell] for cell in cells])
        if each.kind == Kind.ANY:
            kept = _kept_by_any_sum(self._size, masks, each.added, each.total)
            changes = [*zip(cells, kept, masks, strict=True)][::-1]
            return all(
                new == old or self._keep(candidates, placed, c, new) for c, new, old in changes
            )
        kept, needed = _kept_by_combinations(self._size, masks, each.total)
        for cell, new, old in zip(cells, kept, masks, strict=True):
            if new != old and not self._keep(candidates, placed, cell, new):
                return False
        for symbol in _bits(needed):
            # The cells must hold it, so it leaves every cell that sees all of its places.
            bit, common = 1 << symbol, -1
            for cell in cells:
                if candidates[cell] & bit:
                    common &= self._sees[cell]
            if common < 0:
                return False
            for cell in _bits(common):
                if candidates[cell] & bit and not self._keep(candidates, placed, cell, ~bit):
                    return False
        return True

    def _keep(self, candidates: list[int], placed: list[int], cell: int, kept: int) -> bool:
        """Leave a cell only the candidates in `kept`. Return whether it still has one."""
        left = self._known[cell] = candidates[cell] = candidates[cell] & kept
        if not left & (left - 1):
            placed.append(cell)
        self._waiting |= self._sums_of[cell]
        return left != 0


@lru_cache(maxsize=20_000)
def _kept_by_combinations(
    size: int, masks: tuple[int, ...], total: int
) -> tuple[tuple[int, ...], int]:
    """Return the candidates that different cells keep, and the symbols that the open ones need.

    If they can't make `total`, they keep none. The open cells have lost the settled ones' symbols.
    """
    open_masks = [mask for mask in masks if mask & (mask - 1)]
    total -= sum(mask.bit_length() for mask in masks if not mask & (mask - 1))
    free = reduce(or_, open_masks, 0)
    ways = [way for way in combinations_for(size, len(open_masks), total) if not way & ~free]
    possible, needed = [0] * len(open_masks), -1
    for way in ways:
        if (shares := _shared_out(way, [mask & way for mask in open_masks])) is not None:
            possible = [some | more for some, more in zip(possible, shares, strict=True)]
            needed &= way
    if needed < 0:
        return (0,) * len(masks), 0
    shares_in_turn = iter(possible)
    return tuple(next(shares_in_turn) if mask & (mask - 1) else mask for mask in masks), needed


def _shared_out(combination: int, masks: list[int]) -> list[int] | None:
    """Return the masks of cells that share out a combination, after their singles; or None."""
    done = 0
    while True:
        once = twice = settled = 0
        for mask in masks:
            if not mask & (mask - 1):
                if not mask or settled & mask:
                    return None
                settled |= mask
            twice |= once & mask
            once |= mask
        if once != combination:
            return None
        hidden = once & ~(twice | settled)
        if not hidden and settled == done:
            return masks
        done = settled
        for at, mask in enumerate(masks):
            if mask & hidden:
                masks[at] = mask & hidden
                if masks[at].bit_count() > 1:
                    return None
            elif mask & (mask - 1):
                masks[at] = mask & ~settled


@lru_cache(maxsize=20_000)
def _kept_by_any_sum(size: int, masks: tuple[int, ...], added: int, total: int) -> tuple[int, ...]:
    """Return the candidates with which the first `added` cells, less the others, make `total`.

    Each symbol counts by how far it lies above the least that its cell could contribute. Bit n of
    `reached` says that the cells so far can make n in that way.
    """
    total += (len(masks) - added) * size - added
    steps = [
        [(1 << symbol, symbol if at < added else size - 1 - symbol) for symbol in _bits(mask)]
        for at, mask in enumerate(masks)
    ]
    reached = [1]
    for options in steps:
        further = 0
        for _, step in options:
            further |= reached[-1] << step
        reached.append(further)
    wanted, kept = 1 << total if total >= 0 else 0, [0] * len(masks)
    for at in reversed(range(len(masks))):
        before = 0
        for bit, step in steps[at]:
            if starts := wanted >> step & reached[at]:
                kept[at] |= bit
                before |= starts
        wanted = before
    return tuple(kept)
