"""Works through the tasks, and reports on each in the order given."""

from __future__ import annotations

import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from functools import partial
from typing import TYPE_CHECKING

from sudokulens.cli.files.inputs import Task
from sudokulens.cli.files.lists import Piece, pieces_of_text
from sudokulens.cli.outcome import Answers, Outcome
from sudokulens.cli.printing.progress import progress_bar
from sudokulens.cli.printing.report import print_answers, print_messages
from sudokulens.cli.work import Settings, work
from sudokulens.solvers import interrupts

if TYPE_CHECKING:
    from collections.abc import Generator
    from concurrent.futures import Future

Results = Iterable[Outcome | Answers]


def run(tasks: list[Task], settings: Settings, show: Callable[[Outcome, bool], int | None]) -> int:
    """Do every task, and return the exit status.

    `show(outcome, several)` prints an outcome, given whether it is one of several. It may return
    an exit status of its own, and the highest counts.
    """
    status = 0
    with _progress(tasks) as advance, closing(_results(tasks, settings)) as all_results:
        for results, share in all_results:
            count = 0
            for result in results:
                if isinstance(result, Answers):
                    print_answers(result)
                    count += len(result.lines)
                else:
                    several = len(tasks) > 1 or bool(result.page or result.line)
                    status = max(status, show(result, several) or 0)
                    print_messages(result, fixed=settings.choices.has_fixes)
                    count += len(result.readings)
                status = max(status, result.exit_status)
            sys.stdout.flush()
            advance(share, count)
    return status


def _pieces(tasks: list[Task], settings: Settings) -> Iterator[Piece]:
    needs_reader = any(task.is_picture for task in tasks)
    reader = settings.methods.reader() if needs_reader else None
    for done, task in enumerate(tasks):
        pieces: Iterable[Piece] = [Piece(partial(work, task, settings, reader))]
        if task.pages and task.is_text:
            pieces = pieces_of_text(task, task.pages, settings)
        for piece in pieces:
            yield piece._replace(share=(done + piece.share) / len(tasks))


def _results(tasks: list[Task], settings: Settings) -> Generator[tuple[Results, float]]:
    """Yield each piece's results in order, with the share of all the work that is then done."""
    if settings.jobs == 1:
        yield from ((piece.do(), piece.share) for piece in _pieces(tasks, settings))
        return
    from concurrent.futures import ThreadPoolExecutor  # It takes a while to import.

    pool = ThreadPoolExecutor(settings.jobs)
    try:
        # Few pieces are queued at a time, which keeps the memory flat.
        pending: deque[tuple[Future[Results], float]] = deque()
        for piece in _pieces(tasks, settings):
            pending.append((pool.submit(_in_full, piece), piece.share))
            if len(pending) > 2 * settings.jobs:
                future, share = pending.popleft()
                yield future.result(), share
        yield from ((future.result(), share) for future, share in pending)
    finally:
        interrupts.stop.set()
        pool.shutdown(cancel_futures=True)
        interrupts.stop.clear()


def _in_full(piece: Piece) -> Results:
    return list(piece.do())


@contextmanager
def _progress(tasks: list[Task]) -> Iterator[Callable[[float, int], None]]:
    """Yield a function that takes the share done and the count of puzzles just answered."""
    is_long = len(tasks) > 1 or (tasks[0].is_text and not tasks[0].is_typed)
    found = 0
    is_piped = bool(tasks[0].pages and tasks[0].pages.is_piped)
    with progress_bar(has_end=not is_piped, is_wanted=is_long) as show:

        def advance(share: float, count: int) -> None:
            nonlocal found
            found += count
            show(share, f"{found:,} puzzles")

        yield advance
