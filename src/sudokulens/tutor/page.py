"""Steps laid out for reading: a web page that needs no other file, and lists for a notebook."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from html import escape
from typing import TYPE_CHECKING

from sudokulens.puzzle.board import digits_of
from sudokulens.puzzle.geometry import key_to_pieces
from sudokulens.puzzle.rules import Rules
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
.samurai>section>svg{flex:1 1 100%;max-width:none}
@media print{body{font-size:10.5pt}section{flex-wrap:nowrap;padding:2mm 0}
section>svg{flex:0 0 76mm}.killer>section>svg{flex-basis:100mm}
.large>section{flex-wrap:wrap}.large>section>svg{flex:0 0 170mm;max-width:none}
article+article{break-before:page}}
"""
_KEY_TO_STEPS = (
    "A pattern's cells are yellow, with its candidates ringed. Candidates that go are struck out "
    "in red. A solid arrow reads “if not this, then that”, and a dashed one “if this, then not "
    "that”."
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
    rules = reading.all_rules

    def bare(board: str) -> str:
        filled = Position.of(rules, reading.symbols, board)
        return diagram(filled.after(0, filled.candidates), reading.givens, None)

    start = stages[0][0].board() if stages else digits_of(reading)
    doubts = (
        f"Hard to see in the picture: {listed(reading.uncertain)}." if reading.uncertain else ""
    )
    notes = [explanation.summary, explanation.message, doubts, *(_key(rules) if stages else ())]
    classes = " ".join(["large"] * (rules.shape.side > 9) + rules.variant_names)
    yield f'<article class="{classes}">' if classes else "<article>"
    yield f"<h1>{escape(title)}</h1>"
    yield _section("The puzzle", [note for note in notes if note], bare(start))
    for number, (position, step) in enumerate(stages, 1):
        drawn = diagram(position, reading.givens, step)
        yield _section(f"{number}. {step.technique}", [step.text], drawn)
    if stages and reading.solution:
        yield _section("Solved", [], bare(reading.solution))
    yield "</article>"


def _key(rules: Rules) -> list[str]:
    """Return the paragraphs that explain the names in the steps, and the diagrams."""
    numbering = (
        "regions, within the thick lines, are numbered as you first meet them, reading row by row"
        if rules.regions
        else "boxes are numbered row by row"
    )
    names = f"r4c2 is row 4, column 2, and {numbering}."
    if rules.is_ordinary:
        return [f"{names} {_KEY_TO_STEPS}"]
    sentences = [names]
    if rules.shape.is_samurai:
        sentences.append(
            "The numbers run across all five boards, but a row or a column ends at the edge of its "
            f"own board: {listed(rules.shape.boards, 'or')}."
        )
    if "main" in rules.diagonals:
        sentences.append("The falling diagonal runs down from the top left corner.")
    if "anti" in rules.diagonals:
        sentences.append("The rising diagonal runs up from the bottom left corner.")
    if rules.windows:
        sentences.append("The windows are the grey boxes, numbered row by row.")
    if rules.cages:
        example = next((cage for cage in rules.cages if cage.sum), rules.cages[0])
        sentences.append(
            "A cage has a dashed outline. Its digits differ, and add up to the number in its "
            f"corner, if it has one. It is named after its first cell: “{rules.name_of(example)}”."
        )
    shading = "Whatever a step is about is shaded blue"
    shading += ", and such a cage has a solid outline." if rules.cages else "."
    return [" ".join([*sentences, *key_to_pieces(rules)]), f"{shading} {_KEY_TO_STEPS}"]


def _section(heading: str, paragraphs: list[str], svg: str) -> str:
    text = "".join(f"<p>{escape(paragraph)}</p>" for paragraph in paragraphs)
    return f"<section><div><h2>{escape(heading)}</h2>{text}</div>{svg}</section>"
