"""Forcing chains, which start from each candidate of a cell, or of a digit in a house."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from functools import partial, reduce
from itertools import islice
from operator import and_

from sudokulens.tutor.finding import Finding, Link, rating_for_length, shortest_first
from sudokulens.tutor.layout import bits, lowest_bit, union
from sudokulens.tutor.position import Position
from sudokulens.tutor.techniques.links import StrongLink, describe_link, strong_links

_MOST_COMPARED = 12  # of the findings that are as deep as each other
Branch = tuple[int, list[StrongLink]]  # A candidate, and the links that follow if it holds.


def forcing_chains(position: Position) -> Iterator[Finding]:
    """Yield the candidates that every candidate of some truth rules out, the nearest first.

    One of the truth's candidates is true, and the chain from that one makes the target false.
    Truths of two candidates are left to the alternating chains.
    """
    conflicts, leaving = position.layout.conflicts, defaultdict(list)
    for link in strong_links(position):
        if not link.is_grouped:
            leaving[lowest_bit(link.start)].append(link)
    starts = union(1 << start for start in leaving)
    onward = {
        each: [
            (lowest_bit(link.end), link)
            for s in bits(conflicts[each] & starts)
            for link in leaving[s]
        ]
        for each in bits(position.candidates)
    }
    wide = {
        truth: list(bits(left)) for truth, left in position.truths.items() if left.bit_count() > 2
    }
    reach, known = {each: conflicts[each] & position.candidates for each in onward}, 0
    while True:
        further = {
            each: union([reach[end] for end, _ in links]) | reach[each]
            for each, links in onward.items()
        }
        if further == reach:
            return
        reach = further
        common = {t: reduce(and_, [reach[each] for each in some]) for t, some in wide.items()}
        new = [(truth, target) for truth, hit in common.items() for target in bits(hit & ~known)]
        known |= union(common.values())
        findings = (_finding(position, onward, truth, target) for truth, target in new)
        while some := shortest_first(islice(findings, _MOST_COMPARED)):
            yield from some


def _finding(
    position: Position, onward: dict[int, list[tuple[int, StrongLink]]], truth: int, target: int
) -> Finding:
    """Return the finding with a shortest chain from each of the truth's candidates to `target`."""
    conflicts = position.layout.conflicts
    branches = [
        _branch(onward, each, conflicts[target]) for each in bits(truth & position.candidates)
    ]
    ends = [chain[-1].end if chain else 1 << start for start, chain in branches]
    links = []
    for start, chain in branches:
        for before, link in zip([1 << start, *(link.end for link in chain)], chain, strict=False):
            links += [Link(before, link.start, False), Link(link.start, link.end, True)]
    nodes = len(links) + 2 * len(branches)
    return Finding(
        tuple(dict.fromkeys([truth, *(link.truth for _, chain in branches for link in chain)])),
        position.layout.ruled_out_by(union(ends)),
        partial(_describe, truth, branches),
        links=tuple(dict.fromkeys(links)),
        length=nodes,
        extra_rating=rating_for_length(nodes - 2),
    )


def _branch(onward: dict[int, list[tuple[int, StrongLink]]], start: int, goals: int) -> Branch:
    """Return a shortest chain by which `start` makes one of `goals` true. There must be one."""
    paths, queue = {start: list[StrongLink]()}, [start]
    for each in queue:
        if goals >> each & 1:
            break
        for end, link in onward[each]:
            if end not in paths:
                paths[end] = [*paths[each], link]
                queue.append(end)
    return start, paths[each]


def _describe(truth: int, branches: list[Branch], position: Position) -> str:
    layout, left = position.layout, truth & position.candidates
    if truth in layout.house_truths:
        digit, house = layout.house_truths[truth]
        where = position.cell_names(layout.cells_with(digit, left), "or")
        words = [f"In {position.name_of(house)}, {position.symbols[digit]} goes in {where}."]
    else:
        digits = position.digit_names(position.digits_in(layout.cells_of(left)), "or")
        words = [f"{position.cell_name(lowest_bit(left))} is {digits}."]
    ends = []
    for start, chain in branches:
        told = [
            f"{position.clause(k.start, False)}, so {describe_link(k, position)}" for k in chain
        ]
        words += [f"If {position.clause(1 << start)}, then {'; then '.join(told)}."] if told else []
        ends.append(position.clause(chain[-1].end if chain else 1 << start))
    return " ".join([*words, f"So {' or '.join(dict.fromkeys(ends))}."])
