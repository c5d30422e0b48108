"""Dual patterns: two chains of two links that share a part, and so are seen together."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from itertools import combinations

from sudokulens.tutor.finding import Finding, Link
from sudokulens.tutor.position import Position
from sudokulens.tutor.techniques import eureka, pattern_wording
from sudokulens.tutor.techniques.chains import two_link_chains
from sudokulens.tutor.techniques.links import Chain, chain_finding, is_loop


def duals(position: Position, name: str) -> list[Finding]:
    """Return pairs of the pattern `name`, "2-String Kite" or "Empty Rectangle", in one step.

    Each of the two chains holds by itself, and removes something that the other doesn't.
    """
    is_kite, found = name == "2-String Kite", []
    describe = pattern_wording.dual_kite if is_kite else pattern_wording.dual_empty_rectangle
    for one, other in _kites(position) if is_kite else _empty_rectangles(position):
        if is_loop(position.layout, one) or is_loop(position.layout, other):
            continue
        first, second = chain_finding(position, one), chain_finding(position, other)
        targets = first.targets | second.targets
        if all(targets & ~each.targets & position.candidates for each in (first, second)):
            truths = tuple(dict.fromkeys(first.truths + second.truths))
            finding = Finding(
                truths,
                targets,
                partial(describe, one, other),
                links=_without_repeats(first, second),
                length=len(truths),
                eureka=partial(_eureka, one, other),
            )
            found.append(finding)
    return found


def _kites(position: Position) -> Iterator[tuple[Chain, Chain]]:
    """Yield two kites with their inner ends in the same cells, on other lines or another digit."""
    kites = [chain for name, chain in two_link_chains(position) if name == "2-String Kite"]
    cells_of = position.layout.cells_of
    knotted = [(kite, {cells_of(kite[0].end), cells_of(kite[1].start)}) for kite in kites]
    for (one, knot), (other, also) in combinations(knotted, 2):
        if knot == also and len({link.truth for link in (*one, *other)}) == 4:
            yield one, other


def _empty_rectangles(position: Position) -> Iterator[tuple[Chain, Chain]]:
    """Yield two Empty Rectangles that go through the same two arms in opposite directions.

    The box may have just two places. The cell where the arms cross may count with either.
    """
    blocks, chains = position.layout.blocks, (chain for _, chain in two_link_chains(position))
    houses = position.layout.rules.houses
    bent = [
        (line, box)
        for line, box in chains
        if box.house in blocks and houses[line.house or 0].is_line and not line.is_grouped
    ]
    for (line, box), (other_line, other_box) in combinations(bent, 2):
        is_reversed = box.truth == other_box.truth and (box.start ^ other_box.end).bit_count() <= 1
        if is_reversed and line.truth != other_line.truth:
            yield (line, box), (other_line, other_box)


def _without_repeats(first: Finding, second: Finding) -> tuple[Link, ...]:
    """Return the links of both, but only once one that they share in either direction."""
    drawn = {link.start | link.end for link in first.links}
    return (*first.links, *(link for link in second.links if link.start | link.end not in drawn))


def _eureka(one: Chain, other: Chain, position: Position) -> str:
    return "; ".join(eureka.chain_text(chain, False, position) for chain in (one, other))
