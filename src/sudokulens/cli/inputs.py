"""Turns the arguments into tasks: a picture, a PDF or a typed puzzle each."""

from __future__ import annotations

import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

import typer

from sudokulens.puzzle.board import BLANKS
from sudokulens.puzzle.errors import InputError

if TYPE_CHECKING:
    from PIL import Image

_PICTURE_SUFFIX = re.compile(
    r"\.(jpe?g|jpe|jfif|jp2|png|webp|bmp|gif|tiff?|p[bgp]m|avif|hei[cf]|pdf)"
)
_LIKE_A_PATH = re.compile(r"[/\\]|\.(?=\w*[H-Zh-z])\w{3,4}$")  # No symbol is a letter past G.
_SHORTEST_PUZZLE = 16


@dataclass(frozen=True)
class Task:
    source: str
    is_typed: bool = False
    in_folder: bool = False
    error: str | None = None
    debug: Path | None = None
    output: Path | None = None
    image: Image.Image | None = None  # What was pasted, in place of a file.

    @property
    def is_picture(self) -> bool:
        return not self.is_typed and not self.error

    @property
    def is_pdf(self) -> bool:
        from sudokulens.vision.picture import is_pdf

        return self.is_picture and not self.image and is_pdf(self.source)

    @property
    def writes_pdf(self) -> bool:
        return self.output is not None and self.output.suffix.lower() == ".pdf"


def expand(arguments: list[str], paste: bool, debug: Path | None) -> list[Task]:
    if not arguments and not paste:
        raise typer.BadParameter(
            "Name a picture, a PDF or a puzzle, or use --paste.", param_hint="INPUT"
        )
    tasks = [task for argument in arguments for task in _tasks_of(argument)]
    tasks += _clipboard_tasks() if paste else []
    if debug is None:
        return tasks
    names = distinct_names((Path(task.source).stem.strip("."), "") for task in tasks)
    return [replace(task, debug=debug / name) for task, name in zip(tasks, names, strict=True)]


def distinct_names(wanted: Iterable[tuple[str, str]]) -> Iterator[str]:
    """Each (stem, suffix) as a name, numbered where two would be one file on some system."""
    taken: set[str] = set()
    repeats: Counter[str] = Counter()
    for stem, suffix in wanted:
        name = plain = stem + suffix
        while name.casefold() in taken:
            repeats[plain] += 1
            name = f"{stem}-{repeats[plain] + 1}{suffix}"
        taken.add(name.casefold())
        yield name


def _tasks_of(argument: str) -> list[Task]:
    # os.path, since pathlib raises an error for a name as long as a typed 16x16 puzzle.
    if os.path.isdir(argument):  # noqa: PTH112
        return _folder_tasks(argument)
    if not argument:
        return [Task(argument, error="The argument is empty.")]
    return [Task(argument, is_typed=not os.path.lexists(argument) and _looks_typed(argument))]


def _clipboard_tasks() -> list[Task]:
    from sudokulens.cli.clipboard import pasted

    try:
        content = pasted()
    except InputError as error:
        return [Task("clipboard", error=str(error))]
    if isinstance(content, list):
        return [task for path in content for task in _tasks_of(path)]
    return [Task("clipboard", image=content)]


def _folder_tasks(folder: str) -> list[Task]:
    try:
        names = sorted(path.name for path in Path(folder).iterdir() if _is_picture(path))
    except OSError as error:
        return [Task(folder, error=f"The folder can't be opened: {error.strerror}.")]
    tasks = [Task(os.path.join(folder, name), in_folder=True) for name in names]  # noqa: PTH118
    return tasks or [Task(folder, error="The folder holds no pictures or PDFs.")]


def _is_picture(path: Path) -> bool:
    hidden = path.name.startswith(".")
    return bool(_PICTURE_SUFFIX.fullmatch(path.suffix.lower())) and not hidden and not path.is_dir()


def _looks_typed(argument: str) -> bool:
    """Generous, so that a mistyped puzzle is told what is wrong with it."""
    cells = sum(symbol.isdigit() or symbol in BLANKS for symbol in argument)
    return cells >= _SHORTEST_PUZZLE and not _LIKE_A_PATH.search(argument)
