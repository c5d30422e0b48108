"""A profile's file survives what befalls it."""

import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import PureWindowsPath

import pytest

from sudokulens import InputError, Profile, Reader
from sudokulens.learning.store import Store, TaughtCell, sqlite_uri
from tests.boards import EXAMPLE, PUZZLE, SOLUTION
from tests.commands import run

CELL = TaughtCell("r1c1", "7", "entry", "1", 20.0, b"crop")
WRITER = """
import os, sys
from sudokulens.learning.store import TaughtCell, Store
store, cell = Store("default"), TaughtCell("r1c1", "7", "entry", "1", 20.0, bytes(50_000))
"""


@pytest.mark.parametrize(
    "name", ["", ".", "..", "../a", "a/b", "a\\b", "C:a", "a\0", "a\n", "a" * 41]
)
def test_a_name_cannot_leave_the_folder(name):
    with pytest.raises(InputError, match="no profile's name"):
        Profile(name)


@pytest.mark.parametrize("name", ["Zoë", "con", "Mary-Ann O'Neil", "祖母"])
def test_ordinary_names(home, name):
    Store(name).add("a\udcff.png", "board", [CELL])
    assert len(Profile(name.upper()).lessons()) == 1
    assert Store(name).path.parent == home / "profiles"


def test_processes_that_teach_at_once_lose_nothing():
    code = WRITER + "for n in range(15): store.add(sys.argv[1], f'{sys.argv[1]} {n}', [cell] * 3)"
    processes = [subprocess.Popen([sys.executable, "-c", code, name]) for name in "abc"]
    assert [process.wait() for process in processes] == [0, 0, 0]
    assert [lesson.cells for lesson in Profile().lessons()] == [3] * 45


def test_a_process_killed_in_mid_write_loses_no_finished_lesson():
    code = """
store.add("finished", "a", [cell])
with store._writing() as database:
    database.execute("INSERT INTO lessons VALUES (2, 'token', 'time', 'unfinished', 'b')")
    database.executemany("INSERT INTO cells VALUES (2, ?, ?, ?, ?, ?, ?)", [cell] * 200)
    os._exit(9)
"""
    assert subprocess.run([sys.executable, "-c", WRITER + code], check=False).returncode == 9
    assert Store("default").path.stat().st_size > 5_000_000
    assert [lesson.source for lesson in Profile().lessons()] == ["finished"]
    assert Store("default").add("next", "c", [CELL]).number == 2


def execute(path, statement):
    with closing(sqlite3.connect(path)) as database, database:
        database.execute(statement)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path: path.write_bytes(b"no database" * 99), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:20_000]), "damaged"),
        (lambda path: execute(path, "PRAGMA user_version = 0"), "damaged"),
        (lambda path: execute(path, "PRAGMA user_version = 2"), "newer"),
        (lambda path: execute(path, "DROP TABLE cells"), "can't be used"),
    ],
)
def test_a_bad_store_is_reported_and_left_as_it_is(spoil, cause):
    Profile().learn(EXAMPLE, PUZZLE)
    path = Store("default").path
    spoil(path)
    before = path.read_bytes()
    with pytest.warns(RuntimeWarning, match=cause):
        assert Reader(profile="default").read(EXAMPLE)[0].solution == SOLUTION
    solved = run("solve", EXAMPLE)
    assert (solved.exit_code, cause in solved.stderr) == (0, True)
    for arguments in ([EXAMPLE, "--givens", PUZZLE], ["--undo"], ["--list"]):
        result = run("learn", *arguments)
        assert (result.exit_code, cause in result.stderr) == (2, True)
    assert path.read_bytes() == before


def test_a_broken_crop_is_reported():
    Store("default").add("a.png", "board", [CELL])
    with pytest.warns(RuntimeWarning, match="picture is broken"):
        Reader(profile="default")


def test_a_windows_share_is_no_host_in_the_uri():
    assert sqlite_uri(PureWindowsPath(r"\\nas\home\a b.sqlite")) == "file:////nas/home/a%20b.sqlite"
    assert sqlite_uri(PureWindowsPath(r"C:\Users\a.sqlite")) == "file:///C:/Users/a.sqlite"


@pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX path")
def test_sqlite_opens_a_folder_with_two_slashes_and_a_uris_own_signs(tmp_path, monkeypatch):
    monkeypatch.setenv("SUDOKULENS_HOME", f"/{tmp_path}/50%41 é?#")
    store = Store("default")
    store.add("a picture", "board", [CELL])
    assert (store.path.is_file(), store.counts()) == (True, {"7": 1})
