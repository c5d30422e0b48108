"""Chooses which N x N cells of a lattice are the board, by where its box edges run."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from sudokulens.puzzle.shape import Shape
from sudokulens.vision.arrays import Floats, Integers
from sudokulens.vision.lattice import Lattice

_SMALLEST_SHARE = 0.6
_CLEAR_LEAD = 2.5  # in cells, over the same window shifted
_STRONG_EDGE = 0.5


@dataclass(frozen=True)
class Window:
    """The cells seen of one board: their centres on the board, and as (x, y) on the map."""

    shape: Shape
    board_points: Floats
    map_points: Floats

    @property
    def share_seen(self) -> float:
        return len(self.board_points) / self.shape.cell_count


def windows(
    lattice: Lattice, centre_map: Floats, edge_map: Floats, shapes: Sequence[Shape]
) -> Iterator[Window]:
    """The boards in a lattice, the best first. Neighbouring puzzles can share one lattice."""
    places = np.array(list(lattice))
    points, across, down = np.array(list(lattice.values())).T
    # edges[axis, side, node]: the strength of the line before and after each node.
    middles = points + np.array([[-across, across], [-down, down]]) / 2
    edges = _sample(edge_map, middles.reshape(4, -1)).reshape(2, 2, -1)
    [strengths] = _sample(centre_map, points[None])
    strengths = np.minimum(strengths / np.sort(strengths)[len(strengths) // 2], 1)
    while True:
        placings = [p for shape in shapes if (p := _best_placing(places, strengths, edges, shape))]
        if not placings:
            return
        _, shape, corner = max(placings, key=lambda placing: placing[0])
        inside = np.asarray(((places >= corner) & (places < corner + shape.size)).all(axis=1))
        if _boxes_fit(places - corner, edges, inside, shape):
            seen = points[inside]
            yield Window(shape, places[inside] - corner + 0.5, np.stack([seen.real, seen.imag], 1))
        places, points = places[~inside], points[~inside]
        strengths, edges = strengths[~inside], edges[..., ~inside]


def _sample(heat: Floats, points: Floats) -> Floats:
    x, y = points.real.astype(np.float32), points.imag.astype(np.float32)
    return cv2.remap(heat, x, y, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)


def _best_placing(
    places: Integers, strengths: Floats, edges: Floats, shape: Shape
) -> tuple[float, Shape, Integers] | None:
    """A cell in the window scores its strength, and more for each edge where a box has one."""
    size = shape.size
    if len(places) < _SMALLEST_SHARE * shape.cell_count:
        return None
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
    return float(scores[column, row]), shape, np.array([starts[0][column], starts[1][row]])


def _boxes_fit(places: Integers, edges: Floats, inside: Floats, shape: Shape) -> bool:
    """False for part of a larger board, or for a board with other boxes."""
    size = shape.size
    for axis, box in enumerate((shape.box_columns, shape.box_rows)):
        lines = np.concatenate([places[inside, axis], places[inside, axis] + 1])
        seen = np.bincount(lines, minlength=size + 1)
        strength = np.bincount(lines, edges[axis][:, inside].ravel(), size + 1) / np.maximum(
            seen, 1
        )
        in_a_box = np.arange(size + 1) % box > 0
        if (in_a_box & (seen >= size) & (strength > _STRONG_EDGE)).any():
            return False
        alongside = (places[:, 1 - axis] >= 0) & (places[:, 1 - axis] < size)
        for border, beyond in ((0, -2), (size, size + 1)):
            goes_on = np.count_nonzero(alongside & (places[:, axis] == beyond)) > size / 2
            if goes_on and strength[border] < _STRONG_EDGE:
                return False
    return True
