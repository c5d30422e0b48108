from collections.abc import Callable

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
    size: int,
    houses: bytes,
    sums: bytes,
    values: bytes,
    limit: int,
    budget: int,
    poll: Callable[[], None],
    allowed: bytes = ...,
    /,
) -> tuple[tuple[bytes, bytes], int, bool, int]:
    """The fields of a `SearchResult`. A solution that wasn't found is empty.

    The first three arguments are those that `flat_tables` (tables.py) returns. `allowed` has a
    16-bit mask for each cell, of the candidates to which it is limited.
    """
