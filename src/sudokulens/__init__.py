"""Reads a Sudoku from a picture or text, and solves, checks or explains it. See docs/api.md."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from sudokulens.api.drawing import draw
    from sudokulens.api.making import Made, make
    from sudokulens.api.practice import Practice, judge_move, practice
    from sudokulens.api.printing import Printed, print_pages
    from sudokulens.api.profiles import Profile
    from sudokulens.api.reading import Reader, read
    from sudokulens.api.solving import solve, solve_many
    from sudokulens.api.teaching import check, explain, hint
    from sudokulens.api.tracking import Tracked, Tracker
    from sudokulens.learning.store import Taught
    from sudokulens.making.practice_moves import MoveVerdict
    from sudokulens.puzzle.board import Puzzle
    from sudokulens.puzzle.errors import InputError
    from sudokulens.puzzle.results import Reading, Result
    from sudokulens.tutor.checking import Check
    from sudokulens.tutor.explaining import Explanation
    from sudokulens.tutor.hinting import Hint
    from sudokulens.tutor.steps import Step

__version__ = "0.1.0"
__all__ = [
    "Check",
    "Explanation",
    "Hint",
    "InputError",
    "Made",
    "MoveVerdict",
    "Practice",
    "Printed",
    "Profile",
    "Puzzle",
    "Reader",
    "Reading",
    "Result",
    "Step",
    "Taught",
    "Tracked",
    "Tracker",
    "check",
    "draw",
    "explain",
    "hint",
    "judge_move",
    "make",
    "practice",
    "print_pages",
    "read",
    "solve",
    "solve_many",
]

# Loaded on first use, so that solving text never waits for the picture libraries.
_HOMES = {
    "Check": "tutor.checking",
    "Explanation": "tutor.explaining",
    "Hint": "tutor.hinting",
    "InputError": "puzzle.errors",
    "Made": "api.making",
    "MoveVerdict": "making.practice_moves",
    "Practice": "api.practice",
    "Printed": "api.printing",
    "Profile": "api.profiles",
    "Puzzle": "puzzle.board",
    "Reader": "api.reading",
    "Reading": "puzzle.results",
    "Result": "puzzle.results",
    "Step": "tutor.steps",
    "Taught": "learning.store",
    "Tracked": "api.tracking",
    "Tracker": "api.tracking",
    "check": "api.teaching",
    "draw": "api.drawing",
    "explain": "api.teaching",
    "hint": "api.teaching",
    "judge_move": "api.practice",
    "make": "api.making",
    "practice": "api.practice",
    "print_pages": "api.printing",
    "read": "api.reading",
    "solve": "api.solving",
    "solve_many": "api.solving",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
