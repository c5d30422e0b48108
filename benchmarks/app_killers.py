"""Times a killer in the app as a player meets it: from each tap until the page shows the reply."""

from __future__ import annotations

import json
import statistics
from pathlib import Path

from playwright.sync_api import Page

# Opens the text, and taps Hint and Solve, each as soon as the reply before it shows. The solver's
# work is in the first of these, since the engine remembers its verdict.
_PLAY = """async (text) => {
    const find = (selector) => document.querySelector(selector);
    const timed = async (act, isDone) => {
        const start = performance.now();
        act();
        while (!isDone()) {
            if (performance.now() - start > 60_000) throw new Error(find("#note-text").textContent);
            await new Promise((resolve) => setTimeout(resolve, 10));
        }
        return (performance.now() - start) / 1000;
    };
    const tap = (id) => () => find(id).click();
    find("#new").click();
    find("#text").value = text;
    const times = {
        "Opened and proved": await timed(tap("#read-text"), () => !find("#game").hidden),
        "The first hint": await timed(tap("#hint"), () => find("#hint").textContent === "More"),
        "Solve": await timed(tap("#solve"), () => find(".cell.answer")),
    };
    return [times, [...document.querySelectorAll(".cell")].map((c) => c.textContent).join("")];
}"""


def time_killers(page: Page, path: Path) -> None:
    """Print the times for the list's puzzles. Raises ValueError at an answer that differs."""
    runs = []
    for line in path.read_text(encoding="utf-8").splitlines():
        killer = json.loads(line)
        text = json.dumps({key: killer[key] for key in ("givens", "rules")})
        times, answer = page.evaluate(_PLAY, text)
        if answer != killer["solution"]:
            raise ValueError(f"The app's answer to {killer['name']} is not the list's.")
        runs.append(times)
    for name in runs[0]:
        took = [run[name] for run in runs]
        print(f"  {name}: {statistics.median(took):.2f} s in the median, {max(took):.2f} s at most")
