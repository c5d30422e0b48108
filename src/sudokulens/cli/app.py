"""The `sudokulens` command."""

from __future__ import annotations

import errno
import io
import os
import signal
import sys
import warnings
from contextlib import suppress
from pathlib import Path
from typing import Annotated, NoReturn

import typer

from sudokulens import __version__
from sudokulens.cli.commands.check import check
from sudokulens.cli.commands.compare import compare
from sudokulens.cli.commands.explain import explain
from sudokulens.cli.commands.hint import hint
from sudokulens.cli.commands.learn import learn
from sudokulens.cli.commands.lesson import lesson
from sudokulens.cli.commands.live import live
from sudokulens.cli.commands.make import make
from sudokulens.cli.commands.play import play
from sudokulens.cli.commands.print import print_pages
from sudokulens.cli.commands.read import read
from sudokulens.cli.commands.serve import serve
from sudokulens.cli.commands.solve import solve
from sudokulens.cli.commands.video import video
from sudokulens.cli.groups import with_groups
from sudokulens.cli.printing.report import say
from sudokulens.solvers.engine import engine_name

# A full disk or quota, a file too large, a terminal that is gone, or one opened only for reading.
_WRITING_ERRORS = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EIO, errno.EBADF)

app = typer.Typer(
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
_FOR_PUZZLES = solve, read, check, hint, explain, lesson, make, print_pages
for command in (*_FOR_PUZZLES, video, live, serve, learn, play, compare):
    app.command("print" if command is print_pages else None)(with_groups(command))


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"sudokulens {__version__} ({engine_name()})")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """Reads a Sudoku from a picture or text, and solves, checks or explains it, offline."""


def main() -> None:
    # A stream is None if the shell closed it.
    sys.stdout = sys.stdout or Path(os.devnull).open("w")  # noqa: SIM115
    sys.stderr = sys.stderr or Path(os.devnull).open("w")  # noqa: SIM115
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    # Pillow warns of odd metadata in pictures that it reads perfectly well.
    warnings.filterwarnings("ignore", module=r"PIL\.")
    try:
        try:
            app(prog_name="sudokulens")
        finally:
            # Python would print a traceback for a Ctrl-C while it shuts down.
            signal.signal(signal.SIGINT, signal.SIG_DFL)
            sys.stdout.flush()
    except KeyboardInterrupt:
        sys.exit(130)
    except BrokenPipeError:  # The reader has had enough, as `head` does.
        _exit_without_output(1)
    except OSError as error:
        if error.errno not in _WRITING_ERRORS:
            raise
        with suppress(OSError):
            say("sudokulens", f"The output can't be written: {error.strerror}.")
        _exit_without_output(2)


def _exit_without_output(status: int) -> NoReturn:
    """Python flushes the streams again as it exits, and would report the same failure."""
    for stream in (sys.stdout, sys.stderr):
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
    sys.exit(status)
