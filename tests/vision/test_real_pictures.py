"""The floors that the figures in docs/accuracy.md must not fall below."""

import json
from functools import cache

import pytest

from sudokulens import read
from tests.boards import digits


@cache
def labelled(folder):
    rows = map(json.loads, (folder / "labels.jsonl").read_text(encoding="utf-8").splitlines())
    return [(row, read(folder / row["file"])) for row in rows]


def fits(clues, solution):
    return len(clues) == len(solution) and all(
        c in (".", s) for c, s in zip(clues, solution, strict=True)
    )


def test_newspaper_photos(data):
    solved = [
        any(r.status == "solved" and r.givens == row["grids"][0]["givens"] for r in readings)
        for row, readings in labelled(data / "pictures" / "wicht-test")
    ]
    assert sum(solved) >= 39


def test_printed_photos_of_many_sources(data):
    exact = []
    for row, readings in labelled(data / "pictures" / "photos"):
        if not row["grids"]:
            assert readings == [], row["file"]
        if "handwriting" not in row["tags"]:
            exact += [any(r.givens == grid["givens"] for r in readings) for grid in row["grids"]]
    assert sum(exact) >= 0.9 * len(exact)


@pytest.mark.parametrize("name", ["wicht-test", "wicht-mixed-test", "photos", "screens"])
def test_no_wrong_answer_is_vouched_for(data, name):
    for row, readings in labelled(data / "pictures" / name):
        for reading in readings:
            # A full grid is a printed solution, which the labels may leave out.
            if reading.status == "solved" and "." in reading.givens:
                assert any(fits(g["givens"], reading.solution) for g in row["grids"]), row["file"]


@pytest.mark.parametrize(("name", "floor"), [("screens", 35), ("wicht-mixed-test", 35)])
def test_clues_are_told_from_entries(data, name, floor):
    exact = 0
    for row, readings in labelled(data / "pictures" / name):
        assert row["grids"] or not readings, row["file"]
        for grid in row["grids"] if "variant" not in row["tags"] else ():
            written = "".join(map(max, grid["givens"], grid.get("entries") or grid["givens"]))
            is_open = "roles-unlabelled" in row["tags"]
            exact += any(
                digits(r) == written and (is_open or r.givens == grid["givens"]) for r in readings
            )
    assert exact >= floor
