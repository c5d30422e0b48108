"""This program's own JSON: an object with `givens`, and perhaps `entries`, `marks` and `rules`."""

from __future__ import annotations

import json
import re
from contextlib import suppress
from dataclasses import replace
from typing import Any

from sudokulens.puzzle.board import Puzzle, symbols_for
from sudokulens.puzzle.errors import InputError
from sudokulens.puzzle.formats.key_rules import with_rules_of_keys
from sudokulens.puzzle.formats.other_rules import Finding, StatedPuzzle
from sudokulens.puzzle.rule_checks import RULE_KEYS, rules_from
from sudokulens.puzzle.shape import DEFAULT_BOXES
from sudokulens.puzzle.stated_rules import StatedRules
from sudokulens.puzzle.sukaku import has_marks_everywhere


def is_own(data: dict[str, Any]) -> bool:
    """Whether the object is a grid of ours. One with only `givens` is read like any other JSON."""
    if isinstance(data.get("givens"), list):
        return isinstance(data.get("rules"), dict)
    return isinstance(data.get("givens"), str) and bool(
        data.keys() & {"entries", "marks", "rules", "box", "symbols"}
    )


def read_own(data: dict[str, Any]) -> list[Finding]:
    """Return the grid's puzzle. Raises InputError for a bad board, and records bad rules."""
    if data.get("status") == "uncertain":
        raise InputError("This grid was read with doubts: check it, and then remove `status`.")
    try:
        parts = (data.get(key) for key in ("entries", "marks", "box", "symbols"))
        puzzle = Puzzle(data["givens"], *parts, marks_are_clues=_marks_are_clues(data))
    except (TypeError, AttributeError):
        raise InputError("The entries, marks, box or symbols of this grid can't be read.") from None
    stated = StatedPuzzle(puzzle)
    # A rule that stands beside `rules` by mistake is no key to pass over.
    facts: dict[str, Any] = {key: data.get(key) for key in ("rules", *RULE_KEYS)}
    # Until it is mended, a draft is refused for its fault. Without it, the puzzle is another one.
    facts["rules"] = data.get("draft_rules") or facts["rules"]
    if isinstance(facts["rules"], dict):
        try:
            stated = StatedPuzzle(
                puzzle.under(rules_from(puzzle.shape, _typed(facts.pop("rules"))))
            )
        except InputError as error:
            stated = replace(stated, fault=str(error))
    elif isinstance(facts["rules"], str):
        with suppress(InputError):  # Then it is the rules in words, and not their names.
            named = StatedRules.parse(facts["rules"]).applied_to(puzzle.all_rules)
            stated, facts["rules"] = StatedPuzzle(puzzle.under(named)), None
    return with_rules_of_keys([stated], facts)


def _marks_are_clues(data: dict[str, Any]) -> bool | None:
    """Return what the grid says of its marks, if anything. Those read from a picture are notes."""
    said = str(data.get("marks_are_clues")).lower()  # A program's literal has it as text.
    return {"true": True, "false": False}.get(said, False if data.get("corners") else None)


def _typed(rules: dict[str, Any]) -> dict[str, Any]:
    """Return the rules with true flags and whole sums, also where they were written as text.

    Every value of a program's literal arrives as text, and a table may have made 15.0 of 15.
    """

    def with_whole_sum(cage: object) -> object:
        if isinstance(cage, dict) and re.fullmatch(r"[0-9]{1,6}(\.0)?", str(cage.get("sum"))):
            return cage | {"sum": int(float(cage["sum"]))}
        return cage

    typed = {key: True if value in ("true", "True") else value for key, value in rules.items()}
    if isinstance(rules.get("cages"), list):
        typed["cages"] = list(map(with_whole_sum, rules["cages"]))
    return typed


def write_own(puzzle: Puzzle) -> str:
    """Return one line, with only the keys that the puzzle needs."""
    is_usual = puzzle.symbols == symbols_for(puzzle.shape, puzzle.givens, None)
    content = {
        "givens": puzzle.givens,
        "entries": puzzle.entries.strip(".") and puzzle.entries,
        "marks": puzzle.marks,
        "box": puzzle.box != DEFAULT_BOXES[puzzle.size] and puzzle.box,
        "symbols": not is_usual and puzzle.symbols,
    }
    needed: dict[str, object] = {key: value for key, value in content.items() if value}
    if puzzle.marks_are_clues is not None and has_marks_everywhere(puzzle):
        needed["marks_are_clues"] = puzzle.marks_are_clues
    return json.dumps(needed | {"rules": puzzle.rules}, separators=(",", ":"))
