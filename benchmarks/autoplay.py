"""Plays real games under Xvfb and openbox. Each win is proved by the game.

python -m benchmarks.autoplay [--games N] [--jobs N] [NAME ...]
"""

from __future__ import annotations

import argparse
import statistics
import tempfile
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from benchmarks.games import Proof, gnome, ksudoku, proved_games, solo, web
from training.desktops import Screen, missing, screen

_WEB = "click 1.2 0.05; tab; enter"
# Each has its start, its way to a new game, and its count of games if that is fixed.
TRIALS: dict[str, tuple[Callable[[Screen], Proof], str, int]] = {
    "Solo": (solo, "solo", 0),
    "GNOME Sudoku": (gnome, "gnome", 0),
    "KSudoku": (ksudoku, "ksudoku", 0),
    "Solo, killer": (partial(solo, game="3x3ka#1"), "solo", 0),
    "Solo, jigsaw": (partial(solo, game="9jdb#1"), "solo", 0),
    "Solo, X": (partial(solo, game="3x3xdb#1"), "solo", 0),
    "Solo, 6x6": (partial(solo, game="2x3#1"), "solo", 2),
    "Solo, 16x16": (partial(solo, game="4x4#1"), "solo", 1),
    "Solo, small, top left": (partial(solo, geometry=(0, 0, 260, 290)), "solo", 1),
    "Solo, large": (partial(solo, geometry=(300, 20, 900, 930)), "solo", 1),
    "Solo, bottom right": (partial(solo, geometry=(1090, 440, 500, 530)), "solo", 1),
    "Web, light, 100%": (partial(web, options="", scale=1), _WEB, 2),
    "Web, dark, 200%": (partial(web, options="dark", scale=2), _WEB, 2),
    "Web, dark, 100%, a row of buttons alone": (partial(web, options="dark&pad", scale=1), _WEB, 2),
    "Web, light, 200%, a 3x3 pad alone": (partial(web, options="pad&phone", scale=2), _WEB, 1),
}


def trial(name: str, games: int) -> str:
    start, new_game, count = TRIALS[name]
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder,
        screen(Path(folder)) as own,
    ):
        records = proved_games(own, start(own), "--games", count or games, "--new-game", new_game)
    if not (won := [record for record in records if record["won"]]):
        return f"| {name} | 0/{count or games} | {records and records[-1]['error']} | | |"
    first, enter = ([game["seconds"][part] for game in won] for part in ("first_digit", "enter"))
    entered = f"{statistics.median(enter):.1f} s, {max(enter):.1f} s"
    return (
        f"| {name} | {len(won)}/{count or games} | {records[-1]['error'] or won[0]['method']} "
        f"| {max(first):.2f} s | {entered} |"
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("names", nargs="*", help="only the trials that start with one of these")
    parser.add_argument("--games", type=int, default=20, help="in a row, of the six main games")
    parser.add_argument("--jobs", type=int, default=1, help="desktops at once")
    options = parser.parse_args()
    if lacking := missing("sgt-solo", "gnome-sudoku", "ksudoku", "chromium", "dbus-run-session"):
        raise SystemExit(f"This needs {', '.join(lacking)}.")
    names = [name for name in TRIALS if name.startswith(tuple(options.names or [""]))]
    print("| Game | Won | Method | First digit, at the latest | Entered: median, longest |")
    print("|---" * 5 + "|")
    with ThreadPoolExecutor(options.jobs) as pool:
        for row in pool.map(partial(trial, games=options.games), names):
            print(row, flush=True)
