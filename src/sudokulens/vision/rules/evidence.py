"""What a picture says of a board's rules, before the solver has any say."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, fields, replace
from functools import cache

import numpy as np

from sudokulens.puzzle import houses
from sudokulens.puzzle.errors import InputError
from sudokulens.puzzle.fixes import EdgeFix, RuleFix, SumFix
from sudokulens.puzzle.shape import Shape
from sudokulens.vision.arrays import Floats, Integers, Mask
from sudokulens.vision.rules.network import HIGHEST_SUM, OTHER_SIGNS

CERTAIN = 60.0  # the logit of what a user has stated
JIGSAW, KILLER = range(2)
_FAINT = -3.0  # a logit


@dataclass(frozen=True, eq=False)
class RuleEvidence:
    """Logits, so that those of several frames can be averaged. An edge is a row of `edges_of`."""

    kinds: Floats  # 2: that it is a JIGSAW, and a KILLER
    houses: Floats  # 3: that it has each diagonal, and the windows
    other_signs: Floats  # one for each of `OTHER_SIGNS`
    region_edges: Floats  # edges: that two regions meet there
    cage_edges: Floats  # edges: that the two cells are not in one cage
    caged: Floats  # cells: that it is in a cage
    has_sum: Floats  # cells: that its cage's sum is printed there
    sums: Floats  # cells x (HIGHEST_SUM + 1): the log-probability of each value, if it is

    @property
    def is_jigsaw(self) -> bool:
        return bool(self.kinds[JIGSAW] > 0)

    @property
    def is_killer(self) -> bool:
        return bool(self.kinds[KILLER] > 0)

    @property
    def unknown_signs(self) -> list[str]:
        """The signs that it has of rules which can't be solved here."""
        return [
            name for name, logit in zip(OTHER_SIGNS, self.other_signs, strict=True) if logit > 0
        ]

    @property
    def faint_sign(self) -> str | None:
        """The likeliest of the other signs and of irregular boxes, if it is worth a mention."""
        logits = [*self.other_signs, self.kinds[JIGSAW]]
        logit, name = max(zip(logits, [*OTHER_SIGNS, "irregular boxes"], strict=True))
        return f"what may be {name}" if logit > _FAINT else None

    def fixed(self, shape: Shape, fixes: Iterable[RuleFix]) -> RuleEvidence:
        """Return a copy in which each fixed sum and edge is certain."""
        new = replace(self, **{each.name: getattr(self, each.name).copy() for each in fields(self)})
        for fix in fixes:
            if isinstance(fix, SumFix):
                new._fix_sum(shape.cell_named(fix.cell_name), fix.total)
            else:
                new._fix_edge(shape, fix)
        return new

    def _fix_sum(self, cell: int, total: int | None) -> None:
        self.has_sum[cell] = -CERTAIN if total is None else CERTAIN
        if total is not None:
            if not 1 <= total <= HIGHEST_SUM:
                raise InputError(f"A sum in a picture is from 1 to {HIGHEST_SUM}, not {total}.")
            self.kinds[KILLER] = self.caged[cell] = CERTAIN
            self.sums[cell] = -CERTAIN * (np.arange(HIGHEST_SUM + 1) != total)

    def _fix_edge(self, shape: Shape, fix: EdgeFix) -> None:
        edge = edges_of(shape).tolist().index(sorted(fix.cells_on(shape)))
        self.kinds[KILLER if fix.kind == "cage" else JIGSAW] = CERTAIN
        edges = self.cage_edges if fix.kind == "cage" else self.region_edges
        edges[edge] = CERTAIN if fix.divides else -CERTAIN


@cache
def edges_of(shape: Shape) -> Integers:
    """Return the two cells at each edge (edges x 2): those side by side, then those stacked."""
    pairs = [(cell, other) for cell, near in enumerate(shape.neighbours) for other in near]
    forward = [(cell, other) for cell, other in pairs if other > cell]
    return np.array(sorted(forward, key=lambda pair: pair[1] - pair[0] > 1))


@cache
def house_masks(shape: Shape) -> Mask:
    """Return which cells lie on each diagonal, and which in a window (3 x cells)."""
    groups = [houses.diagonals(shape, (way,)) for way in houses.DIAGONALS] + [houses.windows(shape)]
    masks = np.zeros((len(groups), shape.cell_count), bool)
    for mask, group in zip(masks, groups, strict=True):
        mask[[cell for house in group for cell in house.cells]] = True
    return masks
