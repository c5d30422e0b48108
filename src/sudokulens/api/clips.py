"""Reads the distinct puzzles of a whole clip."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from sudokulens.puzzle.board import digits_of
from sudokulens.puzzle.choices import Choices
from sudokulens.video.track import Track
from sudokulens.video.tracking import Tracks
from sudokulens.vision.arrays import Pixels
from sudokulens.vision.decide.choosing import chosen_grid, main_grid, numbered
from sudokulens.vision.decide.evidence import Evidence
from sudokulens.vision.decide.verdict import PictureReading
from sudokulens.vision.locate.mesh import Mesh
from sudokulens.vision.pipeline import Pipeline
from sudokulens.vision.sources.picture import open_picture

_SAME_PUZZLE = 0.8  # the share of one view's clues or cages that another view of it shows too


class _View(NamedTuple):
    """A followed grid as it was last seen or, if it was ever solved, last solved."""

    reading: PictureReading
    evidence: Evidence
    mesh: Mesh
    is_settled: bool  # Otherwise it was only glimpsed, and may be a blur.


def clip_readings(
    frames: Iterable[Pixels], pipeline: Pipeline, choices: Choices
) -> list[PictureReading]:
    """Return a reading for each puzzle that the frames show, in order of first appearance."""
    if not (views := _distinct(_views(frames, pipeline))):
        return []
    chosen, readings = chosen_grid(views, choices.grid), []
    for index, view in enumerate(views):
        own = choices if index == chosen else replace(choices, fixes=(), rule_fixes=())
        readings.append(pipeline.decide(view, own) if own.has_fixes or own.rules else view.reading)
    readings = numbered(readings, main_grid(views))
    return readings if choices.grid is None else [replace(readings[chosen], main=True)]


def _views(frames: Iterable[Pixels], pipeline: Pipeline) -> list[_View]:
    tracks = Tracks(pipeline)
    views: dict[Track, _View] = {}
    for frame in frames:
        for track in tracks.update(open_picture(frame)):
            was_solved = track in views and views[track].reading.status == "solved"
            if track.is_solved or not was_solved:
                is_settled = track.reading.status != "uncertain" or track.has_been_read_enough
                views[track] = _View(track.reading, track.evidence, track.mesh, is_settled)
    settled = [view for view in views.values() if view.is_settled]
    return settled or list(views.values())[-1:]


def _distinct(views: list[_View]) -> list[_View]:
    """Return one view of each puzzle: the latest, unless only an earlier one was solved."""
    kept: list[_View] = []
    for view in views:
        same = (n for n, other in enumerate(kept) if _is_same_puzzle(view.reading, other.reading))
        if (index := next(same, None)) is None:
            kept.append(view)
        elif view.reading.status == "solved" or kept[index].reading.status != "solved":
            kept[index] = view
    return kept


def _is_same_puzzle(one: PictureReading, other: PictureReading) -> bool:
    if len(one.givens) != len(other.givens) or one.printed_solution != other.printed_solution:
        return False
    if one.status == other.status == "solved":
        return one.solution == other.solution
    pairs = zip(one.givens, digits_of(other), strict=True)
    agreements = [clue == digit for clue, digit in pairs if clue != "."]
    if len(agreements) < one.size:  # A killer may have no clues to be known by.
        agreements += [cage in other.rules_as_seen.cages for cage in one.rules_as_seen.cages]
    return sum(agreements) >= _SAME_PUZZLE * len(agreements)
