"""The ways in which people save or paste a grid: each gives the puzzle, or says what is unclear."""

import io
import json
import pprint
import textwrap
import zipfile

import numpy as np
import openpyxl
import pytest

import sudokulens
from sudokulens import InputError, Puzzle
from sudokulens.puzzle.board import SYMBOLS
from sudokulens.puzzle.formats import sheets, streams
from sudokulens.puzzle.formats.scanning import only_puzzle
from sudokulens.puzzle.formats.writing import boxed
from tests.boards import PUZZLE, SECOND, SOLUTION, changed
from tests.commands import run
from tests.puzzle.test_formats import GAPPED, found, rows, text
from tests.puzzle.test_other_rules import BOX_MAP, JIGSAW, JIGSAW_MAP, SHIFTED, SPARSE, refusal

# Its first row and its last column are empty.
HOLLOW = "".join("." if n < 9 or n % 9 == 8 else symbol for n, symbol in enumerate(SECOND))
LETTERS, DIGITS = "ABCDEFGHI", "123456789"


def lists(board, blank=0):
    return [[blank if symbol == "." else int(symbol) for symbol in row] for row in rows(board)]


def each(template, lines, labels=DIGITS):
    return text(template.format(line, n) for line, n in zip(lines, labels, strict=True))


def saved(board):
    stream = io.StringIO()
    np.savetxt(stream, lists(board))
    return stream.getvalue()


def packed(board):
    """As Sudoku Exchange packs it: a character for a digit and up to five blanks after it."""
    code, out = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwx", ""
    while board:
        blanks = min(len(board[1:]) - len(board[1:].lstrip(".")), 5)
        out, board = out + code[int(board[0].replace(".", "0")) + 10 * blanks], board[1 + blanks :]
    return out


FORMS = {
    "python": lambda b: f"board = {lists(b)}",
    "python, None": lambda b: pprint.pformat(lists(b, None)),
    "python, empty strings": lambda b: str(lists(b, "")),
    "python, spaces": lambda b: str(lists(b, " ")),
    "python, typed": lambda b: f"grid: list[list[int]] = {lists(b, -1)}  # easy",
    "python, tuples": lambda b: pprint.pformat(tuple(map(tuple, lists(b)))),
    "python, dict": lambda b: pprint.pformat({"level": "easy", "grid": lists(b, None)}),
    "python, strings": lambda b: "rows = " + pprint.pformat(rows(b)),
    "python, flat": lambda b: str([n for row in lists(b) for n in row]),
    "python, a row a line": lambda b: text(map(str, lists(b, None))),
    "python, a tuple a line": lambda b: text(str(tuple(row)) for row in lists(b)),
    "python, long string": lambda b: text('puzzle = """', rows(b), '"""'),
    "python, joined strings": lambda b: text("p = (", each('  "{}"', rows(b)), ")"),
    "python, comments": lambda b: text("[", each("  {},  # row {}", lists(b)), "]"),
    "numpy, repr": lambda b: repr(np.array(lists(b), dtype=np.int8)),
    "numpy, print": lambda b: str(np.array(lists(b))),
    "numpy, floats": lambda b: str(np.array(lists(b), dtype=float)),
    "numpy, nan": lambda b: repr(np.array(lists(b, np.nan))),
    "numpy, flat": lambda b: str(np.array(lists(b)).ravel()),
    "numpy, scalars": lambda b: str([list(row) for row in np.array(lists(b))]),
    "numpy, savetxt": saved,
    "java": lambda b: text(
        "int[][] board = new int[][] {", each("  {{ {} }},", rows(b, ", ", "0")), "};"
    ),
    "java, chars": lambda b: "char[][] b = {" + each("{{'{}'}},", rows(b, "','")) + "};",
    "c": lambda b: text("int g[9][9] =", "{", each("{{{}}}, // {}", rows(b, ",", "0")), "};"),
    "rust": lambda b: "let g = vec![" + each("vec![{}],", rows(b, ", ", "0")) + "];",
    "javascript": lambda b: f"const game = {{ id: 3, board: {json.dumps(lists(b, None))} }};",
    "matlab": lambda b: "A = [" + "; ".join(rows(b, " ", "0")) + "];",
    "matlab, lines": lambda b: "A = [" + ";\n".join(rows(b, " ", "0")) + "];",
    "r": lambda b: text(
        each("[,{}]", DIGITS).replace("\n", " "), each("[{1},] {0}", rows(b, " ", "NA"))
    ),
    "julia": lambda b: text("9x9 Matrix{Int64}:", rows(b, "  ", "0")),
    "prolog": lambda b: "problem(1, [" + each("[{}],", rows(b, ",", "_"))[:-1] + "]).",
    "latex": lambda b: each("{} \\\\ \\hline", rows(b, " & ", " ")),
    "json, key": lambda b: json.dumps({"id": "1234567890123456", "board": lists(b, None)}),
    "json, grid": lambda b: json.dumps({"grid": lists(b), "size": 9}, indent=2),
    "json, deep": lambda b: json.dumps({"new": {"grids": [{"value": lists(b), "level": "Hard"}]}}),
    "json, string": lambda b: json.dumps({"mission": b, "tags": ["easy"], "win_rate": 0.5}),
    "json, strings": lambda b: json.dumps({"rows": rows(b, " ")}, indent=1),
    "json, flat": lambda b: json.dumps({"cells": [n for r in lists(b, None) for n in r]}, indent=1),
    "json, in a list": lambda b: json.dumps([{"puzzle": b.replace(".", "0")}], indent=1),
    "pandas": lambda b: text(",0,1,2,3,4,5,6,7,8", each("{1},{0}", rows(b, ",", ""), range(9))),
    "pandas, print": lambda b: text(
        "   " + "  ".join("012345678"), each("{1}  {0}", rows(b, "  ", "NaN"), range(9))
    ),
    "labels, letters": lambda b: text(" ".join(DIGITS), each("{1} {0}", rows(b, " "), LETTERS)),
    "labels, digits": lambda b: text("  " + " ".join(LETTERS), each("{1} {0}", rows(b, " ", "x"))),
    "labels, both digits": lambda b: text("  " + DIGITS, each("{1} {0}", rows(b))),
    "labels, chess": lambda b: text(each("{1} {0}", rows(b, " "), DIGITS[::-1]), " ".join(LETTERS)),
    "labels, all round": lambda b: text(
        " ".join(DIGITS), each("{1} | {0} | {1}", rows(b, " "), "ABCDEFGHJ"), " ".join(DIGITS)
    ),
    "labels, r1": lambda b: text(" ".join(f"c{n}" for n in DIGITS), each("r{1} {0}", rows(b, " "))),
    "labels, words": lambda b: each("Row {1}: {0}", rows(b, ", ", "_")),
    "labels, numbered": lambda b: each("{1}. {0}", rows(b, "", "0")),
    "labels, sheet": lambda b: text("\t" + "\t".join(LETTERS), each("{1}\t{0}", rows(b, "\t"))),
    "labels, framed spaces": lambda b: text(
        "    1 2 3   4 5 6   7 8 9",
        each("{1} {0}", [n for n in boxed(b, (3, 3)).split("\n") if "|" in n], LETTERS),
    ).replace(".", " "),
    "markdown": lambda b: text(
        f"| {' | '.join(LETTERS)} |", "|---" * 9 + "|", each("| {} |", rows(b, " | ", ""))
    ),
    "markdown, first row": lambda b: text(
        f"|{rows(b, '|', ' ')[0]}|", "|:-:" * 9 + "|", [f"|{r}|" for r in rows(b, "|", " ")[1:]]
    ),
    "fenced": lambda b: text("Help! (I am stuck :(", "```", rows(b, " "), "```", "Thanks"),
    "forum": lambda b: text("[code]", boxed(b, (3, 3)), "[/code]"),
    "frame, spaces": lambda b: boxed(b, (3, 3)).replace(".", " "),
    "frame, tight spaces": lambda b: boxed(b, (3, 3), "").replace(".", " "),
    "inner bars, spaces": lambda b: text(
        f"{r[:5]} | {r[6:11]} | {r[12:]}".rstrip() for r in rows(b, " ", " ")
    ),
    "box drawing": lambda b: text(
        "╔" + "═══╤" * 8 + "═══╗",
        ("\n╟" + "───┼" * 8 + "───╢\n").join(f"║ {r} ║" for r in rows(b, " │ ", " ")),
    ),
    "brackets": lambda b: each("[{}]", rows(b, "][", " ")),
    "bars": lambda b: text(rows(b, "|", "")),
    "slashes": lambda b: text(rows(b, "/", "0")),
    "colons": lambda b: text(rows(b, ":", "0")),
    "dashes": lambda b: text(f"{r[:3]}-{r[3:6]}-{r[6:]}" for r in rows(b, "", "0")),
    "groups": lambda b: text(f"{r[:3]} {r[3:6]} {r[6:]}" for r in rows(b, "", "x")),
    "quoted csv": lambda b: each('"{}"', rows(b, '","', "")),
    "csv, last comma": lambda b: each("{},", rows(b, ",", "0")),
    "csv, spaces": lambda b: text(rows(b, ", ", " ")),
    "csv, decimal commas": lambda b: text(rows(b, ";", "")).replace("7", "7,0"),
    "csv, exponents": lambda b: text(rows(b, ",", "")).replace("7", "7e+00"),
    "csv, sep": lambda b: text("sep=;", rows(b, ";", "")),
    "csv, B2 with zeros": lambda b: text("," * 9, each(",{}", rows(b, ",", "0"))),
    "csv, spacers": lambda b: text(
        f"{r[:5]},,{r[6:11]},,{r[12:]}" + ("\n" + "," * 10) * (n in (2, 5))
        for n, r in enumerate(rows(b, ",", "0"))
    ),
    "line, slashes": lambda b: "/".join(rows(b)),
    "line, question marks": lambda b: b.replace(".", "?"),
    "line, words": lambda b: "Puzzle: " + " ".join(rows(b, " ", "null")),
    "line, assigned": lambda b: f'String p = "{b}";',
    "line, named fields": lambda b: "easy," + ",".join(b.replace(".", "0")),
    "emoji": lambda b: text(
        "".join("⬜" if s == "." else s + "\ufe0f\u20e3" for s in row) for row in rows(b)
    ),
    "numbered": lambda b: text("12", rows(b, "", "0")),
    "dated": lambda b: text("Sudoku 25.12.2026", "", "25.12.2026", rows(b), "4.2"),
    "link, path": lambda b: f"https://example.org/en/play/{b.replace('.', '0')}",
    "link, page": lambda b: f"See (https://example.org/{b.replace('.', '-')}.html).",
    "link, query": lambda b: f"https://example.org/?level=2&p={b}&lang=en",
    "link, fragment": lambda b: f"www.example.org/#{b.replace('.', '_')}",
    "link, commas": lambda b: "https://example.org/?g=" + "%2C".join(b.replace(".", "0")),
    "link, scf": lambda b: f"https://sudokupad.app/scf{packed(b)}",
}


@pytest.mark.parametrize("name", FORMS)
def test_a_form_gives_its_puzzle_and_keeps_its_place(name):
    for board in (PUZZLE, SECOND, GAPPED, HOLLOW):
        assert only_puzzle(FORMS[name](board)) == Puzzle(board)
        assert only_puzzle(textwrap.indent(FORMS[name](board), "   ", bool)).givens == board
    among = text(rows(SECOND), "", FORMS[name](PUZZLE), "", rows(SECOND), "", FORMS[name](GAPPED))
    assert [givens for _, givens in found(among)] == [SECOND, PUZZLE, SECOND, GAPPED]


@pytest.mark.parametrize("board", [PUZZLE, SECOND])
@pytest.mark.parametrize("name", [name for name in FORMS if "\n" in FORMS[name](PUZZLE)])
def test_a_form_that_lacks_a_line_never_gives_another_puzzle(name, board):
    lines = FORMS[name](board).split("\n")
    for lost in (0, len(lines) // 2, len(lines) - 1):
        content = text(SOLUTION, "", lines[:lost], lines[lost + 1 :], "", SOLUTION[::-1])
        outcomes = [outcome for _, outcome in found(content)[1:-1]]
        assert outcomes or board.replace(".", "0") in lines[lost]
        assert all(outcome == board or " " in outcome for outcome in outcomes)


@pytest.mark.parametrize(("size", "box"), [(4, (2, 2)), (6, (2, 3)), (12, (3, 4)), (16, (4, 4))])
def test_boards_of_other_sizes(size, box):
    def value(r, c):
        return (box[1] * r + r // box[0] + c) % size + 1 if (r + 2 * c) % 3 else None

    grid = [[value(r, c) for c in range(size)] for r in range(size)]
    board = "".join(SYMBOLS[n - 1] if n else "." for row in grid for n in row)
    fields = [",".join(str(n or "") for n in row) for row in grid]
    labels = range(1, size + 1)
    for content in (
        str(grid),
        json.dumps({"board": grid}),
        text(" ".join(str(n or "?") for n in row) for row in grid),
        text("," * size, each(",{}", fields, labels)),
        text("," + ",".join(map(str, labels)), each("{1},{0}", fields, labels)),
        boxed(board, box).replace(".", "x"),
        boxed(board, box).replace(".", " "),
    ):
        assert only_puzzle(content) == Puzzle(board), content


@pytest.mark.parametrize("name", ["line, slashes", "python", "link, path", "numpy, print"])
def test_a_form_may_be_typed_as_an_argument(name):
    assert run("read", FORMS[name](PUZZLE)).stdout == PUZZLE + "\n"


def sheet(board, left, top, right=0, bottom=0):
    spare = "," * (left + 8 + right)
    body = ["," * left + row + "," * right for row in rows(board, ",", "")]
    return text([spare] * top, body, [spare] * bottom)


@pytest.mark.parametrize("margins", [(1, 1), (3, 3), (0, 2, 0, 2), (2, 0, 20, 30), (7, 7)])
def test_a_sheet_may_start_anywhere(margins):
    assert only_puzzle(sheet(GAPPED, *margins)).givens == GAPPED


def test_grids_down_a_sheet():
    content = text(sheet(board, 1, 1) for board in [PUZZLE, SECOND] * 5)
    assert [givens for _, givens in found(content)] == [PUZZLE, SECOND] * 5


def test_lines_whose_last_tabs_were_trimmed():
    assert only_puzzle(text(row.rstrip() for row in rows(PUZZLE, "\t", ""))).givens == PUZZLE


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (sheet(HOLLOW, 1, 1, 1, 1), "where the grid starts"),
        (sheet(PUZZLE[:72] + "." * 9, 1, 1).rpartition("\n")[0], "where the grid starts"),
        (sheet("." * 9 + PUZZLE[9:], 0, 0, 0, 1), "where the grid starts"),
        (text(",".join(DIGITS), rows(PUZZLE[:72] + "." * 9, ",", "")), "labels or clues"),
        (text(row.rstrip() for row in rows(PUZZLE, "", " ")), "blanks can't be placed"),
        (text(rows(PUZZLE, " ", "x")).replace("x", "?", 1), "r1c2 holds '?'"),
        (text(rows(PUZZLE, " ")).replace("7", "x", 1), "r1c1 holds 'X'"),
        (text(rows(PUZZLE, " ", "x")).replace("x", "0", 1), "r1c3 holds 'X'"),
        (str(lists(PUZZLE)[:8]), "8 rows of 9 cells"),
        (json.dumps({"board": PUZZLE[:80]}), "this has 80"),
        (f"https://example.org/{PUZZLE[:79]}/", "this has 79"),
        (json.dumps({"givens": PUZZLE, "entries": None, "status": "uncertain"}), "doubts"),
        (str(lists(PUZZLE)).replace("7", "[7, 8]"), "r1c1 holds '[...]'"),
        (each("  - {}", lists(PUZZLE)), "r1c1 holds '- 7'"),
        (each("> {}", rows(PUZZLE, " ")), "Remove whatever stands beside it"),
        (text(list(PUZZLE.replace(".", "0"))), "81 rows of 1 cells"),
        (json.dumps({"board": lists(PUZZLE)})[:-40], "still open after line 4"),
        (
            text("," + ",".join(DIGITS), each("{1},{0}", rows(HOLLOW, ",", ""), "123556789")),
            "labels",
        ),
        (text(rows(PUZZLE, ",", "0")).replace("7", "#N/A", 1), "r1c1 holds '#N/A'"),
        (rows(PUZZLE, ",", "")[0], "stands apart"),
    ],
    ids=range(20),
)
def test_what_is_ambiguous_is_named_in_its_place(content, cause):
    first, (_, error), last = found(text(SECOND, "", content, "", SECOND))
    assert (first[1], last[1]) == (SECOND, SECOND)
    assert cause in error


def test_each_puzzle_of_a_collection_has_its_place():
    content = json.dumps({"puzzles": [{"p": PUZZLE}, {"p": PUZZLE[:80]}, {"p": lists(SECOND)}]})
    assert [givens for _, givens in found(content)] == [
        PUZZLE,
        "A 9x9 puzzle has 81 cells, and this has 80.",
        SECOND,
    ]


@pytest.mark.parametrize("form", [str, lists])
def test_a_table_of_records_is_no_grid(form):
    boards = [PUZZLE, SECOND, GAPPED, HOLLOW]
    content = json.dumps([[n, form(board), 3, 1] for n, board in enumerate(boards)])
    assert [givens for _, givens in found(content)] == boards


def test_a_line_of_json_that_is_cut_short_swallows_no_other():
    first, second = (json.dumps({"board": board}) for board in (PUZZLE, SECOND))
    (_, error), kept = found(text(first[:50], second))
    assert ("still open" in error, kept) == (True, (2, SECOND))


def test_a_stored_solution_is_no_second_puzzle():
    assert only_puzzle(json.dumps({"solution": lists(SOLUTION), "a": PUZZLE})).givens == PUZZLE
    assert "stored solution" in refusal(json.dumps({"puzzle": PUZZLE, "solution": SHIFTED}))


@pytest.mark.parametrize(
    ("facts", "named"),
    [
        ({"one": JIGSAW_MAP, "other": JIGSAW_MAP[::-1]}, "regions"),
        ({"type": "Sudoku X"}, "add --rules diagonal."),
        ({"regions": [[[0, 0], [0, 1]]]}, "regions"),
        ({"boxes": [list(range(n, n + 9)) for n in range(0, 81, 9)]}, "regions"),
        ({"type": "Jigsaw"}, "jigsaw"),
        ({"variant": "toroidal"}, "toroidal"),
        ({"meta": {"rules": "Clues lie."}}, "Clues lie"),
        ({"rules": {"windows": True}}, "rules"),
        ({"cages": [{"sum": 3}]}, "cage"),
    ],
    ids=range(9),
)
def test_the_keys_beside_a_board_may_state_other_rules(facts, named):
    assert named in refusal(json.dumps({"board": lists(SPARSE)} | facts), SPARSE)
    assert named in refusal(json.dumps({"puzzles": [{"board": SPARSE}]} | facts), SPARSE)


def test_keys_that_state_the_ordinary_rules():
    facts = {"regions": lists(BOX_MAP), "variant": "classic", "rules": None, "diagonal": False}
    assert only_puzzle(json.dumps({"board": SPARSE} | facts)).givens == SPARSE


def test_our_own_json_reads_back():
    played = run("read", PUZZLE, "--fix", "r1c2=1e", "--json").stdout
    assert only_puzzle(played) == Puzzle(PUZZLE, changed("." * 81, r1c2="1"))


@pytest.mark.parametrize(
    ("link", "named"),
    [
        (f"https://example.org/jigsaw/{PUZZLE}", "jigsaw"),
        (f"https://sudokupad.app/scf{packed(PUZZLE)}q", "type q"),
    ],
    ids=range(2),
)
def test_a_link_may_state_other_rules(link, named):
    assert named in refusal(link)


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (json.dumps({"board": PUZZLE, "regions": lists(JIGSAW_MAP)}), JIGSAW),
        (json.dumps({"all": [{"board": PUZZLE}], "shapes": JIGSAW_MAP, "type": "Jigsaw"}), JIGSAW),
        (f"https://example.org/jigsaw?p={PUZZLE}&shape={JIGSAW_MAP}", JIGSAW),
        (f"https://sudokupad.app/scf{packed(PUZZLE)}x", Puzzle(PUZZLE, rules="diagonal")),
        (f"https://sudokupad.app/scf{packed(PUZZLE)}w", Puzzle(PUZZLE, rules="windows")),
    ],
    ids=range(5),
)
def test_rules_that_stand_beside_the_clues_are_read(content, expected):
    assert only_puzzle(content) == expected


@pytest.mark.parametrize("between", ["\n", "\n\n", "\nRegions:\n"])
@pytest.mark.parametrize("clues", [PUZZLE, text(rows(PUZZLE)), str(lists(PUZZLE))], ids=range(3))
@pytest.mark.parametrize("region_map", [JIGSAW_MAP, text(rows(JIGSAW_MAP))], ids=range(2))
def test_a_map_in_any_form_after_clues_in_any_form(clues, between, region_map):
    assert only_puzzle(clues + between + region_map) == JIGSAW


@pytest.mark.parametrize(
    ("version", "notes", "marks"),
    [(2, "129|", "18"), (3, "129", "18"), (4, "1|128", "18"), (5, "1|128|4", "18")],
)
def test_open_sudokus_cell_versions(version, notes, marks):
    spare = "|".join("0" * max(version - 2, 1))
    cells = [f"0|{spare}|1|" if clue == "." else f"{clue}|{spare}|0|" for clue in PUZZLE]
    cells[1:3] = f"0|{notes}|1|", f"9|{spare}|1|"
    game = f'<game cells_data="version: {version}&#10;{"".join(cells)}"/>'
    puzzle = only_puzzle(f'<opensudoku version="3"><folder>{game}</folder></opensudoku>')
    assert puzzle == Puzzle(PUZZLE, changed("." * 81, r1c3="9"), {"r1c2": marks})


@pytest.mark.parametrize("block", [64, 1 << 18])
@pytest.mark.parametrize(
    ("encoding", "mark", "blank"),
    [("utf-8", "", "□"), ("utf-8", "", "·"), ("cp1252", "", "•"), ("mac-roman", "", "·")]
    + [(name, "\ufeff", "□") for name in ("utf-8", "utf-16-le", "utf-16-be", "utf-32-le")],
)
def test_encodings(encoding, mark, blank, block, monkeypatch):
    monkeypatch.setattr(streams, "_BLOCK", block)
    content = mark + text(SECOND, rows(PUZZLE, " ", blank), "Rätsel", SECOND).replace("\n", "\r\n")
    readings = sudokulens.read(content.encode(encoding))
    assert [reading.givens for reading in readings] == [SECOND, PUZZLE, SECOND]


def workbook(*pages):
    """Each page is a dict of values by (row, column), from 1."""
    book, stream = openpyxl.Workbook(), io.BytesIO()
    for values in pages:
        page = book.create_sheet()
        for (row, column), value in values.items():
            page.cell(row, column, value)
    book.save(stream)
    return stream.getvalue()


def placed(board, top, left):
    return {(top + n // 9, left + n % 9): int(s) for n, s in enumerate(board) if s != "."}


def test_a_workbook_gives_the_puzzles_of_each_sheet(tmp_path):
    titled = placed(GAPPED, 3, 2) | {(1, 1): "Sudoku\nof the day", (5, 13): "Level: hard"}
    content = workbook(placed(PUZZLE, 1, 1), titled, {(1, 1): "puzzle", (2, 1): SECOND})
    (tmp_path / "book.xlsx").write_bytes(content)
    for result in (run("read", tmp_path), run("read", "-", input=content)):
        assert result.stdout.split() == [PUZZLE, GAPPED, SECOND]
    assert [reading.givens for reading in sudokulens.read(content)] == [PUZZLE, GAPPED, SECOND]


def archive(content):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as file:
        file.writestr("content.xml", content)
    return stream.getvalue()


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: workbook(placed(PUZZLE, 1, 1))[:-100], "damaged workbook"),
        (lambda: archive("text"), "only .xlsx"),
        (lambda: archive(" " * 200_000), "MB unpacked"),
        (lambda: sheets.SIGNATURE + bytes(200_000), "MB: save"),
        (lambda: workbook({(100_000, 16_000): 1}), "1,000,000 cells"),
        (lambda: workbook({(1, 1): 7e80}), "rounded"),
    ],
)
def test_workbooks_that_are_refused(make, cause, monkeypatch):
    monkeypatch.setattr(sheets, "LARGEST", 100_000)
    with pytest.raises(InputError, match=cause):
        sudokulens.read(make())
