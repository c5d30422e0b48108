"""The words for any chain: a summary, and its stages link by link."""

from __future__ import annotations

from collections.abc import Iterable
from string import ascii_uppercase
from typing import TYPE_CHECKING

from sudokulens.tutor.finding import Link, Stage
from sudokulens.tutor.layout import lowest_bit
from sudokulens.tutor.position import Position

if TYPE_CHECKING:
    from sudokulens.tutor.techniques.links import Chain, StrongLink


def in_order(by_stage: Iterable[Iterable[Link]]) -> tuple[tuple[Link, ...], list[int]]:
    """Return all the stages' links without repeats, and how many are told by each stage's end."""
    links: dict[Link, None] = {}
    told = []
    for some in by_stage:
        links |= dict.fromkeys(some)
        told.append(len(links))
    return tuple(links), told


def summary(chain: Chain, is_loop: bool, position: Position) -> str:
    """Return what a chain shows, without its links."""
    start, end = chain[0].start, chain[-1].end
    if is_loop:
        through = position.cell_name(lowest_bit(start))
        return f"{len(chain)} strong links form a loop through {through}. {_in_a_loop(chain)}"
    opening = f"A chain of {len(chain)} strong links shows that"
    if start == end:
        return f"{opening} {position.clause(start)}: to suppose otherwise contradicts itself."
    return f"{opening} {_either(start, end, position)}"


def stages(chain: Chain, is_loop: bool, position: Position) -> list[Stage]:
    """Return a stage for each strong link, and one for what they show."""
    start, end = chain[0].start, chain[-1].end
    if is_loop:
        ending = f"Then {position.clause(start, False)}, which closes a loop. {_in_a_loop(chain)}"
    elif start == end:
        ending = f"That contradicts itself, so {position.clause(start)}."
    else:
        ending = f"So {_either(start, end, position)}"
    return [*link_stages(chain, position), Stage(ending, 2 * len(chain) - 1 + is_loop)]


def link_stages(chain: Chain, position: Position) -> list[Stage]:
    """Return a stage for each strong link, with the weak one before it. Sets are named from A."""
    found, letters = [], iter(ascii_uppercase)
    for index, link in enumerate(chain):
        opening = "Then" if index else "Suppose"
        if link.within:
            text = f"{opening} {describe_set_link(link, next(letters), position)}"
        else:
            lost, then = position.clause(link.start, False), ", so" if index else ". Then"
            text = f"{opening} {lost}{then} {describe_link(link, position)}."
        found.append(Stage(text, 2 * index + 1))
    return found


def describe_link(link: StrongLink, position: Position) -> str:
    """Return the clause for what follows if the start of a link in a cell or a house is false."""
    if link.house is None:
        return f"it is {position.symbol(lowest_bit(link.end))}"
    return f"in {position.name_of(link.house)}, {position.clause(link.end)}"


def describe_set_link(link: StrongLink, letter: str, position: Position) -> str:
    """Return words that say that a set lacks the link's first digit, and what follows."""
    cells = position.layout.cells_of(link.within)
    digits, lost = position.digits_in(cells), position.symbol(lowest_bit(link.start))
    name = f"set {letter} ({position.cell_names(cells)}, with {position.digit_names(digits)})"
    if cells.bit_count() == 1:
        return f"{name} has no {lost}, so {position.clause(link.end)}."
    return (
        f"{name} has no {lost}. Its {cells.bit_count()} cells need all the digits that are left, "
        f"so {position.clause(link.end)}."
    )


def _either(start: int, end: int, position: Position) -> str:
    either = f"{position.clause(start)} or {position.clause(end)}"
    return f"{either}. What is ruled out either way is false."


def _in_a_loop(chain: Chain) -> str:
    text = "Wherever two strong links meet, one end is true, so what both ends rule out is false."
    has_sets = any(link.within for link in chain)
    return f"{text} Each set also needs all its digits that no link uses." if has_sets else text
