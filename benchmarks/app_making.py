"""Times New puzzle in the app as a player meets it: from the tap on Play until the board shows."""

from __future__ import annotations

import statistics
from collections.abc import Sequence

from playwright.sync_api import Page

from sudokulens.tutor.rating import DIFFICULTY_BELOW

_MAKE = """async ([difficulty, rules]) => {
    const find = (selector) => document.querySelector(selector);
    const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
    find("#new").click();
    find("#new-puzzle").click();
    [find("#wish-difficulty").value, find("#wish-rules").value] = [difficulty, rules];
    await pause(200);
    const start = performance.now();
    find("#make").click();
    while (find("#game").hidden) {
        const fault = find("#making .fault").textContent;
        if (fault) throw new Error(fault);
        await pause(10);
    }
    return [(performance.now() - start) / 1000, find("#difficulty").textContent];
}"""


def time_making(page: Page, kinds: Sequence[str] = ("",), count: int = 5) -> None:
    """Print the times for 9x9 puzzles. Raises ValueError at one of another difficulty."""
    for kind in kinds:
        for difficulty in DIFFICULTY_BELOW:
            times, grades = zip(
                *(page.evaluate(_MAKE, [difficulty, kind]) for _ in range(count)), strict=True
            )
            if not all(grade.startswith(f"{difficulty},") for grade in grades):
                raise ValueError(f"Asked for {difficulty}, the app made {grades}.")
            took = f"{statistics.median(times):.2f} s in the median, {max(times):.2f} s at most"
            print(f"  {kind or 'ordinary'}, {difficulty}: {took}", flush=True)
