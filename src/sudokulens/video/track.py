"""One puzzle over time: where it is, and what has been read of it."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from sudokulens.video.following import Match, Template, is_plausible
from sudokulens.video.motion import Motion
from sudokulens.video.rule_votes import differences
from sudokulens.video.snapping import line_contrast, snapped
from sudokulens.video.verdicts import RunningVerdict
from sudokulens.video.votes import Votes, changed_cells, clarity_of
from sudokulens.vision.arrays import Pixels
from sudokulens.vision.board.sighting import Sighting
from sudokulens.vision.decide.evidence import Evidence
from sudokulens.vision.decide.verdict import PictureReading
from sudokulens.vision.locate.locator import LocatedGrid
from sudokulens.vision.locate.mesh import TURNS, Mesh

_ENOUGH_OBSERVATIONS = 30  # Until then, an unsolved grid is read in every frame.
_READ_INTERVAL, _DOUBTFUL_READ_INTERVAL = 15, 4  # in frames
_MAX_FRAMES_PREDICTED = 45  # A grid that is lost for longer is left to the locator.
_UNCHANGED, _SUDDEN_DROP = 0.75, 0.25  # in similarity to the template
_READABLE, _CLEAR, _VERY_CLEAR = 0.5, 0.8, 0.9  # in an observation's clarity
_OTHER_CLUES = 4  # So many changed clues make it another puzzle, even in a merely readable frame.
_OTHER_RULES = 8  # So do this many changed edges and sums.
_NEW_VIEW, _MISALIGNED = 0.05, 0.15  # in cells
_BETTER_FIT = 1.03  # times the line contrast, for a found mesh to replace the followed one
_BETTER_QUALITY, _SIMILAR_QUALITY = 1.1, 0.85  # times the template's quality
_FINE_CELL = 32  # in pixels. A larger cell makes no better template.


class Track:
    """A grid that is followed in every frame, and read again in some.

    Each such read is an observation, and `Votes` combines them. `frames_lost` counts the frames
    since the grid was last seen, and is 0 while it is in view.
    """

    def __init__(self, grey: Pixels, grid: LocatedGrid, sighting: Sighting, correct: bool) -> None:
        self.mesh = self._mesh_before = self._mesh_last_read = snapped(grey, sighting.mesh)
        self.template, self.similarity = Template(grey, self.mesh), 1.0
        self.frames_lost = self._frames_since_read = self._changes = 0
        self._grid = replace(grid, shape=sighting.evidence.shape)
        self._votes, self._may_have_changed = Votes(sighting.evidence), True
        self._quality = self._quality_of(sighting.evidence)
        self._verdict = RunningVerdict(self._votes, self.mesh, correct)

    @property
    def grid(self) -> LocatedGrid:
        return replace(self._grid, mesh=self.mesh)

    @property
    def reading(self) -> PictureReading:
        corners = (self.mesh.corners + 0.5).round().astype(int).tolist()
        return replace(self._verdict.reading, mesh=self.mesh, corners=corners)

    @property
    def evidence(self) -> Evidence:
        """The evidence of all the observations so far, combined."""
        return self._verdict.evidence

    @property
    def is_solved(self) -> bool:
        return self._verdict.reading.status == "solved"

    @property
    def has_been_read_enough(self) -> bool:
        return self._votes.observations >= _ENOUGH_OBSERVATIONS

    @property
    def speed(self) -> float:
        """How fast the grid moves, in cells a frame."""
        return _distance(self.mesh, self._mesh_before)

    @property
    def needs_reading(self) -> bool:
        """Whether to read the cells in this frame. The more doubt, the more often."""
        if self._may_have_changed or not (self.is_solved or self.has_been_read_enough):
            interval = 1
        elif self.similarity < _UNCHANGED or self._changes or not self.is_solved:
            interval = _DOUBTFUL_READ_INTERVAL
        else:
            interval = _READ_INTERVAL
        return not self.frames_lost and self._frames_since_read >= interval

    def follow(self, grey: Pixels, motion: Motion) -> None:
        """Move the mesh to the grid's position in a new frame, or count the frame as lost."""
        self._frames_since_read += 1
        if self.frames_lost > _MAX_FRAMES_PREDICTED:
            self.frames_lost += 1
        elif match := self.template.find(grey, self._guesses(motion)):
            self._move_to(match)
        else:  # The mesh moves on with the view, so that the grid is found when it comes back.
            predicted = (
                motion.moved_with_view(self.mesh) if is_plausible(self.mesh, grey) else self.mesh
            )
            self.mesh = self._mesh_before = predicted
            self.frames_lost += 1

    def reacquire(self, grey: Pixels, mesh: Mesh) -> bool:
        """Look for this lost puzzle near `mesh`, and return whether it is there."""
        if match := self.template.find(grey, [Mesh(mesh.nodes, self.mesh.gutters)]):
            self._move_to(match)
        return bool(match)

    def refit(self, grey: Pixels, found: Mesh) -> None:
        """Adopt the mesh that the locator `found`, if it differs and fits the lines better.

        A grid that was first seen through blur can have a misaligned mesh.
        """
        found = min(map(found.turned, range(TURNS)), key=lambda mesh: _distance(mesh, self.mesh))
        gap = np.linalg.norm(found.corners - self.mesh.corners, axis=1).max() / self.mesh.cell_side
        if gap > _MISALIGNED and self.speed < _MISALIGNED:
            mesh = snapped(grey, found)
            if line_contrast(grey, mesh) > _BETTER_FIT * line_contrast(grey, self.mesh):
                self._anchor(grey, mesh)

    def add_observation(self, grey: Pixels, sighting: Sighting | None) -> bool:
        """Add one frame's reading of the cells, and return whether to keep this track.

        It is dropped if the frame shows another puzzle, or if it is unsolved and the frame's
        reading doesn't fit it.
        """
        self._frames_since_read, self._may_have_changed = 0, False
        is_aligned = sighting and _distance(sighting.mesh, self.mesh) < 1
        if not (sighting and is_aligned and self._votes.is_compatible(sighting.evidence)):
            is_clear = sighting and clarity_of(sighting.evidence) > _CLEAR
            return self.is_solved and not (is_clear and self.similarity < _UNCHANGED)
        before, observation = self.evidence, sighting.evidence
        changed = changed_cells(before, observation)
        other_clues = changed & (before.clues > 0) & (observation.digits > 0)
        clarity = clarity_of(observation)
        enough_other_clues = 1 if clarity > _VERY_CLEAR else _OTHER_CLUES
        if clarity > _READABLE and other_clues.sum() >= enough_other_clues:
            return False
        if clarity > _READABLE and _has_other_rules(before, observation):
            return False
        if clarity > _CLEAR:
            newly_written = changed & (before.clues == 0) & (observation.digits > 0)
            self._votes.forget(newly_written)
        self._votes.add(observation, _distance(self.mesh, self._mesh_last_read) > _NEW_VIEW)
        self._mesh_last_read, self._may_have_changed = self.mesh, bool(changed.any())
        self._verdict.update(self.mesh)
        is_rewritten = self.is_solved and (before.digits != self.evidence.digits).any()
        self._renew_template(grey, observation, bool(is_rewritten))
        return True

    def _guesses(self, motion: Motion) -> Iterator[Mesh]:
        """Yield where the grid may be: on its course, moved with the view, or where it was."""
        if not self.frames_lost:
            yield Mesh(2 * self.mesh.nodes - self._mesh_before.nodes, self.mesh.gutters)
        yield motion.moved_with_view(self.mesh)
        if not self.frames_lost:
            yield self.mesh

    def _move_to(self, match: Match) -> None:
        was_lost = self.frames_lost > 0
        looks_different = match.similarity < self.similarity - _SUDDEN_DROP
        has_first_changed_cell = match.changes > 0 and self._changes == 0
        self._may_have_changed |= was_lost or looks_different or has_first_changed_cell
        self._changes = match.changes
        self._mesh_before = match.mesh if self.frames_lost else self.mesh
        self.mesh, self.similarity, self.frames_lost = match.mesh, match.similarity, 0

    def _quality_of(self, observation: Evidence) -> float:
        """Return from 0 to 1 how good a template this frame would be: clear, large and still."""
        size = min(1, self.mesh.cell_side / _FINE_CELL)
        return clarity_of(observation) * size / (1 + 2 * self.speed)

    def _renew_template(self, grey: Pixels, observation: Evidence, is_rewritten: bool) -> None:
        """Cut a new template from this frame if it is better, or the old one is outdated.

        The mesh is first snapped to the printed lines, so that renewing doesn't let it drift.
        """
        quality, in_view = self._quality_of(observation), 1 - observation.unseen.mean()
        is_outdated = is_rewritten or self.similarity < _UNCHANGED or self.template.share_known < 1
        is_better = quality * in_view > _BETTER_QUALITY * self._quality
        is_nearly_as_good = quality > _SIMILAR_QUALITY * self._quality
        if is_better or (is_outdated and is_nearly_as_good):
            self._anchor(grey, snapped(grey, self.mesh))
            self._quality = max(self._quality, quality)

    def _anchor(self, grey: Pixels, mesh: Mesh) -> None:
        """Adopt `mesh` and cut the template by it, without counting the shift as movement."""
        self._mesh_before = Mesh(self._mesh_before.nodes + mesh.nodes - self.mesh.nodes)
        self.mesh, self.template = mesh, Template(grey, mesh, self.template)


def _has_other_rules(known: Evidence, observation: Evidence) -> bool:
    """Whether a frame surely shows other cages or regions. A killer has no clues to tell that."""
    one, other = known.seen_rules, observation.seen_rules
    is_in_view = not observation.unseen.any()
    return bool(one and other and is_in_view and differences(one, other) >= _OTHER_RULES)


def _distance(one: Mesh, other: Mesh) -> float:
    """Return the mean distance between two meshes' corners, in cells."""
    return float(np.linalg.norm(one.corners - other.corners, axis=1).mean() / (one.cell_side + 1))
