"""Follows one grid by matching each frame to a flat picture of it, so that errors can't add up."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

import cv2
import numpy as np

from sudokulens.vision.arrays import Floats, Pixels
from sudokulens.vision.cells.cutting import resample
from sudokulens.vision.locate.contrast import local_contrast
from sudokulens.vision.locate.mesh import TURNS, Mesh, turned

_PITCH, _MARGIN = 16, 8  # in pixels of the flat view
_GAIN, _BLANK = 28, 128
_MOST_ROUNDS = 4
_SETTLED, _STRAY = 0.06, 0.13  # in cells
_FEWEST_NODES = 10
_FEWEST_SYMBOLS = 3.5
_CHANGE = 0.2  # of a symbol's ink
# A blurred grid keeps about half its likeness. Another puzzle, or a slip of one cell, has a fifth.
LEAST_LIKENESS = 0.36
_FLOW_LIMITS = (cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 8, 0.03)


class Flat(NamedTuple):
    """The board seen square on with its lighting taken out, and which of its pixels are known."""

    pixels: Pixels
    known: Floats

    @classmethod
    def of(cls, grey: Pixels, mesh: Mesh) -> Flat:
        span = (np.arange(-_MARGIN, mesh.size * _PITCH + _MARGIN) + 0.5) / _PITCH
        x, y = Mesh(mesh.nodes).sample(span)
        known = (x >= 0) & (y >= 0) & (x <= grey.shape[1] - 1) & (y <= grey.shape[0] - 1)
        view = cv2.GaussianBlur(resample(grey, x, y, mesh.cell_side / _PITCH), (3, 3), 0.8)
        detail = local_contrast(view) * known
        return cls(np.clip(detail * _GAIN + _BLANK, 0, 255).astype(np.uint8), known)

    @property
    def known_nodes(self) -> Floats:
        """Those with most of their surroundings."""
        near = self.known[_MARGIN - 3 :: _PITCH] & self.known[_MARGIN + 3 :: _PITCH]
        return np.asarray(near[:, _MARGIN - 3 :: _PITCH] & near[:, _MARGIN + 3 :: _PITCH])

    def middles(self) -> tuple[Floats, Floats]:
        """A row for each cell: what lies clear of its lines, and whether that is known."""
        size = len(self.pixels) // _PITCH - 1
        pixels, known = (
            each[_MARGIN:-_MARGIN, _MARGIN:-_MARGIN].reshape(size, _PITCH, size, _PITCH)[
                :, 3:-3, :, 3:-3
            ]
            for each in self
        )
        rows = pixels.swapaxes(1, 2).reshape(size * size, -1).astype(np.float32)
        return rows - rows.mean(axis=1, keepdims=True), known[:, ::9, :, ::9].all(
            axis=(1, 3)
        ).ravel()


class Match(NamedTuple):
    mesh: Mesh
    likeness: float
    changes: int  # the cells that look otherwise now


class Template:
    def __init__(self, grey: Pixels, mesh: Mesh, earlier: Template | None = None) -> None:
        """What is out of frame now is kept from the `earlier` one."""
        flat = Flat.of(grey, mesh)
        if earlier:
            pixels = np.where(flat.known, flat.pixels, earlier._flat.pixels)
            flat = Flat(pixels, flat.known | earlier._flat.known)
        self._flat: Flat = flat
        self._mesh = mesh
        self._middles, self._known_cells = flat.middles()
        self._inks = np.einsum("ij,ij->i", self._middles, self._middles)
        self._symbol_ink = float(np.percentile(self._inks, 88))
        nodes = np.indices(mesh.nodes.shape[:2])[::-1].reshape(2, -1).T
        self._points = (nodes * _PITCH + _MARGIN - 0.5).astype(np.float32)

    @property
    def share_known(self) -> float:
        return float(self._known_cells.mean())

    def find(self, grey: Pixels, guesses: Iterable[Mesh]) -> Match | None:
        """The first guess that leads to the grid."""
        matches = (self._settle(grey, guess) for guess in guesses)
        return next((m for m in matches if m and m.likeness > LEAST_LIKENESS), None)

    def likeliest_turn(self, flat: Flat) -> tuple[float, int]:
        """The likeness of a board that was found anew, and the turn that gives it."""
        return max(
            (self._compare(Flat(turned(flat.pixels, turn), turned(flat.known, turn)))[0], turn)
            for turn in range(TURNS)
        )

    def _settle(self, grey: Pixels, mesh: Mesh) -> Match | None:
        for _ in range(_MOST_ROUNDS):
            if not is_plausible(mesh, grey):
                return None
            flat = Flat.of(grey, mesh)
            if not (measured := self._offsets(flat)):
                return None
            offsets, agreeing = measured
            moved = self._mesh.moved(agreeing, mesh.shifted(offsets)[agreeing])
            if moved is None:
                return None
            mesh = moved
            if np.abs(offsets[agreeing]).mean() * 2 < _SETTLED:
                break
        return Match(mesh, *self._compare(flat)) if is_plausible(mesh, grey) else None

    def _offsets(self, flat: Flat) -> tuple[Floats, Floats] | None:
        """How far each node lies from its place, in cells, and the nodes that agree on that."""
        usable = flat.known_nodes & self._flat.known_nodes
        if usable.sum() < _FEWEST_NODES:
            return None
        before = self._points[usable.ravel()]
        after, found, _ = cv2.calcOpticalFlowPyrLK(
            self._flat.pixels, flat.pixels, before, before.copy(),
            winSize=(_PITCH - 1, _PITCH - 1), maxLevel=1, criteria=_FLOW_LIMITS,
        )  # fmt: skip
        _, fits = cv2.findHomography(before, after, cv2.RANSAC, _STRAY * _PITCH, maxIters=200)
        if fits is None:
            return None
        offsets, agreeing = np.zeros((*usable.shape, 2)), usable.copy()
        offsets[usable], agreeing[usable] = (after - before) / _PITCH, (fits * found).ravel()
        is_enough = agreeing.sum() >= max(_FEWEST_NODES, 0.3 * usable.sum())
        return (offsets, agreeing) if is_enough else None

    def _compare(self, flat: Flat) -> tuple[float, int]:
        """Likeness is the mean correlation of the symbols. The lines would match any puzzle's."""
        middles, known = flat.middles()
        weights = (
            np.minimum(self._inks / (self._symbol_ink + 1), 1) ** 2 * known * self._known_cells
        )
        if weights.sum() < min(_FEWEST_SYMBOLS, len(weights) / 10):
            return 0.0, 0
        inks = np.einsum("ij,ij->i", middles, middles)
        shared = np.einsum("ij,ij->i", middles, self._middles)
        likeness = np.average(shared / np.sqrt(inks * self._inks + 1), weights=weights)
        differences = (inks + self._inks - 2 * shared)[known & self._known_cells]
        limit = self._symbol_ink * (_CHANGE + 3 * (1 - likeness))  # Blur changes them all.
        return float(likeness), int(np.count_nonzero(differences > limit))


def is_plausible(mesh: Mesh, grey: Pixels) -> bool:
    corners = mesh.corners.astype(np.float32)
    is_near = bool(np.abs(corners).max() < 8 * max(grey.shape))
    return is_near and cv2.isContourConvex(corners) and mesh.cell_side > 5
