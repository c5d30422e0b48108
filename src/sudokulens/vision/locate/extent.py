"""Chooses which N x N cells of a lattice are the board, by where its box edges run."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain

import cv2
import numpy as np

from sudokulens.puzzle.shape import CLASSIC, Shape
from sudokulens.vision.arrays import Floats, Integers
from sudokulens.vision.locate.lattice import Lattice
from sudokulens.vision.locate.mesh import NO_GUTTERS, Gutters

_SMALLEST_SHARE = 0.6
_CLEAR_LEAD = 2.5  # in cells, over the same window shifted
_STRONG_EDGE = 0.5
_NARROWEST_GUTTER = 0.1  # in cells


@dataclass(frozen=True)
class BoardExtent:
    """The cells seen of one board: their centres on the board, and as (x, y) on the map."""

    shape: Shape
    board_points: Floats
    map_points: Floats
    gutters: tuple[Gutters, Gutters]
    shows_boxes: bool
    is_irregular: bool

    @property
    def share_seen(self) -> float:
        return len(self.board_points) / self.shape.cell_count


def windows(
    lattice: Lattice, centre_map: Floats, edge_map: Floats, shapes: Sequence[Shape]
) -> Iterator[BoardExtent]:
    """The boards in a lattice, the best first. Neighbouring puzzles can share one lattice."""
    places = np.fromiter(chain(*lattice), int).reshape(-1, 2)
    points, across, down = np.fromiter(chain(*lattice.values()), complex).reshape(-1, 3).T
    # edges[axis, side, node]: the strength of the line before and after each node.
    middles = points + np.array([[-across, across], [-down, down]]) / 2
    edges = _sample(edge_map, middles.reshape(4, -1)).reshape(2, 2, -1)
    [strengths] = _sample(centre_map, points[None])
    strengths = np.minimum(strengths / np.sort(strengths)[len(strengths) // 2], 1)
    is_usual = len(places) == CLASSIC.cell_count and np.ptp(places, axis=0).max() < CLASSIC.size
    framed = None if is_usual else _framed(places, points, edges, shapes)
    if framed:
        shapes = [shape for shape in shapes if shape.size == framed.shape.size]
    while True:
        taken = None
        for shape in sorted(shapes, key=lambda shape: -shape.size):
            corner = _best_corner(places, strengths, edges, shape)
            if corner is None:
                continue
            inside = np.asarray(((places >= corner) & (places < corner + shape.size)).all(axis=1))
            window = _window(places - corner, points, edges, inside, shape)
            if window or shape == CLASSIC:
                taken = inside
            if window:
                yield window
                break
        if taken is None and framed:
            yield framed
        if taken is None or framed or taken.all():
            return
        places, points = places[~taken], points[~taken]
        strengths, edges = strengths[~taken], edges[..., ~taken]


def _framed(
    places: Integers, points: Floats, edges: Floats, shapes: Sequence[Shape]
) -> BoardExtent | None:
    """A square lattice with an edge all round is one board, even if its boxes don't show."""
    spans = []
    for along in places.T:
        lines, counts = np.unique(along, return_counts=True)
        spans.append(lines[counts > counts.max() / 3][[0, -1]])
    corner, last = np.transpose(spans)
    size = int(last[0] - corner[0]) + 1
    fitting = [shape for shape in shapes if shape.size == size and shape != CLASSIC]
    if not fitting or last[1] - corner[1] + 1 != size:
        return None
    inside = ((places >= corner) & (places <= last)).all(axis=1)
    own, own_edges = places[inside] - corner, edges[..., inside]
    frame = [
        own_edges[axis, side, own[:, axis] == side * (size - 1)]
        for axis in (0, 1)
        for side in (0, 1)
    ]
    if len(own) < 0.8 * size**2 or any(not len(e) or e.mean() < _STRONG_EDGE for e in frame):
        return None

    def along_boxes(shape: Shape) -> float:
        starts = own.T % [[shape.box_columns], [shape.box_rows]] == 0
        return float(own_edges[:, 0][starts].sum())

    on_map = np.stack([points[inside].real, points[inside].imag], axis=1)
    return BoardExtent(max(fitting, key=along_boxes), own + 0.5, on_map, NO_GUTTERS, False, False)


def _window(
    places: Integers, points: Floats, edges: Floats, inside: Floats, shape: Shape
) -> BoardExtent | None:
    """The board at these places, unless it is part of a larger one or has other boxes."""
    size, own = shape.size, places[inside]
    weakest_box_line, broken_lines, fits, gutters = 1.0, 0, True, []
    for axis, box in enumerate((shape.box_columns, shape.box_rows)):
        lines = np.concatenate([own[:, axis], own[:, axis] + 1])
        along = edges[axis][:, inside].ravel()
        seen = np.bincount(lines, minlength=size + 1)
        strength, strong, weak = (
            np.bincount(lines, measure, size + 1) / np.maximum(seen, 1)
            for measure in (along, along > 0.6, along < 0.25)
        )
        broken_lines += int((np.minimum(strong, weak)[1:-1] > 0.18).sum())
        weakest_box_line = min(weakest_box_line, strength[::box].min())
        in_a_box = np.arange(size + 1) % box > 0
        fits &= not (in_a_box & (seen >= size) & (strength > _STRONG_EDGE)).any()
        alongside = (places[:, 1 - axis] >= 0) & (places[:, 1 - axis] < size)
        for border, beyond in ((0, -2), (size, size + 1)):
            goes_on = np.count_nonzero(alongside & (places[:, axis] == beyond)) > size / 2
            if goes_on and strength[border] < _STRONG_EDGE:
                return None
        gutters.append(_gutters(own, points[inside], axis, box, size))
    is_all_there_is = max(0.95 * shape.cell_count, len(places) - size / 2) < len(own)
    is_irregular = broken_lines >= size - 1 and is_all_there_is
    shows_boxes = weakest_box_line > 0.7 * _STRONG_EDGE
    # Only the usual board may go without visible boxes: any patch of cells could be a small one.
    is_plain = shape == CLASSIC or (shows_boxes and len(own) >= 0.75 * shape.cell_count)
    if not is_irregular and not (fits and is_plain):
        return None
    on_map = np.stack([points[inside].real, points[inside].imag], axis=1)
    return BoardExtent(
        shape,
        own + 0.5,
        on_map,
        (gutters[0], gutters[1]),
        shows_boxes or is_irregular,
        is_irregular,
    )


def _gutters(places: Integers, points: Floats, axis: int, box: int, size: int) -> Gutters:
    table = np.full((size, size), np.nan, complex)
    table[places[:, axis], places[:, 1 - axis]] = points
    steps, crosses = np.abs(table[1:] - table[:-1]), np.arange(1, size) % box == 0
    between, within = (part[part > 0] for part in (steps[crosses], steps[~crosses]))
    width = float(between.mean() / within.mean() - 1) if len(between) and len(within) else 0
    return Gutters(box, size // box - 1, width) if width > _NARROWEST_GUTTER else Gutters()


def _sample(heat: Floats, points: Floats) -> Floats:
    x, y = points.real.astype(np.float32), points.imag.astype(np.float32)
    return cv2.remap(heat, x, y, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)


def _best_corner(
    places: Integers, strengths: Floats, edges: Floats, shape: Shape
) -> Integers | None:
    """A cell in the window scores its strength, and more for each edge where a box has one."""
    size = shape.size
    if len(places) < _SMALLEST_SHARE * shape.cell_count:
        return None
    first = places.min(axis=0)
    if len(places) == shape.cell_count and (places.max(axis=0) - first == size - 1).all():
        return np.asarray(first)
    slack = size // 3
    starts, held, gains = [], [], []
    for axis, box in enumerate((shape.box_columns, shape.box_rows)):
        low, high = places[:, axis].min() - slack, places[:, axis].max() + slack + 1 - size
        if high < low:
            return None
        starts.append(np.arange(low, high + 1))
        line = places[:, axis] - starts[-1][:, None]
        held.append(((line >= 0) & (line < size)).astype(np.float32))
        before, after = np.where(line % box, -1, 1), np.where((line + 1) % box, -1, 1)
        gains.append(held[-1] * (before * edges[axis, 0] + after * edges[axis, 1]) / 2)
    counts = held[0] @ held[1].T
    scores = (held[0] * strengths) @ held[1].T + gains[0] @ held[1].T + held[0] @ gains[1].T
    column, row = np.unravel_index(scores.argmax(), scores.shape)
    nearby = scores[max(column - 2, 0) : column + 3, max(row - 2, 0) : row + 3]
    is_clear = np.count_nonzero(nearby > scores[column, row] - _CLEAR_LEAD) == 1
    if not is_clear or counts[column, row] < _SMALLEST_SHARE * shape.cell_count:
        return None
    return np.array([starts[0][column], starts[1][row]])
