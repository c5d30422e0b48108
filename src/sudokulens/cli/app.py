"""The `sudokulens` command."""

from __future__ import annotations

import io
import sys
import warnings
from typing import Annotated

import typer

from sudokulens import __version__
from sudokulens.cli.check import check
from sudokulens.cli.compare import compare
from sudokulens.cli.explain import explain
from sudokulens.cli.groups import with_groups
from sudokulens.cli.hint import hint
from sudokulens.cli.learn import learn
from sudokulens.cli.live import live
from sudokulens.cli.play import play
from sudokulens.cli.read import read
from sudokulens.cli.serve import serve
from sudokulens.cli.solve import solve
from sudokulens.cli.video import video
from sudokulens.solvers.engine import engine_name

app = typer.Typer(
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for command in (solve, read, check, hint, explain, video, live, serve, learn, play, compare):
    app.command()(with_groups(command))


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
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    # Pillow warns of odd metadata in pictures that it reads perfectly well.
    warnings.filterwarnings("ignore", module=r"PIL\.")
    app(prog_name="sudokulens")
