import os
from dataclasses import replace
from pathlib import Path

import pytest
from PIL import Image

import sudokulens
from sudokulens.cli.files.inputs import Task
from sudokulens.cli.outcome import Outcome
from sudokulens.cli.printing.report import print_boards
from sudokulens.solvers import engine
from tests.boards import EXAMPLE, PUZZLE, SECOND, SOLUTION, changed, digits, printed, with_solution
from tests.commands import process, records, run

KEYS = """size box symbols givens entries marks rules corners confidence corrected uncertain status
reason solution cause suggested_rules marks_are_clues number main printed_solution
own_grid_cut_off unsure_roles unsure_marks unsure_rules draft_rules
printed_as_numbers assumed_symbol rule_signs"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("in").mkdir()
    printed().save("in/a.png")
    printed(SECOND).save("in/b.JPG")
    Path("in/notes.txt").write_text("no picture")
    Path("in/._a.png").write_text("what macOS leaves on a USB stick")


def board_in(text):
    rows = [line for line in text.splitlines() if line.startswith(("│", "|"))]
    return "".join(symbol for symbol in "".join(rows) if symbol in ".123456789")


def test_version_names_the_solver(monkeypatch):
    assert ("native" in run("--version").stdout) == bool(engine.native)
    monkeypatch.setattr(engine, "native", None)
    assert run("--version").stdout == f"sudokulens {sudokulens.__version__} (Python solver)\n"


@pytest.mark.parametrize("source", [EXAMPLE, PUZZLE, PUZZLE.replace(".", "0")])
def test_solve_prints_the_board_and_read_the_line(source):
    solved, line = run("solve", source), run("read", source)
    assert (solved.exit_code, board_in(solved.stdout), solved.stderr) == (0, SOLUTION, "")
    assert (line.exit_code, line.stdout) == (0, PUZZLE + "\n")


@pytest.mark.parametrize("command", ["solve", "read"])
def test_json_has_every_key_and_agrees_with_the_library(command):
    picture, typed = records(run(command, "--json", "in/a.png", PUZZLE))
    grids = [reading.to_dict() for reading in sudokulens.read("in/a.png")]
    assert picture == {"source": "in/a.png", "error": None, "grids": grids}
    assert list(typed["grids"][0]) == list(grids[0]) == KEYS.split()
    assert typed["grids"][0] == grids[0] | {"corners": None, "confidence": None}


@pytest.mark.parametrize("jobs", [1, 2])
def test_folders_keep_their_order_and_spelling(jobs):
    found = records(run("read", "--json", "--jobs", jobs, *["./in/"] * 4))
    expected = [("./in/a.png", PUZZLE), ("./in/b.JPG", SECOND)] * 4
    assert [(r["source"], r["grids"][0]["givens"]) for r in found] == expected


def test_a_bad_input_gets_one_line_and_the_rest_run():
    Path("empty").mkdir()
    bad = ["20260101_120000_12345.jpg", "in/notes.txt", "empty", PUZZLE[:80], "", "a\nb\x1b[2J"]
    result = run("solve", "--json", *bad, "in/a.png")
    *failures, good = records(result)
    causes = ["no such file", "not a picture", "no pictures", "has 80", "is empty", "no such file"]
    for failure, cause in zip(failures, causes, strict=True):
        assert failure["grids"] == []
        assert cause in failure["error"]
    assert (result.exit_code, good["grids"][0]["status"]) == (2, "solved")
    assert len(result.stderr.splitlines()) == len(bad)
    assert "\x1b" not in result.stderr


def test_a_picture_without_a_sudoku_says_so_and_writes_nothing():
    Image.new("RGB", (300, 200), "white").save("blank.png")
    result = run("solve", "blank.png", "--json", "-o", "out.png")
    assert records(result) == [{"source": "blank.png", "error": None, "grids": []}]
    assert (result.exit_code, Path("out.png").exists()) == (1, False)
    assert "No Sudoku" in result.stderr


def test_an_unsolvable_puzzle_shows_its_clashes():
    result = run("solve", "11" + "0" * 79)
    assert result.exit_code == 1
    assert "1!1!" in result.stdout
    assert "r1c1 and r1c2" in result.stdout


def test_corrected_and_doubtful_cells_are_marked(capsys):
    change = {"cell": "r1c1", "seen": "1", "now": "7"}
    reading = replace(sudokulens.read("in/a.png")[0], corrected=[change], uncertain=["r1c3"])
    print_boards(Outcome(Task("[bold]a.png"), [reading]), False)
    output = capsys.readouterr().out
    assert output.startswith("[bold]a.png: solved")
    assert "7*1 9?" in output
    assert "r1c1 was seen as 1, and is 7" in output


def test_fix_mends_pictures_and_typed_lines():
    misprint = changed(PUZZLE, r1c1="3", r9c1="7")
    printed(misprint).save("misprint.png")
    result = run("read", "misprint.png", misprint, "--fix", "r1c1=7", "--fix", "r9c1=.")
    assert (result.exit_code, result.stdout.split()) == (0, [PUZZLE, PUZZLE])


def test_the_output_says_which_grid_was_taken():
    with_solution().save("two.png")
    assert "two.png, grid 2: --fix was applied" in run("read", "two.png", "--fix", "r1c1=1e").stderr
    assert run("solve", "two.png", "--grid", 2).stdout.startswith("two.png, grid 2: solved")
    assert run("read", "two.png", "--grid", 1).stdout == SOLUTION + "\n"


def test_no_correct_reaches_the_reader(monkeypatch):
    made, reader = [], sudokulens.Reader
    monkeypatch.setattr(sudokulens, "Reader", lambda **k: made.append(k) or reader(**k))
    run("solve", "in/a.png", "--no-correct")
    run("read", "in/a.png")
    assert [options["correct"] for options in made] == [False, True]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["in/a.png", "--fix", "r1c1"], "not a fix"),
        (["in/a.png", "--fix", "r10c1=1"], "not a cell"),
        (["in/a.png", "--grid", "2"], "no grid 2"),
        ([PUZZLE, "--grid", "2"], "no grid 2"),
        (["in/a.png", "--jobs", "0"], "--jobs"),
        (["in/a.png", "--debug", "in/notes.txt/x"], "can't be written"),
        (["in/a.png", "-o", "out.xyz"], "End the name"),
        (["in/a.png", "-o", ""], "is empty"),
        (["in/a.png", "-o", "in/notes.txt/out.png"], "can't be written"),
        (["in", "-o", "out.png"], "need a folder"),
        ([PUZZLE, "-o", "out.pdf"], "the command print"),
        (["in/a.png", "-o", "out.pdf"], "End the name"),
        (["in/a.png", "--page", "2"], "no page 2"),
        ([], "--paste"),
    ],
)
def test_wrong_calls(arguments, cause):
    result = run("solve", *arguments)
    assert result.exit_code == 2
    assert cause in result.stderr


@pytest.mark.parametrize("angle", [0, 90, 180])
def test_debug_saves_each_stage(angle):
    printed().rotate(angle).save("in/a.png")
    run("read", "in", "--debug", "stages")
    names = ["grid1-cells.csv", "grid1-cells.png", "grid1-flat.png", "outline.png"]
    assert sorted(path.name for path in Path("stages/b").iterdir()) == names
    assert Path("stages/a/grid1-cells.csv").read_text().splitlines()[1].startswith("r1c1,7,")


@pytest.mark.parametrize("name", ["é/数独 1.jpg", "out.PNG", "out.webp", "out.bmp", "out.tif"])
def test_the_drawn_picture_holds_the_answer(name):
    assert run("solve", "in/a.png", "-o", name).exit_code == 0
    assert digits(sudokulens.read(name)[0]) == SOLUTION


def test_several_inputs_go_to_a_folder_without_colliding():
    printed(SECOND).save("A.png")
    printed().save("c.gif")
    assert run("solve", "in", "A.png", PUZZLE, "c.gif", "-o", "out").exit_code == 0
    names = {"a.png", "b.JPG", "A-2.png", "typed.png", "c.jpg"}
    assert {path.name for path in Path("out").iterdir()} == names
    assert digits(sudokulens.read("out/A-2.png")[0]) == sudokulens.solve(SECOND).solution


@pytest.mark.parametrize("output", ["in/a.png", "in", "in/../in/a.png", "new/../in/", "link.png"])
def test_an_input_is_never_overwritten(output):
    os.link("in/a.png", "link.png")
    before = Path("in/a.png").read_bytes()
    result = run("solve", "in/a.png", "-o", output)
    assert (result.exit_code, Path("in/a.png").read_bytes()) == (2, before)
    assert "never overwritten" in " ".join(result.stderr.split())


def test_a_failed_write_leaves_the_old_file_and_still_gives_the_answer(monkeypatch):
    def fill_the_disk(self, path, *arguments, **options):
        Path(path).write_bytes(b"half")
        raise OSError(28, "No space left on device")

    Path("out.png").write_bytes(b"old")
    monkeypatch.setattr(Image.Image, "save", fill_the_disk)
    result = run("solve", "in/a.png", "-o", "out.png")
    assert (result.exit_code, Path("out.png").read_bytes()) == (2, b"old")
    assert sorted(path.name for path in Path().iterdir()) == ["in", "out.png"]
    assert "No space left" in result.stderr
    assert board_in(result.stdout) == SOLUTION


@pytest.mark.parametrize("encoding", ["ascii", "cp1252", "cp437"])
def test_output_survives_a_pipe_that_is_not_utf8(encoding):
    printed().save("数独.png")
    done = process("solve", "数独.png", "数.png", PYTHONIOENCODING=encoding)
    assert (done.returncode, board_in(done.stdout.decode(encoding))) == (2, SOLUTION)
    assert done.stderr.decode(encoding).splitlines() == ["\\u6570.png: There is no such file."]


def test_a_typed_puzzle_loads_no_picture_library():
    done = process("solve", PUZZLE, PYTHONPROFILEIMPORTTIME="1")
    loaded = {line.split("|")[-1].strip() for line in done.stderr.decode().splitlines()}
    assert "typer" in loaded
    assert not loaded & {"numpy", "cv2", "onnxruntime", "PIL"}
