from collections.abc import Callable
from typing import TypeAlias

# What `flat_tables` (tables.py) returns, and then each cell's value or 0.
_Puzzle: TypeAlias = tuple[int, bytes, bytes, bytes]

def kernel_names() -> list[str]:
    """The 9x9 kernels that this processor runs, the fastest first."""

def count_lines(
    lines: list[str], limit: int, budget: int, poll: Callable[[], None], kernel: int = 0, /
) -> tuple[list[str | None], list[int]]:
    """Each line's only solution, and its number of solutions up to `limit`.

    The number is -1 if the line isn't 81 digits and dots, or took more than `budget` guesses.
    `poll` is called now and then, and stops the search by raising.
    """

def search(
    puzzle: _Puzzle, limit: int, budget: int, poll: Callable[[], None], allowed: bytes = ..., /
) -> tuple[tuple[bytes, bytes], int, bool, int]:
    """The fields of a `SearchResult`. A solution that wasn't found is empty.

    `allowed` has a 16-bit mask for each cell, of the candidates to which it is limited.
    """

def basics(
    puzzle: _Puzzle,
    candidates: bytes,
    rungs: bytes,
    is_block: bytes,
    crossings: bytes,
    areas: bytes,
    /,
) -> tuple[int, bytes]:
    """A bit for each rung that had a move where all before it had none, and the candidates left.

    The puzzle's sums must be its cages alone. `candidates` has a bit for each, as the tutor numbers
    them, the lowest byte first. The other tables hold bytes:

    - `rungs`: pairs of a technique's number and its reach, the easiest first. At most 32.
    - `is_block`: 1 for each house that is a box or a region, and 0 for the others.
    - `crossings`: pairs of houses that share cells, as the tutor's `Layout` has them.
    - `areas`: for each, its number of houses and then those, the fewest first.
    """
