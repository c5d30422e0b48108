"""Reading text. Writing it is in test_writing.py."""

import io
import json
import random
import textwrap

import pytest

import sudokulens
from sudokulens import InputError, Puzzle
from sudokulens.puzzle.figure import boxed
from sudokulens.puzzle.formats import lzstring, streams
from sudokulens.puzzle.formats.records import MAX_LENGTH
from sudokulens.puzzle.formats.scanning import only_puzzle, records, scan
from sudokulens.puzzle.formats.writing import FORMATS, write
from tests.boards import PUZZLE, SECOND, SOLUTION, changed
from tests.commands import run

ZEROS = PUZZLE.replace(".", "0")
GAPPED = PUZZLE[:18] + "." * 9 + PUZZLE[27:]
NONE = "." * 81


def rows(board, between="", blank="."):
    cells = [blank if symbol == "." else symbol for symbol in board]
    return [between.join(cells[start : start + 9]) for start in range(0, 81, 9)]


def text(*lines):
    return "\n".join(line for part in lines for line in ([part] if isinstance(part, str) else part))


def found(content):
    stream = io.BytesIO(content.encode(errors="surrogateescape"))
    items = records(scan(streams.blocks_in(stream)))
    return [(line, puzzle.givens if puzzle else error) for line, puzzle, error in items]


def fpuzzles(**more):
    return json.dumps(json.loads(write(Puzzle(PUZZLE), "fpuzzles-json")) | more)


def pad(extra="", board=PUZZLE):
    cells = [["" if s == "." else f"{{v:{s}}}" for s in row] for row in rows(board)]
    grid = ",".join(f"[{','.join(row)}]" for row in cells)
    content = f"{{id:'it\\'s: {{one}}',cs:50,ce:[{grid}],ca:[{{v:'title: Mine'}}]{extra}}}"
    return "https://sudokupad.app/scl" + lzstring.pack(content)


def test_every_sample_of_the_outside_data(data):
    folder = data / "puzzles" / "formats"
    expected = (folder / "EXPECTED.txt").read_text().split()[1]
    played = {"progress.sdx", "sadman-sections.sdk", "hodoku-library.txt", "v2.opensudoku"}
    for path in folder.iterdir():
        [reading] = sudokulens.read(path)
        entries = changed(NONE, r2c3="3") if path.name in played else NONE
        assert (reading.givens, reading.entries) == (expected, entries), path.name
        if path.name.startswith(("pencilmarks", "progress", "link-sudokuwiki-")):
            assert (reading.marks["r1c2"], reading.marks["r8c7"]) == ("78", "7"), path.name
    packed = (folder / "link-fpuzzles.txt").read_text().strip().partition("=")[2]
    assert lzstring.pack((folder / "fpuzzles.json").read_text().strip()) == packed


@pytest.mark.parametrize(
    "content",
    [
        "\ufeff" + PUZZLE + "\r\n\r\n",
        f"Sunday's puzzle, No. 12\r{PUZZLE} ED=1.2/1.2/1.2",
        f"Caf\udce9\n{ZEROS}:1:{SOLUTION}",
        f"{'da39a3ee5e' * 4} {ZEROS}  4.2",
        f'id;solution;puzzle\n7;"{SOLUTION}";"{PUZZLE}"',
        text(PUZZLE, SOLUTION, "Number of Givens: 32"),
        f"{PUZZLE} https://example.org/puzzles?id=3",
        text("https://example.org/", PUZZLE),
        text("[Sunday]", PUZZLE.replace(".", "-")),
        " ".join(rows(PUZZLE)),
        ",".join(rows(PUZZLE, ",", "")),
        text("Grid 01", rows(ZEROS)),
        text("==== 1 ====", rows(ZEROS)),
        text("2026-12-25", rows(PUZZLE)),
        text("2026", "", rows(PUZZLE), "", rows(SOLUTION)),
        "\n\n".join(rows(PUZZLE, " ")),
        text(rows(PUZZLE)[:4], "", "# half way", rows(PUZZLE)[4:]),
        text("My puzzle;;;;;;;;", ";" * 8, rows(ZEROS, ";"), ";" * 8),
        text(",".join("012345678"), rows(ZEROS, ",")),
        text(",".join("ABCDEFGHI"), rows(PUZZLE, ",", ""), "," * 8),
        text(rows(PUZZLE, "\t", "")),
        text("Title", "," * 8, rows(PUZZLE, ",", "")),
        text(rows(PUZZLE, ",", "")).replace("7", "7.0"),
        text(rows(PUZZLE)).replace("7", "\uff17"),
        text(f"| {row} |" for row in rows(PUZZLE, " | ", " ")),
        text(rows(PUZZLE, " ", "-")[:3], "-" * 17, rows(PUZZLE, " ", "-")[3:]),
        text(rows(PUZZLE)[:3], "-" * 9, rows(PUZZLE)[3:6], "---|---|---", rows(PUZZLE)[6:]),
        "[" + ",\n ".join(f"[{row}]" for row in rows(ZEROS, ", ")) + "]",
        write(Puzzle(PUZZLE), "grid").translate(str.maketrans("+-|", "┼─│")),
        write(Puzzle(PUZZLE), "pencilmarks").replace(" 1", " *1").replace("9 ", "9# "),
        text("[Puzzle]", rows(PUZZLE), "[Colours]", rows(SECOND)),
        json.dumps(json.loads(fpuzzles(title="a } b", ruleset="Normal rules.")), indent=2),
        fpuzzles(killercage=[], antiknight=False),
        "sudokupad.app/sudoku/fpuz" + lzstring.pack(fpuzzles()).replace("+", " "),
        "https://app.crackingthecryptic.com/?puzzleid=fpuzzles" + lzstring.pack(fpuzzles()),
        pad(),
        f"Try https://SudokuExchange.com/play/?d=2&s={ZEROS} today",
        f"https://www.sudokuwiki.org/sudoku.htm?bd={PUZZLE}",
        f'Title\n<opensudoku><name>x</name><game data="{ZEROS}"/></opensudoku>',
        f"Puzzle # 1: {PUZZLE}",
        f"P1 {PUZZLE}",
        text("---------- Puzzle 1 ----------", "2026-01-15 10:30:00", "*" * 20, "_" * 16, PUZZLE),
        text("*" * 9, rows(PUZZLE)[0] + " #hard", rows(PUZZLE)[1:], "*" * 9),
        f"See [this](https://www.sudokuwiki.org/sudoku.htm?bd={ZEROS}), or not.",
        f"See https://sudokuexchange.com/play/?s={ZEROS}.",
        f"https://example.org/1,{PUZZLE}",
        text(PUZZLE, "Source: https://example.org/x"),
        json.dumps([list(map(int, row)) for row in rows(ZEROS)], indent=2),
        "board = np.array([" + ",\n ".join(f"[{row}]" for row in rows(ZEROS, ", ")) + "])",
    ],
    ids=range(49),
)
def test_the_ways_that_people_save_one_puzzle(content):
    assert [givens for _, givens in found(content)] == [PUZZLE]


@pytest.mark.parametrize("blank", ["", "-"])
def test_an_empty_row_is_a_row_where_cells_are_left_that_way(blank):
    assert only_puzzle(text(rows(GAPPED, "," if not blank else "", blank))).givens == GAPPED


def test_the_board_that_solve_prints_can_be_read():
    assert only_puzzle(run("solve", PUZZLE).stdout).givens == SOLUTION


def test_other_sizes():
    small = ["12.4.4....2....3", "..31..4..4..13.."] * 8
    assert found(text(small)) == list(enumerate(small, 1))
    assert "r1c1 holds '5'" in found(text("5" + small[0][1:], small[1:]))[0][1]
    assert found(f"easy {small[0]},1234341221434321") == [(1, small[0])]
    numbers = [["16", "10", *["0"] * 14], *[["0"] * 16] * 15]
    assert only_puzzle(text(map(",".join, numbers))).givens == "GA" + "." * 254
    assert only_puzzle(text(textwrap.wrap("0f" + "." * 254, 16))).symbols == "0123456789ABCDEF"
    assert only_puzzle(PUZZLE.translate(str.maketrans("123456789", "abcdefghi"))).size == 9


def test_a_second_grid_that_adds_to_the_first_is_the_players_progress():
    played = changed(PUZZLE, r1c2="1")
    assert only_puzzle(text(rows(PUZZLE), "", rows(played))).entries == changed(NONE, r1c2="1")
    assert found(text(rows(PUZZLE), rows(SECOND))) == [(1, PUZZLE), (10, SECOND)]
    assert found(text(PUZZLE, played, PUZZLE)) == [(1, PUZZLE), (2, played), (3, PUZZLE)]


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        (PUZZLE[:80], "81 cells, and this has 80"),
        (f"{PUZZLE[:80]},{SOLUTION}", "81 cells, and this has 80"),
        (PUZZLE[:17], "16 cells, and this has 17"),
        (changed(PUZZLE, r2c3="x"), "r2c3 holds 'X'"),
        ("7.00003E+80,7.19684E+80", "spreadsheet has rounded"),
        (text(rows(PUZZLE)[:8]), "8 rows of 9 cells"),
        (text(rows(PUZZLE), "123456789"), "10 rows of 9 cells"),
        (text(rows(PUZZLE, ",", "")).replace("7", "n/a", 1), "r1c1 holds 'N/A'"),
        (text(PUZZLE[:8], rows(PUZZLE)[1:]), "This row has 8 cells"),
        (text(rows(changed(PUZZLE, r1c1="?"))), "r1c1 holds '?'"),
        ("12" + "3" * 727, "out of place"),
        (f":0000:x:{PUZZLE}:12::", "digit, row and column"),
        (fpuzzles(thermometer=[{}], antiknight=True), "(thermometer, antiknight)"),
        (fpuzzles(ruleset="Digits a knight's move apart differ."), "a knight's move apart"),
        (fpuzzles().replace("{}", '{"region":8}', 1), "Each region must have 9 cells"),
        (fpuzzles().replace("{}", '{"givenPencilMarks":[1]}', 1), "given pencil marks"),
        (fpuzzles().replace("{}", '{"value":12}', 1), "r1c2 holds a number outside"),
        (fpuzzles(grid=[1, 2]), "doesn't hold a grid"),
        (fpuzzles(grid=[[{}] * 4]), "not square"),
        ('{"grid":' + "[" * 100_000 + "]" * 100_000 + "}", "JSON can't be read"),
        (pad(",l:[{wp:[[0,0],[9,9]],c:#0}]"), "(lines)"),
        (pad(",metadata:{antiking:t}"), "(antiking)"),
        ("https://sudokupad.app/abc123", "never fetched"),
        ("https://f-puzzles.com/?id=abc123", "never fetched"),
        ("https://example.org/?id=12", "never fetched"),
        (write(Puzzle(PUZZLE), "fpuzzles")[:100], "cut short"),
        ("https://www.sudokuwiki.org/sudoku.htm?bd=J9B" + "00" * 81, "(a packed jigsaw)"),
        (f"https://www.sudokuwiki.org/jigsaw.aspx?bd={ZEROS}", "(jigsaw)"),
        ("https://www.sudokuwiki.org/sudoku.htm?bd=S9B" + "00" * 80, "162 characters"),
        ("https://www.sudokuwiki.org/sudoku.htm?bd=" + "07" * 81, "not one digit"),
        (f"{PUZZLE} {SECOND}", "more than one puzzle"),
        (str([ZEROS, SECOND]), "more than one puzzle"),
        (f"{write(Puzzle(PUZZLE), 'sudokuwiki')} " * 2, "more than one puzzle"),
        ("{" + PUZZLE[1:], "r1c1 holds '{'"),
        ('{"grid": [', "JSON can't be read"),
    ],
    ids=range(35),
)
def test_a_bad_puzzle_is_named_and_the_rest_go_on(bad, cause):
    first, (line, error), last = found(text(SECOND, "", bad, "", PUZZLE))
    assert (first, line, last) == ((1, SECOND), 3, (bad.count("\n") + 5, PUZZLE))
    assert cause in error


@pytest.mark.parametrize("board", [SECOND, GAPPED], ids=["usual", "empty row"])
@pytest.mark.parametrize(
    ("between", "blank"),
    [(between, blank) for between in ("", " ", ",", " | ") for blank in "□○■•~/#@e?"]
    + [(between, blank) for between in (" ", ", ", "\t") for blank in ("None", "-1", "nan", "__")],
)
def test_any_one_sign_may_be_the_blank(board, between, blank):
    content = text(PUZZLE, "", rows(board, between, blank), "", PUZZLE)
    assert found(content) == [(1, PUZZLE), (3, board), (13, PUZZLE)]


@pytest.mark.parametrize("board", [PUZZLE, SECOND, GAPPED, PUZZLE[:40] + "." * 41], ids=range(4))
@pytest.mark.parametrize("space", ["", " "])
def test_a_barred_grid_may_have_spaces_for_blanks(board, space):
    grid = boxed(board, (3, 3), space).replace(".", " ")
    assert found(text(PUZZLE, "", grid, "", PUZZLE)) == [(1, PUZZLE), (4, board), (17, PUZZLE)]


@pytest.mark.parametrize("blank", "□~e#/")
def test_any_one_sign_may_be_the_blank_of_a_line(blank):
    content = text(PUZZLE, SECOND.replace(".", blank), PUZZLE)
    assert found(content) == [(1, PUZZLE), (2, SECOND), (3, PUZZLE)]


@pytest.mark.parametrize("rule", ["~" * 9, "•" * 9, "~" * 4, "■ " * 9, "#" * 9, "#### 1 ####"])
def test_a_rule_of_any_sign_is_no_row(rule):
    content = text(rule, rows(PUZZLE)[:3], rule, rows(PUZZLE)[3:], rule)
    assert found(content) == [(2, PUZZLE)]


@pytest.mark.parametrize("state", [PUZZLE, changed(PUZZLE, r1c2="1"), SOLUTION])
@pytest.mark.parametrize("blank", ".0-")
@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_a_puzzle_and_its_state_on_one_line_each_are_one_puzzle(state, blank, gap):
    content = gap.join(["[Puzzle]", PUZZLE, "[State]", state]).replace(".", blank)
    entries = "".join(s if clue == "." else "." for clue, s in zip(PUZZLE, state, strict=True))
    assert only_puzzle(content) == Puzzle(PUZZLE, entries)
    several = text(content, content, PUZZLE, SECOND)
    assert [givens for _, givens in found(several)] == [PUZZLE, PUZZLE, PUZZLE, SECOND]


@pytest.mark.parametrize(
    "content",
    [
        text("[Puzzle]", PUZZLE, "[State]", changed(PUZZLE, r1c2="1")),
        text(rows(PUZZLE), "", rows(changed(PUZZLE, r1c2="1"))),
        json.dumps({"rows": rows(PUZZLE)}, indent=1),
    ],
    ids=range(3),
)
def test_a_sender_may_pause_after_every_line(content):
    blocks = [block for line in content.split("\n") for block in (line + "\n", "")]
    assert [record.puzzle for record in records(scan(blocks))] == [only_puzzle(content)]


def test_a_grid_after_a_state_is_a_puzzle_of_its_own():
    content = text("[Puzzle]", rows(PUZZLE), "[State]", rows(PUZZLE), "", rows(PUZZLE))
    assert found(content) == [(2, PUZZLE), (22, PUZZLE)]


@pytest.mark.parametrize("cell", ["1-58", "-158", "15-8", "-1-58", "*1-58", "A15-8"])
def test_a_candidate_that_hodokus_step_eliminates_is_still_a_mark(cell):
    puzzle = only_puzzle(write(Puzzle(PUZZLE), "pencilmarks"))
    cells = [puzzle.marks.get(f"r{n // 9 + 1}c{n % 9 + 1}", s) for n, s in enumerate(PUZZLE)]
    cells[1] = cell
    stepped = only_puzzle(boxed(cells, (3, 3)))
    assert (stepped.givens, stepped.marks) == (PUZZLE, puzzle.marks | {"r1c2": "158"})


def test_dashes_for_blanks_are_no_eliminations():
    board = "".join("." if n % 9 in (1, 4) else symbol for n, symbol in enumerate(SOLUTION))
    assert only_puzzle(" ".join(rows(board, "", "-"))).givens == board


def test_a_full_grid_that_breaks_a_rule_is_no_solution():
    wrong = changed(SOLUTION, r1c2="8")
    assert only_puzzle(text(rows(PUZZLE), "", rows(wrong))).entries[:3] == ".89"
    assert found(text(PUZZLE, wrong)) == [(1, PUZZLE), (2, wrong)]


@pytest.mark.parametrize("title", ["[Puzzle]", "Another"])
def test_a_title_keeps_two_grids_apart(title):
    more = changed(PUZZLE, r1c2="1")
    assert found(text(title, rows(PUZZLE), title, rows(more))) == [(2, PUZZLE), (12, more)]


def test_nothing_is_lost_after_a_section_or_a_document():
    xml = f'<opensudoku>\n<name>{"x" * 20_000}</name>\n<game data="{ZEROS}"/>\n</opensudoku>'
    content = text("[Puzzle]", PUZZLE, "[Hard]", SECOND, "", rows(PUZZLE), xml, xml, SECOND)
    assert [givens for _, givens in found(content)] == [PUZZLE, SECOND, *[PUZZLE] * 3, SECOND]


def test_zero_as_a_clue_of_a_16x16():
    numbers = [["0", "15", *["."] * 14], *[["."] * 16] * 15]
    assert only_puzzle(text(map(" ".join, numbers))).givens == "0F" + "." * 254
    full = "".join(f"{(4 * r + r // 4 + c) % 16:X}" for r in range(16) for c in range(16))
    assert [givens for _, givens in found(text(full[:200] + "." * 56, full))] == [
        full[:200] + "." * 56
    ]


@pytest.mark.parametrize("name", ["sdk", "ss"])
def test_entries_without_clues_can_be_written(name):
    result = run("read", NONE, "--fix", "r1c1=5e", "--format", name)
    assert (result.stdout.count("5"), "leaves out" in result.stderr) == (1, name == "ss")


def test_a_short_grid_does_not_borrow_rows_from_the_next():
    (_, error), second = found(text(rows(PUZZLE)[:8], "", rows(SECOND)))
    assert ("8 rows" in error, second) == (True, (10, SECOND))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("A shopping list\n2 eggs", "no puzzle was found"),
        ('{"name": "x"}', "doesn't hold a grid"),
        ("<?xml version='1.0'?><svg/>", "not OpenSudoku's"),
        ("<opensudoku>\n<game</opensudoku>", "damaged at line 2"),
        ('<?xml version="1.0"?><!DOCTYPE a [<!ENTITY b "c">]><opensudoku/>', "DOCTYPE"),
        ("<opensudoku>" + "<a>" * 200, "nested"),
        ("<opensudoku a='" + ("x" * 99 + "\n") * 50_000, "between two tags"),
        ("{\n" + (" 1" * 500 + "\n") * 5000, "JSON is longer"),
        ("1" * (MAX_LENGTH + 1_000_000), "line is longer"),
    ],
    ids=range(9),
)
def test_texts_that_are_refused(content, cause):
    with pytest.raises(InputError, match=cause):
        found(content)


def test_a_link_cannot_expand_past_the_limit(monkeypatch):
    monkeypatch.setattr(lzstring, "MAX_UNPACKED", 5000)
    assert lzstring.unpack(lzstring.pack("a" * 5000)) == "a" * 5000
    with pytest.raises(InputError, match="more than 5,000"):
        lzstring.unpack(lzstring.pack("a" * 5001))


def test_blocks_may_end_anywhere(monkeypatch):
    content = text("é", PUZZLE, rows(SECOND), PUZZLE[:80], ZEROS).replace("\n", "\r\n")
    whole = found(content)
    monkeypatch.setattr(streams, "_BLOCK", 7)
    assert found(content) == whole
    assert [line for line, _ in whole] == [2, 3, 12, 13]


def mutated(dice, sample):
    for _ in range(dice.randint(1, 4)):
        start = dice.randrange(len(sample) + 1)
        end = start + dice.choice([0, 0, 1, 1, 2, 9, 200])
        pieces = [
            *"0123456789.,;:|-+*#uG \t\n\r[]{}()<>\"'&%=/é²٣\0\ud800",
            "",
            sample[start:end] * 3,
        ]
        sample = sample[:start] + dice.choice([*pieces, "null", "1e999", "-1"]) + sample[end:]
    return sample


@pytest.mark.parametrize("name", [name for name in FORMATS if not FORMATS[name].only_killers])
def test_damaged_text_gives_a_puzzle_or_a_clear_error(name):
    puzzle, form = Puzzle(PUZZLE, changed(NONE, r1c2="1"), {"r1c3": "89"}), FORMATS[name]
    sample = form.opening + write(puzzle, name) + "\n" + form.closing
    assert_clear_errors_when_damaged(sample, random.Random(name), 150)


def assert_clear_errors_when_damaged(sample, dice, count):
    errors = []
    for _ in range(count):
        try:
            only_puzzle(mutated(dice, sample))
        except InputError as error:
            errors.append(str(error))
    assert errors
    assert all(len(error) < 400 and error.isprintable() for error in errors)
