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
    box_rows: int,
    box_columns: int,
    values: bytes,
    limit: int,
    budget: int,
    poll: Callable[[], None],
    /,
) -> tuple[tuple[bytes, bytes], int, bool, int]:
    """The fields of a `SearchResult`. A solution that wasn't found is empty."""
