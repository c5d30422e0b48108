"""The command `solve`."""

from __future__ import annotations

import sys
from typing import Annotated

import typer

from sudokulens.cli import options
from sudokulens.cli.batch import run
from sudokulens.cli.inputs import expand
from sudokulens.cli.outputs import with_outputs
from sudokulens.cli.report import print_boards, print_json
from sudokulens.cli.work import Settings

Output = Annotated[
    str | None,
    typer.Option(
        "-o",
        "--output",
        metavar="PATH",
        help="Draw the answer into the picture: a file for one input, a folder for several.",
    ),
]
Count = Annotated[
    int | None,
    typer.Option("--count", min=1, max=10**15, metavar="N", help="Count the solutions, up to N."),
]


def solve(
    inputs: options.Inputs = None,
    output: Output = None,
    count: Count = None,
    paste: options.Paste = False,
    json: options.Json = False,
    fix: options.Fixes = None,
    grid: options.GridNumber = None,
    page: options.PageNumber = None,
    no_correct: options.NoCorrect = False,
    debug: options.Debug = None,
    jobs: options.Jobs = 1,
) -> None:
    """Print each solved board or, for a list, an answer a line."""
    tasks = with_outputs(expand(inputs or [], paste, debug), output)
    settings = Settings(
        fix or [],
        grid,
        page,
        correct=not no_correct,
        jobs=jobs,
        count=count,
        lists_answers=not json,
        on_terminal=sys.stdout.isatty(),
    )
    raise typer.Exit(run(tasks, settings, print_json if json else print_boards))
