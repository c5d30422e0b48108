"""Starts each real game, and returns a `Proof` that asks the game itself whether it was won."""

from __future__ import annotations

import json
import os
import re
import signal
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import sudokulens
from sudokulens.puzzle.formats.solo import read_solo
from sudokulens.puzzle.rules import RulesJson
from training.desktops import Screen, soon
from training.programs.ksudoku import write_game
from training.programs.positions import Position

Proof = Callable[[dict[str, Any]], bool]  # takes the JSON of the grid that was played


def solo(screen: Screen, game: str = "3x3#1", geometry: tuple[int, ...] = ()) -> Proof:
    screen.start("sgt-solo", game)
    window = screen.window("solo")
    if geometry:
        screen.run(
            "xdotool", "windowsize", window, *geometry[2:], "windowmove", window, *geometry[:2]
        )

    def proof(grid: dict[str, Any]) -> bool:
        """Its saved game has the puzzle with its true rules, and each move."""
        saved = screen.folder / f"{time.monotonic_ns()}.sav"
        screen.run("xdotool", "key", "--delay", 120, "F10", *["Down"] * 6, "Return")
        soon(lambda: "save" in screen.run("xdotool", "getactivewindow", "getwindowname"))
        _save_as(screen, saved)
        soon(lambda: screen.run("xdotool", "getactivewindow").strip() == window)
        lines = re.findall(r"(\w+) *:\d+:(.*)", saved.read_text("ascii"))
        fields, moves = dict(lines), [value for key, value in lines if key == "MOVE"]
        puzzle = read_solo(f"{fields['CPARAMS']}:{fields['DESC']}").puzzle
        board = list(puzzle.givens)
        for move in filter(lambda move: move.startswith("R"), moves):
            column, row, value = map(int, move[1:].split(","))
            board[row * puzzle.size + column] = f".{puzzle.symbols}"[value]
        return _completes("".join(board), grid, puzzle.rules)

    return proof


def gnome(screen: Screen) -> Proof:
    screen.start("dbus-run-session", "--", "gnome-sudoku")
    screen.window("sudoku")
    _keys(screen, "alt+e")
    finished = screen.folder / "gnome-sudoku" / "finished"
    return lambda grid: (finished / f"{grid['givens'].replace('.', '0')}.save").exists()


def ksudoku(screen: Screen, puzzle: str | None = None) -> Proof:
    """Start KSudoku with `puzzle`, or else with a random one."""
    files = [write_game(screen.folder, Position.unplayed(puzzle))] if puzzle else []
    screen.start("dbus-run-session", "--", "ksudoku", *files)
    window = screen.window("ksudoku")
    screen.run("xdotool", "windowmove", window, 100, 60, "windowsize", window, 800, 640)
    if not puzzle:
        _keys(screen, "alt+a", "Return")

    def proof(grid: dict[str, Any]) -> bool:
        """Its saved game has the values as letters from b, column by column."""
        saved = screen.folder / f"{grid['solution']}.xml"
        _keys(screen, "Return", "ctrl+s")
        _save_as(screen, saved)
        simple = re.findall(r"<simple-event[^>]*>", saved.read_text("utf-8"))
        [clues] = re.findall(r"<values>(.*?)</values>", saved.read_text("utf-8"))
        board = [str(ord(letter) - ord("a")) if letter.isalpha() else "." for letter in clues]
        for event in (dict(re.findall(r'(\w+)="(\w*)"', each)) for each in simple):
            board[int(event["index"])] = event.get("value", ".")
        return _completes("".join(board[n % 9 * 9 + n // 9] for n in range(81)), grid)

    return proof


def web(screen: Screen, options: str, scale: int) -> Proof:
    page = Path(__file__).with_name("game.html").as_uri()
    screen.start(
        "chromium", f"--app={page}?{options}", f"--user-data-dir={screen.folder / 'chromium'}",
        f"--force-device-scale-factor={scale}", "--window-size=700,480", "--window-position=10,0",
        "--no-first-run", "--disable-gpu", "--disable-background-networking", "--test-type",
        "--disable-component-update", "--disable-sync", *["--no-sandbox"] * (os.geteuid() == 0),
    )  # fmt: skip
    window, won = screen.window("chromium"), []
    soon(lambda: "Won" in screen.run("xdotool", "getwindowname", window))

    def proof(grid: dict[str, Any]) -> bool:
        won.append(grid)
        return f"Won {len(won)}" in screen.run("xdotool", "getwindowname", window)

    return proof


def proved_games(screen: Screen, proof: Proof, *options: object) -> list[dict[str, Any]]:
    """Run `play`, and return each game's JSON with `won` added. It is paused during each proof."""
    player, records = screen.playing(*options), []
    assert player.stdout
    for record in map(json.loads, player.stdout):
        player.send_signal(signal.SIGSTOP)
        time.sleep(0.3)
        records.append(record | {"won": not record["error"] and proof(record["grids"][0])})
        player.send_signal(signal.SIGCONT)
    return records


def _keys(screen: Screen, *keys: str) -> None:
    for key in keys:
        screen.run("xdotool", "sleep", 0.9, "key", key)


def _save_as(screen: Screen, path: Path) -> None:
    """Answer the dialog that asks for a file's name, and wait for the file."""
    screen.run("xdotool", "sleep", 0.7, "type", "--delay", 2, path)
    screen.run("xdotool", "sleep", 0.5, "key", "Return")  # GTK first looks the name up.
    soon(lambda: path.exists() and path.stat().st_size, 10)


def _completes(board: str, grid: dict[str, Any], rules: RulesJson | None = None) -> bool:
    """Whether the board is full, keeps the grid's clues, and breaks none of the game's rules."""
    keeps = all(clue in (".", own) for clue, own in zip(grid["givens"], board, strict=False))
    is_full = len(board) == len(grid["givens"]) and "." not in board
    puzzle = is_full and sudokulens.Puzzle(
        board, box=grid["box"], symbols=grid["symbols"], rules=rules
    )
    return bool(keeps and puzzle and sudokulens.solve(puzzle).status == "solved")
