"""Writes docs/techniques.md and its diagrams: `python -m training.techniques_page`.

docs/techniques/positions.tsv has a position for each technique, met while solving puzzles from our
generator: the name, the clues, each cell's candidates or, after `=`, its digit, and any rules.
"""

from __future__ import annotations

import json
import re
import textwrap
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

from sudokulens.puzzle.rule_checks import rules_from
from sudokulens.puzzle.shape import CLASSIC
from sudokulens.tutor.diagram import diagram
from sudokulens.tutor.ladder import HOUSES, LADDER, OTHER_NAMES
from sudokulens.tutor.layout import union
from sudokulens.tutor.position import Position
from sudokulens.tutor.telling import step_of
from sudokulens.tutor.walk import best_move

DOCS = Path(__file__).parent.parent / "docs"
_INTRODUCTION = """# Techniques

These are the steps that [`hint` and `explain`](tutor.md) know, by family. The number before each
name is its place in the order in which they are tried. `--without` takes any name on this page, a
family's too. Where none applies, the step is a `guess`.

A *house* holds every digit once: a row, a column, a box or region, a diagonal or a window. Two
cells *see* each other if they share a house or a cage. A technique works under any rules, unless
it says what it needs. Those for variants are at the end: [cages](#cages), the
[rule of 45](#rule-of-45), [leftovers](#leftovers) and [crossovers](#crossovers).

In a diagram, the pattern's cells are yellow with its candidates ringed, and what goes is struck out
in red. A solid arrow reads "if not this, then that", and a dashed one "if this, then not that".

`python -m training.techniques_page` writes this page from the tutor's own diagrams and sentences.
"""
_FAMILIES = {
    "singles": "A cell has one candidate left, or a digit has one place left in a house.",
    "locked candidates": "A digit's places in one house all lie in a second, so the rest of "
    "the second loses it.",
    "subsets": "In one house, n cells have only n digits between them (naked), or n digits have "
    "only n cells (hidden).",
    "fish": "A digit's places in n rows lie in n columns, so the rest of those columns loses it. "
    "Rows and columns may swap parts.",
    "single-digit patterns": "The shortest chains: two houses in which one digit has two places, "
    "or two groups of places, with an end of each in a third house.",
    "finned fish": "A fish with a few places too many, all in one box. It is sashimi if, without "
    "that fin, one of its lines has a single place.",
    "wings": "A few cells with few candidates, which put one digit in one of them whichever way "
    "they turn out.",
    "chains": "Strong links (one end or the other is true) alternate with weak ones (not both "
    "are), so one of the chain's two ends is true. In a grouped chain, a node can be a digit's "
    "places where a box and a line cross.",
    "uniqueness": "Patterns that would give the puzzle a second solution can't arise. They are "
    "used only after the puzzle is proved to have one.",
    "colouring": "The strong links of one digit part their cells into two groups, one all true "
    "and one all false.",
    "almost locked sets": "n cells of a house with n + 1 digits. If the set loses one digit, it "
    "needs all the others.",
    "forcing": "Every case of a cell or house is followed to a common result (a chain), or one "
    "candidate is followed to a contradiction (a net; on one digit, Nishio; through the "
    "sums of cages, a Killer Net).",
    "cages": "A cage's digits differ and make its sum. A *combination* is a set of digits that "
    "does so, and it *fits* if each cell can take one of them from its candidates.",
    "rule of 45": "A house adds up to 45, so two add up to 90, and so on. Take away some cages. "
    "What is left are *innies*, the houses' cells in none of those cages, or *outies*, the cages' "
    "cells outside the houses, and their sum is known. They may be alike, unless they see each "
    "other: then they are a hidden cage. On a 6x6 board the 45 is 21.",
    "leftovers": "Some rows or columns hold the same digits as an equal number of regions. So the "
    "cells that only the lines have hold the same digits as those that only the regions have.",
    "crossovers": "A cell that sees all of a digit's places in a house can't have the digit. It "
    "may see some of them along a diagonal, or within a window, a region or a cage. Where a box "
    "and a diagonal or a window simply overlap, the step is Pointing or Claiming.",
}


def examples() -> dict[str, tuple[str, Position]]:
    """Each technique's clues and position."""
    found = {}
    for line in (DOCS / "techniques" / "positions.tsv").read_text().splitlines():
        name, givens, marks, *stated = line.split("\t")
        rules = rules_from(CLASSIC, json.loads(stated[0]) if stated else None)
        cells = marks.split()
        board = "".join(cell[1] if cell[0] == "=" else "." for cell in cells)
        position = Position.of(rules, "123456789", board)
        kept = union(
            position.layout.digit_at(int(digit) - 1, 1 << cell)
            for cell, digits in enumerate(cells)
            for digit in digits.lstrip("=")
        )
        found[name] = givens, position.after(0, ~kept)
    return found


def files() -> Iterator[tuple[Path, str]]:
    positions, parts = examples(), [_INTRODUCTION]
    in_families = sorted(LADDER, key=lambda each: list(_FAMILIES).index(each.family))
    for family, techniques in groupby(in_families, lambda each: each.family):
        parts += [f"## {family.capitalize()}\n", _paragraph(_FAMILIES[family])]
        for technique in techniques:
            givens, position = positions[technique.name]
            move = best_move(technique, position)
            assert move
            step, name = step_of(move), technique.name
            picture = f"techniques/{re.sub('[^a-z0-9]+', '-', name.lower())}.svg"
            yield DOCS / picture, diagram(position, givens, step, standalone=True) + "\n"
            also = f" Also called {', '.join(OTHER_NAMES[name])}." if name in OTHER_NAMES else ""
            needs = "" if technique.needs is HOUSES else f" It needs {technique.needs.words}."
            parts += [
                f"### {LADDER.index(technique) + 1}. {name}\n",
                _paragraph(f"Rated from {technique.rating}.{needs}{also}"),
                f'<img src="{picture}" width="420" alt="A board that shows: {name}">\n',
                _paragraph(step.text),
            ]
    yield DOCS / "techniques.md", "\n".join(parts)


def _paragraph(text: str) -> str:
    # A line that started with "4." would become a list.
    return re.sub(r"\n(\d+\.) ?", r" \1\n", textwrap.fill(text, 98)).rstrip() + "\n"


if __name__ == "__main__":
    for path, content in files():
        path.write_text(content, encoding="utf-8")
