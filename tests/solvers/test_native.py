"""The native core against the Python solver. scripts/sanitize runs these too."""

import random
import sys
import threading
from array import array

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.rule_sets import random_puzzle
from sudokulens.puzzle.board import values_of
from sudokulens.puzzle.rules import CLASSIC_RULES, ordinary
from sudokulens.puzzle.shape import CLASSIC, DEFAULT_BOXES, shape_of
from sudokulens.solvers import engine, propagation
from sudokulens.solvers.tables import flat_tables

native = pytest.importorskip(
    "sudokulens.solvers._native", reason="was installed without a compiler"
)
kernels = pytest.mark.parametrize(
    "kernel", range(len(native.kernel_names())), ids=native.kernel_names()
)
BOXES = sorted({way for box in DEFAULT_BOXES.values() for way in (box, box[::-1])})


def go_on():
    pass


def random_clues(shape, seed, share, misprints):
    dice, values = random.Random(seed), [0] * shape.cell_count
    for cell in dice.sample(range(shape.cell_count), 2):
        values[cell] = max(values) + 1
    names = [0, *dice.sample(range(1, shape.size + 1), shape.size)]
    full = engine.search(ordinary(shape), values, limit=1).solutions[0]
    clues = [names[value] if dice.random() < share else 0 for value in full]
    for cell in dice.sample(range(shape.cell_count), misprints):
        free = set(names[1:]) - {clues[peer] for peer in ordinary(shape).peers[cell]}
        clues[cell] = dice.choice(sorted(free if free and dice.random() < 0.8 else names))
    return clues


def as_line(values):
    return "".join(map(str, values))


@given(st.sampled_from(BOXES), st.integers(), st.floats(0.3, 0.7), st.integers(0, 2), st.data())
def test_the_general_search_repeats_the_reference(box, seed, share, misprints, data):
    shape = shape_of(*box)
    clues = random_clues(shape, seed, share, misprints)
    options = {"limit": data.draw(st.integers(1, 5)), "budget": data.draw(st.integers(0, 60))}
    assert engine.search(ordinary(shape), clues, **options) == propagation.search(
        ordinary(shape), clues, **options
    )


@pytest.mark.parametrize("seed", range(80))
def test_it_repeats_the_reference_under_any_rules(seed):
    puzzle = random_puzzle(seed)
    arguments = puzzle.all_rules, values_of(puzzle.givens, puzzle.symbols)
    assert engine.search(*arguments, budget=25) == propagation.search(*arguments, budget=25)


@pytest.fixture(scope="module")
def counted():
    boards = [random_clues(CLASSIC, n, 0.3 + n % 7 / 20, n % 3) for n in range(300)]
    outcomes = [
        propagation.search(CLASSIC_RULES, board, limit=12, budget=10**5) for board in boards
    ]
    assert {0, 1, 2, 12} <= {outcome.count for outcome in outcomes}
    solutions = [outcome.only_solution and as_line(outcome.only_solution) for outcome in outcomes]
    return list(map(as_line, boards)), solutions, [outcome.count for outcome in outcomes]


@kernels
@pytest.mark.parametrize("batch", [1, 5, 300])
def test_each_kernel_agrees_with_the_reference(counted, kernel, batch):
    lines, solutions, counts = counted
    for start in range(0, len(lines), batch):
        part = slice(start, start + batch)
        found = native.count_lines(lines[part], 12, 10**6, go_on, kernel)
        assert found == (solutions[part], counts[part])


@kernels
def test_published_lists(data, kernel):
    def count(name, limit=2):
        lines = (data / "puzzles" / f"{name}.txt").read_text().split()[:2000]
        return lines, *native.count_lines([s[:81] for s in lines], limit, 20_000, go_on, kernel)

    lines, solutions, counts = count("tdoku-test-puzzles", 10**6)
    for line, solution, found in zip(lines, solutions, counts, strict=True):
        expected, *answer = line.split(":")[1:]
        assert (found, solution) == (int(expected), answer[0] if expected == "1" else None)
    assert set(count("multi-solution-1000")[2]) == {2}
    for name in ("17clue-10000", "top1465", "hardest1106-375"):
        lines, solutions, _ = count(name)
        for line, solution in zip(lines[::10], solutions[::10], strict=True):
            assert all(len({solution[cell] for cell in h.cells}) == 9 for h in CLASSIC_RULES.houses)
            assert all(clue in (".", digit) for clue, digit in zip(line, solution, strict=True))
        assert None not in solutions


@kernels
def test_lines_that_are_not_plain_are_left_undecided(kernel):
    odd = [
        "",
        "1" * 80,
        "." * 82,
        "." * 80 + "x",
        "/" + "." * 80,
        "é" * 81,
        "\ud800" * 81,
        b"",
        None,
    ]
    assert native.count_lines(odd, 2, 100, go_on, kernel) == ([None] * 9, [-1] * 9)
    assert native.count_lines(["." * 81 + "\r\n"], 2, 1000, go_on, kernel)[1] == [2]
    assert native.count_lines([], 2, 100, go_on, kernel) == ([], [])


@kernels
def test_a_spent_budget_gives_no_count(kernel):
    assert native.count_lines(["." * 81], 2, 3, go_on, kernel) == ([None], [-1])


def table(*numbers):
    return array("h", numbers).tobytes()


@pytest.mark.parametrize(
    "arguments",
    [
        (*flat_tables(CLASSIC_RULES), bytes(80)),
        (*flat_tables(CLASSIC_RULES), bytes(400)),
        (*flat_tables(CLASSIC_RULES), b"\12" * 81),
        (20, b"", b"", bytes(16)),
        (-3, b"", b"", bytes(16)),
        (4, b"", b"", b""),
        (4, table(0, 1, 2), b"", bytes(16)),
        (4, table(0, 1, 2, -1), b"", bytes(16)),
        (4, table(0, 1, 2, 3) * 200, b"", bytes(16)),
        (4, b"", table(1, 3), bytes(16)),
        (4, b"", table(1, 3, 2, 2, 0), bytes(16)),
        (4, b"", table(1, 3, 2, 2, 0, 16), bytes(16)),
        (4, b"", table(1, 3, -1, 0), bytes(16)),
        (4, b"", table(1, 3, 5, 5, 0, 1, 2, 3, 4), bytes(16)),
        (4, b"", table(1, 3, 1, 1, 0) * 2000, bytes(16)),
    ],
)
def test_values_that_do_not_fit_are_refused(arguments):
    with pytest.raises(ValueError, match="don't fit"):
        native.search(arguments, 2, 100, go_on)


def basics_of(sums=b"", values=bytes(16), **changed):
    """Return what the native basic techniques make of a 4x4, with every rung and these tables."""
    tables = {
        "candidates": b"\xff" * 8,
        "rungs": bytes(number for technique in range(13) for number in (technique, 255)),
        "is_block": bytes(8) + b"\1" * 4,
        "crossings": bytes([8, 0]),
        "areas": bytes([1, 0, 2, 0, 1]),
    }
    size, houses, _ = flat_tables(ordinary(shape_of(2, 2)))
    return native.basics((size, houses, sums, values), *(tables | changed).values())


@pytest.mark.parametrize(
    "changed",
    [
        {"candidates": bytes(7)},
        {"rungs": bytes(3)},
        {"rungs": bytes(66)},
        {"is_block": bytes(11)},
        {"crossings": bytes(3)},
        {"crossings": bytes([0, 12])},
        {"areas": bytes([2, 0])},
        {"areas": bytes([1, 12])},
        {"sums": table(1, 3, 2, 2, 0, 1, 1, 3, 2, 2, 1, 2)},
        {"values": bytes(15)},
    ],
)
def test_the_basic_techniques_refuse_tables_that_do_not_fit(changed):
    with pytest.raises(ValueError, match="don't fit"):
        basics_of(**changed)


def test_the_basic_techniques_only_remove_candidates_even_from_a_puzzle_without_a_solution():
    dice = random.Random(1)
    for _ in range(2000):
        cells, sums = dice.sample(range(16), 16), b""
        while len(cells) > 4:
            cage = [cells.pop() for _ in range(dice.randint(1, 4))]
            sums += table(1, dice.randint(-2, 14), len(cage), len(cage), *cage)
        values = bytes(dice.choices(range(5), [20, 1, 1, 1, 1], k=16))
        before = dice.getrandbits(64) | dice.getrandbits(64)
        _, after = basics_of(sums, values, candidates=before.to_bytes(8, "little"))
        assert not int.from_bytes(after, "little") & ~before


@pytest.mark.parametrize(("limit", "kernel"), [(1, 0), (2, -1), (2, 99)])
def test_wrong_settings_are_refused(limit, kernel):
    with pytest.raises(ValueError, match="no such kernel"):
        native.count_lines([], limit, 100, go_on, kernel)


@pytest.mark.parametrize(
    "endless",
    [
        lambda poll: native.count_lines(["." * 81], 10**15, 10**6, poll),
        lambda poll: native.search(
            (*flat_tables(ordinary(shape_of(4, 4))), bytes(256)), 10**15, 10**6, poll
        ),
    ],
)
def test_other_threads_run_during_a_search_and_can_stop_it(endless):
    started, stop, polls, ended = threading.Event(), [], [], []

    def poll():
        polls.append(started.set())
        if stop or len(polls) > 50:
            raise KeyboardInterrupt

    def search():
        with pytest.raises(KeyboardInterrupt):
            endless(poll)
        ended.append(len(polls))

    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)  # Now only a search that lets go of the lock lets this thread on.
    try:
        (thread := threading.Thread(target=search)).start()
        started.wait()
        stop.append(True)
        thread.join()
    finally:
        sys.setswitchinterval(interval)
    assert ended[0] <= 50
