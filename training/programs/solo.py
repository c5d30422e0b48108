"""Solo, the Sudoku of Simon Tatham's puzzle collection."""

from __future__ import annotations

import cv2
import numpy as np
from PIL import Image, ImageColor

from sudokulens.puzzle.board import SYMBOLS, Puzzle, text_of
from sudokulens.puzzle.formats.solo import write_solo
from sudokulens.puzzle.shape import CLASSIC, shape_of
from training.desktops import Screen
from training.programs.positions import Position
from training.programs.window import Window
from training.synthetic.dice import Dice

NAME = "sgt-solo"
SHAPES = {CLASSIC: 12, shape_of(2, 2): 2, shape_of(2, 3): 3, shape_of(3, 4): 2, shape_of(4, 4): 1}
HEIGHTS = (340, 900)
# In Solo's order: background, diagonals, lines, clues, entries, selection, errors, pencil marks
# and cages.
_COLOURS = {
    "default": "",
    "white": "ffffff e8edf4 344861 1c2430 2f62c8 bbdefb e5394a 6e7c8c 344861",
    "sepia": "f3e7cd e0d0ac 6b5233 3b2a16 1f6a78 e2c588 c62817 86704f 8a5a1e",
    "grey": "fafafa e4e4e4 505050 000000 787878 d8d8d8 d02020 606060 303030",
    "dark": "202226 34373e 8a8f98 e8e8e8 6fb1ff 3d4a63 ff6464 a0a6b0 c9c27a",
    "navy": "0b2239 17364f 5d87a8 d5e4f0 f2c14e 1f4e79 ff5d73 8fb4cf 9fd0c0",
}
THEMES = tuple(_COLOURS)


def start(screen: Screen, dice: Dice, position: Position, theme: str) -> Window:
    """Open the position in that theme."""
    for number, colour in enumerate(_COLOURS[theme].split()):
        screen.environment[f"SOLO_COLOUR_{number}"] = colour
    saved = screen.folder / "game.sav"
    saved.write_text(_saved_game(position), "ascii")
    screen.start(NAME, saved)
    return Window(screen, "solo")


def select(window: Window, dice: Dice) -> None:
    """Select a cell: for an entry, which shades it, or for marks, which shades its corner."""
    window.point(dice)
    window.click(dice.choice([1, 1, 3]))


def corners(picture: Image.Image, theme: str, size: int) -> list[list[float]] | None:
    """Return the corners of the board's frame, or None if the picture has no whole one."""
    colour = ImageColor.getrgb(f"#{_COLOURS[theme].split()[2]}" if _COLOURS[theme] else "black")
    is_line = cv2.inRange(np.asarray(picture), np.subtract(colour, 2), np.add(colour, 2))
    _, _, parts, _ = cv2.connectedComponentsWithStats(is_line)
    for left, top, width, height, _ in parts[1:].tolist():
        cell = width // size
        overhang = max(1, cell // 32)  # of the frame, beyond the middle of its line
        if width == height == size * cell + 1 + 2 * overhang and width > picture.height / 2:
            square = np.array([[0, 0], [1, 0], [1, 1], [0, 1]]) * size * cell
            return [[float(x), float(y)] for x, y in square + np.add((left, top), overhang)]
    return None


def _saved_game(position: Position) -> str:
    """Return Solo's saved game: lines of a padded key, the value's length and the value."""
    shape = position.shape
    changes = [("R", cell, value) for cell, value in enumerate(position.entries) if value]
    changes += [("P", cell, value) for cell, marks in position.marks.items() for value in marks]
    puzzle = Puzzle(text_of(position.clues, SYMBOLS), box=shape.box, rules=position.rules)
    (settings, description), states = write_solo(puzzle).split(":"), str(len(changes) + 1)
    fields = [
        ("SAVEFILE", "Simon Tatham's Portable Puzzle Collection"),
        ("VERSION", "1"),
        ("GAME", "Solo"),
        ("PARAMS", settings),
        ("CPARAMS", settings),
        ("DESC", description),
        ("NSTATES", states),
        ("STATEPOS", states),
        *(("MOVE", f"{kind}{n % shape.size},{n // shape.size},{v}") for kind, n, v in changes),
    ]
    return "".join(f"{key:8}:{len(value)}:{value}\n" for key, value in fields)
