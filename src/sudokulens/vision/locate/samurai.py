"""Recognises a samurai in a lattice, by its outline: five boards, and four gaps without cells."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from sudokulens.puzzle.shape import CLASSIC, SAMURAI
from sudokulens.vision.arrays import Floats, Integers, Mask, Pixels
from sudokulens.vision.locate.extent import BoardExtent
from sudokulens.vision.locate.lattice import Lattice, centre_points, lattices
from sudokulens.vision.locate.mesh import NO_GUTTERS, Mesh, cell_mask, perspective_onto, project
from sudokulens.vision.locate.views import LocatorView, square_on_view

_FEWEST_CELLS = 92  # one board, and two rows and columns of the next, less a few that are missed
_FEWEST_IN_A_STRIP = 120  # With fewer, it may be an ordinary board with a keypad at its side.
_FULL_RECTANGLE = 0.95  # the share of its bounding box that a lattice fills. A samurai's is 0.84.
_LEAST_IN_PLACE = 0.8  # the share of a lattice's nodes that lie on the samurai's cells
_MOST_IN_GAPS = 0.3  # the share of the gaps' places in view that may look like cells
# The cells that belong to the middle board alone, and the share of those in view that must be seen.
_JOINS = np.pad(np.kron([[0, 1, 0], [1, 1, 1], [0, 1, 0]], np.ones((3, 3))), 6) > 0
_LEAST_JOINED = 0.35
_MISSED_CELL = 0.5  # what a cell that is in the picture but not in the lattice counts against it
_LEAST_SEEN, _WHOLE = 0.7, 0.97  # as `share_seen`
_MOST_LOOKS, _LOOKS_AT_ONE = 12, 3
_MARGIN = 2.0  # in cells, around a closer look. A bent page strays that far from its perspective.
_LEAST_SEEN_OF_BOARD = 0.8  # for a board to have a perspective of its own


class _Extent(NamedTuple):
    """The cells that were seen of a samurai."""

    cells: BoardExtent
    picture_points: Floats  # cells x 2: their centres
    # Of the cells that lie in the picture, beyond one board's worth: any Sudoku has that many.
    share_seen: float


class SamuraiFinder:
    """Looks closer, a few times in one picture, at the lattices that may be part of a samurai.

    `maps_of` runs the locator's network on a view.
    """

    def __init__(self, grey: Pixels, maps_of: Callable[[LocatorView], Floats]) -> None:
        self._grey, self._maps_of, self._looks_left = grey, maps_of, _MOST_LOOKS

    def find(self, lattice: Lattice, view: LocatorView) -> tuple[BoardExtent, Floats] | None:
        """Return the samurai's cells and their centres in the picture, or None if there is none."""
        best = _extent_of(lattice, view, self._grey.shape)
        for _ in range(_LOOKS_AT_ONE):
            if not best:
                return None
            before, best = best, self._from_closer(best)
            gain = (best.share_seen if best else 0) - before.share_seen
            if gain < _WHOLE - 1 and before.cells.share_seen > _LEAST_SEEN:
                best = before  # Faint lines can show better from afar.
            if gain <= 0 or (best and best.share_seen > _WHOLE):
                break
        return (best.cells, best.picture_points) if best and best.share_seen > _LEAST_SEEN else None

    def _from_closer(self, seen: _Extent) -> _Extent | None:
        """Return what a look at the whole samurai, square on, shows of it."""
        if not self._looks_left:
            return None
        self._looks_left -= 1
        corner, extent = np.full(2, -_MARGIN), np.full(2, SAMURAI.side + 2 * _MARGIN)
        known = seen.cells.board_points, seen.picture_points
        if not (view := square_on_view(self._grey, *known, corner, extent)):
            return None
        largest = max(lattices(centre_points(self._maps_of(view)[0])), key=len, default={})
        return _extent_of(largest, view, self._grey.shape)


def samurai_of_boards(boards: Sequence[Mesh]) -> Mesh | None:
    """Return the mesh of the samurai that five of these 9x9 boards make, or None."""
    corners = np.array(list(SAMURAI.boards.values()))[:, ::-1]  # x and y, in cells
    in_a_board = np.stack(np.meshgrid(*[np.arange(SAMURAI.size) + 0.5] * 2), axis=-1).reshape(-1, 2)
    for middle in boards if len(boards) >= len(corners) else ():
        from_middle = corners - corners.mean(axis=0) + 0.5
        firsts = project(perspective_onto(middle.corners), from_middle)  # each board's first cell
        found = [
            next((each for each in boards if _starts_at(each, point)), None) for point in firsts
        ]
        if all(found):
            points = [np.stack(each.sample(in_a_board[:9, 0]), axis=-1) for each in found if each]
            places = (corners[:, None] + in_a_board).reshape(-1, 2)
            return samurai_mesh(places, np.reshape(points, (-1, 2)))
    return None


def _starts_at(board: Mesh, point: Floats) -> bool:
    return bool(np.linalg.norm(board.cell_corners[0].mean(axis=0) - point) < board.cell_side)


def _extent_of(
    lattice: Lattice, view: LocatorView, picture_shape: tuple[int, ...]
) -> _Extent | None:
    """Return the samurai that the lattice is a part of, or None if it has no such outline."""
    if len(lattice) < _FEWEST_CELLS:
        return None
    side, is_cell = SAMURAI.side, cell_mask(SAMURAI.side)
    indices = np.array(list(lattice))
    if len(lattice) > _FULL_RECTANGLE * np.prod(np.ptp(indices, axis=0) + 1):
        return None
    room = side - SAMURAI.size  # So far may a samurai reach beyond the cells that were seen.
    indices += room - indices.min(axis=0)
    points = np.array([(node.point.real, node.point.imag) for node in lattice.values()])
    is_seen = np.zeros(indices.max(axis=0) + room + 1, bool)  # by column, then row
    is_seen[tuple(indices.T)] = True
    in_picture = is_seen | _in_picture(
        indices, view.in_picture(points), is_seen.shape, picture_shape
    )
    # The outline is the same when mirrored, so `is_cell` serves by column and row too.
    gains = np.where(is_seen, 1, -_MISSED_CELL * in_picture)
    scores = np.einsum("xyij,ij->xy", sliding_window_view(gains, (side, side)), is_cell)
    column, row = np.unravel_index(scores.argmax(), scores.shape)
    square = np.s_[column : column + side, row : row + side]
    seen, in_view = is_seen[square], in_picture[square]
    count = np.sum(seen & is_cell)
    has_gaps = np.sum(seen & ~is_cell) < _MOST_IN_GAPS * np.sum(in_view & ~is_cell)
    # Four puzzles on a page may stand just as far apart, but nothing joins them.
    is_joined = np.sum(seen & _JOINS) > _LEAST_JOINED * np.sum(in_view & _JOINS)
    if not (has_gaps and is_joined) or count < max(_FEWEST_CELLS, _LEAST_IN_PLACE * len(lattice)):
        return None
    indices -= (column, row)
    own = np.array([(r, c) in SAMURAI.cell_at for c, r in indices.tolist()])
    is_one_board_thick = np.ptp(indices[own], axis=0).min() <= SAMURAI.size
    if is_one_board_thick and count < _FEWEST_IN_A_STRIP:
        return None
    cells = BoardExtent(
        SAMURAI, indices[own] + 0.5, points[own], NO_GUTTERS, shows_boxes=True, is_irregular=False
    )
    share_seen = (count - CLASSIC.cell_count) / (np.sum(in_view & is_cell) - CLASSIC.cell_count)
    return _Extent(cells, view.in_picture(points[own]), float(share_seen))


def _in_picture(
    indices: Integers, points: Floats, size: tuple[int, ...], picture_shape: tuple[int, ...]
) -> Mask:
    """Return which places of a lattice (columns x rows) lie in the picture, given some points."""
    perspective, _ = cv2.findHomography(indices.astype(float), points)
    if perspective is None:
        return np.ones(size, bool)
    places = project(perspective, np.moveaxis(np.indices(size, float), 0, -1))
    return np.asarray(((places >= 0) & (places < picture_shape[::-1])).all(axis=-1))


def samurai_mesh(board_points: Floats, picture_points: Floats) -> Mesh | None:
    """Return the mesh through the cells' centres, as `Mesh.through` does.

    A page bends more across a samurai than one perspective can follow, so each board gets its own.
    """
    if not (whole := Mesh.through(board_points, picture_points, SAMURAI.side)):
        return None
    size = SAMURAI.size
    totals, counts = np.zeros_like(whole.nodes), np.zeros((*whole.nodes.shape[:2], 1))
    for top, left in SAMURAI.boards.values():
        on_board = board_points - (left, top)
        own = ((on_board > 0) & (on_board < size)).all(axis=1)
        is_seen = own.sum() >= _LEAST_SEEN_OF_BOARD * size**2
        if is_seen and (board := Mesh.through(on_board[own], picture_points[own], size)):
            nodes = np.s_[top : top + size + 1, left : left + size + 1]
            totals[nodes] += board.nodes
            counts[nodes] += 1
    return Mesh(np.where(counts, totals / np.maximum(counts, 1), whole.nodes))
