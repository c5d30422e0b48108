import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sudokulens import Puzzle
from sudokulens.making.solutions import full_board
from sudokulens.puzzle.formats import lzstring
from sudokulens.puzzle.formats.cells import Cell, candidates, cells_of, puzzle_of
from sudokulens.puzzle.formats.scanning import only_puzzle
from sudokulens.puzzle.formats.writing import FORMATS, losses, write
from sudokulens.puzzle.shape import DEFAULT_BOXES, shape_of
from tests.boards import PUZZLE, SECOND, SOLUTION, changed, printed
from tests.commands import run
from training.synthetic.dice import Dice

FOR_ORDINARY = [name for name, form in FORMATS.items() if not form.only_killers]
EXACT = {"json", "opensudoku", "fpuzzles-json", "fpuzzles", "sudokuwiki"}
WITH_ENTRIES = EXACT | {"pencilmarks", "sdk", "sdx", "ss", "hodoku"}
WITH_MARKS = WITH_ENTRIES - {"sdk"} | {"sudokupad"}
WITH_BOXES = {"json", "solo", "grid", "pencilmarks", "ss", "fpuzzles-json", "fpuzzles", "sudokupad"}


def played(box, seed):
    """With wrong entries too, and marks in some of the empty cells."""
    dice, shape = random.Random(seed), shape_of(*box)
    cells = [Cell(v if dice.random() < 0.4 else 0) for v in full_board(Dice(str(seed)), shape)]
    empty = [index for index, cell in enumerate(cells) if not cell.given]
    for index in empty[::3]:
        cells[index] = Cell(entry=dice.randint(1, shape.size))
    for index in empty[1::3]:
        cells[index] = Cell(marks=candidates(shape, cells, index)[: dice.randint(1, 3)])
    return puzzle_of(cells, box)


def round_trip(puzzle, name):
    return only_puzzle(FORMATS[name].opening + write(puzzle, name) + "\n" + FORMATS[name].closing)


@pytest.mark.parametrize("name", FOR_ORDINARY)
def test_each_format_keeps_what_it_can_hold_and_says_what_not(name):
    boxes = [(3, 3)] if FORMATS[name].only_9x9 else [*DEFAULT_BOXES.values(), (3, 2), (4, 3)]
    for box, seed in ((box, seed) for box in boxes for seed in range(4)):
        puzzle = played(box, seed)
        back, lost = round_trip(puzzle, name), losses(puzzle, name, write(puzzle, name))
        assert back.givens == puzzle.givens or name == "sukaku"
        assert (back.entries == puzzle.entries) == (name in WITH_ENTRIES)
        assert ("the entries" in lost) == (name not in WITH_ENTRIES)
        assert (back.box == box) == (name in WITH_BOXES or box[0] <= box[1])
        assert ("the boxes' shape" in lost) == (back.box != box)
        assert name not in WITH_MARKS or back.marks.items() >= puzzle.marks.items()
        assert name not in EXACT or back == puzzle


@pytest.mark.parametrize("name", FOR_ORDINARY)
def test_a_plain_puzzle_and_a_finished_one(name):
    assert round_trip(Puzzle(PUZZLE), name).givens == PUZZLE
    entries = "".join(s if clue == "." else "." for clue, s in zip(PUZZLE, SOLUTION, strict=True))
    back = round_trip(Puzzle(PUZZLE, entries), name)
    assert (back.givens, back.entries == entries) == (PUZZLE, name in WITH_ENTRIES)


@pytest.mark.parametrize("name", [name for name in FORMATS if not FORMATS[name].only_9x9])
@pytest.mark.parametrize("symbols", ["0123456789ABCDEF", "ABCDEFGHIJKLMNOP"])
def test_other_symbols_keep_their_values(name, symbols):
    clues = [Cell(cell.given) for cell in cells_of(played((4, 4), 1))]
    back = round_trip(puzzle_of(clues, symbols=symbols), name)
    assert [Cell(cell.given) for cell in cells_of(back)] == clues


@given(st.text(max_size=40), st.text("ab", max_size=300))
def test_packing_round_trips(varied, repetitive):
    units = lzstring.unpack(lzstring.pack(varied + repetitive))
    assert units.encode("utf-16", "surrogatepass").decode("utf-16") == varied + repetitive


@pytest.mark.parametrize("name", FOR_ORDINARY)
def test_several_inputs_make_one_text_that_reads_back(name):
    written = run("read", PUZZLE, SECOND, "--format", name.upper())
    assert (written.exit_code, written.stderr) == (0, "")
    assert run("read", "-", input=written.stdout).stdout.split() == [PUZZLE, SECOND]


def test_a_picture_becomes_a_link(tmp_path):
    printed().save(tmp_path / "a.png")
    link = run("read", tmp_path / "a.png", "--format", "sudokuexchange").stdout.strip()
    assert link == "https://sudokuexchange.com/play/?s=" + PUZZLE.replace(".", "0")
    assert SOLUTION in run("solve", link, "--json").stdout


def test_a_sudokupad_link_says_that_it_leaves_out_the_entries():
    result = run("read", PUZZLE, "--fix", "r1c2=1e", "--format", "sudokupad")
    assert "leaves out the entries" in result.stderr
    assert only_puzzle(result.stdout) == Puzzle(PUZZLE)


def test_what_a_format_cannot_hold_is_said():
    lossy = run("read", PUZZLE, "--fix", "r1c2=1e", "--format", "csv")
    assert (lossy.exit_code, "leaves out the entries" in lossy.stderr) == (0, True)
    small = run("read", "..31..4..4..13..", changed(PUZZLE), "--format", "sudokuwiki")
    assert (small.exit_code, len(small.stdout.split())) == (2, 1)
    assert "only 9x9" in small.stderr
    assert "is none of" in run("read", PUZZLE, "--format", "doc").stderr
    assert run("read", PUZZLE, "--format", "sdk", "--json").exit_code == 2


@pytest.mark.parametrize(("name", "is_lost"), [("sdm", True), ("csv", True), ("sdk", False)])
def test_renumbered_symbols_are_a_loss(name, is_lost):
    puzzle = Puzzle("0123456789ABCDEF" + "." * 240, symbols="0123456789ABCDEF")
    assert (
        any("numbers from 1" in what for what in losses(puzzle, name, write(puzzle, name)))
        == is_lost
    )


def test_a_space_in_the_middle_of_a_line_changes_nothing():
    assert only_puzzle(f"{PUZZLE[:40]} {PUZZLE[40:]}\n").givens == PUZZLE
