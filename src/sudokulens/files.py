"""Writes a file so that it is whole or untouched."""

from __future__ import annotations

import errno
import os
import secrets
import shutil
import stat
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from sudokulens.puzzle.errors import InputError


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a temporary path to write to, whose content goes to `path` if the block succeeds.

    A symbolic link is followed. A file keeps its permissions, and a read-only one is refused.
    A FIFO or device is written to. Raises InputError if the writing fails.
    """
    try:
        try:
            old = path.stat()
        except FileNotFoundError:
            old = None
        if old and stat.S_ISDIR(old.st_mode):
            raise IsADirectoryError(errno.EISDIR, "it is a folder")
        # The mode counts too, since root has access to everything.
        if old and not (old.st_mode & 0o222 and os.access(path, os.W_OK)):
            raise PermissionError(errno.EACCES, "it is read-only")
        is_special = old and not stat.S_ISREG(old.st_mode)
        with _copied_into(path) if is_special else _renamed_onto(path, old) as partial:
            yield partial
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise InputError(f"{str(path)!r} can't be written: {cause}.") from error


@contextmanager
def _renamed_onto(path: Path, old: os.stat_result | None) -> Iterator[Path]:
    target = Path(os.path.realpath(path))
    partial = target.with_name(f".{secrets.token_hex(8)}.part")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        if old:
            partial.touch(0o600)  # What replaces a private file is private from its first byte.
        yield partial
        if old:
            _copy_permissions(old, partial)
        partial.replace(target)
    finally:
        with suppress(OSError):
            partial.unlink()


@contextmanager
def _copied_into(path: Path) -> Iterator[Path]:
    """Yield a plain file to copy from later, since TIFF's and MP4's writers can't seek a FIFO."""
    with tempfile.TemporaryDirectory() as folder:
        partial = Path(folder, "output")
        yield partial
        with partial.open("rb") as content, path.open("wb") as target:
            shutil.copyfileobj(content, target)


def _copy_permissions(old: os.stat_result, path: Path) -> None:
    mode = stat.S_IMODE(old.st_mode)
    if sys.platform != "win32":
        with suppress(OSError):  # Only root can give a file away.
            os.chown(path, old.st_uid, -1)
        try:
            os.chown(path, -1, old.st_gid)
        except OSError:  # The old group's rights must not pass to another group.
            mode &= ~stat.S_IRWXG | (mode & stat.S_IRWXO) << 3
    with suppress(PermissionError):  # FAT has no permissions to set.
        path.chmod(mode)
