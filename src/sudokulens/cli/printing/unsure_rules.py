"""Lists a reading's doubtful sums and edges, each with the fixes that settle it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from sudokulens.puzzle.results import UnsureRule

_MOST_LISTED = 12


def fixes_for(unsure: Sequence[UnsureRule]) -> Iterator[str]:
    """Yield an indented line for each: how it was taken, and how to say otherwise."""
    for each in unsure[:_MOST_LISTED]:
        yield f"  {_about_sum(each) if each['kind'] == 'sum' else _about_edge(each)}"
    if rest := unsure[_MOST_LISTED:]:
        yield f"  And {len(rest)} more, which --json lists."


def _about_sum(unsure: UnsureRule) -> str:
    [name], fix = unsure["cells"], unsure["fix"]
    total = fix.removeprefix(f"{name}=").removesuffix("s")
    as_read = "shows no sum" if total == "." else f"shows the sum {total}"
    return f"{fix} if {name} {as_read}, as assumed; or else {name}=Ns for a sum of N"


def _about_edge(unsure: UnsureRule) -> str:
    fix, is_joined = unsure["fix"], "+" in unsure["fix"]
    opposite = fix.translate(str.maketrans("+/", "/+"))
    as_read = f"{'share a' if is_joined else 'are not in one'} {unsure['kind']}"
    return f"{fix} if they {as_read}, as assumed; or else {opposite}"
