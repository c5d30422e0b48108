"""Works through the tasks, and reports on each in the order given."""

from __future__ import annotations

import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager

import sudokulens
from sudokulens.cli.inputs import Task
from sudokulens.cli.outcome import Outcome
from sudokulens.cli.report import print_messages
from sudokulens.cli.work import Settings, work


def run(tasks: list[Task], settings: Settings, show: Callable[[Outcome, bool], None]) -> int:
    """Returns the exit status. `show` is also told whether there are several inputs."""
    status = 0
    with _progress(len(tasks)) as advance:
        for outcomes in _outcomes(tasks, settings):
            for outcome in outcomes:
                show(outcome, len(tasks) > 1 or outcome.page is not None)
                print_messages(outcome, fixed=bool(settings.fixes))
                status = max(status, outcome.exit_status)
            advance()
    return status


def _outcomes(tasks: list[Task], settings: Settings) -> Iterator[Iterable[Outcome]]:
    needs_reader = any(task.is_picture for task in tasks)
    reader = sudokulens.Reader(correct=settings.correct) if needs_reader else None
    if settings.jobs == 1:
        yield from (work(task, settings, reader) for task in tasks)
        return
    with ThreadPoolExecutor(settings.jobs) as pool:
        # Few tasks are queued at a time, so that an interrupt takes effect at once.
        pending: deque[Future[list[Outcome]]] = deque()
        for task in tasks:
            pending.append(pool.submit(list, work(task, settings, reader)))
            if len(pending) > 2 * settings.jobs:
                yield pending.popleft().result()
        yield from (future.result() for future in pending)


@contextmanager
def _progress(total: int) -> Iterator[Callable[[], None]]:
    """A bar on a terminal, unless the results themselves scroll by on it."""
    if total < 2 or not sys.stderr.isatty() or sys.stdout.isatty():
        yield lambda: None
        return
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    console = Console(stderr=True, soft_wrap=True)
    with Progress(*columns, console=console, transient=True, redirect_stdout=False) as progress:
        bar = progress.add_task("Reading", total=total)
        yield lambda: progress.advance(bar)
