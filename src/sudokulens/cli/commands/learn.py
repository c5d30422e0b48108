"""The command `learn`."""

from __future__ import annotations

import sys
from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated

import typer

import sudokulens
from sudokulens.api.records import to_json
from sudokulens.cli import options
from sudokulens.cli.files.inputs import expand
from sudokulens.cli.printing.report import printable, say
from sudokulens.puzzle.errors import InputError

if TYPE_CHECKING:
    from sudokulens.api.profiles import Profile
    from sudokulens.learning.store import Taught

Picture = Annotated[str | None, typer.Argument(metavar="PICTURE", help="A picture or a PDF.")]
Givens = Annotated[
    str | None, typer.Option("--givens", metavar="LINE", help="The clues, with . for the rest.")
]
Entries = Annotated[
    str | None, typer.Option("--entries", metavar="LINE", help="The entries, as they are written.")
]
List = Annotated[bool, typer.Option("--list", help="Show what the profile knows.")]
Undo = Annotated[bool, typer.Option("--undo", help="Take back the last lesson.")]
Forget = Annotated[bool, typer.Option("--forget", help="Erase the profile.")]
Json = Annotated[bool, typer.Option("--json", help="Print the result as a JSON object.")]


def learn(
    picture: Picture = None,
    givens: Givens = None,
    entries: Entries = None,
    fix: options.Fixes = None,
    profile: options.ProfileName = "default",
    listing: List = False,
    undo: Undo = False,
    forget: Forget = False,
    grid: options.GridNumber = None,
    page: options.PageNumber = None,
    json: Json = False,
) -> None:
    """Teach the reader your handwriting, from a picture and what it really shows."""
    is_lesson = picture is not None or bool(givens or entries or fix)
    is_half_a_lesson = is_lesson and not (picture and (givens or entries or fix))
    if [is_lesson, listing, undo, forget].count(True) != 1 or is_half_a_lesson:
        raise typer.BadParameter(
            "Give either a PICTURE with --givens or --fix, or one of --list, --undo and --forget."
        )
    person, lessons, error = sudokulens.Profile(profile), [], None
    try:
        if picture:
            [task, *_] = expand([picture], False, None)
            if not task.pages or task.is_text or task.in_folder:
                raise InputError(task.error or "A lesson needs one picture or PDF.")
            lessons = [
                person.learn(task.pages, givens, entries, fix=fix or (), grid=grid, page=page)
            ]
            lines = [learnt(person, lessons[0])]
        elif listing:
            lessons = person.lessons()
            lines = _listing(person, lessons)
        elif undo:
            lessons = [taken] if (taken := person.undo()) else []
            lines = [f"Took back {_about(taken)}" if taken else "There is no lesson to take back."]
        else:
            lines = [_forget(person)]
    except InputError as fault:
        error, lines = str(fault), []
        say(printable(picture or "sudokulens"), error)
    record = {"profile": person.name, "error": error, "lessons": list(map(asdict, lessons))}
    for line in [to_json(record)] if json else lines:
        print(line)
    raise typer.Exit(2 if error else 0)


def learnt(person: Profile, lesson: Taught) -> str:
    return f"The profile {person.name!r} learnt {_about(lesson)}"


def _about(lesson: Taught) -> str:
    cells = "1 cell" if lesson.cells == 1 else f"{lesson.cells} cells"
    source = printable(lesson.source)
    return f"lesson {lesson.number}: {cells} of {source}, {lesson.corrections} of them misread."


def _listing(person: Profile, lessons: list[Taught]) -> list[str]:
    from sudokulens.learning.store import Store, profile_names

    store = Store(person.name)
    lines = [f"The profile {person.name!r} has no lessons."]
    if lessons:
        known = ", ".join(f"{n} of {label}" for label, n in store.counts().items() if label)
        lines = [f"The profile {person.name!r}, in {store.path}"]
        lines += [f"{lesson.time[:10]}  {_about(lesson)}" for lesson in lessons]
        lines += [f"Symbols: {known or 'none'}."]
    others = [name for name in profile_names() if name != person.name]
    if others:
        lines.append(f"Other profiles: {', '.join(map(printable, others))}.")
    return lines


def _forget(person: Profile) -> str:
    if not person.exists:
        return f"There is no profile {person.name!r}."
    if sys.stdin.isatty():
        typer.confirm(f"Erase the profile {person.name!r} for good?", abort=True, err=True)
    person.forget()
    return f"Erased the profile {person.name!r}."
