"""Where `-o` puts its pictures, and how it writes them safely."""

from __future__ import annotations

import os
import secrets
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from sudokulens.cli.inputs import Task, distinct_names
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


def with_outputs(tasks: list[Task], output: str) -> list[Task]:
    """Give each picture its output file. Refuses before any work if one would be an input."""
    if all(task.is_typed for task in tasks):
        raise InputError("A typed puzzle has no picture to draw into.")
    if not output:
        raise InputError("The path is empty.")
    pictures = [index for index, task in enumerate(tasks) if task.is_picture]
    paths = dict(zip(pictures, _paths(tasks, output), strict=False))
    inputs = {_identity(tasks[index].source) for index in pictures} - {None}
    for path in paths.values():
        if _identity(os.path.realpath(path)) in inputs:
            raise InputError(f"{str(path)!r} is an input, and is never overwritten.")
    return [replace(task, output=paths.get(index)) for index, task in enumerate(tasks)]


def save(image: Image.Image, path: Path) -> None:
    """Write beside the file and then rename, so that it is whole or untouched."""
    kind = _FORMATS[path.suffix.lower()]
    target = Path(os.path.realpath(path))
    partial = target.with_name(f".{secrets.token_hex(8)}.part")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        profile = image.info.get("icc_profile")
        image.save(partial, kind, icc_profile=profile, **_SAVING.get(kind, {}))
        partial.replace(target)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise InputError(f"{str(path)!r} can't be written: {cause}.") from error
    finally:
        with suppress(OSError):
            partial.unlink()


def _paths(tasks: list[Task], output: str) -> list[Path]:
    path = Path(output)
    is_folder = output.endswith(("/", os.sep)) or os.path.isdir(output)  # noqa: PTH112
    if len(tasks) == 1 and not tasks[0].in_folder and not is_folder:
        if path.suffix.lower() not in _FORMATS:
            raise InputError(
                f"End the name with one of {' '.join(_FORMATS)}, or with / for a folder."
            )
        return [path]
    if not is_folder and (path.suffix.lower() in _FORMATS or os.path.lexists(output)):
        raise InputError(f"Several inputs need a folder, and {output!r} names a file.")
    sources = [Path(task.source) for task in tasks if task.is_picture]
    wanted = ((s.stem, s.suffix if s.suffix.lower() in _FORMATS else ".jpg") for s in sources)
    return [path / name for name in distinct_names(wanted)]


def _identity(path: str) -> tuple[int, int] | None:
    """The same for every name of one file: links, and other spellings."""
    try:
        status = Path(path).stat()
    except OSError:
        return None
    return status.st_dev, status.st_ino
