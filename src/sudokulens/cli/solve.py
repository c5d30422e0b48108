"""The command `solve`."""

from __future__ import annotations

import sys
from typing import Annotated

import typer

from sudokulens.cli import options
from sudokulens.cli.batch import run
from sudokulens.cli.groups import Sources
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


Review = Annotated[
    bool, typer.Option("--review", help="Correct each board first, and then teach the reader.")
]


def solve(
    sources: Sources,
    inputs: options.Inputs = None,
    output: Output = None,
    count: Count = None,
    review: Review = False,
    json: options.Json = False,
    jobs: options.Jobs = 1,
) -> None:
    """Print each solved board or, for a list, an answer a line."""
    tasks = with_outputs(expand(inputs or [], sources.paste, sources.debug), output)
    settings = Settings.of(
        sources,
        jobs=jobs,
        count=count,
        lists_answers=not json,
        on_terminal=sys.stdout.isatty(),
    )
    if review:
        from sudokulens.cli.review import review as reviewed

        if json:
            raise typer.BadParameter("Use either --json or --review.", param_hint="--review")
        raise typer.Exit(reviewed(tasks, settings))
    raise typer.Exit(run(tasks, settings, print_json if json else print_boards))
