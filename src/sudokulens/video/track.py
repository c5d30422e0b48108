"""One puzzle over time: where it is, and what has been read of it."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from sudokulens.puzzle.board import values_of
from sudokulens.video.following import Match, Template, is_plausible
from sudokulens.video.motion import Motion
from sudokulens.video.snapping import line_contrast, snapped
from sudokulens.video.votes import Votes, changed_cells, clarity_of
from sudokulens.vision.arrays import Pixels
from sudokulens.vision.board.sighting import Sighting
from sudokulens.vision.decide.correction_search import CLEARLY_PRINTED
from sudokulens.vision.decide.evidence import Evidence
from sudokulens.vision.decide.verdict import PictureReading, decide
from sudokulens.vision.locate.locator import LocatedGrid
from sudokulens.vision.locate.mesh import TURNS, Mesh

_FEWEST_LOOKS = 3  # One frame's blur can hide a variant's signs.
_FRAMES_A_LOOK, _FRAMES_A_WARY_LOOK = 15, 4
_EAGER_LOOKS = 30
_SAME_AS_EVER = 0.75  # in likeness
_OTHER_CLUES = 4  # that make it another puzzle, even in a look that isn't quite clear
_LONGEST_RECKONING = 45  # in frames
_NEW_VIEW, _ASKEW = 0.05, 0.15  # in cells
_FINE_CELL = 32  # in pixels: a larger one makes no better template
_TOO_FEW_LOOKS = "The grid has not been in view for long enough."


class Track:
    def __init__(self, grey: Pixels, grid: LocatedGrid, sighting: Sighting, correct: bool) -> None:
        self.mesh = self._mesh_before = self._mesh_looked_at = snapped(grey, sighting.mesh)
        self.template, self.likeness = Template(grey, self.mesh), 1.0
        self.frames_lost = self._frames_since_look = self._changes = 0
        self._grid, self._correct = replace(grid, shape=sighting.evidence.shape), correct
        self._votes, self._is_unsettled = Votes(sighting.evidence), True
        self._quality = self._quality_of(sighting.evidence)
        self._known = self._votes.evidence()
        self._reading = self._decided()

    @property
    def grid(self) -> LocatedGrid:
        return replace(self._grid, mesh=self.mesh)

    @property
    def reading(self) -> PictureReading:
        corners = (self.mesh.corners + 0.5).round().astype(int).tolist()
        return replace(self._reading, mesh=self.mesh, corners=corners)

    @property
    def evidence(self) -> Evidence:
        """What all the looks so far say together."""
        return self._known

    @property
    def is_vouched(self) -> bool:
        return self._reading.status == "solved"

    @property
    def has_had_time(self) -> bool:
        return self._votes.looks >= _EAGER_LOOKS

    @property
    def speed(self) -> float:
        """In cells a frame."""
        return _distance(self.mesh, self._mesh_before)

    @property
    def wants_a_look(self) -> bool:
        is_wary = self.likeness < _SAME_AS_EVER or self._changes or not self.is_vouched
        is_eager = self._is_unsettled or not (self.is_vouched or self.has_had_time)
        wait = 1 if is_eager else _FRAMES_A_WARY_LOOK if is_wary else _FRAMES_A_LOOK
        return not self.frames_lost and self._frames_since_look >= wait

    def follow(self, grey: Pixels, motion: Motion) -> None:
        self._frames_since_look += 1
        if self.frames_lost > _LONGEST_RECKONING:
            self.frames_lost += 1
        elif match := self.template.find(grey, self._guesses(motion)):
            self._move_to(match)
        else:  # It goes on with the view, and may come back into it.
            carried = motion.carried(self.mesh) if is_plausible(self.mesh, grey) else self.mesh
            self.mesh = self._mesh_before = carried
            self.frames_lost += 1

    def take_up(self, grey: Pixels, mesh: Mesh) -> bool:
        """Whether this puzzle is back, at about that place."""
        if match := self.template.find(grey, [Mesh(mesh.nodes, self.mesh.gutters)]):
            self._move_to(match)
        return bool(match)

    def refit(self, grey: Pixels, found: Mesh) -> None:
        """A first sight through blur can leave the mesh askew, and a later search mends that."""
        found = min(map(found.turned, range(TURNS)), key=lambda mesh: _distance(mesh, self.mesh))
        gap = np.linalg.norm(found.corners - self.mesh.corners, axis=1).max() / self.mesh.cell_side
        if gap > _ASKEW and self.speed < _ASKEW:
            mesh = snapped(grey, found)
            if line_contrast(grey, mesh) > 1.03 * line_contrast(grey, self.mesh):
                self._anchor(grey, mesh)

    def add_look(self, grey: Pixels, sighting: Sighting | None) -> bool:
        """False if the look shows that this is another puzzle."""
        self._frames_since_look, self._is_unsettled = 0, False
        is_aligned = sighting and _distance(sighting.mesh, self.mesh) < 1
        if not (sighting and is_aligned and self._votes.is_of_a_kind_with(sighting.evidence)):
            is_clear = sighting and clarity_of(sighting.evidence) > 0.8
            return self.is_vouched and not (is_clear and self.likeness < _SAME_AS_EVER)
        look = sighting.evidence
        changed = changed_cells(self._known, look)
        other_clues = changed & (self._known.clues > 0) & (look.digits > 0)
        clarity = clarity_of(look)
        if clarity > 0.5 and other_clues.sum() >= (1 if clarity > 0.9 else _OTHER_CLUES):
            return False
        self._votes.forget(changed & (self._known.clues == 0) & (look.digits > 0) & (clarity > 0.8))
        self._votes.add(look, _distance(self.mesh, self._mesh_looked_at) > _NEW_VIEW)
        self._mesh_looked_at, self._is_unsettled = self.mesh, bool(changed.any())
        before, self._known = self._known, self._votes.evidence()
        reading = self._decided()
        if reading.status == "solved" or not self._answer_still_holds():
            self._reading = reading
        is_rewritten = self.is_vouched and (before.digits != self._known.digits).any()
        self._renew_template(grey, look, bool(is_rewritten))
        return True

    def _guesses(self, motion: Motion) -> Iterator[Mesh]:
        if not self.frames_lost:
            yield Mesh(2 * self.mesh.nodes - self._mesh_before.nodes, self.mesh.gutters)
        yield motion.carried(self.mesh)
        if not self.frames_lost:
            yield self.mesh

    def _move_to(self, match: Match) -> None:
        self._is_unsettled |= bool(self.frames_lost) or match.likeness < self.likeness - 0.25
        self._is_unsettled |= match.changes > 0 == self._changes
        self._changes = match.changes
        self._mesh_before = match.mesh if self.frames_lost else self.mesh
        self.mesh, self.likeness, self.frames_lost = match.mesh, match.likeness, 0

    def _decided(self) -> PictureReading:
        reading = decide(self._known, self.mesh, correct=self._correct)
        if reading.status == "uncertain" and self._votes.looks > _FEWEST_LOOKS:
            bolder = decide(self._votes.evidence(emboldened=True), self.mesh, correct=self._correct)
            reading = bolder if bolder.status == "solved" else reading
        if reading.status == "solved" and self._votes.looks < _FEWEST_LOOKS:
            reading = replace(
                reading, status="uncertain", reason=_TOO_FEW_LOOKS, cause="too_few_looks"
            )
        return reading if reading.status == "solved" else replace(reading, solution=None)

    def _answer_still_holds(self) -> bool:
        """Blur doesn't take an answer away, but a clear clue against it does."""
        if not self._reading.solution or self._known.has_irregular_boxes:
            return False
        probabilities, solution = (
            self._known.clue_probabilities,
            values_of(self._reading.solution, self._known.symbols),
        )
        allowed = probabilities[:, 0] + probabilities[np.arange(len(probabilities)), solution]
        return bool(allowed.min() > 1 - CLEARLY_PRINTED)

    def _quality_of(self, look: Evidence) -> float:
        size = min(1, self.mesh.cell_side / _FINE_CELL)
        return clarity_of(look) * size / (1 + 2 * self.speed)

    def _renew_template(self, grey: Pixels, look: Evidence, is_rewritten: bool) -> None:
        """Its lines anchor the new template, so renewing it doesn't let the mesh drift."""
        quality, in_view = self._quality_of(look), 1 - look.unseen.mean()
        adds = is_rewritten or self.likeness < _SAME_AS_EVER or self.template.share_known < 1
        if quality * in_view > 1.1 * self._quality or (adds and quality > 0.85 * self._quality):
            self._anchor(grey, snapped(grey, self.mesh))
            self._quality = max(self._quality, quality)

    def _anchor(self, grey: Pixels, mesh: Mesh) -> None:
        self._mesh_before = Mesh(self._mesh_before.nodes + mesh.nodes - self.mesh.nodes)
        self.mesh, self.template = mesh, Template(grey, mesh, self.template)


def _distance(one: Mesh, other: Mesh) -> float:
    """In cells."""
    return float(np.linalg.norm(one.corners - other.corners, axis=1).mean() / (one.cell_side + 1))
