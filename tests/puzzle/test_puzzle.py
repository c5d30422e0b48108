import pytest

from sudokulens import InputError, Puzzle
from sudokulens.puzzle.fixes import Fix, fixed
from sudokulens.puzzle.houses import boxes
from sudokulens.puzzle.shape import CLASSIC, shape_of
from tests.boards import PUZZLE, changed

EMPTY = "." * 81
ROWS = [PUZZLE[at : at + 9] for at in range(0, 81, 9)]


@pytest.mark.parametrize(
    "typed",
    [
        *(PUZZLE.replace(".", blank) for blank in "0_-*"),
        *(separator.join(ROWS) for separator in (" ", "\r\n", "|", "\n\n", "\u00a0")),
        *(separator.join(PUZZLE) for separator in (",", "; ", "\t")),
        f"  {PUZZLE}\n",
    ],
)
def test_blanks_and_separators_make_no_difference(typed):
    assert Puzzle(typed) == Puzzle(PUZZLE)
    assert Puzzle(typed).givens == PUZZLE


@pytest.mark.parametrize(
    ("size", "box"),
    [(4, (2, 2)), (6, (2, 3)), (8, (2, 4)), (9, (3, 3)), (12, (3, 4)), (16, (4, 4))],
)
def test_the_length_gives_the_size_and_the_box(size, box):
    puzzle = Puzzle("." * size**2)
    assert (puzzle.size, puzzle.box) == (size, box)


def test_zero_is_a_clue_only_beside_other_blanks_on_a_16x16_board():
    assert Puzzle("0f" + "." * 254).givens.startswith("0F.")
    assert Puzzle("0g" + "0" * 254).givens.startswith(".G.")


def test_marks_are_tidied():
    assert Puzzle(PUZZLE, marks={"R1C2": "8 1 8", "r1c3": ""}).marks == {"r1c2": "18"}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"givens": PUZZLE[:-1]}, "has 80"),
        ({"givens": ""}, "has 0"),
        ({"givens": changed(PUZZLE, r2c1="x")}, "r2c1 holds 'X'"),
        ({"givens": PUZZLE, "entries": "1"}, "entries have 1 cells"),
        ({"givens": PUZZLE, "entries": changed(EMPTY, r1c1="2")}, "clue and an entry: r1c1"),
        ({"givens": PUZZLE, "box": (2, 3)}, "2x3 don't fit"),
        ({"givens": PUZZLE, "symbols": "112345678"}, "9 different"),
        ({"givens": PUZZLE, "marks": {"r10c1": "1"}}, "not a cell"),
        ({"givens": PUZZLE, "marks": {"r1c2": "A"}}, "marks of r1c2"),
    ],
)
def test_a_bad_puzzle_is_told_what_is_wrong(arguments, message):
    with pytest.raises(InputError, match=message):
        Puzzle(**arguments)


def test_boxes_are_rows_then_columns():
    assert boxes(shape_of(2, 3))[0].cells == (0, 1, 2, 6, 7, 8)
    assert boxes(shape_of(3, 2))[0].cells == (0, 1, 6, 7, 12, 13)


def test_long_lists_of_cells_are_cut_short():
    assert CLASSIC.in_words([10]) == "r2c2"
    assert CLASSIC.in_words([10, 0, 1]) == "r1c1, r1c2 and r2c2"
    assert CLASSIC.in_words(range(30)).endswith("r2c3 and 18 more")


@pytest.mark.parametrize(
    ("text", "givens", "entries"),
    [
        ("r1c1=2", "2..", ".1."),
        ("r1c2=2", "7..", ".2."),
        ("R1C3 = 2", "7.2", ".1."),
        ("r1c1=2e", "...", "21."),
        ("r1c2=2c", "72.", "..."),
        ("r1c1=.", "...", ".1."),
        ("r1c2=0", "7..", "..."),
    ],
)
def test_a_fix_keeps_the_role_unless_told(text, givens, entries):
    puzzle = fixed(Puzzle(PUZZLE, changed(EMPTY, r1c2="1")), [Fix.parse(text)])
    assert (puzzle.givens[:3], puzzle.entries[:3]) == (givens, entries)


@pytest.mark.parametrize("text", ["r1c1", "r1c1=12", "r0c1=1", "r1c10=1", "r1c1=A", "a1=3"])
def test_a_bad_fix_is_refused(text):
    with pytest.raises(InputError):
        fixed(Puzzle(PUZZLE), [Fix.parse(text)])
