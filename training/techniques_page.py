"""Writes docs/techniques.md and its diagrams: `python -m training.techniques_page`.

docs/techniques/positions.tsv has a position for each technique, met while solving puzzles from our
generator: the name, the clues, and each cell's candidates or, after `=`, its digit.
"""

from __future__ import annotations

import re
import textwrap
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

from sudokulens.puzzle.rules import CLASSIC_RULES
from sudokulens.tutor.diagram import diagram
from sudokulens.tutor.ladder import LADDER, OTHER_NAMES
from sudokulens.tutor.layout import union
from sudokulens.tutor.position import Position
from sudokulens.tutor.steps import step_of
from sudokulens.tutor.walk import best_move

DOCS = Path(__file__).parent.parent / "docs"
_INTRODUCTION = """# Techniques

These are the steps that [`hint` and `explain`](tutor.md) know, by family. The number before each
name is its place in the order in which they are tried. `--without` takes any name on this page, a
family's too. Where none applies, the step is a `guess`.

A *unit* is a row, a column or a box, and two cells *see* each other if they share one. In a
diagram, the pattern's cells are yellow with its candidates ringed, and what goes is struck out in
red. A solid arrow reads "if not this, then that", and a dashed one "if this, then not that".

`python -m training.techniques_page` writes this page from the tutor's own diagrams and sentences.
"""
_FAMILIES = {
    "singles": "A cell has one candidate left, or a digit has one place left in a unit.",
    "locked candidates": "A digit's places in one unit all lie in a second, so the rest of the "
    "second loses it.",
    "subsets": "In one unit, n cells have only n digits between them (naked), or n digits have "
    "only n cells (hidden).",
    "fish": "A digit's places in n rows lie in n columns, so the rest of those columns loses it. "
    "Rows and columns may swap parts.",
    "single-digit patterns": "The shortest chains: two units in which one digit has two places, "
    "or two groups of places, with an end of each in a third unit.",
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
    "almost locked sets": "n cells of a unit with n + 1 digits. If the set loses one digit, it "
    "needs all the others.",
    "forcing": "Every case of a cell or unit is followed to a common result (a chain), or one "
    "candidate is followed to a contradiction (a net; on one digit, Nishio).",
}


def examples() -> dict[str, tuple[str, Position]]:
    """Each technique's clues and position."""
    found = {}
    for line in (DOCS / "techniques" / "positions.tsv").read_text().splitlines():
        name, givens, marks = line.split("\t")
        cells = marks.split()
        board = "".join(cell[1] if cell[0] == "=" else "." for cell in cells)
        position = Position.of(CLASSIC_RULES, "123456789", board)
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
            parts += [
                f"### {LADDER.index(technique) + 1}. {name}\n",
                _paragraph(f"Rated from {technique.rating}.{also}"),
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
