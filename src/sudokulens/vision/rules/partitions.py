"""Cuts a board into regions or cages, in the ways that the edges' probabilities make likeliest."""

from __future__ import annotations

import heapq
import math
from collections.abc import Callable, Iterator
from functools import cache
from typing import NamedTuple

import numpy as np

from sudokulens.puzzle.rules import cells_of_mask, mask_of_cells
from sudokulens.puzzle.shape import Shape
from sudokulens.vision.arrays import Floats
from sudokulens.vision.rules.evidence import edges_of

Group = tuple[int, ...]  # cells, in order
# The probability that some cells are a region or a cage or, if they are not whole, part of one.
Fit = Callable[[Group, bool], float]
# A quick search and a thorough one: how many partitions each keeps, and how far behind the best.
_BEAMS = ((40, math.log(1e4)), (160, math.log(1e9)))
_PLAIN = math.log(0.02)  # The quick search will do if its best loses no more than this.


class Partition(NamedTuple):
    weight: float  # the probability of its edges
    groups: list[Group]


class _Partial(NamedTuple):
    """A partition of the first so many cells. Its groups are masks of cells."""

    score: float  # the log-probability of its edges and of all its groups
    edges: float  # that of its edges alone
    groups: tuple[int, ...]


def likeliest_partitions(shape: Shape, logits: Floats, fit: Fit) -> list[Partition]:
    """Return ways to cut the board into connected groups that `fit`, the likeliest first.

    `logits` say of each edge that it parts two groups. It is a beam search, a cell at a time.
    """
    search, as_they_look = _Search(shape, logits, fit), -np.logaddexp(0, -np.abs(logits)).sum()
    for width, reach in _BEAMS:
        found = search.run(width, reach)
        if found and found[0].score > as_they_look + _PLAIN:
            break
    return [
        Partition(math.exp(each.edges), sorted(map(cells_of_mask, each.groups))) for each in found
    ]


class _Search:
    def __init__(self, shape: Shape, logits: Floats, fit: Fit) -> None:
        self._around = list(map(mask_of_cells, shape.neighbours))
        # For each cell, its earlier neighbours, with the log-probabilities of apart and of joined.
        self._earlier: list[list[tuple[int, float, float]]] = [[] for _ in shape.neighbours]
        apart, joined = (-np.logaddexp(0, way * logits.astype(float)) for way in (-1, 1))
        edges = zip(edges_of(shape).tolist(), apart.tolist(), joined.tolist(), strict=True)
        for (first, second), *chances in edges:
            self._earlier[second].append((1 << first, chances[0], chances[1]))
        self._fit = fit
        self._log_fit, self._border = cache(self._log_fit_of), cache(self._border_of)

    def run(self, width: int, reach: float) -> list[_Partial]:
        beam = [_Partial(0, 0, ())]
        for cell in range(len(self._around)):
            grown, best = [], -math.inf
            for start in beam:
                for each in self._with_cell(start, cell, best - reach):
                    grown.append(each)
                    best = max(best, each.score)
            beam = [each for each in heapq.nlargest(width, grown) if each.score > best - reach]
        return beam

    def _with_cell(self, start: _Partial, cell: int, least: float) -> Iterator[_Partial]:
        """Yield each way to add the cell that may score over `least`: alone, or joining groups."""
        earlier = self._earlier[cell]
        beside = [group for group in start.groups if group & self._around[cell]]
        choices = [[], *([group] for group in beside)]
        # Two groups that touch were parted for good, so that no partition is made twice.
        if len(beside) == 2 and not self._border(beside[0]) & beside[1]:
            choices.append(beside)
        for chosen in choices:
            merged, edges = sum(chosen) | 1 << cell, 0.0
            for other, apart, joined in earlier:
                edges += joined if other & merged else apart
            if (score := start.score + edges) <= least:
                continue
            for group in beside:
                score -= self._log_fit(group, False)
            for group in (merged, *(group for group in beside if not group & merged)):
                score += self._log_fit(group, not self._border(group) >> cell + 1)
            if score > least:
                others = (group for group in start.groups if not group & merged)
                yield _Partial(score, start.edges + edges, (*others, merged))

    def _log_fit_of(self, group: int, is_whole: bool) -> float:
        chance = self._fit(cells_of_mask(group), is_whole)
        return math.log(chance) if chance > 0 else -math.inf

    def _border_of(self, group: int) -> int:
        """Return the cells beside any of the group's."""
        border = 0
        for cell in cells_of_mask(group):
            border |= self._around[cell]
        return border


def groups_as_seen(shape: Shape, logits: Floats) -> list[Group]:
    """Return the groups, in order, if every edge is what it more likely is."""
    group_of = [1 << cell for cell in range(shape.cell_count)]
    for one, other in edges_of(shape)[logits < 0].tolist():
        merged = group_of[one] | group_of[other]
        for cell in cells_of_mask(merged):
            group_of[cell] = merged
    return [cells_of_mask(group) for group in dict.fromkeys(group_of)]
