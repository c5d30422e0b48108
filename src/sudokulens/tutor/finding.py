"""What a technique finds."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable, Iterable
from typing import NamedTuple

from sudokulens.tutor.position import Position

_LENGTHS = (4, 6, 8, 12, 16, 24, 32, 48, 64, 96, 128, 192, 256)


class Link(NamedTuple):
    """Strong: if `start` is false, `end` is true. Weak: if `start` is true, `end` is false."""

    start: int
    end: int
    is_strong: bool


class Finding(NamedTuple):
    """The `truths` alone justify the result.

    `targets` are what the pattern rules out, alive or not, so that a finding can be told in any
    position where its truths have the same candidates. `tell` says there why it holds.
    `deadly` is candidates that would give two solutions if their cells had no others.
    `harder` is added to the technique's rating.
    """

    truths: tuple[int, ...]
    targets: int
    tell: Callable[[Position], str]
    placed: int = 0
    links: tuple[Link, ...] = ()
    deadly: int = 0
    length: int = 0
    harder: float = 0


Finder = Callable[[Position], Iterable[Finding]]


def for_length(nodes: int) -> float:
    """What Sudoku Explainer adds for a chain's length."""
    return bisect_left(_LENGTHS, nodes) / 10


def shortest_first(findings: Iterable[Finding]) -> list[Finding]:
    return sorted(findings, key=lambda finding: finding.length)
