import random
import re
from itertools import pairwise
from xml.etree import ElementTree

import pytest

from sudokulens import Puzzle
from sudokulens.puzzle import geometry, svg
from sudokulens.puzzle.rule_checks import checked
from sudokulens.puzzle.shape import CLASSIC, DEFAULT_BOXES, SAMURAI, shape_of
from sudokulens.tutor.diagram import diagram
from sudokulens.tutor.position import Position
from sudokulens.tutor.steps import Step

SMALL = shape_of(2, 2)


def sides(polygon):
    return pairwise([*polygon, polygon[0]])


def area(polygon):
    """Positive if it runs clockwise on the page."""
    return sum(x * next_y - next_x * y for (x, y), (next_x, next_y) in sides(polygon)) / 2


def winds_around(polygons, x, y):
    crossed = [
        1 if end_y > start_y else -1
        for polygon in polygons
        for (start_x, start_y), (_, end_y) in sides(polygon)
        if start_x > x and min(start_y, end_y) < y < max(start_y, end_y)
    ]
    return sum(crossed)


def test_an_outline_turns_inside_a_concave_corner():
    assert geometry.outlines(CLASSIC, [0, 1, 9], 0.25) == [
        [(0.25, 0.25), (1.75, 0.25), (1.75, 0.75), (0.75, 0.75), (0.75, 1.75), (0.25, 1.75)]
    ]


@pytest.mark.parametrize(
    ("cells", "areas"),
    [
        ([0, 1, 2, 9, 11, 18, 19, 20], [9, -1]),
        ([0, 10], [1, 1]),
        ([0, 1, 80], [2, 1]),
        ([1, 2, 9, 11, 18, 19, 20], [7]),  # The hole opens at a corner.
    ],
)
def test_holes_and_pieces_have_outlines_of_their_own(cells, areas):
    assert list(map(area, geometry.outlines(CLASSIC, cells, 0))) == areas


def test_outlines_hold_just_the_points_that_are_well_inside_the_cells():
    dice, within = random.Random(1), (0.05, 0.5, 0.95)
    for _ in range(40):
        cells = dice.sample(range(16), dice.randint(1, 16))
        inside = {SMALL.places[cell] for cell in cells}
        polygons = geometry.outlines(SMALL, cells, 0.1)
        points = [(c + x, r + y) for r, c in SMALL.places for x in within for y in within]
        for x, y in points:
            near = {((y + j) // 1, (x + i) // 1) for i in (-0.1, 0.1) for j in (-0.1, 0.1)}
            assert winds_around(polygons, x, y) == (near <= inside)


def test_walls_follow_the_regions():
    walls = geometry.walls(checked(SMALL, regions="AAABACBBCCDBCDDD"))
    inner = [(start, end) for start, end in walls if abs(sum(end) - sum(start)) < 4]
    assert len(walls) - len(inner) == 4
    assert inner == [
        *[((1, 1), (3, 1)), ((0, 2), (1, 2)), ((2, 2), (3, 2)), ((1, 3), (2, 3)), ((3, 3), (4, 3))],
        *[((1, 1), (1, 2)), ((1, 3), (1, 4)), ((2, 1), (2, 3)), ((3, 0), (3, 1)), ((3, 2), (3, 3))],
    ]


def test_a_samurai_has_no_lines_in_its_gaps_and_the_rules_in_every_board():
    assert geometry.cell_lines(SAMURAI)[:2] == [((0, 0), (9, 0)), ((12, 0), (21, 0))]
    rules = checked(SAMURAI, diagonals=["anti"], windows=True)
    assert geometry.diagonal_lines(rules)[2] == ((15, 6), (6, 15))
    windows = geometry.window_rectangles(rules)
    assert (len(windows), windows[-1]) == (20, (17, 17, 3, 3))


def test_labels_tie_pieces_together():
    rules = checked(CLASSIC, cages=[(3, [0, 1]), (9, [2, 12]), (None, [20]), (None, [30, 50])])
    assert geometry.corner_labels(rules) == {0: "3", 2: "9a", 12: "a", 30: "b", 50: "b"}
    split = checked(SMALL, regions="ABBBAABCDCCCDDDA")
    assert geometry.corner_labels(split) == {0: "R1", 15: "R1"}
    assert geometry.key_to_pieces(split) == ["Pieces with the same R number are one region."]


def test_a_cage_is_left_open_at_its_label():
    [cage] = checked(CLASSIC, cages=[(3, [0, 10])]).cages
    opened, closed = geometry.cage_lines(CLASSIC, cage, {0: (0.5, 0.4)}, 0.25)
    assert opened == [(0.5, 0.25), (0.75, 0.25), (0.75, 0.75), (0.25, 0.75), (0.25, 0.4)]
    assert closed[0] == closed[-1] == (1.25, 1.25)


@pytest.mark.parametrize("size", DEFAULT_BOXES)
def test_pencil_marks_keep_clear_of_the_sum_and_the_outline(size):
    rules = checked(shape_of(*DEFAULT_BOXES[size]), cages=[(1, [0])])
    baseline = int(re.search(r'class="sum" x="\d+" y="(\d+)"', "".join(svg.grid_lines(rules)))[1])
    marks, inset = svg.MarkLayout(rules), geometry.CAGE_INSET * svg.CELL_SIDE
    for digit in range(size):
        x, y = marks.middle(0, digit)
        assert min(x, svg.CELL_SIDE - x, svg.CELL_SIDE - y) - marks.radius > inset
        assert y - marks.radius > baseline


def test_a_diagram_draws_every_rule_and_shades_the_cage_that_a_step_names():
    cages = [{"sum": 15, "cells": ["r1c2", "r1c3"]}, {"sum": 4, "cells": ["r9c9"]}]
    puzzle = Puzzle("." * 81, rules={"cages": cages, "diagonals": ["main"], "windows": True})
    position = Position.of(puzzle.all_rules, puzzle.symbols, puzzle.givens)
    step = Step(text="", units=["the 15 cage at r1c2"], sets=[[["r1c2", "6"], ["r1c2", "7"]]])
    drawn = ElementTree.fromstring(diagram(position, puzzle.givens, step))
    paths = {path.get("class"): path.get("d") for path in drawn.iter("path")}
    assert paths["unit"] == "M60 0h60v60h-60zM120 0h60v60h-60z"
    assert paths["diagonal"] == "M0 0l540 540"
    assert {"window", "cage", "named"} < set(paths)
    assert [text.text for text in drawn.iterfind("text[@class='sum']")] == ["15", "4"]
