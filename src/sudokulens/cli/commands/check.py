"""The command `check`."""

from __future__ import annotations

from functools import partial
from typing import Annotated

import typer

from sudokulens.cli import options
from sudokulens.cli.batch import run
from sudokulens.cli.files.inputs import expand
from sudokulens.cli.files.outputs import with_outputs
from sudokulens.cli.groups import Sources
from sudokulens.cli.printing.report import print_checks, print_json
from sudokulens.cli.work import Settings
from sudokulens.tutor.checking import check_entries

Cell = Annotated[
    str | None, typer.Option("--cell", metavar="r4c5", help="Ask about this cell alone.")
]
Output = Annotated[
    str | None,
    typer.Option(
        "-o",
        "--output",
        metavar="PATH",
        help="Ring the mistakes in the picture, or on a clean board.",
    ),
]


def check(
    sources: Sources,
    source: options.Input = None,
    cell: Cell = None,
    output: Output = None,
    json: options.Json = False,
) -> None:
    """Name the player's wrong entries, and give nothing else away."""
    tasks = with_outputs(
        expand([] if source is None else [source], sources.paste, sources.debug), output
    )
    teach = partial(check_entries, cell=cell)
    settings = Settings.of(sources, teach=teach, playing=True)
    raise typer.Exit(run(tasks, settings, print_json if json else partial(print_checks, cell=cell)))
