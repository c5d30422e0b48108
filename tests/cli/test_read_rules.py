"""What the commands say of rules that were read from a picture, and how they are mended."""

import json
import re
from pathlib import Path
from unittest.mock import Mock

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sudokulens import InputError, Profile, Reader, read
from sudokulens.cli.commands import review
from sudokulens.puzzle.fixes import EdgeFix, SumFix, parse_fixes, parse_rule_fixes
from sudokulens.vision.network import OnnxNetwork
from tests import made_up_rules as made_up
from tests.boards import PUZZLE, SOLUTION, changed, printed
from tests.commands import records, run
from tests.made_up_rules import EMPTY, killer, seen, show_everywhere
from tests.web.test_api import client_of

MENDED = ["--fix", "r1c1=8s", "--fix", "r1c3=9s"]
WRONG_ENTRY = {"board": changed(EMPTY, r5c5="1"), "pen": {"r5c5": 1}}


@pytest.fixture(autouse=True)
def picture(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    printed().save("a.png")


@pytest.fixture(scope="module")
def reader():
    return Reader()


def test_an_ordinary_picture_loads_neither_network_for_rules():
    loaded = []
    reader = Reader(load_network=lambda path, n: loaded.append(path.stem) or OnnxNetwork(path, n))
    assert [reading.solution for reading in reader.read("a.png")] == [SOLUTION]
    assert "board" in loaded
    assert {"rules", "sums"}.isdisjoint(loaded)


@pytest.mark.parametrize("command", ["solve", "check", "hint", "explain"])
def test_doubtful_sums_come_with_their_fixes_and_no_entry_is_blamed(command, monkeypatch):
    show_everywhere(monkeypatch, made_up.swapped_sums(), **WRONG_ENTRY)
    doubted = run(command, "a.png")
    assert doubted.exit_code == 1
    assert "r1c1=9s if r1c1 shows the sum 9" in doubted.stdout
    assert "!" not in doubted.stdout
    [[grid]] = [each["grids"] for each in records(run(command, "--json", "a.png"))]
    assert (grid["cause"], grid.get("mistakes", [])) == ("doubtful_rules", [])
    [[grid]] = [each["grids"] for each in records(run(command, "--json", "a.png", *MENDED))]
    assert (grid["status"], grid["rules"]) == ("solved", killer().to_json())
    assert command == "solve" or grid["mistakes"] == ["r5c5"]


def test_both_fixes_that_an_edge_is_shown_with_can_be_given(monkeypatch):
    show_everywhere(monkeypatch, seen(killer(), {("r1c1", "r1c2"): 0.3}))
    [line] = [line for line in run("solve", "a.png").stdout.splitlines() if "=cage" in line]
    fixes = re.findall(r"\S+=cage", line)
    assert fixes == ["r1c1+r1c2=cage", "r1c1/r1c2=cage"]
    [joined], [parted] = (Reader().read("a.png", fix=fix) for fix in fixes)
    assert (joined.solution, joined.unsure_rules) == (SOLUTION, [])
    assert ["r1c1", "r1c2"] not in [
        c["cells"] for c in (parted.draft_rules or parted.rules)["cages"]
    ]


def test_a_draft_is_shown_and_reads_back_only_once_it_is_mended(monkeypatch):
    show_everywhere(monkeypatch, made_up.impossible_sums())
    shown = run("solve", "a.png").stdout
    assert re.search(r"18\W+40", shown)
    assert "r1c3=40s if" in shown
    [[grid]] = [each["grids"] for each in records(run("read", "--json", "a.png"))]
    assert "read with doubts" in run("solve", json.dumps(grid)).stderr
    del grid["status"]
    assert "The 18 cage at r1c1" in run("solve", json.dumps(grid)).stderr
    for cage, total in zip(grid["draft_rules"]["cages"], (8, 9), strict=False):
        cage["sum"] = total
    assert read(json.dumps(grid).encode())[0].solution == SOLUTION


def test_a_draft_of_regions_is_never_solved_by_the_boxes(monkeypatch):
    show_everywhere(monkeypatch, made_up.broken_jigsaw(), board=PUZZLE)
    [reading] = read("a.png")
    assert "jigsaw's regions" in str(reading)
    grid = {key: value for key, value in reading.to_dict().items() if key != "status"}
    assert "Each region must have 9 cells" in run("solve", json.dumps(grid)).stderr
    [answer] = client_of().post("/api/solve", json=grid).json()["grids"]
    assert (answer["status"], answer["solution"]) == ("uncertain", None)
    assert (answer["draft_rules"], answer["unsure_rules"]) == (
        grid["draft_rules"],
        grid["unsure_rules"],
    )


def test_a_review_takes_fixes_of_rules(monkeypatch):
    show_everywhere(monkeypatch, made_up.swapped_sums())
    replies = iter(["r1c1 = 8s, r1c1 / r3c3 = cage", "r1c1 = 8s r1c3=9s r1c1 + r1c2 = cage", ""])
    monkeypatch.setattr(review, "_ask", lambda _prompt: next(replies))
    monkeypatch.setattr(review, "sys", Mock())  # Its streams are then terminals.
    result = run("solve", "a.png", "--review")
    assert result.exit_code == 0
    for words in ("r1c1=9s if", "r1c1 and r3c3 don't share an edge", "a.png: solved"):
        assert words in result.stdout


@pytest.mark.parametrize(
    ("fix", "complaint"),
    [
        ("r1c1=1000s", "is not a fix"),
        ("r1c1=-5s", "is not a fix"),
        ("r1c1/r1c2", "is not a fix"),
        ("r1c1/r1c2=box", "is not a fix"),
        ("r1c1+r1c2+r1c3=cage", "is not a fix"),
        ("r1c1=0s", "from 1 to 99"),
        ("r1c1=100s", "from 1 to 99"),
        ("r10c1=5s", "is not a cell"),
        ("r1c9/r1c10=cage", "is not a cell"),
        (f"r{'9' * 5000}c1=5s", "is not a cell"),
        ("r1c1/r1c1=cage", "don't share an edge"),
        ("r1c9+r2c1=region", "don't share an edge"),
    ],
    ids=lambda text: text[:20],
)
def test_a_bad_fix_is_refused(fix, complaint, reader, monkeypatch):
    show_everywhere(monkeypatch, seen(killer()))
    with pytest.raises(InputError, match=complaint):
        reader.read("a.png", fix=fix)


@pytest.mark.parametrize("source", ["a.png", PUZZLE])
def test_a_fix_of_rules_is_never_passed_over(source):
    result = run("solve", source, "--fix", "r1c1=8s")
    assert (result.exit_code, "sum" in result.stderr) == (2, True)


def test_fixes_take_any_case_and_spaces():
    texts = ["R2C4 = 15 S", "r2c4=.s", "r2c5 / r2c4=Cage", "r2c4=5"]
    edge = EdgeFix(("r2c5", "r2c4"), "cage", True)
    assert parse_rule_fixes(texts) == [SumFix("r2c4", 15), SumFix("r2c4", None), edge]
    assert list(map(str, parse_fixes(texts))) == ["r2c4=5"]


@given(st.lists(st.sampled_from([*"=/+.s5e ", "r1c1", "r1c2", "cage", "region"])).map("".join))
def test_a_text_is_one_kind_of_fix_or_is_refused(text):
    try:
        fixes = parse_fixes(text) + parse_rule_fixes(text)
    except InputError:
        assert parse_rule_fixes(text) == []
    else:
        assert len(fixes) == 1


def test_no_sum_is_learnt_as_a_digit(monkeypatch):
    show_everywhere(monkeypatch, seen(killer()))
    assert Profile().learn("a.png", fix=["r1c1=7e", "r1c2=1e"]).cells == 1
    for fix, complaint in (("r1c1=7e", "shows a sum"), ("r1c1=8s", "not sums or edges")):
        with pytest.raises(InputError, match=complaint):
            Profile().learn("a.png", fix=fix)


@pytest.mark.parametrize(
    ("label", "counts"),
    [
        ({"givens": EMPTY, "rules": killer().to_json()}, [1, 1, 0]),
        ({"givens": EMPTY, "rules": {"cages": [{"sum": 1, "cells": ["r1c1"]}]}}, [1, 0, 1]),
        ({"givens": None}, [0, 0, 0]),
    ],
    ids=["its rules", "other rules", "unlabelled rules"],
)
def test_compare_judges_an_answer_by_the_labelled_rules(label, counts, monkeypatch):
    show_everywhere(monkeypatch, seen(killer()))
    line = {"file": "a.png", "tags": ["variant"], "grids": [label]}
    Path("labels.jsonl").write_text(json.dumps(line))
    result = run("compare", ".", "--locator", "lattice", "--json")
    [score] = records(result)
    assert [score[key] for key in ("grids", "solved", "silently_wrong")] == counts
