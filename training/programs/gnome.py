"""GNOME Sudoku."""

from __future__ import annotations

import json

from sudokulens.puzzle.shape import CLASSIC
from training.desktops import Screen
from training.programs.positions import Position
from training.programs.window import Window
from training.synthetic.dice import Dice

NAME = "gnome-sudoku"
SHAPES = {CLASSIC: 1}
HEIGHTS = (480, 950)
_GTK_THEMES = {
    "light": "Adwaita",
    "dark": "Adwaita:dark",
    "contrast": "HighContrast",
    "contrast-dark": "HighContrastInverse",
}
THEMES = tuple(_GTK_THEMES)


def start(screen: Screen, dice: Dice, position: Position, theme: str) -> Window:
    """Open the position in that theme, mostly with highlights and warnings on."""
    highlights, warnings = (json.dumps(dice.chance(share)) for share in (0.6, 0.85))
    settings = f"[org/gnome/Sudoku]\nhighlighter={highlights}\nshow-warnings={warnings}\n"
    files = {"glib-2.0/settings/keyfile": settings, "gnome-sudoku/savefile": _saved_game(position)}
    for name, text in files.items():
        (screen.folder / name).parent.mkdir(parents=True)
        (screen.folder / name).write_text(text, "utf-8")
    screen.environment |= {"GTK_THEME": _GTK_THEMES[theme], "GSETTINGS_BACKEND": "keyfile"}
    # On a message bus it would start the document portal, which mounts a file system in its home.
    screen.environment["DBUS_SESSION_BUS_ADDRESS"] = "disabled:"
    screen.start(NAME)
    return Window(screen, "sudoku")


def select(window: Window, dice: Dice) -> None:
    """Select a cell with the arrow keys, since a click opens a number pad over the board."""
    window.press(*["Right"] * dice.randint(1, 4), *["Down"] * dice.randint(0, 4))


def _saved_game(position: Position) -> str:
    cells = [
        {
            "position": divmod(cell, 9),
            "value": clue or position.entries[cell],
            "fixed": bool(clue),
            "earmarks": position.marks.get(cell, []),
        }
        for cell, clue in enumerate(position.clues)
    ]
    game = {"difficulty_category": "Easy Difficulty", "time_elapsed": 0.0, "cells": cells}
    return json.dumps(game)
