"""Prints results on standard output, and messages on standard error."""

from __future__ import annotations

import json
import sys
from collections.abc import Iterator
from dataclasses import replace

from sudokulens.cli.inputs import Task
from sudokulens.cli.outcome import Answers, Outcome
from sudokulens.puzzle.results import Reading
from sudokulens.puzzle.shape import shape_of
from sudokulens.solvers.engine import UNDECIDED
from sudokulens.tutor.checking import Check, check_entries

FIX_ADVICE = "To set a cell, add --fix r2c4=7e for an entry, r2c4=7c for a clue or r2c4=. for none."


def print_json(outcome: Outcome, _several: bool) -> None:
    grids = [] if outcome.error else [result.to_dict() for result in outcome.results]
    for grid, count in zip(grids, outcome.counts, strict=False):
        grid["count"] = None if count == UNDECIDED else count
    place = (
        {"page": outcome.page} if outcome.page else {"line": outcome.line} if outcome.line else {}
    )
    record = {"source": outcome.task.source, **place, "error": outcome.error, "grids": grids}
    print(json.dumps(record), flush=outcome.line is None)


def print_answers(answers: Answers) -> None:
    print("\n".join(answers.lines))
    for line, remark in answers.remarks:
        say(f"{_name(answers.task)}, line {line}", remark)


def print_boards(outcome: Outcome, several: bool) -> None:
    from sudokulens.cli.terminal import print_board  # rich takes a while to import.

    for index, reading in enumerate(outcome.readings):
        is_named = several or not outcome.task.is_typed
        print(f"{title(outcome, reading)}: {reading.status}" if is_named else reading.status)
        check = check_entries(reading)
        shown = replace(reading, uncertain=check.uncertain)
        print_board(shown, check.mistakes)
        if check.mistakes:
            print(f"Wrong entries (!): {', '.join(check.mistakes)}.")
        for note in notes(shown):
            print(note)
        if outcome.counts:
            print(_about_count(outcome.counts[index], outcome.most))
        print(end="\n" if several or reading is not outcome.readings[-1] else "", flush=True)


def _about_count(count: int, most: int | None) -> str:
    if count == UNDECIDED:
        return "The search spent its budget before it had counted the solutions."
    return f"Solutions: {count}" + (" or more." if count == most else ".")


def print_checks(outcome: Outcome, several: bool, cell: str | None) -> None:
    from sudokulens.cli.terminal import print_board

    for check in outcome.checks:
        if several or not outcome.task.is_typed:
            print(title(outcome, check.reading))
        if cell is None:
            print_board(check.reading, check.mistakes)
        for line in _findings(check, cell):
            print(line)
        print(end="\n" if several else "", flush=True)


def _findings(check: Check, cell: str | None) -> Iterator[str]:
    reading = check.reading
    entries = len(reading.entries.replace(".", ""))
    if reading.reason:
        yield reading.reason
    if reading.status not in ("solved", "multiple"):
        yield "So the entries can't be checked."
    elif cell is not None:
        yield _about_cell(check, cell)
    elif check.mistakes:
        yield f"Wrong (!): {', '.join(check.mistakes)}."
    elif check.complete:
        yield "Complete, and correct" + (" as far as it can be read." if check.uncertain else ".")
    elif not entries:
        yield "Every digit was taken for a clue, and together they lead to a solution."
    else:
        empty = len(reading.givens) - entries - len(reading.givens.replace(".", ""))
        yield f"No mistakes were found. Cells still empty: {empty}."
    if cell is None and check.uncertain and reading.status in ("solved", "multiple"):
        yield f"Hard to read (?), so not judged: {', '.join(check.uncertain)}."
    if reading.corners and (check.uncertain or reading.status == "uncertain"):
        yield FIX_ADVICE


def _about_cell(check: Check, name: str) -> str:
    reading, shape = check.reading, shape_of(*check.reading.box)
    cell = shape.cell_named(name)
    name, entry = shape.cell_name(cell), reading.entries[cell]
    if check.uncertain:
        return f"{name} is hard to read, so it is not judged."
    if entry == ".":
        return f"{name} is {'empty' if reading.givens[cell] == '.' else 'a clue'}."
    fits = "right" if reading.status == "solved" else "possible"
    return f"The {entry} in {name} is {'wrong' if check.mistakes else fits}."


def print_messages(outcome: Outcome, fixed: bool) -> None:
    name = _place(outcome)
    if outcome.error:
        say(name, outcome.error)
    elif not outcome.readings:
        where = "on this page" if outcome.page else "in this picture"
        say(name, f"No Sudoku was found {where}. {outcome.remark}".strip())
    if outcome.wrote:
        answered = any(reading.status == "solved" for reading in outcome.readings)
        holding = (
            "" if answered or outcome.lessons or outcome.task.writes_pdf else ", without an answer"
        )
        written = printable(str(outcome.task.output))
        say(printable(outcome.task.source), f"Wrote {written}{holding}.")
    if outcome.passed_over:
        say(title(outcome, outcome.readings[0]), "This grid was taken. --grid chooses another.")
    elif fixed and len(outcome.readings) > 1:
        [main] = [r for r in outcome.readings if getattr(r, "is_main", False)]
        say(title(outcome, main), "--fix was applied to this grid. --grid chooses another.")


def _name(task: Task) -> str:
    is_long = task.is_typed and len(task.source) > 100
    return printable(task.source[:60] + "..." if is_long else task.source)


def _place(outcome: Outcome) -> str:
    page = f", page {outcome.page}" if outcome.page else ""
    return _name(outcome.task) + page + (f", line {outcome.line}" if outcome.line else "")


def title(outcome: Outcome, reading: Reading) -> str:
    number = getattr(reading, "number", 1)
    is_one_of_several = number > 1 or len(outcome.readings) + outcome.passed_over > 1
    return f"{_place(outcome)}, grid {number}" if is_one_of_several else _place(outcome)


def notes(reading: Reading) -> Iterator[str]:
    for change in reading.corrected:
        seen, now = ("empty" if s == "." else s for s in (change["seen"], change["now"]))
        yield f"Corrected (*): {change['cell']} was seen as {seen}, and is {now}."
    if reading.status == "solved" and reading.uncertain:
        yield f"Hard to see (?): {', '.join(reading.uncertain)}. The answer holds regardless."
    if "10" in getattr(reading, "glyphs", ()):
        yield f"The letters stand for the numbers 10 to {reading.size}."
    if reading.reason:
        yield reading.reason
    if (
        reading.status != "solved"
        and reading.corners
        and (reading.uncertain or reading.status != "uncertain")
        and "extra rules" not in (reading.reason or "")
    ):
        yield "To set a cell yourself, add --fix r2c4=7 (or --fix r2c4=. for an empty one)."


def say(subject: str, message: str) -> None:
    print(f"{subject}: {message}", file=sys.stderr)


def printable(name: str) -> str:
    """A name can hold line breaks and terminal escapes, which must stay text."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in name)
