import hashlib
import io
import sys
from pathlib import Path

import pypdfium2 as pdfium
import pytest
from cryptography.hazmat.decrepit.ciphers.algorithms import ARC4
from cryptography.hazmat.primitives.ciphers import Cipher
from PIL import Image

import sudokulens
from sudokulens import InputError, Reader, draw, read
from sudokulens.vision.sources import pdf
from tests.boards import CELL, MARGIN, PUZZLE, SECOND, SOLUTION, digits, printed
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
    monkeypatch.setattr("sudokulens.vision.sources.document.MAX_PAGES", 3)
    with pytest.raises(InputError, match="4 pages, past the limit of 3"):
        read(content)
    assert len(Reader().read(content, page=2)) == 1


def test_a_fix_needs_its_page():
    result = run("solve", "book.pdf", "--fix", "r1c2=1")
    assert (result.exit_code, "--page" in result.stderr) == (2, True)
    with pytest.raises(InputError, match="which one to fix"):
        Reader().read("book.pdf", fix=["r1c2=1"])
    assert Reader().read("book.pdf", page=2, fix=["r1c2=1"])[0].givens[:2] == "71"


def form_with_white_fields():
    """A PDF of the puzzle, with a field in each empty cell and one in a corner of the page."""
    (width, height), cell, margin = printed().size, CELL, MARGIN
    corners = [
        (margin + n % 9 * cell, height - margin - (n // 9 + 1) * cell)
        for n, clue in enumerate(PUZZLE)
        if clue == "."
    ]
    rects = [(x + 2, y + 2, x + cell - 2, y + cell - 2) for x, y in corners] + [(0, 0, 3, 3)]
    fields = " ".join(f"{6 + n} 0 R" for n in range(len(rects)))
    scan, drawing = printed().convert("L"), f"{width} 0 0 {height} 0 0 cm /Scan Do"
    objects = [
        f"<</Type/Catalog/Pages 2 0 R/AcroForm<</Fields[{fields}]>>>>",
        "<</Type/Pages/Kids[3 0 R]/Count 1>>",
        f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 {width} {height}]/Contents 4 0 R"
        f"/Resources<</XObject<</Scan 5 0 R>>>>/Annots[{fields}]>>",
        f"<</Length {len(drawing)}>>stream\n{drawing}\nendstream",
        f"<</Subtype/Image/Width {scan.width}/Height {scan.height}/ColorSpace/DeviceGray"
        f"/BitsPerComponent 8/Filter/ASCIIHexDecode/Length {2 * len(scan.tobytes())}>>"
        f"stream\n{scan.tobytes().hex()}\nendstream",
        *(
            f"<</Type/Annot/Subtype/Widget/FT/Tx/T(field{n})/F 4/MK<</BG[1 1 1]>>"
            f"/Rect[{' '.join(map(str, rect))}]>>"
            for n, rect in enumerate(rects)
        ),
    ]
    body = "".join(f"{n} 0 obj\n{each}\nendobj\n" for n, each in enumerate(objects, 1))
    return f"%PDF-1.7\n{body}trailer<</Root 1 0 R>>".encode()  # PDFium rebuilds the index.


def test_only_the_form_fields_that_would_cover_the_answer_are_hidden():
    Path("form.pdf").write_bytes(form_with_white_fields())
    assert run("solve", "form.pdf", "-o", "solved.pdf").exit_code == 0
    assert filled("solved.pdf") == [(1, SOLUTION)]
    saved = Path("solved.pdf").read_bytes()
    assert (saved.count(b"/F 6/"), saved.count(b"/F 4/")) == (PUZZLE.count("."), 1)


def test_a_solved_pdf_can_be_drawn_on_again_and_survives_reopening(monkeypatch):
    monkeypatch.setattr(pdf, "_PAGES_BEFORE_REOPENING", 2)
    assert run("solve", "book.pdf", "--page", 2, "-o", "once.pdf").exit_code == 0
    assert run("solve", "once.pdf", "-o", "twice.pdf").exit_code == 0
    assert filled("twice.pdf") == [(2, SOLUTION), (3, SECOND_SOLUTION)]
    with pdfium.PdfDocument("twice.pdf") as document:
        assert pdfium.raw.FPDF_DocumentHasValidCrossReferenceTable(document)


def test_a_pdf_that_is_encrypted_without_a_password_is_answered():
    # Revision 2 of the standard security handler (ISO 32000-1, 7.6.3), with an empty password.
    padding = bytes.fromhex("28bf4e5e4e758a4164004e56fffa01082e2e00b6d0683e802f0ca9fe6453697a")
    owner, rights = bytes(32), -44
    key = hashlib.md5(padding + owner + rights.to_bytes(4, "little", signed=True)).digest()[:5]
    user = Cipher(ARC4(key), None).encryptor().update(padding)
    Path("locked.pdf").write_text(
        "%PDF-1.4\n1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj\n"
        "2 0 obj<</Type/Pages/Kids[3 0 R]/Count 1>>endobj\n"
        "3 0 obj<</Type/Page/Parent 2 0 R/MediaBox[0 0 99 99]>>endobj\n"
        f"4 0 obj<</Filter/Standard/V 1/R 2/P {rights}/O<{owner.hex()}>/U<{user.hex()}>>>endobj\n"
        "trailer<</Root 1 0 R/Encrypt 4 0 R/ID[<><>]>>"
    )
    with pdf.PdfDocument("locked.pdf") as document:
        blank = document.render(1)
        document.overlay(1, blank, printed().convert("RGB").resize(blank.size))
        document.save(Path("drawn.pdf"))
    assert filled("drawn.pdf") == [(1, PUZZLE)]
    assert b"/Encrypt" in Path("drawn.pdf").read_bytes()


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
def test_a_failed_write_is_raised():
    with pdf.PdfDocument("book.pdf") as document, pytest.raises(OSError, match="No space"):
        document.save(Path("/dev/full"))
