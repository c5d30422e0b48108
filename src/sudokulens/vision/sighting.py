"""Looks at a picture: locates its grids, turns each upright, and keeps the Sudokus."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from sudokulens.solvers.verdict import clashes
from sudokulens.vision.arrays import Pixels
from sudokulens.vision.cutting import cut_cells
from sudokulens.vision.evidence import Evidence
from sudokulens.vision.locator import Grid, Locator
from sudokulens.vision.mesh import Mesh, opposite
from sudokulens.vision.recognizer import CellScores, Recognizer

_LOUDEST_VOTE = -5.0
_FEWEST_DIGITS = 4


@dataclass(frozen=True, eq=False)
class Sighting:
    mesh: Mesh
    crops: Pixels
    scores: CellScores
    evidence: Evidence
    is_whole: bool


def sight(grey: Pixels, locator: Locator, recognizer: Recognizer) -> list[Sighting]:
    """The whole Sudokus in reading order or, failing those, the ones that are partly there."""
    sightings = [_upright(grey, grid, recognizer) for grid in locator.locate(grey)]
    sudokus = [sighting for sighting in sightings if _is_sudoku(sighting)]
    return _in_reading_order([sighting for sighting in sudokus if sighting.is_whole] or sudokus)


def main_grid(sightings: list[Sighting]) -> int:
    """The index of the largest grid that isn't a printed solution."""

    def rank(index: int) -> tuple[bool, float]:
        clues = sightings[index].evidence.clues
        return bool(np.count_nonzero(clues) < 0.85 * len(clues)), sightings[index].mesh.area

    return max(range(len(sightings)), key=rank)


def _upright(grey: Pixels, grid: Grid, recognizer: Recognizer) -> Sighting:
    """The digits decide which way is up, since a picture's EXIF tag can be stale."""
    mesh = grid.mesh
    crops = cut_cells(grey, mesh)
    scores = recognizer.recognize(crops)
    if turn := int(np.maximum(scores.turn_log_probabilities, _LOUDEST_VOTE).sum(axis=0).argmax()):
        mesh = mesh.turned(opposite(turn))
        crops = cut_cells(grey, mesh)
        scores = recognizer.recognize(crops)
    cut_off = mesh.cells_outside(grey.shape[1], grey.shape[0])
    evidence = Evidence.from_scores(grid.shape, scores, cut_off)
    return Sighting(mesh, crops, scores, evidence, is_whole=len(cut_off) < grid.shape.size)


def _is_sudoku(sighting: Sighting) -> bool:
    """Other grids hold no digits, or letters, or digits that repeat all over."""
    evidence = sighting.evidence
    digits = np.where(evidence.values.max(axis=1) > 0.8, evidence.digits, 0)
    count = np.count_nonzero(digits)
    repeated = {cell for _, cells in clashes(evidence.shape, digits.tolist()) for cell in cells}
    return bool(
        count >= max(_FEWEST_DIGITS, 0.4 * np.count_nonzero(evidence.digits))
        and len(repeated) <= max(4, 0.5 * count)
        and np.count_nonzero(sighting.scores.foreign > 0.5) <= 0.25 * count
        and evidence.unseen.mean() <= 0.45
    )


def _in_reading_order(sightings: list[Sighting]) -> list[Sighting]:
    """Row by row as the page is printed, however the picture is turned."""
    if len(sightings) < 2:
        return sightings
    corners = sightings[main_grid(sightings)].mesh.corners
    across, down = corners[[1, 2]] - corners[[0, 3]], corners[[3, 2]] - corners[[0, 1]]
    to_page = np.linalg.inv(np.stack([across.mean(axis=0), down.mean(axis=0)]))
    placed = {sighting: sighting.mesh.corners @ to_page for sighting in sightings}
    waiting = sorted(sightings, key=lambda sighting: placed[sighting][:, 1].min())
    ordered = []
    while waiting:
        row_ends = placed[waiting[0]][:, 1].max()
        row_middle = placed[waiting[0]][:, 1].mean()
        row = [
            sighting
            for sighting in waiting
            if placed[sighting][:, 1].mean() <= row_ends
            or placed[sighting][:, 1].min() < row_middle
        ]
        ordered += sorted(row, key=lambda sighting: placed[sighting][:, 0].mean())
        waiting = [sighting for sighting in waiting if sighting not in row]
    return ordered
