"""Every puzzle gets an answer or an error, and what is left out or assumed is said."""

import pytest
from PIL import Image

import sudokulens
from sudokulens import InputError, Puzzle
from tests.boards import PUZZLE, SECOND, changed, page, played, printed
from tests.commands import records, run
from tests.vision.test_kinds import with_diagonals


@pytest.fixture
def two_puzzles(tmp_path):
    page((1100, 540), (printed(), (0, 0)), (printed(SECOND), (550, 0))).save(tmp_path / "two.png")
    return tmp_path / "two.png"


def test_every_puzzle_of_a_page_is_rated_and_its_line_says_which(two_puzzles, tmp_path):
    (tmp_path / "list.txt").write_text(f"{PUZZLE}\n{'.' * 81}\n{PUZZLE[:-1]}\n")
    result = run("explain", "--rating-only", two_puzzles, tmp_path / "list.txt")
    rows = [line.split("\t") for line in result.stdout.splitlines()]
    assert [row[3] for row in rows] == [
        *(f"{two_puzzles}, grid {number}" for number in (1, 2)),
        *(f"{tmp_path / 'list.txt'}, line {number}" for number in (1, 2, 3)),
    ]
    assert [row[0] for row in rows[2:]] == [rows[0][0], "multiple", "error"]


def test_every_puzzle_of_a_page_is_on_the_html_page(two_puzzles, tmp_path):
    run("explain", two_puzzles, "--html", tmp_path / "steps.html")
    html = (tmp_path / "steps.html").read_text(encoding="utf-8")
    assert ("grid 1" in html, "grid 2" in html) == (True, True)


def test_a_folders_text_file_that_cannot_be_decoded_gets_an_error(tmp_path):
    (tmp_path / "a.txt").write_bytes(bytes(range(256)))
    (tmp_path / "b.txt").write_text(PUZZLE)
    result = run("solve", "--json", tmp_path)
    assert (result.exit_code, [bool(each["error"]) for each in records(result)]) == (
        2,
        [True, False],
    )


def test_read_says_when_the_line_leaves_the_entries_out(tmp_path):
    played({"r1c2": "1", "r1c3": "9", "r9c1": "6", "r5c5": "3"}).save(tmp_path / "in.png")
    result = run("read", tmp_path / "in.png")
    assert (result.stdout, "leaves out the entries" in result.stderr) == (PUZZLE + "\n", True)


def test_the_library_fixes_one_puzzle_of_a_list_only_if_it_is_named():
    text, reader = f"{PUZZLE}\n{SECOND}\n".encode(), sudokulens.Reader()
    with pytest.raises(InputError, match="several puzzles"):
        reader.read(text, fix=["r1c2=1"])
    assert reader.read(text, grid=2, fix=["r1c2=4e"])[0].entries[:2] == ".4"


@pytest.mark.parametrize("zoom", [0.5, 2])
def test_a_resized_picture_gets_its_digits_in_their_cells(zoom):
    picture = printed()
    [reading] = sudokulens.read(picture)
    resized = picture.resize((round(zoom * picture.width),) * 2, Image.Resampling.LANCZOS)
    [drawn] = sudokulens.read(sudokulens.draw(resized, reading))
    assert "".join(map(max, drawn.givens, drawn.entries)) == reading.solution


def test_a_cropped_picture_is_not_drawn_into():
    with pytest.raises(InputError, match="no resized copy"):
        sudokulens.draw(printed().crop((0, 0, 400, 530)), sudokulens.read(printed()))


def test_a_symbol_that_is_shown_nowhere_is_named():
    full = "".join(
        "123456789ABCDEFG"[(4 * (row % 4) + row // 4 + column) % 16]
        for row in range(16)
        for column in range(16)
    )
    assert sudokulens.check(Puzzle(full)).reading.assumed_symbol is None
    assert "so the answer writes it as G" in run("solve", full.replace("G", ".")).stdout
    [reading] = sudokulens.read(printed(full.replace("G", "."), box=(4, 4)))
    assert (reading.status, reading.assumed_symbol) == ("solved", "0")


def test_stating_the_classic_rules_overrides_what_was_seen(tmp_path):
    with_diagonals(printed(changed(PUZZLE, r1c1="."))).save(tmp_path / "in.png")
    assert "--rules classic" in run("solve", tmp_path / "in.png").stdout
    [record] = records(run("solve", "--json", "--rules", "Classic", tmp_path / "in.png"))
    assert (record["grids"][0]["status"], record["grids"][0]["rule_signs"]) == ("multiple", None)
    assert run("solve", "--rules", "knight", PUZZLE).exit_code == 2
