"""The command `video`."""

from __future__ import annotations

from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

import sudokulens
from sudokulens.cli import options, streams
from sudokulens.cli.groups import Methods
from sudokulens.cli.printing.progress import progress_bar
from sudokulens.puzzle.errors import InputError

if TYPE_CHECKING:
    from sudokulens.api.tracking import Tracker
    from sudokulens.video.clips import Clip

_TO_LOOK, _READING_SPEED = 1.5, 20  # in seconds, and characters a second

Source = Annotated[str, typer.Argument(metavar="IN", help="A video file. - is standard input.")]


def video(
    methods: Methods,
    source: Source,
    output: streams.Output = None,
    mode: streams.Mode = "solve",
    level: options.Level = 1,
    json: streams.Json = False,
) -> None:
    """Follow the puzzles in a clip, and draw their answers into it."""
    streams.check_call(source, output)
    from sudokulens.video.clips import Clip

    report, written = streams.Report(source, source, json), None
    tracker = sudokulens.Tracker(mode, level=level, reader=methods.reader())
    with ExitStack() as until_the_end:
        try:
            with Clip(source) as clip:
                until_the_end.enter_context(report.stopping_gently())
                _follow(clip, tracker, output, report, is_quiet=not json)
            written = output
        except InputError as error:
            report.fail(error)
        raise typer.Exit(report.finish(written))


class _Pace:
    """Steps through a hint by itself, leaving each caption up for long enough to be read."""

    def __init__(self, tracker: Tracker) -> None:
        self._tracker, self._since = tracker, 0.0
        self._caption: str | None = None

    def after(self, caption: str | None, time: float) -> None:
        if caption != self._caption:
            self._caption, self._since = caption, time
        elif caption and time - self._since > _TO_LOOK + len(caption) / _READING_SPEED:
            self._tracker.step()


def _follow(
    clip: Clip, tracker: Tracker, output: Path | None, report: streams.Report, is_quiet: bool
) -> None:
    from sudokulens.api.clip_drawing import backfilling
    from sudokulens.video.frames import Frame

    number, pace = 0, _Pace(tracker)
    with (
        streams.recording(output, clip.settings, clip.sound) as file,
        backfilling(file) as frames,
        progress_bar("Reading", has_end=bool(clip.seconds), beside_results=is_quiet) as show,
    ):
        try:
            for item in clip:
                if isinstance(item, Frame):
                    tracked = tracker.track(item.pixels)
                    if frames:
                        frames.add(tracked, item.time)
                    pace.after(tracked.message, float(item.time))
                    report.add(number, float(item.time), tracked)
                    number += 1
                    show(item.time / (clip.seconds or 1.0), f"{number:,} frames")
                    if report.stop.is_set():
                        break
                elif file:
                    file.add_sound(item)
        except InputError as error:  # The frames so far are kept.
            report.fail(error)
