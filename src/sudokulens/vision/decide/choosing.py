"""Chooses among the grids of one picture: which count, in what order, and which is the player's."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import Protocol

import numpy as np

from sudokulens.puzzle.errors import InputError
from sudokulens.vision.board.sighting import Sighting
from sudokulens.vision.decide.evidence import MOST_CLUES, Evidence
from sudokulens.vision.decide.verdict import PictureReading
from sudokulens.vision.locate.mesh import Mesh


class Seen(Protocol):
    """A grid in a picture, or one that is followed through a video."""

    @property
    def evidence(self) -> Evidence: ...

    @property
    def mesh(self) -> Mesh: ...


def worth_reporting(sudokus: list[Sighting]) -> list[Sighting]:
    """Return the whole Sudokus in reading order.

    Those that are cut off are added if none of the whole ones could be the player's.
    """
    whole = [each for each in sudokus if not each.evidence.is_cut_off]
    if whole and all(each.evidence.is_nearly_all_clues for each in whole):
        whole += [s for s in sudokus if s.evidence.is_cut_off and _may_be_played(s.evidence)]
    return _in_reading_order(whole or sudokus)


def chosen_grid(grids: Sequence[Seen], number: int | None) -> int:
    """Return the index of grid `number`, which counts from 1, or else that of the main grid."""
    if number is not None and not 1 <= number <= len(grids):
        raise InputError(f"There is no grid {number}: the picture has {len(grids)}.")
    return main_grid(grids) if number is None else number - 1


def _may_be_played(cut_off: Evidence) -> bool:
    """Whether the part in view is unlike another printed solution."""
    return bool(np.mean(cut_off.clues[~cut_off.unseen] > 0) < MOST_CLUES)


def main_grid(grids: Sequence[Seen]) -> int:
    """Return the index of the player's grid: the largest that isn't a printed solution.

    A whole puzzle goes before one that is cut off.
    """

    def rank(index: int) -> tuple[bool, bool, float]:
        evidence = grids[index].evidence
        is_puzzle = (
            _may_be_played(evidence) if evidence.is_cut_off else not evidence.is_nearly_all_clues
        )
        return is_puzzle, not evidence.is_cut_off, grids[index].mesh.area

    return max(range(len(grids)), key=rank)


def numbered(readings: Sequence[PictureReading], main: int) -> list[PictureReading]:
    """Return one picture's readings, each told its place among them. `main` is an index."""
    is_cut_off = readings[main].cause == "cut_off"
    return [
        replace(
            reading,
            number=index + 1,
            main=index == main,
            own_grid_cut_off=reading.printed_solution and is_cut_off,
        )
        for index, reading in enumerate(readings)
    ]


def _in_reading_order(sightings: list[Sighting]) -> list[Sighting]:
    """Return them row by row as the page is printed, however the picture is turned."""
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
