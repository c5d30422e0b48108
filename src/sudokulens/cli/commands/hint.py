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
Cell = Annotated[
    str | None, typer.Option("--cell", metavar="CELL", help="Show the easiest way to this cell.")
]
WhyNot = Annotated[
    str | None,
    typer.Option(
        "--why-not",
        metavar="CELL=DIGIT",
        help="Show why that digit is wrong, such as r4c5=7. A cell alone means your entry there.",
    ),
]
Candidates = Annotated[bool, typer.Option("--candidates", help="Show every cell's candidates.")]
Output = Annotated[
    str | None,
    typer.Option(
        "-o",
        "--output",
        metavar="PATH",
        help="Draw the hint into the picture, or on a clean board.",
    ),
]


def hint(
    sources: Sources,
    source: options.Input = None,
    level: options.Level = 1,
    every: Every = False,
    cell: Cell = None,
    why_not: WhyNot = None,
    candidates: Candidates = False,
    without: options.Without = None,
    eureka: options.Eureka = False,
    output: Output = None,
    json: options.Json = False,
) -> None:
    """Give the easiest next step from the player's position, without spoiling it."""
    from sudokulens.cli.printing.hints import print_hints  # Other commands don't load the tutor.

    tasks = with_outputs(
        expand([] if source is None else [source], sources.paste, sources.debug), output
    )
    teach = partial(
        sudokulens.hint,
        level=level,
        without=without or (),
        every=every,
        cell=cell,
        why_not=why_not,
        candidates=candidates,
    )
    settings = Settings.of(sources, teach=teach, playing=True)
    show = (
        print_json if json else partial(print_hints, level=3 if why_not else level, eureka=eureka)
    )
    raise typer.Exit(run(tasks, settings, show))
