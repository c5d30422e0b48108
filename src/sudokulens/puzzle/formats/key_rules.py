"""What the keys beside a board say of other rules, in JSON of no known program."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from sudokulens.puzzle.formats.other_rules import Finding, StatedPuzzle, variants_named

_RULES_KEY = re.compile(r"rule|constraint", re.IGNORECASE)
_VARIANT_KEY = re.compile(r"varia", re.IGNORECASE)
_ORDINARY = re.compile(r"classic|standard|normal|regular|none|sudoku|9x9", re.IGNORECASE)
_MOST_NAMES = 20


def with_rules_of_keys(findings: list[Finding], facts: dict[str, Any]) -> list[Finding]:
    """Return the findings, each with the variants that the facts name and their rules in words."""
    added: list[str] = []
    replacing: list[str] = []
    texts = []
    for key, words in _keys_and_words(facts):
        adds, replaces = variants_named(f"{key} {words}")
        if _RULES_KEY.search(key):
            texts.append(words)
            adds, replaces = [], [] if words else [key]
        elif _VARIANT_KEY.search(key) and not adds and not _ORDINARY.fullmatch(words):
            replaces = [words or key]
        added += adds
        replacing += replaces
    text = "\n".join(texts)

    def with_rules(stated: StatedPuzzle) -> StatedPuzzle:
        return replace(
            stated,
            added=[*stated.added, *added[:_MOST_NAMES]],
            replacing=[*stated.replacing, *replacing[:_MOST_NAMES]],
            text=f"{stated.text}\n{text}".strip(),
        )

    return [with_rules(found) if isinstance(found, StatedPuzzle) else found for found in findings]


def _keys_and_words(facts: dict[str, Any]) -> Iterator[tuple[str, str]]:
    """Yield each key that has a value, also of inner objects, with that value if it is text."""
    for key, value in facts.items():
        if isinstance(value, list) and all(isinstance(item, str) for item in value):
            value = " ".join(value)
        if value:
            yield key, value if isinstance(value, str) else ""
        if isinstance(value, dict):
            yield from _keys_and_words(value)
