"""Following puzzles through a stream of frames."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from typing import get_args

from sudokulens.api.overlays import GridInView, Mode, Overlay, paint
from sudokulens.api.pages import Source, pages
from sudokulens.api.reading import Reader
from sudokulens.puzzle.errors import require_strings, require_whole_numbers, wrong_type
from sudokulens.puzzle.notes import about_printed_solution
from sudokulens.puzzle.results import Reading
from sudokulens.tutor.checking import Check
from sudokulens.tutor.hinting import Hint
from sudokulens.video.advice import advice
from sudokulens.video.track import Track
from sudokulens.video.tracking import Tracks
from sudokulens.vision.arrays import Pixels
from sudokulens.vision.decide.choosing import main_grid, numbered
from sudokulens.vision.sources.picture import open_frame, swap_red_and_blue

__all__ = ["LEVELS", "MODES", "Mode", "Tracked", "Tracker"]
MODES: tuple[Mode, ...] = get_args(Mode)
LEVELS = (0, 1, 2, 3)


@dataclass(frozen=True)
class Tracked:
    """One frame's grids, as readings, checks or hints by the tracker's mode.

    `frame` and `in_view` are for `api.clip_drawing`, which draws a frame later and without advice.
    """

    grids: list[Reading | Check | Hint]
    message: str | None
    frame: Pixels = field(repr=False, compare=False)  # in RGB
    in_view: list[GridInView] = field(repr=False, compare=False)
    _bgr: bool = field(repr=False, compare=False)

    def draw(self) -> Pixels:
        """Return a copy of the frame with the answers and the message drawn in.

        It is an RGB array, or BGR if the tracker takes those.
        """
        frame = self.frame.copy()
        paint(frame, self.in_view, self.message)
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
        self._overlays: dict[Track, Overlay] = {}
        self._main: Overlay | None = None

    def track(self, frame: Source) -> Tracked:
        """Return the grids of the next frame, which is any picture that `read` takes."""
        self._check_settings()
        with pages(swap_red_and_blue(frame) if self._bgr else frame) as opened:
            picture = open_frame(opened.picture(opened.numbers(just_one=True)[0]))
        tracks, before = self._tracks.update(picture), self._overlays
        # A grid that is lost for a moment comes back at the same step of its hint.
        self._overlays = {track: before[track] for track in self._tracks.known if track in before}
        if not tracks:
            return Tracked([], advice(picture.grey, None), picture.colour, [], self._bgr)
        main = main_grid(tracks)
        height, width = picture.grey.shape
        readings = numbered(
            [replace(t.reading, picture_size=(width, height)) for t in tracks], main
        )
        grids, in_view = [], []
        for track, reading in zip(tracks, readings, strict=True):
            renewed = before[track].renewed if track in before else Overlay
            overlay = self._overlays[track] = renewed(reading, self.mode, self.level)
            grids.append(overlay.result_at(reading))
            shown = GridInView(reading, overlay, overlay.part)
            in_view.append(shown if track.is_solved else GridInView(reading))
        self._main = in_view[main].overlay
        if cut_off := [each for each in readings if each.own_grid_cut_off]:
            message: str | None = about_printed_solution(cut_off[0])
        elif tracks[main].is_solved:
            message = in_view[main].part.caption
        else:
            message = advice(picture.grey, tracks[main])
        return Tracked(grids, message, picture.colour, in_view, self._bgr)

    def step(self, by: int = 1) -> None:
        """Show the next step or stage of the main grid's hint, or with -1 the one before.

        It takes effect with the next frame. After the last comes the first again.
        """
        require_whole_numbers(by=by)
        if overlay := self._main:
            overlay.place = (overlay.place + by) % len(overlay.parts)

    def more(self) -> None:
        """Tell a little more: the gentlest hint, then each further level, then each `step`."""
        if self.mode != "hint":
            self.mode, self.level = "hint", LEVELS[0]
        elif self.level < LEVELS[-1]:
            self.level += 1
        else:
            self.step()

    def _check_settings(self) -> None:
        require_strings(mode=self.mode)
        require_whole_numbers(level=self.level)
        if self.mode not in MODES or self.level not in LEVELS:
            raise ValueError("mode must be 'solve', 'hint' or 'check', and level 0, 1, 2 or 3.")
