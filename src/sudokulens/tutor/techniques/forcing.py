"""Forcing chains, which start from each candidate of a cell, or of a digit in a house."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from functools import partial, reduce
from itertools import islice
from operator import and_

from sudokulens.tutor.finding import Finding, Link, Stage, rating_for_length, shortest_first
from sudokulens.tutor.layout import bits, lowest_bit, union
from sudokulens.tutor.position import Position
from sudokulens.tutor.techniques import eureka
from sudokulens.tutor.techniques.chain_wording import describe_link, in_order
from sudokulens.tutor.techniques.links import StrongLink, strong_links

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
    hops = [
        (Link(before, link.start, False), Link(link.start, link.end, True))
        for start, chain in branches
        for before, link in zip([1 << start, *(link.end for link in chain)], chain, strict=False)
    ]
    (links, told), nodes = in_order(hops), 2 * len(hops) + 2 * len(branches)
    return Finding(
        tuple(dict.fromkeys([truth, *(link.truth for _, chain in branches for link in chain)])),
        position.layout.ruled_out_by(union(_ends(branches))),
        partial(_summary, truth, branches),
        links=links,
        length=nodes,
        extra_rating=rating_for_length(nodes - 2),
        stages=partial(_stages, truth, branches, told),
        eureka=partial(eureka.branches_text, branches),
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


def _ends(branches: list[Branch]) -> list[int]:
    """Return the candidates, each as a mask, that the branches end in."""
    return list(dict.fromkeys(chain[-1].end if chain else 1 << start for start, chain in branches))


def _cases(truth: int, position: Position) -> str:
    """Return the sentence that lists the truth's candidates."""
    layout, left = position.layout, truth & position.candidates
    if truth in layout.house_truths:
        digit, house = layout.house_truths[truth]
        where = position.cell_names(layout.cells_with(digit, left), "or")
        return f"In {position.name_of(house)}, {position.symbols[digit]} goes in {where}."
    digits = position.digit_names(position.digits_in(layout.cells_of(left)), "or")
    return f"{position.cell_name(lowest_bit(left))} is {digits}."


def _either(branches: list[Branch], position: Position) -> str:
    return " or ".join(map(position.clause, _ends(branches)))


def _summary(truth: int, branches: list[Branch], position: Position) -> str:
    return f"{_cases(truth, position)} Follow each case, and {_either(branches, position)}."


def _stages(truth: int, branches: list[Branch], told: list[int], position: Position) -> list[Stage]:
    """`told` has, for each strong link of each branch in turn, how many arrows end with it."""
    texts = []
    for start, chain in branches:
        for index, link in enumerate(chain):
            opening = "Then" if index else f"If {position.clause(1 << start)}, then"
            lost = position.clause(link.start, False)
            texts.append(f"{opening} {lost}, so {describe_link(link, position)}.")
    ending = f"So {_either(branches, position)}. What is ruled out in every case is false."
    return [
        Stage(_cases(truth, position), 0),
        *map(Stage, texts, told),
        Stage(ending, max([0, *told])),
    ]
