"""Files and links that come with rules: which are solved, and which refused."""

import io
import json
from itertools import combinations

import pytest

import sudokulens
from sudokulens import InputError, Puzzle
from sudokulens.puzzle.formats import streams
from sudokulens.puzzle.formats.rule_text import states_only
from sudokulens.puzzle.formats.scanning import records
from sudokulens.puzzle.formats.writing import write
from sudokulens.puzzle.rules import CLASSIC_RULES, ordinary
from sudokulens.puzzle.shape import shape_of
from sudokulens.puzzle.stated_rules import StatedRules
from sudokulens.solvers.scanning import only_puzzle, scan
from tests.boards import PUZZLE, SECOND, SOLUTION
from tests.commands import run
from tests.puzzle.test_formats import pad, rows, text

AS_CLASSIC = StatedRules(classic=True)
SPARSE = PUZZLE[:40] + "." * 41
SHIFTED = SOLUTION.translate(str.maketrans("123456789", "234567891"))
BOX_MAP = "".join(str(row // 3 * 3 + column // 3 + 1) for row in range(9) for column in range(9))
JIGSAW_MAP = BOX_MAP[:3] + "1" + BOX_MAP[4:20] + "2" + BOX_MAP[21:]
JIGSAW = Puzzle(PUZZLE, rules={"regions": JIGSAW_MAP})
WINDOWS = [
    [[top + row, left + column] for row in range(3) for column in range(3)]
    for top in (1, 5)
    for left in (1, 5)
]


def regions(region_map):
    return [
        [list(divmod(cell, 9)) for cell in range(81) if region_map[cell] == label]
        for label in "123456789"
    ]


def fpuzzles(board=PUZZLE, first_cell=None, **more):
    data = json.loads(write(Puzzle(board), "fpuzzles-json"))
    data["grid"][0][0] |= first_cell or {}
    return json.dumps(data | more)


def sudokupad(board=PUZZLE, **more):
    cells = [[{} if symbol == "." else {"value": symbol} for symbol in row] for row in rows(board)]
    return json.dumps({"cells": cells, "regions": regions(BOX_MAP)} | more)


def found(content, **options):
    items = records(scan(streams.blocks_in(io.BytesIO(content.encode())), **options))
    return [(line, puzzle.givens if puzzle else error) for line, puzzle, error in items]


def refusal(content, givens=PUZZLE):
    """The message for a puzzle that is refused, and that stating the classic rules lets through."""
    assert only_puzzle(content, rules=AS_CLASSIC).givens == givens
    with pytest.raises(InputError, match="--rules classic") as caught:
        only_puzzle(content)
    return str(caught.value)


@pytest.mark.parametrize(
    "wording",
    [
        "Normal sudoku rules apply.",
        "Standard Sudoku rules apply!\n\nGood luck, and have fun :)",
        "Classic 9x9 Sudoku",
        "Normal rules.",
        "<p><b>Normal</b>&nbsp;sudoku rules apply.<br/></p>",
        "No diagonal rule",
        "Normal sudoku rules apply. There is no anti-knight constraint.",
        "Regular sudoku rules. No extra rules.",
        "Usual rules, and the diagonal rule doesn\u2019t apply.",
        "Classic sudoku. Digits may repeat on the diagonals.",
        "Place the digits 1-9 once each in every row, column and 3x3 box.",
        "Normal sudoku rules apply: Place the digits 1 to 9 once each into every row, column, and "
        "3\u00d73 box.",
        "Place a digit from 1 to 9 into each of the empty squares so that each digit appears "
        "exactly once in each of the rows, columns and the nine outlined 3x3 regions.",
        "Fill the grid with 1\u20139 so that no digit repeats in any row, column or box.",
        "Digits cannot repeat in a row, column or marked 3x3 box.",
        "Fill in the grid so that every row, every column, and every 3x3 square contains the "
        "numbers 1 through 9, without repeating any number.",
        "No row, column or block may contain the same number twice.",
        "Standard rules apply, i.e. each row, column and box must contain all digits exactly once.",
        "No rules provided for this puzzle. Please check the related video or website for rules.",
        "Es gelten die normalen Sudoku-Regeln.",
    ],
)
def test_words_that_only_state_the_ordinary_rules_pass(wording):
    assert sudokulens.solve(fpuzzles(ruleset=wording)).solution == SOLUTION


@pytest.mark.parametrize(
    "wording",
    [
        "Cells a chess move apart may not hold the same digit.",
        "Normal sudoku rules do not apply.",
        "Normal sudoku rules apply. Every clue is a lie.",
        "Normal sudoku rules apply, but digits may repeat in a box.",
        "Place the digits 1-9 once in every row and column.",
        "Place the digits 0-8 once in every row, column and box.",
        "Place the digits 1-8 once in every row, column and box.",
        "Each row, column and box holds one digit twice.",
        "Normal sudoku rules apply. No digit repeats on a diagonal.",
        "No diagonal may repeat a digit.",
        "No consecutive digits.",
        "No box rule.",
        "Diagonal rule",
        "Each grey area also holds 1 to 9 once.",
        "Каждая подсказка лжёт.",
    ],
)
def test_other_words_are_quoted(wording):
    assert wording.removesuffix(".") in refusal(fpuzzles(ruleset=wording))


def test_the_numbers_in_the_words_must_be_the_boards():
    wording = "Place 1-6 once in each row, column and 2x3 box."
    assert states_only(wording, ordinary(shape_of(2, 3)))
    assert not states_only(wording, CLASSIC_RULES)


@pytest.mark.parametrize(
    "content",
    [
        sudokupad(metadata={"rules": "Clues lie."}),
        sudokupad(metaData={"rules": ["Normal rules.", "Clues lie."]}),
        sudokupad(cages=[{"value": "rules: Clues lie."}, {"value": "rules: Normal rules."}]),
        fpuzzles(ruleset="Clues lie.", metadata={"rules": "Normal rules."}),
        pad(",metadata:{rules:'Clues lie.'}"),
    ],
    ids=range(5),
)
def test_rule_text_is_found_wherever_it_stands(content):
    assert "Clues lie" in refusal(content)


def test_a_quote_is_short_and_printable():
    message = refusal(fpuzzles(ruleset="Clues\n\x1b[2Jlie. " * 1000))
    assert (len(message) < 400, message.isprintable()) == (True, True)


@pytest.mark.parametrize(
    "store",
    [
        lambda solution: fpuzzles(solution=list(map(int, solution))),
        lambda solution: fpuzzles(solution=list(solution)),
        lambda solution: fpuzzles(solution=[list(map(int, row)) for row in rows(solution)]),
        lambda solution: fpuzzles(solution="." + solution[1] + "." * 79),
        lambda solution: sudokupad(metadata={"solution": solution}),
        lambda solution: sudokupad(cages=[{"value": f"solution: {solution}"}]),
        lambda solution: pad(f",metadata:{{solution:{solution}}}"),
    ],
)
def test_a_stored_solution_must_be_the_ordinary_one(store):
    assert sudokulens.solve(store(SOLUTION)).solution == SOLUTION
    assert "stored solution" in refusal(store(SHIFTED))


def test_a_stored_solution_with_a_repeat_shows_other_rules():
    assert "stored solution" in refusal(
        fpuzzles(SPARSE, solution=SOLUTION[:80] + SOLUTION[79]), SPARSE
    )
    assert sudokulens.solve(fpuzzles(SPARSE, solution=SOLUTION)).status == "multiple"


@pytest.mark.parametrize(
    ("store", "name"),
    [
        (lambda board: fpuzzles(board, cage=[{"cells": ["R1C1"], "value": "3"}]), "drawn cages"),
        (lambda board: fpuzzles(board, killercage=[{"cells": ["R1C1"], "value": "<9"}]), "cage c"),
        (lambda board: fpuzzles(board, thermometer=[{"lines": [["R1C2", "R1C1"]]}]), "thermometer"),
        (lambda board: fpuzzles(board, {"c": "#A8A8A8"}), "shaded cells"),
        (lambda board: fpuzzles(board, {"givenPencilMarks": [7]}), "given pencil marks"),
        (lambda board: sudokupad(board, cages=[{"cells": [[0, 0]], "value": "A"}]), "drawn"),
        (lambda board: sudokupad(board, underlays=[{"center": [0.5, 0.5]}]), "underlays"),
        (lambda board: sudokupad(board, regions=[*regions(BOX_MAP), [[0, 0], [0, 8]]]), "extra"),
        (lambda board: f"https://www.sudokuwiki.org/colour.aspx?bd={board}", "colour"),
        (lambda board: f"{board}||P", "Andoku's percent"),
        (lambda board: write(Puzzle(board), "iss") + ".Thermo~R1C2~R1C1", "Thermo"),
    ],
)
def test_added_rules_matter_only_where_the_clues_do_not_suffice(store, name):
    assert sudokulens.solve(store(PUZZLE)).solution == SOLUTION
    assert f"({name}" in refusal(store(SPARSE), SPARSE)


def test_shading_is_named_beside_the_words():
    message = refusal(fpuzzles(SPARSE, {"c": "#A8A8A8"}, ruleset="Grey is odd."), SPARSE)
    assert ("shaded cells" in message, "Grey is odd" in message) == (True, True)


@pytest.mark.parametrize("cell", [{"c": "#FFFFFF"}, {"highlight": "#A8A8A8"}])
def test_white_and_the_players_colours_are_no_shading(cell):
    assert sudokulens.solve(fpuzzles(SPARSE, cell)).status == "multiple"


@pytest.mark.parametrize("place", [0, 4, 9])
def test_surplus_regions_count_in_any_order(place):
    boxes = regions(BOX_MAP)
    content = sudokupad(regions=boxes[:place] + WINDOWS + boxes[place:])
    assert only_puzzle(content).rules == {"windows": True}
    content = sudokupad(regions=boxes[:place] + WINDOWS[1:] + boxes[place:])
    assert "(extra regions), and the ordinary solution of its clues breaks them" in refusal(content)


@pytest.mark.parametrize("key", ["antiknight", "antiking", "disjointgroups"])
def test_an_answer_that_breaks_an_added_rule_is_not_given(key):
    assert "breaks them" in refusal(fpuzzles(**{key: True}))


def test_an_extra_region_of_fpuzzles_is_checked():
    for first, second in combinations([0, 10, 13, 30, SOLUTION.rindex(SOLUTION[0])], 2):
        names = [f"R{cell // 9 + 1}C{cell % 9 + 1}" for cell in (first, second)]
        [(_, outcome)] = found(fpuzzles(extraregion=[{"cells": names}]))
        assert (outcome == PUZZLE) == (SOLUTION[first] != SOLUTION[second])


@pytest.mark.parametrize(
    ("content", "name"),
    [
        (sudokupad(regions=regions(BOX_MAP)[:8]), "regions with gaps or overlaps"),
        (fpuzzles(first_cell={"region": None}), "regions with gaps or overlaps"),
        (write(Puzzle(PUZZLE), "iss") + ".NoBoxes", "NoBoxes"),
        (f"https://www.sudokuwiki.org/jigsaw.aspx?shape=5&bd={PUZZLE}", "stock jigsaw 5"),
        (sudokupad(regions=[], lines=[{"wayPoints": [[0, 4], [2, 4]]}]), "lines"),
        (sudokupad(metadata={"norowcol": True}), "norowcol"),
        (fpuzzles(doublers=[{}], solution=SOLUTION), "doublers"),
        (f"https://www.sudokuwiki.org/jigsaw.aspx?bd={PUZZLE}", "jigsaw"),
    ],
    ids=range(8),
)
def test_rules_that_may_replace_one_are_refused(content, name):
    assert f"({name})" in refusal(content)


@pytest.mark.parametrize("labels", ["123456789", "012345678", "ABCDEFGHI", "ihgfedcba"])
@pytest.mark.parametrize("blank", ".0")
@pytest.mark.parametrize("between", [" ", ",", ":", "\t", "\n", "\n\n", " # hard\n", "\nRegions: "])
def test_clues_and_a_map_are_a_jigsaw_unless_it_shows_the_boxes(labels, blank, between):
    def listed(region_map, **options):
        pair = PUZZLE + between + region_map.translate(str.maketrans("123456789", labels))
        content = text(SECOND, pair, SECOND, "").replace(".", blank)
        return [(line, puzzle) for line, puzzle, _ in records(scan([content], **options))]

    first, last = (1, Puzzle(SECOND)), (3 + between.count("\n"), Puzzle(SECOND))
    plain = [first, (2, Puzzle(PUZZLE)), last]
    assert listed(BOX_MAP) == listed(JIGSAW_MAP, rules=AS_CLASSIC) == plain
    assert listed(JIGSAW_MAP) == [first, (2, JIGSAW), last]


@pytest.mark.parametrize("labels", ["123456789", "012345678", "ABCDEFGHI"])
@pytest.mark.parametrize("between", ["", " "])
def test_a_grid_and_a_map_in_rows(labels, between):
    def content(region_map):
        relabelled = region_map.translate(str.maketrans("123456789", labels))
        return text(rows(PUZZLE, between), "", rows(relabelled, between))

    assert only_puzzle(content(BOX_MAP)) == Puzzle(PUZZLE)
    assert only_puzzle(content(JIGSAW_MAP)) == JIGSAW


def test_a_map_may_show_tall_boxes():
    assert only_puzzle("1" + "." * 35 + "\n" + "112233" * 3 + "445566" * 3).box == (3, 2)


def test_a_map_without_clues_is_an_error():
    [(_, error)] = found(JIGSAW_MAP)
    assert "map of regions" in error


@pytest.mark.parametrize("block", [7, 41, 82, 164, 200])
def test_a_block_never_ends_between_clues_and_their_map(monkeypatch, block):
    content = text(SECOND, PUZZLE, JIGSAW_MAP, PUZZLE, "", JIGSAW_MAP, SECOND, "")
    whole = found(content)
    monkeypatch.setattr(streams, "_BLOCK", block)
    assert found(content) == whole
    assert [line for line, _ in whole] == [1, 2, 4, 7]


def test_the_command_and_the_library_agree(tmp_path):
    signs = {"odd": [{"cell": "R1C1"}]}
    path = tmp_path / "puzzles.txt"
    path.write_text(text(fpuzzles(**signs), fpuzzles(SPARSE, **signs), f"{PUZZLE} {JIGSAW_MAP}"))
    assert run("solve", path).stdout.split() == [SOLUTION, "error", "unsolvable"]
    assert sudokulens.solve_many(path.read_text().splitlines()) == [SOLUTION, None, None]
