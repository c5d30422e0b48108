"""Chooses which N x N cells of a lattice are the board, by where its box edges run.

An axis is 0 across (columns) or 1 down (rows). A line is a border between cells, and its edge
strength, from 0 to 1, is how much the network takes it for the edge of a box.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple

import cv2
import numpy as np

from sudokulens.puzzle.shape import CLASSIC, Shape
from sudokulens.vision.arrays import Floats, Integers, Mask
from sudokulens.vision.locate.lattice import Lattice
from sudokulens.vision.locate.mesh import NO_GUTTERS, Gutters

# The share of its cells that a board must show: any board, one that is not 9x9, one that is known
# only by its frame, and one with irregular boxes.
_LEAST_SEEN, _LEAST_SEEN_OTHER_SIZE = 0.6, 0.75
_LEAST_SEEN_FRAMED, _LEAST_SEEN_IRREGULAR = 0.8, 0.95
_CLEAR_LEAD = 2.5  # in cells, of the best placement over the same one shifted
_STRONG_EDGE, _VISIBLE_EDGE = 0.5, 0.35  # mean edge strengths along a line
# A line is broken if this share of its length is surely an edge, and as much surely none.
_BROKEN_SHARE, _SURELY_EDGE, _SURELY_NO_EDGE = 0.18, 0.6, 0.25
_NARROWEST_GUTTER = 0.1  # in cells


@dataclass(frozen=True)
class BoardExtent:
    """The cells that were seen of one board."""

    shape: Shape
    board_points: Floats  # cells x 2: their centres as (column, row) on the board
    map_points: Floats  # cells x 2: the same as (x, y) on the network's map
    gutters: tuple[Gutters, Gutters]
    shows_boxes: bool
    is_irregular: bool

    @property
    def share_seen(self) -> float:
        return len(self.board_points) / self.shape.cell_count


class _Cells(NamedTuple):
    """A lattice as arrays."""

    indices: Integers  # cells x 2: the column and the row
    points: Floats  # the centres on the map, as x + iy
    strengths: Floats  # how clearly each centre shows, from 0 to 1
    edges: Floats  # axis x 2 x cells: the edge strengths of the lines before and after each cell

    def only(self, which: Mask) -> _Cells:
        return _Cells(
            self.indices[which], self.points[which], self.strengths[which], self.edges[..., which]
        )

    def counted_from(self, corner: Integers) -> _Cells:
        return self._replace(indices=self.indices - corner)

    def on_board(self, size: int) -> Mask:
        """Return a mask of the cells in the first `size` columns and rows."""
        return np.asarray(((self.indices >= 0) & (self.indices < size)).all(axis=1))

    @property
    def map_points(self) -> Floats:
        return np.stack([self.points.real, self.points.imag], axis=1)


class _Lines(NamedTuple):
    """A board's size + 1 lines along one axis, from border to border."""

    length: Integers  # how many cells' sides were seen on each
    strength: Floats  # the mean edge strength
    is_broken: Mask  # whether it is a box's edge for only a part of its length


def board_extents(
    lattice: Lattice, centre_map: Floats, edge_map: Floats, shapes: Sequence[Shape]
) -> Iterator[BoardExtent]:
    """Yield the boards in a lattice, the best first. Neighbouring puzzles can share one lattice."""
    cells = _measured(lattice, centre_map, edge_map)
    is_whole_classic = (
        len(lattice) == CLASSIC.cell_count and np.ptp(cells.indices, axis=0).max() < CLASSIC.size
    )
    if not is_whole_classic and (framed := _framed_board(cells, shapes)):
        of_its_size = [shape for shape in shapes if shape.size == framed.shape.size]
        board, _ = _best_board(cells, of_its_size)
        yield board or framed
        return
    while True:
        board, taken = _best_board(cells, shapes)
        if board:
            yield board
        if taken is None or taken.all():
            return
        cells = cells.only(~taken)


def _measured(lattice: Lattice, centre_map: Floats, edge_map: Floats) -> _Cells:
    indices = np.fromiter(chain(*lattice), int).reshape(-1, 2)
    points, across, down = np.fromiter(chain(*lattice.values()), complex).reshape(-1, 3).T
    sides = points + np.array([[-across, across], [-down, down]]) / 2
    edges = _sample(edge_map, sides.reshape(4, -1)).reshape(2, 2, -1)
    [strengths] = _sample(centre_map, points[None])
    strengths = np.minimum(strengths / np.sort(strengths)[len(strengths) // 2], 1)
    return _Cells(indices, points, strengths, edges)


def _best_board(cells: _Cells, shapes: Sequence[Shape]) -> tuple[BoardExtent | None, Mask | None]:
    """Return the largest board among `cells`, if any, and a mask of the cells that are used up.

    The best place for a 9x9 board is used up even if it is refused, so that the next is tried.
    """
    taken = None
    for shape in sorted(shapes, key=lambda shape: -shape.size):
        if (corner := _best_corner(cells, shape)) is None:
            continue
        placed = cells.counted_from(corner)
        if board := _board_at(placed, shape):
            return board, placed.on_board(shape.size)
        if shape == CLASSIC:
            taken = placed.on_board(shape.size)
    return None, taken


def _framed_board(cells: _Cells, shapes: Sequence[Shape]) -> BoardExtent | None:
    """Return the lattice as one board, not 9x9, if it is square and has an edge all round.

    Such a board counts even if its boxes don't show.
    """
    spans = []
    for along in cells.indices.T:
        lines, counts = np.unique(along, return_counts=True)
        spans.append(lines[counts > counts.max() / 3][[0, -1]])  # Stray cells make no row.
    corner, last = np.transpose(spans)
    size, height = (last - corner + 1).tolist()
    fitting = [shape for shape in shapes if shape.size == size and shape != CLASSIC]
    if not fitting or height != size:
        return None
    placed = cells.counted_from(corner)
    own = placed.only(placed.on_board(size))
    borders = [
        own.edges[axis, side, own.indices[:, axis] == side * (size - 1)]
        for axis in (0, 1)
        for side in (0, 1)
    ]
    has_frame = all(len(border) and border.mean() >= _STRONG_EDGE for border in borders)
    if not has_frame or len(own.indices) < _LEAST_SEEN_FRAMED * size**2:
        return None

    def strength_of_boxes(shape: Shape) -> float:
        starts_a_box = own.indices.T % [[shape.box_columns], [shape.box_rows]] == 0
        return float(own.edges[:, 0][starts_a_box].sum())

    shape = max(fitting, key=strength_of_boxes)
    return BoardExtent(
        shape, own.indices + 0.5, own.map_points, NO_GUTTERS, shows_boxes=False, is_irregular=False
    )


def _board_at(cells: _Cells, shape: Shape) -> BoardExtent | None:
    """Return the board from index (0, 0), unless it is part of a larger one or has other boxes."""
    size, own = shape.size, cells.only(cells.on_board(shape.size))
    weakest_box_line, broken_lines, has_other_boxes, gutters = 1.0, 0, False, []
    for axis, box in enumerate((shape.box_columns, shape.box_rows)):
        lines = _lines(own, axis, size)
        if _goes_on(cells, lines, axis, size):
            return None
        broken_lines += int(lines.is_broken[1:-1].sum())
        weakest_box_line = min(weakest_box_line, lines.strength[::box].min())
        is_inside_a_box = np.arange(size + 1) % box > 0
        is_edge = (lines.length >= size) & (lines.strength > _STRONG_EDGE)
        has_other_boxes |= bool((is_inside_a_box & is_edge).any())
        gutters.append(_gutters(own, axis, box, size))
    count = len(own.indices)
    is_whole = count > _LEAST_SEEN_IRREGULAR * shape.cell_count
    is_alone = count > len(cells.indices) - size / 2
    # A jigsaw's walls can run nearly straight, and its colours can pass for edges anywhere.
    has_odd_edges = broken_lines >= size - 1 or (has_other_boxes and shape == CLASSIC)
    is_irregular = has_odd_edges and is_whole and is_alone
    shows_boxes = weakest_box_line > _VISIBLE_EDGE
    # Only the usual board may go without visible boxes: any patch of cells could be a small one.
    is_credible = shape == CLASSIC or (
        shows_boxes and count >= _LEAST_SEEN_OTHER_SIZE * shape.cell_count
    )
    if not is_irregular and (has_other_boxes or not is_credible):
        return None
    return BoardExtent(
        shape,
        own.indices + 0.5,
        own.map_points,
        (gutters[0], gutters[1]),
        shows_boxes or is_irregular,
        is_irregular,
    )


def _lines(board: _Cells, axis: int, size: int) -> _Lines:
    numbers = np.concatenate([board.indices[:, axis], board.indices[:, axis] + 1])
    edges = board.edges[axis].ravel()
    length = np.bincount(numbers, minlength=size + 1)
    strength, edge_share, no_edge_share = (
        np.bincount(numbers, measure, size + 1) / np.maximum(length, 1)
        for measure in (edges, edges > _SURELY_EDGE, edges < _SURELY_NO_EDGE)
    )
    return _Lines(length, strength, np.minimum(edge_share, no_edge_share) > _BROKEN_SHARE)


def _goes_on(cells: _Cells, lines: _Lines, axis: int, size: int) -> bool:
    """Whether the lattice runs on, two cells past a border of the board that is no strong edge."""
    along, other = cells.indices[:, axis], cells.indices[:, 1 - axis]
    is_alongside = (other >= 0) & (other < size)
    return any(
        lines.strength[border] < _STRONG_EDGE
        and np.count_nonzero(is_alongside & (along == beyond)) > size / 2
        for border, beyond in ((0, -2), (size, size + 1))
    )


def _gutters(board: _Cells, axis: int, box: int, size: int) -> Gutters:
    """Return the gaps between boxes, from how much longer a step between two is than one within."""
    table = np.full((size, size), np.nan, complex)
    table[board.indices[:, axis], board.indices[:, 1 - axis]] = board.points
    steps, crosses = np.abs(table[1:] - table[:-1]), np.arange(1, size) % box == 0
    between, within = (part[part > 0] for part in (steps[crosses], steps[~crosses]))
    width = float(between.mean() / within.mean() - 1) if len(between) and len(within) else 0
    return Gutters(box, size // box - 1, width) if width > _NARROWEST_GUTTER else Gutters()


def _sample(heat_map: Floats, points: Floats) -> Floats:
    """Return the map's values at a two-dimensional array of points x + iy."""
    x, y = points.real.astype(np.float32), points.imag.astype(np.float32)
    return cv2.remap(heat_map, x, y, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)


def _best_corner(cells: _Cells, shape: Shape) -> Integers | None:
    """Return the (column, row) in the lattice of the board's first cell, or None if it is unclear.

    Every placement is scored. Each cell in it adds its strength, gains for an edge where a box
    has one, and loses for an edge elsewhere.
    """
    size, indices, edges = shape.size, cells.indices, cells.edges
    if len(indices) < _LEAST_SEEN * shape.cell_count:
        return None
    first = indices.min(axis=0)
    if len(indices) == shape.cell_count and (indices.max(axis=0) - first == size - 1).all():
        return np.asarray(first)
    slack = size // 3  # So far may the board reach beyond the cells that were seen.
    starts, held, gains = [], [], []  # By axis. `held` and `gains` are starts x cells.
    for axis, box in enumerate((shape.box_columns, shape.box_rows)):
        low, high = indices[:, axis].min() - slack, indices[:, axis].max() + slack + 1 - size
        if high < low:
            return None
        starts.append(np.arange(low, high + 1))
        line = indices[:, axis] - starts[-1][:, None]
        held.append(((line >= 0) & (line < size)).astype(np.float32))
        before, after = np.where(line % box, -1, 1), np.where((line + 1) % box, -1, 1)
        gains.append(held[-1] * (before * edges[axis, 0] + after * edges[axis, 1]) / 2)
    counts = held[0] @ held[1].T
    scores = (held[0] * cells.strengths) @ held[1].T + gains[0] @ held[1].T + held[0] @ gains[1].T
    column, row = np.unravel_index(scores.argmax(), scores.shape)
    nearby = scores[max(column - 2, 0) : column + 3, max(row - 2, 0) : row + 3]
    is_clear = np.count_nonzero(nearby > scores[column, row] - _CLEAR_LEAD) == 1
    if not is_clear or counts[column, row] < _LEAST_SEEN * shape.cell_count:
        return None
    return np.array([starts[0][column], starts[1][row]])
