"""Rules through the web API, and the page's houses against the core's."""

import json
import shutil
import subprocess
from itertools import product

import pytest

from sudokulens import Puzzle
from tests.boards import ROOT, SOLUTION, changed
from tests.web.test_api import client_of, upload
from tests.web.variants import CAGES, KILLER, dug

EMPTY = "." * 81
LAYOUTS = """
import { readFileSync } from "node:fs";
import { layoutOf } from "./src/sudokulens/web/static/js/game/rules.js";
const describe = ({ groups, peers }) => [groups.map(({ name, cells }) => [name, cells]), peers];
console.log(JSON.stringify(JSON.parse(readFileSync(0)).map(layoutOf).map(describe)));
"""


def ask(question, board, **more):
    return client_of().post(f"/api/{question}", json=board | more).json()


@pytest.mark.skipif(not shutil.which("node"), reason="needs Node.js")
def test_the_page_has_the_cores_houses_cages_names_and_peers():
    cages = [{"sum": 5, "cells": ["r2c3", "r3c2"]}, {"sum": None, "cells": ["r1c1", "r4c4"]}]
    added = {"diagonals": ["main", "anti"], "windows": True, "cages": cages}
    shapes = [(16, (2, 2)), (36, (2, 3)), (36, (3, 2)), (144, (3, 4)), (256, (4, 4)), (369, None)]
    puzzles = [
        Puzzle("." * count, box=box, rules=rules)
        for (count, box), rules in product([*shapes, (81, None)], [None, added])
    ]
    puzzles.append(Puzzle("." * 16, rules={"regions": "AAABCABBCCDBCDDD", "diagonals": ["anti"]}))
    grids = [{k: getattr(p, k) for k in ("size", "box", "givens", "rules")} for p in puzzles]
    command = ["node", "--input-type=module", "--eval", LAYOUTS]
    printed = subprocess.check_output(command, input=json.dumps(grids), text=True, cwd=ROOT)
    for puzzle, (groups, peers) in zip(puzzles, json.loads(printed), strict=True):
        rules = puzzle.all_rules
        assert dict(groups) == {rules.name_of(group): list(group.cells) for group in rules.groups}
        assert [tuple(sorted(each)) for each in peers] == list(rules.peers)


def test_every_question_is_answered_under_the_rules():
    assert ask("solve", KILLER)["grids"][0]["solution"] == SOLUTION
    assert ask("check", KILLER, entries=changed(EMPTY, r1c2="9"))["grids"][0]["mistakes"] == [
        "r1c2"
    ]
    assert ask("hint", KILLER)["grids"][0]["hint"]["units"]
    clues, solution = dug(369)
    [samurai] = ask("solve", {"givens": clues, "confidence": [1.0] * 369})["grids"]
    assert ask("solve", samurai)["grids"][0]["solution"] == solution
    assert "'thermo'" in ask("solve", KILLER, rules={"thermo": [1]})["error"]


@pytest.mark.parametrize(
    ("entries", "uncertain", "left"),
    [
        ({}, [], ["19", "28", "37", "46"]),
        ({"r1c2": "2"}, [], ["28"]),
        ({"r1c2": "2"}, ["r1c2"], ["19", "28", "37", "46"]),
        ({"r1c9": "4", "r9c2": "1"}, [], ["19", "28", "37"]),
        ({"r8c2": "9", "r9c2": "1"}, [], ["28", "37", "46"]),  # Both would have to be in r1c3.
        ({"r1c2": "5"}, [], []),
    ],
)
def test_a_cages_combinations_rest_on_the_digits_in_sight(entries, uncertain, left):
    report = ask("rules", KILLER, entries=changed(EMPTY, **entries), uncertain=uncertain)
    assert (report["fault"], report["combinations"]["the 10 cage at r1c2"]) == (None, left)


def test_a_fault_in_the_rules_is_named():
    overlapping = {"cages": [*CAGES, {"sum": 3, "cells": ["r1c3", "r1c4"]}]}
    assert "Two cages overlap: r1c3" in ask("rules", KILLER, rules=overlapping)["fault"]
    assert "81 cells" in ask("rules", KILLER, givens="1")["error"]


@pytest.mark.parametrize("question", ["solve", "check", "hint", "explain"])
def test_suggested_rules_come_ready_to_use_and_name_no_option(question):
    clues, solution = dug(81, "diagonal")
    [grid] = ask(question, {"givens": clues})["grids"]
    assert "both diagonals" in grid["reason"]
    assert "--rules" not in json.dumps(grid)
    [settled] = ask("solve", {"givens": clues, "rules": grid["suggestion"]["rules"]})["grids"]
    assert settled["solution"] == solution


def test_a_refusal_of_other_rules_names_no_option():
    file = {"size": 9, "grid": [[{}] * 9] * 9, "thermometer": [{"lines": [["R1C2", "R1C1"]]}]}
    error = upload(client_of(), "read", json.dumps(file)).json()["error"]
    assert ("thermometer" in error, "--rules" in error) == (True, False)
