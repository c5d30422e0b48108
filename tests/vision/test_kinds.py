"""Other sizes and alphabets, screens, handwriting and variants, with the bundled models."""

from string import ascii_uppercase

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont

from sudokulens import draw, read
from sudokulens.making.solutions import full_board
from sudokulens.puzzle.board import SYMBOLS, text_of
from sudokulens.puzzle.shape import shape_of
from sudokulens.vision.board.alphabet import Alphabet, possible_alphabets, symbol_shares
from tests.boards import CELL, MARGIN, PUZZLE, SOLUTION, cell_box, changed, digits, played, printed
from training.labels import GLYPHS
from training.synthetic.dice import Dice

ENTRIES = {"r1c2": "8", "r1c3": "9", "r9c1": "6", "r5c5": "3", "r4c1": "4", "r7c1": "9"}
NUMBERS = [str(number) for number in range(1, 17)]


def word_of(shown, size):
    values = np.eye(len(GLYPHS) + 1)[[GLYPHS.index(glyph) + 1 for glyph in shown * 3]]
    return possible_alphabets(list(GLYPHS), values, size)[-1]


def easy_puzzle(box):
    """A full board less one cell in three, which leaves one solution."""
    size = box[0] * box[1]
    values = full_board(Dice("kinds"), shape_of(*box))
    return [0 if (n + n // size * (size + 1)) % 3 == 0 else v for n, v in enumerate(values)]


@pytest.mark.parametrize(
    ("box", "glyphs", "symbols"),
    [
        *[(box, SYMBOLS, SYMBOLS) for box in [(2, 2), (2, 3), (3, 2), (2, 4), (3, 4), (4, 4)]],
        ((4, 4), "0123456789abcdef", "0123456789ABCDEF"),
        ((4, 4), NUMBERS, SYMBOLS),
        ((3, 3), ascii_uppercase, ascii_uppercase),
        ((3, 3), "ACEHKMNRT", "ACEHKMNRT"),
    ],
)
def test_sizes_boxes_and_alphabets(box, glyphs, symbols):
    clues = easy_puzzle(box)
    board = [glyphs[value - 1] if value else "." for value in clues]
    [reading] = read(printed(board, box=box))
    assert (reading.box, reading.symbols) == (list(box), symbols[: box[0] * box[1]])
    assert reading.givens == text_of(clues, symbols)


def test_the_boxes_turn_with_the_board():
    board = text_of(easy_puzzle((2, 3)), SYMBOLS)
    [reading] = read(printed(board, box=(2, 3)).rotate(90))
    assert (reading.box, reading.givens) == ([2, 3], board)


def test_the_answer_is_drawn_in_the_pictures_own_numbers():
    image = printed([NUMBERS[v - 1] if v else "." for v in easy_puzzle((3, 4))], box=(3, 4))
    [reading] = read(image)
    [drawn] = read(draw(image, reading))
    assert digits(drawn) == reading.solution


@pytest.mark.parametrize(
    ("shown", "size", "symbols"),
    [("W0RD", 4, "DORW"), ("ABCDEFGHT", 9, None), ("123456789", 9, None)],
)
def test_a_word_is_made_of_the_commonest_letters_but_not_for_one_odd_one(shown, size, symbols):
    word = word_of(shown, size)
    assert (word and word.symbols) == symbols


def test_a_word_with_a_letter_that_is_shown_nowhere_is_not_known():
    assert word_of("WORD", 4).is_known
    assert not word_of("WRD", 4).is_known


@pytest.mark.parametrize(("shown", "meant"), [("ABCDEFGl", "I"), ("abcdefgI", "L")])
def test_a_plain_stroke_is_the_letter_of_the_boards_own_case(shown, meant):
    values = np.eye(len(GLYPHS) + 1)[[GLYPHS.index(glyph) + 1 for glyph in shown]]
    letters = Alphabet(tuple(ascii_uppercase[:16]), ascii_uppercase[:16])
    assert letters.symbols[symbol_shares(letters, list(GLYPHS), values)[-1].argmax()] == meant


def test_zeros_all_over_a_board_are_its_blanks():
    assert [reading.givens for reading in read(printed(PUZZLE.replace(".", "0")))] == [PUZZLE]


@pytest.mark.parametrize(
    ("entry", "style"),
    [("#2050d0", {}), ("#999", {}), ("white", {"paper": "#181818", "ink": "#e89020"})],
)
def test_entries_are_told_by_their_ink_and_read_as_written(entry, style):
    [reading] = read(played(ENTRIES, entry, **style))
    assert (reading.givens, reading.entries) == (PUZZLE, changed("." * 81, **ENTRIES))
    assert reading.solution == SOLUTION


def shaded(image, names, colour):
    wash = Image.new("RGB", image.size, "white")
    for name in names:
        ImageDraw.Draw(wash).rectangle(cell_box(name), colour)
    return Image.fromarray((np.asarray(image) / 255 * np.asarray(wash)).astype(np.uint8))


def test_entries_are_told_by_their_background_under_a_highlighted_row():
    clues = [f"r{n // 9 + 1}c{n % 9 + 1}" for n, clue in enumerate(PUZZLE) if clue != "."]
    image = shaded(played(ENTRIES, "black"), clues, "#ddd")
    [reading] = read(shaded(image, [f"r1c{column}" for column in range(1, 10)], "#fff0c0"))
    assert (reading.givens, reading.entries) == (PUZZLE, changed("." * 81, **ENTRIES))


def test_where_nothing_tells_them_apart_all_are_clues():
    [reading] = read(played(ENTRIES, "black"))
    assert (reading.givens, reading.status) == (changed(PUZZLE, **ENTRIES), "unsolvable")


def test_pencil_marks_are_read_and_never_taken_for_digits():
    marks = {"r1c2": "18", "r1c3": "189", "r1c7": "5", "r9c1": "13568", "r5c5": "2346"}
    [reading] = read(played({}, marks=marks))
    assert (reading.givens, reading.entries, reading.marks) == (PUZZLE, "." * 81, marks)


def test_a_terminals_text_grid():
    rule, rows = "+-------" * 3 + "+", [PUZZLE[at : at + 9] for at in range(0, 81, 9)]
    lines = ["| {} {} {} | {} {} {} | {} {} {} |".format(*row) for row in rows]
    image = Image.new("RGB", (640, 400), "black")
    for down, line in enumerate([rule, *lines[:3], rule, *lines[3:6], rule, *lines[6:], rule]):
        for across, symbol in enumerate(line):
            at = (30 + 12 * across, 40 + 24 * down)
            ImageDraw.Draw(image).text(at, symbol, "#ccc", ImageFont.load_default(20), anchor="ms")
    assert [(reading.givens, reading.status) for reading in read(image)] == [(PUZZLE, "solved")]


def with_diagonals(image):
    end = MARGIN + 9 * CELL
    for line in ((MARGIN, MARGIN, end, end), (MARGIN, end, end, MARGIN)):
        ImageDraw.Draw(image).line(line, "#888", 2)
    return image


def with_thermometer(image):
    under = Image.new("RGB", image.size, "white")
    path = [
        (MARGIN + (x + 0.5) * CELL, MARGIN + (y + 0.5) * CELL) for x, y in [(1, 6), (4, 6), (6, 4)]
    ]
    ImageDraw.Draw(under).line(path, "#bbb", CELL // 4, "curve")
    ImageDraw.Draw(under).circle(path[0], 0.38 * CELL, "#bbb")
    return Image.fromarray(np.minimum(image, under))


def with_shaded_diagonal(image):
    return shaded(image, [f"r{n}c{n}" for n in range(1, 10)], "#ddd")


def test_shaded_clues_that_crowd_a_diagonal_under_uneven_light_are_no_variant():
    left_out = {"r1c2", "r2c1", "r2c3", "r3c2", "r4c5", "r5c4", "r5c6", "r6c5", "r7c8", "r9c8"}
    board = changed(SOLUTION, **dict.fromkeys(left_out, "."))
    clues = [f"r{n // 9 + 1}c{n % 9 + 1}" for n, symbol in enumerate(board) if symbol != "."]
    pixels = np.asarray(shaded(printed(board), clues, "#ddd"))
    fading = np.linspace(1, 0.7, len(pixels))
    light = np.outer(fading, fading)[..., None]
    [reading] = read((pixels * light).astype(np.uint8))
    assert (reading.status, reading.solution) == ("solved", SOLUTION)


def test_other_signs_are_named_and_withhold_only_what_the_clues_leave_open():
    [proven] = read(with_thermometer(printed()))
    assert (proven.status, proven.solution) == ("solved", SOLUTION)
    [left_open] = read(with_thermometer(printed(changed(PUZZLE, r1c1="."))))
    assert (left_open.status, left_open.cause) == ("uncertain", "added_rules")
    assert proven.rule_signs in left_open.reason


@pytest.mark.parametrize(
    ("marked", "diagonals"), [(with_diagonals, ["main", "anti"]), (with_shaded_diagonal, ["main"])]
)
def test_marked_diagonals_are_read_and_withhold_no_answer_that_the_clues_prove(marked, diagonals):
    [proven] = read(marked(printed()))
    assert (proven.status, proven.solution) == ("solved", SOLUTION)
    [left_open] = read(marked(printed(changed(PUZZLE, r1c1="."))))
    assert left_open.rules == {"diagonals": diagonals}
    assert left_open.status != "solved"  # No solution of these clues keeps the diagonals.
