import subprocess
import sys
from itertools import product
from random import Random

import numpy as np
import pytest
from PIL import Image

import sudokulens
from sudokulens.puzzle.shape import shape_of
from sudokulens.solvers.textbook.methods import SOLVERS
from sudokulens.vision.methods import LOCATORS, RECOGNIZERS
from sudokulens.vision.textbook.classifier import MODELS
from sudokulens.vision.textbook.skeleton import thinned
from tests.boards import PUZZLE, SOLUTION, changed, printed
from tests.commands import records, run

STOCHASTIC = ["annealing", "genetic", "hybrid"]
EASY = "".join("." if cell % 5 in (0, 3) else digit for cell, digit in enumerate(SOLUTION))
NO_SOLUTION = changed(PUZZLE, r1c2="5")


@pytest.mark.parametrize(("locator", "recognizer"), list(product(LOCATORS, RECOGNIZERS)))
def test_any_locator_goes_with_any_recognizer(locator, recognizer):
    [reading] = sudokulens.Reader(locator=locator, recognizer=recognizer).read(printed())
    misread = sum(map(str.__ne__, reading.givens, PUZZLE))
    assert misread <= (3 if recognizer == "mnist-untuned" else 0)
    assert reading.status != "solved" or reading.solution == SOLUTION


@pytest.mark.parametrize("locator", ["contour", "hough"])
@pytest.mark.parametrize("degrees", [9, -20, 100])
def test_a_turned_board_is_read_upright(locator, degrees):
    turned = printed().rotate(degrees, Image.Resampling.BICUBIC, expand=True, fillcolor="white")
    [reading] = sudokulens.Reader(locator=locator, recognizer="svm").read(turned)
    assert reading.givens == PUZZLE


def test_only_the_adaptive_threshold_copes_with_a_shadow():
    pixels = np.asarray(printed(ink="#777"))
    shadowed = (pixels * np.linspace(0.25, 1, len(pixels))[:, None]).astype(np.uint8)

    def read(locator):
        return [each.givens for each in sudokulens.Reader(locator=locator).read(shadowed)]

    assert read("contour") == [PUZZLE] != read("contour-global")


@pytest.mark.parametrize("locator", LOCATORS[1:])
@pytest.mark.parametrize("size", [(1, 1), (3, 900), (400, 300)])
def test_a_locator_is_not_misled_by_a_blank_or_noisy_picture(locator, size):
    noise = np.random.default_rng(0).integers(0, 256, (*size, 3), np.uint8)
    reader = sudokulens.Reader(locator=locator)
    assert reader.read(np.full_like(noise, 255)) == []
    assert all(reading.status == "uncertain" for reading in reader.read(noise))


@pytest.mark.parametrize("recognizer", RECOGNIZERS[1:])
def test_a_blot_over_a_clue_is_never_solved_wrongly(recognizer):
    picture = printed()
    picture.paste("black", (52, 50, 80, 82))
    [reading] = sudokulens.Reader(recognizer=recognizer).read(picture)
    assert reading.status != "solved" or reading.solution == SOLUTION


def test_methods_say_what_they_cannot_do(tmp_path):
    large = [str((3 * 4 * row + row // 3 + column) % 12 + 1) for row, column in np.ndindex(12, 12)]
    large = [symbol if cell % 5 < 2 else "." for cell, symbol in enumerate(large)]
    printed(large, box=(3, 4)).save(tmp_path / "twelve.png")
    result = run("read", tmp_path / "twelve.png", "--recognizer", "knn")
    assert (result.exit_code, "only the digits 1 to 9" in result.stderr) == (2, True)
    printed("..31..4..4..13..", box=(2, 2)).save(tmp_path / "four.png")
    for locator, name in product(LOCATORS[1:], ("four.png", "twelve.png")):
        result = run("read", tmp_path / name, "--locator", locator)
        assert (result.exit_code, "only one flat 9x9" in result.stderr) == (1, True)


@pytest.mark.parametrize(
    ("option", "known"), [("--locator", "hough"), ("--recognizer", "cdbn"), ("--solver", "genetic")]
)
def test_an_unknown_name_lists_the_known_ones(option, known):
    result = run("solve", PUZZLE, option, "magic")
    assert (result.exit_code, known in result.stderr) == (2, True)


def test_debug_shows_the_stages_of_each_method(tmp_path):
    printed().save(tmp_path / "a.png")
    methods = "--locator", "hough", "--recognizer", "skeleton"
    run("read", tmp_path / "a.png", *methods, "--debug", tmp_path / "seen")
    names = " ".join(path.name for path in (tmp_path / "seen").rglob("*.png"))
    assert all(stage in names for stage in ("edges", "blob", "lines", "digits", "skeletons"))


def test_thinning_leaves_a_line_one_pixel_wide():
    bar = np.zeros((1, 28, 28), np.float32)
    bar[0, 4:24, 11:16] = 1
    assert thinned(bar)[0, 8:20].sum(axis=0).tolist() == [0] * 13 + [12] + [0] * 14


def test_the_models_are_small():
    assert 0 < sum(path.stat().st_size for path in MODELS.iterdir()) < 6e6


def test_the_default_path_imports_no_textbook_method(tmp_path):
    printed().save(tmp_path / "a.png")
    command = [sys.executable, "-X", "importtime", "-m", "sudokulens", "solve", tmp_path / "a.png"]
    imports = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert "vision.cells.recognizer" in imports
    assert "textbook" not in imports


def solved(puzzle, *options):
    [record] = records(run("solve", puzzle, "--json", *options))
    return record["grids"][0]


@pytest.mark.parametrize("solver", SOLVERS)
def test_each_solver_finds_the_solution_at_any_size(solver):
    assert solved(EASY, "--solver", solver)["solution"] == SOLUTION
    assert solved("..31..4..4..13..", "--solver", solver)["solution"] == "4231314224131324"
    assert solved(SOLUTION, "--solver", solver)["solution"] == SOLUTION


@pytest.mark.parametrize("solver", SOLVERS)
def test_the_exact_solver_tells_that_an_answer_is_one_of_several(solver):
    assert solved("1" + "." * 15, "--solver", solver)["status"] == "multiple"


@pytest.mark.parametrize("solver", STOCHASTIC)
def test_running_out_of_time_is_never_called_unsolvable(solver):
    grid = solved(NO_SOLUTION, "--solver", solver, "--timeout", 0.05)
    assert (grid["status"], grid["solution"]) == ("timeout", None)
    assert solver in grid["reason"]


@pytest.mark.parametrize("solver", ["backtracking", "propagation"])
def test_a_complete_search_proves_that_there_is_no_solution(solver):
    assert solved(NO_SOLUTION, "--solver", solver)["status"] == "unsolvable"
    assert solved(PUZZLE, "--solver", solver, "--timeout", 0)["status"] == "timeout"


@pytest.mark.parametrize("solver", STOCHASTIC)
def test_the_seed_decides_the_search(solver):
    first, again, other = (SOLVERS[solver](shape_of(2, 3), [0] * 36, Random(n)) for n in (1, 1, 2))
    assert first == again != other


@pytest.mark.parametrize(
    ("setting", "message"),
    [("heat=1", "cooling"), ("cooling=nan", "number"), ("patience=0.5", "whole")],
)
def test_a_bad_parameter_is_named(setting, message):
    result = run("solve", EASY, "--solver", "annealing", "--param", setting)
    assert (result.exit_code, message in result.stderr) == (2, True)


def test_parameters_reach_the_solver():
    boiling = "--param", "temperature=1000", "--param", "cooling=1", "--timeout", 0.2
    assert solved(EASY, "--solver", "annealing", *boiling)["status"] == "timeout"


def test_a_solver_serves_lists_and_pictures_too(tmp_path):
    (tmp_path / "list.txt").write_text(f"{EASY}\n{NO_SOLUTION}\n")
    result = run("solve", tmp_path / "list.txt", "--solver", "hybrid", "--timeout", 1)
    assert result.stdout.split() == [SOLUTION, "timeout"]
    printed().save(tmp_path / "a.png")
    grid = solved(tmp_path / "a.png", "--solver", "backtracking", "--timeout", 0)
    assert (grid["status"], grid["solution"]) == ("timeout", None)
