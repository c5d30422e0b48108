"""Lessons, and what the reader gains from them."""

import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing, suppress
from pathlib import Path

import numpy as np
import pytest

from sudokulens import InputError, Profile, Reader, read
from sudokulens.learning import personal
from sudokulens.learning.heads import HANDWRITING_HEAD, fit_head
from sudokulens.learning.store import Store
from tests.boards import EXAMPLE, PUZZLE, SECOND, SOLUTION, digits, with_solution
from tests.commands import records, run
from tests.films import sheet
from tests.hands import ENTRIES, handwritten
from training.synthetic.film import Pose, film

SEVENS = [f"r{cell // 9 + 1}c{cell % 9 + 1}" for cell, entry in enumerate(ENTRIES) if entry == "7"]


def misread(reader, seeds=(11, 12, 13, 14)):
    """Of the entries of other boards in the same hand."""
    boards = [digits(reader.read(handwritten(seed))[0]) for seed in seeds]
    return sum(a != b != "." for board in boards for a, b in zip(board, ENTRIES, strict=True))


def teach(name="default", seeds=(1, 2)):
    return [Profile(name).learn(handwritten(seed), PUZZLE, ENTRIES) for seed in seeds]


def test_mirrored_sevens_are_learnt_and_print_is_read_as_before():
    assert misread(Reader()) >= 2 * len(SEVENS)
    teach("Ann")
    assert misread(Reader(profile="ann")) == 0
    assert Reader(profile="ann").read(EXAMPLE)[0].solution == SOLUTION
    assert misread(Reader(profile="bob")) == misread(Reader()) > 0


def test_corrections_alone_teach():
    for seed in (1, 2):
        lesson = Profile().learn(handwritten(seed), fix=[f"{name}=7e" for name in SEVENS])
    assert lesson.cells == len(SEVENS)
    assert misread(Reader(profile="default")) < misread(Reader()) / 2


def test_a_covered_cell_is_not_learnt():
    [shot] = film([sheet()], lambda _: Pose(finger=(0.2, 0.1)), 1, (480, 400))
    assert Profile().learn(shot.pixels, fix=["r8c7=6", "r1c1=7"]).cells == 1


def test_without_entries_only_the_clues_are_taught():
    assert Profile().learn(handwritten(1), PUZZLE).cells == len(PUZZLE.replace(".", ""))


@pytest.mark.parametrize("is_alone", [False, True])
def test_one_mistaken_label_spoils_no_digit(is_alone):
    cell = ENTRIES.index("2")
    teach(seeds=() if is_alone else (1, 2))
    Profile().learn(handwritten(3), fix=[f"r{cell // 9 + 1}c{cell % 9 + 1}=4e"])
    board = digits(Reader(profile="default").read(handwritten(11))[0])
    assert {a for a, b in zip(board, ENTRIES, strict=True) if b == "2"} == {"2"}


def test_a_head_adds_nothing_where_the_network_was_right():
    features, labels = np.eye(4)[[0, 1, 2, 3] * 5], np.array([0, 1, 2, 3] * 5)
    assert not len(
        fit_head(HANDWRITING_HEAD, features, np.ones(len(labels)), 40 * features, labels).examples
    )


def test_corrected_handwriting_changes_nothing_in_print():
    features, labels = np.eye(4, dtype=np.float32)[[0, 0, 1, 2]], np.array([3, 3, 1, 2])
    head = fit_head(HANDWRITING_HEAD, features, np.ones(4), 3 * features, labels)
    written, in_print = head.logits(features[:2], by_hand=np.array([4.0, -9.0]))
    assert written[3] - written[0] > 3
    assert np.abs(in_print).max() < 0.01


def test_teaching_again_replaces_a_label_and_undo_brings_it_back():
    profile, store = Profile(), Store("default")
    profile.learn(handwritten(1), fix=["r1c2=1e"])
    second = profile.learn(handwritten(1), fix=["r1c2=7e"])
    assert (store.counts(), [cell.label for cell in store.sample(9, 9)]) == ({"7": 1}, ["7"])
    assert (profile.undo(), store.counts()) == (second, {"1": 1})
    assert (profile.undo().number, profile.undo(), profile.lessons()) == (1, None, [])


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ((SECOND, None), "givens disagree"),
        ((PUZZLE, ENTRIES.translate(str.maketrans("1247", "3568"))), "entries disagree"),
        ((PUZZLE, "." * 81), "entries disagree"),
        (("1234" + "." * 12, None), "don't fit this 9x9"),
        ((None, None), "nothing to learn"),
        ((None, ENTRIES), "need the givens"),
    ],
)
def test_a_wrong_lesson_is_refused_and_stores_nothing(home, lines, cause):
    with pytest.raises(InputError, match=cause):
        Profile().learn(handwritten(1), *lines)
    assert not list(home.iterdir())


def test_the_fit_is_kept_until_the_lessons_or_the_models_change(monkeypatch):
    fits, fitted = [], personal._fitted
    monkeypatch.setattr(personal, "_fitted", lambda *given: fits.append(1) or fitted(*given))
    changes = (
        lambda: teach(seeds=[1]),
        lambda: teach(seeds=[2]),
        Profile().undo,
        lambda: Store("default").cache.write_bytes(b"PK\x03\x04 broken"),
        lambda: monkeypatch.setattr(personal.NetworkRecognizer, "version", "another"),
    )
    for count, change in enumerate(changes, 1):
        change()
        Reader(profile="default"), Reader(profile="default")
        assert len(fits) == count


def test_the_commands(tmp_path, home):
    for seed in (1, 2, 11):
        handwritten(seed).save(tmp_path / f"{seed}.png")

    def entries(*options):
        return records(run("read", tmp_path / "11.png", "--json", *options))[0]["grids"][0][
            "entries"
        ]

    assert entries() != ENTRIES
    assert not list(home.iterdir())
    for seed in (1, 2):
        result = run("learn", tmp_path / f"{seed}.png", "--givens", PUZZLE, "--entries", ENTRIES)
        assert (result.exit_code, f"lesson {seed}: 81 cells" in result.stdout) == (0, True)
    assert entries() == ENTRIES != entries("--no-personal") == entries("--profile", "bob")
    assert "no profile 'bob'" in run("read", EXAMPLE, "--profile", "bob").stderr
    assert read(tmp_path / "11.png")[0].entries != ENTRIES
    assert "2.png" in run("learn", "--list").stdout
    assert "Took back lesson 2" in run("learn", "--undo").stdout
    [listed] = records(run("learn", "--list", "--json"))
    assert [lesson["source"] for lesson in listed["lessons"]] == ["1.png"]
    assert "Erased" in run("learn", "--forget").stdout
    assert not list((home / "profiles").iterdir())


@pytest.mark.parametrize(
    "arguments",
    [
        ["learn"],
        ["learn", EXAMPLE],
        ["learn", "--list", "--undo"],
        ["learn", PUZZLE, "--givens", PUZZLE],
        ["learn", "missing.png", "--givens", PUZZLE],
        ["learn", EXAMPLE, "--givens", SECOND],
        ["solve", EXAMPLE, "--profile", "../up"],
        ["solve", EXAMPLE, "--review"],
    ],
)
def test_wrong_calls_exit_2(home, arguments):
    assert (run(*arguments).exit_code, list(home.iterdir())) == (2, [])


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
@pytest.mark.parametrize(("answer", "cells"), [("c", [2]), ("w", [81]), ("", [])])
def test_review(tmp_path, answer, cells):
    import pty

    handwritten(1).save(tmp_path / "board.png")
    ours, theirs = pty.openpty()
    command = [sys.executable, "-m", "sudokulens", "solve", tmp_path / "board.png", "--review"]
    with subprocess.Popen(command, stdin=theirs, stdout=theirs, stderr=theirs) as process:
        os.close(theirs)
        os.write(ours, f"nonsense\n{SEVENS[0]} = 7e, {SEVENS[1]}=7e\n\n{answer}\n".encode())
        shown = b""
        with suppress(OSError), os.fdopen(ours, "rb", 0) as terminal:
            while piece := terminal.read(4096):
                shown += piece
    assert process.returncode == 0
    assert shown.index(b"is not a fix") < shown.index(b": solved") < shown.index(b"Learn from")
    assert [lesson.cells for lesson in Profile().lessons()] == cells


def test_one_of_several_grids_must_be_named():
    with pytest.raises(InputError, match="2 grids"):
        Profile().learn(with_solution(), SECOND)
    assert Profile().learn(with_solution(), SECOND, grid=2).corrections == 0


def test_fixes_against_many_clear_clues_are_refused():
    with pytest.raises(InputError, match="fixes disagree"):
        Profile().learn(EXAMPLE, fix=[f"r2c{column}=9c" for column in range(1, 10)])
    assert not Profile().exists


def test_forgetting_spares_a_newer_store_but_not_a_damaged_one(home):
    teach(seeds=[1])
    path = Store("default").path
    with closing(sqlite3.connect(path)) as database:
        database.execute("PRAGMA user_version = 99")
    assert ("newer" in run("learn", "--forget").stderr, path.exists()) == (True, True)
    path.write_bytes(b"rubbish" * 99)
    assert (run("learn", "--forget").exit_code, path.exists()) == (0, False)


def test_a_version_1_store_opens_whole(home):
    (home / "profiles").mkdir()
    stored = Path(__file__).parent.parent / "fixtures" / "profile-version-1.sqlite"
    shutil.copy(stored, home / "profiles")
    lessons = Profile("version-1").lessons()
    assert [(each.number, each.cells) for each in lessons] == [
        (1, len(SEVENS)),
        (2, len(SEVENS) + 2),
    ]
    assert Store("version-1").counts() == {"": 1, "7": 2 * len(SEVENS) + 1}
    assert misread(Reader(profile="version-1")) < misread(Reader()) / 2
    assert teach("version-1", [3])[0].number == 3
