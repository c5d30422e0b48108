"""Steps laid out for reading: a web page that needs no other file, and lists for a notebook."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from html import escape
from typing import TYPE_CHECKING

from sudokulens.puzzle.board import digits_of
from sudokulens.puzzle.svg import STYLE
from sudokulens.puzzle.wording import listed
from sudokulens.tutor.diagram import diagram
from sudokulens.tutor.position import Position
from sudokulens.tutor.steps import Step

if TYPE_CHECKING:
    from sudokulens.tutor.explaining import Explanation

_MOST_STEPS_UNFOLDED = 5
_MOST_DIAGRAMS = 40  # in one list, since a notebook saves them all
_PAGE_STYLE = """
body{font:17px/1.5 system-ui,sans-serif;color:#111;background:#fff;max-width:60rem;margin:0 auto;
padding:0 .75rem 2rem}
h1{font-size:1.5rem;overflow-wrap:anywhere}
h2{font-size:1.1rem;margin:0}
section{display:flex;flex-wrap:wrap;gap:.5rem 1.5rem;padding:1rem 0;border-top:1px solid #ccc;
break-inside:avoid}
section>div{flex:1 1 16rem}
section>svg{flex:1.3 1 20rem;max-width:34rem;align-self:start;print-color-adjust:exact}
p{margin:.4rem 0}
@media print{body{font-size:10.5pt}section{flex-wrap:nowrap;padding:2mm 0}
section>svg{flex:0 0 76mm}
.large>section{flex-wrap:wrap}.large>section>svg{flex:0 0 170mm;max-width:none}
article+article{break-before:page}}
"""
_KEY = (
    "r4c2 is row 4, column 2, and boxes are numbered row by row. A pattern's cells are yellow, "
    "with its candidates ringed. Candidates that go are struck out in red. A solid arrow reads "
    "“if not this, then that”, and a dashed one “if this, then not that”."
)


def page(explanations: Sequence[tuple[str, Explanation]]) -> str:
    """Return an HTML document with a diagram for each step of each (title, explanation)."""
    title = explanations[0][0] if len(explanations) == 1 else f"{len(explanations)} puzzles"
    articles = "\n".join(line for pair in explanations for line in _article(*pair))
    return (
        '<!DOCTYPE html>\n<html lang="en"><head><meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width,initial-scale=1">\n'
        f"<title>{escape(title)}: Sudoku, step by step</title>\n"
        f"<style>{_PAGE_STYLE}{STYLE}</style></head>\n<body>\n{articles}\n</body></html>\n"
    )


def steps_as_text(steps: Sequence[Step]) -> list[str]:
    """Return a line for each step, numbered if there are several."""
    if len(steps) == 1:
        return [str(steps[0])]
    return [f"{number}. {step}" for number, step in enumerate(steps, 1)]


def steps_as_html(steps: Sequence[Step], positions: Sequence[Position], givens: str) -> str:
    """Return the steps for a notebook, folded away if they are many.

    `positions` has the one before each step, or is empty. With them, eliminations get diagrams.
    """
    drawable = [index for index in range(len(positions)) if steps[index].eliminations]
    diagrams = {i: diagram(positions[i], givens, steps[i]) for i in drawable[:_MOST_DIAGRAMS]}
    listing = "".join(
        f"<p>{escape(line)}</p>{diagrams.get(index, '')}"
        for index, line in enumerate(steps_as_text(steps))
    )
    if len(steps) <= _MOST_STEPS_UNFOLDED:
        return listing
    return f"<details><summary>{len(steps)} steps</summary>{listing}</details>"


def _article(title: str, explanation: Explanation) -> Iterator[str]:
    """Yield the HTML of one walk-through: the puzzle, each step, and the solution."""
    reading, stages = explanation.reading, explanation.steps_with_positions()
    shape = reading.shape

    def bare(board: str) -> str:
        filled = Position.of(reading.all_rules, reading.symbols, board)
        return diagram(filled.after(0, filled.candidates), reading.givens, None)

    start = stages[0][0].board() if stages else digits_of(reading)
    doubts = (
        f"Hard to see in the picture: {listed(reading.uncertain)}." if reading.uncertain else ""
    )
    notes = [explanation.summary, explanation.message, doubts, _KEY if stages else None]
    yield '<article class="large">' if shape.size > 9 else "<article>"
    yield f"<h1>{escape(title)}</h1>"
    yield _section("The puzzle", [note for note in notes if note], bare(start))
    for number, (position, step) in enumerate(stages, 1):
        drawn = diagram(position, reading.givens, step)
        yield _section(f"{number}. {step.technique}", [step.text], drawn)
    if stages and reading.solution:
        yield _section("Solved", [], bare(reading.solution))
    yield "</article>"


def _section(heading: str, paragraphs: list[str], svg: str) -> str:
    text = "".join(f"<p>{escape(paragraph)}</p>" for paragraph in paragraphs)
    return f"<section><div><h2>{escape(heading)}</h2>{text}</div>{svg}</section>"
