"""Follows one grid by aligning each frame with a template, so that errors can't accumulate."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

import cv2
import numpy as np

from sudokulens.vision.arrays import Floats, Mask, Pixels
from sudokulens.vision.cells.cutting import resample
from sudokulens.vision.locate.contrast import local_contrast
from sudokulens.vision.locate.mesh import TURNS, Mesh, turned

_PITCH, _MARGIN = 16, 8  # in pixels of the flat view
_GAIN, _BLANK = 28, 128  # These map local contrast to grey levels.
_MAX_ROUNDS = 4
_CONVERGED, _OUTLIER = 0.06, 0.13  # in cells
_MIN_NODES = 10
_MIN_SYMBOLS = 3.5
_CHANGE = 0.2  # A cell has changed if its patch differs by this share of a symbol's energy.
# A blurred grid scores about 0.5. Another puzzle, or a mesh that is one cell off, scores about 0.2.
MIN_SIMILARITY = 0.36
_FLOW_LIMITS = (cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 8, 0.03)


class FlatView(NamedTuple):
    """The board seen square on, as local contrast, which removes the lighting.

    Both arrays are (side, side), with `_PITCH` pixels a cell and a margin. `known` is false where
    the board is out of frame.
    """

    pixels: Pixels
    known: Mask

    @classmethod
    def of(cls, grey: Pixels, mesh: Mesh) -> FlatView:
        span = (np.arange(-_MARGIN, mesh.size * _PITCH + _MARGIN) + 0.5) / _PITCH
        x, y = Mesh(mesh.nodes).sample(span)
        known = (x >= 0) & (y >= 0) & (x <= grey.shape[1] - 1) & (y <= grey.shape[0] - 1)
        view = cv2.GaussianBlur(resample(grey, x, y, mesh.cell_side / _PITCH), (3, 3), 0.8)
        detail = local_contrast(view) * known
        return cls(np.clip(detail * _GAIN + _BLANK, 0, 255).astype(np.uint8), known)

    @property
    def known_nodes(self) -> Mask:
        """A (size + 1, size + 1) mask of the mesh's nodes whose surroundings are in frame."""
        near = self.known[_MARGIN - 3 :: _PITCH] & self.known[_MARGIN + 3 :: _PITCH]
        return np.asarray(near[:, _MARGIN - 3 :: _PITCH] & near[:, _MARGIN + 3 :: _PITCH])

    def cell_patches(self) -> tuple[Floats, Mask]:
        """Return each cell's interior as (cells, pixels) with mean 0, and which are in frame."""
        size = len(self.pixels) // _PITCH - 1
        pixels, known = (
            each[_MARGIN:-_MARGIN, _MARGIN:-_MARGIN].reshape(size, _PITCH, size, _PITCH)[
                :, 3:-3, :, 3:-3
            ]
            for each in self
        )
        rows = pixels.swapaxes(1, 2).reshape(size * size, -1).astype(np.float32)
        has_all_corners = known[:, ::9, :, ::9].all(axis=(1, 3)).ravel()
        return rows - rows.mean(axis=1, keepdims=True), has_all_corners


class Match(NamedTuple):
    """Where a template was found in a frame, and how similar its symbols are, up to 1."""

    mesh: Mesh
    similarity: float
    changes: int  # how many cells differ from the template


class Template:
    """A flat view of a grid, to find that grid by in later frames."""

    def __init__(self, grey: Pixels, mesh: Mesh, earlier: Template | None = None) -> None:
        """Cut the template from a frame. Parts that are out of frame are kept from `earlier`."""
        flat = FlatView.of(grey, mesh)
        if earlier:
            pixels = np.where(flat.known, flat.pixels, earlier._flat.pixels)
            flat = FlatView(pixels, flat.known | earlier._flat.known)
        self._flat: FlatView = flat
        self._mesh = mesh
        self._patches, self._known_cells = flat.cell_patches()
        self._energies = np.einsum("ij,ij->i", self._patches, self._patches)
        self._symbol_energy = float(np.percentile(self._energies, 88))
        nodes = np.indices(mesh.nodes.shape[:2])[::-1].reshape(2, -1).T
        self._points = (nodes * _PITCH + _MARGIN - 0.5).astype(np.float32)

    @property
    def share_known(self) -> float:
        return float(self._known_cells.mean())

    def find(self, grey: Pixels, guesses: Iterable[Mesh]) -> Match | None:
        """Return the match from the first of `guesses` that aligns with the grid, if any does."""
        matches = (self._align(grey, guess) for guess in guesses)
        return next((m for m in matches if m and m.similarity > MIN_SIMILARITY), None)

    def best_turn(self, flat: FlatView) -> tuple[float, int]:
        """Return the highest similarity over the quarter turns of `flat`, and that turn."""
        return max(
            (self._compare(FlatView(turned(flat.pixels, turn), turned(flat.known, turn)))[0], turn)
            for turn in range(TURNS)
        )

    def _align(self, grey: Pixels, mesh: Mesh) -> Match | None:
        """Move `mesh` by optical flow until it fits the template. Return None if that fails."""
        for _ in range(_MAX_ROUNDS):
            if not is_plausible(mesh, grey):
                return None
            flat = FlatView.of(grey, mesh)
            if not (measured := self._offsets(flat)):
                return None
            offsets, inliers = measured
            moved = self._mesh.moved(inliers, mesh.shifted(offsets)[inliers])
            if moved is None:
                return None
            mesh = moved
            if np.abs(offsets[inliers]).mean() * 2 < _CONVERGED:
                break
        return Match(mesh, *self._compare(flat)) if is_plausible(mesh, grey) else None

    def _offsets(self, flat: FlatView) -> tuple[Floats, Mask] | None:
        """Return each node's offset from the template and a mask of inliers, or None if few.

        The offsets are (size + 1, size + 1, 2), in cells. The inliers agree on one homography.
        """
        usable = flat.known_nodes & self._flat.known_nodes
        if usable.sum() < _MIN_NODES:
            return None
        before = self._points[usable.ravel()]
        after, found, _ = cv2.calcOpticalFlowPyrLK(
            self._flat.pixels, flat.pixels, before, before.copy(),
            winSize=(_PITCH - 1, _PITCH - 1), maxLevel=1, criteria=_FLOW_LIMITS,
        )  # fmt: skip
        _, fits = cv2.findHomography(before, after, cv2.RANSAC, _OUTLIER * _PITCH, maxIters=200)
        if fits is None:
            return None
        offsets, inliers = np.zeros((*usable.shape, 2)), usable.copy()
        offsets[usable], inliers[usable] = (after - before) / _PITCH, (fits * found).ravel()
        is_enough = inliers.sum() >= max(_MIN_NODES, 0.3 * usable.sum())
        return (offsets, inliers) if is_enough else None

    def _compare(self, flat: FlatView) -> tuple[float, int]:
        """Return the similarity to the template, and the number of cells that have changed.

        Similarity is the mean correlation of the symbols. The lines would match any puzzle's.
        """
        patches, known = flat.cell_patches()
        weights = (
            np.minimum(self._energies / (self._symbol_energy + 1), 1) ** 2
            * known
            * self._known_cells
        )
        if weights.sum() < min(_MIN_SYMBOLS, len(weights) / 10):
            return 0.0, 0
        energies = np.einsum("ij,ij->i", patches, patches)
        shared = np.einsum("ij,ij->i", patches, self._patches)
        similarity = np.average(shared / np.sqrt(energies * self._energies + 1), weights=weights)
        differences = (energies + self._energies - 2 * shared)[known & self._known_cells]
        limit = self._symbol_energy * (_CHANGE + 3 * (1 - similarity))  # Blur changes them all.
        return float(similarity), int(np.count_nonzero(differences > limit))


def is_plausible(mesh: Mesh, grey: Pixels) -> bool:
    """Whether the mesh is convex, near the frame, and has cells large enough to follow."""
    corners = mesh.corners.astype(np.float32)
    is_near = bool(np.abs(corners).max() < 8 * max(grey.shape))
    return is_near and cv2.isContourConvex(corners) and mesh.cell_side > 5
