"""What is shown on a tracked grid, and on a frame."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Literal, NamedTuple

from sudokulens.api.teaching import check, hint
from sudokulens.puzzle.notes import about_printed_solution
from sudokulens.puzzle.results import Reading
from sudokulens.tutor.checking import SURE_ENOUGH_TO_BLAME, Check
from sudokulens.tutor.hinting import Hint
from sudokulens.vision.arrays import Pixels
from sudokulens.vision.decide.verdict import PictureReading
from sudokulens.vision.locate.mesh import Mesh

if TYPE_CHECKING:
    from sudokulens.api.frame_drawing import GridDrawing

Mode = Literal["solve", "hint", "check"]


class Part(NamedTuple):
    """As much of a hint as is shown at once: indexes of a step and perhaps a stage, and words."""

    caption: str | None
    step: int = 0
    stage: int | None = None


class Overlay:
    """What is worked out once for a reading, and holds while only its place changes.

    Of a hint it shows one of the `parts`, whose index is `place`. Anything else has only one.
    """

    def __init__(self, reading: PictureReading, mode: Mode, level: int) -> None:
        self.reading, self._key = reading, _key(reading, mode, level)
        self._feedback: Check | Hint | None = None
        if mode != "solve":
            self._feedback = check(reading) if mode == "check" else hint(reading, level)
        self.parts, self.place = list(self._parts()), 0
        self._drawn: tuple[Part, GridDrawing] | None = None

    def renewed(self, reading: PictureReading, mode: Mode, level: int) -> Overlay:
        """Return itself, or a new one if it is stale. The same steps keep their place."""
        if self._key == _key(reading, mode, level):
            return self
        new = Overlay(reading, mode, level)
        if isinstance(before := self._feedback, Hint) and isinstance(new._feedback, Hint):
            new.place = self.place if before.steps == new._feedback.steps else 0
        return new

    @property
    def part(self) -> Part:
        return self.parts[self.place]

    def result_at(self, reading: PictureReading) -> Reading | Check | Hint:
        """Return the grid's result with this frame's reading."""
        if not self._feedback:
            return reading
        hidden = replace(reading, solution=None, uncertain=self._feedback.uncertain)
        return replace(self._feedback, reading=hidden)

    def lay(self, frame: Pixels, mesh: Mesh, part: Part) -> None:
        """Draw one of its parts into the frame, in place."""
        from sudokulens.api.frame_drawing import GridDrawing  # Only drawing needs Pillow.

        if not self._drawn or self._drawn[0] != part:
            self._drawn = part, GridDrawing(self.reading, self._feedback, part.step, part.stage)
        self._drawn[1].lay(frame, mesh)

    def _parts(self) -> Iterator[Part]:
        feedback, reading = self._feedback, self.reading
        if isinstance(feedback, Hint) and feedback.steps:
            yield from _parts_of(feedback)
        elif feedback:
            yield Part(feedback.message)
        else:
            yield Part(about_printed_solution(reading) if reading.printed_solution else None)


class GridInView(NamedTuple):
    """A grid as it reads in one frame. Only one whose answer is vouched for has an overlay."""

    reading: PictureReading
    overlay: Overlay | None = None
    part: Part = Part(None)


def paint(frame: Pixels, grids: Sequence[GridInView], caption: str | None) -> None:
    """Draw the grids' overlays and the caption into an RGB frame, in place."""
    from sudokulens.drawing.layer import write_caption  # Only drawing needs Pillow.

    for reading, overlay, part in grids:
        if overlay:
            overlay.lay(frame, reading.mesh, part)
    if caption:
        write_caption(frame, caption)


def _parts_of(hint: Hint) -> Iterator[Part]:
    """Yield each step, and after it each of its stages. The first also has the hint's message."""
    for index, step in enumerate(hint.steps):
        which = f"Step {index + 1} of {len(hint.steps)}. " * (len(hint.steps) > 1)
        message = hint.message if index == 0 else None
        yield Part(" ".join(filter(None, [message, f"{which}{step}"])), index)
        for stage, each in enumerate(step.stages):
            count = f"{stage + 1}/{len(step.stages)}"
            yield Part(f"{which}{step.title}, {count}: {each['text']}", index, stage)


def _key(reading: PictureReading, mode: Mode, level: int) -> object:
    """Return all that the feedback and its drawing depend on, to tell when they are stale."""
    cells = zip(reading.entries, reading.solution or "", reading.confidence or (), strict=False)
    blamed = [
        sure >= SURE_ENOUGH_TO_BLAME for entry, right, sure in cells if entry not in (".", right)
    ]
    for_feedback = (level, reading.uncertain, reading.marks, bool(reading.unsure_marks))
    board = reading.givens, reading.entries, reading.printed_solution, reading.own_grid_cut_off
    puzzle = reading.status, reading.rules, reading.solution, reading.sum_corner
    return mode, puzzle, board, blamed, None if mode == "solve" else for_feedback
