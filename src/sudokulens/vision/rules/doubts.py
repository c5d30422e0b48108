"""Names the edges and sums that a reading of the rules is unsure of."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import cycle
from string import ascii_letters

import numpy as np

from sudokulens.puzzle.combinations import sums_possible
from sudokulens.puzzle.results import UnsureRule
from sudokulens.puzzle.rules import Cage, Rules
from sudokulens.puzzle.wording import listed
from sudokulens.vision.arrays import Floats, sigmoid
from sudokulens.vision.rules.evidence import RuleEvidence, edges_of
from sudokulens.vision.rules.partitions import groups_as_seen

_DOUBTFUL_BELOW = 0.9  # a probability
_MOST_NAMED = 8


def draft_of(rules: Rules, seen: RuleEvidence) -> Rules:
    """Return `rules` with the regions and cages as they look, even if no puzzle can have them."""
    shape, regions = rules.shape, rules.regions
    if seen.is_jigsaw and not regions:
        named = zip(cycle(ascii_letters.swapcase()), groups_as_seen(shape, seen.region_edges))
        letter_of = {cell: letter for letter, cells in named for cell in cells}
        regions = "".join(letter_of[cell] for cell in sorted(letter_of))
    cages = []
    for cells in groups_as_seen(shape, seen.cage_edges) if seen.is_killer else ():
        corner = _cell_with_sum(seen, cells)
        total = int(seen.sums[corner].argmax()) if seen.has_sum[corner] > 0 else 0
        cages += [Cage(total or None, cells)] if total or seen.caged[corner] > 0 else []
    return replace(rules, regions=regions, cages=tuple(cages))


def unsure_rules(
    rules: Rules, seen: RuleEvidence, at_least: int = 0, rival: Rules | None = None
) -> list[UnsureRule]:
    """Return the doubtful edges and sums, the least sure first, and those that `rival` disputes."""
    statements = sorted(_statements(rules, seen), key=lambda pair: pair[0])
    agreed = {each["fix"] for _, each in _statements(rival or rules, seen)}
    doubted = [
        each for sure, each in statements if sure < _DOUBTFUL_BELOW or each["fix"] not in agreed
    ]
    return doubted or [each for _, each in statements[:at_least]]


def in_words(unsure: Sequence[UnsureRule]) -> str:
    """Return a list such as "the sum in r1c1 and the cages' edge between r2c3 and r2c4"."""
    names = [
        f"the sum in {each['cells'][0]}"
        if each["kind"] == "sum"
        else f"whether {listed(each['cells'])} share a {each['kind']}"
        for each in unsure
    ]
    if len(names) > _MOST_NAMED + 1:
        names[_MOST_NAMED:] = [f"{len(names) - _MOST_NAMED} more"]
    return listed(names)


def _statements(rules: Rules, seen: RuleEvidence) -> Iterator[tuple[float, UnsureRule]]:
    """Yield all that the rules say of edges and sums, each with its probability in the picture."""
    cells = range(rules.shape.cell_count)
    if rules.regions:
        yield from _edges(rules, "region", list(rules.regions), seen.region_edges)
    if not rules.cages:
        return
    owners = [rules.cage_of[cell].cells[0] if cell in rules.cage_of else cell for cell in cells]
    yield from _edges(rules, "cage", owners, seen.cage_edges)
    totals = {_cell_with_sum(seen, cage.cells): cage.sum for cage in rules.cages}
    for cell, shown in enumerate(sigmoid(seen.has_sum).tolist()):
        name, total = rules.shape.cell_name(cell), totals.get(cell)
        sureness = shown * float(np.exp(seen.sums[cell, total])) if total else 1 - shown
        if cell in totals and not total and (seen.caged > 0).all():
            sureness = 0  # Where cages cover the board, each has a sum.
        if total and total not in sums_possible(rules.shape.size, len(rules.cage_of[cell].cells)):
            sureness = 0
        yield sureness, UnsureRule(kind="sum", cells=[name], fix=f"{name}={total or '.'}s")


def _edges(
    rules: Rules, kind: str, owners: Sequence[object], logits: Floats
) -> Iterator[tuple[float, UnsureRule]]:
    for pair, apart in zip(edges_of(rules.shape).tolist(), sigmoid(logits).tolist(), strict=True):
        names, divides = list(map(rules.shape.cell_name, pair)), owners[pair[0]] != owners[pair[1]]
        fix = f"{('/' if divides else '+').join(names)}={kind}"
        yield apart if divides else 1 - apart, UnsureRule(kind=kind, cells=names, fix=fix)


def _cell_with_sum(seen: RuleEvidence, cells: Sequence[int]) -> int:
    """Return the cell that likeliest shows the sum of these or, if none does, the first."""
    best = max(cells, key=lambda cell: seen.has_sum[cell])
    return best if seen.has_sum[best] > 0 else cells[0]
