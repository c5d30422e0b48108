"""The arguments and options that the commands share."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from sudokulens.puzzle.errors import InputError
from sudokulens.puzzle.fixes import parse_fixes
from sudokulens.puzzle.stated_rules import StatedRules


@contextmanager
def as_a_wrong_call(option: str | None = None) -> Iterator[None]:
    """Turn an InputError in the block into a usage error about `option`."""
    try:
        yield
    except InputError as error:
        raise typer.BadParameter(str(error), param_hint=option) from None


def _checked_fixes(texts: list[str] | None) -> list[str] | None:
    with as_a_wrong_call():
        parse_fixes(texts or ())
    return texts


def _checked_techniques(names: list[str] | None) -> list[str] | None:
    from sudokulens.tutor.ladder import ladder_without

    with as_a_wrong_call():
        ladder_without(names or ())
    return names


def _checked_rules(names: str | None) -> str | None:
    with as_a_wrong_call():
        StatedRules.parse(names)
    return names


def _checked_profile(name: str) -> str:
    if name != "default":
        from sudokulens.learning.store import Store

        with as_a_wrong_call():
            Store(name)
    return name


ProfileName = Annotated[
    str,
    typer.Option("--profile", metavar="NAME", callback=_checked_profile, help="Whose handwriting."),
]


def _checked_method(parameter: typer.CallbackParam, name: str) -> str:
    if name != parameter.default:
        from sudokulens.vision.methods import known

        with as_a_wrong_call():
            return known(parameter.name or "", name)
    return name


LocatorName = Annotated[
    str,
    typer.Option(
        "--locator",
        metavar="NAME",
        callback=_checked_method,
        help="Or contour, contour-global, hough, blobs.",
    ),
]
RecognizerName = Annotated[
    str,
    typer.Option(
        "--recognizer",
        metavar="NAME",
        callback=_checked_method,
        help="Or template, knn, svm, skeleton, mnist, mnist-untuned, cdbn.",
    ),
]
Seed = Annotated[int, typer.Option("--seed", metavar="N", help="For a stochastic solver.")]
Parameters = Annotated[
    list[str] | None,
    typer.Option("--param", metavar="NAME=VALUE", help="Of the solver; repeatable."),
]
Timeout = Annotated[
    float,
    typer.Option("--timeout", min=0, metavar="SECONDS", help="For the solver, on each puzzle."),
]
NoPersonal = Annotated[bool, typer.Option("--no-personal", help="Read without any profile.")]
Without = Annotated[
    list[str] | None,
    typer.Option(
        "--without",
        metavar="NAME",
        callback=_checked_techniques,
        help="Leave out a technique, such as X-Wing, or a family, such as uniqueness; repeatable.",
    ),
]
Input = Annotated[
    str | None,
    typer.Argument(metavar="INPUT", help="A picture, a PDF, a text file, a puzzle or a link."),
]
Inputs = Annotated[
    list[str] | None,
    typer.Argument(
        metavar="INPUT",
        help="Pictures, PDFs, text files, folders, typed puzzles or links. - is standard input.",
    ),
]
Paste = Annotated[bool, typer.Option("--paste", help="Read the picture on the clipboard.")]
PageNumber = Annotated[
    int | None,
    typer.Option("--page", min=1, metavar="N", help="Take only this page of a PDF or TIFF."),
]
Json = Annotated[
    bool, typer.Option("--json", help="Print one JSON object for each picture, page or puzzle.")
]
Fixes = Annotated[
    list[str] | None,
    typer.Option(
        "--fix",
        metavar="r2c4=1",
        callback=_checked_fixes,
        help="Set a misread cell; repeatable. =1c makes a clue, =1e an entry, =. empties it, "
        "and =15s sets a sum. r2c4/r2c5=cage parts two cells, and + joins them; =region too.",
    ),
]
RuleNames = Annotated[
    str | None,
    typer.Option(
        "--rules",
        metavar="NAMES",
        callback=_checked_rules,
        help="Add the rules diagonal or windows, with commas. classic sets aside what it shows.",
    ),
]
GridNumber = Annotated[
    int | None,
    typer.Option(
        "--grid", min=1, metavar="N", help="Take only this grid, in reading order from 1."
    ),
]
Level = Annotated[
    int,
    typer.Option(
        "--level",
        min=0,
        max=3,
        help="0: a nudge. 1: where to look. 2: the technique and its cells. 3: the step.",
    ),
]
Eureka = Annotated[bool, typer.Option("--eureka", help="Write chains in Eureka notation.")]
NoCorrect = Annotated[
    bool, typer.Option("--no-correct", help="Change no doubtful digit to make the puzzle work.")
]
Debug = Annotated[
    Path | None,
    typer.Option("--debug", metavar="FOLDER", file_okay=False, help="Save each stage's pictures."),
]
Jobs = Annotated[
    int, typer.Option("--jobs", min=1, max=256, metavar="N", help="Work on N threads.")
]
