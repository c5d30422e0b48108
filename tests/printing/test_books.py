import io
import subprocess
import sys
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

import pypdfium2
import pytest
import reportlab
from PIL import Image

import sudokulens
from sudokulens import InputError, Puzzle
from sudokulens.api.printing import print_pages
from sudokulens.api.solving import reading_of
from sudokulens.printing import fonts
from sudokulens.printing.boards import board_as_it_stands, board_of, difficulty_of
from sudokulens.printing.grids import Grid
from sudokulens.printing.layout import Design, pages_of, sheets_of
from sudokulens.printing.shapes import Lines
from sudokulens.printing.svg_pages import game_as_svg
from sudokulens.puzzle.geometry import Rectangle
from tests.boards import PUZZLE, SECOND, SOLUTION, changed, digits, printed
from tests.commands import run
from tests.made_up_rules import EMPTY, killer

OPEN = "12" + "." * 79
PLAYED = Puzzle(PUZZLE, changed(EMPTY, r1c2="1", r1c3="8"), {"r1c4": "46"})


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def texts_in(svg):
    return [each.text for each in ElementTree.fromstring(svg).findall(".//{*}text")]


def files():
    return sorted(path.name for path in Path().iterdir())


def test_a_book_reads_back_with_its_rules_and_answers():
    puzzles = [Puzzle(PUZZLE), Puzzle(EMPTY, rules=killer())]
    book = print_pages(puzzles, "book.pdf", answers=True, title="Two")
    assert (book.page_count, book.is_complete) == (2, True)
    *found, first, second = sudokulens.read("book.pdf")
    assert [(r.givens, r.rules) for r in found] == [(p.givens, p.rules) for p in puzzles]
    assert [(r.printed_solution, digits(r)) for r in (first, second)] == [(True, SOLUTION)] * 2
    with pypdfium2.PdfDocument("book.pdf") as pdf:
        text = pdf[0].get_textpage().get_text_bounded()
    assert sudokulens.explain(PUZZLE).difficulty.capitalize() in text
    assert "Killer" in text


@pytest.mark.parametrize("paper", ["A4", "Letter"])
@pytest.mark.parametrize("per_page", [1, 2, 4, 6])
def test_boards_stay_apart_and_inside_the_margins(paper, per_page):
    board = board_of(reading_of(Puzzle(PUZZLE)))
    pages = list(pages_of([board] * 7, Design(per_page=per_page, paper=paper, title="A")))
    assert len(pages) == -(-7 // per_page)
    walls = [e.lines for e in pages[0].elements if isinstance(e, Lines) and len(e.lines) == 8]
    boxes = [(*lines[0][0], *lines[-1][-1]) for lines in walls]
    assert len(boxes) == per_page
    for index, (left, top, right, bottom) in enumerate(boxes):
        assert min(left, top, pages[0].width - right, pages[0].height - bottom) > 36
        assert all(left > other[2] + 18 or top > other[3] + 18 for other in boxes[:index])


def test_a_page_holds_fewer_boards_if_one_has_small_print():
    plain = board_of(reading_of(Puzzle(PUZZLE)))
    caged = board_of(reading_of(Puzzle(EMPTY, rules=killer())))
    sheets = sheets_of([plain] * 5 + [caged, plain], Design(answers=True))
    assert [len(sheet.indexes) for sheet in sheets] == [4, 2, 1, 7]


def test_entries_and_candidates_are_shown_only_if_asked_for():
    reading = reading_of(PLAYED)
    assert (board_of(reading).entries, board_of(reading).marks) == ("", ())
    assert board_of(reading, entries=True).marks[:5] == ("", "", "", "46", "")
    assert board_of(reading, candidates=True).marks[1:4] == ("158", "189", "146")
    assert board_of(reading, candidates=True, entries=True).marks[1:4] == ("", "", "46")
    bare, played = (texts_in(game_as_svg(reading, entries=each)) for each in (False, True))
    assert played[len(bare) :] == ["1", "8", "4", "6"]


def test_a_cage_keeps_only_the_candidates_that_its_sum_allows():
    cage = {"sum": 13, "cells": ["r1c2", "r1c3"]}
    reading = reading_of(Puzzle(PUZZLE, rules={"cages": [cage]}))
    assert board_as_it_stands(reading, entries=False, candidates=True).marks[1:3] == ("58", "8")


def test_no_diagonal_strikes_out_a_sum():
    cages = [{"sum": 3, "cells": [name]} for name in ("r1c1", "r2c2", "r2c3", "r1c9")]
    reading = reading_of(Puzzle(EMPTY, rules={"diagonals": ["main", "anti"], "cages": cages}))
    grid = Grid(board_as_it_stands(reading, entries=False), Rectangle(0, 0, 9, 9))
    ends = [(start[0], end[0]) for start, end in next(grid.elements()).lines]
    assert ends == [(0.36, 1), (pytest.approx(1.36), 9), (9, 0)]


def test_a_jigsaw_that_is_nearly_ordinary_reads_back():
    givens = ".53...1.77....13..41.7....5936...2.....9.2.....5...4793....9.64..98....35.7...98."
    regions = "AAABBBCCCAAABBBCCCAAABBBDCCEEEFFFDDCEEEFFFDDDEEEFFFDDDGGGHHHIIIGGGHHHIIIGGGHHHIII"
    puzzle = Puzzle(givens, rules={"regions": regions})
    print_pages(puzzle, "a.pdf")
    assert sudokulens.read("a.pdf")[0].rules == puzzle.rules


def test_a_board_is_graded_as_explain_grades_its_puzzle():
    candidates = board_of(reading_of(Puzzle(PUZZLE)), candidates=True).marks
    marks = {f"r{n // 9 + 1}c{n % 9 + 1}": each or PUZZLE[n] for n, each in enumerate(candidates)}
    sukaku = Puzzle(EMPTY, marks=marks, marks_are_clues=True)
    for puzzle in (PLAYED, sukaku, Puzzle(EMPTY, rules=killer())):
        assert difficulty_of(board_of(reading_of(puzzle))) == sudokulens.explain(puzzle).difficulty


def test_a_doubt_about_an_entry_is_told_only_if_entries_are_printed():
    reading = replace(reading_of(PLAYED), uncertain=["r1c2"])
    assert print_pages(reading, "a.svg").notes == []
    assert "r1c2" in print_pages(reading, "a.svg", entries=True).notes[0]


@pytest.mark.parametrize(("text", "reason"), [(OPEN, "solution"), (SOLUTION, "nothing left")])
def test_svg_pages_refuse_what_is_no_solved_puzzle(text, reason):
    with pytest.raises(InputError, match=reason):
        game_as_svg(reading_of(Puzzle(text)))


def test_what_is_left_out_is_listed():
    Path("list.txt").write_text("\n".join([SECOND, SOLUTION, OPEN, SECOND, PUZZLE]))
    result = run("print", "list.txt", "-o", "book.pdf", "--jobs", 2)
    assert result.exit_code == 1
    assert "line 2: Left out. It is a printed solution." in result.stderr
    assert "line 3: Left out. Its status is multiple." in result.stderr
    assert "line 4: Left out. It repeats puzzle 1." in result.stderr
    assert "Wrote book.pdf: 2 puzzles on 1 page." in result.stderr
    book = print_pages([Path("list.txt"), "nonsense"], "same.pdf")
    assert [each.cause for each in book.left_out] == ["solution", "unsolved", "repeat", "error"]
    assert Path("same.pdf").read_bytes() == Path("book.pdf").read_bytes()


@pytest.mark.parametrize(
    ("inputs", "status", "written"),
    [([PUZZLE, PUZZLE, SOLUTION], 0, True), ([OPEN], 1, False), ([PUZZLE, "no.txt"], 2, True)],
)
def test_the_exit_status_says_whether_a_puzzle_is_missing(inputs, status, written):
    assert run("print", *inputs, "-o", "a.svg").exit_code == status
    assert Path("a.svg").exists() == written


def test_a_scanned_book_is_printed_in_order_on_several_threads():
    blank = Image.new("RGB", (300, 300), "white")
    printed().save("scan.pdf", save_all=True, append_images=[blank, printed(SECOND)])
    result = run("print", "scan.pdf", "-o", "a.svg", "--jobs", 2, "--names")
    assert result.exit_code == 0
    texts = texts_in(Path("a.svg").read_text(encoding="utf-8"))
    assert [t for t in texts if "scan" in t] == ["scan.pdf, page 1", "scan.pdf, page 3"]


def test_a_title_stays_text_and_the_letters_that_the_font_lacks_are_named():
    title = "<b>Łódź & (é)\\ Я\x00"
    print_pages(PUZZLE, "a.svg", title=title)
    assert texts_in(Path("a.svg").read_text(encoding="utf-8"))[0] == title.replace("\0", "\ufffd")
    lacking, backwards = print_pages(PUZZLE, "a.pdf", title="<b>(é)\\ 数 א").notes
    assert ("数" in lacking, "backwards" in backwards) == (True, True)
    with pypdfium2.PdfDocument("a.pdf") as pdf:
        assert "<b>(é)\\ ?" in pdf[0].get_textpage().get_text_bounded()


@pytest.mark.skipif(not fonts._installed("DejaVuSans-Bold.ttf"), reason="needs DejaVu Sans")
def test_a_title_in_another_alphabet_gets_a_font_of_the_system():
    title = "Zażółć Příliš Судоку Σουντόκου"
    assert print_pages(PUZZLE, "a.pdf", title=title).notes == []
    with pypdfium2.PdfDocument("a.pdf") as pdf:
        assert title in pdf[0].get_textpage().get_text_bounded()


def test_the_title_can_have_a_font_of_its_own():
    font = Path(reportlab.__file__).parent / "fonts" / "VeraIt.ttf"
    print_pages(PUZZLE, "a.pdf", title="Slanted", font=font)
    assert b"Oblique" in Path("a.pdf").read_bytes()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["-o", "a.doc"], "End the name"),
        (["-o", "a.pdf", "--per-page", "3"], "1, 2, 4 or 6"),
        (["-o", "a.pdf", "--paper", "A3"], "A4 or Letter"),
        (["-o", "a.pdf", "--title", "x" * 101], "at most 100"),
        (["-o", "a.pdf", "--font", "none.ttf"], "can't be opened"),
        (["-o", "a.pdf", "--font", __file__], "no TrueType font"),
    ],
)
def test_wrong_calls_write_nothing(arguments, cause):
    result = run("print", PUZZLE, *arguments)
    assert (result.exit_code, cause in result.stderr, files()) == (2, True, [])


def test_no_page_overwrites_an_input():
    Path("a-2.svg").write_text(f"{PUZZLE}\n{SECOND}")
    result = run("print", "a-2.svg", "-o", "a.svg", "--per-page", 1)
    assert (result.exit_code, "is an input" in result.stderr) == (2, True)
    with pytest.raises(InputError, match="is an input"):
        print_pages(Path("a-2.svg"), "a.svg", per_page=1)
    assert (files(), Path("a-2.svg").read_text()) == (["a-2.svg"], f"{PUZZLE}\n{SECOND}")


def test_pages_are_written_all_or_none():
    Path("a-1.png").write_text("old")
    Path("a-2.png").mkdir()
    with pytest.raises(InputError, match=r"^'a-2.png' can't be written: it is a folder\.$"):
        print_pages([PUZZLE, SECOND], "a.png", per_page=1)
    assert (files(), Path("a-1.png").read_text()) == (["a-1.png", "a-2.png"], "old")


def test_svg_pages_need_no_picture_library():
    code = (
        "import sys, sudokulens.printing.svg_pages;"
        "sys.exit(bool({'PIL', 'reportlab', 'numpy'} & set(sys.modules)))"
    )
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_solve_draws_a_text_on_a_clean_board():
    Path("one.txt").write_text(PUZZLE)
    result = run("solve", "one.txt", "-o", "a.png")
    assert (result.exit_code, result.stdout) == (0, f"{SOLUTION}\n")
    assert digits(sudokulens.read("a.png")[0]) == SOLUTION


def test_a_list_is_not_drawn_as_one_board():
    result = run("solve", "-", "-o", "a.png", input=f"{PUZZLE}\n{SECOND}")
    assert (result.exit_code, "--grid" in result.stderr, files()) == (2, True, [])


def test_a_check_on_a_clean_board_rings_the_mistake_alone():
    image = sudokulens.draw(None, sudokulens.check(PLAYED))
    red = image.point([*[0] * 201, *[255] * 55, *([255] * 80 + [0] * 176) * 2]).convert("L")
    box = red.point([0] * 255 + [255]).getbbox()
    r1c3 = [108, 28, 148, 68]  # in points, of 416
    assert [at * 416 / image.width for at in box] == pytest.approx(r1c3, abs=2)
    with pytest.raises(InputError, match="one result"):
        sudokulens.draw(None, sudokulens.read(io.StringIO(f"{PUZZLE}\n{SECOND}")))
