import json

import pytest
from PIL import Image

from sudokulens.compare import solvers
from tests.boards import PUZZLE, SECOND, SOLUTION, changed, printed
from tests.commands import records, run

OURS = "--locator", "lattice"


def line(file, givens):
    return json.dumps({"file": file, "grids": [{"givens": givens}]})


@pytest.fixture
def folder(tmp_path):
    """One picture is as labelled, one shows another puzzle, and one shows nothing."""
    printed().save(tmp_path / "right.png")
    printed(SECOND).save(tmp_path / "other.png")
    Image.new("L", (300, 300), 255).save(tmp_path / "blank.png")
    lines = [line(f"{name}.png", PUZZLE) for name in ("right", "other", "blank")]
    (tmp_path / "labels.jsonl").write_text("\n".join(lines))
    return tmp_path


def test_misses_and_wrong_answers_are_counted(folder):
    [score] = records(run("compare", folder, *OURS, "--json"))
    right = 81 + sum(map(str.__eq__, PUZZLE, SECOND))
    assert score.pop("median_ms") > 0
    assert score == {
        "locator": "lattice", "recognizer": "network", "pictures": 3, "grids": 3, "found": 2,
        "exact": 1, "exact_uncorrected": 1, "cells": 243, "cells_right": right,
        "cells_right_uncorrected": right, "solved": 1, "silently_wrong": 1,
    }  # fmt: skip


def test_the_table_has_every_method_beside_ours(folder):
    result = run("compare", folder, "--limit", 1)
    rows = {row.split()[0]: row.split()[1:4] for row in result.stdout.splitlines() if row}
    assert result.exit_code == 0
    for name in ("lattice+network", "hough+network", "lattice+cdbn"):
        assert rows[name] == ["1", "1", "100.00%"]


def test_named_methods_are_crossed(folder):
    names = "--locator=contour", "--locator=Hough", "--recognizer=svm", "--recognizer=knn"
    scores = records(run("compare", folder, *names, "--limit", 1, "--json"))
    assert [f"{each['locator']}+{each['recognizer']}" for each in scores] == [
        "contour+svm", "contour+knn", "hough+svm", "hough+knn",
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("header", "separator", "newline"),
    [
        ("sonyEricsson t660i\n640x480:24 JPG\n", " ", "\n"),
        ("a\nb\n\n", "\t", "\r\n"),
        ("", ",", "\n"),
    ],
)
def test_wichts_data_set_is_read_as_published(tmp_path, header, separator, newline):
    printed().save(tmp_path / "image1.JPG")
    rows = [separator.join(PUZZLE[at : at + 9].replace(".", "0")) for at in range(0, 81, 9)]
    (tmp_path / "image1.dat").write_text(header + " \n".join(rows) + "\n\n", newline=newline)
    [score] = records(run("compare", tmp_path, *OURS, "--json"))
    assert (score["grids"], score["exact"], score["solved"]) == (1, 1, 1)


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("notes.txt", "", "no labels"),
        ("labels.jsonl", line("gone.png", PUZZLE), "missing: 'gone.png'"),
        ("labels.jsonl", "\n[1]", "Line 2"),
        ("labels.jsonl", line("a.png", PUZZLE[1:]), "80 cells"),
        ("a.dat", "phone\nsize\n1 2 3", "nine rows"),
        ("gone.dat", "000000000\n" * 9, "missing: 'gone.jpg'"),
    ],
)
def test_bad_labels_get_a_clear_error(tmp_path, name, text, message):
    printed().save(tmp_path / "a.png")
    (tmp_path / name).write_text(text)
    result = run("compare", tmp_path)
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr


def test_a_broken_picture_does_not_stop_the_others(folder):
    (folder / "other.png").write_text("no picture")
    result = run("compare", folder, *OURS, "--json")
    assert (result.exit_code, records(result)[0]["pictures"]) == (2, 2)
    assert "other.png" in result.stderr


def test_the_report_shows_missed_cells_and_keeps_names_as_text(tmp_path):
    printed().save(tmp_path / "a&lt.png")
    (tmp_path / "labels.jsonl").write_text(line("a&lt.png", changed(PUZZLE, r1c1="1")))
    run("compare", tmp_path, *OURS, "-o", tmp_path / "report.html")
    page = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert all(part in page for part in ("<svg", "r1c1", "data:image/", "a&amp;lt.png"))
    assert "a&lt.png" not in page


def test_debug_has_a_folder_for_each_picture_and_method(folder):
    run("compare", folder, "--locator", "contour", "--limit", 1, "--debug", folder / "seen")
    assert list((folder / "seen" / "right" / "contour+network").glob("*threshold.png"))


@pytest.fixture
def puzzles(tmp_path):
    (tmp_path / "list.txt").write_text(f"# Two\n{'.' * 5}{SOLUTION[5:]}\n{PUZZLE}\n")
    return tmp_path / "list.txt"


def test_solvers_are_timed_over_repeats(puzzles):
    report = puzzles.with_name("solvers.html")
    options = "--solver", "exact", "--solver", "hybrid", "--repeats", 3, "--json", "-o", report
    timings = records(run("compare", puzzles, *options))
    assert [(t["solver"], t["runs"], t["solved"]) for t in timings] == [
        ("exact", 6, 6), ("hybrid", 6, 6),
    ]  # fmt: skip
    assert all(t["quartiles_ms"][0] <= t["median_ms"] <= t["quartiles_ms"][1] for t in timings)
    assert "hybrid" in report.read_text(encoding="utf-8")


def test_a_solver_that_runs_out_has_no_median(puzzles):
    [timing] = records(
        run("compare", puzzles, "--solver", "backtracking", "--timeout", 0, "--json")
    )
    assert (timing["solved"], timing["median_ms"]) == (0, None)


def test_too_long_a_list_is_refused(puzzles, monkeypatch):
    monkeypatch.setattr(solvers, "MOST_PUZZLES", 1)
    assert "--limit" in run("compare", puzzles).stderr
    assert run("compare", puzzles, "--limit", 1).exit_code == 0


def test_options_for_the_other_kind_of_input_are_refused(puzzles):
    assert run("compare", puzzles, "--locator", "hough").exit_code == 2
    assert "list of puzzles" in run("compare", puzzles.parent, "--solver", "hybrid").stderr
