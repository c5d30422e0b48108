"""What follows from one cage's sum. The solution fills the cage in one of the ways that fit."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial

from sudokulens.tutor.fillings import fillings
from sudokulens.tutor.finding import Finding, Stage, shortest_first
from sudokulens.tutor.layout import bits, lowest_bit, union
from sudokulens.tutor.position import Position
from sudokulens.tutor.sum_wording import about_unused, reason_for, with_combinations, without_digits
from sudokulens.tutor.sums import Sum, cage_sums

Argument = Callable[
    [Position, bool], str
]  # It returns the sentences in full or, if true, in brief.
_LONGEST_IN_FULL = 220  # characters, which leaves a caption room for the result
_LONGEST_STAGE = 160  # characters, unless a single sentence has more


def sum_finding(position: Position, sums: Sequence[Sum], targets: int, argue: Argument) -> Finding:
    """Return a finding that rests on these sums and the candidates of their cells.

    A long argument is described in brief, and told in full by its stages.
    """
    layout, cells = position.layout, union(each.cells for each in sums)
    return Finding(
        layout.truths_of(cells),
        targets,
        partial(_caption, argue),
        stages=partial(_stages, argue),
        length=cells.bit_count() + sum(len(each.houses) for each in sums),
        sums=tuple(sums),
        where=tuple(dict.fromkeys(group for each in sums for group in each.where(layout))),
    )


def _caption(argue: Argument, position: Position) -> str:
    full = argue(position, False)
    return full if len(full) <= _LONGEST_IN_FULL else argue(position, True)


def _stages(argue: Argument, position: Position) -> list[Stage]:
    """Return a long argument a sentence or two at a time, and nothing for a short one."""
    if len(full := argue(position, False)) <= _LONGEST_IN_FULL:
        return []
    texts: list[str] = []
    for sentence in re.split(r"(?<=\.) ", full):
        if texts and len(texts[-1]) + len(sentence) < _LONGEST_STAGE:
            texts[-1] += f" {sentence}"
        else:
            texts.append(sentence)
    return [Stage(text, 0) for text in texts]


def last_cells(position: Position, sums: Iterable[Sum] | None = None) -> Iterator[Finding]:
    """Yield the only empty cell of a cage, or of one of `sums`. It takes the rest of the sum."""
    for each in cage_sums(position) if sums is None else sums:
        if each.cells.bit_count() == 1:
            placed = position.layout.digit_at(each.total - 1, each.cells)
            finding = sum_finding(position, [each], 0, partial(_describe_last, each, placed))
            yield finding._replace(placed=placed, truths=())  # No candidates are needed.


def combinations(position: Position) -> list[Finding]:
    """Return the digits that are in none of a cage's combinations. No cell of it can have one.

    A combination counts if it makes the sum, and each cell can take one of its digits.
    """
    layout, found = position.layout, []
    for cage in cage_sums(position):
        ways = fillings(layout, cage, position.candidates)
        if ways.unused and (targets := ways.unused & ~layout.digits_at(ways.possible, cage.cells)):
            describe = partial(_describe_combinations, cage, targets)
            finding = sum_finding(position, [cage], targets, describe)
            found.append(finding._replace(length=ways.combinations.bit_count()))
    return shortest_first(found)


def arrangements(position: Position, sums: Iterable[Sum] | None = None) -> list[Finding]:
    """Return the candidates with which the other cells of a cage, or of one of `sums`, fail.

    If such a candidate were true, the others could not make up the sum.
    """
    return shortest_first(
        sum_finding(position, [each], unused, partial(about_unused, each))
        for each in (cage_sums(position) if sums is None else sums)
        if (unused := fillings(position.layout, each, position.candidates).unused)
    )


def required_digits(position: Position, sums: Iterable[Sum] | None = None) -> list[Finding]:
    """Return what follows from a digit that is in every combination of a cage, or of one of `sums`.

    The cage must hold it. So it goes in its only place there or, if it has several, in no cell that
    sees them all.
    """
    layout, found = position.layout, []
    for each in cage_sums(position) if sums is None else sums:
        digits = targets = 0
        for digit in bits(fillings(layout, each, position.candidates).required):
            places = layout.digit_at(digit, position.places[digit] & each.cells)
            if places.bit_count() == 1:
                finding = sum_finding(position, [each], 0, partial(_describe_place, each, places))
                found.append(finding._replace(placed=places, length=0))
            elif (ruled_out := layout.ruled_out_by(places)) & position.candidates:
                digits, targets = digits | 1 << digit, targets | ruled_out
        if targets:
            describe = partial(_describe_required, each, digits)
            found.append(sum_finding(position, [each], targets, describe))
    return shortest_first(found)


def _describe_last(each: Sum, placed: int, position: Position, brief: bool) -> str:
    reason = reason_for(each, position, brief)
    if each.side == "cage":
        cage = position.name_of(each.cages[0])
        reason = f"{position.cell_names(each.cells)} is the only empty cell of {cage}, which "
        reason += f"lacks {each.total}."
    is_said = position.symbol(lowest_bit(placed)) == str(each.total)
    return reason if is_said else f"{reason} So {position.clause(placed)}."


def _describe_combinations(cage: Sum, targets: int, position: Position, brief: bool) -> str:
    count = position.layout.cell_count
    lost = union(1 << each // count for each in bits(targets))
    return without_digits(cage, lost, position, brief)


def _describe_place(each: Sum, placed: int, position: Position, brief: bool) -> str:
    symbol, cell = position.symbol(lowest_bit(placed)), position.cell_name(lowest_bit(placed))
    start = with_combinations(each, position, brief)
    return f"{start} So it needs {symbol}, which fits only in {cell}."


def _describe_required(each: Sum, digits: int, position: Position, brief: bool) -> str:
    if digits.bit_count() > 1:
        result = "A cell that sees all the places of one of those can't have it."
    else:
        places = position.cell_names(position.places[lowest_bit(digits)] & each.cells)
        result = f"A cell that sees {places} can't have it."
    start, needed = with_combinations(each, position, brief), position.digit_names(digits)
    return f"{start} So those cells must hold {needed}. {result}"
