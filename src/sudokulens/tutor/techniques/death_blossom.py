"""Death Blossom: a cell, and for each of its candidates an almost locked set that it would lock."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial, reduce
from operator import and_
from string import ascii_uppercase

from sudokulens.puzzle.wording import listed
from sudokulens.solvers.interrupts import poll
from sudokulens.tutor.finding import Finding, Link, Stage, rating_for_length
from sudokulens.tutor.layout import bits, lowest_bit, union
from sudokulens.tutor.position import Position
from sudokulens.tutor.techniques import eureka
from sudokulens.tutor.techniques.almost_locked import first_target
from sudokulens.tutor.techniques.chain_wording import describe_set_link
from sudokulens.tutor.techniques.links import StrongLink
from sudokulens.tutor.techniques.pattern_wording import sure_digits
from sudokulens.tutor.techniques.set_index import AlmostLockedSet, SetIndex, every_place, index_of

_MOST_PETALS = 5
Petals = tuple[AlmostLockedSet, ...]
Branch = tuple[int, Sequence[StrongLink]]  # A candidate of the stem, and the one link in its petal.


def death_blossoms(position: Position) -> Iterator[Finding]:
    """Yield a stem cell with a petal for each candidate: a set that loses that digit to it.

    The stem is one of its candidates, so one petal is locked. So a digit that all the petals have
    is in one of them, and a cell that sees all of its places in them can't have it. Of those that
    remove the same candidates, only a smallest is yielded.
    """
    index, smallest = index_of(position), dict[int, tuple[int, int, Petals]]()
    for cell in bits(position.empty):
        poll()
        stem = position.layout.cell_truths[cell] & position.candidates
        if 2 <= stem.bit_count() <= _MOST_PETALS:
            for removed, (size, petals) in _blossoms(index, stem).items():
                if removed not in smallest or size < smallest[removed][0]:
                    smallest[removed] = size, stem, petals
    for size, stem, petals in sorted(smallest.values()):
        yield _finding(position, stem, petals, size + 1)


def _blossoms(index: SetIndex, stem: int) -> dict[int, tuple[int, Petals]]:
    """Return, for each result of the stem's blossoms, the size and the petals of the smallest."""
    choices, common = [], -1
    for candidate in bits(stem):
        choices.append(index.locked_by(1 << candidate))
        if not (common := common & union([removed for _, removed in choices[-1]])):
            return {}
    blossoms: dict[int, tuple[int, Petals]] = {common: (0, ())}
    for sets in choices:
        useful = {removed & common: petal for petal, removed in reversed(sets)}  # the smallest
        before, blossoms = blossoms, {}
        for so_far, (size, petals) in before.items():
            for removed, petal in useful.items():
                both, total = so_far & removed, size + petal.cells.bit_count()
                if both and (both not in blossoms or total < blossoms[both][0]):
                    blossoms[both] = total, (*petals, petal)
    return blossoms


def _finding(position: Position, stem: int, petals: Petals, length: int) -> Finding:
    layout, cell = position.layout, lowest_bit(stem) % position.layout.cell_count
    targets = reduce(and_, (petal.rules_out for petal in petals))
    targets &= ~every_place(layout, position.options[cell])
    z, branches, links = first_target(position, targets), list[Branch](), []
    for candidate, petal in zip(bits(stem), petals, strict=True):
        link = petal.link(layout, candidate // layout.cell_count, z)
        branches.append((candidate, [link]))
        links += [Link(1 << candidate, link.start, False), Link(link.start, link.end, True)]
    return Finding(
        layout.truths_of(1 << cell | union(petal.cells for petal in petals)),
        targets,
        partial(_summary, cell, branches),
        links=tuple(links),
        length=length,
        extra_rating=rating_for_length(length),
        stages=partial(_stages, cell, branches, targets),
        eureka=partial(eureka.branches_text, branches),
        colours=tuple(petal.candidates for petal in petals),
    )


def _stem(cell: int, position: Position) -> str:
    digits = position.digit_names(position.options[cell], "or")
    return f"The stem {position.cell_name(cell)} is {digits}."


def _summary(cell: int, branches: list[Branch], position: Position) -> str:
    symbol = position.symbol(lowest_bit(branches[0][1][0].end))
    return (
        f"{_stem(cell, position)} Each would take a digit from a petal, a set with one digit too "
        f"many, which then needs all its others. So one of the {len(branches)} petals "
        f"has {symbol}."
    )


def _stages(cell: int, branches: list[Branch], targets: int, position: Position) -> list[Stage]:
    stages = [Stage(_stem(cell, position), 0)]
    for letter, (candidate, [link]) in zip(ascii_uppercase, branches, strict=False):
        text = f"If it is {position.symbol(candidate)}, {describe_set_link(link, letter, position)}"
        stages.append(Stage(text, 2 * len(stages)))
    petals = listed(ascii_uppercase[: len(branches)], "or")
    ending = f"So {sure_digits(link.end, targets, petals, position)}"
    return [*stages, Stage(ending, 2 * len(branches))]
