"""Works through the tasks, and reports on each in the order given."""

from __future__ import annotations

import sys
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import sudokulens
from sudokulens.api.solving import read_line
from sudokulens.cli.inputs import Task
from sudokulens.cli.outputs import save
from sudokulens.cli.report import Outcome, print_messages
from sudokulens.puzzle.errors import InputError
from sudokulens.puzzle.results import Reading

if TYPE_CHECKING:
    from sudokulens.api.reading import Reader


@dataclass(frozen=True)
class Settings:
    fixes: list[str]
    grid: int | None
    correct: bool
    jobs: int


def run(tasks: list[Task], settings: Settings, show: Callable[[Outcome, bool], None]) -> int:
    """Returns the exit status. `show` is also told whether there are several inputs."""
    status = 0
    with _progress(len(tasks)) as advance:
        for outcome in _outcomes(tasks, settings):
            show(outcome, len(tasks) > 1)
            print_messages(outcome, fixed=bool(settings.fixes))
            status = max(status, outcome.exit_status)
            advance()
    return status


def _outcomes(tasks: list[Task], settings: Settings) -> Iterator[Outcome]:
    needs_reader = any(task.is_picture for task in tasks)
    reader = sudokulens.Reader(correct=settings.correct) if needs_reader else None
    if settings.jobs == 1:
        yield from (_work(task, settings, reader) for task in tasks)
        return
    with ThreadPoolExecutor(settings.jobs) as pool:
        # Few tasks are queued at a time, so that an interrupt takes effect at once.
        pending: deque[Future[Outcome]] = deque()
        for task in tasks:
            pending.append(pool.submit(_work, task, settings, reader))
            if len(pending) > 2 * settings.jobs:
                yield pending.popleft().result()
        yield from (future.result() for future in pending)


def _work(task: Task, settings: Settings, reader: Reader | None) -> Outcome:
    if task.error:
        return Outcome(task, [], task.error)
    try:
        if reader is None or task.is_typed:
            return Outcome(task, [_read_typed(task.source, settings)])
        readings = reader.read(
            task.source, grid=settings.grid, fix=settings.fixes, debug=task.debug
        )
        if task.output and readings:
            return _drawn(task, readings, task.output)
    except InputError as error:
        return Outcome(task, [], str(error))
    except OSError as error:
        return Outcome(task, [], f"The debug pictures can't be written: {error.strerror}.")
    except MemoryError:
        return Outcome(task, [], "There is not enough memory for this picture.")
    return Outcome(task, readings)


def _drawn(task: Task, readings: list[Reading], output: Path) -> Outcome:
    try:
        save(sudokulens.draw(task.source, readings), output)
    except InputError as error:
        return Outcome(task, readings, str(error))
    return Outcome(task, readings)


def _read_typed(line: str, settings: Settings) -> Reading:
    if settings.grid not in (None, 1):
        raise InputError(f"There is no grid {settings.grid}: a typed puzzle is one grid.")
    return read_line(line, settings.fixes)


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
