"""What `video` and `live` share: options, the output file, Ctrl-C and the report."""

from __future__ import annotations

import signal
import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from sudokulens.api.records import reading_in, record, to_json
from sudokulens.cli.extras import require
from sudokulens.cli.files.inputs import Task
from sudokulens.cli.files.outputs import refuse_to_overwrite
from sudokulens.cli.printing.report import printable, say
from sudokulens.files import replacing
from sudokulens.puzzle.results import Reading
from sudokulens.tutor.checking import Check

if TYPE_CHECKING:
    from av.audio.stream import AudioStream

    from sudokulens.api.tracking import Tracked
    from sudokulens.video.frames import StreamSettings
    from sudokulens.video.recording import Recording

_CONTAINERS = {".mp4": "mp4", ".m4v": "mp4", ".mov": "mov", ".mkv": "matroska"}
_INTERRUPTED = 130

Mode = Annotated[
    Literal["solve", "hint", "check"],
    typer.Option("--mode", help="Draw the whole answer, the next hint, or the player's mistakes."),
]
Output = Annotated[
    Path | None,
    typer.Option(
        "-o", "--output", metavar="OUT", help="Write the frames to this .mp4, .mov or .mkv."
    ),
]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON object for each frame.")]


def check_call(source: str, output: Path | None) -> None:
    """Exit with a usage error if the extra is missing, or the output is no file to write."""
    require("video", "av", "pygame")
    if output and (output.suffix.lower() not in _CONTAINERS or output.is_dir()):
        message = f"Name a file that ends with one of {' '.join(_CONTAINERS)}."
        raise typer.BadParameter(message, param_hint="-o")
    refuse_to_overwrite([Task(source)], [output] if output else [], "-o")


@contextmanager
def recording(
    output: Path | None, settings: StreamSettings, sound: AudioStream | None = None
) -> Iterator[Recording | None]:
    if not output:
        yield None
        return
    from sudokulens.video.recording import Recording  # Only an output needs PyAV loaded.

    container = _CONTAINERS[output.suffix.lower()]
    with replacing(output) as partial, Recording(partial, container, settings, sound) as file:
        yield file


class Report:
    """Prints each frame as JSON, or else each new answer and message."""

    def __init__(self, source: str, name: str, as_json: bool) -> None:
        self._source, self._name, self._as_json = source, printable(name), as_json
        self.stop = threading.Event()
        self._frames = self._answered = 0
        self._answers: set[str | None] = set()
        self._last_message: str | None = None
        self._doubt: str | None = None
        self._has_mistakes = self._has_failed = False
        self._printing_error: OSError | None = None

    @contextmanager
    def stopping_gently(self) -> Iterator[None]:
        """Ctrl-C sets `stop`, so that the file is finished. So does any further Ctrl-C.

        A second SIGTERM ends the process at once, as a way out if the output is blocked.
        """

        def stop(number: int, _frame: object) -> None:
            if number == signal.SIGTERM:
                signal.signal(number, signal.SIG_DFL)
            self.stop.set()

        before = {number: signal.signal(number, stop) for number in (signal.SIGINT, signal.SIGTERM)}
        try:
            yield
        finally:
            for number, handler in before.items():
                signal.signal(number, handler)

    def add(self, number: int, time: float, tracked: Tracked) -> None:
        readings = [reading_in(grid) for grid in tracked.grids]
        solved = [g for g, r in zip(tracked.grids, readings, strict=True) if r.status == "solved"]
        self._frames, self._answered = self._frames + 1, self._answered + bool(solved)
        if solved:
            self._has_mistakes = any(isinstance(g, Check) and g.mistakes for g in solved)
        elif readings:
            self._doubt = readings[0].reason
        with self._printing():
            if self._as_json:
                self._print_json(number, round(time, 6), tracked)
            elif solved:
                self._print_news(f"{self._name}, {time:.1f} s", solved, tracked.message)

    def fail(self, error: Exception) -> None:
        self._has_failed = True
        if self._as_json:
            with self._printing():
                self._print_json(None, None, None, str(error))
        say(self._name, str(error))

    def finish(self, written: Path | None) -> int:
        """Print how the clip ended, and return the exit status."""
        if self.stop.is_set():
            say(self._name, "Interrupted.")
        elif self._frames and not self._answered:
            say(self._name, self._doubt or "No Sudoku was found.")
        if written:
            frames = f"{self._frames:,} frames, {self._answered:,} with the puzzle read"
            say(self._name, f"Wrote {printable(str(written))}: {frames}.")
        if self._printing_error and not isinstance(self._printing_error, BrokenPipeError):
            raise self._printing_error
        if self.stop.is_set():
            return _INTERRUPTED
        return 2 if self._has_failed else int(not self._answered or self._has_mistakes)

    @contextmanager
    def _printing(self) -> Iterator[None]:
        """A closed or full standard output stops the clip, whose file is still finished."""
        try:
            yield
        except OSError as error:
            self._printing_error = error
            self.stop.set()

    def _print_json(
        self,
        frame: int | None,
        time: float | None,
        tracked: Tracked | None,
        error: str | None = None,
    ) -> None:
        grids, message = (tracked.grids, tracked.message) if tracked else ([], None)
        place = {"frame": frame, "time": time}
        print(
            to_json(record(self._source, grids, place=place, error=error, message=message)),
            flush=True,
        )

    def _print_news(self, place: str, solved: Sequence[object], message: str | None) -> None:
        from sudokulens.cli.printing.terminal import print_board  # rich takes a while to import.

        for grid in solved:
            if isinstance(grid, Reading) and grid.solution not in self._answers:
                self._answers.add(grid.solution)
                print(f"{place}: solved")
                print_board(grid, [])
        if message and message != self._last_message:
            self._last_message = message
            print(f"{place}: {message}")
        sys.stdout.flush()
