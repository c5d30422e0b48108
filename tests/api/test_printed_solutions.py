"""A printed solution is never taken for the player's work, in any face."""

import pytest

import sudokulens
from tests.boards import SECOND, SOLUTION, page, printed, with_solution
from tests.commands import records, run


def cut_off():
    return page((720, 540), (printed(SOLUTION, cell=22), (0, 130)), (printed(SECOND), (330, 0)))


def settled(picture, mode):
    tracker = sudokulens.Tracker(mode)
    return [tracker.track(picture) for _ in range(8)][-1]


@pytest.mark.parametrize("teach", [sudokulens.check, sudokulens.hint, sudokulens.explain])
def test_the_library_says_that_it_is_one(teach):
    [reading] = sudokulens.read(printed(SOLUTION))
    assert reading.printed_solution
    assert teach(reading).message.startswith("This is a printed solution, not")
    assert not sudokulens.check(reading).complete


def test_a_typed_full_grid_is_the_players():
    assert sudokulens.check(SOLUTION).complete


def test_a_nearly_full_grid_of_one_ink_still_gets_a_hint():
    [reading] = sudokulens.read(printed("..." + SOLUTION[3:]))
    assert sudokulens.hint(reading, 3).hint.placements


@pytest.mark.parametrize("command", ["check", "hint"])
def test_the_command_says_so_and_fails(command, tmp_path):
    printed(SOLUTION).save(tmp_path / "in.png")
    result = run(command, tmp_path / "in.png")
    assert (result.exit_code, "printed solution" in result.stdout) == (1, True)


def test_a_grid_that_is_cut_off_is_the_players_all_the_same(tmp_path):
    solution, own = sudokulens.read(cut_off())
    assert (solution.main, own.main, own.cause) == (False, True, "cut_off")
    assert "your own grid is cut off" in sudokulens.check(solution).message
    cut_off().save(tmp_path / "in.png")
    result = run("check", tmp_path / "in.png")
    assert (result.exit_code, "The grid is cut off." in result.stdout) == (1, True)


@pytest.mark.parametrize("mode", ["solve", "hint", "check"])
def test_the_tracker_says_so(mode):
    assert settled(printed(SOLUTION), mode).message.startswith("This is a printed solution, not")
    assert "your own grid is cut off" in settled(cut_off(), mode).message


def test_the_tracker_takes_the_puzzle_even_beside_a_larger_solution():
    sheet = page((960, 540), (printed(SOLUTION), (0, 0)), (printed(SECOND, cell=36), (540, 60)))
    tracked = settled(sheet, "hint")
    [main] = [grid for grid in tracked.grids if grid.reading.main]
    assert (main.reading.givens, tracked.message) == (SECOND, main.hint.text)
    assert [reading.main for reading in sudokulens.read(sheet)] == [False, True]


def test_the_json_tells_the_grids_apart(tmp_path):
    with_solution().save(tmp_path / "in.png")
    [record] = records(run("read", "--json", tmp_path / "in.png"))
    told = [(g["number"], g["main"], g["printed_solution"]) for g in record["grids"]]
    assert told == [(1, False, True), (2, True, False)]
