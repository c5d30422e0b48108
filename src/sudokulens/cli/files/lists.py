"""Cuts a text into pieces of work, as it is read."""

from __future__ import annotations

import io
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

from sudokulens.api.solving import fixed_as_meant, reading_of
from sudokulens.cli.answers import answers_to
from sudokulens.cli.files.inputs import Task
from sudokulens.cli.outcome import Answers, Outcome
from sudokulens.cli.work import Settings, outcome_of
from sudokulens.puzzle.errors import InputError, refuse_a_later_page
from sudokulens.puzzle.fixes import parse_fixes
from sudokulens.puzzle.formats.records import NoPuzzleError, Record, Run, attempt
from sudokulens.puzzle.formats.scanning import as_block, records
from sudokulens.puzzle.formats.streams import blocks_in
from sudokulens.puzzle.rules import states_classic
from sudokulens.solvers.scanning import scan


class Piece(NamedTuple):
    """Work that any thread can do. `share` is how much of its input is done after it."""

    do: Callable[[], Iterable[Outcome | Answers]]
    share: float = 1


def pieces_of_text(task: Task, settings: Settings) -> Iterator[Piece]:
    classic = states_classic(settings.rules)
    try:
        if task.is_typed:
            yield from _pieces(task, settings, scan([as_block(task.source)], classic=classic))
            return
        with _opened(task) as stream:
            size = 0 if task.stream else Path(task.source).stat().st_size
            for piece in _pieces(task, settings, scan(blocks_in(stream), classic=classic)):
                yield piece._replace(share=stream.tell() / size if size else 0)
    except InputError as error:
        if not (task.in_folder and isinstance(error, NoPuzzleError)):
            yield Piece(partial(list, [Outcome(task, [], str(error))]))


def _opened(task: Task) -> io.BufferedIOBase:
    try:
        return task.stream or Path(task.source).open("rb")
    except OSError as error:
        raise InputError(f"The file can't be opened: {error.strerror}.") from error


def _pieces(task: Task, settings: Settings, items: Iterator[Record | Run]) -> Iterator[Piece]:
    refuse_a_later_page(settings.page)
    if settings.grid:
        if not (chosen := list(islice(records(items), settings.grid - 1, settings.grid))):
            raise InputError(f"There is no grid {settings.grid}: the text has fewer.")
        items = iter(chosen)
    if settings.solver:  # It is slow, so each puzzle is answered as it comes.
        items = records(items)
    is_alone = False
    if task.is_typed or settings.fixes or (settings.on_terminal and not task.stream):
        first = list(islice(items, 2))
        is_alone = len(list(islice(records(first), 2))) == 1
        items = chain(first, items)
    if settings.fixes and not is_alone:
        raise InputError("The text holds several puzzles: add --grid N to say which one to fix.")
    if settings.lists_answers and not (is_alone and (task.is_typed or settings.on_terminal)):
        for item in items:
            yield Piece(partial(_answers, task, settings, item))
    else:
        for item in items:
            yield Piece(partial(_outcomes, task, settings, item, is_alone))


def _answers(task: Task, settings: Settings, item: Record | Run) -> list[Answers]:
    if settings.fixes:
        [item] = (_fixed(record, settings) for record in records([item]))
    if settings.solver and isinstance(item, Record) and item.puzzle:
        result = settings.solver.solve(item.puzzle)
        remarks = [(item.line, str(result.reason))] * (result.status in ("unsolvable", "timeout"))
        return [
            Answers(task, [result.solution or result.status], remarks, int(not result.solution))
        ]
    return [answers_to(task, item, settings.count)]


def _outcomes(task: Task, settings: Settings, item: Record | Run, alone: bool) -> Iterator[Outcome]:
    for line, puzzle, error in (_fixed(record, settings) for record in records([item])):
        try:
            found = outcome_of(task, [reading_of(puzzle)], settings) if puzzle else None
        except InputError as fault:
            found, error = None, str(fault)
        outcome = found or Outcome(task, [], error)
        yield outcome if task.is_typed and alone else replace(outcome, line=line)


def _fixed(record: Record, settings: Settings) -> Record:
    if not record.puzzle or not settings.fixes:
        return record
    fixes = parse_fixes(settings.fixes)
    return attempt(record.line, partial(fixed_as_meant, record.puzzle, fixes, settings.playing))
