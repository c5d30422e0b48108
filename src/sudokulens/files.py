"""Writes a file so that it is whole or untouched."""

from __future__ import annotations

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from sudokulens.puzzle.errors import InputError


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Gives a path beside the file to write to, and then renames that."""
    target = Path(os.path.realpath(path))
    partial = target.with_name(f".{secrets.token_hex(8)}.part")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        yield partial
        partial.replace(target)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise InputError(f"{str(path)!r} can't be written: {cause}.") from error
    finally:
        with suppress(OSError):
            partial.unlink()
