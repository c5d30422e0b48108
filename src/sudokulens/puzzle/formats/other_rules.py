"""Decides whether a puzzle may be solved by the rules that were read, given signs of others.

Thermometers, arrows and the like only add to the rules, so if the clues and the rules that were
read have exactly one solution, that is the answer. Unknown keys and words may replace a rule.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Hashable, Iterable, Sequence
from dataclasses import dataclass

from sudokulens.puzzle.board import Puzzle, values_of
from sudokulens.puzzle.errors import InputError
from sudokulens.puzzle.formats.rule_text import states_only
from sudokulens.puzzle.rule_checks import checked
from sudokulens.puzzle.stated_rules import StatedRules

# Returns the clues' only solution by the puzzle's rules, or None if they have none or several.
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
# The names that say nothing new once a puzzle has rules of this kind.
_NAMES_OF_KINDS = {
    "jigsaw": re.compile(r"jigsaw|irregular|squiggl|nonomino"),
    "samurai": re.compile(r"samurai"),
    "diagonal": re.compile(r"diagonal|sudoku[-_ ]?x|x[-_ ]?sudoku"),
    "windoku": re.compile(r"windoku|hyper"),
}
_OPTIONS_FOR_KINDS = {"diagonal": "diagonal", "windoku": "windows"}


@dataclass(frozen=True)
class StatedPuzzle:
    """A puzzle with the rules that were read, and what else its file or link says about them."""

    puzzle: Puzzle
    added: Sequence[str] = ()  # The names of rules that only add to those.
    replacing: Sequence[str] = ()  # The names of rules that replace one, or that are unknown.
    distinct: Sequence[Collection[int]] = ()  # Groups of cells that an added rule makes differ.
    text: str = ""  # The rules in words.
    solution: Sequence[int] = ()  # A value a cell, with 0 where none is stored.
    fault: str | None = None  # Why no puzzle can have its rules. `puzzle` is then without them.


Finding = StatedPuzzle | InputError  # One bad puzzle among many is an error in its own place.
# `accepted`, with its options chosen.
Accept = Callable[[StatedPuzzle], Puzzle]


def variants_named(words: str) -> tuple[list[str], list[str]]:
    """Return the variants that an address or some keys name: those that add, and the others."""
    return _ADDING.findall(words.lower()), _REPLACING.findall(words.lower())


def with_parts(
    puzzle: Puzzle,
    *,
    regions: Sequence[Hashable] | None = None,
    diagonals: Sequence[str] = (),
    windows: bool = False,
    cages: Iterable[tuple[int | None, Iterable[int]]] = (),
) -> StatedPuzzle:
    """Return the puzzle with these rules beside its own, or else with the fault that they have."""
    own = puzzle.all_rules
    try:
        rules = checked(
            own.shape,
            regions=own.regions if regions is None else regions,
            diagonals=[*own.diagonals, *diagonals],
            windows=own.windows or windows,
            cages=[*own.cages, *cages],
        )
    except InputError as error:
        return StatedPuzzle(puzzle, fault=str(error))
    return StatedPuzzle(puzzle.under(rules))


def under_stated(puzzle: Puzzle, rules: StatedRules) -> Puzzle:
    """Return the puzzle with the rules that the user has stated."""
    return puzzle.under(rules.applied_to(puzzle.all_rules)) if rules else puzzle


def accepted(stated: StatedPuzzle, *, rules: StatedRules, solve: Solve | None) -> Puzzle:
    """Return the puzzle, or raise InputError if the rules that were read may give a wrong answer.

    The user's `rules` count as read, but aren't applied yet, and `classic` among them overrides
    every objection. Without `solve`, rules that only add are refused too.
    """
    if rules.classic:
        return stated.puzzle
    if stated.fault:
        raise InputError(stated.fault)
    puzzle = under_stated(stated.puzzle, rules)
    if cause := _objection(stated, puzzle, solve):
        raise InputError(f"{cause} {_advice(stated, puzzle)}")
    return stated.puzzle


def _objection(stated: StatedPuzzle, puzzle: Puzzle, solve: Solve | None) -> str | None:
    """Why `puzzle` can't be taken for the stated one, in a sentence, or None if it can."""
    added, replacing = _unread(stated.added, puzzle), _unread(stated.replacing, puzzle)
    names = list(dict.fromkeys([*replacing, *added]))[:_MOST_NAMES]
    listed = ", ".join(ascii(name[:_LONGEST_NAME])[1:-1] for name in names)
    extra = f"This puzzle has extra rules ({listed})"
    kinds = " ".join(puzzle.all_rules.variant_names)
    fitting = f"one of its clues as a {kinds} puzzle" if kinds else "an ordinary one of its clues"
    differs = f"This puzzle's stored solution is not {fitting}"
    is_contradicted = any(stated.solution) and not _fits_rules(puzzle, stated.solution)

    if stated.text and not states_only(stated.text, puzzle.all_rules):
        lead = (
            differs if is_contradicted else extra if names else "This puzzle can't be solved here"
        )
        return f'{lead}: its rules say "{_quoted(stated.text)}".'
    if replacing or (added and not solve):
        return f"{extra}, which can't be solved here."
    if is_contradicted:
        return f"{differs}, so it has other rules."
    # A whole stored solution that fits can differ from the answer only if there are several.
    if not solve or not (added or (any(stated.solution) and not all(stated.solution))):
        return None

    if not (answer := solve(puzzle)):
        basis = f"its {kinds} rules and clues" if kinds else "its clues"
        needed = f"{extra}, which can't be solved here, and {basis} alone don't give one solution."
        return needed if added else None
    values = values_of(answer, puzzle.symbols)
    if not _agree(stated.solution, values):  # Only part of it is stored.
        return f"{differs}, so it has other rules."
    if any(_has_repeat(values, group) for group in stated.distinct):
        return f"{extra}, and the {kinds or 'ordinary'} solution of its clues breaks them."
    return None


def _unread(names: Sequence[str], puzzle: Puzzle) -> list[str]:
    """The names, without those of the kinds of rules that the puzzle has."""
    held = [_NAMES_OF_KINDS.get(kind) for kind in puzzle.all_rules.variant_names]
    return [name for name in names if not any(kind and kind.fullmatch(name) for kind in held)]


def _advice(stated: StatedPuzzle, puzzle: Puzzle) -> str:
    """What the user can do about a refusal. A name alone, as in an address, is never a rule."""
    classic = "To solve it by the ordinary rules anyway, add --rules classic."
    options = [
        option
        for kind, option in _OPTIONS_FOR_KINDS.items()
        if any(map(_NAMES_OF_KINDS[kind].fullmatch, _unread(stated.added, puzzle)))
    ]
    return (
        f"If it has that rule, add --rules {','.join(options)}. {classic}" if options else classic
    )


def _fits_rules(puzzle: Puzzle, solution: Sequence[int]) -> bool:
    rules = puzzle.all_rules
    summed = ((total, [solution[cell] for cell in cells]) for total, cells in rules.cages if total)
    return (
        max(solution) <= puzzle.size
        and _agree(solution, values_of(puzzle.givens, puzzle.symbols))
        and not any(_has_repeat(solution, group.cells) for group in rules.groups)
        and all(sum(values) == total for total, values in summed if all(values))
    )


def is_solution(puzzle: Puzzle, board: str) -> bool:
    """Return whether a full board of the same size and symbols keeps the clues and the rules."""
    values = values_of(board, puzzle.symbols)
    return all(values) and _fits_rules(puzzle, values)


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
