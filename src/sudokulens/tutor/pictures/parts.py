"""A step turned back from names into masks, for its picture."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from sudokulens.tutor.finding import Link
from sudokulens.tutor.layout import lowest_bit, union
from sudokulens.tutor.position import Position
from sudokulens.tutor.steps import Candidates, Step


def mask_of(position: Position, candidates: Candidates) -> int:
    """Return candidates that are named by cell and symbol as a mask."""
    layout = position.layout
    return union(
        layout.digit_at(position.symbols.index(symbol), 1 << layout.shape.cell_named(name))
        for name, symbol in candidates
    )


class StepParts:
    """A step in its position, as far as a `stage`, with its candidates as masks.

    `gone` has those that it removes, and `linked` those at the ends of links. `told` counts the
    links up to the stage's end, and `told_before` those up to its start.
    """

    def __init__(self, position: Position, step: Step, stage: int | None) -> None:
        self.position, self.layout, self.step = position, position.layout, step
        self.filled = self.layout.cells_of(position.placed)
        self.sets = [self.mask(each) for each in step.sets]
        self.colours = [self.mask(each) for each in step.colours]
        self.placed, self.gone = self.mask(step.placements), self.mask(step.eliminations)
        self.links = [
            Link(self.mask(each["start"]), self.mask(each["end"]), each["strong"])
            for each in step.links
        ]
        self.linked = union(link.start | link.end for link in self.links)
        counts = [0, *(each["links"] for each in step.stages)]
        if stage is None:
            self.told = self.told_before = len(self.links)
        else:
            stage = range(len(step.stages))[stage]
            self.told_before, self.told = counts[stage : stage + 2]
        self.has_result = stage in (None, len(step.stages) - 1) or not self.links

    @property
    def are_cell_sets(self) -> bool:
        """Whether the colours are sets of whole cells, rather than single candidates."""
        layout, candidates = self.layout, self.position.candidates
        whole = (layout.any_digit_at(layout.cells_of(each)) & candidates for each in self.colours)
        return bool(self.colours) and list(whole) == self.colours

    @property
    def cells_placed(self) -> int:
        """The cells in which the step places a digit."""
        return self.layout.cells_of(self.placed)

    @property
    def supposed(self) -> int:
        """The candidate that the step supposes and then refutes, or 0."""
        return union(link.start & self.gone for link in self.links[:1] if not link.is_strong)

    @property
    def opening(self) -> int:
        """The candidates that the argument starts from: a supposition, or a truth's cases."""
        first = self.links[0].start
        cases = [] if self.supposed else [each for each in self.sets[:1] if each & first]
        return union([first, *cases])

    def houses_of(self, sets: Iterable[int]) -> list[int]:
        """Return, for each set that is all of a digit's places in some house, that house."""
        layout, named, found = self.layout, self.groups(self.step.units), []
        for each in filter(None, sets):
            digit, cells = lowest_bit(each) // layout.cell_count, layout.cells_of(each)
            if each == layout.digit_at(digit, cells):
                places = self.position.places[digit]
                homes = [
                    h for h in layout.houses_holding(cells) if layout.houses[h] & places == cells
                ]
                # Of a block and a line that both fit, the words name the line, which comes last.
                found += named if len(named) == 1 and named[0] in homes else homes[-1:]
        return list(dict.fromkeys(found))

    def offset(self, origin: int, cell: int) -> complex:
        """Return the way from one cell to another, in rows and (imaginary) columns."""
        places = self.layout.shape.places
        return complex(*places[cell]) - complex(*places[origin])

    def holding(self, symbols: Iterable[str]) -> int:
        """Return the cells in which any of these symbols is placed."""
        position = self.position
        digits = map(position.symbols.index, symbols)
        return union(self.layout.cells_with(digit, position.placed) for digit in digits)

    def mask(self, candidates: Candidates) -> int:
        """Return the mask of named candidates."""
        return mask_of(self.position, candidates)

    def cells(self, names: Iterable[str]) -> int:
        """Return the mask of named cells."""
        return union(1 << self.layout.shape.cell_named(name) for name in names)

    def groups(self, names: Sequence[str]) -> list[int]:
        """Return the indexes of named houses and cages."""
        every = range(len(self.layout.groups)) if names else ()
        rules, groups = self.layout.rules, self.layout.rules.groups
        return [index for index in every if rules.name_of(groups[index]) in names]
