"""Shares work in pure Python among processes, since threads would only take turns."""

from __future__ import annotations

import multiprocessing
import signal
from collections import deque
from collections.abc import Callable, Generator, Iterable
from multiprocessing.pool import AsyncResult
from typing import TypeVar

Result = TypeVar("Result")
_AHEAD = 4  # tasks for each process. Few are queued at a time, which keeps the memory flat.


def map_in_processes(
    jobs: int, work: Callable[[int], Result], numbers: Iterable[int]
) -> Generator[Result]:
    """Yield what `map` would, in order. Closing the iterator ends the processes."""
    # The workers inherit this, so that Ctrl-C reaches only the process that ends them.
    before = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        pool = multiprocessing.get_context("spawn").Pool(jobs)
    finally:
        signal.signal(signal.SIGINT, before)
    with pool:
        pending: deque[AsyncResult[Result]] = deque()
        for number in numbers:
            pending.append(pool.apply_async(work, (number,)))
            if len(pending) >= _AHEAD * jobs:
                yield pending.popleft().get()
        yield from (each.get() for each in pending)
