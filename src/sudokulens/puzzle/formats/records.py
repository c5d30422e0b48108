"""What a text is read into, and what the steps of reading hand to each other."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from enum import Enum, auto
from typing import NamedTuple

from sudokulens.puzzle.board import Puzzle
from sudokulens.puzzle.errors import InputError

MAX_LENGTH = 4_000_000  # in characters: of a line, a JSON object or an XML tag
ONE_A_LINE = "This line holds more than one puzzle: give each a line of its own."


class NoPuzzleError(InputError):
    """The text is about something else."""


class Record(NamedTuple):
    """A puzzle, or why there is none, and the line where it starts."""

    line: int
    puzzle: Puzzle | None
    error: str | None = None


class Run(NamedTuple):
    """Lines in a row that each hold a plain 9x9 puzzle. They stay text, which is fast to solve."""

    line: int
    puzzles: list[str]

    def records(self) -> Iterator[Record]:
        return (Record(n, Puzzle(text)) for n, text in enumerate(self.puzzles, self.line))


class Line(NamedTuple):
    """A line that no step has read yet."""

    number: int
    text: str


class Row(NamedTuple):
    """The tokens of a line. They are in capitals, and "" where a field was empty."""

    line: int
    cells: list[str]
    text: str = ""  # With | for any kind of bar.

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @property
    def span(self) -> int:
        """How many cells it has, without the empty fields at its ends."""
        used = [index for index, cell in enumerate(self.cells) if cell]
        return used[-1] - used[0] + 1 if used else 0

    @property
    def is_filler(self) -> bool:
        """Whether it only repeats a sign, and so could as well be a rule or a sheet's spare row."""
        first = self.cells[0]
        is_a_sign = first != "." and not first[-1:].isalnum()
        return is_a_sign and self.cells.count(first) == len(self.cells)


class GridRecord(NamedTuple):
    """The record of a puzzle that was written in rows, and so may be progress on the last one."""

    record: Record
    is_framed: bool = False


class Aside(NamedTuple):
    """A link or JSON without a puzzle. It is an error after a puzzle, unless it only credits it."""

    line: int
    cause: str
    is_credit: bool = False


class Gap(Enum):
    """What stands between rows or puzzles."""

    EMPTY_LINE = auto()
    TITLE = auto()  # Any prose. It keeps two grids apart.
    STATE = auto()  # The heading [State]: the next board is progress on the last one.
    WAIT = auto()  # The sender may be waiting for answers.


Item = Line | Row | GridRecord | Record | Run | Aside | Gap


def attempt(line: int, parse: Callable[[], Puzzle]) -> Record:
    try:
        return Record(line, parse())
    except InputError as error:
        return Record(line, None, str(error))
