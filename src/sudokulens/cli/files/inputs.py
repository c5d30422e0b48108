"""Turns the arguments into tasks: a picture, a PDF, a text or a typed puzzle each."""

from __future__ import annotations

import io
import os
import re
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import typer

from sudokulens.api.pages import PICTURE_SUFFIX, Pages, Source, pages
from sudokulens.puzzle.board import BLANKS
from sudokulens.puzzle.errors import InputError
from sudokulens.puzzle.formats.links import LINK
from sudokulens.puzzle.formats.strings import is_such_a_string

_TEXT_SUFFIX = re.compile(r"\.(txt|sd[kmx]|i?ss|[ct]sv|opensudoku|xml|jsonl?|xlsx)", re.IGNORECASE)
_LIKE_A_PATH = re.compile(r"[/\\]|\.(?=\w*[H-Zh-z])\w{3,4}$")  # No symbol is a letter past G.
_SHORTEST_PUZZLE = 16


@dataclass(frozen=True)
class Task:
    """One input. It has either `pages`, or an `error` that says why it can't be opened."""

    source: str
    pages: Pages | None = None
    error: str | None = None
    is_typed: bool = False
    is_file: bool = False
    in_folder: bool = False
    debug: Path | None = None
    output: Path | None = None
    is_only_input: bool = False  # Set with `output`: what it can't draw is then an error.

    @property
    def is_text(self) -> bool:
        return self.pages is not None and self.pages.kind == "text"

    @property
    def is_picture(self) -> bool:
        """Whether the networks read it, as they do a PDF or a clip."""
        return self.pages is not None and not self.is_text

    @property
    def page_suffixes(self) -> tuple[str, ...]:
        """The suffixes of an output that keeps all of this input's pages, if it has pages."""
        return self.pages.suffixes if self.pages else ()

    @property
    def writes_pages(self) -> bool:
        return self.output is not None and self.output.suffix.lower() in self.page_suffixes


def expand(arguments: list[str], paste: bool, debug: Path | None) -> list[Task]:
    """Return a task for each input, with folders listed and each one's debug folder named."""
    if not arguments and not paste:
        raise typer.BadParameter(
            "Name a picture, a PDF, a text file or a puzzle, or use --paste.", param_hint="INPUT"
        )
    tasks = [task for argument in arguments for task in _tasks_of(argument)]
    tasks += _clipboard_tasks() if paste else []
    if debug is None:
        return tasks
    names = distinct_names((Path(task.source).stem.strip("."), "") for task in tasks)
    return [replace(task, debug=debug / name) for task, name in zip(tasks, names, strict=True)]


def distinct_names(wanted: Iterable[tuple[str, str]]) -> Iterator[str]:
    """Yield a file name for each (stem, suffix), numbered where two differ only in case."""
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
    if argument == "-":
        closed = Task(argument, error="Standard input is closed.")
        return [_task(argument, sys.stdin.buffer) if sys.stdin else closed]
    if not os.path.lexists(argument) and _looks_typed(argument):
        return [replace(_task(argument, io.StringIO(argument)), is_typed=True)]
    return [_file_task(argument)]


def _task(name: str, source: Source) -> Task:
    try:
        return Task(name, pages(source))
    except InputError as error:
        return Task(name, error=str(error))


def _file_task(path: str) -> Task:
    return replace(_task(path, path), is_file=True)


def _clipboard_tasks() -> list[Task]:
    from sudokulens.cli.files.clipboard import pasted

    try:
        content = pasted()
    except InputError as error:
        return [Task("clipboard", error=str(error))]
    if isinstance(content, list):
        return [task for path in content for task in _tasks_of(path)]
    return [_task("clipboard", content)]


def _folder_tasks(folder: str) -> list[Task]:
    try:
        names = sorted(path.name for path in Path(folder).iterdir() if _is_readable(path))
    except OSError as error:
        return [Task(folder, error=f"The folder can't be opened: {error.strerror}.")]
    paths = [os.path.join(folder, name) for name in names]  # noqa: PTH118
    tasks = [replace(_file_task(path), in_folder=True) for path in paths]
    return tasks or [Task(folder, error="The folder holds no pictures, PDFs or puzzle files.")]


def _is_readable(path: Path) -> bool:
    if path.name.startswith((".", "~$")) or path.is_dir():
        return False
    is_text = _TEXT_SUFFIX.fullmatch(path.suffix) and path.is_file() and path.stat().st_size
    return bool(is_text or PICTURE_SUFFIX.fullmatch(path.suffix))


def _looks_typed(argument: str) -> bool:
    """Return whether it is a puzzle and no path: generously, so that a typo is explained."""
    cells = sum(symbol.isdigit() or symbol in BLANKS for symbol in argument)
    is_in_rows = argument.count("/") == 8 and cells == 81
    if is_in_rows or LINK.match(argument.strip()) or argument.startswith(("{", "<", "[[")):
        return True
    if is_such_a_string(argument) and not _LIKE_A_PATH.search(argument.partition("~")[0][1:]):
        return True
    is_long = cells > 3 * _SHORTEST_PUZZLE and ("\n" in argument or not {"/", "\\"} & set(argument))
    return is_long or (cells >= _SHORTEST_PUZZLE and not _LIKE_A_PATH.search(argument))
