"""Writes docs/techniques.md and its diagrams: `python -m training.techniques_page`."""

from __future__ import annotations

import re
import textwrap
from collections.abc import Iterator
from pathlib import Path

from sudokulens.tutor.diagram import diagram
from sudokulens.tutor.ladder import LADDER
from sudokulens.tutor.lessons import example_position, families
from sudokulens.tutor.position import Position

DOCS = Path(__file__).parent.parent / "docs"
_INTRODUCTION = """# Techniques

These are the steps that [`hint` and `explain`](tutor.md) know, by family. The number before each
name is its place in the order in which they are tried. `--without` takes any name on this page, a
family's too. Where none applies, the step is a [`guess`](#guess).

A *house* holds every digit once: a row, a column, a box or region, a diagonal or a window. Two
cells *see* each other if they share a house or a cage. A technique works under any rules, unless
it says what it needs. Those for variants are at the end: [cages](#cages), the
[rule of 45](#rule-of-45), [leftovers](#leftovers) and [crossovers](#crossovers).

Each lesson says what the technique is, how to spot it and why it holds. Its example shows only the
candidates that matter, with the usual [signs of a step](drawing.md#the-signs-of-a-step).

`sudokulens lesson NAME` prints the same lessons, and `python -m training.techniques_page` writes
this page from them.
"""


def examples() -> dict[str, tuple[str, Position]]:
    """Return each technique's clues and position."""
    return {t.name: example_position(t.name) for t in LADDER}


def files() -> Iterator[tuple[Path, str]]:
    """Yield the path and the content of each diagram, and then of the page."""
    numbers = {technique.name: f"{place}. " for place, technique in enumerate(LADDER, 1)}
    parts = [_INTRODUCTION]
    for family in families():
        parts += [f"## {family.name.capitalize()}\n", _paragraph(family.text)]
        for lesson in family.lessons:
            givens, position, step = lesson.example()
            name, picture = lesson.name, f"techniques/{lesson.slug}.svg"
            yield DOCS / picture, diagram(position, givens, step, standalone=True) + "\n"
            if name in numbers:  # A guess is a family by itself, and has no rung.
                parts += [f"### {numbers[name]}{name}\n", _paragraph(lesson.facts)]
            parts += map(_paragraph, lesson.paragraphs)
            parts.append(f'<img src="{picture}" width="420" alt="A board that shows: {name}">\n')
            parts.append(_paragraph(f"*Example.* {step.text}"))
            if stages := [each["text"] for each in step.stages]:
                parts.append(_paragraph(" ".join(stages)))
    yield DOCS / "techniques.md", "\n".join(parts)


def _paragraph(text: str) -> str:
    # A line that started with "4." would become a list.
    return re.sub(r"\n(\d+\.) ?", r" \1\n", textwrap.fill(text, 98)).rstrip() + "\n"


if __name__ == "__main__":
    for path, content in files():
        path.write_text(content, encoding="utf-8")
