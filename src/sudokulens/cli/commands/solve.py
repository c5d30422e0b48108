"""The command `solve`."""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING, Annotated

import typer

from sudokulens.cli import options
from sudokulens.cli.batch import run
from sudokulens.cli.files.inputs import expand
from sudokulens.cli.files.outputs import with_outputs
from sudokulens.cli.groups import Sources
from sudokulens.cli.printing.report import print_boards, print_json
from sudokulens.cli.work import Settings

if TYPE_CHECKING:
    from sudokulens.solvers.textbook.methods import Solver

Output = Annotated[
    str | None,
    typer.Option(
        "-o",
        "--output",
        metavar="PATH",
        help="Draw the answer into the picture, or on a clean board for text: "
        "a file for one input, a folder for several.",
    ),
]
Count = Annotated[
    int | None,
    typer.Option("--count", min=1, max=10**15, metavar="N", help="Count the solutions, up to N."),
]


Review = Annotated[
    bool, typer.Option("--review", help="Correct each board first, and then teach the reader.")
]


SolverName = Annotated[
    str | None,
    typer.Option(
        "--solver", metavar="NAME", help="backtracking, propagation, annealing, genetic or hybrid."
    ),
]


def solve(
    sources: Sources,
    inputs: options.Inputs = None,
    output: Output = None,
    count: Count = None,
    review: Review = False,
    solver: SolverName = None,
    seed: options.Seed = 0,
    parameters: options.Parameters = None,
    timeout: options.Timeout = 10,
    json: options.Json = False,
    jobs: options.Jobs = 1,
) -> None:
    """Print each solved board or, for a list, an answer a line."""
    tasks = with_outputs(expand(inputs or [], sources.paste, sources.debug), output)
    settings = Settings.of(
        sources,
        jobs=jobs,
        count=count,
        solver=_solver(solver, seed, timeout, parameters or [], count),
        lists_answers=not json,
        on_terminal=sys.stdout.isatty(),
    )
    if review:
        from sudokulens.cli.commands.review import review as reviewed

        if json:
            raise typer.BadParameter("Use either --json or --review.", param_hint="--review")
        raise typer.Exit(reviewed(tasks, settings))
    raise typer.Exit(run(tasks, settings, print_json if json else print_boards))


def _solver(
    name: str | None, seed: int, timeout: float, parameters: list[str], count: int | None
) -> Solver | None:
    if name is None and not parameters:
        return None
    from sudokulens.solvers.textbook.methods import Solver

    if count:
        raise typer.BadParameter("Use either --count or --solver.", param_hint="--solver")
    with options.as_a_wrong_call():
        return Solver.named(name or "exact", seed, timeout, parameters)
