"""Random cages over a full board, and ways to split and join them."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from random import Random

from sudokulens.puzzle.geometry import pieces
from sudokulens.puzzle.rules import Cage
from sudokulens.puzzle.shape import Shape

Cells = frozenset[int]
_LARGEST = 6  # in cells, of a cage that is made by joining two


@dataclass(frozen=True)
class Cager:
    """Lays cages that `solution` fits. If `symmetric`, a half turn leaves their outlines alike."""

    dice: Random
    shape: Shape
    solution: Sequence[int]
    symmetric: bool = False

    def hemmed_in(self, free: set[int]) -> int:
        """Return a free cell with few free neighbours. Caging those first leaves few alone."""
        some = self.dice.sample(sorted(free), min(12, len(free)))
        return min(some, key=lambda cell: len(free.intersection(self.shape.neighbours[cell])))

    def grown(self, first: int, free: set[int], steps: int, compact: bool = False) -> list[int]:
        """Return the cells of a cage that has taken up to `steps` free neighbours.

        A `compact` one prefers those that it touches on several sides.
        """
        cells = [first]
        for _ in range(steps):
            near = [n for cell in cells for n in self.shape.neighbours[cell] if n in free]
            options = [n for n in near if self._may_stand([*cells, n])]
            if options:
                cells.append(self.dice.choice(options if compact else sorted(set(options))))
        return cells

    def cover(self, sizes: Sequence[int]) -> list[Cells]:
        """Return cages over the whole board, each of about one of `sizes`. Few have one cell."""
        free, cages = set(range(self.shape.cell_count)), list[Cells]()
        while free:
            cells = self.grown(self.hemmed_in(free), free, self.dice.choice(sizes) - 1, True)
            for cage in self._with_image(cells):
                cages.append(cage)
                free -= cage
        for single in [cage for cage in cages if len(cage) == 1]:
            if single in cages:
                cages = self.joined(cages, single)
        return cages

    def joined(self, cages: list[Cells], cage: Cells, avoided: Cells = frozenset()) -> list[Cells]:
        """Return the cages with `cage` joined to the smallest neighbour that suits, if any does."""
        near = {n for cell in cage for n in self.shape.neighbours[cell]} - cage - avoided
        others = [other for other in cages if other & near]
        self.dice.shuffle(others)
        for other in sorted(others, key=len):
            new = self._with_image(cage | other)
            if len(new[0]) <= _LARGEST and self._may_stand(new[0]):
                return [old for old in cages if not any(old & each for each in new)] + new
        return cages

    def split(self, cages: list[Cells], cell: int) -> list[Cells]:
        """Return the cages with this cell's cut up, leaving as few single cells as can be."""
        cage = next(cage for cage in cages if cell in cage)
        parts = [{cell, near} for near in self.shape.neighbours[cell] if near in cage]
        self.dice.shuffle(parts)
        ways = [self._cut(cages, part) for part in [*parts, {cell}]]
        ways = [way for way in ways if len(way) > len(cages)]
        return min(ways, key=lambda way: sum(len(each) == 1 for each in way), default=cages)

    def moved(self, cages: list[Cells], cell: int) -> list[Cells]:
        """Return the cages with this cell's split, and any cell left alone joined to another."""
        old = next(cage for cage in cages if cell in cage)
        cages = self.split(cages, cell)
        for single in (frozenset([each]) for each in sorted(old)):
            if single in cages:
                cages = self.joined(cages, single, avoided=old)
        return cages

    def with_sums(self, cages: Iterable[Iterable[int]]) -> tuple[Cage, ...]:
        """Return the cages as `Rules` holds them."""
        ordered = sorted(tuple(sorted(cells)) for cells in cages)
        return tuple(Cage(sum(self.solution[cell] for cell in cells), cells) for cells in ordered)

    def _cut(self, cages: list[Cells], part: set[int]) -> list[Cells]:
        for knife in (part, self._image(part)):
            cut = [cage for cage in cages if cage & knife]
            halves = [half for cage in cut for half in (cage & knife, cage - knife)]
            cages = [cage for cage in cages if cage not in cut]
            cages += [frozenset(piece) for half in halves for piece in pieces(self.shape, half)]
        return cages

    def _image(self, cells: Iterable[int]) -> Cells:
        """Return where a half turn takes the cells or, without symmetry, the cells themselves."""
        last = self.shape.cell_count - 1
        return frozenset(last - cell for cell in cells) if self.symmetric else frozenset(cells)

    def _with_image(self, cells: Iterable[int]) -> list[Cells]:
        """Return the cage and its image, which are one cage if they overlap."""
        cage = frozenset(cells)
        image = self._image(cage)
        return [cage | image] if cage & image else [cage, image]

    def _may_stand(self, cells: Sequence[int] | Cells) -> bool:
        """Return whether no cell is listed twice, and no value repeats in the cage or its image."""
        return len(set(cells)) == len(cells) and all(
            len({self.solution[cell] for cell in cage}) == len(cage)
            for cage in self._with_image(cells)
        )
