import io
from pathlib import Path

import pypdfium2 as pdfium
import pytest
from PIL import Image

import sudokulens
from sudokulens import InputError, Reader, draw, read
from sudokulens.vision import pdf
from tests.boards import PUZZLE, SECOND, SOLUTION, digits, printed
from tests.commands import records, run

SECOND_SOLUTION = sudokulens.solve(SECOND).solution


def pdf_of(*pages, resolution=100):
    buffer = io.BytesIO()
    pages[0].save(buffer, "PDF", save_all=True, append_images=pages[1:], resolution=resolution)
    return buffer.getvalue()


@pytest.fixture(autouse=True)
def book(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    cover = Image.new("RGB", (400, 500), "white")
    Path("book.pdf").write_bytes(pdf_of(cover, printed(), printed(SECOND), cover))


def test_a_line_for_each_page_and_a_cover_is_no_failure():
    result = run("solve", "book.pdf", "--json")
    pages = [(r["page"], [grid["givens"] for grid in r["grids"]]) for r in records(result)]
    assert pages == [(1, []), (2, [PUZZLE]), (3, [SECOND]), (4, [])]
    assert result.exit_code == 0
    assert run("solve", "book.pdf", "--page", 1).exit_code == 1


def test_the_library_reads_a_pdf_by_its_content():
    content = Path("book.pdf").read_bytes()
    Path("book.jpg").write_bytes(content)
    assert [(r.page, r.givens) for r in read(content)] == [(2, PUZZLE), (3, SECOND)]
    [reading] = Reader().read("book.jpg", page=3)
    assert read(draw("book.pdf", reading))[0].entries.count(".") == 81 - SECOND.count(".")
    with pytest.raises(InputError, match="one page at a time"):
        draw(content, read(content))


def filled(path):
    return [(r.page, digits(r)) for r in read(path)]


@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
def test_the_solved_pdf_keeps_every_page_however_it_is_turned_and_cropped(rotation):
    with pdfium.PdfDocument("book.pdf") as document:
        document[1].set_rotation(rotation)
        document[1].set_cropbox(15, 5, 375, 370)
        document.save("turned.pdf")
    assert run("solve", "turned.pdf", "-o", "solved.pdf").exit_code == 0
    assert filled("solved.pdf") == [(2, SOLUTION), (3, SECOND_SOLUTION)]
    with pdfium.PdfDocument("solved.pdf") as document:
        assert [len(list(page.get_objects(max_depth=1))) for page in document] == [1, 2, 2, 1]


def test_one_page_can_become_a_picture_and_a_folder_keeps_its_pdfs():
    assert "add --page" in run("solve", "book.pdf", "-o", "out.png").stderr
    assert run("solve", "book.pdf", "--page", 2, "-o", "out.png").exit_code == 0
    assert run("solve", ".", "--jobs", 2, "-o", "all").exit_code == 0
    assert sorted(path.name for path in Path("all").iterdir()) == ["book.pdf", "out.png"]
    assert filled("all/out.png") == [(None, SOLUTION)]


def test_a_huge_page_is_rendered_within_bounds():
    content = pdf_of(printed(), resolution=2)
    with pdf.PdfDocument(content) as opened:
        width, height = opened.render(1).size
    assert width * height < 25e6
    assert [reading.solution for reading in read(content)] == [SOLUTION]


def test_bad_pdfs(monkeypatch):
    content = Path("book.pdf").read_bytes()
    key = b"<" + b"ab" * 32 + b">"
    lock = b"/Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O %s /U %s >>\n/Root" % (key, key)
    for bad, cause in ((content[:900], "damaged"), (content.replace(b"/Root", lock), "encrypted")):
        with pytest.raises(InputError, match=cause):
            read(bad)
    with pytest.raises(InputError, match="no page 5: the PDF has 4"):
        Reader().read(content, page=5)
    monkeypatch.setattr("sudokulens.vision.document.MAX_PAGES", 3)
    with pytest.raises(InputError, match="4 pages, past the limit of 3"):
        read(content)
    assert len(Reader().read(content, page=2)) == 1


def test_a_fix_needs_its_page():
    result = run("solve", "book.pdf", "--fix", "r1c2=1")
    assert (result.exit_code, "--page" in result.stderr) == (2, True)
    with pytest.raises(InputError, match="which one to fix"):
        Reader().read("book.pdf", fix=["r1c2=1"])
    assert Reader().read("book.pdf", page=2, fix=["r1c2=1"])[0].givens[:2] == "71"
