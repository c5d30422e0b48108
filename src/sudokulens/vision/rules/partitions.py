"""Cuts a board into regions or cages, in every way that the edges' probabilities allow."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np

from sudokulens.puzzle.shape import Shape
from sudokulens.vision.arrays import Floats, sigmoid
from sudokulens.vision.likeliest import readings_in_order
from sudokulens.vision.rules.evidence import edges_of

Group = tuple[int, ...]  # cells, in order
_MOST_TRIES = 150  # for one zone


class Zone(NamedTuple):
    """Cells that sure edges fence in, so that they can be cut up without regard to the others."""

    pieces: list[Group]  # Each surely lies within one region or cage.
    borders: dict[tuple[int, int], float]  # by two pieces' indexes: the logit that they are apart

    def partitions(self) -> Iterator[tuple[float, list[Group]]]:
        """Yield each way to join the pieces into groups, with its probability, the likely first."""
        if not self.borders:
            yield 1.0, self.pieces
            return
        apart, seen = sigmoid(np.array(list(self.borders.values()))), set()
        chances = np.column_stack([1 - apart, apart])
        for choice, _ in islice(readings_in_order(chances), _MOST_TRIES):
            joined = (
                pair for pair, is_apart in zip(self.borders, choice, strict=True) if not is_apart
            )
            labels = components(len(self.pieces), joined)
            if tuple(labels) not in seen:
                seen.add(tuple(labels))
                # A border within a group counts as none, whatever was chosen for it.
                are_apart = [int(labels[one] != labels[other]) for one, other in self.borders]
                members = ([c for n in each for c in self.pieces[n]] for each in groups_of(labels))
                probability = float(chances[np.arange(len(apart)), are_apart].prod())
                yield probability, [tuple(sorted(cells)) for cells in members]


def zones(shape: Shape, logits: Floats, sure: float) -> list[Zone]:
    """Return the zones of a board whose edges have these logits. One beyond `sure` is settled."""
    edges = edges_of(shape)
    labels = components(shape.cell_count, edges[logits < -sure].tolist())
    pieces, borders = groups_of(labels), defaultdict[tuple[int, int], float](float)
    for (first, second), logit in zip(edges.tolist(), logits.tolist(), strict=True):
        if (one := labels[first]) != (other := labels[second]):
            borders[min(one, other), max(one, other)] += logit
    zone_of = components(len(pieces), (pair for pair, logit in borders.items() if logit < sure))
    members = groups_of(zone_of)
    found = [Zone([pieces[index] for index in each], {}) for each in members]
    for (one, other), logit in borders.items():
        if (zone := zone_of[one]) == zone_of[other]:
            found[zone].borders[members[zone].index(one), members[zone].index(other)] = logit
    return found


def as_seen(shape: Shape, logits: Floats) -> list[int]:
    """Return a label for each cell, if every edge is what it more likely is."""
    return components(shape.cell_count, edges_of(shape)[logits < 0].tolist())


def components(count: int, links: Iterable[Iterable[int]]) -> list[int]:
    """Return a label for each of `count` items, the same for linked ones, from 0 in order."""
    parents = list(range(count))

    def root(item: int) -> int:
        while parents[item] != item:
            parents[item] = parents[parents[item]]
            item = parents[item]
        return item

    for one, other in links:
        parents[root(one)] = root(other)
    labels: dict[int, int] = {}
    return [labels.setdefault(root(item), len(labels)) for item in range(count)]


def groups_of(labels: list[int]) -> list[Group]:
    """Return the items that have each label. The labels are as `components` gives them."""
    groups: list[list[int]] = [[] for _ in range(max(labels) + 1)]
    for item, label in enumerate(labels):
        groups[label].append(item)
    return list(map(tuple, groups))
