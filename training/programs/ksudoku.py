"""KSudoku."""

from __future__ import annotations

import json
from pathlib import Path

from sudokulens.puzzle.shape import CLASSIC, shape_of
from training.desktops import Screen
from training.programs.positions import Position
from training.programs.window import Window
from training.synthetic.dice import Dice

NAME = "ksudoku"
SHAPES = {CLASSIC: 9, shape_of(2, 2): 1}
HEIGHTS = (460, 950)
_THEME_FILES = {"egyptian": "default", "abstraction": "abstraction", "scribble": "ksudoku_scrible"}
THEMES = tuple(_THEME_FILES)
_LETTERS = "_bcdefghij"  # how a saved game spells each value, from 0


def start(screen: Screen, dice: Dice, position: Position, theme: str) -> Window:
    """Open the position in that theme, mostly with highlights and errors shown."""
    highlights, errors = (json.dumps(dice.chance(share)) for share in (0.7, 0.85))
    (screen.folder / "ksudokurc").write_text(
        f"[Themes]\ntheme=themes/{_THEME_FILES[theme]}.desktop\n"
        f"[Options]\nshowHighlights={highlights}\nshowErrors={errors}\n",
        "utf-8",
    )
    screen.start("dbus-run-session", "--", NAME, write_game(screen.folder, position))
    return Window(screen, NAME)


def select(window: Window, dice: Dice) -> None:
    """Select a cell by pointing at it, since a click would write in it."""
    window.point(dice)


def write_game(folder: Path, position: Position) -> Path:
    """Write the position as a saved game, whose cells run column by column. Return its path."""
    size = position.shape.size
    order = [row * size + column for column in range(size) for row in range(size)]
    values, solution = (
        "".join(_LETTERS[board[cell]] for cell in order)
        for board in (position.clues, position.solution)
    )
    history = ""
    for index, cell in enumerate(order):
        if entry := position.entries[cell]:
            history += f'<simple-event index="{index}" value="{entry}"/>'
        if marks := position.marks.get(cell):
            bits = "".join(str(int(value in marks)) for value in range(1, size + 1))
            history += f'<simple-event index="{index}" markers="{bits}"/>'
    path = folder / "puzzle.xml"
    path.write_text(
        f'<!DOCTYPE ksudoku><ksudoku><game><puzzle><graph order="{size}" specific-type="Plain" '
        f'type="sudoku"/><values>{values}</values><solution>{solution}</solution></puzzle>'
        f"<history>{history}</history></game></ksudoku>",
        "utf-8",
    )
    return path
