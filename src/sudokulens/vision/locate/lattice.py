"""Joins cell centres into lattices. Points here are complex numbers, x + iy."""

from __future__ import annotations

from bisect import bisect, bisect_left
from collections import deque
from collections.abc import Iterator
from typing import NamedTuple, TypeAlias

import cv2
import numpy as np

from sudokulens.vision.arrays import Floats

_CENTRE_THRESHOLD = 0.3
_TOLERANCE = 0.3  # of a step: how far a centre may lie from where it is expected
_ALIGNED_TOLERANCE = 1.5 * _TOLERANCE
_NEIGHBOURS = 10  # the nearest points, among which a seed's steps are sought
_LEAST_SINE, _MOST_OBLONG = 0.7, 2.5  # of the angle between a lattice's two steps, and their ratio
_WELL_WITHIN = 0.7  # of a step
_FEWEST_LINES = 4  # rows, and columns
_FEWEST_NODES = 9
_MOST_POINTS, _MOST_ALIGNED_POINTS = 4000, 400
_DIRECTIONS = ((1, 0), (-1, 0), (0, 1), (0, -1))


class Node(NamedTuple):
    """A cell's centre, and the steps from it to the next column and the next row."""

    point: complex
    across: complex
    down: complex


Lattice: TypeAlias = dict[tuple[int, int], Node]  # by (column, row)


def centre_points(heat: Floats) -> Floats:
    """Return the centre of mass of each blob in a map of cell centres, the strongest first."""
    strong = heat > _CENTRE_THRESHOLD
    _, labels = cv2.connectedComponents(strong.view(np.uint8), connectivity=4)
    where = np.flatnonzero(strong)
    blobs, mass = labels.ravel()[where] - 1, heat.ravel()[where] - _CENTRE_THRESHOLD
    rows, columns = np.divmod(where, heat.shape[1])
    totals = np.bincount(blobs, mass)
    points = (np.bincount(blobs, mass * columns) + 1j * np.bincount(blobs, mass * rows)) / totals
    return np.asarray(points[np.argsort(-totals, kind="stable")[:_MOST_POINTS]])


def lattices(points: Floats) -> Iterator[Lattice]:
    """Yield the lattices that the points form. No point is in two.

    Each is grown outward from a seed, cell by cell, so that it follows perspective and bends.
    """
    free = _PointSet(np.sort(points).tolist())
    taken: set[complex] = set()
    for seed in points.tolist():
        if len(points) - len(taken) < _FEWEST_NODES:
            return
        if seed not in taken and (steps := _steps_around(points, seed)):
            lattice = _grow(Node(seed, *steps), free)
            members = [node.point for node in lattice.values()]
            if len(lattice) >= _FEWEST_NODES:
                taken.update(members)
                yield lattice
            else:
                free.put_back(members)


class _PointSet:
    """Points in order of x, so that those near a place are found without trying them all."""

    def __init__(self, ordered: list[complex]) -> None:
        self._points, self._xs = ordered, [point.real for point in ordered]

    def nearest(self, place: complex, reach: float) -> complex | None:
        """Return the point nearest to `place`, or None if none is within `reach`."""
        best, x = None, place.real
        for point in self._points[bisect(self._xs, x - reach) : bisect(self._xs, x + reach)]:
            if (distance := abs(point - place)) < reach:
                best, reach = point, distance
        return best

    def take(self, point: complex) -> None:
        index = self._points.index(point, bisect_left(self._xs, point.real))
        del self._points[index], self._xs[index]

    def put_back(self, points: list[complex]) -> None:
        for point in points:
            index = bisect(self._xs, point.real)
            self._points.insert(index, point)
            self._xs.insert(index, point.real)


def _steps_around(points: Floats, seed: complex) -> tuple[complex, complex] | None:
    """Return the steps right and down, or None unless the seed has neighbours on all four sides."""
    offsets = points - seed
    near = offsets[np.argsort(np.abs(offsets))[1 : 1 + _NEIGHBOURS]]
    nearest: list[complex] = near.tolist()
    # The offsets that have an opposite one, the shortest first.
    paired = near[np.abs(near[:, None] + near).min(axis=1) < _TOLERANCE * np.abs(near)].tolist()
    for second in paired[1:]:
        ratio = second / paired[0]
        if abs(ratio.imag) > _LEAST_SINE * abs(ratio) and abs(ratio) < _MOST_OBLONG:
            if any(_is_within_a_step(other / paired[0], ratio) for other in nearest):
                return None  # Beside a gap, the true neighbours don't pair up.
            across, down = sorted((paired[0], second), key=lambda s: abs(s.imag) / abs(s))
            across = across if across.real > 0 else -across
            return across, down if (down / across).imag > 0 else -down
    return None


def _is_within_a_step(point: complex, step: complex) -> bool:
    """Whether a lattice with the steps 1 and `step` would pass over this point."""
    along = point.imag / step.imag
    return abs(along) < _WELL_WITHIN and abs(point.real - along * step.real) < _WELL_WITHIN


def _grow(seed: Node, free: _PointSet) -> Lattice:
    """Return the lattice that grows from `seed`, and take its points out of `free`."""
    lattice = {(0, 0): seed}
    free.take(seed.point)
    queue = deque(lattice)
    while queue:
        column, row = queue.popleft()
        point, across, down = lattice[column, row]
        area = (across.conjugate() * down).imag
        reach = _TOLERANCE * max(abs(across + down), abs(across - down))
        for right, below in _DIRECTIONS:
            place = (column + right, row + below)
            if place in lattice or area <= 0:
                continue
            expected = point + right * across + below * down
            if (found := free.nearest(expected, reach)) is None:
                continue
            miss = (found - expected).conjugate()
            # Over a cell's area, these cross products are the miss in steps across and down.
            miss_across, miss_down = abs((miss * down).imag), abs((miss * across).imag)
            if miss_across < _TOLERANCE * area and miss_down < _TOLERANCE * area:
                # Half of each miss goes into the step: bends are followed, noise is not.
                change = (found - expected) / 2
                lattice[place] = Node(found, across + right * change, down + below * change)
                free.take(found)
                queue.append(place)
    return lattice


def aligned_lattice(points: Floats) -> Lattice:
    """Return a lattice of the points that stand in rows and columns, however unevenly spaced.

    Where boxes stand apart on a screen, no lattice grows across the gutters between them.
    """
    if not _FEWEST_NODES <= len(points) <= _MOST_ALIGNED_POINTS:
        return {}
    spacing = float(np.median(np.sort(np.abs(points - points[:, None]))[:, 1]))
    columns, rows = _lines(points.real, spacing), _lines(points.imag, spacing)
    if min(len(columns), len(rows)) < _FEWEST_LINES:
        return {}
    across, down = float(np.median(np.diff(columns))), float(np.median(np.diff(rows)))
    lattice = {}
    for point in points[::-1].tolist():  # The strongest comes last, and keeps its place.
        column, row = np.abs(columns - point.real).argmin(), np.abs(rows - point.imag).argmin()
        crossing = complex(columns[column], rows[row])
        if abs(crossing - point) < _ALIGNED_TOLERANCE * spacing:
            lattice[int(column), int(row)] = Node(crossing, complex(across), 1j * down)
    return lattice


def _lines(positions: Floats, spacing: float) -> Floats:
    """Return the positions along one axis at which many of the points stand, in order."""
    ordered = np.sort(positions)
    runs = np.split(ordered, np.flatnonzero(np.diff(ordered) > _TOLERANCE * spacing) + 1)
    longest = max(map(len, runs))
    return np.array([np.median(run) for run in runs if len(run) > longest / 3])
