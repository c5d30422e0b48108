import json
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from sudokulens import InputError, Puzzle, check, draw, read
from sudokulens.drawing.overlay import DOUBTFUL
from tests.boards import PUZZLE, SOLUTION, cell_box, changed, index_of, page, played, printed
from tests.commands import run

EMPTY = "." * 81
OPEN_CELLS = [f"r{n // 9 + 1}c{n % 9 + 1}" for n, clue in enumerate(PUZZLE) if clue == "."]
ALL_RIGHT = {name: SOLUTION[index_of(name)] for name in OPEN_CELLS}
ONE_WRONG = {"r1c2": "8", "r1c3": "9", "r9c1": "6", "r5c5": "3"}  # The 8 breaks no rule yet.


def typed(entries, clues=PUZZLE):
    return Puzzle(clues, changed(EMPTY, **entries))


@given(st.dictionaries(st.sampled_from(OPEN_CELLS), st.sampled_from("123456789")))
def test_the_mistakes_are_the_entries_that_differ_from_the_solution(entries):
    result = check(typed(entries))
    assert set(result.mistakes) == {name for name in entries if entries[name] != ALL_RIGHT[name]}
    assert result.reading.solution is None


@pytest.mark.parametrize(
    ("change", "complete"), [({}, True), ({"r1c2": "."}, False), ({"r1c2": "8"}, False)]
)
def test_complete_means_full_and_right(change, complete):
    assert check(typed(ALL_RIGHT | change)).complete is complete


def test_asking_about_one_cell_tells_nothing_of_the_others():
    puzzle = typed({"r1c2": "8", "r1c3": "1", "r9c1": "6"})
    assert [check(puzzle, cell=name).mistakes for name in ("R1C3", "r9c1")] == [["r1c3"], []]
    with pytest.raises(InputError, match="not a cell"):
        check(puzzle, cell="r0c1")


def test_with_several_solutions_only_impossible_entries_are_mistakes():
    result = check(typed({"r1c1": "2", "r1c2": "2", "r5c5": "7", "r9c9": "1"}, "." * 80 + "."))
    assert (result.status, result.mistakes, result.conflicts) == (
        "multiple",
        [],
        [["r1c1", "r1c2"]],
    )
    assert result.message.startswith("At least one of these is wrong: r1c1, r1c2.")
    assert check(typed({"r1c2": "1", "r2c9": "1"}, "1" + "." * 80)).mistakes == ["r1c2"]


@pytest.mark.parametrize("confidence", [0.5, 0.95])
def test_a_doubtful_entry_is_not_the_players_mistake(confidence):
    [reading] = read(played(ONE_WRONG))
    result = check(replace(reading, confidence=[1, confidence] + [1] * 79))
    assert (result.mistakes, result.suspects, result.uncertain) == ([], ["r1c2"], ["r1c2"])
    assert result.message.startswith("r1c2 may be wrong")
    assert "No mistakes" not in result.message


def test_entries_that_rule_each_other_out_without_a_clash_are_named_together():
    # They leave r1c1 no digit.
    entries = {f"r1c{n}": str(n) for n in range(2, 10)} | {"r5c1": "1", "r9c9": "5"}
    result = check(typed(entries, EMPTY))
    assert (result.mistakes, result.conflicts) == ([], [[*entries][:-1]])


@given(st.sets(st.sampled_from(OPEN_CELLS)), st.sampled_from(OPEN_CELLS), st.integers(1, 9))
def test_with_a_clue_missing_no_right_entry_is_a_mistake(right, other, digit):
    entries = {name: ALL_RIGHT[name] for name in right} | {other: str(digit)}
    result = check(typed(entries, changed(PUZZLE, r1c1=".")))
    assert set(result.mistakes) <= {other}
    assert all(other in group for group in result.conflicts)


def test_a_clash_with_an_entry_that_is_hard_to_read_blames_neither():
    reading = check(typed({"r1c1": "2", "r1c2": "2"}, EMPTY)).reading
    result = check(replace(reading, confidence=[1, 0.95] + [1] * 79))
    assert (result.mistakes, result.conflicts, result.suspects) == ([], [], ["r1c2"])


@pytest.mark.parametrize("command", ["check", "hint"])
@pytest.mark.parametrize("is_picture", [False, True])
def test_a_fix_of_an_empty_cell_in_a_solved_grid_is_the_players_move(command, is_picture, tmp_path):
    def grid_of(clues, *fixes):
        printed(clues).save(tmp_path / "in.png")
        source = tmp_path / "in.png" if is_picture else clues
        result = run(command, source, "--json", *(f"--fix={fix}" for fix in fixes))
        return json.loads(result.stdout)["grids"][0]

    move = grid_of(PUZZLE, "r1c2=8")
    assert (move["givens"], move["status"], move["mistakes"]) == (PUZZLE, "solved", ["r1c2"])
    lacking = changed(PUZZLE, r1c1=".")
    assert grid_of(lacking, "r1c1=7")["givens"] == PUZZLE
    assert grid_of(lacking, "r1c2=8", "r1c1=7c")["mistakes"] == ["r1c2"]


def test_a_best_guess_accuses_nobody():
    result = check(replace(read(played(ONE_WRONG))[0], status="uncertain"))
    assert (result.mistakes, result.reading.solution) == ([], None)


def test_the_command_names_and_rings_the_mistake_and_shows_no_answer(tmp_path):
    image, source, output = played(ONE_WRONG), tmp_path / "game.png", tmp_path / "out.png"
    image.save(source)
    result = run("check", source, "-o", output)
    assert (result.exit_code, "Wrong: r1c2." in result.stdout) == (1, True)
    assert "7 8!9 │ . . 3 │ . . ." in result.stdout
    with Image.open(output) as drawn:
        touched = [
            n for n in OPEN_CELLS if drawn.crop(cell_box(n, 3)) != image.crop(cell_box(n, 3))
        ]
    assert touched == ["r1c2"]
    [grid] = json.loads(run("check", source, "--json").stdout)["grids"]
    assert (grid["mistakes"], grid["complete"], grid["solution"]) == (["r1c2"], False, None)


@pytest.mark.parametrize(
    ("cell", "status", "answer"),
    [
        ("r1c2", 1, "The 8 in r1c2 is wrong."),
        ("r1c3", 0, "The 9 in r1c3 is right."),
        ("r1c1", 0, "r1c1 is a clue."),
        ("r1c4", 0, "r1c4 is empty."),
    ],
)
def test_the_command_answers_about_one_cell(cell, status, answer):
    result = run("check", PUZZLE, "--fix", "r1c2=8e", "--fix", "r1c3=9e", "--cell", cell)
    assert (result.exit_code, result.stdout) == (status, answer + "\n")


def test_a_printed_solution_beside_the_puzzle_is_not_given_away(tmp_path):
    sheet = page((900, 540), (printed(SOLUTION, cell=22), (0, 130)), (played(ONE_WRONG), (330, 0)))
    sheet.save(tmp_path / "two.png")
    result = run("check", tmp_path / "two.png", "--json")
    assert [grid["givens"] for grid in json.loads(result.stdout)["grids"]] == [PUZZLE]
    assert "grid 2: This grid was taken" in result.stderr


def test_solving_a_played_picture_corrects_only_the_wrong_entry():
    image = played(ONE_WRONG)
    drawn = draw(image, read(image))
    assert [n for n in ONE_WRONG if drawn.crop(cell_box(n, 3)) != image.crop(cell_box(n, 3))] == [
        "r1c2"
    ]
    assert DOUBTFUL in {colour for _, colour in drawn.crop(cell_box("r1c2")).getcolors(10_000)}
