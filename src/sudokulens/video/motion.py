"""Estimates how the whole view moved between two frames, to predict where a lost grid is."""

from __future__ import annotations

import math
from functools import cached_property

import cv2
import numpy as np

from sudokulens.vision.arrays import Floats, Pixels
from sudokulens.vision.locate.mesh import Mesh, project
from sudokulens.vision.locate.views import whole_view

_SIDE = 240
_MIN_POINTS = 10


class Motion:
    """The optical flow between two grey frames. It is computed on first use."""

    def __init__(self, before: Pixels, after: Pixels) -> None:
        self._frames = before, after

    def moved_with_view(self, mesh: Mesh) -> Mesh:
        """Return `mesh` moved as the view was, or unmoved if too few points were followed.

        A page can move against its background, so the points near the grid are preferred.
        """
        before, after = self._points
        near = np.linalg.norm(before - mesh.centre, axis=1) < math.sqrt(mesh.area)
        if near.sum() >= _MIN_POINTS:
            before, after = before[near], after[near]
        if len(before) < _MIN_POINTS:
            return mesh
        tolerance = 2 * math.sqrt(self._frames[0].size) / _SIDE
        move, _ = cv2.estimateAffine2D(before, after, ransacReprojThreshold=tolerance, maxIters=300)
        return mesh if move is None else Mesh(cv2.transform(mesh.nodes, move), mesh.gutters)

    @cached_property
    def _points(self) -> tuple[Floats, Floats]:
        """The (points, 2) positions of features in the first frame, and in the second."""
        nothing = np.zeros((0, 2))
        if self._frames[0].shape != self._frames[1].shape:
            return nothing, nothing
        first, second = (whole_view(frame, _SIDE) for frame in self._frames)
        before = cv2.goodFeaturesToTrack(first.pixels, 100, 0.02, 9)
        if before is None:
            return nothing, nothing
        after, found, _ = cv2.calcOpticalFlowPyrLK(
            first.pixels, second.pixels, before, before.copy(), winSize=(21, 21), maxLevel=3
        )
        start, end = (
            project(first.to_picture, p.astype(float))[found > 0] for p in (before, after)
        )
        return start, end
