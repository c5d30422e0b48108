"""The command `read`."""

from __future__ import annotations

import typer

from sudokulens.cli import options
from sudokulens.cli.batch import Settings, run
from sudokulens.cli.inputs import expand
from sudokulens.cli.report import print_json, print_lines


def read(
    inputs: options.Inputs,
    json: options.Json = False,
    fix: options.Fixes = None,
    grid: options.GridNumber = None,
    no_correct: options.NoCorrect = False,
    debug: options.Debug = None,
    jobs: options.Jobs = 1,
) -> None:
    """Print each puzzle's clues as one line."""
    settings = Settings(fix or [], grid, correct=not no_correct, jobs=jobs)
    raise typer.Exit(run(expand(inputs, debug), settings, print_json if json else print_lines))
