"""Puzzles of Simon Tatham's collection that have a grid of numbers, but are no Sudoku."""

from __future__ import annotations

from training.desktops import Screen
from training.programs.window import Window
from training.synthetic.dice import Dice

HEIGHTS = (340, 800)
# Each puzzle's settings, mostly its size. Those with a Sudoku's side are the hardest to refuse.
_SETTINGS = {
    "keen": ("4de", "6de", "6dn", "8de", "9de"),
    "towers": ("4de", "5de", "6de"),
    "unequal": ("4de", "6de", "6ade"),
    "singles": ("6x6de", "8x8de", "9x9de"),
    "filling": ("6x6", "9x7", "9x9"),
    "mines": ("9x9n10", "9x9n20", "16x16n40"),
    "range": ("9x6", "9x9"),
    "mosaic": ("6x6", "9x9"),
    "dominosa": ("5dt", "8dt"),
    "fifteen": ("4x4", "6x6"),
    "signpost": ("4x4", "6x6"),
    "rect": ("9x9", "12x12"),
}
NAMES = tuple(_SETTINGS)
_FILLED_WITH_DIGITS = ("keen", "towers", "unequal", "filling")


def start(screen: Screen, dice: Dice, name: str, settings: str | None = None) -> Window:
    """Open a seeded puzzle of that kind, with random settings unless they are given."""
    settings = settings or dice.choice(_SETTINGS[name])
    screen.start(f"sgt-{name}", f"{settings}#{dice.getrandbits(32)}")
    return Window(screen, name)


def play(window: Window, dice: Dice, name: str) -> None:
    """Make random moves, right or wrong."""
    for _ in range(dice.randint(5, 30)):
        window.point(dice)
        window.click(dice.choice([1, 1, 1, 3]))
        if name in _FILLED_WITH_DIGITS:
            window.press(str(dice.randint(1, 6)))
