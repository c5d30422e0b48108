"""`solve --review`: the person corrects each board before it is solved, and may teach it."""

from __future__ import annotations

import re
import sys
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING

import typer

import sudokulens
from sudokulens.cli.batch import run
from sudokulens.cli.commands.learn import learnt
from sudokulens.cli.files.inputs import Task
from sudokulens.cli.printing.report import print_boards, printable, say
from sudokulens.cli.printing.terminal import print_board
from sudokulens.cli.work import Settings
from sudokulens.puzzle.errors import InputError
from sudokulens.puzzle.results import Reading
from sudokulens.tutor.checking import check_entries
from sudokulens.vision.sources.pages import open_document

if TYPE_CHECKING:
    from sudokulens.api.reading import Reader

_HOW = "Correct cells like r2c4=7 (7e: an entry, 7c: a clue, . for none). Enter alone goes on."
_OFFER = "Learn from the [c]orrections, from the [w]hole board if you checked every cell, or [n]ot?"


def review(tasks: list[Task], settings: Settings) -> int:
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        message = "It needs a terminal. In a script, use --fix, or the command learn."
        raise typer.BadParameter(message, param_hint="--review")
    return max(_review(task, settings) for task in tasks)


def _review(task: Task, settings: Settings) -> int:
    if not task.is_picture:
        return run([task], settings, print_boards)
    reader, fixes = settings.methods.reader(), list(settings.fixes)
    try:
        readings = _read(reader, task, settings, fixes)
    except InputError as error:
        say(printable(task.source), str(error))
        return 2
    if not readings:
        return run([task], settings, print_boards)
    index = next((n for n, each in enumerate(readings) if each.main), 0)
    reading = readings[index]
    print(f"{printable(task.source)}, as it was read:")
    _show(reading)
    print(_HOW)
    while typed := re.sub(r"\s*=\s*", "=", _ask(">")).replace(",", " ").split():
        try:
            reading = _read(reader, task, settings, fixes + typed)[index]
        except InputError as error:
            print(error)
        else:
            fixes += typed
            _show(reading)
    status = run([task], replace(settings, fixes=fixes), print_boards)
    chosen = replace(settings, grid=settings.grid or index + 1)
    return max(status, _offer_to_learn(task, chosen, reading, fixes) if fixes else 0)


def _read(reader: Reader, task: Task, settings: Settings, fixes: list[str]) -> list[Reading]:
    source = task.image or task.source
    if task.has_pages:
        with open_document(source if isinstance(source, bytes) else task.source) as document:
            document.pages(settings.page, to_fix=True)
    return reader.read(
        source, grid=settings.grid, page=settings.page, fix=fixes, rules=settings.rules
    )


def _show(reading: Reading) -> None:
    doubtful = check_entries(reading).uncertain
    print_board(replace(reading, uncertain=doubtful), [], with_answer=False)
    if doubtful:
        print(f"Hard to read (?): {', '.join(doubtful)}.")


def _offer_to_learn(task: Task, settings: Settings, reading: Reading, fixes: list[str]) -> int:
    while (choice := _ask(_OFFER).lower()[:1]) not in ("c", "w", "n", ""):
        print("Type c, w or n.")
    if choice not in ("c", "w"):
        return 0
    person = sudokulens.Profile(settings.methods.profile)
    lines = (reading.givens, reading.entries) if choice == "w" else (None, None)
    stated, source = fixes if choice == "c" else (), task.image or task.source
    try:
        lesson = person.learn(source, *lines, fix=stated, grid=settings.grid, page=settings.page)
    except InputError as error:
        say(printable(task.source), str(error))
        return 2
    print(learnt(person, lesson))
    return 0


def _ask(prompt: str) -> str:
    with suppress(EOFError):
        return input(f"{prompt} ").strip()
    return ""
