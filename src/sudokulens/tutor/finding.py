"""What a technique finds."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from sudokulens.tutor.position import Position
from sudokulens.tutor.sums import Sum

_LENGTHS = (4, 6, 8, 12, 16, 24, 32, 48, 64, 96, 128, 192, 256)


class Link(NamedTuple):
    """Strong: if `start` is false, `end` is true. Weak: if `start` is true, `end` is false."""

    start: int
    end: int
    is_strong: bool


class Leftovers(NamedTuple):
    """Some lines and as many regions, and the cells that only one side has: the same digits."""

    lines: tuple[int, ...]
    regions: tuple[int, ...]
    innies: int  # in the lines alone
    outies: int  # in the regions alone


class Stage(NamedTuple):
    """One sentence of a long argument, and how many of its finding's `links` are told by then."""

    text: str
    links: int


class Finding(NamedTuple):
    """One pattern, and what follows from it. Its `truths` justify the result, with any
    `deadly`, `sums` and `leftovers`.

    - `targets`: every candidate that the pattern rules out, even one that is already gone. So the
      finding also serves in another position where its truths have the same candidates.
    - `describe`: returns the sentences that argue for it, in such a position. They fit a caption,
      so a long argument is only summed up here, and told link by link by `stages`.
    - `subtype`: what follows the technique's name in the step's title, such as "Type 2".
    - `eureka`: returns it in Eureka notation, without the result.
    - `base`, `cover`, `fins`: a fish's two sets of houses, and its further candidates.
    - `colours`: sets of candidates that its picture tells apart, such as almost locked sets.
    - `placed`: the candidate that it proves true, if any.
    - `links`: the arrows of its diagram.
    - `deadly`: candidates that would give two solutions if their cells had no others.
    - `length`: how long it is to follow. Of one technique's findings, a shortest is taught.
    - `extra_rating`: what is added to the technique's rating.
    - `sums`, `leftovers`: further facts that it uses. They follow from the rules and the digits
      placed. If the argument needs the candidates of their cells, those cells are among `truths`.
    - `where`: the groups to look at, if its truths don't tell.
    """

    truths: tuple[int, ...]
    targets: int
    describe: Callable[[Position], str]
    placed: int = 0
    links: tuple[Link, ...] = ()
    deadly: int = 0
    length: int = 0
    extra_rating: float = 0
    sums: tuple[Sum, ...] = ()
    leftovers: tuple[Leftovers, ...] = ()
    where: tuple[int, ...] = ()
    subtype: str = ""
    stages: Callable[[Position], Sequence[Stage]] | None = None
    eureka: Callable[[Position], str] | None = None
    base: tuple[int, ...] = ()
    cover: tuple[int, ...] = ()
    fins: int = 0
    colours: tuple[int, ...] = ()


Finder = Callable[[Position], Iterable[Finding]]


def rating_for_length(nodes: int) -> float:
    """Return what Sudoku Explainer adds to the rating of a chain with that many nodes."""
    return bisect_left(_LENGTHS, nodes) / 10


def shortest_first(findings: Iterable[Finding]) -> list[Finding]:
    """Return the findings in order of length, and otherwise as they came."""
    return sorted(findings, key=lambda finding: finding.length)
