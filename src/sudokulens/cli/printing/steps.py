"""Prints the tutor's steps, and boards of candidates."""

from __future__ import annotations

import shutil
import textwrap
from collections.abc import Iterator, Mapping

from sudokulens.cli.printing.terminal import is_ascii_only
from sudokulens.puzzle.shape import Shape
from sudokulens.puzzle.text_board import TextBoard
from sudokulens.tutor.position import Position
from sudokulens.tutor.steps import Step

KEY = "On a board of candidates, * marks the pattern's cells, and what follows - is removed."


def print_step(step: Step, lead: str, eureka: bool) -> None:
    """Print a step's caption and then its stages or, with `eureka`, its notation if it has any."""
    if eureka and step.eureka:
        print_wrapped(f"{step.title}: {step.eureka}", lead)
        return
    print_wrapped(str(step), lead)
    for stage in step.stages:
        print_wrapped(stage["text"], " " * len(lead) + "- ")


def board_of_step(position: Position, step: Step, shown: Mapping[str, str]) -> str:
    """Return the board with the candidates `shown`. Of a samurai, it is the boards touched."""
    rules, shape, cells = position.layout.rules, position.layout.shape, []
    for cell, symbol in enumerate(position.board()):
        name = shape.cell_name(cell)
        gone = [s for where, s in step.eliminations if where == name]
        kept = "".join(each for each in shown.get(name, "") if each not in gone)
        kept = kept.replace("()", "") or ("" if gone else symbol)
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


def print_wrapped(text: str, lead: str = "") -> None:
    width = min(100, shutil.get_terminal_size((100, 24)).columns)
    indents = {"initial_indent": lead, "subsequent_indent": " " * len(lead)}
    print(textwrap.fill(text, max(width, 30), break_on_hyphens=False, **indents))  # type: ignore[arg-type]
