"""Steps laid out for reading: a web page that needs no other file, and lists for a notebook."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from html import escape
from typing import TYPE_CHECKING

from sudokulens.puzzle.board import digits_of
from sudokulens.puzzle.svg import STYLE
from sudokulens.puzzle.wording import listed
from sudokulens.tutor.diagram import diagram, diagram_of_run
from sudokulens.tutor.lessons import lesson_on
from sudokulens.tutor.page_key import key_to_names, key_to_signs
from sudokulens.tutor.position import Position
from sudokulens.tutor.steps import Step

if TYPE_CHECKING:
    from sudokulens.tutor.explaining import Explanation

Run = Sequence[int]  # the indexes of the steps that share one diagram

_MOST_STEPS_UNFOLDED = 5
_MOST_DIAGRAMS = 40  # in one list, since a notebook saves them all
_MOST_IN_TWO_COLUMNS = 14  # Past so many diagrams, a printed page has three columns.
# A section that a link leads to fills the window, so that Back and Next show one step at a time.
_SCREEN_STYLE = """
body{font:17px/1.5 system-ui,sans-serif;color:#111;background:#fff;max-width:60rem;margin:0 auto;
padding:0 .75rem 2rem}
h1{font-size:1.5rem;overflow-wrap:anywhere}
h2,h3{font-size:1.1rem;margin:0}
a{color:#2456b3}
p,ol,details{margin:.4rem 0}
section{display:flex;flex-wrap:wrap;align-content:start;gap:.3rem 1.5rem;padding:.5rem 0 1rem;
border-top:1px solid #ccc}
section>nav{flex:1 1 100%;display:flex;gap:.5rem}
section>nav>a{padding:.4rem .9rem;border:1px solid #ccc;border-radius:.4rem;text-decoration:none}
section>div{flex:1 1 16rem;min-width:0}
section>svg{flex:1.3 1 20rem;max-width:min(34rem,85vh);align-self:start;print-color-adjust:exact}
.samurai section>svg{flex:1 1 100%;max-width:none}
.index ul{columns:15rem;list-style:none;padding:0;margin:.4rem 0 1rem}
.index li{padding:.15rem 0}
.crux h2::after{content:" (the crux)";color:#b35600}
code{overflow-wrap:anywhere}
aside>h2{font-size:1.5rem;margin:2rem 0 1rem}
aside>div{max-width:42rem;padding:.6rem 0}
@media screen{.steps>section:target,aside>div:target{min-height:100vh}}
"""
_PRINT_STYLE = """
@page{margin:11mm}
@media print{
body{font-size:8.5pt;line-height:1.3;max-width:none;padding:0}
h1{font-size:14pt;margin:0 0 2mm}h2{font-size:9.5pt}p,ol{margin:.8mm 0}ol{padding-left:5.5mm}
a{color:inherit;text-decoration:none}
nav,section>nav,aside,details,.eureka{display:none}
article>section{flex-wrap:nowrap;padding:2mm 0}
article>section>svg{flex:0 0 62mm}
.steps{columns:2;column-gap:6mm}.steps.long{columns:3;column-gap:4mm;font-size:8pt}
.steps>section{display:block;break-inside:avoid;padding:1mm 0 2mm}
.steps>section>svg{display:block;width:100%;max-width:70mm}
.killer>.steps.long{columns:2}.killer>.steps>section>svg{max-width:none}
.large>.steps,.large>.steps.long{columns:auto}.large>section{flex-wrap:wrap}
.large>section>svg,.large>.steps>section>svg{flex:0 0 150mm;width:150mm;max-width:none}
article+article{break-before:page}}
"""


def page(explanations: Sequence[tuple[str, Explanation]]) -> str:
    """Return an HTML document with each (title, explanation), and its techniques' lessons."""
    title = explanations[0][0] if len(explanations) == 1 else f"{len(explanations)} puzzles"
    lines = [line for n, pair in enumerate(explanations, 1) for line in _article(f"p{n}", *pair)]
    used = dict.fromkeys(name for _, each in explanations for name in each.techniques)
    body = "\n".join([*lines, *_lessons(list(used))])
    return (
        '<!DOCTYPE html>\n<html lang="en"><head><meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width,initial-scale=1">\n'
        f"<title>{escape(title)}: Sudoku, step by step</title>\n"
        f"<style>{_SCREEN_STYLE}{_PRINT_STYLE}{STYLE}</style></head>\n"
        f"<body>\n{body}\n</body></html>\n"
    )


def steps_as_text(steps: Sequence[Step]) -> list[str]:
    """Return a line for each step, numbered if there are several."""
    if len(steps) == 1:
        return [str(steps[0])]
    return [f"{number}. {step}" for number, step in enumerate(steps, 1)]


def steps_as_html(
    steps: Sequence[Step], positions: Sequence[Position], givens: str, runs: Sequence[Run]
) -> str:
    """Return the steps for a notebook, folded away if they are many.

    `positions` has the one before each step, or is empty. With them, each of the `runs` gets a
    diagram.
    """
    lines, parts = steps_as_text(steps), []
    for count, run in enumerate(runs):
        parts += [f"<p>{escape(lines[index])}</p>{_stages(steps[index])}" for index in run]
        if positions and count < _MOST_DIAGRAMS:
            parts.append(_diagram(steps, positions[run[0]], givens, run))
    if len(steps) <= _MOST_STEPS_UNFOLDED:
        return "".join(parts)
    return f"<details><summary>{len(steps)} steps</summary>{''.join(parts)}</details>"


def _article(anchor: str, title: str, explanation: Explanation) -> Iterator[str]:
    """Yield the HTML of one walk-through: the summary, the index, the steps and the solution.

    `anchor` is its `id`, and the start of those of its parts.
    """
    reading, told = explanation.reading, explanation.steps_with_positions()
    rules, steps = reading.all_rules, explanation.steps

    def bare(board: str) -> str:
        filled = Position.of(rules, reading.symbols, board)
        return diagram(filled.after(0, filled.candidates), reading.givens, None)

    classes = " ".join(["large"] * (rules.shape.side > 9) + rules.variant_names)
    yield f'<article id="{anchor}" class="{classes}">'
    yield f"<h1>{escape(title)}</h1>"
    start = bare(told[0][0].board() if told else digits_of(reading))
    yield f"<section><div>{''.join(_summary(anchor, explanation))}</div>{start}</section>"
    if told and reading.solution:
        runs = explanation.runs()
        ids = [anchor, *(f"{anchor}-{run[0] + 1}" for run in runs), f"{anchor}-solved"]
        yield _index(f"{anchor}-index", ids[1:], runs, explanation)
        yield f'<div class="steps{" long" * (len(runs) > _MOST_IN_TWO_COLUMNS)}">'
        for place, run in enumerate(runs, 1):
            crux = ' class="crux"' * ([explanation.crux] == run)
            drawn = _diagram(steps, told[run[0]][0], reading.givens, run)
            yield f'<section id="{ids[place]}"{crux}>{_back_and_next(ids, place)}'
            yield f"<div>{_words(steps, run)}</div>{drawn}</section>"
        yield f'<section id="{ids[-1]}">{_back_and_next(ids, len(ids) - 1)}'
        yield f"<div><h2>Solved</h2></div>{bare(reading.solution)}</section></div>"
    yield "</article>"


def _summary(anchor: str, explanation: Explanation) -> Iterator[str]:
    """Yield the paragraphs beside the puzzle: its rating, its techniques, its crux, and the key."""
    reading = explanation.reading
    doubts = (
        f"Hard to see in the picture: {listed(reading.uncertain)}." if reading.uncertain else ""
    )
    for note in filter(None, [explanation.summary, explanation.message, doubts]):
        yield f"<p>{escape(note)}</p>"
    if not explanation.steps:
        return
    counts = (f"{_lesson_link(name)}&nbsp;({n})" for name, n in explanation.techniques.items())
    yield f"<p><b>{len(explanation.steps)} steps:</b> {', '.join(counts)}.</p>"
    links = [f'<a href="#{anchor}-1">Start at step 1</a>']
    if explanation.crux is not None:
        [crux] = (run[0] + 1 for run in explanation.runs() if explanation.crux in run)
        links.append(f'<a href="#{anchor}-{crux}">go to the crux</a>')
    yield f"<nav><p>{', or '.join(links)}.</p></nav>"
    for key in (key_to_names(reading.all_rules), key_to_signs(explanation.steps)):
        yield f"<p><small>{escape(key)}</small></p>"


def _index(own_id: str, ids: Sequence[str], runs: Sequence[Run], explanation: Explanation) -> str:
    items = []
    for target, run in zip(ids, runs, strict=False):
        name = "Singles" if len(run) > 1 else explanation.steps[run[0]].title or ""
        link = f'<a href="#{target}">{_numbers(run)}. {escape(name)}</a>'
        items.append(
            f"<li><b>{link}</b> (the crux)" if [explanation.crux] == run else f"<li>{link}"
        )
    return f'<nav class="index" id="{own_id}"><h2>Index</h2><ul>{"".join(items)}</ul></nav>'


def _back_and_next(ids: Sequence[str], place: int) -> str:
    """Return the links from the section `ids[place]` to its neighbours, and to the index."""
    targets = {"Back": ids[place - 1], "Index": f"{ids[0]}-index"}
    if place + 1 < len(ids):
        targets["Next"] = ids[place + 1]
    links = "".join(f'<a href="#{target}">{word}</a>' for word, target in targets.items())
    return f"<nav>{links}</nav>"


def _words(steps: Sequence[Step], run: Run) -> str:
    """Return the heading and the text of one step, or of a run of singles."""
    if len(run) == 1:
        step = steps[run[0]]
        eureka = f'<p class="eureka"><code>{escape(step.eureka)}</code></p>' if step.eureka else ""
        heading = f"<h2>{_numbers(run)}. {_lesson_link(step.technique or '', step.title)}</h2>"
        return heading + (_stages(step) or f"<p>{escape(step.text)}</p>") + eureka
    singles = [steps[index] for index in run]
    placed = ", ".join("=".join(each) for step in singles for each in step.placements)
    reasons = "".join(
        f"<li>{_lesson_link(step.technique or '')}: {escape(step.text)}</li>" for step in singles
    )
    return (
        f"<h2>{_numbers(run)}. Singles</h2><p>{escape(placed)}.</p><details>"
        f'<summary>Why each one</summary><ol start="{run[0] + 1}">{reasons}</ol></details>'
    )


def _stages(step: Step) -> str:
    """Return a long step's stages as a list, whose numbers are those on its links; or else ""."""
    items = "".join(f"<li>{escape(stage['text'])}</li>" for stage in step.stages)
    return items and f"<ol>{items}</ol>"


def _diagram(steps: Sequence[Step], position: Position, givens: str, run: Run) -> str:
    if len(run) == 1:
        return diagram(position, givens, steps[run[0]])
    return diagram_of_run(position, givens, [steps[index] for index in run], run[0] + 1)


def _numbers(run: Run) -> str:
    return f"{run[0] + 1}-{run[-1] + 1}" if len(run) > 1 else str(run[0] + 1)


def _lesson_link(technique: str, title: str | None = None) -> str:
    return f'<a href="#lesson-{lesson_on(technique).slug}">{escape(title or technique)}</a>'


def _lessons(techniques: Sequence[str]) -> Iterator[str]:
    if not techniques:
        return
    yield "<aside><h2>Lessons</h2>"
    for lesson in map(lesson_on, techniques):
        text = "".join(f"<p>{escape(each)}</p>" for each in (*lesson.paragraphs, lesson.facts))
        yield f'<div id="lesson-{lesson.slug}"><h3>{escape(lesson.name)}</h3>{text}</div>'
    yield "</aside>"
