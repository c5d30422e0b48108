"""The pages of a multi-page TIFF, as a scanner or a fax writes it."""

from __future__ import annotations

import os
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import IO

from PIL import ExifTags, Image
from PIL.TiffImagePlugin import AppendingTiffWriter, TiffImageFile

from sudokulens.puzzle.errors import InputError
from sudokulens.vision.sources.decoding import as_shown, decoding, open_stream, our_pixel_limit
from sudokulens.vision.sources.document import PagedDocument
from sudokulens.vision.sources.picture import MAX_PIXELS, check_size

_THUMBNAIL_OR_MASK = 0b101  # Bits of the tag NewSubfileType.


def is_multi_page_tiff(source: Path | bytes) -> bool:
    """Whether it is a TIFF of several pages. A damaged one is not, and fails later as a picture."""
    with suppress(InputError), decoding(), open_stream(source) as stream:
        return len(_page_frames(stream)) > 1
    return False


class TiffDocument(PagedDocument):
    format = "TIFF"

    def __init__(
        self, source: str | os.PathLike[str] | bytes, most_pixels: int = MAX_PIXELS
    ) -> None:
        super().__init__()
        self._source, self._most_pixels = source, most_pixels
        with decoding(), open_stream(source) as stream:
            self._frames = _page_frames(stream)
        self.page_count = len(self._frames)

    def render(self, number: int) -> Image.Image:
        with decoding(self._most_pixels):
            return as_shown(self._load(number))

    def overlay(self, number: int, rendered: Image.Image, drawn: Image.Image) -> None:
        self._keep_drawing(number, drawn)

    def save(self, path: Path) -> None:
        """Write every page without loss. Raise InputError rather than leave out a damaged one."""
        with path.open("w+b") as file, AppendingTiffWriter(file) as writer:
            for number in range(1, self.page_count + 1):
                try:
                    page = self._load(number)
                except InputError as error:
                    raise InputError(f"page {number} can't be read") from error
                resolution = {"dpi": page.info["dpi"]} if "dpi" in page.info else {}
                if drawing := self._drawings.get(number):
                    with our_pixel_limit(), Image.open(drawing) as drawn:
                        pixels = drawn.copy()
                else:
                    pixels = page.copy()  # Without the tags, which describe the old encoding.
                compression = "group4" if pixels.mode == "1" else "tiff_adobe_deflate"
                pixels.save(writer, "TIFF", compression=compression, **resolution)
                writer.newFrame()

    def _load(self, number: int) -> Image.Image:
        with decoding(self._most_pixels), open_stream(self._source) as stream, our_pixel_limit():
            image = TiffImageFile(stream)
            try:
                image.seek(self._frames[number - 1])
            except (TypeError, KeyError):  # Pillow's errors for a missing or unknown tag.
                raise InputError(f"Page {number} of the TIFF is damaged.") from None
            check_size(*image.size, self._most_pixels)
            image.load()
        return image


def _page_frames(stream: IO[bytes]) -> list[int]:
    """Return the indexes of the frames that are pages. A damaged one counts, and fails in turn."""
    stream.seek(0)
    frames: list[int] = []
    with our_pixel_limit():
        image = TiffImageFile(stream)
        for frame in count():
            try:
                image.seek(frame)
            except EOFError:
                break
            except (OSError, ValueError, SyntaxError, TypeError, KeyError):
                frames.append(frame)
                if image.tell() != frame or not image.tag_v2:
                    break  # The way to the later frames is lost too.
            else:
                if not image.tag_v2.get(ExifTags.Base.NewSubfileType, 0) & _THUMBNAIL_OR_MASK:
                    frames.append(frame)
    return frames
