"""The command `read`."""

from __future__ import annotations

import typer

from sudokulens.cli import options
from sudokulens.cli.batch import run
from sudokulens.cli.inputs import expand
from sudokulens.cli.report import print_json, print_lines
from sudokulens.cli.work import Settings


def read(
    inputs: options.Inputs = None,
    paste: options.Paste = False,
    json: options.Json = False,
    fix: options.Fixes = None,
    grid: options.GridNumber = None,
    page: options.PageNumber = None,
    no_correct: options.NoCorrect = False,
    debug: options.Debug = None,
    jobs: options.Jobs = 1,
) -> None:
    """Print each puzzle's clues as one line."""
    settings = Settings(fix or [], grid, page, correct=not no_correct, jobs=jobs)
    tasks = expand(inputs or [], paste, debug)
    raise typer.Exit(run(tasks, settings, print_json if json else print_lines))
