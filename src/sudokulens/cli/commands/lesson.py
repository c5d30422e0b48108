"""The command `lesson`."""

from __future__ import annotations

from typing import Annotated

import typer

from sudokulens.cli.options import as_a_wrong_call

Name = Annotated[
    list[str] | None,
    typer.Argument(metavar="NAME", help="A technique, such as X-Wing, or a family, such as fish."),
]


def lesson(words: Name = None) -> None:
    """Teach a technique, with an example. Without a name, list them all."""
    # The other commands don't wait for the tutor.
    from sudokulens.cli.printing.lessons import print_families, print_lesson
    from sudokulens.tutor.lessons import families, family_named, lesson_on

    name = " ".join(words or ())
    family = family_named(name)
    if not name:
        print_families(families())
    elif family and len(family.lessons) > 1:
        print_families([family])
    else:
        with as_a_wrong_call("NAME"):
            found = family.lessons[0] if family else lesson_on(name)
        print_lesson(found)
