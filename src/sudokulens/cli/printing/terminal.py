"""A board for the terminal. Signs carry the meaning, and colour only adds to it."""

from __future__ import annotations

from collections.abc import Sequence

from rich.console import Console
from rich.text import Text

from sudokulens.puzzle.results import Reading
from sudokulens.solvers.verdict import clashing_cells

_AS_ASCII = str.maketrans("┌┬┐├┼┤└┴┘─│", "+++++++++-|")


def print_board(
    reading: Reading, mistakes: list[str], pointed_at: Sequence[str] = (), with_answer: bool = True
) -> None:
    console = Console(soft_wrap=True)
    board = _board(reading, _cells(reading, mistakes, pointed_at, with_answer))
    if console.options.ascii_only:
        board.plain = board.plain.translate(_AS_ASCII)
    console.print(board)


def _board(reading: Reading, cells: list[Text]) -> Text:
    box_rows, box_columns = reading.box

    def rule(left: str, joint: str, right: str) -> Text:
        return Text(left + joint.join(["─" * (2 * box_columns + 1)] * box_rows) + right, "dim")

    lines = [rule(*"┌┬┐")]
    for row in range(reading.size):
        if row and row % box_rows == 0:
            lines.append(rule(*"├┼┤"))
        line = Text()
        for column in range(reading.size):
            if column % box_columns == 0:
                line.append("│ ", "dim")
            line.append(cells[row * reading.size + column])
        lines.append(line.append("│", "dim"))
    return Text("\n").join([*lines, rule(*"└┴┘")])


def _cells(
    reading: Reading, mistakes: list[str], pointed_at: Sequence[str], with_answer: bool
) -> list[Text]:
    """Return each cell with its sign: the solution if it is vouched for, else what was read."""
    shape = reading.shape
    signs = dict.fromkeys(clashing_cells(reading), ("!", "bold red"))
    signs |= {shape.cell_named(name): ("?", "bold red") for name in reading.uncertain}
    signs |= {shape.cell_named(c["cell"]): ("*", "bold yellow") for c in reading.corrected}
    signs |= {shape.cell_named(name): ("!", "bold red") for name in mistakes}
    signs |= {shape.cell_named(name): ("<", "bold green") for name in pointed_at}
    answer = reading.solution if reading.status == "solved" and with_answer else None
    cells = []
    for cell, (given, entry) in enumerate(zip(reading.givens, reading.entries, strict=True)):
        sign, style = signs.get(cell, (" ", "cyan" if given == "." else "bold"))
        symbol = answer[cell] if answer else entry if given == "." else given
        cells.append(Text(symbol + sign, style))
    return cells
