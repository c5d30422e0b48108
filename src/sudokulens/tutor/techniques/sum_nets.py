"""Killer nets, which suppose one candidate and follow the singles and the sums that it forces."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache, partial
from typing import NamedTuple

from sudokulens.puzzle.wording import counted
from sudokulens.solvers.interrupts import poll
from sudokulens.tutor.fillings import fillings
from sudokulens.tutor.finding import Finding, Link, Stage, rating_for_length, shortest_first
from sudokulens.tutor.layout import Layout, bits, lowest_bit, union
from sudokulens.tutor.position import Position
from sudokulens.tutor.sum_wording import equation
from sudokulens.tutor.sums import Sum, cage_sums, implied_sums
from sudokulens.tutor.techniques.chain_wording import in_order
from sudokulens.tutor.techniques.nets import describe_single, left_without

# These limits keep a search that finds nothing short.
_MOST_SUPPOSED = 100
_MOST_ROUNDS = 6
_MOST_IMPLIED_CELLS = 4


class _Event(NamedTuple):
    """A truth's last candidate is placed, or a sum is looked at. In the last, either has none."""

    cause: int | Sum
    lost: int  # what its cause had lost before, since the supposition
    placed: int = 0
    removed: int = 0


def sum_nets(position: Position) -> list[Finding]:
    """Return the candidates that lead to a contradiction in the fewest rounds.

    In a round, each single is placed, and each sum rules out what it can. All that follows from the
    supposition. If a cell, a house or a sum is left no way, the supposition was false.
    """
    layout = position.layout
    short = [s for s in implied_sums(position) if s.cells.bit_count() <= _MOST_IMPLIED_CELLS]
    sums = [(each, layout.any_digit_at(each.cells)) for each in cage_sums(position) + short]
    narrow_first = sorted(position.truths.values(), key=int.bit_count)
    starts = list(dict.fromkeys(each for left in narrow_first for each in bits(left)))
    trials = {start: _rounds(position, sums, start) for start in starts[:_MOST_SUPPOSED]}
    for _ in range(_MOST_ROUNDS):
        poll()
        outcomes = {start: next(rounds, None) for start, rounds in trials.items()}
        found = [_finding(position, start, events) for start, events in outcomes.items() if events]
        if found := [finding for finding in found if finding.sums]:
            return shortest_first(found)
    return []


def _rounds(
    position: Position, sums: list[tuple[Sum, int]], start: int
) -> Iterator[list[_Event] | None]:
    """Yield None after each round or, at a contradiction, the events that led to it.

    `sums` has each sum with all the candidates of its cells.
    """
    layout, before, events = position.layout, position.candidates, list[_Event]()
    left, placed = before & ~layout.conflicts[start], 1 << start
    while changed := before ^ left:
        before = left
        for truth, held in position.truths.items():
            if held & changed and (now := held & left).bit_count() <= 1 and not now & placed:
                if not now:
                    yield [*events, _Event(truth, held)]
                    return
                removed = left & layout.conflicts[lowest_bit(now)]
                events.append(_Event(truth, held ^ now, now, removed))
                left, placed = left ^ removed, placed | now
        for each, span in sums:
            if span & changed and (removed := _ruled_out(layout, each, span & left) & left):
                events.append(_Event(each, span & position.candidates & ~left, 0, removed))
                if not span & left & ~removed:
                    yield events
                    return
                left ^= removed
        yield None


@lru_cache(maxsize=20_000)
def _ruled_out(layout: Layout, each: Sum, own: int) -> int:
    """Return the sum's unused candidates, and what sees all places of a digit that it requires."""
    found = fillings(layout, each, own)
    used, required = own ^ found.unused, found.required if found.combinations else 0
    places = (used & layout.digit_at(digit, each.cells) for digit in bits(required))
    return found.unused | union(map(layout.ruled_out_by, places))


def _finding(position: Position, start: int, events: list[_Event]) -> Finding:
    """Return the finding that refutes `start`, with only the events that the last one needs."""
    needed, wanted = [events[-1]], events[-1].lost
    for event in reversed(events[:-1]):
        if event.removed & wanted:
            needed.insert(0, event._replace(removed=event.removed & wanted))
            wanted |= event.lost
    sums = tuple(dict.fromkeys(event.cause for event in needed if isinstance(event.cause, Sum)))
    truths = [event.cause for event in needed if isinstance(event.cause, int)]
    truths += position.layout.truths_of(union(each.cells for each in sums))
    links, told = in_order(_links(position.layout, start, needed))
    return Finding(
        tuple(dict.fromkeys(truths)),
        1 << start,
        partial(_summary, start, needed),
        links=links,
        length=len(needed),
        extra_rating=rating_for_length(4 * len(needed)),  # An event is about two links' work.
        sums=sums,
        stages=partial(_stages, start, needed, told) if len(needed) > 1 else None,
    )


def _links(layout: Layout, start: int, events: list[_Event]) -> Iterator[list[Link]]:
    """Yield the arrows that lead to each event. A sum would have too many, so it has none."""
    singles = [start]
    for cause, lost, placed, _ in events:
        links = []
        for each in () if isinstance(cause, Sum) else bits(lost):
            rivals = [single for single in singles if layout.conflicts[single] >> each & 1]
            links += [Link(1 << single, 1 << each, False) for single in rivals[:1]]
            links += [Link(1 << each, placed, True)] if placed else []
        singles += bits(placed)
        yield links


def _summary(start: int, events: list[_Event], position: Position) -> str:
    count = len(events) - 1
    opening = (
        f"After {counted(count, 'deduction')} from sums and singles, that" if count else "That"
    )
    return f"Suppose {position.clause(1 << start)}. {opening} {_dead_end(events[-1], position)}."


def _stages(start: int, events: list[_Event], told: list[int], position: Position) -> list[Stage]:
    texts = [
        _describe_sum(cause, removed, position)
        if isinstance(cause, Sum)
        else describe_single(lowest_bit(placed), cause, position)
        for cause, _, placed, removed in events[:-1]
    ]
    texts.append(f"That {_dead_end(events[-1], position)}.")
    return [Stage(f"Suppose {position.clause(1 << start)}.", 0), *map(Stage, texts, told)]


def _dead_end(last: _Event, position: Position) -> str:
    if isinstance(last.cause, Sum):
        return f"leaves no way to make {_name(last.cause, position)}"
    return f"leaves {left_without(last.cause, position)}"


def _describe_sum(each: Sum, removed: int, position: Position) -> str:
    layout, name, gone = position.layout, _name(each, position), position.removals(removed)
    outside = removed & ~layout.any_digit_at(each.cells)
    if required := union(1 << candidate // layout.cell_count for candidate in bits(outside)):
        return f"Then {name} must hold {position.digit_names(required)}, and removes {gone}."
    return f"Then {name} removes {gone}."


def _name(each: Sum, position: Position) -> str:
    if each.side == "cage":
        return position.name_of(each.cages[0])
    rule = f"the rule of {position.layout.rules.house_total} in {position.house_names(each.houses)}"
    return f"{equation(each, position)} ({rule})"
