"""Passes Ctrl-C on to searches in other threads, which signals don't reach."""

from __future__ import annotations

from threading import Event

stop = Event()


def poll() -> None:
    if stop.is_set():
        raise KeyboardInterrupt
