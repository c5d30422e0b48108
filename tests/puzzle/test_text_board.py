import random

import pytest

import sudokulens
from sudokulens import Puzzle
from sudokulens.cli.printing.terminal import print_board
from sudokulens.puzzle.figure import boxed
from sudokulens.puzzle.rule_checks import checked
from sudokulens.puzzle.rules import ordinary
from sudokulens.puzzle.shape import DEFAULT_BOXES, SAMURAI, shape_of
from sudokulens.puzzle.text_board import TextBoard

SMALL = shape_of(2, 2)
KILLER = checked(SMALL, cages=[(6, [0, 1, 2]), (7, [4, 8]), (None, [15])])


@pytest.mark.parametrize("box", [*DEFAULT_BOXES.values(), (3, 2)])
def test_an_ordinary_board_has_the_frame_that_the_formats_write(box):
    shape, dice = shape_of(*box), random.Random(1)
    texts = ["1" * dice.randint(1, 4) for _ in shape.places]
    board = TextBoard(ordinary(shape), texts)
    assert (str(board), board.key()) == (boxed(texts, box), [])


def test_a_killer_has_its_sums_in_the_walls():
    board = TextBoard(KILLER, "123" + "." * 13, signs={1: "!"}, ascii_only=False)
    assert str(board).splitlines() == [
        "┏6━━━━━━┳━━━┯━━━┓",
        "┃ 1   2!╏ 3 │ . ┃",
        "┠7──┬───╂───┘   ┃",
        "┃ . │ . ╏ .   . ┃",
        "┣╍╍╍┿╍╍╍╋╍╍╍╍╍╍╍┫",
        "┃ . │ . ╏ .   . ┃",
        "┠───┘   ╏   ┌?──┨",
        "┃ .   . ╏ . │ . ┃",
        "┗━━━━━━━┻━━━┷━━━┛",
    ]
    assert len(board.key()) == 3


def test_a_puzzle_prints_its_regions_and_diagonals_in_ascii():
    puzzle = Puzzle("12" + "." * 14, rules={"regions": "AAABACBBCCDBCDDD", "diagonals": ["main"]})
    assert str(puzzle).splitlines() == [
        r"+-----------+---+",
        r"|\1   2   . | . |",
        r"|   +---+---+   |",
        r"| . |\. | .   . |",
        r"+---+   +---+   |",
        r"| .   . |\. | . |",
        r"|   +---+   +---+",
        r"| . | .   .  \. |",
        r"+---+-----------+",
        r"\ marks a diagonal's cells.",
        "A jigsaw's regions are numbered by their first cells, row by row.",
    ]


def test_a_printed_jigsaw_is_not_read_back_as_an_ordinary_puzzle(tmp_path):
    puzzle = Puzzle("12" + "." * 14, rules={"regions": "AAABACBBCCDBCDDD"})
    (tmp_path / "copy.txt").write_text(str(puzzle))
    with pytest.raises(sudokulens.InputError, match="jigsaw"):
        sudokulens.read(tmp_path / "copy.txt")


def test_the_terminal_marks_the_windows(capsys):
    print_board(sudokulens.check(Puzzle("." * 81, rules="windows")).reading, [])
    lines = capsys.readouterr().out.splitlines()
    assert lines[2] == "│ . [.][.]│[.] . [.]│[.][.] . │"
    assert lines[-1] == "[ ] marks a window's cells."


@pytest.mark.parametrize(
    "more",
    [
        {},
        {"diagonals": ["main", "anti"], "windows": True},
        {"cages": [(17, [0, 1])], "diagonals": ["main"]},
    ],
)
def test_a_samurai_fits_in_80_columns(more):
    board = TextBoard(checked(SAMURAI, **more), "5" * SAMURAI.cell_count)
    assert str(board).isascii()
    assert str(board).count("5") == SAMURAI.cell_count
    assert max(map(len, [*str(board).splitlines(), *board.key()])) <= 80


def test_one_board_of_a_samurai_can_be_shown_alone():
    names = list(map(SAMURAI.cell_name, range(SAMURAI.cell_count)))
    middle = [names[cell] for cell in SAMURAI.rectangle(6, 6, 9, 9)]
    assert str(TextBoard(ordinary(SAMURAI), names, board="middle")) == boxed(middle, (3, 3))
