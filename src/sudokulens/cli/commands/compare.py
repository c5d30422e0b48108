"""The command `compare`."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, NamedTuple

import typer

from sudokulens.api.records import to_json
from sudokulens.cli import options
from sudokulens.cli.files.inputs import Task, distinct_names
from sudokulens.cli.files.outputs import refuse_to_overwrite, save_bytes
from sudokulens.cli.printing.progress import progress_bar
from sudokulens.cli.printing.report import printable, say
from sudokulens.puzzle.errors import InputError

if TYPE_CHECKING:
    from sudokulens.compare.tables import Table
    from sudokulens.solvers.textbook.methods import Solver

Subject = Annotated[
    Path,
    typer.Argument(
        metavar="FOLDER|FILE", exists=True, help="Labelled pictures, or a list of puzzles."
    ),
]
Names = list[str] | None
_ONLY = "Only this one; repeatable."
Locators = Annotated[Names, typer.Option("--locator", metavar="NAME", help=_ONLY)]
Recognizers = Annotated[Names, typer.Option("--recognizer", metavar="NAME", help=_ONLY)]
Solvers = Annotated[Names, typer.Option("--solver", metavar="NAME", help=_ONLY)]
Limit = Annotated[
    int | None, typer.Option("--limit", min=1, metavar="N", help="Only the first N of them.")
]
Repeats = Annotated[
    int,
    typer.Option("--repeats", min=1, max=1000, metavar="N", help="Runs of a solver on a puzzle."),
]
Report = Annotated[
    Path | None,
    typer.Option("-o", "--output", metavar="FILE", dir_okay=False, help="Write an HTML report."),
]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON object for each method.")]


class _Results(NamedTuple):
    records: list[dict[str, object]]
    table: Table
    report: Callable[[], str]


def compare(
    subject: Subject,
    locators: Locators = None,
    recognizers: Recognizers = None,
    solvers: Solvers = None,
    limit: Limit = None,
    repeats: Repeats = 1,
    seed: options.Seed = 0,
    parameters: options.Parameters = None,
    timeout: options.Timeout = 10,
    output: Report = None,
    debug: options.Debug = None,
    json: Json = False,
) -> None:
    """Score the methods side by side: readers on labelled pictures, or solvers on puzzles."""
    refuse_to_overwrite([Task(str(subject))], [output] if output else [], "-o")
    if output and output.suffix.lower() not in (".html", ".htm"):
        raise typer.BadParameter("End the name with .html.", param_hint="-o")
    try:
        if subject.is_dir():
            if solvers or parameters or repeats > 1:
                raise typer.BadParameter("--solver, --param and --repeats need a list of puzzles.")
            status, results = _readers(subject, _pairs(locators, recognizers), limit, debug)
        else:
            if locators or recognizers or debug:
                raise typer.BadParameter("--locator, --recognizer and --debug need a folder.")
            chosen = _solvers_named(solvers or [], seed, timeout, parameters or [])
            status, results = _solvers(subject, chosen, limit, repeats)
        if results:
            _print(results, json)
            if output:
                save_bytes(results.report().encode(errors="replace"), output)
    except InputError as error:
        _complain(subject, error)
        status = 2
    raise typer.Exit(status)


def _pairs(locators: Names, recognizers: Names) -> list[tuple[str, str]]:
    from sudokulens.compare.readers import pairings

    with options.as_a_wrong_call():
        return pairings(locators or (), recognizers or ())


def _solvers_named(names: list[str], seed: int, timeout: float, values: list[str]) -> list[Solver]:
    from sudokulens.solvers.textbook.methods import SOLVERS, Solver

    if values and len(names) != 1:
        raise typer.BadParameter("It needs one --solver.", param_hint="--param")
    with options.as_a_wrong_call():
        return [Solver.named(name, seed, timeout, values) for name in names or SOLVERS]


def _readers(
    folder: Path, pairs: list[tuple[str, str]], limit: int | None, debug: Path | None
) -> tuple[int, _Results | None]:
    from sudokulens.compare import labels, readers, report, tables

    pictures, contest = labels.labelled_pictures(folder)[:limit], readers.ReaderContest(pairs)
    names = list(distinct_names((picture.path.stem.strip("."), "") for picture in pictures))
    status = _run_all(
        [picture.path for picture in pictures],
        lambda index: contest.run(pictures[index], debug and debug / names[index]),
    )
    if not (scores := contest.scores)[-1].seconds:
        return status, None
    page = partial(report.reader_report, folder.resolve().name, scores)
    return status, _Results([s.to_dict() for s in scores], tables.reader_table(scores), page)


def _solvers(
    file: Path, chosen: list[Solver], limit: int | None, repeats: int
) -> tuple[int, _Results | None]:
    from sudokulens.compare import report, solvers, tables

    puzzles, contest = solvers.puzzles_in(file, limit), solvers.SolverContest(chosen)

    def run(index: int) -> None:
        for repeat in range(repeats):
            contest.run(puzzles[index], repeat)

    status = _run_all([file] * len(puzzles), run)
    if not (timings := contest.timings)[-1].seconds:
        return status, None
    page = partial(report.solver_report, file.name, timings)
    return status, _Results([t.to_dict() for t in timings], tables.solver_table(timings), page)


def _run_all(sources: Sequence[Path], run: Callable[[int], None]) -> int:
    """Call `run` with each source's index, and return the exit status. Ctrl-C keeps the scores."""
    status = 0
    try:
        with progress_bar("Reading", has_end=True, beside_results=True) as advance:
            for index, source in enumerate(sources):
                advance(index / len(sources), f"Comparing {index + 1:,} of {len(sources):,}")
                try:
                    run(index)
                except InputError as error:
                    _complain(source, error)
                    status = 2
    except KeyboardInterrupt:
        return 130
    return status


def _complain(source: Path, error: InputError) -> None:
    say("sudokulens", f"{printable(str(source))}: {error}")


def _print(results: _Results, as_json: bool) -> None:
    if as_json:
        print("\n".join(map(to_json, results.records)))
        return
    headings, rows, note = results.table
    widths = [max(map(len, column)) for column in zip(headings, *rows, strict=True)]
    for name, *figures in (headings, *rows):
        print(name.ljust(widths[0]), *map(str.rjust, figures, widths[1:]), sep="  ")
    print(f"\n{note}")
