"""Turns the arguments into tasks: a picture, a PDF, a text or a typed puzzle each."""

from __future__ import annotations

import io
import os
import re
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

import typer

from sudokulens.puzzle.board import BLANKS
from sudokulens.puzzle.errors import InputError
from sudokulens.puzzle.formats.links import LINK
from sudokulens.puzzle.formats.streams import PICTURE_SUFFIX, is_text, is_text_file

if TYPE_CHECKING:
    from PIL import Image

_TEXT_SUFFIX = re.compile(r"\.(txt|sd[kmx]|ss|[ct]sv|opensudoku|xml|json)", re.IGNORECASE)
_LIKE_A_PATH = re.compile(r"[/\\]|\.(?=\w*[H-Zh-z])\w{3,4}$")  # No symbol is a letter past G.
_SHORTEST_PUZZLE = 16
_LARGEST_PIPED_PICTURE = 500_000_000  # in bytes


@dataclass(frozen=True)
class Task:
    source: str
    is_text: bool = False
    is_typed: bool = False
    in_folder: bool = False
    error: str | None = None
    debug: Path | None = None
    output: Path | None = None
    image: Image.Image | bytes | None = None  # What was pasted or piped, in place of a file.
    stream: io.BufferedIOBase | None = None  # Piped text.

    @property
    def is_picture(self) -> bool:
        return not self.is_text and not self.error

    @property
    def has_pages(self) -> bool:
        return bool(self.page_suffixes)

    @cached_property
    def page_suffixes(self) -> tuple[str, ...]:
        """The suffixes of an output that keeps all of this input's pages, if it has pages."""
        from sudokulens.vision.sources.pages import suffixes_of

        return suffixes_of(self.image or self.source) if self.is_picture else ()

    @property
    def writes_pages(self) -> bool:
        return self.output is not None and self.output.suffix.lower() in self.page_suffixes


def expand(arguments: list[str], paste: bool, debug: Path | None) -> list[Task]:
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
    if argument == "-" or (os.path.exists(argument) and not os.path.isfile(argument)):  # noqa: PTH110, PTH113
        return [_pipe_task(argument)]
    is_typed = not os.path.lexists(argument) and _looks_typed(argument)
    return [Task(argument, is_text=is_typed or is_text_file(argument), is_typed=is_typed)]


def _pipe_task(name: str) -> Task:
    if name == "-" and not sys.stdin:
        return Task(name, error="Standard input is closed.")
    try:
        raw = sys.stdin.buffer if name == "-" else Path(name).open("rb")  # noqa: SIM115
        stream = raw if isinstance(raw, io.BufferedReader) else io.BufferedReader(raw)  # type: ignore[type-var]
        if is_text(stream.peek()):
            return Task(name, is_text=True, stream=stream)
        content = stream.read(_LARGEST_PIPED_PICTURE + 1)
        if name != "-":
            stream.close()
    except OSError as error:
        return Task(name, error=f"It can't be read: {error.strerror}.")
    if len(content) > _LARGEST_PIPED_PICTURE:
        return Task(name, error=f"It is larger than {_LARGEST_PIPED_PICTURE // 10**6} MB.")
    return Task(name, image=content, error=None if content else "The input is empty.")


def _clipboard_tasks() -> list[Task]:
    from sudokulens.cli.files.clipboard import pasted

    try:
        content = pasted()
    except InputError as error:
        return [Task("clipboard", error=str(error))]
    if isinstance(content, list):
        return [task for path in content for task in _tasks_of(path)]
    return [Task("clipboard", image=content)]


def _folder_tasks(folder: str) -> list[Task]:
    try:
        names = sorted(path.name for path in Path(folder).iterdir() if _is_readable(path))
    except OSError as error:
        return [Task(folder, error=f"The folder can't be opened: {error.strerror}.")]
    paths = [os.path.join(folder, name) for name in names]  # noqa: PTH118
    tasks = list(map(_file_task, paths))
    return tasks or [Task(folder, error="The folder holds no pictures, PDFs or puzzle files.")]


def _file_task(path: str) -> Task:
    """Return the task for one file of a folder."""
    if is_text_file(path):
        return Task(path, is_text=True, in_folder=True)
    if _TEXT_SUFFIX.fullmatch(Path(path).suffix):
        return Task(path, error="It can't be read as text in UTF-8.")
    return Task(path)


def _is_readable(path: Path) -> bool:
    if path.name.startswith(".") or path.is_dir():
        return False
    is_text = _TEXT_SUFFIX.fullmatch(path.suffix) and path.is_file() and path.stat().st_size
    return bool(is_text or PICTURE_SUFFIX.fullmatch(path.suffix))


def _looks_typed(argument: str) -> bool:
    """Generous, so that a mistyped puzzle is told what is wrong with it."""
    cells = sum(symbol.isdigit() or symbol in BLANKS for symbol in argument)
    if LINK.match(argument.strip()) or argument.startswith(("{", "<")):
        return True
    is_long = cells > 3 * _SHORTEST_PUZZLE and ("\n" in argument or not {"/", "\\"} & set(argument))
    return is_long or (cells >= _SHORTEST_PUZZLE and not _LIKE_A_PATH.search(argument))
