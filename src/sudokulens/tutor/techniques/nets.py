"""Forcing nets: a candidate is false if the singles that it forces leave some truth nothing."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from itertools import islice

from sudokulens.tutor.finding import Finding, Link, for_length, shortest_first
from sudokulens.tutor.layout import bits, first, union
from sudokulens.tutor.position import Position

_MOST_COMPARED = 16  # of the nets that are as deep as each other


def nets(position: Position, one_digit: bool) -> Iterator[Finding]:
    truths = position.truths
    if one_digit:
        truths = {t: left for t, left in truths.items() if t in position.layout.unit_truths}
    for refuted in _refuted_by_depth(position.alive, list(truths.values())):
        findings = (_net(position, truths, each, one_digit) for each in bits(refuted))
        while some := shortest_first(islice(findings, _MOST_COMPARED)):
            yield from some


def _refuted_by_depth(alive: int, truths: list[int]) -> Iterator[int]:
    """Supposes every candidate at once: each keeps a bit for the suppositions that settle it."""
    members = [list(bits(truth)) for truth in truths]
    true = {each: 1 << each for each in bits(alive)}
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
                possible = alive ^ false[each]
                twice |= once & possible
                once |= possible
            broken |= alive ^ once
            for each in some:
                true[each] |= once & ~(twice | false[each])
        yield broken & ~refuted
        refuted |= broken
        if not any(
            (now ^ then) & ~refuted for now, then in zip(true.values(), before, strict=True)
        ):
            return


def _net(position: Position, truths: dict[int, int], start: int, one_digit: bool) -> Finding:
    """Follows one supposition, and keeps only the singles that its contradiction needs."""
    layout, scope = position.layout, position.alive
    if one_digit:
        scope &= layout.on(start // layout.count, layout.every_cell)
    forced, fresh, left = {start: 0}, [start], scope  # Each single, with the truth that forces it.
    truths = {truth: held for truth, held in truths.items() if held & scope}
    while True:
        left &= ~union(layout.conflicts[each] for each in fresh)
        narrow = [(truth, now) for truth in truths if not (now := truth & left) & now - 1]
        if broken := [truth for truth, now in narrow if not now]:
            break
        fresh = []
        for truth, now in narrow:
            del truths[truth]
            if first(now) not in forced:
                forced[first(now)] = truth
                fresh.append(first(now))
    proofs = [(truth, *_proof(position, forced, truth)) for truth in broken[:4]]
    truth, needed, links = min(proofs, key=lambda proof: len(proof[2]))
    singles = [(each, why) for each, why in forced.items() if each in needed and why]
    return Finding(
        (*(why for _, why in singles), truth),
        1 << start,
        partial(_tell, start, singles, truth),
        links=tuple(links),
        length=len(links),
        harder=for_length(len(links)),
    )


def _proof(position: Position, forced: dict[int, int], broken: int) -> tuple[set[int], list[Link]]:
    conflicts, needed, links = position.layout.conflicts, set(), []
    waiting = [(broken, 0)]
    for truth, kept in waiting:
        for lost in bits(truth & position.alive & ~kept):
            cause = next(each for each in forced if conflicts[each] >> lost & 1)
            links += [Link(1 << lost, kept, True)] * bool(kept) + [
                Link(1 << cause, 1 << lost, False)
            ]
            if cause not in needed:
                needed.add(cause)
                waiting.append((forced[cause], 1 << cause))
    return needed, list(dict.fromkeys(reversed(links)))


def _tell(start: int, singles: list[tuple[int, int]], broken: int, position: Position) -> str:
    in_units, words = position.layout.unit_truths, [f"Suppose {position.holds(1 << start)}."]
    for each, truth in singles:
        symbol, cell = position.symbol(each), position.cell(each)
        if truth in in_units:
            words.append(
                f"Then in {position.unit(in_units[truth][1])}, {symbol} fits only in {cell}."
            )
        else:
            words.append(f"Then {cell} can only be {symbol}.")
    if broken in in_units:
        digit, unit = in_units[broken]
        end = f"{position.unit(unit)} no place for {position.symbols[digit]}"
    else:
        end = f"{position.cell(first(broken))} no candidate"
    return " ".join([*words, f"That leaves {end}."])
