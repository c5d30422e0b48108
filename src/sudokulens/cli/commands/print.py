"""The command `print`."""

from __future__ import annotations

import sys
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from sudokulens.cli import options
from sudokulens.cli.batch import outcomes
from sudokulens.cli.files.inputs import Task, expand
from sudokulens.cli.files.outputs import refuse_to_overwrite
from sudokulens.cli.groups import Sources
from sudokulens.cli.outcome import Outcome
from sudokulens.cli.printing import report
from sudokulens.cli.printing.progress import progress_bar
from sudokulens.cli.work import Settings
from sudokulens.puzzle.errors import InputError

if TYPE_CHECKING:
    from sudokulens.api.printing import Book

Output = Annotated[
    Path,
    typer.Option(
        "-o",
        "--output",
        metavar="FILE",
        dir_okay=False,
        readable=False,
        help="A .pdf, or a .svg or .png, which is numbered if there are several pages.",
    ),
]
PerPage = Annotated[
    int | None,
    typer.Option("--per-page", metavar="N", help="1, 2, 4 or 6. Otherwise, what suits the boards."),
]
Answers = Annotated[bool, typer.Option("--answers", help="Add the answers at the back.")]
Paper = Annotated[str, typer.Option("--paper", metavar="NAME", help="A4 or Letter.")]
Title = Annotated[str, typer.Option("--title", metavar="TEXT", help="A heading for each page.")]
Entries = Annotated[bool, typer.Option("--entries", help="Keep the player's entries and marks.")]
Candidates = Annotated[bool, typer.Option("--candidates", help="Print every cell's candidates.")]
Names = Annotated[bool, typer.Option("--names", help="Name each puzzle's file under its board.")]
Font = Annotated[
    Path | None,
    typer.Option("--font", metavar="FILE", help="A TrueType font for the title and the names."),
]
Jobs = Annotated[
    int,
    typer.Option(
        "--jobs",
        min=1,
        max=256,
        metavar="N",
        help="Read or grade up to N puzzles at a time.",
    ),
]


def print_pages(
    sources: Sources,
    output: Output,
    inputs: options.Inputs = None,
    per_page: PerPage = None,
    answers: Answers = False,
    paper: Paper = "A4",
    title: Title = "",
    entries: Entries = False,
    candidates: Candidates = False,
    names: Names = False,
    font: Font = None,
    jobs: Jobs = 1,
) -> None:
    """Set puzzles as clean, numbered pages: a PDF, SVG or PNG."""
    from sudokulens.api.printing import Book  # The other commands don't wait for ReportLab.
    from sudokulens.printing.layout import Design

    with options.as_a_wrong_call():
        design = Design(per_page=per_page, paper=paper, answers=answers, title=title)
        book = Book(output, design, entries=entries, candidates=candidates, font=font)
    tasks = expand(inputs or [], sources.paste, sources.debug)
    refuse_to_overwrite(tasks, [output], "-o")
    settings = Settings.of(sources, jobs=jobs, splits_documents=True)
    status = _gather(book, tasks, settings, names)
    refuse_to_overwrite(tasks, book.paths(), "-o")
    try:
        _grade(book, jobs)
        with progress_bar("Printing", has_end=True, beside_results=True) as show:
            printed = book.save(lambda done, count: show(done / count, f"Page {done:,}"))
    except InputError as error:
        report.say("sudokulens", str(error))
        raise typer.Exit(2) from None
    for line in (*printed.notes, printed.summary):
        print(report.printable(line), file=sys.stderr)
    raise typer.Exit(max(status, int(not printed.is_complete)))


def _gather(book: Book, tasks: list[Task], settings: Settings, with_names: bool) -> int:
    """Add every puzzle to the book, and name what is left out. Return 2 after an error, else 0."""
    from sudokulens.api.printing import LeftOut

    has_grids: dict[str, bool] = {}  # by input. A document needs one on only some of its pages.
    status = 0
    for outcome in outcomes(tasks, settings):
        report.print_messages(outcome, fixed=settings.choices.has_fixes)
        source = outcome.task.source
        has_grids[source] = has_grids.get(source) or bool(outcome.readings or outcome.error)
        if outcome.error:
            book.leave_out(LeftOut(report.place_of(outcome), "error", outcome.error))
            status = 2
        name = _name_on_page(outcome) if with_names else ""
        for reading in outcome.readings:
            if left_out := book.add(reading, report.title(outcome, reading), name=name):
                report.say(left_out.source, f"Left out. {left_out.reason}")
    for source in (source for source, has_any in has_grids.items() if not has_any):
        book.leave_out(LeftOut(source, "error", "No Sudoku was found."))
    return status


def _grade(book: Book, jobs: int) -> None:
    """Grade the book's puzzles, in up to `jobs` processes."""
    from sudokulens.cli.processes import mapper_for  # multiprocessing takes a while to import.

    with ExitStack() as stack:
        show = stack.enter_context(progress_bar("Grading", has_end=True, beside_results=True))
        book.grade(
            mapper_for(min(jobs, book.ungraded_count), stack),
            lambda done, count: show(done / count, f"Graded {done:,} of {count:,}"),
        )


def _name_on_page(outcome: Outcome) -> str:
    """Return the name of the puzzle's file, without its folders, and its page or line there."""
    if not outcome.task.is_file:
        return ""
    places = (("page", outcome.page), ("line", outcome.line))
    return ", ".join([Path(outcome.task.source).name, *(f"{w} {n}" for w, n in places if n)])
