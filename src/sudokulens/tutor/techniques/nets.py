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

    Every single follows from the supposition. If they leave a cell no candidate, or a unit no place
    for a digit, the supposition was false. With `one_digit` (Nishio), only its own digit is
    followed.
    """
    truths = position.truths
    if one_digit:
        truths = {t: left for t, left in truths.items() if t in position.layout.unit_truths}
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


def _describe(start: int, singles: list[tuple[int, int]], broken: int, position: Position) -> str:
    in_units, words = position.layout.unit_truths, [f"Suppose {position.clause(1 << start)}."]
    for each, truth in singles:
        symbol, cell = position.symbol(each), position.cell_name(each)
        if truth in in_units:
            words.append(
                f"Then in {position.unit_name(in_units[truth][1])}, {symbol} fits only in {cell}."
            )
        else:
            words.append(f"Then {cell} can only be {symbol}.")
    if broken in in_units:
        digit, unit = in_units[broken]
        end = f"{position.unit_name(unit)} no place for {position.symbols[digit]}"
    else:
        end = f"{position.cell_name(lowest_bit(broken))} no candidate"
    return " ".join([*words, f"That leaves {end}."])
