import io
from pathlib import Path

import pytest
from PIL import ExifTags, Image, ImageSequence
from PIL.TiffImagePlugin import AppendingTiffWriter

import sudokulens
from sudokulens import InputError, Reader, draw, read
from tests.boards import PUZZLE, SECOND, SOLUTION, digits, printed
from tests.commands import records, run
from tests.web.test_api import client_of

SECOND_SOLUTION = sudokulens.solve(SECOND).solution
COVER = Image.linear_gradient("L").convert("1")


def tiff_of(*pages):
    """Each page is an image and its tags."""
    buffer = io.BytesIO()
    with AppendingTiffWriter(buffer) as writer:
        for image, tags in pages:
            image.save(writer, "TIFF", tiffinfo=tags, dpi=(150, 150))
            writer.newFrame()
        return buffer.getvalue()


@pytest.fixture(autouse=True)
def scans(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    content = tiff_of((COVER, {}), (printed(), {}), (printed(SECOND).convert("L"), {}))
    Path("scans.tif").write_bytes(content)
    return content


def test_every_page_is_read(scans):
    for result in (run("solve", "scans.tif", "--json"), run("solve", "-", "--json", input=scans)):
        pages = [(r["page"], [grid["givens"] for grid in r["grids"]]) for r in records(result)]
        assert (pages, result.exit_code) == ([(1, []), (2, [PUZZLE]), (3, [SECOND])], 0)
    assert [(r.page, r.givens) for r in read(scans)] == [(2, PUZZLE), (3, SECOND)]
    [reading] = Reader().read("scans.tif", page=3)
    assert digits(read(draw("scans.tif", reading))[0]) == SECOND_SOLUTION
    with pytest.raises(InputError, match="no page 4: the TIFF has 3"):
        Reader().read(scans, page=4)


def test_the_server_gives_each_page(scans):
    with client_of() as client:
        answer = client.post("/api/read", files={"file": scans}, data={"page": 3}).json()
    assert (answer["page"], answer["pages"], answer["grids"][0]["givens"]) == (3, 3, SECOND)


@pytest.mark.parametrize(("output", "written"), [("a.tiff", "a.tiff"), ("all/", "all/scans.tif")])
def test_the_output_keeps_every_page(output, written):
    assert run("solve", "scans.tif", "-o", output).exit_code == 0
    assert [(r.page, digits(r)) for r in read(written)] == [(2, SOLUTION), (3, SECOND_SOLUTION)]
    with Image.open(written) as image:
        assert image.tobytes() == COVER.tobytes()
        assert [page.info["dpi"] for page in ImageSequence.Iterator(image)] == [(150, 150)] * 3


def test_an_output_of_one_page_needs_that_page_named():
    result = run("solve", "scans.tif", "-o", "out.png")
    assert (result.exit_code, "add --page" in result.stderr) == (2, True)
    assert not Path("out.png").exists()
    assert run("solve", "scans.tif", "--page", 2, "-o", "out.png").exit_code == 0
    assert digits(read("out.png")[0]) == SOLUTION


def test_a_thumbnail_is_no_page():
    thumbnail = printed().reduce(2), {ExifTags.Base.NewSubfileType: 1}
    assert [r.page for r in read(tiff_of((printed(), {}), thumbnail))] == [None]
    assert [r.page for r in read(tiff_of((printed(), {}), thumbnail, (printed(), {})))] == [1, 2]


def test_a_turned_page_is_read_and_written_upright():
    turned = printed().transpose(Image.Transpose.ROTATE_90), {ExifTags.Base.Orientation: 6}
    Path("turned.tif").write_bytes(tiff_of(turned, turned))
    assert run("solve", "turned.tif", "--page", 2, "-o", "out.tif").exit_code == 0
    assert [digits(reading) for reading in read("out.tif")] == [PUZZLE, SOLUTION]
    with Image.open("out.tif") as image:
        assert image.tobytes() == printed().tobytes()


@pytest.mark.filterwarnings("ignore::UserWarning:PIL")
@pytest.mark.parametrize("kept", [0.9, 0.5])
def test_a_page_that_is_cut_off_is_an_error_and_never_left_out_of_the_output(kept):
    content = tiff_of((printed(), {}), (printed(), {}))
    Path("cut.tif").write_bytes(content[: int(len(content) * kept) + 8])
    result = run("solve", "cut.tif", "--json", "-o", "out.tif")
    assert [(r["page"], bool(r["error"])) for r in records(result)] == [(1, False), (2, True)]
    assert (result.exit_code, Path("out.tif").exists()) == (2, False)
