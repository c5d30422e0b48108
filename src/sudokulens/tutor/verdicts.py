"""Words a check's verdict, for every face."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from sudokulens.puzzle.board import digits_of
from sudokulens.puzzle.notes import RESTS_ON_MARKS, about_printed_solution
from sudokulens.puzzle.results import Reading
from sudokulens.puzzle.wording import listed

if TYPE_CHECKING:
    from sudokulens.tutor.checking import Check

CONGRATULATIONS = "The grid is complete and correct. Congratulations!"


def verdict_on(check: Check) -> str:
    """Return the verdict, with what matters most to the player first."""
    reading = check.reading
    if reading.printed_solution:
        return about_printed_solution(reading)
    if reading.status not in ("solved", "multiple"):
        return f"{reading.reason} So the entries can't be checked."
    sentences = [_about_cell(check, check.cell)] if check.cell else list(_about_board(check))
    if reading.marks_are_clues and reading.status == "solved":
        sentences.append(RESTS_ON_MARKS)
    return " ".join(filter(None, [*sentences, reading.reason]))


def _about_board(check: Check) -> Iterator[str]:
    if check.mistakes:
        yield f"Wrong: {', '.join(check.mistakes)}."
    yield from map(_about_conflict, check.conflicts)
    if check.suspects:
        yield about_suspects(check.reading, check.suspects)
    if not (check.mistakes or check.conflicts or check.suspects):
        yield _all_clear(check)
    if others := [name for name in check.hard_to_read if name not in check.suspects]:
        yield f"Hard to read, so not judged: {', '.join(others)}."


def _all_clear(check: Check) -> str:
    """Return the sentence for a board on which nothing is wrong or seems so."""
    if check.complete and check.hard_to_read:
        return "Complete, and correct as far as it can be read."
    if check.complete:
        return CONGRATULATIONS
    if not check.reading.entries.strip("."):
        return "No mistakes so far: every digit was taken for a clue."
    return f"No mistakes were found. Cells still empty: {digits_of(check.reading).count('.')}."


def _about_conflict(cells: list[str]) -> str:
    return f"At least one of these is wrong: {', '.join(cells)}."


def about_suspects(reading: Reading, cells: list[str]) -> str:
    """Return sentences that ask what stands in the entries that only seem wrong."""
    if len(cells) > 1:
        return f"{listed(cells)} may be wrong, but they are hard to read. What did you write there?"
    entry = reading.entries[reading.shape.cell_named(cells[0])]
    return (
        f"{cells[0]} may be wrong, but it is hard to read: it looks like {entry}. "
        "What did you write there?"
    )


def _about_cell(check: Check, name: str) -> str:
    """Return the verdict on the one cell that was asked about."""
    reading = check.reading
    cell = reading.shape.cell_named(name)
    entry = reading.entries[cell]
    if check.suspects:
        return about_suspects(reading, check.suspects)
    if check.hard_to_read:
        return f"{name} is hard to read, so it is not judged."
    if entry == ".":
        return f"{name} is {'empty' if reading.givens[cell] == '.' else 'a clue'}."
    if check.conflicts:
        return " ".join(map(_about_conflict, check.conflicts))
    fits = "right" if reading.status == "solved" else "possible"
    return f"The {entry} in {name} is {'wrong' if check.mistakes else fits}."
