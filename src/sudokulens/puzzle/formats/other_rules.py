"""Decides whether a puzzle that comes with signs of other rules may be solved as an ordinary one.

Cages, diagonals and the like only add to the ordinary rules, so if the clues alone have exactly
one solution, that is the answer. Irregular boxes replace a rule, and unknown words may do so.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass

from sudokulens.puzzle.board import Puzzle, values_of
from sudokulens.puzzle.errors import InputError
from sudokulens.puzzle.formats.rule_text import states_only_ordinary_rules

# Returns the clues' only solution by the ordinary rules, or None if they have none or several.
Solve = Callable[[Puzzle], str | None]

_MOST_NAMES, _LONGEST_NAME, _LONGEST_QUOTE = 8, 30, 200
_ADDING = re.compile(
    r"killer|cage|diagonal|sudoku[-_ ]?x\b|\bx[-_ ]?sudoku|windoku|hyper|thermo|arrow|sandwich"
    r"|knight|anti[-_ ]?king|kropki|consecutive|odd[-_ ]?even|even[-_ ]?odd|whisper|renban"
)
_REPLACING = re.compile(
    r"jigsaw|irregular|squiggl|nonomino|chaos|regions|samurai|kenken|kendoku|calcudoku|str8ts"
    r"|futoshiki|kakuro|suguru"
)


@dataclass(frozen=True)
class StatedPuzzle:
    """A puzzle, and what its file or link says about its rules."""

    puzzle: Puzzle
    added: Sequence[str] = ()  # The names of rules that only add to the ordinary ones.
    replacing: Sequence[str] = ()  # The names of rules that replace one, or that are unknown.
    distinct: Sequence[Collection[int]] = ()  # Groups of cells that an added rule makes differ.
    text: str = ""  # The rules in words.
    solution: Sequence[int] = ()  # A value a cell, with 0 where none is stored.


Finding = StatedPuzzle | InputError  # One bad puzzle among many is an error in its own place.
# `ordinary_puzzle`, with its options chosen.
AsOrdinary = Callable[[StatedPuzzle], Puzzle]


def variants_named(words: str) -> tuple[list[str], list[str]]:
    """Return the variants that an address or some keys name: those that add, and the others."""
    return _ADDING.findall(words.lower()), _REPLACING.findall(words.lower())


def ordinary_puzzle(stated: StatedPuzzle, *, classic: bool, solve: Solve | None) -> Puzzle:
    """Return the puzzle, or raise InputError if the ordinary rules may give a wrong answer.

    `classic` overrides whatever is stated. Without `solve`, added rules are refused too.
    """
    if classic or not (cause := _objection(stated, solve)):
        return stated.puzzle
    raise InputError(f"{cause} To solve it by the ordinary rules anyway, add --rules classic.")


def _objection(stated: StatedPuzzle, solve: Solve | None) -> str | None:
    """Why the puzzle can't be taken as an ordinary one, in a sentence, or None if it can."""
    puzzle = stated.puzzle
    names = list(dict.fromkeys([*stated.replacing, *stated.added]))[:_MOST_NAMES]
    listed = ", ".join(ascii(name[:_LONGEST_NAME])[1:-1] for name in names)
    extra = f"This puzzle has extra rules ({listed})"
    differs = "This puzzle's stored solution is not an ordinary one of its clues"
    is_contradicted = any(stated.solution) and not _fits_ordinary_rules(puzzle, stated.solution)

    if stated.text and not states_only_ordinary_rules(stated.text, puzzle.box):
        lead = (
            differs if is_contradicted else extra if names else "This puzzle can't be solved here"
        )
        return f'{lead}: its rules say "{_quoted(stated.text)}".'
    if stated.replacing or (stated.added and not solve):
        return f"{extra}, which can't be solved here."
    if is_contradicted:
        return f"{differs}, so it has other rules."
    if not solve or not (stated.added or any(stated.solution)):
        return None

    if not (answer := solve(puzzle)):
        needed = (
            f"{extra}, which can't be solved here, and its clues alone don't give one solution."
        )
        return needed if stated.added else None
    values = values_of(answer, puzzle.symbols)
    if not _agree(stated.solution, values):  # Only part of it is stored.
        return f"{differs}, so it has other rules."
    if any(_has_repeat(values, group) for group in stated.distinct):
        return f"{extra}, and the ordinary solution of its clues breaks them."
    return None


def _fits_ordinary_rules(puzzle: Puzzle, solution: Sequence[int]) -> bool:
    return (
        max(solution) <= puzzle.size
        and _agree(solution, values_of(puzzle.givens, puzzle.symbols))
        and not any(_has_repeat(solution, house.cells) for house in puzzle.all_rules.houses)
    )


def _agree(first: Sequence[int], second: Sequence[int]) -> bool:
    """Whether two boards are the same wherever both have a value."""
    return all(a == b for a, b in zip(first, second, strict=False) if a and b)


def _has_repeat(values: Sequence[int], cells: Collection[int]) -> bool:
    held = [values[cell] for cell in cells if values[cell]]
    return len(set(held)) < len(held)


def _quoted(text: str) -> str:
    """The text's start on one line, without characters that a terminal would act on."""
    start = " ".join(text.split())
    if len(start) > _LONGEST_QUOTE:
        start = start[:_LONGEST_QUOTE] + " [...]"
    return "".join(symbol if symbol.isprintable() else "?" for symbol in start).removesuffix(".")
