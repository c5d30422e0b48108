import re
from itertools import permutations, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sudokulens import Puzzle, solve, solve_many
from sudokulens.puzzle.board import SYMBOLS, values_of
from sudokulens.puzzle.rules import CLASSIC_RULES, ordinary
from sudokulens.puzzle.shape import CLASSIC, shape_of
from sudokulens.solvers import engine
from sudokulens.solvers.engine import search, tally
from tests.boards import PUZZLE, SOLUTION, changed, index_of

SMALL = shape_of(2, 2)
# Its contradiction lies in a few cells, and a plain search wanders among the others for hours.
BURIED_CONFLICT = (
    ".....5.8....6.1.43..........1.5........1.6...3.......553.....61........4........."
)
WIDE_OPEN = ".....6....59.....82....8....45........3........6..3.54...325..6.................."
SPARSE = "001000000200000000003000000400000005005000600600000040007103000800000000009020000"


@pytest.fixture(autouse=True, params=["as built", "Python"], scope="module")
def either_engine(request):
    with pytest.MonkeyPatch.context() as patch:
        if request.param == "Python":
            patch.setattr(engine, "native", None)
        yield


def obeys_the_rules(shape, values):
    return all(
        len({values[cell] for cell in h.cells}) == shape.size for h in ordinary(shape).houses
    )


@pytest.fixture(scope="module")
def every_4x4():
    rows = list(permutations(range(1, 5)))
    tops = [a + b for a, b in product(rows, rows) if set(a[:2]) == set(b[2:])]
    boards = [top + low for top, low in product(tops, tops) if obeys_the_rules(SMALL, top + low)]
    assert len(boards) == 288
    return boards


@given(st.dictionaries(st.integers(0, 15), st.integers(1, 4), max_size=7))
def test_it_finds_exactly_the_solutions_that_enumeration_does(every_4x4, clues):
    outcome = search(ordinary(SMALL), [clues.get(cell, 0) for cell in range(16)], limit=1000)
    expected = [b for b in every_4x4 if all(b[cell] == value for cell, value in clues.items())]
    assert outcome.count == len(expected)
    assert len(set(outcome.solutions) & set(expected)) == min(2, len(expected))


@given(st.sets(st.integers(0, 80)))
def test_any_part_of_a_solution_can_be_completed(kept):
    clues = [int(digit) if cell in kept else 0 for cell, digit in enumerate(SOLUTION)]
    solutions = search(CLASSIC_RULES, clues).solutions
    assert len(set(solutions)) == len(solutions) >= 1
    for solution in solutions:
        assert obeys_the_rules(CLASSIC, solution)
        assert all(solution[cell] == clues[cell] for cell in kept)


def test_one_solution():
    result = solve(PUZZLE)
    assert (result.status, result.solution, result.reason) == ("solved", SOLUTION, None)


def test_entries_play_no_part():
    assert solve(Puzzle(PUZZLE, changed("." * 81, r1c2="7"))).solution == SOLUTION


def test_a_puzzle_keeps_its_own_symbols():
    assert solve(Puzzle("wor.rd.o.wd.d.ow", symbols="WORD")).solution == "WORDRDWOOWDRDROW"


@pytest.mark.parametrize(
    "line", [SPARSE, WIDE_OPEN, "." * 81, "." * 256, changed(PUZZLE, r1c1=".")]
)
def test_several_solutions(line):
    result = solve(line)
    assert (result.status, result.solution) == ("multiple", None)
    assert re.search(r"differ in r\d+c\d+", result.reason)


def test_clashing_clues_are_named():
    result = solve("11" + "0" * 79)
    assert result.status == "unsolvable"
    assert result.reason == "The clue 1 is repeated in row 1, at r1c1 and r1c2."


@pytest.mark.parametrize("line", [BURIED_CONFLICT, changed(PUZZLE, r1c2="8")])
def test_the_clues_blamed_have_no_solution_by_themselves(line, monkeypatch):
    monkeypatch.setattr("sudokulens.puzzle.shape._MOST_CELLS_NAMED", 81)
    result = solve(line)
    named = {index_of(name) for name in re.findall(r"r\dc\d", result.reason)}
    assert result.status == "unsolvable"
    assert len(named) < 81 - line.count(".")
    assert solve("".join(line[c] if c in named else "." for c in range(81))).status == "unsolvable"


@pytest.mark.parametrize("line", [BURIED_CONFLICT, SPARSE, WIDE_OPEN])
def test_sparse_boards_take_few_guesses(line):
    assert search(CLASSIC_RULES, values_of(line, SYMBOLS), budget=500).finished


def test_a_spent_budget_is_a_timeout_and_no_verdict(monkeypatch):
    for budget in ("_NATIVE_GUESSES_TIMES_CELLS", "_PYTHON_GUESSES_TIMES_CELLS"):
        monkeypatch.setattr(engine, budget, 81 * 3)
    result = solve(SPARSE)
    assert (result.status, result.solution) == ("timeout", None)


def test_solve_many():
    lines = [PUZZLE + "\n", SPARSE, BURIED_CONFLICT, PUZZLE[:80], "", f"{PUZZLE} # easy"]
    assert solve_many(iter(lines)) == [SOLUTION, None, None, None, None, SOLUTION]
    assert solve_many(["..31..4..4..13.."]) == ["4231314224131324"]


def test_solve_many_keeps_the_order_over_batches(monkeypatch):
    monkeypatch.setattr("sudokulens.api.solving._BATCH", 3)
    assert solve_many([PUZZLE, SPARSE] * 4) == [SOLUTION, None] * 4


def test_other_types_are_refused():
    for wrong in (PUZZLE, [PUZZLE.encode()]):
        with pytest.raises(TypeError, match="Expected"):
            solve_many(wrong)
    with pytest.raises(TypeError, match="call `solve_many`"):
        solve([PUZZLE])


def test_published_solution_counts(data):
    for line in (data / "puzzles" / "tdoku-test-puzzles.txt").read_text().split():
        puzzle, count, *_ = line.split(":")
        assert tally(Puzzle(puzzle), 1000)[1] == int(count)


@pytest.mark.parametrize(
    "name", ["17clue-10000", "hardest1106-375", "size-4x4", "size-6x6", "size-12x12", "size-16x16"]
)
def test_published_puzzles(data, name):
    for line in (data / "puzzles" / f"{name}.txt").read_text().split()[:15]:
        solution = solve(line).solution
        assert obeys_the_rules(shape_of(*Puzzle(line).box), solution)
        assert all(clue in (".", digit) for clue, digit in zip(line, solution, strict=True))
