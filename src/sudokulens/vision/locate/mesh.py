"""Where a grid lies in a picture, bends and all.

Board coordinates are (column, row) in cells, from the outer corner of r1c1. Picture coordinates
are (x, y) with whole numbers at the pixels' centres, as OpenCV has them.
"""

from __future__ import annotations

from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from typing import NamedTuple

import cv2
import numpy as np

from sudokulens.puzzle.shape import SAMURAI
from sudokulens.vision.arrays import Floats, Integers, Mask

_BEND_REACH = 2.5  # in cells: the width of the Gaussian kernel that smooths a bend
_BEND_STIFFNESS = 0.15  # its regularisation
_SYMBOL_SPAN = (0.3, 0.7)  # the part of a cell's side where a symbol stands
_FAR_SIDE = 0.9999  # of a cell. At 1, a gutter may already have been passed.


class Gutters(NamedTuple):
    """Along one axis, `gaps` of `width` cells each, with `box` cells from one to the next."""

    box: int = 1
    gaps: int = 0
    width: float = 0.0

    @property
    def shrink(self) -> float:
        """The share of the board's side that is cells."""
        cells = self.box * (self.gaps + 1)
        return cells / (cells + self.gaps * self.width)

    def on_nodes(self, positions: Floats) -> Floats:
        """Return positions in cells, which leave the gaps out, as positions among the nodes."""
        if not self.width:
            return positions
        passed = np.clip(positions // self.box, 0, self.gaps)
        return np.asarray((positions + passed * self.width) * self.shrink)


NO_GUTTERS = (Gutters(), Gutters())


@dataclass(frozen=True, eq=False)
class Mesh:
    """`nodes[row, column]` is the (x, y) of a cell's corner: (size + 1) x (size + 1) x 2.

    Where boxes stand apart, as in a terminal, the nodes are spread evenly over the whole board,
    and `gutters` (across, then down) say where the cells lie among them.

    A samurai's mesh covers its whole square, and has a `size` of 21. What is given for each cell
    leaves out the gaps, so that cells are numbered as in its shape.
    """

    nodes: Floats
    gutters: tuple[Gutters, Gutters] = NO_GUTTERS

    @classmethod
    def through(
        cls,
        board_points: Floats,
        picture_points: Floats,
        size: int,
        gutters: tuple[Gutters, Gutters] = NO_GUTTERS,
    ) -> Mesh | None:
        """Return the mesh through known points (each count x 2), or None if they allow none.

        A homography is fitted to them, and then a smooth bend to its residuals.
        """
        board_points = np.stack([gutters[n].on_nodes(board_points[:, n]) for n in (0, 1)], axis=1)
        perspective, _ = cv2.findHomography(board_points, picture_points)
        if perspective is None:
            return None
        order = np.lexsort(board_points.T)
        board_nodes, bend = _bend(board_points[order].astype(np.float64).tobytes(), size)
        if (board_nodes @ perspective[2, :2] + perspective[2, 2]).min() <= 0:
            return None  # The board would cross the horizon.
        residuals = picture_points - project(perspective, board_points)
        nodes = project(perspective, board_nodes) + bend @ residuals[order]
        return cls(nodes.reshape(size + 1, size + 1, 2), gutters)

    @classmethod
    def square(cls, lines: Floats) -> Mesh:
        """Return a board seen square on, with its lines at these pixels both across and down."""
        return cls(np.stack(np.meshgrid(lines, lines), axis=-1))

    @classmethod
    def within(cls, corners: Floats) -> Mesh:
        """Return a flat 9x9 board with these corners (4 x 2), clockwise from that of r1c1."""
        return cls(project(perspective_onto(corners), cls.square(np.arange(10.0)).nodes))

    @property
    def size(self) -> int:
        return len(self.nodes) - 1

    @cached_property
    def corners(self) -> Floats:
        """The board's corners (4 x 2), from r1c1 along the first row and on around the board."""
        return self.nodes[[0, 0, -1, -1], [0, -1, -1, 0]]

    @cached_property
    def area(self) -> float:
        return float(cv2.contourArea(self.corners.astype(np.float32)))

    @property
    def cell_side(self) -> float:
        """The mean side of a cell, in pixels."""
        across, down = self.gutters
        return float((self.area * across.shrink * down.shrink) ** 0.5 / self.size)

    @property
    def centre(self) -> Floats:
        return np.asarray(self.corners.mean(axis=0))

    def contains(self, point: Floats) -> bool:
        outline = self.corners.astype(np.float32)
        return cv2.pointPolygonTest(outline, (float(point[0]), float(point[1])), False) >= 0

    def sample(self, positions: Floats) -> tuple[Floats, Floats]:
        """Return the x and the y (each n x n) of every (row, column) pair of n `positions`.

        Those are in cells, and may lie beyond the border.
        """
        key = positions.astype(np.float64).tobytes()
        across, down = (_interpolation(key, self.size, gutters) for gutters in self.gutters)
        x, y = np.ascontiguousarray(self.nodes.transpose(2, 0, 1), np.float32)
        return down @ x @ across.T, down @ y @ across.T

    @cached_property
    def cell_corners(self) -> Floats:
        """Each cell's corners (cells x 4 x 2), in the order of `corners`."""
        size = self.size
        points = np.stack(self.sample((np.arange(size)[:, None] + [0, _FAR_SIDE]).ravel()), axis=-1)
        by_cell = points.reshape(size, 2, size, 2, 2).swapaxes(1, 2)[cell_mask(size)]
        return by_cell.reshape(-1, 4, 2)[:, [0, 1, 3, 2]]

    @cached_property
    def cell_axes(self) -> Floats:
        """Each cell's centre, and the steps across it and down it (cells x 3 x 2)."""
        blend = np.array([[1, 1, 1, 1], [-2, 2, 2, -2], [-2, -2, 2, 2]], np.float32) / 4
        return np.asarray(blend @ self.cell_corners)

    def cells_outside(self, width: int, height: int) -> Integers:
        """Return the cells whose middle, where a symbol stands, is not wholly in the picture."""
        x, y = self.sample((np.arange(self.size)[:, None] + _SYMBOL_SPAN).ravel())
        outside = (x < 0) | (y < 0) | (x > width - 1) | (y > height - 1)
        by_cell = np.asarray(outside.reshape(self.size, 2, self.size, 2).any(axis=(1, 3)))
        return np.flatnonzero(by_cell[cell_mask(self.size)])

    def straightened(self) -> Mesh:
        """Return the mesh of a flat page that comes closest to this one."""
        flat = Mesh.square(np.arange(len(self.nodes), dtype=float)).nodes
        perspective, _ = cv2.findHomography(flat.reshape(-1, 2), self.nodes.reshape(-1, 2))
        return self if perspective is None else Mesh(project(perspective, flat), self.gutters)

    def part(self, top: int, left: int, size: int) -> Mesh:
        """Return the mesh of a square of cells, such as one of a samurai's boards."""
        return Mesh(self.nodes[top : top + size + 1, left : left + size + 1])

    def shifted(self, offsets: Floats) -> Floats:
        """Return the nodes, each moved along the board by its offset (across, down) in cells."""
        down, across = np.gradient(self.nodes, axis=(0, 1))
        return np.asarray(self.nodes + offsets[..., :1] * across + offsets[..., 1:] * down)

    def moved(self, which: Mask, points: Floats) -> Mesh | None:
        """Return the same board in a view where the nodes `which` are at `points` (count x 2)."""
        perspective, _ = cv2.findHomography(self.nodes[which], points)
        if perspective is None:
            return None
        nodes = project(perspective, self.nodes)
        _, bend = _bend(np.argwhere(which)[:, ::-1].astype(np.float64).tobytes(), self.size)
        return Mesh(nodes + (bend @ (points - nodes[which])).reshape(nodes.shape), self.gutters)

    def scaled(self, zoom: float) -> Mesh:
        """Return the same board in a copy of the picture that is `zoom` times as large."""
        return self if zoom == 1 else Mesh((self.nodes + 0.5) * zoom - 0.5, self.gutters)

    def turned(self, turn: int) -> Mesh:
        """Return the same board with its cells numbered anew, by one of the `TURNS`."""
        across, down = self.gutters
        return Mesh(turned(self.nodes, turn), (down, across) if turn % 2 else (across, down))


@cache
def cell_mask(size: int) -> Mask:
    """Return which places of a mesh (size x size) are cells: all but a samurai's gaps."""
    mask = np.full((size, size), size != SAMURAI.side)
    if size == SAMURAI.side:
        mask[tuple(np.transpose(SAMURAI.places))] = True
    mask.flags.writeable = False
    return mask


TURNS = 8  # a square's symmetries


def turned(array: Floats, turn: int, axes: tuple[int, int] = (0, 1)) -> Floats:
    """Return the array after `turn` quarter turns. The turns 4 to 7 mirror it first."""
    return np.rot90(np.flip(array, axes[1]) if turn >= 4 else array, turn % 4, axes)


def opposite(turn: int) -> int:
    """Return the turn that undoes `turn`."""
    return turn if turn >= 4 else -turn % 4


def perspective_onto(corners: Floats) -> Floats:
    """Return the homography (3 x 3) from a 9x9 board's coordinates to these corners (4 x 2)."""
    square = np.array([[0, 0], [9, 0], [9, 9], [0, 9]], np.float32)
    return cv2.getPerspectiveTransform(square, corners.astype(np.float32))


def project(perspective: Floats, points: Floats) -> Floats:
    """Return the points (... x 2) mapped by a homography."""
    return cv2.perspectiveTransform(points.reshape(1, -1, 2), perspective).reshape(points.shape)


@lru_cache(maxsize=16)  # Every board of one size is sampled at the same positions.
def _interpolation(positions: bytes, size: int, gutters: Gutters) -> Floats:
    """Return the weights (positions x nodes) of linear interpolation along one axis.

    The positions come as bytes, so that they can be the cache's key.
    """
    among_nodes = gutters.on_nodes(np.frombuffer(positions))
    lower = np.clip(among_nodes.astype(int), 0, size - 1)
    blend = np.zeros((len(lower), size + 1), np.float32)
    rows = np.arange(len(lower))
    blend[rows, lower] = 1 - (among_nodes - lower)
    blend[rows, lower + 1] = among_nodes - lower
    return blend


@lru_cache(maxsize=8)  # Most boards have every cell seen, and so share their points.
def _bend(known_points: bytes, size: int) -> tuple[Floats, Floats]:
    """Return a board's nodes (nodes x 2), and the kernel regression's matrix (nodes x known).

    The matrix spreads the known points' offsets smoothly over the nodes. Those points come as
    bytes, so that they can be the cache's key.
    """
    known = np.frombuffer(known_points).reshape(-1, 2)
    span = np.arange(size + 1.0)
    nodes = np.stack(np.meshgrid(span, span), axis=-1).reshape(-1, 2)
    stiffened = _gaussian_kernel(known, known) + _BEND_STIFFNESS * np.eye(len(known))
    return nodes, np.linalg.solve(stiffened, _gaussian_kernel(known, nodes)).T


def _gaussian_kernel(first: Floats, second: Floats) -> Floats:
    columns, rows = first[:, 0, None] - second[:, 0], first[:, 1, None] - second[:, 1]
    return np.asarray(np.exp((columns**2 + rows**2) / (-2 * _BEND_REACH**2)))
