"""Prints results on standard output, and messages on standard error."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from dataclasses import replace

from sudokulens.api.records import record, to_json
from sudokulens.cli.files.inputs import Task
from sudokulens.cli.outcome import Answers, Outcome
from sudokulens.cli.printing.unsure_rules import fixes_for
from sudokulens.puzzle.notes import notes_on
from sudokulens.puzzle.results import Reading
from sudokulens.solvers.engine import UNDECIDED
from sudokulens.tutor.checking import check_entries

FIX_ADVICE = "To set a cell, add --fix r2c4=7e for an entry, r2c4=7c for a clue or r2c4=. for none."


def print_json(outcome: Outcome, _several: bool) -> None:
    grids = [result.to_dict() for result in outcome.results]
    for grid, count in zip(grids, outcome.counts, strict=False):
        grid["count"] = None if count == UNDECIDED else count
    place = {name: n for name, n in (("page", outcome.page), ("line", outcome.line)) if n}
    line = to_json(record(outcome.task.source, grids, place=place, error=outcome.error))
    print(line, flush=outcome.line is None)


def print_answers(answers: Answers) -> None:
    print("\n".join(answers.lines))
    for line, remark in answers.remarks:
        say(f"{_name(answers.task)}, line {line}", remark)


def print_boards(outcome: Outcome, several: bool) -> None:
    from sudokulens.cli.printing.terminal import print_board  # rich takes a while to import.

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
    from sudokulens.cli.printing.terminal import print_board

    for check in outcome.checks:
        if several or not outcome.task.is_typed:
            print(title(outcome, check.reading))
        if cell is None:
            print_board(check.reading, check.mistakes)
        print(check.message)
        is_in_doubt = check.hard_to_read or check.reading.cause == "doubtful_cells"
        if check.reading.corners and is_in_doubt and not check.reading.printed_solution:
            print(FIX_ADVICE)
        for line in advice_on_rules(check.reading):
            print(line)
        print(end="\n" if several else "", flush=True)


def print_messages(outcome: Outcome, fixed: bool) -> None:
    name = place_of(outcome)
    if outcome.error:
        say(name, outcome.error)
    elif not outcome.readings:
        is_clip = outcome.task.pages and outcome.task.pages.kind == "clip"
        where = "on this page" if outcome.page else "in this clip" if is_clip else "in this picture"
        say(name, f"No Sudoku was found {where}. {outcome.remark}".strip())
    if outcome.wrote:
        answered = any(reading.status == "solved" for reading in outcome.readings)
        holding = (
            ""
            if answered or outcome.feedback or outcome.task.writes_pages
            else ", without an answer"
        )
        written = printable(str(outcome.task.output))
        say(printable(outcome.task.source), f"Wrote {written}{holding}.")
    if outcome.passed_over:
        say(title(outcome, outcome.readings[0]), "This grid was taken. --grid chooses another.")
    elif fixed and len(outcome.readings) > 1:
        [main] = [r for r in outcome.readings if r.main]
        say(title(outcome, main), "--fix was applied to this grid. --grid chooses another.")


def _name(task: Task) -> str:
    is_long = task.is_typed and len(task.source) > 100
    return printable(task.source[:60] + "..." if is_long else task.source)


def place_of(outcome: Outcome) -> str:
    page = f", page {outcome.page}" if outcome.page else ""
    return _name(outcome.task) + page + (f", line {outcome.line}" if outcome.line else "")


def title(outcome: Outcome, reading: Reading) -> str:
    number = reading.number
    is_one_of_several = number > 1 or len(outcome.readings) + outcome.passed_over > 1
    return f"{place_of(outcome)}, grid {number}" if is_one_of_several else place_of(outcome)


def notes(reading: Reading) -> Iterator[str]:
    """Yield the sentences that go under a printed board: its signs, its status, and what to do."""
    for change in reading.corrected:
        seen, now = ("empty" if s == "." else s for s in (change["seen"], change["now"]))
        yield f"Corrected (*): {change['cell']} was seen as {seen}, and is {now}."
    hard_to_see = [name for name in reading.uncertain if name not in reading.unsure_roles]
    if reading.status == "solved" and hard_to_see:
        yield f"Hard to see (?): {', '.join(hard_to_see)}. The answer holds regardless."
    if reading.unsure_roles:
        yield f"Either a clue or an entry (?): {', '.join(reading.unsure_roles)}."
    yield from notes_on(reading)
    if reading.reason:
        yield reading.reason
    yield from advice_on_rules(reading)
    is_about_rules = reading.cause == "added_rules" or reading.rules_in_doubt
    may_be_misread = hard_to_see if is_about_rules else reading.cause != "unknown_letter"
    if reading.corners and reading.status != "solved" and may_be_misread:
        yield "To set a cell yourself, add --fix r2c4=7 (or --fix r2c4=. for an empty one)."


def advice_on_rules(reading: Reading) -> Iterator[str]:
    """Yield the lines that say how to settle what is in doubt about a picture's rules."""
    if reading.unsure_rules and reading.status == "solved":
        yield "These are hard to see, but the answer holds regardless:"
    elif reading.unsure_rules:
        yield "Compare these with the picture, and add the --fix that is right:"
    yield from fixes_for(reading.unsure_rules)
    are_at_odds = reading.status == "unsolvable" and reading.corners and reading.rules
    if reading.cause == "added_rules" or reading.rules_in_doubt or are_at_odds:
        yield "If it is an ordinary Sudoku, add --rules classic."


def say(subject: str, message: str) -> None:
    print(f"{subject}: {message}", file=sys.stderr)


def printable(name: str) -> str:
    """Return the name with its line breaks and terminal escapes written out as text."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in name)
