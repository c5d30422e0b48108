"""Text files and standard input, through the commands."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import sudokulens
from sudokulens.puzzle.formats import streams
from sudokulens.solvers import engine
from tests.boards import PUZZLE, SECOND, SOLUTION, changed, printed
from tests.commands import records, run

OPEN = changed(PUZZLE, r1c1=".")
LINES = ["My puzzles", PUZZLE, "", OPEN, PUZZLE[:80], "11" + "0" * 79, "..31..4..4..13..", PUZZLE]
ANSWERS = [SOLUTION, "multiple", "error", "unsolvable", "4231314224131324", SOLUTION]
COMMAND = [sys.executable, "-m", "sudokulens"]
needs_posix = pytest.mark.skipif(os.name != "posix", reason="needs signals and pseudo-terminals")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("list").write_text("\n".join(LINES))
    Path("one.sdm").write_text(PUZZLE)


@pytest.mark.parametrize("jobs", [1, 3])
@pytest.mark.parametrize("native", [engine.native, None], ids=["as built", "Python"])
def test_an_answer_a_line_and_in_order(jobs, native, monkeypatch):
    monkeypatch.setattr(engine, "native", native)
    monkeypatch.setattr(streams, "_BLOCK", 200)
    result = run("solve", "list", "one.sdm", "-", "--jobs", jobs, input="\n".join(LINES))
    assert (result.exit_code, result.stdout.split()) == (2, [*ANSWERS, SOLUTION, *ANSWERS])
    assert result.stderr.splitlines()[:2] == [
        "list, line 5: A 9x9 puzzle has 81 cells, and this has 80.",
        "list, line 6: The clue 1 is repeated in row 1, at r1c1 and r1c2.",
    ]


def test_exit_statuses():
    assert [run("solve", "-", input=line).exit_code for line in (PUZZLE, OPEN, "")] == [0, 1, 2]


def test_json_has_an_object_a_puzzle():
    found = records(run("solve", "list", "--json"))
    assert [record["line"] for record in found] == [2, 4, 5, 6, 7, 8]
    assert (found[0]["source"], found[0]["grids"][0]["solution"]) == ("list", SOLUTION)
    assert (found[2]["grids"], "has 80" in found[2]["error"]) == ([], True)


def test_counting():
    empty = "." * 16
    assert run("solve", "-", "--count", 1000, input=empty).stdout == "288\n"
    assert run("solve", "list", "--count", 1).stdout.split() == ["1", "1", "error", "0", "1", "1"]
    assert "Solutions: 288." in run("solve", empty, "--count", 1000).stdout
    assert "Solutions: 50 or more." in run("solve", "." * 81, "--count", 50).stdout
    assert records(run("solve", PUZZLE, "--count", 5, "--json"))[0]["grids"][0]["count"] == 1


def test_a_spent_budget_is_said(monkeypatch):
    monkeypatch.setattr(engine, "_NATIVE_GUESSES_TIMES_CELLS", 256)
    monkeypatch.setattr(engine, "_PYTHON_GUESSES_TIMES_CELLS", 256)
    result = run("solve", "-", input="1" + "." * 255)
    assert (result.exit_code, result.stdout) == (1, "timeout\n")
    assert "line 1: The search spent its budget" in result.stderr


def test_grid_and_fix_choose_among_the_puzzles():
    assert run("solve", "list", "--grid", 2, "--fix", "r1c1=7").stdout == SOLUTION + "\n"
    assert "add --grid" in run("solve", "list", "--fix", "r1c1=7").stderr
    assert "no grid 7" in run("solve", "list", "--grid", 7).stderr
    assert "not a cell" in run("solve", "one.sdm", "--fix", "r10c1=7").stderr


def test_check_takes_the_entries_from_a_file():
    Path("game.sdk").write_text(run("read", PUZZLE, "--fix", "r1c2=8e", "--format", "sdk").stdout)
    assert records(run("check", "game.sdk", "--json"))[0]["grids"][0]["mistakes"] == ["r1c2"]


def test_a_folder_gives_its_puzzle_files_and_passes_over_other_text():
    Path("notes.txt").write_text("Buy milk")
    printed(SECOND).save("two.png")
    result = run("read", ".")
    assert (result.exit_code, result.stdout.split()) == (0, [PUZZLE, SECOND])


@pytest.mark.parametrize("kind", ["png", "pdf"])
def test_a_picture_on_standard_input(kind):
    printed().save(f"a.{kind}")
    assert run("read", "-", input=Path(f"a.{kind}").read_bytes()).stdout == PUZZLE + "\n"


def test_utf16_is_read():
    Path("wide.txt").write_text(PUZZLE, encoding="utf-16")
    assert run("solve", "wide.txt").stdout == SOLUTION + "\n"


def test_the_library_reads_text_files():
    assert sudokulens.read("one.sdm")[0].solution == SOLUTION
    assert sudokulens.Reader().read("list", grid=2, fix=["r1c1=7"])[0].givens == PUZZLE
    with pytest.raises(sudokulens.InputError, match="Line 5: A 9x9"):
        sudokulens.read(Path("list").read_bytes())


def test_answers_come_while_the_input_is_still_open():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([*COMMAND, "solve", "-"], **pipes) as process:
        for _ in range(2):
            print(PUZZLE, file=process.stdin, flush=True)
            assert process.stdout.readline() == SOLUTION + "\n"


@needs_posix
@pytest.mark.parametrize("jobs", ["1", "2"])
@pytest.mark.parametrize("endless", ["." * 81, "." * 256])
def test_ctrl_c_stops_an_endless_count(jobs, endless):
    Path("endless").write_text("\n\n".join([PUZZLE, *[endless] * 9]))
    command = [*COMMAND, "solve", "endless", "--count", str(10**15), "--jobs", jobs]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        try:
            assert process.stdout.readline() == b"1\n"
            with pytest.raises(subprocess.TimeoutExpired):
                process.wait(0.3)
            process.send_signal(signal.SIGINT)
            assert (process.wait(60), process.stderr.read()) == (130, b"")
        finally:
            process.kill()


def on_a_terminal(stream, *arguments):
    ours, theirs = os.openpty()
    streams = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL} | {stream: theirs}
    subprocess.run([*COMMAND, *arguments], env=os.environ | {"TERM": "xterm"}, **streams)
    shown = os.read(ours, 10_000).decode()
    for end in (ours, theirs):
        os.close(end)
    return shown


@needs_posix
def test_a_terminal_gets_a_board_for_one_puzzle_and_a_bar_for_a_list():
    assert "one.sdm, line 1: solved" in on_a_terminal("stdout", "solve", "one.sdm")
    assert on_a_terminal("stdout", "solve", "list").split() == ANSWERS
    assert "6 puzzles" in on_a_terminal("stderr", "solve", "list")
