"""Finds the grids in a picture: a quick look at the whole, then closer looks where needed.

A look is one run of locator.onnx on a small view. It gives maps, half as wide as the view, of the
cells' centres, the boxes' edges and the grids' area.
"""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Protocol

import cv2
import numpy as np

from sudokulens.puzzle.shape import CLASSIC, DEFAULT_BOXES, SAMURAI, Shape, shape_of
from sudokulens.vision.arrays import Floats, Pixels
from sudokulens.vision.locate.contrast import local_contrast
from sudokulens.vision.locate.extent import BoardExtent, board_extents
from sudokulens.vision.locate.lattice import Lattice, aligned_lattice, centre_points, lattices
from sudokulens.vision.locate.mesh import Mesh
from sudokulens.vision.locate.samurai import SamuraiFinder, samurai_mesh, samurai_of_boards
from sudokulens.vision.locate.views import LocatorView, area_view, lattice_view, whole_view
from sudokulens.vision.network import Network

# The side of a view or a picture is here that of a square with the same area.
_FIRST_SIDE = math.sqrt(256 * 192)
_ZOOM = 2.3  # from one view of the whole picture to the next
_MOST_ENLARGED = 1.5  # a view's side, in sides of the picture
_PUZZLE_TO_SOLUTION = 3  # A printed solution has cells about a third the size of its puzzle's.
_SMALLEST_SEEN_CELL, _WELL_SEEN_CELL = 6, 11  # in pixels of a view
_DEEPEST_LOOK = 2  # A look at the whole picture has depth 0.
_MOST_LOOKS = 80
# As how many cells across an area is viewed. On a screen it may also be a large board, or have a
# terminal's narrow cells.
_AREA_CELLS, _AREA_CELLS_ON_SCREEN, _WHOLE_PICTURE_CELLS = (9,), (9, 14), 7
_SMALLEST_AREA, _THINNEST_AREA = 100, 7  # in pixels of a map
_MOST_OBLONG_AREA = 6
_SMALLEST_LATTICE, _LARGE_LATTICE = 20, 100  # in cells: worth a closer look, and likely 16x16
_WHOLE_BOARD = 0.97  # the share of its cells that were seen
_MOST_BOARDS_IN_LATTICE = 2.5  # A much larger lattice is likelier graph paper or a larger board.
_BONUS_FOR_BOXES = 0.1
_ONE_SHADE_ON_SCREEN = 0.2  # the share of the pixels. No photo is so even.
_OFF_LINE = 0.05  # in cells
_SHAPES = tuple(
    dict.fromkeys(shape_of(*way) for box in DEFAULT_BOXES.values() for way in (box, box[::-1]))
)


@dataclass(frozen=True)
class LocatedGrid:
    """Where a grid lies, and its boxes. Whether it is a Sudoku is judged from its cells, later."""

    shape: Shape
    mesh: Mesh
    shows_boxes: bool = True
    is_irregular: bool = False  # Its boxes are a jigsaw's.


class Locator(Protocol):
    def locate(self, grey: Pixels) -> list[LocatedGrid]:
        """Return the grids of a picture (height x width), in no particular order."""


class LatticeLocator:
    """Our locator. `shapes` are the boards that it looks for."""

    def __init__(self, network: Network, shapes: Sequence[Shape] = _SHAPES) -> None:
        self._network, self._shapes = network, shapes

    def locate(self, grey: Pixels) -> list[LocatedGrid]:
        search = _Search(self._network, self._shapes, grey)
        search.look(whole_view(grey, _FIRST_SIDE))
        picture_side = math.sqrt(grey.size)
        for side in (_ZOOM * _FIRST_SIDE, _ZOOM**2 * _FIRST_SIDE):
            largest_cell = max((grid.mesh.cell_side for grid in search.firm), default=0)
            smallest_in_view = largest_cell / _PUZZLE_TO_SOLUTION * (side / _ZOOM) / picture_side
            may_have_missed_one = smallest_in_view < _SMALLEST_SEEN_CELL
            if may_have_missed_one and side < _MOST_ENLARGED * picture_side:
                search.look(whole_view(grey, side))
        if not search.firm:  # The board may fill the picture, and needs room around it.
            far_corner = np.array(grey.shape[::-1])
            search.look(area_view(grey, np.zeros(2), far_corner, _WHOLE_PICTURE_CELLS))
        grids = search.found
        # Where the gaps look like cells, a samurai's outline is missed, but its boards are found.
        if mesh := samurai_of_boards([grid.mesh for grid in grids if grid.shape == CLASSIC]):
            others = (grid for grid in grids if not mesh.contains(grid.mesh.centre))
            return [*others, LocatedGrid(SAMURAI, mesh)]
        return grids


class _Search:
    """The state of one picture's search, so that a locator can serve many threads.

    A grid is `firm` if it was seen whole and from close enough, so that no look can improve on it.
    """

    def __init__(self, network: Network, shapes: Sequence[Shape], grey: Pixels) -> None:
        self._network, self._shapes, self._grey = network, shapes, grey
        self._looks_left = _MOST_LOOKS
        sample = grey[:: len(grey) // 32 + 1, :: grey.shape[1] // 32 + 1].ravel()
        self._on_screen = np.bincount(sample).max() > _ONE_SHADE_ON_SCREEN * len(sample)
        self.firm: list[LocatedGrid] = []
        self._doubtful: list[tuple[float, LocatedGrid]] = []  # With how well they were seen.
        self._samurais: list[LocatedGrid] = []  # They are among the firm ones too.
        self._samurai_finder = SamuraiFinder(grey, self._maps)

    @property
    def found(self) -> list[LocatedGrid]:
        """The firm grids, and each doubtful one that overlaps none that was seen better."""
        grids = list(self.firm)
        for _, grid in sorted(self._doubtful, key=lambda pair: -pair[0]):
            if not any(overlap(grid, other) for other in grids):
                grids.append(grid)
        return grids

    def look(self, view: LocatorView, depth: int = 0) -> None:
        """Add the grids in a view, and look closer at what it leaves unclear."""
        self._looks_left -= 1
        centres, edges, area = self._maps(view)
        for lattice, boards in self._lattices_with_boards(centres, edges):
            if not self._add_samurai(lattice, view):
                self._add_lattice(lattice, boards, view, depth)
        if depth > 0:
            return
        for low, high in self._unexplained_areas(area, view):
            for cells in _AREA_CELLS_ON_SCREEN if self._on_screen else _AREA_CELLS:
                if self._looks_left > 0 and _is_outside((low + high) / 2, self.found):
                    self.look(area_view(self._grey, low, high, cells), depth + 1)

    def _maps(self, view: LocatorView) -> Floats:
        [maps] = self._network.run(local_contrast(view.pixels)[None, None], ["maps"])
        return np.asarray(maps[0])

    def _add_samurai(self, lattice: Lattice, view: LocatorView) -> bool:
        """Return whether the lattice is part of a samurai, which then replaces the grids in it."""
        if self._samurais and not _is_outside(_middle(lattice, view), self._samurais):
            return True
        if not (found := self._samurai_finder.find(lattice, view)):
            return False
        cells, points = found
        points = _squared_up(cells, points) if self._on_screen else points
        if not (mesh := samurai_mesh(cells.board_points, points)):
            return False
        self._samurais.append(samurai := LocatedGrid(SAMURAI, mesh))
        self.firm = [*(grid for grid in self.firm if not mesh.contains(grid.mesh.centre)), samurai]
        return True

    def _lattices_with_boards(
        self, centres: Floats, edges: Floats
    ) -> list[tuple[Lattice, list[BoardExtent]]]:
        """Return each lattice on the maps with the boards in it, the largest first."""
        points = centre_points(centres)
        grown = sorted(lattices(points), key=len, reverse=True)
        found = [(each, list(board_extents(each, centres, edges, self._shapes))) for each in grown]
        aligned = aligned_lattice(points) if self._on_screen else {}
        if len(aligned) > max(map(len, grown), default=0):
            boards = list(board_extents(aligned, centres, edges, self._shapes))
            if boards and len(boards[0].board_points) == len(aligned):  # Not two boards' halves.
                found.insert(0, (aligned, boards))
        return found

    def _add_lattice(
        self, lattice: Lattice, boards: list[BoardExtent], view: LocatorView, depth: int
    ) -> None:
        """Add a lattice's boards, after a closer look at it if they were not seen well."""
        node = next(iter(lattice.values()))
        cell_side = 2 * min(abs(node.across), abs(node.down))  # in the view, twice the map's size
        is_whole = [_is_whole(board, lattice) for board in boards]
        are_shapes_clear = all(board.shows_boxes or board.shape == CLASSIC for board in boards)
        is_close = (cell_side >= _WELL_SEEN_CELL and are_shapes_clear) or depth == _DEEPEST_LOOK
        is_well_seen = bool(boards) and all(is_whole) and is_close
        if not is_well_seen and depth < _DEEPEST_LOOK and self._deserves_a_look(lattice, view):
            guessed_size = 9 if len(lattice) < _LARGE_LATTICE else 16
            size = boards[0].shape.size if boards else guessed_size
            if closer := lattice_view(self._grey, lattice, view, size):
                self.look(closer, _DEEPEST_LOOK)
        for board, whole in zip(boards, is_whole, strict=True):
            self._add_board(board, view, is_firm=whole and is_close and are_shapes_clear)

    def _deserves_a_look(self, lattice: Lattice, view: LocatorView) -> bool:
        is_new = _is_outside(_middle(lattice, view), self.firm)
        return self._looks_left > 0 and len(lattice) >= _SMALLEST_LATTICE and is_new

    def _add_board(self, board: BoardExtent, view: LocatorView, is_firm: bool) -> None:
        points = view.in_picture(board.map_points)
        points = _squared_up(board, points) if self._on_screen else points
        mesh = Mesh.through(board.board_points, points, board.shape.size, board.gutters)
        if mesh and _is_outside(mesh.centre, self.firm):
            grid = LocatedGrid(board.shape, mesh, board.shows_boxes, board.is_irregular)
            if is_firm:
                self.firm.append(grid)
            else:
                quality = len(points) * (1 + _BONUS_FOR_BOXES * board.shows_boxes)
                self._doubtful.append((quality, grid))

    def _unexplained_areas(
        self, area: Floats, view: LocatorView
    ) -> Iterator[tuple[Floats, Floats]]:
        """Yield the top left and bottom right (x, y) of each grid-like area with no grid found."""
        mask = (area > 0.5).astype(np.uint8)
        for grid in self.found:
            nodes = grid.mesh.nodes
            border = np.concatenate([nodes[0], nodes[:, -1], nodes[-1, ::-1], nodes[::-1, 0]])
            cv2.fillPoly(mask, [view.on_map(border).round().astype(np.int32)], (0,))
        kernel = np.ones((_THINNEST_AREA, _THINNEST_AREA), np.uint8)
        opened = cv2.morphologyEx(mask, cv2.MORPH_OPEN, kernel)
        for outline in cv2.findContours(opened, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
            x, y, width, height = cv2.boundingRect(outline)
            is_strip = max(width, height) >= _MOST_OBLONG_AREA * min(width, height)
            if cv2.contourArea(outline) >= _SMALLEST_AREA and not is_strip:
                low, high = view.in_picture(np.array([[x, y], [x + width, y + height]]) - 0.5)
                yield low, high


def _middle(lattice: Lattice, view: LocatorView) -> Floats:
    """Return the mean (x, y) in the picture of a lattice's nodes."""
    middle = sum(node.point for node in lattice.values()) / len(lattice)
    return np.asarray(view.in_picture(np.array([[middle.real, middle.imag]]))[0])


def _is_whole(board: BoardExtent, lattice: Lattice) -> bool:
    """Whether nearly all of the board was seen, and it is no mere patch of the lattice."""
    is_patch = board.shape.cell_count <= len(lattice) / _MOST_BOARDS_IN_LATTICE
    return board.share_seen > _WHOLE_BOARD and not is_patch


def _squared_up(board: BoardExtent, points: Floats) -> Floats:
    """Return a screenshot's cell centres (cells x 2) moved onto straight, evenly spaced lines.

    They are left as they are if the board is turned or bent after all. The fit is by medians
    (Theil-Sen), so that a few centres that were pulled aside don't sway it.
    """
    fitted = points.copy()
    for axis, gutters in enumerate(board.gutters):
        along = gutters.on_nodes(board.board_points[:, axis])
        lines = np.unique(along)
        middles = np.array([np.median(points[along == line, axis]) for line in lines])
        first, second = np.triu_indices(len(lines), 1)
        step = np.median((middles[second] - middles[first]) / (lines[second] - lines[first]))
        fitted[:, axis] = step * along + np.median(middles - step * lines)
        if np.median(np.abs(fitted - points)[:, axis]) >= _OFF_LINE * abs(step):
            return points
    return fitted


def _is_outside(point: Floats, grids: list[LocatedGrid]) -> bool:
    return not any(grid.mesh.contains(point) for grid in grids)


def overlap(one: LocatedGrid, other: LocatedGrid) -> bool:
    """Whether either grid covers the other's centre, or a point well inside one of its corners."""
    return any(
        first.contains(point)
        for first, second in ((one.mesh, other.mesh), (other.mesh, one.mesh))
        for point in (second.centre, *(second.centre + 2 * second.corners) / 3)
    )
