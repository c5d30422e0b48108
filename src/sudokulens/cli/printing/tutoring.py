"""Prints hints and explanations, and gathers the latter into a page."""

from __future__ import annotations

import shutil
import textwrap
from collections.abc import Callable, Iterator
from pathlib import Path

from sudokulens.cli.files.inputs import Task
from sudokulens.cli.files.outputs import refuse_to_overwrite, save_bytes
from sudokulens.cli.outcome import Outcome
from sudokulens.cli.printing.report import (
    FIX_ADVICE,
    advice_on_rules,
    notes,
    place_of,
    printable,
    say,
    title,
)
from sudokulens.cli.printing.terminal import is_ascii_only, print_board
from sudokulens.puzzle.errors import InputError
from sudokulens.puzzle.shape import Shape
from sudokulens.puzzle.text_board import TextBoard
from sudokulens.tutor.explaining import Explanation
from sudokulens.tutor.hinting import Hint
from sudokulens.tutor.layout import bits
from sudokulens.tutor.page import page
from sudokulens.tutor.position import Position
from sudokulens.tutor.steps import Step

_MOST_ON_A_PAGE = 100
_KEY = "On a board of candidates, * marks the pattern's cells, and what follows - is removed."


def print_hints(outcome: Outcome, several: bool, level: int, every: bool) -> None:
    for hint in (each for each in outcome.feedback if isinstance(each, Hint)):
        if several or not outcome.task.is_typed:
            print(title(outcome, hint.reading))
        print_board(hint.reading, hint.mistakes, hint.hint.cells if hint.hint and not every else [])
        if hint.message:
            _print_wrapped(hint.message)
            if hint.reading.corners and (hint.uncertain or hint.mistakes):
                _print_wrapped(FIX_ADVICE)
        for line in advice_on_rules(hint.reading):
            _print_wrapped(line)
        for number, step in enumerate(hint.steps, 1):
            lead = f"{number}. " * (len(hint.steps) > 1)
            _print_wrapped(f"{step.technique}: {step.text}" if level == 3 else step.text, lead)
        if hint.steps and level < 3:
            print(f"For more, add --level {level + 1}.")
        print(end="\n" if several else "", flush=True)


def print_ratings(outcome: Outcome, _several: bool) -> None:
    """Print a line for each puzzle: rating, difficulty, hardest technique and place, with tabs."""
    if outcome.error:
        print(f"error\t\t\t{place_of(outcome)}")
    for each in _explanations(outcome):
        grid = f", grid {each.reading.number}" if each.reading.corners else ""
        unrated = "complete" if each.status == "solved" else each.status
        columns = (each.rating or unrated, each.difficulty or "", each.hardest or "")
        print(*columns, place_of(outcome) + grid, sep="\t", flush=True)
        if each.reason:
            say(title(outcome, each.reading), each.reason)


def print_explanations(outcome: Outcome, several: bool, with_steps: bool) -> None:
    for each in _explanations(outcome):
        reading, stages = each.reading, each.steps_with_positions() if with_steps else []
        if several or not outcome.task.is_typed:
            print(title(outcome, reading))
        if with_steps:
            print_board(reading, each.mistakes, with_answer=False)
        for line in dict.fromkeys(filter(None, [each.message, *notes(reading)])):
            _print_wrapped(line)
        if any(step.eliminations for _, step in stages):
            _print_wrapped(_KEY)
        for number, (position, step) in enumerate(stages, 1):
            if step.eliminations:
                print(f"\n{_candidates(position, step)}")
            _print_wrapped(f"{step.technique}: {step.text}", f"{number}. ")
        if stages:
            print_board(reading, [])
        if each.rating:
            print(each.summary)
        print(end="\n" if several else "", flush=True)


class WalkThroughFile:
    """Shows each outcome as `show` does, and keeps its explanation for the page."""

    def __init__(
        self, path: Path, tasks: list[Task], show: Callable[[Outcome, bool], None]
    ) -> None:
        refuse_to_overwrite(tasks, [path], "--html")
        self._path, self._show = path, show
        self._explanations: list[tuple[str, Explanation]] = []

    def show(self, outcome: Outcome, several: bool) -> None:
        self._show(outcome, several)
        for each in _explanations(outcome):
            name = "A Sudoku" if outcome.task.is_typed else title(outcome, each.reading)
            self._explanations.append((name, each))
        if len(self._explanations) > _MOST_ON_A_PAGE:
            say(printable(str(self._path)), f"A page takes at most {_MOST_ON_A_PAGE} puzzles.")
            raise SystemExit(2)

    def save(self) -> int:
        """Write the page, and return the exit status."""
        if not self._explanations:
            return 0
        try:
            save_bytes(page(self._explanations).encode(), self._path)
        except InputError as error:
            say("--html", str(error))
            return 2
        say("--html", f"Wrote {printable(str(self._path))}.")
        return 0


def _explanations(outcome: Outcome) -> Iterator[Explanation]:
    return (each for each in outcome.feedback if isinstance(each, Explanation))


def _candidates(position: Position, step: Step) -> str:
    """Return the board of candidates. Of a samurai, it is the boards that the step touches."""
    rules, shape, cells = position.layout.rules, position.layout.shape, []
    for cell, symbol in enumerate(position.board()):
        name = shape.cell_name(cell)
        gone = [s for where, s in step.eliminations if where == name]
        options = [position.symbols[digit] for digit in bits(position.options[cell])]
        kept = "".join(option for option in options if option not in gone) or symbol
        cells.append("*" * (name in step.cells) + kept + "-" * bool(gone) + "".join(gone))
    # An ordinary board keeps the forums' frame, which other programs read.
    ascii_only = rules.is_ordinary or is_ascii_only()
    if not shape.is_samurai:
        return str(TextBoard(rules, cells, ascii_only=ascii_only))
    lines = []
    for board in _boards_holding(shape, [*step.cells, *(name for name, _ in step.eliminations)]):
        rows, columns = (f"{first + 1} to {first + shape.size}" for first in shape.boards[board])
        lines.append(f"The {board} board, rows {rows} and columns {columns}:")
        lines.append(str(TextBoard(rules, cells, ascii_only=ascii_only, board=board)))
    return "\n".join(lines)


def _boards_holding(shape: Shape, names: list[str]) -> Iterator[str]:
    """Yield the names of a few boards that hold all these cells between them."""
    boards = {
        board: set(shape.rectangle(*corner, shape.size, shape.size))
        for board, corner in shape.boards.items()
    }
    missing = set(map(shape.cell_named, names))
    while missing:
        best = max(boards, key=lambda board: len(boards[board] & missing))
        missing -= boards[best]
        yield best


def _print_wrapped(text: str, lead: str = "") -> None:
    width = min(100, shutil.get_terminal_size((100, 24)).columns)
    indents = {"initial_indent": lead, "subsequent_indent": " " * len(lead)}
    print(textwrap.fill(text, max(width, 30), break_on_hyphens=False, **indents))  # type: ignore[arg-type]
