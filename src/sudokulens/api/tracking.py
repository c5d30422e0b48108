"""Following puzzles through a stream of frames."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Literal, get_args

from sudokulens.api.pages import Source, pages
from sudokulens.api.reading import Reader
from sudokulens.api.teaching import check, hint
from sudokulens.puzzle.errors import require_strings, require_whole_numbers, wrong_type
from sudokulens.puzzle.notes import about_printed_solution
from sudokulens.puzzle.results import Reading
from sudokulens.tutor.checking import SURE_ENOUGH_TO_BLAME, Check
from sudokulens.tutor.hinting import Hint
from sudokulens.video.advice import advice
from sudokulens.video.track import Track
from sudokulens.video.tracking import Tracks
from sudokulens.vision.arrays import Pixels
from sudokulens.vision.decide.choosing import main_grid, numbered
from sudokulens.vision.decide.verdict import PictureReading
from sudokulens.vision.locate.mesh import Mesh
from sudokulens.vision.sources.picture import open_frame, swap_red_and_blue

if TYPE_CHECKING:
    from sudokulens.api.frame_drawing import GridDrawing

Mode = Literal["solve", "hint", "check"]
MODES: tuple[Mode, ...] = get_args(Mode)


@dataclass(frozen=True)
class Tracked:
    """One frame's grids, as readings, checks or hints by the tracker's mode."""

    grids: list[Reading | Check | Hint]
    message: str | None
    _frame: Pixels = field(repr=False, compare=False)
    _layers: list[tuple[_Shown, Mesh]] = field(repr=False, compare=False)
    _bgr: bool = field(repr=False, compare=False)

    def draw(self) -> Pixels:
        """Return a copy of the frame with the answers and the message drawn in.

        It is an RGB array, or BGR if the tracker takes those.
        """
        from sudokulens.drawing.layer import write_caption  # Only drawing needs Pillow.

        frame = self._frame.copy()
        for shown, mesh in self._layers:
            shown.drawing.lay(frame, mesh)
        if self.message:
            write_caption(frame, self.message)
        return swap_red_and_blue(frame) if self._bgr else frame


class Tracker:
    """Follows the puzzles of one clip or camera. `mode` and `level` may change between frames."""

    def __init__(
        self,
        mode: Mode = "solve",
        *,
        level: int = 1,
        reader: Reader | None = None,
        bgr: bool = False,
    ) -> None:
        self.mode, self.level, self._bgr = mode, level, bgr
        self._check_settings()
        if not isinstance(reader, Reader | None):
            raise wrong_type("a Reader for `reader`", reader)
        self._tracks = Tracks((reader or Reader()).pipeline)
        self._shown: dict[Track, _Shown] = {}

    def track(self, frame: Source) -> Tracked:
        """Return the grids of the next frame, which is any picture that `read` takes."""
        self._check_settings()
        with pages(swap_red_and_blue(frame) if self._bgr else frame) as opened:
            picture = open_frame(opened.picture(opened.numbers(just_one=True)[0]))
        tracks, before, self._shown = self._tracks.update(picture), self._shown, {}
        if not tracks:
            return Tracked([], advice(picture.grey, None), picture.colour, [], self._bgr)
        main = main_grid(tracks)
        height, width = picture.grey.shape
        readings = numbered(
            [replace(t.reading, picture_size=(width, height)) for t in tracks], main
        )
        grids = []
        for track, reading in zip(tracks, readings, strict=True):
            shown = before.get(track)
            if not shown or shown.key != _key(reading, self.mode, self.level):
                shown = _Shown(reading, self.mode, self.level)
            self._shown[track] = shown
            grids.append(shown.placed(reading))
        vouched = [(self._shown[track], track.mesh) for track in tracks if track.is_solved]
        if cut_off := [each for each in readings if each.own_grid_cut_off]:
            message: str | None = about_printed_solution(cut_off[0])
        elif tracks[main].is_solved:
            message = self._shown[tracks[main]].message
        else:
            message = advice(picture.grey, tracks[main])
        return Tracked(grids, message, picture.colour, vouched, self._bgr)

    def _check_settings(self) -> None:
        require_strings(mode=self.mode)
        require_whole_numbers(level=self.level)
        if self.mode not in MODES or self.level not in (1, 2, 3):
            raise ValueError("mode must be 'solve', 'hint' or 'check', and level 1, 2 or 3.")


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


class _Shown:
    """What is worked out once for a reading, and holds while only its place changes."""

    def __init__(self, reading: PictureReading, mode: Mode, level: int) -> None:
        self.key, self._reading = _key(reading, mode, level), reading
        self._feedback: Check | Hint | None = None
        if mode != "solve":
            self._feedback = check(reading) if mode == "check" else hint(reading, level)

    @property
    def message(self) -> str | None:
        feedback = self._feedback
        if isinstance(feedback, Hint) and feedback.hint:
            return feedback.hint.text
        if feedback:
            return feedback.message
        return about_printed_solution(self._reading) if self._reading.printed_solution else None

    def placed(self, reading: PictureReading) -> Reading | Check | Hint:
        if not self._feedback:
            return reading
        hidden = replace(reading, solution=None, uncertain=self._feedback.uncertain)
        return replace(self._feedback, reading=hidden)

    @cached_property
    def drawing(self) -> GridDrawing:
        from sudokulens.api.frame_drawing import GridDrawing

        return GridDrawing(self._reading, self._feedback)
