"""Collects pictures of a method's intermediate stages for `--debug`, at no cost otherwise."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from sudokulens.vision.arrays import Pixels

_shown: ContextVar[dict[str, Pixels] | None] = ContextVar("shown", default=None)


def show(name: str, picture: Callable[[], Pixels]) -> None:
    """Keep a stage's picture under `name`. `picture` is called only inside `watching(True)`."""
    if (shown := _shown.get()) is not None:
        shown[name] = picture()


@contextmanager
def watching(is_wanted: bool) -> Iterator[dict[str, Pixels]]:
    """Yield a dictionary that gets the pictures which this thread shows, if they are wanted."""
    shown: dict[str, Pixels] = {}
    before = _shown.set(shown if is_wanted else None)
    try:
        yield shown
    finally:
        _shown.reset(before)
