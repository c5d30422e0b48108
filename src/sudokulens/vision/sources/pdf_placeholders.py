"""Puts pictures into a PDF that PDFium has saved, one at a time.

PDFium holds every picture in memory until it saves. So it is given a tiny placeholder for each, and
the real ones are appended as an incremental update (ISO 32000-1, 7.5.6), which redefines objects.
This reads only what PDFium writes: one cross-reference table, and no object streams.
"""

from __future__ import annotations

import os
import re
import secrets
import zlib
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from PIL import Image

_LONGEST_PLACEHOLDER = 400  # in bytes, with its dictionary
_LAST_LINES = 40  # in bytes: enough for "startxref", an offset and "%%EOF"
_IMAGE = (
    b"%d 0 obj\n<</Type/XObject/Subtype/Image/Width %d/Height %d/BitsPerComponent 8%s"
    b"/Filter/FlateDecode/Length %d>>\nstream\n%s\nendstream\nendobj\n"
)


class Placeholders:
    """The pictures that wait to be put into one PDF."""

    def __init__(self) -> None:
        self._pictures: dict[bytes, Path] = {}  # By the pixels of their placeholders.

    def standing_for(self, picture: Path) -> Image.Image:
        """Return a row of random pixels, to be drawn in place of this RGBA picture file."""
        pixels = secrets.token_bytes(16)
        self._pictures[pixels] = picture
        return Image.frombytes("L", (len(pixels), 1), pixels)

    def fill(self, file: BinaryIO) -> None:
        """Append the pictures to the saved PDF, which is open for reading and writing."""
        if not self._pictures:
            return
        table_start, table, trailer = _ending(file)
        found = {
            number: self._pictures[pixels]
            for number, offset in _offsets(table)
            if (pixels := _small_stream(file, offset)) in self._pictures
        }
        size = re.search(rb"/Size (\d+)", trailer)
        if not size or len(found) != len(self._pictures):
            raise ValueError("PDFium saved it in an unknown layout")
        file.seek(0, os.SEEK_END)
        offsets, next_number = {}, int(size[1])
        for number, path in found.items():
            with Image.open(path) as picture:
                colour, alpha = picture.convert("RGB"), picture.getchannel("A")
            masked = b"/ColorSpace/DeviceRGB/SMask %d 0 R" % next_number
            offsets[number] = _write_image(file, number, colour, masked)
            offsets[next_number] = _write_image(file, next_number, alpha, b"/ColorSpace/DeviceGray")
            next_number += 1
        trailer = trailer.replace(size[0], b"/Size %d/Prev %d" % (next_number, table_start))
        _write_ending(file, offsets, trailer)


def _ending(file: BinaryIO) -> tuple[int, bytes, bytes]:
    """Return where the cross-reference table starts, the table, and the trailer's dictionary."""
    file.seek(-_LAST_LINES, os.SEEK_END)
    start = file.seek(int(file.read().split()[-2]))  # It ends with: startxref START %%EOF
    table, _, rest = file.read().partition(b"trailer")
    return start, table, rest.rpartition(b"startxref")[0].strip()


def _offsets(table: bytes) -> Iterator[tuple[int, int]]:
    """Yield the number of each object in use, and where it starts."""
    number = 0
    for first, _, *state in map(bytes.split, table.splitlines()[1:]):
        if not state:  # A subsection's header gives its first object's number.
            number = int(first)
            continue
        if state == [b"n"]:
            yield number, int(first)
        number += 1


def _small_stream(file: BinaryIO, offset: int) -> bytes:
    """Return the content of the object at `offset` if it is a small compressed stream, or none."""
    file.seek(offset)
    head, _, stream = file.read(_LONGEST_PLACEHOLDER).partition(b">>stream\r\n")
    with suppress(zlib.error):
        if b"endobj" not in head:
            return zlib.decompress(stream)
    return b""


def _write_image(file: BinaryIO, number: int, image: Image.Image, entries: bytes) -> int:
    """Write an image object with `entries` added to its dictionary, and return where it starts."""
    offset, content = file.tell(), zlib.compress(image.tobytes())
    file.write(_IMAGE % (number, *image.size, entries, len(content), content))
    return offset


def _write_ending(file: BinaryIO, offsets: dict[int, int], trailer: bytes) -> None:
    start = file.tell()
    file.write(b"xref\n0 1\n0000000000 65535 f\r\n")
    for number, offset in sorted(offsets.items()):
        file.write(b"%d 1\n%010d 00000 n\r\n" % (number, offset))
    file.write(b"trailer\n%s\nstartxref\n%d\n%%%%EOF\n" % (trailer, start))
