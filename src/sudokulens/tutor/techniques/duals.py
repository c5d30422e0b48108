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


def duals(position: Position, name: str) -> Iterator[Finding]:
    """Yield pairs of the pattern `name`, "2-String Kite" or "Empty Rectangle", in one step.

    Two kites are dual if they have the same inner ends. Two Empty Rectangles are, if they have the
    same box and the same outer end, and each removes the inner end of the other's line. There, the
    box may have just two places. Each of the two chains holds by itself.
    """
    layout, is_kite = position.layout, name == "2-String Kite"
    alike: dict[tuple[int, int], list[Chain]] = {}
    for named, (line, other) in two_link_chains(position):
        if is_kite and named == name:
            shared = min(line.end, other.start), max(line.end, other.start)
        elif not is_kite and other.house in layout.blocks and not line.is_grouped:
            shared = line.start, other.truth
        else:
            continue
        if not is_loop(layout, (line, other)):
            alike.setdefault(shared, []).append((line, other))
    describe = pattern_wording.dual_kite if is_kite else pattern_wording.dual_empty_rectangle
    for one, other_chain in (pair for chains in alike.values() for pair in combinations(chains, 2)):
        first, second = chain_finding(position, one), chain_finding(position, other_chain)
        if is_kite:
            is_dual = len({*first.truths, *second.truths}) == 4
        else:
            is_dual = bool(first.targets & other_chain[0].end and second.targets & one[0].end)
        targets = first.targets | second.targets
        adds_to_both = all(
            targets & ~each.targets & position.candidates for each in (first, second)
        )
        if is_dual and adds_to_both:
            truths = tuple(dict.fromkeys(first.truths + second.truths))
            yield Finding(
                truths,
                targets,
                partial(describe, one, other_chain),
                links=_without_repeats(first, second),
                length=len(truths),
                eureka=partial(_eureka, one, other_chain),
            )


def _without_repeats(first: Finding, second: Finding) -> tuple[Link, ...]:
    """Return the links of both, but only once one that they share in either direction."""
    drawn = {link.start | link.end for link in first.links}
    return (*first.links, *(link for link in second.links if link.start | link.end not in drawn))


def _eureka(one: Chain, other: Chain, position: Position) -> str:
    return "; ".join(eureka.chain_text(chain, False, position) for chain in (one, other))
