"""The command `explain`."""

from __future__ import annotations

from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from sudokulens.cli import options
from sudokulens.cli.batch import run
from sudokulens.cli.files.inputs import expand
from sudokulens.cli.groups import Sources
from sudokulens.cli.printing.report import print_json
from sudokulens.cli.work import Settings

Html = Annotated[
    Path | None,
    typer.Option("--html", metavar="FILE", dir_okay=False, help="Write a page with diagrams."),
]
RatingOnly = Annotated[
    bool, typer.Option("--rating-only", help="Print only a rating for each puzzle.")
]


def explain(
    sources: Sources,
    inputs: options.Inputs = None,
    html: Html = None,
    rating_only: RatingOnly = False,
    without: options.Without = None,
    eureka: options.Eureka = False,
    json: options.Json = False,
) -> None:
    """Print every step to the solution, and rate the puzzle."""
    from sudokulens.cli.printing import tutoring  # The other commands don't wait for the tutor.
    from sudokulens.tutor.explaining import explanation_of
    from sudokulens.tutor.ladder import ladder_without

    if html and rating_only:
        raise typer.BadParameter("Use either --html or --rating-only.", param_hint="--html")
    tasks, ladder = (
        expand(inputs or [], sources.paste, sources.debug),
        ladder_without(without or ()),
    )
    teach = partial(explanation_of, ladder=ladder, with_steps=not rating_only)
    settings = Settings.of(sources, teach=teach, teaches_every_grid=bool(html or rating_only))
    printer = partial(tutoring.print_explanations, with_steps=not html, eureka=eureka)
    show = print_json if json else tutoring.print_ratings if rating_only else printer
    if not html:
        raise typer.Exit(run(tasks, settings, show))
    page = tutoring.WalkThroughFile(html, tasks, show)
    raise typer.Exit(max(run(tasks, settings, page.show), page.save()))
