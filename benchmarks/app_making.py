"""Times New puzzle in the app as a player meets it: from the tap on Play until the board shows."""

from __future__ import annotations

import statistics

from playwright.sync_api import Page

from sudokulens.tutor.rating import DIFFICULTY_BELOW

_SIZES_AND_KINDS = [
    *((9, kind) for kind in ("", "killer", "jigsaw", "diagonal", "windows")),
    *((size, "") for size in (6, 8, 12, 16)),
]
_MAKE = """async ([difficulty, rules, size]) => {
    const find = (selector) => document.querySelector(selector);
    const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
    find("#new").click();
    find("#new-puzzle").click();
    [find("#wish-difficulty").value, find("#wish-rules").value] = [difficulty, rules];
    find("#wish-size").value = size;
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


def time_making(page: Page, count: int = 5) -> None:
    """Print the median and the longest times. Raises ValueError at another difficulty."""
    print(f"| | {' | '.join(DIFFICULTY_BELOW)} |")
    for size, kind in _SIZES_AND_KINDS:
        cells = []
        for difficulty in DIFFICULTY_BELOW:
            times, grades = zip(
                *(page.evaluate(_MAKE, [difficulty, kind, size]) for _ in range(count)), strict=True
            )
            if not all(grade.startswith(f"{difficulty},") for grade in grades):
                raise ValueError(f"Asked for {difficulty}, the app made {grades}.")
            cells.append(f"{statistics.median(times):.2f}, {max(times):.2f}")
        print(f"| {size}x{size} {kind} | {' | '.join(cells)} |", flush=True)
