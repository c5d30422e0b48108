"""Tracks every grid in a stream: follows each in every frame, but locates and reads in few."""

from __future__ import annotations

from sudokulens.video.following import MIN_SIMILARITY, FlatView
from sudokulens.video.motion import Motion
from sudokulens.video.track import Track
from sudokulens.vision.arrays import Pixels
from sudokulens.vision.locate.locator import LocatedGrid, overlap
from sudokulens.vision.pipeline import Pipeline
from sudokulens.vision.sources.picture import Picture

# The frames between runs of the locator: when all is settled, while a grid is unsolved or recently
# lost, and when nothing has been in view for a while.
_SEARCH_INTERVAL, _BUSY_SEARCH_INTERVAL, _IDLE_SEARCH_INTERVAL = 30, 4, 3
_REMEMBERED = 8  # puzzles that are out of view
_RECENTLY_LOST = 60  # in frames
_UNSOLVED_MEMORY = 30  # in frames. A lost grid that was never solved is then forgotten.


class Tracks:
    """The grids in view, and the last few that were lost."""

    def __init__(self, pipeline: Pipeline) -> None:
        self._pipeline = pipeline
        self._tracks: list[Track] = []
        self._frame_before: Pixels | None = None
        self._frames_since_search = self._frames_empty = 0

    @property
    def in_view(self) -> list[Track]:
        return [track for track in self._tracks if not track.frames_lost]

    @property
    def known(self) -> list[Track]:
        """Those in view, and the lost ones that may yet come back."""
        return list(self._tracks)

    def update(self, picture: Picture) -> list[Track]:
        """Take in the next frame, and return the tracks that are in view in it."""
        grey = picture.grey
        motion = Motion(grey if self._frame_before is None else self._frame_before, grey)
        self._frame_before = grey
        for track in self._tracks:
            track.follow(grey, motion)
        self._drop_duplicates()
        for track in self.in_view:
            if track.needs_reading:
                self._read_again(track, picture)
        self._frames_since_search += 1
        if self._frames_since_search >= self._search_interval():
            self._frames_since_search = 0
            for grid in self._pipeline.locator.locate(grey):
                self._associate(grid, picture)
        lost = [
            t
            for t in self._tracks
            if t.frames_lost and (t.is_solved or t.frames_lost < _UNSOLVED_MEMORY)
        ]
        lost.sort(key=lambda track: (not track.is_solved, track.frames_lost))
        self._tracks = self.in_view + lost[:_REMEMBERED]
        self._frames_empty = 0 if self.in_view else self._frames_empty + 1
        return self.in_view

    def _search_interval(self) -> int:
        if not self.in_view:
            return 1 if self._frames_empty < _RECENTLY_LOST else _IDLE_SEARCH_INTERVAL
        is_calm = all(
            track.frames_lost > _RECENTLY_LOST
            if track.frames_lost
            else track.is_solved or track.has_been_read_enough
            for track in self._tracks
        )
        return _SEARCH_INTERVAL if is_calm else _BUSY_SEARCH_INTERVAL

    def _drop_duplicates(self) -> None:
        """Of two tracks on one grid, keep the solved one, or else the more similar one."""
        ranked = sorted(self.in_view, key=lambda track: (not track.is_solved, -track.similarity))
        for index, track in enumerate(ranked):
            if any(overlap(track.grid, better.grid) for better in ranked[:index]):
                self._tracks.remove(track)

    def _read_again(self, track: Track, picture: Picture) -> bool:
        """Read the track's cells in this frame, and return whether the track was kept."""
        is_same = track.add_observation(picture.grey, self._pipeline.examine(picture, track.grid))
        if not is_same:
            self._tracks.remove(track)
            self._frames_since_search = _SEARCH_INTERVAL
        return is_same

    def _associate(self, grid: LocatedGrid, picture: Picture) -> None:
        """Match a located grid to a track in view or a lost one, or else start a new track."""
        there = [track for track in self.in_view if overlap(track.grid, grid)]
        for track in there:
            if _coincide(track.grid, grid):
                track.refit(picture.grey, grid.mesh)
        if any(track.is_solved for track in there):
            return
        if self._reacquire(grid, picture):
            self._drop_duplicates()
        elif not any(_coincide(track.grid, grid) for track in there):
            sighting = self._pipeline.examine(picture, grid)
            if sighting and not (sighting.evidence.is_cut_off and there):
                self._tracks = [track for track in self._tracks if track not in there]
                self._tracks.append(Track(picture.grey, grid, sighting, self._pipeline.correct))

    def _reacquire(self, grid: LocatedGrid, picture: Picture) -> bool:
        """Resume the lost track that `grid` looks like, and return whether there is one."""
        lost = [t for t in self._tracks if t.frames_lost and t.mesh.size == grid.mesh.size]
        if not lost:
            return False
        flat = FlatView.of(picture.grey, grid.mesh)
        fits = {track: track.template.best_turn(flat) for track in lost}
        track = max(fits, key=fits.__getitem__)
        similarity, turn = fits[track]
        is_back = similarity > MIN_SIMILARITY and track.reacquire(
            picture.grey, grid.mesh.turned(turn)
        )
        return is_back and self._read_again(track, picture)


def _coincide(one: LocatedGrid, other: LocatedGrid) -> bool:
    """Whether two grids have the same size and corners, whichever way each is turned."""
    gaps = abs(one.mesh.corners[:, None] - other.mesh.corners).sum(axis=2).min(axis=1)
    return one.mesh.size == other.mesh.size and bool(gaps.max() < 0.6 * one.mesh.cell_side)
