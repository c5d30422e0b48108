"""Every way of handing over one picture gives one reading, and bad files a clear error."""

import io
import struct
import sys
import zlib

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import ExifTags, Image, ImageOps

from sudokulens import InputError, read
from sudokulens.vision.sources import picture
from tests.boards import EXAMPLE, PUZZLE, SOLUTION, printed


def assert_solved(source):
    [reading] = read(source)
    assert (reading.givens, reading.status, reading.solution) == (PUZZLE, "solved", SOLUTION)
    return reading


def encoded(image, kind, **options):
    buffer = io.BytesIO()
    image.save(buffer, kind, **options)
    return buffer.getvalue()


def png_claiming(width, height):
    header = b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 0, 0, 0, 0)
    real = encoded(Image.new("L", (8, 8)), "PNG")
    return real[:12] + header + struct.pack(">I", zlib.crc32(header)) + real[33:]


@pytest.fixture(scope="module")
def photo():
    with Image.open(EXAMPLE) as image:
        return image.copy()


def test_every_kind_of_source(photo, tmp_path):
    path = tmp_path / "é" / "数独 1.jpg"
    path.parent.mkdir()
    path.write_bytes(EXAMPLE.read_bytes())
    expected = assert_solved(path)
    for source in (str(path), path.read_bytes(), photo):
        assert read(source) == [expected]
    assert_solved(np.asarray(photo))
    assert_solved(np.asarray(photo)[::-1, :, ::-1])
    assert_solved(np.asarray(photo.convert("RGBA")))
    assert_solved(np.asarray(photo.convert("L")))


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "TIFF", "WEBP"])
@pytest.mark.parametrize("tag", range(1, 9))
def test_any_exif_tag_even_a_stale_one(photo, tag, kind):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = tag
    small = photo.reduce(2)
    file = encoded(small, kind, exif=exif)
    small.info["exif"] = exif.tobytes()
    as_shown = assert_solved(np.asarray(ImageOps.exif_transpose(small)))
    assert np.abs(np.subtract(assert_solved(file).corners, as_shown.corners)).max() <= 4


@pytest.mark.parametrize(
    ("mode", "kind"),
    [
        ("CMYK", "JPEG"),
        ("L", "JPEG"),
        ("P", "PNG"),
        ("P", "GIF"),
        ("LA", "PNG"),
        ("RGB", "BMP"),
        ("RGB", "PPM"),
        ("CMYK", "TIFF"),
        ("F", "TIFF"),
    ],
)
def test_modes_and_formats(photo, mode, kind):
    assert_solved(encoded(photo.convert(mode, dither=Image.Dither.NONE), kind))


@pytest.mark.parametrize("kind", ["PNG", "TIFF", "PPM"])
def test_sixteen_bits(photo, kind):
    assert_solved(encoded(Image.fromarray(np.asarray(photo.convert("L")) * np.uint16(257)), kind))


@pytest.mark.parametrize("ink", ["black", "white"])
def test_lines_on_a_transparent_background(ink):
    assert_solved(encoded(printed(paper=(0, 0, 0, 0), ink=ink, mode="RGBA"), "PNG"))


def test_heic_named_jpg(photo, tmp_path, monkeypatch):
    heif = pytest.importorskip("pillow_heif", reason="needs the extra heic")
    path = tmp_path / "photo.jpg"
    heif.from_pillow(photo.reduce(2)).save(path, quality=80)
    assert_solved(path)
    monkeypatch.setitem(sys.modules, "pillow_heif", None)
    with pytest.raises(InputError, match="extra `heic`"):
        read(path)


def test_the_callers_image_is_left_alone(photo):
    before = photo.tobytes()
    read(photo)
    assert photo.tobytes() == before


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "is empty"),
        (b"Dear diary", "not a picture"),
        (b"%!PS-Adobe-3.0 EPSF-3.0\n%%BoundingBox: 0 0 9 9\n", "not a picture"),
        (b"%PDF-1.7\n", "PDF is damaged"),
        (EXAMPLE.read_bytes()[:20_000], "cut short"),
        (png_claiming(16_000, 16_000), "250 megapixels"),
        (png_claiming(100_000, 100_000), "250 megapixels"),
        (png_claiming(15_000, 15_000), "cut short"),
    ],
    ids=range(8),
)
def test_bad_files(content, message):
    pillows_limit = Image.MAX_IMAGE_PIXELS
    with pytest.raises(InputError, match=message):
        read(content)
    assert pillows_limit == Image.MAX_IMAGE_PIXELS


def test_missing_files_and_folders(tmp_path):
    with pytest.raises(InputError, match="no such file"):
        read(tmp_path / "gone.jpg")
    with pytest.raises(InputError, match="can't be opened"):
        read(tmp_path)


@pytest.mark.parametrize(
    "array",
    [
        np.zeros((9, 9, 3)),
        np.zeros((3, 9, 9), np.uint8),
        np.zeros(9, np.uint8),
        np.zeros((0, 9, 3), np.uint8),
        np.broadcast_to(np.uint8(0), (20_000, 20_000, 3)),
    ],
)
def test_bad_arrays(array):
    with pytest.raises(InputError):
        read(array)


def test_other_types_are_refused():
    with pytest.raises(TypeError, match="Expected a path"):
        read(7)


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("kind", ["JPEG", "PNG", "GIF", "BMP", "WEBP", "TIFF"])
@given(st.dictionaries(st.integers(0, 200), st.integers(0, 255), max_size=4), st.integers(1, 900))
def test_a_damaged_file_opens_or_gives_one_line(kind, damage, length):
    content = bytearray(encoded(printed(cell=10).reduce(4), kind))[:length]
    for position, value in damage.items():
        content[position % len(content)] = value
    try:
        assert picture.open_picture(bytes(content)).grey.ndim == 2
    except InputError as error:
        assert len(str(error).splitlines()) == 1
