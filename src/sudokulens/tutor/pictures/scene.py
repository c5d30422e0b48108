"""What the picture of a step holds. The SVG diagram and the photo both draw this.

Cells and candidates are indexes and masks, as in layout.py. A *pen* is a name in `PENS`.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import NamedTuple

from sudokulens.tutor.finding import Link
from sudokulens.tutor.layout import bits


class Arrow(NamedTuple):
    """A link as it is drawn. One that is not yet told is left out, but keeps its room."""

    link: Link
    has_head: bool
    number: int | None
    is_told: bool
    is_newest: bool


@dataclass
class Scene:
    """The signs on one board.

    - `tints`, `outlines`: a pen and its cells, from the lowest to the topmost.
    - `faded`: the filled cells whose digits don't matter. `ringed` has those that matter most.
    - `rays`: from a placed digit to a cell that it blocks. `crossed` has all such cells.
    - `marks`: each candidate that is shown, with the pen of the shape behind it, or "" for none.
    - `untold`: the marks that a later stage shows. They only keep their room.
    - `struck`: the candidates that go. `placed` has those that are written large.
    - `numbered`: the candidates that have a stage's number beside them, rather than on a link.
    - `sights`: from a candidate of the pattern to one that it rules out.
    - `joins`: the pairs of cells that are the sides of a deadly pattern.
    - `keeps_places`: each mark has its usual place in the cell, even where few would fit larger.
    - `tags`: a short label by cell. `order` has the numbers of several placements.
    """

    tints: list[tuple[str, int]] = field(default_factory=list)
    outlines: list[tuple[str, int]] = field(default_factory=list)
    faded: int = 0
    ringed: int = 0
    rays: list[tuple[int, int]] = field(default_factory=list)
    crossed: int = 0
    marks: dict[int, str] = field(default_factory=dict)
    untold: int = 0
    struck: int = 0
    placed: int = 0
    numbered: dict[int, int] = field(default_factory=dict)
    arrows: list[Arrow] = field(default_factory=list)
    sights: list[tuple[int, int]] = field(default_factory=list)
    joins: list[tuple[int, int]] = field(default_factory=list)
    tags: dict[int, str] = field(default_factory=dict)
    order: dict[int, int] = field(default_factory=dict)
    keeps_places: bool = False

    def mark(self, candidates: int, pen: str) -> None:
        """Show these candidates with this pen, in place of any that they had."""
        self.marks |= dict.fromkeys(bits(candidates), pen)
