"""Lists the sets of rules that a picture may show and that a puzzle can have, the likeliest first.

Regions have as many cells as there are symbols. A cage is connected and has one sum, which its
cells can make, and the sums of cages that cover the board total what its rows do. A reading takes
one option from every part of the rules: the regions, each further house, and each cage's sum.
"""

from __future__ import annotations

import heapq
import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache, cached_property, lru_cache
from itertools import count
from typing import NamedTuple

import numpy as np

from sudokulens.puzzle import houses
from sudokulens.puzzle.combinations import sums_possible
from sudokulens.puzzle.errors import InputError
from sudokulens.puzzle.rule_checks import checked
from sudokulens.puzzle.rules import Cage, Rules, ordinary
from sudokulens.puzzle.shape import Shape
from sudokulens.vision.arrays import Floats, sigmoid
from sudokulens.vision.rules.evidence import JIGSAW, RuleEvidence
from sudokulens.vision.rules.partitions import Group, likeliest_partitions

_MOST_PARTITIONS = 40  # into regions, and into cages
_LEAST_LEGIBLE = 1e-6  # that every sum is as it looks. Below it, no search would end the doubt.
_FAINTEST_SUM = 1e-4  # a value's probability, over that of the cage's likeliest
_STRAY_SUM = 1e-5  # the least probability of any value of a sum, and of a diagonal or the windows
_HIDDEN_SUM = 0.02  # the prior that a cage shows no sum
_NEARLY_ALL = 0.93  # of the cells. If so many seem to be in cages, all are.
_FAINT_JIGSAW = 1e-3  # a probability, below which no regions are looked for
# What the possible edges weigh together, and the possible sums. Below it, they are something else.
_LEAST_EDGES_FIT, _LEAST_SUMS_FIT = 1e-9, 1e-7


class Option(NamedTuple):
    """One way to read a part of the rules. `total` is what its sums add to the board's."""

    weight: float
    total: int = 0
    cages: tuple[Cage, ...] = ()
    regions: tuple[Group, ...] = ()
    house: str | None = None  # one of `DIAGONALS`, or "windows"


class Combinations:
    """The choices of one option from each part whose totals add up to `total`."""

    def __init__(self, parts: Sequence[Sequence[Option]], total: int = 0) -> None:
        self._parts, self._total = parts, total
        # By part and by total: the most that the parts from there on can weigh, and all they do.
        self._most = np.zeros((len(parts) + 1, total + 1))
        self._most[-1, 0] = 1
        weight = self._most[-1].copy()
        for index in reversed(range(len(parts))):
            later, weight = weight, np.zeros(total + 1)
            for option in (each for each in parts[index] if each.total <= total):
                room, most = total + 1 - option.total, self._most[index, option.total :]
                np.maximum(most, option.weight * self._most[index + 1, :room], out=most)
                weight[option.total :] += option.weight * later[:room]
        self.weight = float(weight[total])

    def __iter__(self) -> Iterator[tuple[float, tuple[Option, ...]]]:
        """Yield each choice with its weight, the heaviest first. It is an A* search."""
        order = count()  # So that options are never compared.
        heap: list[tuple[float, int, float, int, tuple[Option, ...]]] = [(0, 0, 1, self._total, ())]
        while heap:
            _, _, weight, left, chosen = heapq.heappop(heap)
            if len(chosen) == len(self._parts):
                yield weight, chosen
                continue
            for option in self._parts[len(chosen)]:
                rest, now = left - option.total, weight * option.weight
                if rest >= 0 and (bound := now * self._most[len(chosen) + 1, rest]) > 0:
                    heapq.heappush(heap, (-bound, -next(order), now, rest, (*chosen, option)))


class RuleReadings:
    """The readings of one board's rules. There are none if its regions or cages make no sense."""

    def __init__(self, shape: Shape, seen: RuleEvidence) -> None:
        self._shape, self._seen = shape, seen
        self.covers_the_board = seen.is_killer and np.mean(seen.caged > 0) >= _NEARLY_ALL
        self._sum_chances = cache(self._sum_chances_of)
        self._regions = self._region_options()
        self._by_cages = self._combinations()
        self._weight = sum(each.weight for each in self._by_cages)

    @property
    def has_regions(self) -> bool:
        """Whether the boxes, or some regions, fit what was seen."""
        return bool(self._regions)

    def __bool__(self) -> bool:
        return self._weight > _LEAST_SUMS_FIT

    def __iter__(self) -> Iterator[tuple[Rules, float]]:
        """Yield each reading with its share of the weight of them all."""
        in_order = heapq.merge(*self._by_cages, key=lambda each: -each[0])
        for weight, options in in_order if self else ():
            # Some cages may happen to cover the board, and then with the wrong total.
            with suppress(InputError):
                yield self._rules_of(options), weight / self._weight

    @cached_property
    def likeliest(self) -> Rules:
        """The first reading or, if there is none, that of the houses alone, as far as they go."""
        for rules, _ in self:
            return rules
        parts = [self._regions or [Option(1)], *self._house_options()]
        return self._rules_of([max(part, key=lambda option: option.weight) for part in parts])

    def _rules_of(self, options: Sequence[Option]) -> Rules:
        regions = [region for option in options for region in option.regions]
        label_of = {cell: label for label, region in enumerate(regions) for cell in region}
        named = [option.house for option in options]
        return checked(
            self._shape,
            regions=[label_of[cell] for cell in sorted(label_of)] or None,
            diagonals=[way for way in houses.DIAGONALS if way in named],
            windows="windows" in named,
            cages=[cage for option in options for cage in option.cages],
        )

    def _combinations(self) -> list[Combinations]:
        """Return the readings that go with each likely way to cut the board into cages."""
        parts, seen, shape = [self._regions, *self._house_options()], self._seen, self._shape
        if not seen.is_killer:
            return [Combinations(parts)]
        if seen.sums[seen.has_sum > 0].max(axis=1).sum() < math.log(_LEAST_LEGIBLE):
            return []
        total = ordinary(shape).house_total * shape.size if self.covers_the_board else 0
        partitions = likeliest_partitions(shape, seen.cage_edges, self._fit_of_cage)
        if (fit := sum(weight for weight, _ in partitions)) <= _LEAST_EDGES_FIT:
            return []
        return [
            Combinations([[Option(weight / fit)], *parts, *map(self._cage_options, groups)], total)
            for weight, groups in partitions[:_MOST_PARTITIONS]
        ]

    def _house_options(self) -> list[list[Option]]:
        chances = sigmoid(self._seen.houses).clip(_STRAY_SUM, 1 - _STRAY_SUM).tolist()
        named = zip((*houses.DIAGONALS, "windows"), chances, strict=True)
        return [[Option(chance, house=name), Option(1 - chance)] for name, chance in named]

    def _region_options(self) -> list[Option]:
        """Return the boxes and the likeliest regions, or nothing if a jigsaw makes no sense."""
        shape, is_jigsaw = self._shape, float(sigmoid(self._seen.kinds)[JIGSAW])
        if is_jigsaw < _FAINT_JIGSAW:
            return [Option(1)]
        layouts = likeliest_partitions(shape, self._seen.region_edges, self._fit_of_region)
        if (total := sum(weight for weight, _ in layouts)) <= _LEAST_EDGES_FIT:
            return [] if self._seen.is_jigsaw else [Option(1)]
        if self._seen.is_jigsaw:  # One of them holds, however faint its edges.
            layouts = [each._replace(weight=each.weight / total) for each in layouts]
        boxes = sorted(box.cells for box in houses.boxes(shape))
        as_boxes = max([1 - is_jigsaw, *(weight for weight, cut in layouts if cut == boxes)])
        options = (
            Option(weight * is_jigsaw, regions=tuple(regions))
            for weight, regions in layouts[:_MOST_PARTITIONS]
            if regions != boxes
        )
        return [Option(as_boxes), *options]

    def _fit_of_region(self, cells: Group, is_whole: bool) -> float:
        return len(cells) == self._shape.size if is_whole else len(cells) <= self._shape.size

    def _fit_of_cage(self, cells: Group, is_whole: bool) -> float:
        """Return the probability that the cells show one possible sum or, if not whole, no more."""
        if is_whole or len(cells) > self._shape.size:
            return float(self._sum_chances(cells).sum())
        odds = self._odds_of_sum[list(cells)].tolist()
        return float((1 + sum(odds)) / math.prod(1 + each for each in odds))

    def _cage_options(self, cells: Group) -> list[Option]:
        chances = self._sum_chances(cells)
        return [
            Option(
                float(chances[total]),
                total if self.covers_the_board else 0,
                (Cage(total or None, cells),) if total or len(cells) > 1 else (),
            )
            for total in np.flatnonzero(chances > _FAINTEST_SUM * chances.max()).tolist()
        ]

    def _sum_chances_of(self, group: Group) -> Floats:
        """Return, for each value, the probability that these cells are a cage with that sum.

        The value 0 stands for a cage without a sum or, for a lone cell, for no cage.
        """
        cells, possible = list(group), sums_possible(self._shape.size, len(group))
        chances = np.zeros(self._values.shape[1])
        if len(cells) > self._shape.size:
            return chances
        odds = self._odds_of_sum[cells]
        shows_none, values = 1 / (1 + odds).prod(), slice(possible.start, possible.stop)
        chances[values] = shows_none * (odds @ self._values[cells, values])
        if self.covers_the_board:  # The others' total tells a sum that is hidden.
            chances[values] += shows_none * _HIDDEN_SUM / len(possible)
            return chances
        caged = sigmoid(self._seen.caged[cells])
        chances[0] = shows_none * _HIDDEN_SUM
        chances *= caged.prod()
        chances[0] = shows_none * (1 - caged[0]) if len(cells) == 1 else chances[0]
        return chances

    @cached_property
    def _odds_of_sum(self) -> Floats:
        return np.asarray(np.exp(self._seen.has_sum.astype(float)))

    @cached_property
    def _values(self) -> Floats:
        return np.asarray(np.exp(self._seen.sums.astype(float)) + _STRAY_SUM)


@lru_cache(maxsize=4)  # Each step from the sighting to the verdict asks for them.
def readings_of(shape: Shape, seen: RuleEvidence) -> RuleReadings:
    """Return the readings of one board's evidence."""
    return RuleReadings(shape, seen)
