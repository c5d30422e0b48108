"""Finds the grids in a picture: a quick look at the whole, then closer looks where needed."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Protocol

import cv2
import numpy as np

from sudokulens.puzzle.shape import CLASSIC, DEFAULT_BOXES, Shape, shape_of
from sudokulens.vision.arrays import Floats, Pixels
from sudokulens.vision.locate.contrast import local_contrast
from sudokulens.vision.locate.extent import BoardExtent, windows
from sudokulens.vision.locate.lattice import Lattice, aligned_lattice, centre_points, lattices
from sudokulens.vision.locate.mesh import Mesh
from sudokulens.vision.locate.views import LocatorView, area_view, lattice_view, whole_view
from sudokulens.vision.network import Network

_FIRST_SIDE = math.sqrt(256 * 192)
_ZOOM = 2.3
_WELL_SEEN_CELL = 11  # in pixels of a view
_DEEPEST_LOOK = 2
_MOST_LOOKS = 80
_SMALLEST_AREA = 100  # in pixels of a map
_SHAPES = tuple(
    dict.fromkeys(shape_of(*way) for box in DEFAULT_BOXES.values() for way in (box, box[::-1]))
)


@dataclass(frozen=True)
class LocatedGrid:
    shape: Shape
    mesh: Mesh
    shows_boxes: bool = True
    is_irregular: bool = False


class Locator(Protocol):
    def locate(self, grey: Pixels) -> list[LocatedGrid]: ...


class LatticeLocator:
    def __init__(self, network: Network, shapes: Sequence[Shape] = _SHAPES) -> None:
        self._network, self._shapes = network, shapes

    def locate(self, grey: Pixels) -> list[LocatedGrid]:
        search = _Search(self._network, self._shapes, grey)
        search.look(whole_view(grey, _FIRST_SIDE))
        picture_side = math.sqrt(grey.size)
        for side in (_ZOOM * _FIRST_SIDE, _ZOOM**2 * _FIRST_SIDE):
            # A printed solution has cells about a third the size of its puzzle's.
            largest = max((grid.mesh.cell_side for grid in search.firm), default=0)
            too_fine_so_far = largest / 3 * (side / _ZOOM) / picture_side < 6
            if too_fine_so_far and side < 1.5 * picture_side:
                search.look(whole_view(grey, side))
        if not search.firm:  # The board may fill the picture, and needs room around it.
            search.look(area_view(grey, np.zeros(2), np.array(grey.shape[::-1]), cells=7))
        return search.found


class _Search:
    """The state of one picture's search, so that a locator can serve many threads."""

    def __init__(self, network: Network, shapes: Sequence[Shape], grey: Pixels) -> None:
        self._network, self._shapes, self._grey = network, shapes, grey
        self._looks_left = _MOST_LOOKS
        sample = grey[:: len(grey) // 32 + 1, :: grey.shape[1] // 32 + 1].ravel()
        self._is_flat = np.bincount(sample).max() > 0.2 * len(sample)  # No photo is so even.
        self.firm: list[LocatedGrid] = []
        self._doubtful: list[tuple[float, LocatedGrid]] = []  # With how well they were seen.

    @property
    def found(self) -> list[LocatedGrid]:
        """A board that was not well seen gives way to any that was seen better in its place."""
        grids = list(self.firm)
        for _, grid in sorted(self._doubtful, key=lambda pair: -pair[0]):
            if not any(overlap(grid, other) for other in grids):
                grids.append(grid)
        return grids

    def look(self, view: LocatorView, depth: int = 0) -> None:
        self._looks_left -= 1
        [maps] = self._network.run(local_contrast(view.pixels)[None, None], ["maps"])
        centres, edges, area = maps[0]
        points = centre_points(centres)
        grown = sorted(lattices(points), key=len, reverse=True)
        seen = [(each, list(windows(each, centres, edges, self._shapes))) for each in grown]
        if self._is_flat and len(aligned := aligned_lattice(points)) > max(
            map(len, grown), default=0
        ):
            boards = list(windows(aligned, centres, edges, self._shapes))
            if boards and len(boards[0].board_points) == len(aligned):  # Not two boards' halves.
                seen.insert(0, (aligned, boards))
        for lattice, found in seen:
            self._take(lattice, found, view, depth)
        if depth == 0:
            for low, high in self._unexplained_areas(area, view):
                # On a screen it may be a large board, or a terminal's narrow cells.
                for cells in (9, 14) if self._is_flat else (9,):
                    if self._looks_left > 0 and _is_outside((low + high) / 2, self.found):
                        self.look(area_view(self._grey, low, high, cells), depth + 1)

    def _take(
        self, lattice: Lattice, boards: list[BoardExtent], view: LocatorView, depth: int
    ) -> None:
        node = next(iter(lattice.values()))
        cell = 2 * min(abs(node.across), abs(node.down))
        is_whole = [b.share_seen > 0.97 and b.shape.cell_count > len(lattice) / 2.5 for b in boards]
        are_plain = all(board.shows_boxes or board.shape == CLASSIC for board in boards)
        is_close = (cell >= _WELL_SEEN_CELL and are_plain) or depth == _DEEPEST_LOOK
        if (
            not (boards and all(is_whole) and is_close)
            and depth < _DEEPEST_LOOK
            and self._deserves_a_look(lattice, view)
        ):
            size = boards[0].shape.size if boards else 9 if len(lattice) < 100 else 16
            if closer := lattice_view(self._grey, lattice, view, size):
                self.look(closer, _DEEPEST_LOOK)
        for window, whole in zip(boards, is_whole, strict=True):
            self._add(window, view, is_firm=whole and is_close and are_plain)

    def _deserves_a_look(self, lattice: Lattice, view: LocatorView) -> bool:
        middle = sum(node.point for node in lattice.values()) / len(lattice)
        [point] = view.in_picture(np.array([[middle.real, middle.imag]]))
        return self._looks_left > 0 and len(lattice) >= 20 and _is_outside(point, self.firm)

    def _add(self, window: BoardExtent, view: LocatorView, is_firm: bool) -> None:
        points = view.in_picture(window.map_points)
        points = _squared_up(window, points) if self._is_flat else points
        mesh = Mesh.through(window.board_points, points, window.shape.size, window.gutters)
        if mesh and _is_outside(mesh.centre, self.firm):
            grid = LocatedGrid(window.shape, mesh, window.shows_boxes, window.is_irregular)
            if is_firm:
                self.firm.append(grid)
            else:
                self._doubtful.append((len(points) * (1 + 0.1 * window.shows_boxes), grid))

    def _unexplained_areas(
        self, area: Floats, view: LocatorView
    ) -> Iterator[tuple[Floats, Floats]]:
        """The corners of whatever looks like a grid and is none of those found."""
        mask = (area > 0.5).astype(np.uint8)
        for grid in self.found:
            nodes = grid.mesh.nodes
            border = np.concatenate([nodes[0], nodes[:, -1], nodes[-1, ::-1], nodes[::-1, 0]])
            cv2.fillPoly(mask, [view.on_map(border).round().astype(np.int32)], (0,))
        opened = cv2.morphologyEx(mask, cv2.MORPH_OPEN, np.ones((7, 7), np.uint8))
        for outline in cv2.findContours(opened, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
            x, y, width, height = cv2.boundingRect(outline)
            if cv2.contourArea(outline) >= _SMALLEST_AREA and 1 / 6 < width / height < 6:
                low, high = view.in_picture(np.array([[x, y], [x + width, y + height]]) - 0.5)
                yield low, high


def _squared_up(window: BoardExtent, points: Floats) -> Floats:
    """A screenshot's cells lie in straight, even lines, whatever pulls some centres aside."""
    fitted = points.copy()
    for axis, gutters in enumerate(window.gutters):
        along = gutters.on_nodes(window.board_points[:, axis])
        lines = np.unique(along)
        middles = np.array([np.median(points[along == line, axis]) for line in lines])
        first, second = np.triu_indices(len(lines), 1)
        step = np.median((middles[second] - middles[first]) / (lines[second] - lines[first]))
        fitted[:, axis] = step * along + np.median(middles - step * lines)
        if np.median(np.abs(fitted - points)[:, axis]) >= 0.05 * abs(step):
            return points  # It is turned or bent after all.
    return fitted


def _is_outside(point: Floats, grids: list[LocatedGrid]) -> bool:
    return not any(grid.mesh.contains(point) for grid in grids)


def overlap(one: LocatedGrid, other: LocatedGrid) -> bool:
    return any(
        first.contains(point)
        for first, second in ((one.mesh, other.mesh), (other.mesh, one.mesh))
        for point in (second.centre, *(second.centre + 2 * second.corners) / 3)
    )
