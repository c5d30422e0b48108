"""Works through the tasks, and reports on each in the order given."""

from __future__ import annotations

import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from sudokulens.api.pages import pages
from sudokulens.cli.files.inputs import Task
from sudokulens.cli.files.lists import Piece, pieces_of_text
from sudokulens.cli.outcome import Answers, Outcome
from sudokulens.cli.printing.progress import progress_bar
from sudokulens.cli.printing.report import print_answers, print_messages
from sudokulens.cli.work import Settings, work
from sudokulens.puzzle.errors import InputError
from sudokulens.solvers import interrupts

if TYPE_CHECKING:
    from collections.abc import Generator
    from concurrent.futures import Future

    from sudokulens.api.reading import Reader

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


def outcomes(tasks: list[Task], settings: Settings) -> Iterator[Outcome]:
    """Do every task and yield the outcomes in order, for a command that prints no results."""
    with (
        _progress(tasks, prints_results=False) as advance,
        closing(_results(tasks, settings)) as all_results,
    ):
        for results, share in all_results:
            for outcome in (result for result in results if isinstance(result, Outcome)):
                yield outcome
                advance(share, len(outcome.readings))


def _pieces(tasks: list[Task], settings: Settings) -> Iterator[Piece]:
    needs_reader = any(task.is_picture for task in tasks)
    reader = settings.methods.reader() if needs_reader else None
    for done, task in enumerate(tasks):
        pieces: Iterable[Piece] = [Piece(partial(work, task, settings, reader))]
        if task.pages and task.is_text:
            pieces = pieces_of_text(task, task.pages, settings)
        elif task.page_suffixes and settings.splits_documents:
            pieces = _pieces_of_document(task, settings, reader) or pieces
        for piece in pieces:
            yield piece._replace(share=(done + piece.share) / len(tasks))


def _pieces_of_document(task: Task, settings: Settings, reader: Reader | None) -> list[Piece]:
    """Return a piece for each page, or none if the document can't be opened as it was asked for."""
    assert task.pages
    choices, source = settings.choices, task.pages.held_bytes or task.source
    try:
        with task.pages as opened:
            numbers = opened.numbers(choices.page, just_one=choices.has_fixes)
    except InputError:
        return []  # `work` reports it.

    def read_page(number: int | None) -> Results:
        one_page = replace(settings, choices=replace(choices, page=number))
        try:
            own = replace(task, pages=pages(source))  # Threads can't share an open document.
        except InputError as error:
            return [Outcome(task, [], str(error), page=number)]
        return work(own, one_page, reader)

    return [Piece(partial(read_page, n), done / len(numbers)) for done, n in enumerate(numbers, 1)]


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
def _progress(
    tasks: list[Task], prints_results: bool = True
) -> Iterator[Callable[[float, int], None]]:
    """Yield a function that takes the share done and the count of puzzles just answered."""
    is_long = len(tasks) > 1 or (tasks[0].is_text and not tasks[0].is_typed)
    is_long |= bool(tasks[0].page_suffixes) and not prints_results
    found = 0
    is_piped = bool(tasks[0].pages and tasks[0].pages.is_piped)
    with progress_bar(
        "Reading", has_end=not is_piped, is_wanted=is_long, beside_results=not prints_results
    ) as show:

        def advance(share: float, count: int) -> None:
            nonlocal found
            found += count
            show(share, f"{found:,} puzzles")

        yield advance
