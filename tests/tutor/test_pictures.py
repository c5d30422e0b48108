"""What a step's picture holds, and the walk-through's page."""

import re
from functools import cache
from html.parser import HTMLParser
from xml.etree import ElementTree

import pytest

from sudokulens import Puzzle, explain, hint
from sudokulens.puzzle.pens import PENS
from sudokulens.puzzle.svg import STYLE
from sudokulens.tutor.diagram import diagram, diagram_of_run
from sudokulens.tutor.ladder import LADDER
from sudokulens.tutor.layout import bits
from sudokulens.tutor.lessons import lesson_on
from sudokulens.tutor.pictures.composing import scene_of
from sudokulens.tutor.pictures.parts import mask_of
from sudokulens.tutor.position import Position
from tests.boards import PUZZLE

example = cache(lambda name: lesson_on(name).example())
START = Position.of(Puzzle(PUZZLE).all_rules, "123456789", PUZZLE)


def drawn(name, stage=None):
    givens, position, step = example(name)
    return ElementTree.fromstring(diagram(position, givens, step, stage=stage))


def texts(svg, *classes):
    return [each.text for each in svg.iter("text") if each.get("class") in classes]


def names(position, cells):
    return [position.cell_name(cell) for cell in bits(cells)]


@pytest.mark.parametrize("name", [technique.name for technique in LADDER])
def test_a_picture_shows_the_result_and_only_the_steps_candidates(name):
    _, position, step = example(name)
    scene = scene_of(position, step)
    shown = sum(1 << each for each, pen in scene.marks.items() if pen != "earlier")
    placed, gone = mask_of(position, step.placements), mask_of(position, step.eliminations)
    corners = position.layout.any_digit_at(position.layout.cells_of(mask_of(position, step.deadly)))
    assert not shown & ~(mask_of(position, step.candidates) | placed | corners)
    assert not shown & ~position.candidates
    assert (scene.placed | shown) & placed == placed
    assert scene.struck == gone & shown == gone
    for arrow in scene.arrows:  # No link ends in a blank cell.
        assert not (arrow.link.start | arrow.link.end) & ~shown
    for stage in (None, *range(min(2, len(step.stages)))):
        classes = {each.get("class") for each in drawn(name, stage).iter()} - {None}
        assert all(f".{each.split()[0]}" in STYLE for each in classes)


def test_a_hidden_single_is_cross_hatched():
    scene = scene_of(START, hint(PUZZLE, 3).steps[0])
    assert (names(START, scene.ringed), scene.marks) == (["r3c2", "r5c8", "r9c7"], {})
    rays = {(START.cell_name(one), START.cell_name(other)) for one, other in scene.rays}
    assert rays == {("r3c2", "r3c9"), ("r5c8", "r1c8"), ("r9c7", "r1c7")}
    assert names(START, scene.crossed) == ["r1c7", "r1c8", "r2c8", "r3c7", "r3c8", "r3c9"]


def test_a_naked_single_accounts_for_every_other_digit():
    _, position, step = example("Naked Single")
    scene, board = scene_of(position, step), position.board()
    lost = [position.symbol(each) for each, pen in scene.marks.items() if pen == "earlier"]
    seen = [board[cell] for cell in bits(scene.ringed)]
    assert lost
    assert sorted([*seen, *lost, step.placements[0][1]]) == list("123456789")


def test_a_fish_tells_base_cover_and_fins_apart():
    _, position, step = example("Finned Swordfish")
    scene = scene_of(position, step)
    assert [pen for pen, _ in scene.outlines] == ["named"] * 3 + ["cover"] * 3
    fins = sum(1 << each for each, pen in scene.marks.items() if pen == "fin")
    assert fins == mask_of(position, step.fins) != 0


def test_a_chain_grows_stage_by_stage_and_ends_with_its_result():
    _, _, step = example("Alternating Chain")
    told = 0
    for index, stage in enumerate(step.stages):
        svg = drawn("Alternating Chain", index)
        classes = [each.get("class") for each in svg.iter("path")]
        assert ("newest" in classes) == (stage["links"] > told)
        assert ("gone" in classes) == (index == len(step.stages) - 1)
        if stage["links"] > told:
            assert texts(svg, "inverse") == [str(number + 1) for number in range(index + 1)]
        told = stage["links"]
    assert told == len(step.links) > 2


def test_a_large_net_starts_with_its_supposition_and_keeps_few_links():
    [(position, step)] = hint(PUZZLE, why_not="r1c2=8").steps_with_positions()
    first = ElementTree.fromstring(diagram(position, PUZZLE, step, stage=0))
    assert texts(first, "mark", "spare") == ["8"]
    whole = scene_of(position, step)
    assert len(whole.arrows) <= 9 < 20 < len(step.links)
    assert "broken" in dict(whole.outlines)


@pytest.mark.parametrize("level", [0, 1, 2])
def test_a_low_hint_shows_no_digit_and_no_candidate(level):
    scene = scene_of(START, hint(PUZZLE, level).steps[0])
    assert not (scene.placed or scene.marks or scene.rays or scene.crossed)
    assert {PUZZLE[cell] for cell in bits(scene.ringed)} == (set() if level else {"4"})
    assert [names(START, cells) for pen, cells in scene.outlines if pen == "frame"] == (
        [["r1c9"]] if level == 2 else []
    )


def test_a_run_of_singles_is_one_numbered_diagram():
    steps = explain(PUZZLE).steps[:3]
    svg = ElementTree.fromstring(diagram_of_run(START, PUZZLE, steps, 7))
    assert texts(svg, "order") == ["7", "8", "9"]
    assert sorted(texts(svg, "placed numbered")) == sorted(s.placements[0][1] for s in steps)


def test_every_pen_has_a_dark_colour():
    dark = STYLE[STYLE.index("prefers-color-scheme") :]
    assert re.findall(r"\.themed \.board \.(\w+)", dark) == list(PENS)


class Anchors(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.ids, self.targets = [], []
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.ids += [value for name, value in attributes if name == "id"]
        self.targets += [value for name, value in attributes if name in ("href", "src")]


def test_the_page_has_a_summary_and_links_that_all_lead_somewhere():
    explanation = explain(example("XY-Chain")[0])
    text = explanation.to_html()
    anchors, runs = Anchors(text), explanation.runs()
    assert len(set(anchors.ids)) == len(anchors.ids)
    assert set(anchors.targets) == {f"#{each}" for each in anchors.ids}
    assert sum(each.startswith("lesson-") for each in anchors.ids) == len(explanation.techniques)
    assert text.index(explanation.summary) < text.index("<svg")
    assert text.count("<svg") == len(runs) + 2 < len(explanation.steps)
    following = [f"p1-{run[0] + 1}" for run in runs[1:]]
    assert re.findall(r'href="#([\w-]+)">Next', text) == [*following, "p1-solved"]
    assert next(step for step in explanation.steps if step.stages).stages[1]["text"] in text
