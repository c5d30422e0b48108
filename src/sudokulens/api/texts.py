"""Picks and fixes the puzzles of a text, as the user has chosen. It needs no picture library."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from itertools import islice

from sudokulens.api.pages import Pages
from sudokulens.api.solving import fixed_as_meant, reading_of
from sudokulens.puzzle.choices import Choices
from sudokulens.puzzle.errors import InputError
from sudokulens.puzzle.formats.records import Record, Run, attempt
from sudokulens.puzzle.formats.scanning import records
from sudokulens.puzzle.results import Reading


def chosen_puzzles(text: Pages, choices: Choices) -> Iterator[Record | Run]:
    """Return the puzzles that were asked for, with the fixes applied, as the text is read."""
    text.numbers(choices.page)
    if choices.rule_fixes:
        raise InputError("Only a picture's sums and edges can be fixed: change these in the text.")
    found = text.puzzles(choices.rules)
    if choices.grid is None and not choices.fixes:
        return found
    if choices.grid is None:
        chosen = list(islice(records(found), 2))
        if len(chosen) > 1:
            raise InputError(
                "The text holds several puzzles: add --grid N to say which one to fix."
            )
    else:
        chosen = list(islice(records(found), max(choices.grid - 1, 0), max(choices.grid, 0)))
        if not chosen:
            raise InputError(f"There is no grid {choices.grid}: the text has fewer.")
    return (_fixed(record, choices) for record in chosen)


def text_readings(text: Pages, choices: Choices) -> list[Reading]:
    """Return a reading for each chosen puzzle. Raises InputError at the first bad one."""
    readings = []
    for line, puzzle, error in records(chosen_puzzles(text, choices)):
        if not puzzle:
            raise InputError(f"Line {line}: {error}")
        readings.append(reading_of(puzzle))
    return readings


def _fixed(record: Record, choices: Choices) -> Record:
    if not record.puzzle:
        return record
    return attempt(
        record.line, partial(fixed_as_meant, record.puzzle, choices.fixes, choices.playing)
    )
