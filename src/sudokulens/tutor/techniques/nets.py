"""Forcing nets, which suppose one candidate and follow the singles that it forces."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from itertools import islice

from sudokulens.tutor.finding import Finding, Link, rating_for_length, shortest_first
from sudokulens.tutor.layout import bits, lowest_bit, union
from sudokulens.tutor.position import Position

_MOST_COMPARED = 16  # of the nets that are as deep as each other
_MOST_PROOFS = 4  # of one net's contradictions, from which the shortest is taken


def nets(position: Position, one_digit: bool) -> Iterator[Finding]:
    """Yield the candidates that lead to a contradiction, those that need the fewest rounds first.

    Every single follows from the supposition. If they leave a cell no candidate, or a house no
    place for a digit, the supposition was false. With `one_digit` (Nishio), only its own digit is
    followed.
    """
    truths = position.truths
    if one_digit:
        truths = {t: left for t, left in truths.items() if t in position.layout.house_truths}
    for refuted in _refuted_by_depth(position.candidates, list(truths.values())):
        findings = (_net(position, truths, each, one_digit) for each in bits(refuted))
        while some := shortest_first(islice(findings, _MOST_COMPARED)):
            yield from some


def _refuted_by_depth(candidates: int, truths: list[int]) -> Iterator[int]:
    """Yield, for each round of singles, the candidates that it newly shows to be false.

    All candidates are supposed at once. `true[c]` and `false[c]` are the masks of the suppositions
    under which candidate c is known to be true, and false.
    """
    members = [list(bits(truth)) for truth in truths]
    true = {each: 1 << each for each in bits(candidates)}
    false, refuted = dict.fromkeys(true, 0), 0
    while True:
        for some in members:
            once = twice = 0
            for each in some:
                twice |= once & true[each]
                once |= true[each]
            for each in some:
                false[each] |= twice | once & ~true[each]
        before, broken = list(true.values()), 0
        for some in members:
            once = twice = 0
            for each in some:
                possible = candidates ^ false[each]
                twice |= once & possible
                once |= possible
            broken |= candidates ^ once
            for each in some:
                true[each] |= once & ~(twice | false[each])
        yield broken & ~refuted
        refuted |= broken
        if not any(
            (now ^ then) & ~refuted for now, then in zip(true.values(), before, strict=True)
        ):
            return


def _net(position: Position, truths: dict[int, int], start: int, one_digit: bool) -> Finding:
    """Return the finding that refutes `start`, with only the singles that it needs."""
    layout, scope = position.layout, position.candidates
    if one_digit:
        scope &= layout.digit_at(start // layout.cell_count, layout.every_cell)
    forced, fresh, left = {start: 0}, [start], scope  # Each single, with the truth that forces it.
    truths = {truth: held for truth, held in truths.items() if held & scope}
    while True:
        left &= ~union(layout.conflicts[each] for each in fresh)
        narrow = [(truth, now) for truth in truths if (now := truth & left).bit_count() <= 1]
        if broken := [truth for truth, now in narrow if not now]:
            break
        fresh = []
        for truth, now in narrow:
            del truths[truth]
            if lowest_bit(now) not in forced:
                forced[lowest_bit(now)] = truth
                fresh.append(lowest_bit(now))
    proofs = [(truth, *_proof(position, forced, truth)) for truth in broken[:_MOST_PROOFS]]
    truth, needed, links = min(proofs, key=lambda proof: len(proof[2]))
    singles = [(each, why) for each, why in forced.items() if each in needed and why]
    return Finding(
        (*(why for _, why in singles), truth),
        1 << start,
        partial(_describe, start, singles, truth),
        links=tuple(links),
        length=len(links),
        extra_rating=rating_for_length(len(links)),
    )


def _proof(position: Position, forced: dict[int, int], broken: int) -> tuple[set[int], list[Link]]:
    """Return the forced singles that leave the truth `broken` no candidate, and their links."""
    conflicts, needed, links = position.layout.conflicts, set(), []
    waiting = [(broken, 0)]
    for truth, kept in waiting:
        for lost in bits(truth & position.candidates & ~kept):
            cause = next(each for each in forced if conflicts[each] >> lost & 1)
            if kept:
                links.append(Link(1 << lost, kept, True))
            links.append(Link(1 << cause, 1 << lost, False))
            if cause not in needed:
                needed.add(cause)
                waiting.append((forced[cause], 1 << cause))
    return needed, list(dict.fromkeys(reversed(links)))


def describe_single(single: int, truth: int, position: Position) -> str:
    """Return the sentence for a candidate that is the last of its truth."""
    symbol, cell = position.symbol(single), position.cell_name(single)
    if in_house := position.layout.house_truths.get(truth):
        return f"Then in {position.name_of(in_house[1])}, {symbol} fits only in {cell}."
    return f"Then {cell} can only be {symbol}."


def describe_without(truth: int, position: Position) -> str:
    """Return the sentence for a truth that has lost its last candidate."""
    if in_house := position.layout.house_truths.get(truth):
        digit, house = in_house
        return f"That leaves {position.name_of(house)} no place for {position.symbols[digit]}."
    return f"That leaves {position.cell_name(lowest_bit(truth))} no candidate."


def _describe(start: int, singles: list[tuple[int, int]], broken: int, position: Position) -> str:
    words = [f"Suppose {position.clause(1 << start)}."]
    words += [describe_single(each, truth, position) for each, truth in singles]
    return " ".join([*words, describe_without(broken, position)])
