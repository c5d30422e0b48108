"""Prints explanations, and gathers them into a page."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from pathlib import Path

from sudokulens.cli.files.inputs import Task
from sudokulens.cli.files.outputs import refuse_to_overwrite, save_bytes
from sudokulens.cli.outcome import Outcome
from sudokulens.cli.printing.report import (
    notes,
    place_of,
    printable,
    say,
    title,
)
from sudokulens.cli.printing.steps import KEY, board_of_step, print_step, print_wrapped
from sudokulens.cli.printing.terminal import print_board
from sudokulens.puzzle.errors import InputError
from sudokulens.tutor.explaining import Explanation
from sudokulens.tutor.page import page
from sudokulens.tutor.position import Position
from sudokulens.tutor.steps import Step

_MOST_ON_A_PAGE = 100


def print_ratings(outcome: Outcome, _several: bool) -> None:
    """Print a line for each puzzle: rating, difficulty, hardest technique and place, with tabs."""
    if outcome.error:
        print(f"error\t\t\t{place_of(outcome)}")
    for each in _explanations(outcome):
        grid = f", grid {each.reading.number}" if each.reading.corners else ""
        unrated = "complete" if each.status == "solved" else each.status
        columns = (each.rating_text or unrated, each.difficulty or "", each.hardest or "")
        print(*columns, place_of(outcome) + grid, sep="\t", flush=True)
        if each.reason:
            say(title(outcome, each.reading), each.reason)


def print_explanations(outcome: Outcome, several: bool, with_steps: bool, eureka: bool) -> None:
    for each in _explanations(outcome):
        reading, stages = each.reading, each.steps_with_positions() if with_steps else []
        if several or not outcome.task.is_typed:
            print(title(outcome, reading))
        if with_steps:
            print_board(reading, each.mistakes, with_answer=False)
        counts = ", ".join(f"{name} ({count})" for name, count in each.techniques.items())
        lines = [each.summary, counts and f"The steps: {counts}.", each.message, *notes(reading)]
        for line in dict.fromkeys(filter(None, lines)):
            print_wrapped(line)
        if any(step.eliminations for _, step in stages):
            print_wrapped(KEY)
        for run in each.runs() if stages else ():
            _print_run(run[0] + 1, [stages[index] for index in run], eureka)
        if stages:
            print_board(reading, [])
        print(end="\n" if several else "", flush=True)


def _print_run(number: int, run: list[tuple[Position, Step]], eureka: bool) -> None:
    """Print one step with its board, or a run of singles as one paragraph."""
    print()
    if len(run) > 1:
        placed = ", ".join("=".join(each) for _, step in run for each in step.placements)
        print_wrapped(f"Singles: {placed}.", f"{number}-{number + len(run) - 1}. ")
        return
    [(position, step)] = run
    if step.eliminations:
        print(board_of_step(position, step, position.marks()))
    print_step(step, f"{number}. ", eureka)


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
