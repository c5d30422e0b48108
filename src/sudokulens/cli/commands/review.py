"""`solve --review`: the person corrects each board before it is solved, and may teach it."""

from __future__ import annotations

import re
import sys
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING

import typer

import sudokulens
from sudokulens.api.pages import Pages
from sudokulens.cli.batch import run
from sudokulens.cli.commands.learn import learnt
from sudokulens.cli.files.inputs import Task
from sudokulens.cli.printing.report import print_boards, printable, say
from sudokulens.cli.printing.terminal import print_board
from sudokulens.cli.printing.unsure_rules import fixes_for
from sudokulens.cli.work import Settings
from sudokulens.puzzle.choices import Choices
from sudokulens.puzzle.errors import InputError
from sudokulens.puzzle.fixes import parse_fixes, parse_rule_fixes
from sudokulens.puzzle.results import Reading
from sudokulens.tutor.checking import check_entries

if TYPE_CHECKING:
    from sudokulens.api.reading import Reader

_HOW = "Correct cells like r2c4=7 (7e: an entry, 7c: a clue, . for none). Enter alone goes on."
_HOW_FOR_RULES = "A sum is r2c4=15s. r2c4/r2c5=cage parts two cells, and + joins them; =region too."
_OFFER = "Learn from the [c]orrections, from the [w]hole board if you checked every cell, or [n]ot?"


def review(tasks: list[Task], settings: Settings) -> int:
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        message = "It needs a terminal. In a script, use --fix, or the command learn."
        raise typer.BadParameter(message, param_hint="--review")
    return max(_review(task, settings) for task in tasks)


def _review(task: Task, settings: Settings) -> int:
    if not task.pages or task.pages.kind in ("text", "clip"):
        return run([task], settings, print_boards)
    reader, choices = settings.methods.reader(), settings.choices
    try:
        readings = _read(reader, task.pages, choices)
    except InputError as error:
        say(printable(task.source), str(error))
        return 2
    if not readings:
        return run([task], settings, print_boards)
    index = next(n for n, each in enumerate(readings) if each.main)
    reading = readings[index]
    print(f"{printable(task.source)}, as it was read:")
    _show(reading)
    print(_HOW)
    if reading.rules_as_seen.cages or reading.rules_as_seen.regions:
        print(_HOW_FOR_RULES)
    while typed := re.sub(r"\s*([=/+])\s*", r"\1", _ask(">")).replace(",", " ").split():
        try:
            corrected = replace(
                choices,
                fixes=[*choices.fixes, *parse_fixes(typed)],
                rule_fixes=[*choices.rule_fixes, *parse_rule_fixes(typed)],
            )
            reading = _read(reader, task.pages, corrected)[index]
        except InputError as error:
            print(error)
        else:
            choices = corrected
            _show(reading)
    settings = replace(settings, choices=choices)
    status = run([task], settings, print_boards)
    return max(status, _offer_to_learn(task, task.pages, settings, reading) if choices.fixes else 0)


def _read(reader: Reader, opened: Pages, choices: Choices) -> list[Reading]:
    with opened:
        [number] = opened.numbers(choices.page, just_one=True)
        return reader.read_page(opened, number, choices)


def _show(reading: Reading) -> None:
    doubtful = check_entries(reading).uncertain
    print_board(replace(reading, uncertain=doubtful), [], with_answer=False)
    if doubtful:
        print(f"Hard to read (?): {', '.join(doubtful)}.")
    if reading.unsure_rules:
        print("Hard to read in the rules:", *fixes_for(reading.unsure_rules), sep="\n")


def _offer_to_learn(task: Task, opened: Pages, settings: Settings, reading: Reading) -> int:
    while (choice := _ask(_OFFER).lower()[:1]) not in ("c", "w", "n", ""):
        print("Type c, w or n.")
    if choice not in ("c", "w"):
        return 0
    person = sudokulens.Profile(settings.methods.profile)
    lines = (reading.givens, reading.entries) if choice == "w" else (None, None)
    stated = list(map(str, settings.choices.fixes)) if choice == "c" else []
    try:
        lesson = person.learn(opened, *lines, fix=stated, grid=reading.number, page=reading.page)
    except InputError as error:
        say(printable(task.source), str(error))
        return 2
    print(learnt(person, lesson))
    return 0


def _ask(prompt: str) -> str:
    with suppress(EOFError):
        return input(f"{prompt} ").strip()
    return ""
