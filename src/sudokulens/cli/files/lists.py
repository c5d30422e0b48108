"""Cuts a text into pieces of work, as it is read."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import chain, islice
from typing import NamedTuple

from sudokulens.api.pages import Pages
from sudokulens.api.solving import reading_of
from sudokulens.api.texts import chosen_puzzles
from sudokulens.cli.answers import answers_to
from sudokulens.cli.files.inputs import Task
from sudokulens.cli.outcome import Answers, Outcome
from sudokulens.cli.printing.report import printable
from sudokulens.cli.work import Settings, outcome_of, with_clean_board
from sudokulens.puzzle.errors import InputError
from sudokulens.puzzle.formats.records import NoPuzzleError, Record, Run
from sudokulens.puzzle.formats.scanning import records


class Piece(NamedTuple):
    """Work that any thread can do. `share` is how much of its input is done after it."""

    do: Callable[[], Iterable[Outcome | Answers]]
    share: float = 1


def pieces_of_text(task: Task, text: Pages, settings: Settings) -> Iterator[Piece]:
    """Yield the work for each puzzle or run of puzzles, or for the error that ends the text."""
    try:
        with text:
            for piece in _pieces(task, settings, text):
                yield piece._replace(share=text.share_read)
    except InputError as error:
        if not (task.in_folder and isinstance(error, NoPuzzleError)):
            yield Piece(partial(list, [Outcome(task, [], str(error))]))


def _pieces(task: Task, settings: Settings, text: Pages) -> Iterator[Piece]:
    items = chosen_puzzles(text, settings.choices)
    if settings.solver:  # It is slow, so each puzzle is answered as it comes.
        items = records(items)
    is_alone = False
    is_for_a_person = task.is_typed or (settings.on_terminal and not text.is_piped)
    if is_for_a_person or settings.choices.fixes or task.output:
        first = list(islice(items, 2))
        is_alone = len(list(islice(records(first), 2))) == 1
        items = chain(first, items)
    if task.output and not is_alone:
        if task.is_only_input:
            raise InputError(
                "A picture holds one of these puzzles: add --grid N, or use the command print."
            )
        task = replace(task, output=None)
    if settings.lists_answers and not (is_alone and (task.is_typed or settings.on_terminal)):
        for item in items:
            yield Piece(partial(_drawn_answers if task.output else _answers, task, settings, item))
    else:
        for item in items:
            yield Piece(partial(_outcomes, task, settings, item, is_alone))


def _answers(task: Task, settings: Settings, item: Record | Run) -> list[Answers]:
    if settings.solver and isinstance(item, Record) and item.puzzle:
        result = settings.solver.solve(item.puzzle)
        has_failed = result.status in ("unsolvable", "timeout")
        remarks = [(item.line, str(result.reason))] if has_failed else []
        return [
            Answers(task, [result.solution or result.status], remarks, int(not result.solution))
        ]
    return [answers_to(task, item, settings.count)]


def _drawn_answers(task: Task, settings: Settings, item: Record | Run) -> list[Answers]:
    """Return the line for a text's only puzzle, with a remark on its drawn board."""
    [answers], [outcome] = _answers(task, settings, item), _outcomes(task, settings, item, True)
    if not outcome.readings:
        return [answers]
    remark = item.line, outcome.error or f"Wrote {printable(str(task.output))}."
    status = max(answers.exit_status, outcome.exit_status)
    return [answers._replace(remarks=[*answers.remarks, remark], exit_status=status)]


def _outcomes(task: Task, settings: Settings, item: Record | Run, alone: bool) -> Iterator[Outcome]:
    for line, puzzle, error in records([item]):
        try:
            found = outcome_of(task, [reading_of(puzzle)], settings) if puzzle else None
        except InputError as fault:
            found, error = None, str(fault)
        outcome = found or Outcome(task, [], error)
        if found and task.output:
            outcome = with_clean_board(found, task.output)
        yield outcome if task.is_typed and alone else replace(outcome, line=line)
