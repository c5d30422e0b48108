"""What a text is read into."""

from __future__ import annotations

from collections.abc import Callable, Iterator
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


def attempt(line: int, parse: Callable[[], Puzzle]) -> Record:
    try:
        return Record(line, parse())
    except InputError as error:
        return Record(line, None, str(error))
