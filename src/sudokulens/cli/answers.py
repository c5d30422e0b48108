"""Answers the puzzles of a list, a line each."""

from __future__ import annotations

from sudokulens.cli.files.inputs import Task
from sudokulens.cli.outcome import Answers
from sudokulens.puzzle.board import Puzzle
from sudokulens.puzzle.formats.records import Record, Run
from sudokulens.puzzle.notes import RESTS_ON_MARKS
from sudokulens.solvers.engine import UNDECIDED, Tally, marks_as_clues, tally, tally_lines
from sudokulens.solvers.verdict import BUDGET_SPENT, verdict


def answers_to(task: Task, item: Record | Run, most: int | None) -> Answers:
    """Return a line for each puzzle: its solution or, with `most`, its count of solutions."""
    limit = max(most or 2, 2)
    if isinstance(item, Run):
        solutions, counts = tally_lines(item.puzzles, limit)
    elif item.puzzle:
        solution, count = tally(item.puzzle, limit)
        if solution and marks_as_clues(item.puzzle):
            lines = ["1" if most else solution]
            return Answers(task, lines, [(item.line, RESTS_ON_MARKS)], exit_status=0)
        solutions, counts = Tally([solution], [count])
    else:
        return Answers(task, ["error"], [(item.line, str(item.error))], exit_status=2)
    all_solved = counts.count(1) == len(counts)
    if all_solved and not most:
        return Answers(task, solutions, [], exit_status=0)  # type: ignore[arg-type]
    lines, remarks = [], []
    for index, (solution, count) in enumerate(zip(solutions, counts, strict=True)):
        if count == UNDECIDED:
            lines.append("timeout")
            remarks.append((item.line + index, BUDGET_SPENT))
        elif most:
            lines.append(str(min(count, most)))
        elif count:
            lines.append(solution or "multiple")
        else:
            puzzle = Puzzle(item.puzzles[index]) if isinstance(item, Run) else item.puzzle
            assert puzzle
            lines.append("unsolvable")
            remarks.append((item.line + index, str(verdict(puzzle).reason)))
    return Answers(task, lines, remarks, exit_status=int(not all_solved))
