"""The command `hint`."""

from __future__ import annotations

from functools import partial
from typing import Annotated

import typer

import sudokulens
from sudokulens.cli import options
from sudokulens.cli.batch import run
from sudokulens.cli.files.inputs import expand
from sudokulens.cli.files.outputs import with_outputs
from sudokulens.cli.groups import Sources
from sudokulens.cli.printing.report import print_json
from sudokulens.cli.work import Settings

Every = Annotated[bool, typer.Option("--all", help="List every step that is available.")]
Output = Annotated[
    str | None,
    typer.Option("-o", "--output", metavar="PATH", help="Draw the hint into the picture."),
]


def hint(
    sources: Sources,
    source: options.Input = None,
    level: options.Level = 1,
    every: Every = False,
    without: options.Without = None,
    output: Output = None,
    json: options.Json = False,
) -> None:
    """Give the easiest next step from the player's position, without spoiling it."""
    from sudokulens.cli.printing.tutoring import (
        print_hints,  # The other commands don't wait for the tutor.
    )

    tasks = with_outputs(
        expand([] if source is None else [source], sources.paste, sources.debug), output
    )
    teach = partial(sudokulens.hint, level=level, without=without or (), every=every)
    settings = Settings.of(sources, teach=teach, playing=True)
    show = print_json if json else partial(print_hints, level=level, every=every)
    raise typer.Exit(run(tasks, settings, show))
