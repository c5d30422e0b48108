"""Stops long searches: at Ctrl-C in threads that signals don't reach, and at a deadline."""

from __future__ import annotations

import math
import time
from contextvars import ContextVar
from threading import Event

stop = Event()
deadline: ContextVar[float] = ContextVar("deadline", default=math.inf)  # by time.monotonic


def poll() -> None:
    """Raise KeyboardInterrupt if `stop` is set, or TimeoutError if the `deadline` has passed."""
    if stop.is_set():
        raise KeyboardInterrupt
    if time.monotonic() > deadline.get():
        raise TimeoutError
