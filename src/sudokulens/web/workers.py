"""Runs heavy work off the event loop, with a bounded queue and a time budget."""

from __future__ import annotations

import asyncio
import os
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from starlette.exceptions import HTTPException

from sudokulens.solvers import interrupts

Done = TypeVar("Done")


class Busy(HTTPException):
    """The queue is full, and the work was never begun."""

    def __init__(self) -> None:
        super().__init__(503, "The server is busy. Try again in a moment.")


class Workers:
    def __init__(self, waiting: int = 12, seconds: float = 20) -> None:
        threads = min(8, os.cpu_count() or 1)
        self._pool, self._seconds = ThreadPoolExecutor(threads), seconds
        self._places = threading.Semaphore(threads + waiting)

    async def do(self, work: Callable[[], Done]) -> Done:
        if not self._places.acquire(blocking=False):
            raise Busy
        deadline = time.monotonic() + self._seconds

        def in_time() -> Done:
            interrupts.deadline.set(deadline)
            return work()

        future = self._pool.submit(in_time)
        future.add_done_callback(lambda _: self._places.release())  # Only once the thread is free.
        try:
            return await asyncio.wait_for(asyncio.wrap_future(future), self._seconds)
        except TimeoutError:
            raise HTTPException(503, "That took too long, and was stopped.") from None
