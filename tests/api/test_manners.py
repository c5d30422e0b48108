"""The library as a Python user meets it: lists and arrays, printing, notebooks and wrong types."""

import io
import pickle
import subprocess
import sys
from dataclasses import replace
from xml.etree import ElementTree

import numpy as np
import pytest

import sudokulens
from sudokulens import InputError, Profile, Puzzle, Reader, Tracker, check, explain, hint, solve
from tests.boards import EXAMPLE, PUZZLE, SOLUTION, changed, printed


def numbers(board):
    return np.array(list(board.replace(".", "0")), int).reshape(9, 9)


GRID = numbers(PUZZLE)
PLAYED = Puzzle(PUZZLE, changed("." * 81, r1c2="8", r1c3="9"), {"r1c4": "16"})
FORMS = {
    "lists": GRID.tolist(),
    "tuples with None": tuple(tuple(n or None for n in row) for row in GRID.tolist()),
    "array": GRID,
    "bytes array": GRID.astype(np.uint8),
    "floats with NaN": np.where(GRID, GRID, np.nan),
    "masked array": np.ma.masked_equal(GRID, 0),
    "list of arrays": list(GRID),
    "lists of NumPy's numbers": [list(row) for row in GRID],
    "flat array": GRID.ravel(),
    "flat characters": list(PUZZLE),
    "lists of strings": [[str(n or "") for n in row] for row in GRID.tolist()],
    "a string a row": [" ".join(PUZZLE[start : start + 9]) for start in range(0, 81, 9)],
}


@pytest.mark.parametrize("form", FORMS)
def test_lists_and_arrays_are_the_same_puzzle_as_text(form):
    assert Puzzle(FORMS[form]) == Puzzle(PUZZLE)
    assert solve(FORMS[form]).solution_rows == numbers(SOLUTION).tolist()


@pytest.mark.parametrize("teach", [check, hint, explain])
def test_the_tutor_takes_an_array(teach):
    assert teach(GRID).to_dict() == teach(PUZZLE).to_dict()


def test_entries_come_as_rows_and_go_back_as_rows():
    puzzle = Puzzle(GRID, numbers(PLAYED.entries))
    assert check(puzzle).mistakes == ["r1c2"]
    for board in (puzzle, check(puzzle).reading):
        assert (board.given_rows, board.entry_rows[0][:4]) == (GRID.tolist(), [0, 8, 9, 0])
    assert check(puzzle).reading.solution_rows is solve(np.zeros((9, 9))).solution_rows is None
    assert sudokulens.read(printed())[0].solution_rows == numbers(SOLUTION).tolist()


def test_numbers_count_the_symbols_from_one():
    word = Puzzle("WOR. RD.O .WD. D.OW", symbols="WORD")
    assert solve(word).solution_rows[:2] == [[1, 2, 3, 4], [3, 4, 1, 2]]
    assert Puzzle(word.given_rows, symbols="word") == word
    full = [[(4 * row + row // 4 + column) % 16 + 1 for column in range(16)] for row in range(16)]
    gapped = np.array(full) * (1 - np.eye(16, dtype=int))
    assert solve(gapped).solution_rows == solve(gapped.astype(str)).solution_rows == full
    with pytest.raises(InputError, match="both 0 and another kind of blank"):
        solve([[n - 1 if n else None for n in row] for row in gapped.tolist()])


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([GRID[:7]], "rows, and this has 7"),
        ([[*GRID[:8], GRID[8, :8]]], "row 9 has 8"),
        ([GRID.ravel()[:80]], "this has 80"),
        ([GRID * 2], "r1c1 holds 14, not a blank"),
        ([GRID / 2], "r1c1 holds 3.5"),
        ([-GRID], "r1c1 holds -7"),
        ([[["seven", *row[1:]] for row in GRID.tolist()]], "r1c1 holds 'seven'"),
        ([np.zeros((480, 640, 3), np.uint8)], "A picture goes to `read`"),
        ([GRID, np.zeros((4, 4))], "entries have 16 cells"),
    ],
)
def test_rows_that_are_no_board_get_the_cause(arguments, message):
    with pytest.raises(InputError, match=message):
        Puzzle(*arguments)


def test_lists_and_their_boards_need_no_picture_library():
    code = (
        f"import sys, sudokulens; rows = {GRID.tolist()}\n"
        "sudokulens.solve(rows)._repr_html_(), sudokulens.explain(rows).to_html()\n"
        "print(sys.modules.keys() & {'numpy', 'cv2', 'PIL', 'onnxruntime'})"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


WRONG_CALLS = {
    "not NoneType": lambda: solve(None),
    "call `read` first": lambda: solve(EXAMPLE),
    "not a list of them": lambda: check([PLAYED]),
    "in r1c1, not bool": lambda: hint(GRID > 0),
    "each row as a list": lambda: explain([*GRID[:8], 5]),
    "rows or of cells.*not dict": lambda: Puzzle([{}]),
    "several lines.*not int": lambda: sudokulens.solve_many(7),
    "line of text, not ndarray": lambda: sudokulens.solve_many([GRID]),
    "`givens`, not int": lambda: Puzzle(7),
    "`entries`, not dict": lambda: Puzzle(PUZZLE, {"r1c2": "1"}),
    "`marks`.*not list": lambda: Puzzle(PUZZLE, marks=["26"]),
    "`marks`.*not int": lambda: Puzzle(PUZZLE, marks={"r1c2": 26}),
    "`box`.*not int": lambda: Puzzle(PUZZLE, box=3),
    "`box`, not str": lambda: Puzzle(PUZZLE, box=("3", "3")),
    "`symbols`, not int": lambda: Puzzle(PUZZLE, symbols=123456789),
    "`cell`, not tuple": lambda: check(PUZZLE, cell=(1, 2)),
    "`level`, not str": lambda: hint(PUZZLE, "2"),
    "`without`, not NoneType": lambda: explain(PUZZLE, without=None),
    "`title`, not int": lambda: explain(PUZZLE).to_html(1),
    "`threads`, not float": lambda: Reader(threads=1.5),
    "`locator`, not NoneType": lambda: Reader(locator=None),
    "`profile`, not Profile": lambda: Reader(profile=Profile()),
    "`grid`, not str": lambda: Reader().read(EXAMPLE, grid="1"),
    "`fix`, not tuple": lambda: Reader().read(EXAMPLE, fix=[("r1c2", 1)]),
    "`rules`, not bool": lambda: Reader().read(EXAMPLE, rules=True),
    "`corners`, not str": lambda: Reader().read(EXAMPLE, corners="0,0,9,0,9,9,0,9"),
    "`debug`, not bool": lambda: Reader().read(EXAMPLE, debug=True),
    "hints, not dict": lambda: sudokulens.draw(EXAMPLE, check(PUZZLE).to_dict()),
    "`mode`, not Reader": lambda: Tracker(Reader()),
    "`reader`, not str": lambda: Tracker(reader="Ann"),
    "`name`, not NoneType": lambda: Profile(None),
    "`page`, not bool": lambda: Profile().learn(EXAMPLE, page=True),
}


@pytest.mark.parametrize("message", WRONG_CALLS)
def test_a_wrong_type_is_a_type_error_that_names_it(message):
    with pytest.raises(TypeError, match=f"^Expected .*{message}"):
        WRONG_CALLS[message]()


def test_a_tracker_takes_an_open_file_as_read_does():
    [reading] = Tracker().track(io.BytesIO(EXAMPLE.read_bytes())).grids
    assert reading.givens == PUZZLE


def test_an_open_file_that_was_read_before_is_not_called_empty():
    with EXAMPLE.open("rb") as file:
        readings = sudokulens.read(file)
        with pytest.raises(InputError, match=r"call seek\(0\)"):
            sudokulens.draw(file, readings)


def test_reprs_are_one_short_line():
    assert [repr(each) for each in (*sudokulens.read(printed()), check(PLAYED), hint(PUZZLE))] == [
        "<Reading: 9x9, solved, 30 clues>",
        "<Check: Wrong: r1c2.>",
        "<Hint: look at box 3>",
    ]
    explanation = explain(PUZZLE)
    assert repr(explanation) == "<Explanation: 54 steps, rated 3.0 (medium), hardest: Naked Pair>"
    assert repr(explanation.steps[0]) == "<Step: Hidden Single, r1c9=4>"


@pytest.mark.parametrize(
    "puzzle", [PLAYED, Puzzle("." * 36, box=(3, 2)), Puzzle("WOR.RD.O.WD.D.OW", symbols="WORD")]
)
def test_a_puzzles_repr_makes_it_again(puzzle):
    assert eval(repr(puzzle)) == puzzle


def test_print_shows_a_board_that_reads_back():
    assert solve(str(Puzzle(PUZZLE))).solution == SOLUTION
    assert str(check(PLAYED)).splitlines()[1] == "| 7 8! 9 | . . 3 | . . . |"
    assert str(explain(PUZZLE)).splitlines()[-1].startswith("54. Full House: ")


def first_board(result):
    """Return the large symbols and the pencil marks of the first board that a notebook shows."""
    board = ElementTree.fromstring(result._repr_html_()).find("svg")
    large = [text.text for text in board.findall("text") if text.get("class") in ("clue", "filled")]
    return "".join(large), "".join(text.text for text in board.findall("g/text"))


def test_a_notebook_shows_the_board_and_only_a_vouched_solution():
    [reading] = sudokulens.read(printed())
    clues = PUZZLE.replace(".", "")
    assert first_board(solve(PLAYED)) == first_board(reading) == (SOLUTION, "")
    for result in (PLAYED, check(PLAYED), hint(PLAYED), explain(PLAYED)):
        assert first_board(result) == ("789" + clues[1:], "16")
    doubtful = replace(reading, status="uncertain", reason="In doubt.", uncertain=["r1c1"])
    for result in (doubtful, solve(doubtful)):
        assert first_board(result) == (clues, "")
        assert "| 7 1 9 |" not in str(result)


def test_a_hint_in_a_notebook_tells_no_more_than_its_level():
    position = explain(PUZZLE).steps_with_positions()
    board = next(before for before, step in position if step.eliminations).board()
    for level in (1, 2):
        assert hint(board, level)._repr_html_().count("<svg") == 1
        assert first_board(hint(board, level)) == (board.replace(".", ""), "")
    assert 'class="gone"' in hint(board, 3)._repr_html_()


def test_text_in_the_html_stays_text():
    markup = "<b>Tom & Ann</b>"
    reading = replace(check(PUZZLE).reading, status="uncertain", reason=markup)
    for result in (reading, solve(reading), check(reading), hint(reading), explain(reading)):
        shown = ElementTree.fromstring(result._repr_html_())
        assert markup in shown.findtext("p")
    page = explain(PUZZLE).to_html(markup)
    assert "<h1>&lt;b&gt;Tom &amp; Ann&lt;/b&gt;</h1>" in page
    assert page.count("<svg") == len(explain(PUZZLE).runs()) + 2  # And the puzzle and solution.


def test_results_can_pass_between_processes():
    for result in (solve(GRID), hint(GRID, 3), explain(GRID)):
        assert pickle.loads(pickle.dumps(result))._repr_html_() == result._repr_html_()
