"""Shares work in pure Python among processes, since threads would only take turns."""

from __future__ import annotations

import multiprocessing
import os
import signal
import sys
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from multiprocessing.pool import AsyncResult
from multiprocessing.process import BaseProcess
from types import FrameType
from typing import TypeVar

from sudokulens.puzzle.errors import InputError

Item = TypeVar("Item")
Result = TypeVar("Result")
_AHEAD = 4  # tasks for each process. Few are queued at a time, which keeps the memory flat.
_LOOK_EVERY = 0.5  # in seconds, at whether the processes are still there


def mapper_for(
    jobs: int, stack: ExitStack
) -> Callable[[Callable[[Item], Result], Iterable[Item]], Iterable[Result]]:
    """Return a `map` that works in up to `jobs` processes, which end when `stack` is closed."""
    if (jobs := min(jobs, os.cpu_count() or 1)) <= 1:
        return map
    return lambda work, items: stack.enter_context(closing(_map_in_processes(jobs, work, items)))


def _map_in_processes(
    jobs: int, work: Callable[[Item], Result], items: Iterable[Item]
) -> Generator[Result]:
    """Yield what `map` would, in order. Closing the iterator ends the processes."""
    # The workers inherit this, so that Ctrl-C reaches only the process that ends them.
    with _handling(signal.SIGINT, signal.SIG_IGN):
        pool = multiprocessing.get_context("spawn").Pool(jobs)
    with _handling(signal.SIGTERM, lambda number, _frame: sys.exit(128 + number)), pool:
        workers = multiprocessing.active_children()
        pending: deque[AsyncResult[Result]] = deque()
        for item in items:
            pending.append(pool.apply_async(work, (item,)))
            if len(pending) >= _AHEAD * jobs:
                yield _awaited(pending.popleft(), workers)
        yield from (_awaited(each, workers) for each in pending)


def _awaited(task: AsyncResult[Result], workers: Sequence[BaseProcess]) -> Result:
    """Return the task's result. Raises InputError if a worker dies, since its task is then lost."""
    while not task.ready():
        if not all(worker.is_alive() for worker in workers):
            raise InputError("A process was ended, perhaps for lack of memory. Try fewer --jobs.")
        task.wait(_LOOK_EVERY)
    return task.get()


@contextmanager
def _handling(
    number: signal.Signals, handler: Callable[[int, FrameType | None], object] | signal.Handlers
) -> Iterator[None]:
    before = signal.signal(number, handler)
    try:
        yield
    finally:
        signal.signal(number, before)
