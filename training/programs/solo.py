"""Solo, the Sudoku of Simon Tatham's puzzle collection."""

from __future__ import annotations

from sudokulens.puzzle.shape import CLASSIC, shape_of
from training.desktops import Screen
from training.programs.positions import Position
from training.programs.window import Window
from training.synthetic.dice import Dice

NAME = "sgt-solo"
SHAPES = {CLASSIC: 12, shape_of(2, 2): 2, shape_of(2, 3): 3, shape_of(3, 4): 2, shape_of(4, 4): 1}
HEIGHTS = (340, 900)
# Solo's numbers for the background, lines, clues, entries, selection, errors and pencil marks.
_COLOUR_NUMBERS = (0, 2, 3, 4, 5, 6, 7)
_COLOURS = {
    "default": "",
    "white": "ffffff 344861 1c2430 2f62c8 bbdefb e5394a 6e7c8c",
    "sepia": "f3e7cd 6b5233 3b2a16 1f6a78 e2c588 c62817 86704f",
    "grey": "fafafa 505050 000000 787878 d8d8d8 d02020 606060",
    "dark": "202226 8a8f98 e8e8e8 6fb1ff 3d4a63 ff6464 a0a6b0",
    "navy": "0b2239 5d87a8 d5e4f0 f2c14e 1f4e79 ff5d73 8fb4cf",
}
THEMES = tuple(_COLOURS)


def start(screen: Screen, dice: Dice, position: Position, theme: str) -> Window:
    """Open the position in that theme."""
    for number, colour in zip(_COLOUR_NUMBERS, _COLOURS[theme].split(), strict=False):
        screen.environment[f"SOLO_COLOUR_{number}"] = colour
    saved = screen.folder / "game.sav"
    saved.write_text(_saved_game(position), "ascii")
    screen.start(NAME, saved)
    return Window(screen, "solo")


def select(window: Window, dice: Dice) -> None:
    """Select a cell: for an entry, which shades it, or for marks, which shades its corner."""
    window.point(dice)
    window.click(dice.choice([1, 1, 3]))


def _saved_game(position: Position) -> str:
    """Return Solo's saved game: lines of a padded key, the value's length and the value."""
    shape = position.shape
    changes = [("R", cell, value) for cell, value in enumerate(position.entries) if value]
    changes += [("P", cell, value) for cell, marks in position.marks.items() for value in marks]
    boxes, states = f"{shape.box_rows}x{shape.box_columns}", str(len(changes) + 1)
    fields = [
        ("SAVEFILE", "Simon Tatham's Portable Puzzle Collection"),
        ("VERSION", "1"),
        ("GAME", "Solo"),
        ("PARAMS", boxes),
        ("CPARAMS", boxes),
        ("DESC", "_".join(str(clue or "a") for clue in position.clues)),
        ("NSTATES", states),
        ("STATEPOS", states),
        *(("MOVE", f"{kind}{n % shape.size},{n // shape.size},{v}") for kind, n, v in changes),
    ]
    return "".join(f"{key:8}:{len(value)}:{value}\n" for key, value in fields)
