"""Where `-o` puts its files, and how it writes them safely."""

from __future__ import annotations

import io
import os
import stat
import sys
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import typer

from sudokulens.cli import options
from sudokulens.cli.files.inputs import Task, distinct_names
from sudokulens.files import replacing
from sudokulens.puzzle.errors import InputError

if TYPE_CHECKING:
    from PIL import Image

_FORMATS = {
    ".jpg": "JPEG",
    ".jpeg": "JPEG",
    ".png": "PNG",
    ".webp": "WEBP",
    ".bmp": "BMP",
    ".tif": "TIFF",
    ".tiff": "TIFF",
}
_SAVING: dict[str, dict[str, int]] = {
    "JPEG": {"quality": 92, "subsampling": 0},
    "PNG": {"compress_level": 3},
    "WEBP": {"quality": 92},
}


def with_outputs(tasks: list[Task], output: str | None) -> list[Task]:
    """Give each input its output file. Refuses before any work if one would be an input."""
    with options.as_a_wrong_call("-o"):
        return tasks if output is None else _with_outputs(tasks, output)


def _with_outputs(tasks: list[Task], output: str) -> list[Task]:
    if any(task.pages and task.pages.kind == "clip" for task in tasks):
        raise InputError("To draw into a clip, use the command video.")
    if not output:
        raise InputError("The path is empty.")
    opened = [index for index, task in enumerate(tasks) if task.pages]
    paths = dict(zip(opened, _paths(tasks, output), strict=False))
    refuse_to_overwrite(tasks, paths.values(), "-o")
    is_only = len(tasks) == 1
    return [
        replace(task, output=paths.get(index), is_only_input=is_only)
        for index, task in enumerate(tasks)
    ]


def refuse_to_overwrite(tasks: list[Task], paths: Iterable[Path], option: str) -> None:
    """Raise BadParameter if a path is one of the inputs, by any name or through a pipe."""
    sources = [task.source for task in tasks if not task.is_typed]
    inputs = {_stdin_identity() if name == "-" else _identity(name) for name in sources} - {None}
    piped = [task.pages.held_bytes for task in tasks if task.pages and task.pages.held_bytes]
    has_piped_text = any(task.pages and task.pages.is_piped for task in tasks)
    for path in paths:
        if _identity(os.path.realpath(path)) in inputs or any(_holds(path, each) for each in piped):
            message = f"{str(path)!r} is an input, and is never overwritten."
            raise typer.BadParameter(message, param_hint=option)
        if has_piped_text and _may_be_a_list(path):
            message = f"{str(path)!r} may be what is piped in. Choose a name that ends with .html."
            raise typer.BadParameter(message, param_hint=option)


def save_picture(image: Image.Image, path: Path) -> None:
    kind = _FORMATS[path.suffix.lower()]
    with replacing(path) as partial:
        image.save(
            partial, kind, icc_profile=image.info.get("icc_profile"), **_SAVING.get(kind, {})
        )


def save_bytes(content: bytes, path: Path) -> None:
    with replacing(path) as partial:
        partial.write_bytes(content)


def _paths(tasks: list[Task], output: str) -> list[Path]:
    path = Path(output)
    is_folder = output.endswith(("/", os.sep)) or os.path.isdir(output)  # noqa: PTH112
    if len(tasks) == 1 and not tasks[0].in_folder and not is_folder:
        suffixes = dict.fromkeys([*tasks[0].page_suffixes, *_FORMATS])
        if tasks[0].pages and path.suffix.lower() not in suffixes:
            advice = " For a PDF or SVG, use the command print." if tasks[0].is_text else ""
            raise InputError(
                f"End the name with one of {' '.join(suffixes)}, or with / for a folder.{advice}"
            )
        return [path]
    if not is_folder and (path.suffix.lower() in (".pdf", *_FORMATS) or os.path.lexists(output)):
        raise InputError(f"Several inputs need a folder, and {output!r} names a file.")
    # Pictures are named first, so that a text beside photo.png doesn't take its name.
    opened = [task for task in tasks if task.pages]
    order = sorted(range(len(opened)), key=lambda index: opened[index].is_text)
    names = distinct_names((_stem(opened[index]), _suffix(opened[index])) for index in order)
    return [path / name for _, name in sorted(zip(order, names, strict=True))]


def _stem(task: Task) -> str:
    return "typed" if task.is_typed else "piped" if task.source == "-" else Path(task.source).stem


def _suffix(task: Task) -> str:
    suffix = Path(task.source).suffix if task.is_file and not task.is_text else ".png"
    if task.page_suffixes:
        return suffix if suffix.lower() in task.page_suffixes else task.page_suffixes[0]
    return suffix if suffix.lower() in _FORMATS else ".jpg"


def _identity(file: str | int) -> tuple[int, int] | None:
    """Return the device and inode, which every name and descriptor of one file share.

    Return None for a terminal, which may well be both input and output.
    """
    try:
        status = os.stat(file)  # noqa: PTH116 (Path takes no descriptor.)
    except OSError:
        return None
    return None if stat.S_ISCHR(status.st_mode) else (status.st_dev, status.st_ino)


def _stdin_identity() -> tuple[int, int] | None:
    try:
        return _identity(sys.stdin.fileno()) if sys.stdin else None
    except io.UnsupportedOperation:
        return None


def _may_be_a_list(path: Path) -> bool:
    """Return whether it is a file that a streamed text, which can't be compared, may come from."""
    is_output = path.suffix.lower() in (".html", ".htm", ".pdf", ".svg", *_FORMATS)
    return path.is_file() and path.stat().st_size > 0 and not is_output


def _holds(path: Path, content: bytes) -> bool:
    """Return whether the file has this content: a pipe doesn't say which file fed it."""
    try:
        return path.stat().st_size == len(content) > 0 and path.read_bytes() == content
    except OSError:
        return False
