"""Random cages over a full board, and ways to change them."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from operator import attrgetter
from random import Random

from sudokulens.puzzle.geometry import pieces
from sudokulens.puzzle.rules import Cage
from sudokulens.puzzle.shape import Shape

Cells = frozenset[int]
_LARGEST = 6  # in cells


class Cager:
    """Lays cages that `solution` fits. If `symmetric`, a half turn leaves their outlines alike."""

    def __init__(
        self, dice: Random, shape: Shape, solution: Sequence[int], symmetric: bool = False
    ) -> None:
        self.dice, self.shape, self.solution, self.symmetric = dice, shape, solution, symmetric
        self._opposite = solution[::-1] if symmetric else solution  # the value in each cell's image
        self._with_sum: dict[Cells, Cage] = {}  # Most changes leave most cages alone.

    def grown(self, first: int, free: set[int], steps: int, compact: bool = False) -> list[int]:
        """Return the cells of a cage that has taken up to `steps` free neighbours.

        A `compact` one prefers those that it touches on several sides.
        """
        cells, neighbours = [first], self.shape.neighbours
        here, opposite = self.solution, self._opposite
        taken, taken_opposite = set(), set()
        for _ in range(steps):
            taken.add(here[cells[-1]])
            taken_opposite.add(opposite[cells[-1]])
            options = [
                near
                for cell in cells
                for near in neighbours[cell]
                if near in free and here[near] not in taken and opposite[near] not in taken_opposite
            ]
            if options:
                cells.append(self.dice.choice(options if compact else sorted(set(options))))
        return cells

    def cover(self, sizes: Sequence[int], kept: Sequence[Cells] = ()) -> list[Cells]:
        """Return the `kept` cages and new ones over the rest, each of about one of `sizes`.

        Few have one cell.
        """
        free, cages = set(range(self.shape.cell_count)).difference(*kept), [*kept]
        while free:
            # Going row by row leaves few cells alone, but would fill a small gap as it was.
            first = (
                self.dice.choice(sorted(free)) if kept and len(cages) == len(kept) else min(free)
            )
            cells = self.grown(first, free, self.dice.choice(sizes) - 1, compact=True)
            while not self._may_stand(new := self._with_image(cells)):
                cells.pop()
            cages += new
            free.difference_update(*new)
        for single in [cage for cage in cages if len(cage) == 1]:
            if single in cages:
                cages = self.joined(cages, single)
        return cages

    def relaid(self, cages: list[Cells], cell: int, sizes: Sequence[int]) -> list[Cells]:
        """Return the cages with new ones in place of this cell's and of one or two beside it."""
        own = next(cage for cage in cages if cell in cage)
        cleared = {cell, *self.dice.choices(sorted(self._around(own)), k=2)}
        cleared |= self._image(cleared)
        return self.cover(sizes, [cage for cage in cages if cleared.isdisjoint(cage)])

    def joined(self, cages: list[Cells], cage: Cells) -> list[Cells]:
        """Return the cages with `cage` joined to the smallest neighbour that suits, if any does."""
        near = self._around(cage)
        others = [other for other in cages if not near.isdisjoint(other)]
        for other in sorted(others, key=lambda other: len(other) + self.dice.random()):
            if self._may_stand(new := self._with_image(cage | other)):
                covered = new[0] | new[-1]
                return [old for old in cages if covered.isdisjoint(old)] + new
        return cages

    def split(self, cages: list[Cells], cell: int) -> list[Cells]:
        """Return the cages with this cell's cut up, leaving as few single cells as can be."""
        cage = next(cage for cage in cages if cell in cage)
        parts = [{cell, near} for near in self.shape.neighbours[cell] if near in cage]
        self.dice.shuffle(parts)
        ways = [self._cut(cages, part) for part in [*parts, {cell}]]
        ways = [way for way in ways if len(way) > len(cages)]
        return min(ways, key=lambda way: sum(len(each) == 1 for each in way), default=cages)

    def with_sums(self, cages: Iterable[Iterable[int]]) -> tuple[Cage, ...]:
        """Return the cages as `Rules` holds them."""
        known, sets = self._with_sum, list(map(frozenset, cages))
        for cells in sets:
            if cells not in known:
                known[cells] = Cage(sum([self.solution[c] for c in cells]), tuple(sorted(cells)))
        return tuple(sorted(map(known.__getitem__, sets), key=attrgetter("cells")))

    def _around(self, cage: Cells) -> set[int]:
        return {near for cell in cage for near in self.shape.neighbours[cell]} - cage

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
        return frozenset([last - cell for cell in cells]) if self.symmetric else frozenset(cells)

    def _with_image(self, cells: Iterable[int]) -> list[Cells]:
        """Return the cage and its image, which are one cage if they overlap."""
        cage = frozenset(cells)
        image = self._image(cage)
        return [cage | image] if cage & image else [cage, image]

    def _may_stand(self, cages: list[Cells]) -> bool:
        """Return whether none of them is too large, or has a value twice."""
        value_at = self.solution.__getitem__
        return all(len({*map(value_at, cage)}) == len(cage) <= _LARGEST for cage in cages)
