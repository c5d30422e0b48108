"""The command `make`."""

from __future__ import annotations

import os
import stat
import sys
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from typing import TYPE_CHECKING, Annotated

import typer

from sudokulens.api.records import record, to_json
from sudokulens.cli.commands.read import FormatName
from sudokulens.cli.printing.progress import progress_bar
from sudokulens.cli.printing.report import say
from sudokulens.puzzle.errors import InputError
from sudokulens.puzzle.formats.writing import FORMATS, losses, write

if TYPE_CHECKING:
    from sudokulens.api.making import Made

Count = Annotated[int, typer.Option("--count", min=1, metavar="N", help="Make so many puzzles.")]
Difficulty = Annotated[
    str | None,
    typer.Option(
        "--difficulty",
        metavar="WORD",
        help="easy, medium, hard, very-hard or extreme. Without it, any up to hard, "
        "and a killer up to medium.",
    ),
]
Ratings = Annotated[
    str | None,
    typer.Option("--rating", metavar="RANGE", help="A rating or a range, such as 3-4.5 or 8+."),
]
TechniqueName = Annotated[
    str | None,
    typer.Option(
        "--technique", metavar="NAME", help="One that easier ones can't replace, such as X-Wing."
    ),
]
Size = Annotated[int, typer.Option("--size", metavar="N", help="4, 6, 8, 9, 12 or 16.")]
Kinds = Annotated[
    str | None,
    typer.Option(
        "--rules", metavar="NAMES", help="Any of killer, jigsaw, diagonal, windows, with commas."
    ),
]
Seed = Annotated[
    int | None, typer.Option("--seed", metavar="N", help="The same seed gives the same puzzles.")
]
Symmetric = Annotated[
    bool,
    typer.Option(
        "--symmetric/--no-symmetric", help="Whether a half turn keeps the clues' or cages' pattern."
    ),
]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON object for each puzzle.")]
Jobs = Annotated[
    int, typer.Option("--jobs", min=1, max=256, metavar="N", help="Work in up to N processes.")
]


def make(
    count: Count = 1,
    difficulty: Difficulty = None,
    rating: Ratings = None,
    technique: TechniqueName = None,
    size: Size = 9,
    rules: Kinds = None,
    seed: Seed = None,
    symmetric: Symmetric = True,
    format_name: FormatName = "line",
    json: Json = False,
    jobs: Jobs = 1,
) -> None:
    """Make new puzzles, each with one solution that needs no guess."""
    from sudokulens.api.making import made_for  # The tutor takes a while to import.
    from sudokulens.cli.processes import mapper_for
    from sudokulens.making.series import new_seed
    from sudokulens.making.wishes import Wish, rating_range

    if json and format_name != "line":
        raise typer.BadParameter("Use either --json or --format.", param_hint="--format")
    seed = new_seed() if seed is None else seed
    done = 0
    try:
        with ExitStack() as stack:
            wish = Wish(difficulty, rating_range(rating), technique, size, rules or "", symmetric)
            puzzles = made_for(wish, count, seed, mapper=mapper_for(min(jobs, count), stack))
            # The next command of a pipeline has the terminal, for its results or its own bar.
            bar = progress_bar(
                "Making", has_end=count > 1, is_wanted=not _is_piped(), beside_results=True
            )
            show = stack.enter_context(bar)
            texts = _as_json(puzzles, seed) if json else _as_text(puzzles, format_name)
            try:
                for done, text in enumerate(texts, 1):
                    print(text, flush=True)
                    show(done / count, f"{done:,} of {count:,} puzzles")
            finally:
                print(end=FORMATS[format_name].closing if done else "")
    except InputError as error:
        if json:
            print(to_json(record("make", error=str(error), seed=seed)))
        say("make", f"{error} Made before that: {done:,} of {count:,}." if done else str(error))
        raise typer.Exit(2) from None


def _is_piped() -> bool:
    """Return whether standard output goes to another program."""
    try:
        return stat.S_ISFIFO(os.fstat(sys.stdout.fileno()).st_mode)
    except OSError:
        return False


def _as_json(puzzles: Iterable[Made], seed: int) -> Iterator[str]:
    return (to_json(record("make", [made.to_dict()], seed=seed)) for made in puzzles)


def _as_text(puzzles: Iterable[Made], name: str) -> Iterator[str]:
    """Yield each puzzle in that format, with what goes before it. A loss is told once."""
    for number, made in enumerate(puzzles):
        text = write(made.puzzle, name)
        if not number and (lost := losses(made.puzzle, name, text)):
            say("make", f"The format {name} leaves out {' and '.join(lost)}.")
        yield (FORMATS[name].gap if number else FORMATS[name].opening) + text
