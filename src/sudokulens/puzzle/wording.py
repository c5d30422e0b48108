"""Small pieces of the sentences that users read."""

from __future__ import annotations

from collections.abc import Iterable


def counted(count: int, one: str, several: str = "") -> str:
    """Return the count with its noun, such as `1 clue`, `30 clues` or `2 entries`."""
    return f"{count} {one if count == 1 else several or one + 's'}"


def listed(words: Iterable[str], last: str = "and") -> str:
    """Return the words as a sentence lists them: `a, b and c`."""
    *others, final = list(words) or [""]
    return f"{', '.join(others)} {last} {final}" if others else final
