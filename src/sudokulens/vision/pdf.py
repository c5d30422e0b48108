"""A PDF's pages as pictures, and drawing on them. The only module that talks to PDFium."""

from __future__ import annotations

import io
import math
import os
import threading
from pathlib import Path
from typing import Self

import pypdfium2 as pdfium
from PIL import Image, ImageChops

from sudokulens.puzzle.errors import InputError

MAX_PAGES = 2000
_PIXELS_A_POINT = 200 / 72
_FEWEST_PIXELS, _MOST_PIXELS = 2e6, 24e6
_LONGEST_SIDE = 20_000
_lock = threading.Lock()  # PDFium allows one call at a time, even on different documents.


class Document:
    """Pages count from 1."""

    def __init__(self, source: str | os.PathLike[str] | bytes) -> None:
        with _lock:
            try:
                self._pdf = pdfium.PdfDocument(
                    source if isinstance(source, bytes) else Path(source)
                )
            except pdfium.PdfiumError as error:
                if error.err_code in (pdfium.raw.FPDF_ERR_PASSWORD, pdfium.raw.FPDF_ERR_SECURITY):
                    raise InputError(
                        "The PDF is encrypted: save a copy without a password."
                    ) from None
                raise InputError("The PDF is damaged, cut short or has no pages.") from None
            self._pdf.init_forms()  # A puzzle may be played in form fields.
            self.page_count = len(self._pdf)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with _lock:
            self._pdf.close()

    def pages(self, only: int | None = None, to_fix: bool = False) -> range:
        count = self.page_count
        if only is not None:
            if not 1 <= only <= count:
                raise InputError(f"There is no page {only}: the PDF has {count}.")
            return range(only, only + 1)
        if to_fix and count > 1:
            raise InputError("The PDF has several pages: add --page N to say which one to fix.")
        if count > MAX_PAGES:
            raise InputError(
                f"The PDF has {count} pages, past the limit of {MAX_PAGES}: choose one."
            )
        return range(1, count + 1)

    def render(self, number: int) -> Image.Image:
        """At 200 dots an inch, unless the page is tiny or huge."""
        with _lock:
            page = self._page(number)
            width, height = page.get_size()
            least, most = (math.sqrt(n / (width * height)) for n in (_FEWEST_PIXELS, _MOST_PIXELS))
            scale = min(max(_PIXELS_A_POINT, least), most, _LONGEST_SIDE / max(width, height))
            bitmap = page.render(scale)
            image: Image.Image = bitmap.to_pil().convert("RGB")
            bitmap.close()
            page.close()
        return image

    def overlay(self, number: int, rendered: Image.Image, drawn: Image.Image) -> None:
        """Lay what was drawn over the page, whose own text and lines stay as they are."""
        changed = ImageChops.difference(rendered, drawn).point(lambda v: 255 * bool(v)).convert("L")
        if not (box := changed.getbbox()):
            return
        layer = Image.new("RGBA", drawn.size)
        layer.paste(drawn, mask=changed.point(lambda v: 255 * bool(v)))
        left, top, right, bottom = box
        with _lock:
            page = self._page(number)
            to_page = pdfium.PdfPosConv(page, (0, 0, *drawn.size, 0)).to_page
            (x, y), across, up = to_page(left, bottom), to_page(right, bottom), to_page(left, top)
            picture, bitmap = (
                pdfium.PdfImage.new(self._pdf),
                pdfium.PdfBitmap.from_pil(layer.crop(box)),
            )
            picture.set_bitmap(bitmap)
            picture.set_matrix(
                pdfium.PdfMatrix(across[0] - x, across[1] - y, up[0] - x, up[1] - y, x, y)
            )
            page.insert_obj(picture)
            page.gen_content()
            bitmap.close()
            page.close()

    def to_bytes(self) -> bytes:
        buffer = io.BytesIO()
        with _lock:
            self._pdf.save(buffer)
        return buffer.getvalue()

    def _page(self, number: int) -> pdfium.PdfPage:
        try:
            return self._pdf[number - 1]
        except pdfium.PdfiumError:
            raise InputError(f"Page {number} of the PDF is damaged.") from None
