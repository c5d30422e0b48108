"""Forcing nets, which suppose one candidate and follow the singles that it forces."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from heapq import heappop, heappush
from itertools import islice

from sudokulens.puzzle.wording import counted
from sudokulens.tutor.finding import Finding, Link, Stage, rating_for_length, shortest_first
from sudokulens.tutor.layout import bits, lowest_bit, union
from sudokulens.tutor.position import Position
from sudokulens.tutor.techniques.chain_wording import in_order

_MOST_COMPARED = 16  # of the nets that are as deep as each other
_MOST_PROOFS = 4  # of one net's contradictions, from which the shortest is taken
_CONTRADICTION = -1  # in place of a candidate's index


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


def refutation(position: Position, candidate: int) -> Finding | None:
    """Return a short net of singles that leads from a candidate (its index) to a contradiction.

    Return None if singles don't refute it, or it is no candidate in this position. Of the singles
    that are open, the search always places the one that rests on the fewest others.
    """
    conflicts, left = position.layout.conflicts, position.candidates
    forced: dict[int, int] = {}  # Each single, with the truth that forces it.
    rests_on: dict[int, int] = {}  # For each candidate that is lost, the singles that it takes.
    queue = [(0, 1 << candidate, 0, 0)]
    while queue:
        _, kept, reason, needed = heappop(queue)
        if not kept:
            return _finding(position, forced, [reason])
        if not kept & left or lowest_bit(kept) in forced:
            continue
        forced[lowest_bit(kept)] = reason
        lost = conflicts[lowest_bit(kept)] & left
        left ^= lost
        rests_on |= dict.fromkeys(bits(lost), needed)
        for truth, held in position.truths.items():
            # The first time, the position's own singles join in.
            if (held & lost or not reason) and (now := held & left).bit_count() <= 1:
                singles = union(rests_on[each] for each in bits(held ^ now)) | now
                heappush(queue, (singles.bit_count(), now, truth, singles))
    return None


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
    return _finding(position, forced, broken[:_MOST_PROOFS])


def _finding(position: Position, forced: dict[int, int], broken: list[int]) -> Finding:
    """Return the finding that refutes the first of `forced` by the nearest truth of `broken`.

    `forced` has the singles in order, each with its truth, and `broken` truths that they empty.
    """
    proofs = []
    for truth in broken:
        needed = _proof(position, forced, truth)
        singles = [(each, why) for each, why in forced.items() if each in needed and why]
        links, told = in_order([*(needed[each] for each, _ in singles), needed[_CONTRADICTION]])
        proofs.append((links, told, singles, truth))
    links, told, singles, truth = min(proofs, key=lambda proof: len(proof[0]))
    start = next(iter(forced))
    return Finding(
        (*(why for _, why in singles), truth),
        1 << start,
        partial(_summary, start, len(singles), truth),
        links=links,
        length=len(links),
        extra_rating=rating_for_length(len(links)),
        stages=partial(_stages, start, singles, truth, told) if singles else None,
    )


def _proof(position: Position, forced: dict[int, int], broken: int) -> dict[int, list[Link]]:
    """Return the singles that leave the truth `broken` no candidate, and the links to each.

    The links to the truth itself are under `_CONTRADICTION`.
    """
    conflicts, needed = position.layout.conflicts, {_CONTRADICTION: list[Link]()}
    waiting = [(_CONTRADICTION, broken, 0)]
    for single, truth, kept in waiting:
        for lost in bits(truth & position.candidates & ~kept):
            cause = next(each for each in forced if conflicts[each] >> lost & 1)
            needed[single].append(Link(1 << cause, 1 << lost, False))
            if kept:
                needed[single].append(Link(1 << lost, kept, True))
            if cause not in needed:
                needed[cause] = []
                waiting.append((cause, forced[cause], 1 << cause))
    return needed


def describe_single(single: int, truth: int, position: Position) -> str:
    """Return the sentence for a candidate that is the last of its truth."""
    symbol, cell = position.symbol(single), position.cell_name(single)
    if in_house := position.layout.house_truths.get(truth):
        return f"Then in {position.name_of(in_house[1])}, {symbol} fits only in {cell}."
    return f"Then {cell} can only be {symbol}."


def left_without(truth: int, position: Position) -> str:
    """Return words such as `row 3 no place for 5`, for a truth that has lost its last candidate."""
    if in_house := position.layout.house_truths.get(truth):
        digit, house = in_house
        return f"{position.name_of(house)} no place for {position.symbols[digit]}"
    return f"{position.cell_name(lowest_bit(truth))} no candidate"


def _summary(start: int, singles: int, broken: int, position: Position) -> str:
    forces = f"forces {counted(singles, 'more digit')}, and then " if singles else ""
    supposed = position.clause(1 << start)
    return f"Suppose {supposed}. That {forces}leaves {left_without(broken, position)}."


def _stages(
    start: int, singles: list[tuple[int, int]], broken: int, told: list[int], position: Position
) -> list[Stage]:
    texts = [describe_single(each, truth, position) for each, truth in singles]
    texts.append(f"That leaves {left_without(broken, position)}.")
    return [Stage(f"Suppose {position.clause(1 << start)}.", 0), *map(Stage, texts, told)]
