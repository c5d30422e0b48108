"""The command `live`."""

from __future__ import annotations

import os
import time
from contextlib import suppress
from functools import partial
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

import sudokulens
from sudokulens.cli import options, streams
from sudokulens.cli.files.outputs import save_picture
from sudokulens.cli.groups import Methods
from sudokulens.cli.printing.report import say
from sudokulens.puzzle.errors import InputError

if TYPE_CHECKING:
    from sudokulens.api.clip_drawing import Backfill
    from sudokulens.api.tracking import Tracker
    from sudokulens.cli.printing.window import Window
    from sudokulens.video.cameras import LiveFeed
    from sudokulens.vision.arrays import Pixels

_KEYS = "Space: freeze   S: save   M: mode   0-3: hint   Enter: more   Arrows: steps   Q: quit"
_MORE = ("return", "enter", "h")  # The second is the number pad's.
_STEPS = {"right": 1, "left": -1}
_PATIENCE = 0.03  # in seconds, before the keys are looked at again

Camera = Annotated[
    str, typer.Option("--camera", metavar="N", help="A camera's number, or a video file to play.")
]


def live(
    methods: Methods,
    camera: Camera = "0",
    output: streams.Output = None,
    mode: streams.Mode = "solve",
    level: options.Level = 1,
    json: streams.Json = False,
) -> None:
    """Show a camera's picture in a window, with the answer on the page.

    Space freezes it, S saves a still, M changes the mode, and Q quits. 0 to 3 give a hint of that
    level, Enter tells more, and the left and right arrows go through a hint's steps.
    """
    streams.check_call(camera, output)
    # With hardware transforms, Windows takes seconds to open some cameras, and as long again for
    # each side of the size. OpenCV may see only the environment that it was loaded with.
    os.environ.setdefault("OPENCV_VIDEOIO_MSMF_ENABLE_HW_TRANSFORMS", "0")
    import cv2

    from sudokulens.api.clip_drawing import backfilling
    from sudokulens.cli.printing.window import Window
    from sudokulens.video.cameras import LiveFeed
    from sudokulens.video.frames import StreamSettings

    # We explain a missing camera ourselves.
    cv2.utils.logging.setLogLevel(cv2.utils.logging.LOG_LEVEL_SILENT)
    report = streams.Report(camera, f"Camera {camera}" if camera.isdecimal() else camera, json)
    tracker = sudokulens.Tracker(mode, level=level, reader=methods.reader())
    written = None
    try:
        with (
            Window() as window,
            LiveFeed(camera, tell=partial(say, "sudokulens")) as feed,
            report.stopping_gently(),
            streams.recording(output, StreamSettings()) as file,
            backfilling(file) as saved,
        ):
            _Viewer(window, tracker, report).watch(feed, saved)
        written = output
    except InputError as error:
        report.fail(error)
    raise typer.Exit(report.finish(written))


class _Viewer:
    def __init__(self, window: Window, tracker: Tracker, report: streams.Report) -> None:
        self._window, self._tracker, self._report = window, tracker, report
        self._is_frozen = self._has_quit = False
        self._frame: Pixels | None = None
        self._drawn: Pixels | None = None
        self._set_title()

    def watch(self, feed: LiveFeed, saved: Backfill | None) -> None:
        try:
            with suppress(EOFError):
                while not self._has_quit:
                    self._show_newest(feed, saved)
                    for key in self._window.keys():  # noqa: SIM118
                        self._press(key)
                    self._has_quit |= self._report.stop.is_set()
        except InputError as error:  # The frames so far are kept.
            self._report.fail(error)

    def _show_newest(self, feed: LiveFeed, saved: Backfill | None) -> None:
        if self._is_frozen:
            time.sleep(_PATIENCE)
        elif newest := feed.newest(_PATIENCE):
            number, frame = newest
            tracked = self._tracker.track(frame.pixels)
            self._frame, self._drawn = frame.pixels, tracked.draw()
            self._window.show(self._drawn)
            if saved:
                saved.add(tracked, frame.time)
            self._report.add(number, float(frame.time), tracked)

    def _press(self, key: str) -> None:
        note = ""
        if key in ("q", "escape"):
            self._has_quit = True
        elif key in ("space", "f"):
            self._is_frozen = not self._is_frozen
        elif key == "s" and self._drawn is not None:
            note = _save_still(self._drawn)
            say("sudokulens", note)
        elif self._ask(key) and self._is_frozen and self._frame is not None:
            self._drawn = self._tracker.track(self._frame).draw()
            self._window.show(self._drawn)
        self._set_title(note)

    def _ask(self, key: str) -> bool:
        """Pass the key on to the tracker, and return whether it is one of the tracker's."""
        from sudokulens.api.tracking import LEVELS, MODES

        tracker = self._tracker
        if key == "m":
            tracker.mode = MODES[(MODES.index(tracker.mode) + 1) % len(MODES)]
        elif key in map(str, LEVELS):
            tracker.mode, tracker.level = "hint", int(key)
        elif key in _MORE:
            tracker.more()
        elif key in _STEPS:
            tracker.step(_STEPS[key])
        else:
            return False
        return True

    def _set_title(self, note: str = "") -> None:
        mode, level = self._tracker.mode, self._tracker.level
        state = (f"level {level} hint" if mode == "hint" else mode) + ", frozen" * self._is_frozen
        self._window.set_title(f"sudokulens ({state})   {note or _KEYS}")


def _save_still(pixels: Pixels) -> str:
    from PIL import Image

    paths = (Path(f"sudokulens-{number}.png") for number in count(1))
    path = next(path for path in paths if not path.exists())
    try:
        save_picture(Image.fromarray(pixels), path)
    except InputError as error:
        return str(error)
    return f"Saved {path}."
