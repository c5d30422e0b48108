"""Prints results on standard output, and messages on standard error."""

from __future__ import annotations

import json
import sys
from collections.abc import Iterator
from dataclasses import dataclass

from sudokulens.cli.inputs import Task
from sudokulens.puzzle.results import Reading


@dataclass(frozen=True)
class Outcome:
    task: Task
    readings: list[Reading]
    error: str | None = None

    @property
    def exit_status(self) -> int:
        if self.error:
            return 2
        return 0 if self.readings and all(r.status == "solved" for r in self.readings) else 1


def print_json(outcome: Outcome, _several: bool) -> None:
    grids = [] if outcome.error else [reading.to_dict() for reading in outcome.readings]
    record = {"source": outcome.task.source, "error": outcome.error, "grids": grids}
    print(json.dumps(record), flush=True)


def print_lines(outcome: Outcome, _several: bool) -> None:
    for reading in outcome.readings:
        print(reading.givens, flush=True)
        for note in _notes(reading):
            _say(_title(outcome, reading), note)


def print_boards(outcome: Outcome, several: bool) -> None:
    from sudokulens.cli.terminal import print_board  # rich takes a while to import.

    for reading in outcome.readings:
        title = _title(outcome, reading)
        print(
            f"{title}: {reading.status}" if several or not outcome.task.is_typed else reading.status
        )
        print_board(reading)
        for note in _notes(reading):
            print(note)
        print(end="\n" if several or reading is not outcome.readings[-1] else "", flush=True)


def print_messages(outcome: Outcome, fixed: bool) -> None:
    task = outcome.task
    if outcome.error:
        _say(_printable(task.source), outcome.error)
    elif not outcome.readings:
        _say(_printable(task.source), "No 9x9 Sudoku was found in this picture.")
    elif task.output:
        answered = any(reading.status == "solved" for reading in outcome.readings)
        holding = "" if answered else ", without an answer"
        _say(_printable(task.source), f"Wrote {_printable(str(task.output))}{holding}.")
    if fixed and len(outcome.readings) > 1:
        [main] = [r for r in outcome.readings if getattr(r, "is_main", False)]
        _say(_title(outcome, main), "--fix was applied to this grid. --grid chooses another.")


def _title(outcome: Outcome, reading: Reading) -> str:
    number = getattr(reading, "number", 1)
    name = _printable(outcome.task.source)
    return f"{name}, grid {number}" if number > 1 or len(outcome.readings) > 1 else name


def _notes(reading: Reading) -> Iterator[str]:
    for change in reading.corrected:
        seen, now = ("empty" if s == "." else s for s in (change["seen"], change["now"]))
        yield f"Corrected (*): {change['cell']} was seen as {seen}, and is {now}."
    if reading.status == "solved" and reading.uncertain:
        yield f"Hard to see (?): {', '.join(reading.uncertain)}. The answer holds regardless."
    if reading.reason:
        yield reading.reason
    if reading.status != "solved" and reading.corners:
        yield "To set a cell yourself, add --fix r2c4=7 (or --fix r2c4=. for an empty one)."


def _say(subject: str, message: str) -> None:
    print(f"{subject}: {message}", file=sys.stderr)


def _printable(name: str) -> str:
    """A name can hold line breaks and terminal escapes, which must stay text."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in name)
