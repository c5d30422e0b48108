"""Where a grid lies in a picture, bends and all.

Board coordinates are (column, row) in cells, from the outer corner of r1c1. Picture coordinates
are (x, y) with whole numbers at the pixels' centres, as OpenCV has them.
"""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

import cv2
import numpy as np

from sudokulens.vision.arrays import Floats, Integers

_BEND_REACH = 2.5  # in cells
_BEND_STIFFNESS = 0.15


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
        if not self.width:
            return positions
        passed = np.clip(positions // self.box, 0, self.gaps)
        return np.asarray((positions + passed * self.width) * self.shrink)


NO_GUTTERS = (Gutters(), Gutters())


@dataclass(frozen=True, eq=False)
class Mesh:
    """`nodes[row, column]` is the (x, y) of a cell's corner.

    Where boxes stand apart, as in a terminal, the nodes are spread evenly over the whole board,
    and `gutters` (across, then down) say where the cells lie among them.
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
        """Fit a perspective to known points, then a smooth bend to what it leaves over."""
        board_points = np.stack([gutters[n].on_nodes(board_points[:, n]) for n in (0, 1)], axis=1)
        perspective, _ = cv2.findHomography(board_points, picture_points)
        if perspective is None:
            return None
        order = np.lexsort(board_points.T)
        wanted, bend = _bend(board_points[order].astype(np.float64).tobytes(), size)
        if (wanted @ perspective[2, :2] + perspective[2, 2]).min() <= 0:
            return None  # The board would cross the horizon.
        left_over = picture_points - project(perspective, board_points)
        nodes = project(perspective, wanted) + bend @ left_over[order]
        return cls(nodes.reshape(size + 1, size + 1, 2), gutters)

    @classmethod
    def square(cls, lines: Floats) -> Mesh:
        """Seen square on, with its lines at these places both across and down."""
        return cls(np.stack(np.meshgrid(lines, lines), axis=-1))

    @classmethod
    def within(cls, corners: Floats) -> Mesh:
        """A flat 9x9 board."""
        return cls(project(perspective_onto(corners), cls.square(np.arange(10.0)).nodes))

    @property
    def size(self) -> int:
        return len(self.nodes) - 1

    @cached_property
    def corners(self) -> Floats:
        """From r1c1 along the first row and on around the board."""
        return self.nodes[[0, 0, -1, -1], [0, -1, -1, 0]]

    @cached_property
    def area(self) -> float:
        return float(cv2.contourArea(self.corners.astype(np.float32)))

    @property
    def cell_side(self) -> float:
        across, down = self.gutters
        return float((self.area * across.shrink * down.shrink) ** 0.5 / self.size)

    @property
    def centre(self) -> Floats:
        return np.asarray(self.corners.mean(axis=0))

    def contains(self, point: Floats) -> bool:
        outline = self.corners.astype(np.float32)
        return cv2.pointPolygonTest(outline, (float(point[0]), float(point[1])), False) >= 0

    def sample(self, positions: Floats) -> tuple[Floats, Floats]:
        """The x and y of every (row, column) pair of `positions`, which may pass the border."""
        across = self._blend(self.gutters[0].on_nodes(positions)).T
        down = self._blend(self.gutters[1].on_nodes(positions))
        nodes = self.nodes.astype(np.float32)
        return down @ nodes[..., 0] @ across, down @ nodes[..., 1] @ across

    def _blend(self, positions: Floats) -> Floats:
        lower = np.minimum(np.maximum(positions.astype(int), 0), self.size - 1)
        blend = np.zeros((len(positions), self.size + 1), np.float32)
        rows = np.arange(len(positions))
        blend[rows, lower] = 1 - (positions - lower)
        blend[rows, lower + 1] = positions - lower
        return blend

    @cached_property
    def cell_corners(self) -> Floats:
        """For each cell, its four corners in the order of `corners`."""
        size = self.size
        points = np.stack(self.sample((np.arange(size)[:, None] + [0, 0.9999]).ravel()), axis=-1)
        by_cell = points.reshape(size, 2, size, 2, 2).swapaxes(1, 2).reshape(-1, 4, 2)
        return by_cell[:, [0, 1, 3, 2]]

    @cached_property
    def cell_axes(self) -> Floats:
        """For each cell, its centre and the steps across it and down it."""
        blend = np.array([[1, 1, 1, 1], [-2, 2, 2, -2], [-2, -2, 2, 2]], np.float32) / 4
        return np.asarray(blend @ self.cell_corners)

    def cells_outside(self, width: int, height: int) -> Integers:
        """The cells whose middle, where a digit would stand, is not wholly in the picture."""
        x, y = self.sample((np.arange(self.size)[:, None] + [0.3, 0.7]).ravel())
        outside = (x < 0) | (y < 0) | (x > width - 1) | (y > height - 1)
        return np.flatnonzero(outside.reshape(self.size, 2, self.size, 2).any(axis=(1, 3)))

    def shifted(self, offsets: Floats) -> Floats:
        """The nodes, each moved along the board by its offset in cells: across, then down."""
        down, across = np.gradient(self.nodes, axis=(0, 1))
        return np.asarray(self.nodes + offsets[..., :1] * across + offsets[..., 1:] * down)

    def moved(self, which: Floats, points: Floats) -> Mesh | None:
        """The same bent board in a view where the nodes in the mask `which` are at `points`."""
        perspective, _ = cv2.findHomography(self.nodes[which], points)
        if perspective is None:
            return None
        nodes = project(perspective, self.nodes)
        _, bend = _bend(np.argwhere(which)[:, ::-1].astype(np.float64).tobytes(), self.size)
        return Mesh(nodes + (bend @ (points - nodes[which])).reshape(nodes.shape), self.gutters)

    def scaled(self, zoom: float) -> Mesh:
        """The same board in a copy of the picture that is `zoom` times as large."""
        return self if zoom == 1 else Mesh((self.nodes + 0.5) * zoom - 0.5, self.gutters)

    def turned(self, turn: int) -> Mesh:
        across, down = self.gutters
        return Mesh(turned(self.nodes, turn), (down, across) if turn % 2 else (across, down))


TURNS = 8


def turned(array: Floats, turn: int, axes: tuple[int, int] = (0, 1)) -> Floats:
    """One of a square's eight symmetries: 0 to 3 are quarter turns, and 4 to 7 also mirror."""
    return np.rot90(np.flip(array, axes[1]) if turn >= 4 else array, turn % 4, axes)


def opposite(turn: int) -> int:
    """The symmetry that undoes `turn`."""
    return turn if turn >= 4 else -turn % 4


def perspective_onto(corners: Floats) -> Floats:
    """From places on a 9x9 board, in cells."""
    square = np.array([[0, 0], [9, 0], [9, 9], [0, 9]], np.float32)
    return cv2.getPerspectiveTransform(square, corners.astype(np.float32))


def project(perspective: Floats, points: Floats) -> Floats:
    return cv2.perspectiveTransform(points.reshape(1, -1, 2), perspective).reshape(points.shape)


@lru_cache(maxsize=8)  # Most boards have every cell seen, and so share their points.
def _bend(known_points: bytes, size: int) -> tuple[Floats, Floats]:
    """A board's nodes, and the matrix that spreads the known points' offsets over them."""
    known = np.frombuffer(known_points).reshape(-1, 2)
    span = np.arange(size + 1.0)
    nodes = np.stack(np.meshgrid(span, span), axis=-1).reshape(-1, 2)
    stiffened = _closeness(known, known) + _BEND_STIFFNESS * np.eye(len(known))
    return nodes, np.linalg.solve(stiffened, _closeness(known, nodes)).T


def _closeness(first: Floats, second: Floats) -> Floats:
    columns, rows = first[:, 0, None] - second[:, 0], first[:, 1, None] - second[:, 1]
    return np.asarray(np.exp((columns**2 + rows**2) / (-2 * _BEND_REACH**2)))
