"""Killers, jigsaws, diagonals, windows and samurais as text: read as typed, and written whole."""

import json
import random

import pytest

import sudokulens
from sudokulens import InputError, Puzzle
from sudokulens.puzzle.formats import lzstring
from sudokulens.puzzle.formats.scanning import records
from sudokulens.puzzle.formats.writing import FORMATS, write
from sudokulens.puzzle.shape import SAMURAI
from sudokulens.solvers.engine import search
from sudokulens.solvers.scanning import only_puzzle, scan
from tests.boards import PUZZLE, SECOND, SOLUTION, changed
from tests.commands import run
from tests.puzzle.test_formats import assert_clear_errors_when_damaged, rows, text
from tests.puzzle.test_other_rules import (
    BOX_MAP,
    JIGSAW,
    JIGSAW_MAP,
    WINDOWS,
    fpuzzles,
    refusal,
    regions,
    sudokupad,
)

NONE = "." * 81
BOTH = {"diagonals": ["main", "anti"]}
# Each third of a row is a cage.
CAGES = [
    {
        "sum": sum(map(int, SOLUTION[start : start + 3])),
        "cells": [f"r{start // 9 + 1}c{start % 9 + n}" for n in (1, 2, 3)],
    }
    for start in range(0, 81, 3)
]
KILLER = Puzzle(NONE, rules={"cages": CAGES})
PAIR = {"cages": [{"sum": 8, "cells": ["r1c1", "r1c2"]}]}


def solved(puzzle):
    [values, *_] = search(puzzle.all_rules, [0] * len(puzzle.givens), limit=1).solutions
    return "".join(map(str, values))


def thinned(board):
    return "".join(symbol if cell % 7 in (0, 2, 3) else "." for cell, symbol in enumerate(board))


FIVE = Puzzle(thinned(solved(Puzzle("." * SAMURAI.cell_count))))
WHOLE = {"line", "json", "fpuzzles-json", "fpuzzles", "sudokupad", "iss"}
# Each puzzle, with the formats that hold it.
VARIANTS = {
    "killer": (KILLER, WHOLE | {"sudokuwiki", "solo", "jsudoku", "short-killer"}),
    "killer with clues": (Puzzle(PUZZLE, rules=KILLER.rules), WHOLE | {"solo"}),
    "uncaged cells": (
        Puzzle(NONE, rules={"cages": CAGES[2:]}),
        WHOLE | {"jsudoku", "short-killer"},
    ),
    "no sum": (
        Puzzle(NONE, rules={"cages": [{"sum": None, "cells": ["r1c3", "r2c4"]}, *CAGES[6:]]}),
        WHOLE | {"short-killer"},
    ),
    "cage in pieces": (
        Puzzle(NONE, rules={"cages": [{"sum": 3, "cells": ["r1c1", "r9c9"]}]}),
        WHOLE | {"jsudoku"},
    ),
    "killer x": (Puzzle(NONE, rules=KILLER.rules | BOTH), WHOLE | {"solo", "jsudoku"}),
    "jigsaw": (
        Puzzle(PUZZLE, rules={"regions": "".join(row * 9 for row in "ABCDEFGHI")}),
        WHOLE | {"sudokuwiki", "solo", "andoku"},
    ),
    "region in pieces": (
        Puzzle(PUZZLE, rules={"regions": "9" + BOX_MAP[1:80] + "1"}),
        WHOLE | {"sudokuwiki", "andoku"},
    ),
    "x": (Puzzle(PUZZLE, rules=BOTH), WHOLE | {"sudokuwiki", "solo", "andoku"}),
    "one diagonal": (Puzzle(PUZZLE, rules={"diagonals": ["anti"]}), WHOLE),
    "windoku": (Puzzle(PUZZLE, rules="windows"), WHOLE | {"andoku"}),
    "everything": (
        Puzzle(PUZZLE, rules=JIGSAW.rules | BOTH | PAIR | {"windows": True}),
        WHOLE,
    ),
    "tall boxes": (Puzzle("1" + "." * 35, box=(3, 2), rules=BOTH), WHOLE - {"iss"} | {"solo"}),
    "samurai": (FIVE, {"line", "json", "grid"}),
    "samurai x": (Puzzle(FIVE.givens, rules=BOTH), {"line", "json"}),
}


def outcomes(content, **options):
    return [puzzle or error for _, puzzle, error in records(scan([content + "\n"], **options))]


@pytest.mark.parametrize("kind", VARIANTS)
def test_a_format_keeps_the_rules_or_refuses(kind):
    puzzle, holding = VARIANTS[kind]
    for name in FORMATS:
        if name in holding:
            written = write(puzzle, name)
            around = outcomes(text(SECOND, written, "", written, SECOND))
            assert around == [Puzzle(SECOND), puzzle, puzzle, Puzzle(SECOND)], name
        else:
            with pytest.raises(InputError, match=f"The format {name} "):
                write(puzzle, name)


@pytest.mark.parametrize("kind", ["killer", "jigsaw", "samurai"])
def test_damaged_text_gives_a_puzzle_or_a_clear_error(kind):
    puzzle, holding = VARIANTS[kind]
    for name in sorted(holding - {"fpuzzles", "sudokupad"}):
        assert_clear_errors_when_damaged(write(puzzle, name), random.Random(name), 40)


@pytest.mark.parametrize("name", ["solo", "jsudoku", "short-killer", "sudokuwiki", "iss", "json"])
def test_a_killer_may_be_typed_as_an_argument(name):
    assert only_puzzle(run("read", write(KILLER, name)).stdout) == KILLER


@pytest.mark.parametrize("name", ["solo", "jsudoku", "short-killer", "sudokuwiki"])
@pytest.mark.parametrize("line", ["  {}\t", "No. 7: {}", "tarek,{}", '"a";"{}";9', "{} # hard"])
def test_a_name_or_a_comment_may_stand_beside_a_string(name, line):
    assert only_puzzle(line.format(write(KILLER, name))) == KILLER


def test_solo_counts_a_box_in_rows_and_then_columns():
    assert only_puzzle("3x2xdb:1zi") == Puzzle("1" + "." * 35, box=(3, 2), rules=BOTH)


@pytest.mark.parametrize("first_run", ["zd", "ze"])
def test_both_lengths_of_solos_long_run_are_read(first_run):
    stripes = "".join(row * 6 for row in "ABCDEF")
    assert only_puzzle(f"6j:1zi,{first_run}{'_' * 30}").rules == {"regions": stripes}


def test_sudokuwikis_killer_in_mid_solve():
    colours, sums = write(KILLER, "sudokuwiki").partition("bd=")[2].split(",")

    def base_32(numbers):
        return "".join(
            "0123456789abcdefghijklmnopqrstuv"[d] for n in numbers for d in divmod(n, 32)
        )

    cages = base_32(int(sums[2 * n : 2 * n + 2]) * 8 + int(c) - 1 for n, c in enumerate(colours))
    back = only_puzzle(f"bd={cages},{base_32([0b110] + [1022] * 80)}")
    assert (back.rules, back.marks) == (KILLER.rules, {"r1c1": "12"})


@pytest.mark.parametrize(
    "line", ["{}|{}|X", "{},{},X", '"{}";"{}";"X"', "{}\t{}\tX", "{} | {} | X"]
)
def test_andokus_flag_survives_a_spreadsheet(line):
    assert only_puzzle(line.format(PUZZLE, JIGSAW_MAP)).rules == JIGSAW.rules | BOTH


def test_our_json_as_python_or_a_table_writes_it():
    fields = {"givens": PUZZLE, "rules": PAIR | {"windows": True}}
    for content in (repr(fields), json.dumps(fields).replace('"sum": 8', '"sum": 8.0')):
        assert only_puzzle(content) == Puzzle(**fields)


def test_sumocues_jigsaw():
    cells = zip(PUZZLE.replace(".", "0"), JIGSAW_MAP, strict=True)
    assert only_puzzle("SumoCueV1" + "".join(f"={v}J{int(r) - 1}" for v, r in cells)) == JIGSAW


def test_constraints_on_several_lines_are_one_puzzle():
    content = text("# Mine", ".Diagonal~1", "", ".Cage~8~R1C1~R1C2  # a pair", ".~R9C9_5")
    expected = Puzzle(changed(NONE, r9c9="5"), rules=PAIR | {"diagonals": ["anti"]})
    assert only_puzzle(content) == expected


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (write(KILLER, "solo")[:-4], "damaged or cut short"),
        ("3x3k#123456789012345", "random seed"),
        ("5j:1x,a", "is 5x5"),
        (write(KILLER, "jsudoku")[:-9], "each of 81 cells"),
        ("3x3:j:k:1:2:", "3x3:j:k can't be read"),
        ("<" + write(KILLER, "short-killer")[1:], "r1c1 leads off the board"),
        (">" + write(KILLER, "short-killer")[1:], "round in a circle"),
        (write(KILLER, "short-killer")[:-1], "this has 80"),
        ("I" + write(KILLER, "short-killer")[1:], "must total 405, not 406"),
        (write(KILLER, "sudokuwiki").replace(",17", ",00"), "r1c1 has no sum"),
        (write(KILLER, "sudokuwiki")[:-9], "cut short"),
        (".Cage~3~R1C1~R1C2.Cage~3~R1C2~R1C3", "Two cages overlap"),
        (".Shape~9x9~0-8.~R1C1_1", "9x9~0-8"),
        (f"{PUZZLE} 2{JIGSAW_MAP[1:]}", "Each region must have 9 cells"),
        (f"{PUZZLE}|{JIGSAW_MAP[1:]}|X", "The regions have 80 cells"),
        (f"{PUZZLE} {write(KILLER, 'short-killer')}", "more than one puzzle"),
        (fpuzzles(first_cell={"region": 8}), "Each region must have 9 cells"),
        (fpuzzles(killercage=[{"cells": ["R1C1"], "value": "10"}]), "can't make"),
        (json.dumps({"givens": PUZZLE, "rules": {"thermos": [1]}}), "'thermos'"),
        (json.dumps({"givens": PUZZLE, "rules": None, "regions": JIGSAW_MAP}), "(regions)"),
    ],
    ids=lambda value: value[:20],
)
def test_bad_rules_are_named_and_the_rest_go_on(content, cause):
    first, error, last = outcomes(text(SECOND, content, SECOND))
    assert first == last == Puzzle(SECOND)
    assert cause in error


def test_our_json_passes_over_other_keys_and_its_source(tmp_path):
    line = {"name": "jigsaw 1", "givens": PUZZLE, "rules": BOTH, "solution": None, "text": SECOND}
    (path := tmp_path / "jigsaw-killer.jsonl").write_text(json.dumps(line))
    assert only_puzzle(run("read", path, "--json").stdout) == Puzzle(PUZZLE, rules=BOTH)


def test_every_shared_variant_reads_as_it_is(data):
    for path in (data / "puzzles" / "variants").glob("*.jsonl"):
        for line in path.read_text().splitlines():
            fields, puzzle = json.loads(line), only_puzzle(line)
            assert puzzle == Puzzle(fields["givens"], rules=fields["rules"])
            assert "text" not in fields or only_puzzle(fields["text"]) == puzzle


def test_progress_and_a_solution_after_a_jigsaw_belong_to_it():
    played = changed(PUZZLE, r1c2="1")
    back = only_puzzle(text(rows(PUZZLE), "", rows(JIGSAW_MAP), "", rows(played)))
    assert back == Puzzle(PUZZLE, changed(NONE, r1c2="1"), rules=JIGSAW.rules)
    empty = Puzzle(NONE, rules=JIGSAW.rules)
    assert outcomes(text(write(empty, "json"), solved(empty))) == [empty]


def test_stated_rules_hold_for_every_line_of_a_list(tmp_path):
    answer = solved(Puzzle(NONE, rules=BOTH))
    lines = ["." * 12 + answer[12:], PUZZLE]
    assert sudokulens.solve_many([f"{PUZZLE}||X", f"{PUZZLE}|{SOLUTION}|H"]) == [None, SOLUTION]
    assert sudokulens.solve_many(lines, rules="diagonal") == [answer, None]
    assert sudokulens.solve(PUZZLE, rules="diagonal").status == "unsolvable"
    assert sudokulens.solve(JIGSAW, rules="classic").solution == SOLUTION
    (path := tmp_path / "list.txt").write_text(text(lines, ""))
    assert run("solve", path, "--rules", "diagonal").stdout.split() == [answer, "unsolvable"]
    assert run("read", write(JIGSAW, "json"), "--rules", "classic").stdout.strip() == PUZZLE


def test_the_command_prints_nothing_in_a_format_that_would_lose_the_rules():
    result = run("read", PUZZLE, "--rules", "windows", "--format", "sdk")
    assert (result.exit_code, result.stdout) == (2, "")
    assert "rules of a windoku" in result.stderr


FALLING, RISING = {"wayPoints": [[0, 0], [9, 9]]}, {"wayPoints": [[9, 0], [0, 9]]}
SHADING = [{"center": [r + 0.5, c + 0.5], "width": 1, "height": 1} for w in WINDOWS for r, c in w]
ON_DIAGONALS = {"rules": "Digits cannot repeat along the marked diagonals."}
IN_WINDOWS = {"rules": "Each grey area also holds 1 to 9 once."}


@pytest.mark.parametrize(
    ("content", "rules"),
    [
        (sudokupad(regions=regions(JIGSAW_MAP)), JIGSAW.rules),
        (sudokupad(regions=regions(JIGSAW_MAP) + WINDOWS), JIGSAW.rules | {"windows": True}),
        (sudokupad(cages=[{"cells": [[0, 0], [0, 1]], "value": 8}]), PAIR),
        (sudokupad(cages=[{"cells": w, "unique": True} for w in WINDOWS]), {"windows": True}),
        (
            sudokupad(cages=[{"cells": [[n, n] for n in range(9)], "unique": True}]),
            {"diagonals": ["main"]},
        ),
        (fpuzzles(**{"diagonal+": True}), {"diagonals": ["anti"]}),
        (
            "https://sudokupad.app/scl"
            + lzstring.pack("{ce:[[,,,],[,,,],[,,,],[,,,]],ca:[{ce:[[0,0],[0,1]],v:3}]}"),
            {"cages": [{"sum": 3, "cells": ["r1c1", "r1c2"]}]},
        ),
        # Drawings alone are no rules.
        (sudokupad(lines=[FALLING, RISING], underlays=SHADING), None),
        (sudokupad(cages=[{"cells": w} for w in WINDOWS]), None),
        (sudokupad(cages=[{"cells": [[0, 0], [0, 1]], "value": 9, "unique": False}]), None),
        (fpuzzles(cage=[{"cells": ["R1C1", "R1C2"], "value": "9"}]), None),
        (fpuzzles(cage=[{"cells": ["R1C1", "R1C2"], "value": "8"}], ruleset="Killer rules"), PAIR),
    ],
    ids=range(12),
)
def test_the_rules_of_sudokupad_and_fpuzzles(content, rules):
    assert only_puzzle(content).rules == rules


@pytest.mark.parametrize(
    ("names", "parts"),
    [
        ("diagonal", {"lines": [FALLING, RISING], "metadata": ON_DIAGONALS}),
        ("windows", {"underlays": SHADING, "metadata": IN_WINDOWS}),
    ],
)
def test_a_drawing_is_a_rule_where_the_words_say_so(names, parts):
    board = "." + solved(Puzzle(NONE, rules=names))[1:]
    assert only_puzzle(sudokupad(board, **parts)) == Puzzle(board, rules=names)


def with_words(rules, wording):
    content = json.loads(write(Puzzle(PUZZLE, rules=rules), "fpuzzles-json"))
    return json.dumps(content | {"ruleset": wording})


@pytest.mark.parametrize(
    ("rules", "wording"),
    [
        (PAIR, "Standard killer sudoku rules apply."),
        (
            PAIR,
            "Normal sudoku rules apply. Digits in a cage must sum to the small clue in the top "
            "left corner of the cage (if given). Digits cannot repeat within a cage.",
        ),
        (PAIR, "Digits in cages don't repeat and add up to the indicated total."),
        (BOTH, "Place 1-9 once in each row, column, 3x3 box and both main diagonals."),
        (BOTH | PAIR, "Killer Sudoku X. No digit may repeat in a cage or on a diagonal."),
        (JIGSAW.rules, "Place the digits 1-9 once in every row, column and irregular region."),
        ({"windows": True}, "Normal rules. The four shaded boxes also contain the digits 1-9."),
    ],
    ids=range(7),
)
def test_words_that_describe_the_rules_in_the_data_pass(rules, wording):
    assert only_puzzle(with_words(rules, wording)) == Puzzle(PUZZLE, rules=rules)


@pytest.mark.parametrize(
    ("rules", "wording"),
    [
        (PAIR, "Cages show their sums. Digits may repeat in cages."),
        (PAIR, "Cages show the product of their digits."),
        (PAIR, "Digits in a cage do not sum to the clue."),
        (PAIR, "Each cage has a different total."),
        (PAIR, "No killer rules."),
        (PAIR, "Killer rules apply. Digits cannot repeat on a diagonal."),
        (BOTH, "Digits may repeat on the diagonals."),
        (BOTH, "Place 1-9 once in each row, column and diagonal."),
        (BOTH | PAIR, "Digits in cages and along diagonals sum to the clue."),
        ({"diagonals": ["main"]}, "Both diagonals hold 1-9."),
        (JIGSAW.rules, "Place 1-9 once in each row, column, 3x3 box and region."),
    ],
    ids=range(11),
)
def test_words_that_change_their_meaning_are_quoted(rules, wording):
    assert wording.removesuffix(".") in refusal(with_words(rules, wording))


def samurai_rows(gap=" ", blank=".", between=""):
    clue_at = dict(zip(SAMURAI.places, FIVE.givens.replace(".", blank or " "), strict=True))
    places = [[clue_at.get((row, column), gap) for column in range(21)] for row in range(21)]
    return [between.join(cell if blank else cell.strip() for cell in row) for row in places]


def framed_samurai():
    rule = "+-------" * 7 + "+"
    boxes = ([row[n : n + 3] for n in range(0, 21, 3)] for row in samurai_rows())
    lines = ["| " + " | ".join(map(" ".join, row)) + " |" for row in boxes]
    return text(*([rule, *lines[top : top + 3]] for top in range(0, 21, 3)), rule)


@pytest.mark.parametrize(
    "content",
    [
        *(text(samurai_rows(gap)) for gap in (" ", "", ".", "0", "#", "*", "x", "-")),
        *(text(samurai_rows(" ", "0", between)) for between in (" ", ",", "\t", " | ")),
        *(text(samurai_rows(" ", "", between)) for between in ",;\t"),
        text(samurai_rows("#", "-", " ")),
        text("Samurai no. 12", samurai_rows()[:9], "", samurai_rows()[9:]),
        framed_samurai(),
        FIVE.givens,
        *("".join(samurai_rows(gap)) for gap in " .x"),
        "monday," + "".join(samurai_rows("0", "0")),
        json.dumps(FIVE.given_rows),
        json.dumps({"board": samurai_rows(), "type": "samurai"}, indent=1),
        json.dumps({"givens": FIVE.givens}),
    ],
    ids=range(26),
)
def test_a_samurai_as_people_type_it(content):
    assert outcomes(text(SECOND, content, SECOND)) == [Puzzle(SECOND), FIVE, Puzzle(SECOND)]


@pytest.mark.parametrize("row", range(21))
def test_a_slip_in_a_samurai_never_gives_a_puzzle(row):
    lines = samurai_rows()
    for slipped in ([lines[row].rstrip()[:-1]], []):
        found = outcomes(text(lines[:row], slipped, lines[row + 1 :]))
        assert all(isinstance(error, str) for error in found)
        assert any("samurai" in error for error in found)
