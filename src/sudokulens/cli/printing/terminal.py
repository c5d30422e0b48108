"""A board for the terminal. Signs carry the meaning, and colour only adds to it."""

from __future__ import annotations

from collections.abc import Sequence

from rich.console import Console
from rich.text import Text

from sudokulens.puzzle.board import digits_of
from sudokulens.puzzle.figure import CORRECTED, DOUBTFUL, POINTED_AT, WRONG
from sudokulens.puzzle.results import Reading
from sudokulens.puzzle.text_board import Span, TextBoard
from sudokulens.solvers.verdict import clashing_cells

_STYLES = {
    WRONG: "bold red",
    DOUBTFUL: "bold red",
    CORRECTED: "bold yellow",
    POINTED_AT: "bold green",
}


def print_board(
    reading: Reading, mistakes: list[str], pointed_at: Sequence[str] = (), with_answer: bool = True
) -> None:
    """Print the solution if it is vouched for, else what was read, and the key to its rules."""
    answer = reading.solution if reading.status == "solved" and with_answer else None
    signs = _signs(reading, mistakes, pointed_at)
    symbols = answer or digits_of(reading)
    board = TextBoard(reading.rules_as_seen, symbols, signs=signs, ascii_only=is_ascii_only())

    def styled(span: Span) -> tuple[str, str]:
        if span.cell is None:
            return span.text, "dim" if span.is_wall else ""
        if span.cell in signs:
            return span.text, _STYLES[signs[span.cell]]
        return span.text, "cyan" if reading.givens[span.cell] == "." else "bold"

    lines = [Text.assemble(*map(styled, line)) for line in board.lines()]
    Console(soft_wrap=True).print(Text("\n").join([*lines, *map(Text, board.key())]))


def is_ascii_only() -> bool:
    """Whether standard output may lack the box-drawing characters."""
    return Console().options.ascii_only


def _signs(reading: Reading, mistakes: list[str], pointed_at: Sequence[str]) -> dict[int, str]:
    """Return the sign of each cell that has one. Of several, the last one here counts."""
    by_name = dict.fromkeys(reading.uncertain, DOUBTFUL)
    by_name |= {change["cell"]: CORRECTED for change in reading.corrected}
    by_name |= dict.fromkeys(mistakes, WRONG) | dict.fromkeys(pointed_at, POINTED_AT)
    signs = dict.fromkeys(clashing_cells(reading), WRONG)
    return signs | {reading.shape.cell_named(name): sign for name, sign in by_name.items()}
