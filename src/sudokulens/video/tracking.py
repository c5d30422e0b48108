"""Keeps track of every grid in a stream of frames: finds and reads rarely, and follows always."""

from __future__ import annotations

from sudokulens.video.following import LEAST_LIKENESS, Flat
from sudokulens.video.motion import Motion
from sudokulens.video.track import Track
from sudokulens.vision.arrays import Pixels
from sudokulens.vision.locate.locator import LocatedGrid, overlap
from sudokulens.vision.pipeline import Pipeline
from sudokulens.vision.sources.picture import Picture

_FRAMES_A_SEARCH, _FRAMES_A_HOPEFUL_SEARCH, _FRAMES_AN_IDLE_SEARCH = 30, 4, 3
_REMEMBERED = 8  # puzzles that are out of view
_SEARCHES_FOR_THE_LOST = 60  # frames for which one that was just lost is looked for often


class Tracks:
    def __init__(self, pipeline: Pipeline) -> None:
        self._pipeline = pipeline
        self._tracks: list[Track] = []
        self._frame_before: Pixels | None = None
        self._frames_since_search = self._frames_empty = 0

    @property
    def in_view(self) -> list[Track]:
        return [track for track in self._tracks if not track.frames_lost]

    def update(self, picture: Picture) -> list[Track]:
        grey = picture.grey
        motion = Motion(grey if self._frame_before is None else self._frame_before, grey)
        self._frame_before = grey
        for track in self._tracks:
            track.follow(grey, motion)
        self._drop_doubles()
        for track in self.in_view:
            if track.wants_a_look:
                self._look_at(track, picture)
        self._frames_since_search += 1
        if self._frames_since_search >= self._search_interval():
            self._frames_since_search = 0
            for grid in self._pipeline.locator.locate(grey):
                self._meet(grid, picture)
        lost = [t for t in self._tracks if t.frames_lost and (t.is_vouched or t.frames_lost < 30)]
        lost.sort(key=lambda track: (not track.is_vouched, track.frames_lost))
        self._tracks = self.in_view + lost[:_REMEMBERED]
        self._frames_empty = 0 if self.in_view else self._frames_empty + 1
        return self.in_view

    def _search_interval(self) -> int:
        if not self.in_view:
            return 1 if self._frames_empty < _SEARCHES_FOR_THE_LOST else _FRAMES_AN_IDLE_SEARCH
        is_calm = all(
            track.frames_lost > _SEARCHES_FOR_THE_LOST
            if track.frames_lost
            else track.is_vouched or track.has_had_time
            for track in self._tracks
        )
        return _FRAMES_A_SEARCH if is_calm else _FRAMES_A_HOPEFUL_SEARCH

    def _drop_doubles(self) -> None:
        """Of two tracks on one grid, the vouched one stays, or else the one more like it."""
        ranked = sorted(self.in_view, key=lambda track: (not track.is_vouched, -track.likeness))
        for index, track in enumerate(ranked):
            if any(overlap(track.grid, better.grid) for better in ranked[:index]):
                self._tracks.remove(track)

    def _look_at(self, track: Track, picture: Picture) -> bool:
        is_same = track.add_look(picture.grey, self._pipeline.examine(picture, track.grid))
        if not is_same:
            self._tracks.remove(track)
            self._frames_since_search = _FRAMES_A_SEARCH
        return is_same

    def _meet(self, grid: LocatedGrid, picture: Picture) -> None:
        """A grid that the locator found: one that is followed, one that is back, or a new one."""
        there = [track for track in self.in_view if overlap(track.grid, grid)]
        for track in there:
            if _coincide(track.grid, grid):
                track.refit(picture.grey, grid.mesh)
        if any(track.is_vouched for track in there):
            return
        if self._take_up(grid, picture):
            self._drop_doubles()
        elif not any(_coincide(track.grid, grid) for track in there):
            sighting = self._pipeline.examine(picture, grid)
            if sighting and not (sighting.evidence.is_cut_off and there):
                self._tracks = [track for track in self._tracks if track not in there]
                self._tracks.append(Track(picture.grey, grid, sighting, self._pipeline.correct))

    def _take_up(self, grid: LocatedGrid, picture: Picture) -> bool:
        lost = [t for t in self._tracks if t.frames_lost and t.mesh.size == grid.mesh.size]
        if not lost:
            return False
        flat = Flat.of(picture.grey, grid.mesh)
        fits = {track: track.template.likeliest_turn(flat) for track in lost}
        track = max(fits, key=fits.__getitem__)
        likeness, turn = fits[track]
        is_back = likeness > LEAST_LIKENESS and track.take_up(picture.grey, grid.mesh.turned(turn))
        return is_back and self._look_at(track, picture)


def _coincide(one: LocatedGrid, other: LocatedGrid) -> bool:
    """Whichever way each is turned."""
    gaps = abs(one.mesh.corners[:, None] - other.mesh.corners).sum(axis=2).min(axis=1)
    return one.shape.size == other.shape.size and bool(gaps.max() < 0.6 * one.mesh.cell_side)
