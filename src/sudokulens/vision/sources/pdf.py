"""A PDF's pages as pictures, and drawing on them. The only module that talks to PDFium."""

from __future__ import annotations

import io
import math
import os
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import pypdfium2 as pdfium
from PIL import Image, ImageChops

from sudokulens.puzzle.errors import InputError
from sudokulens.vision.sources.document import PagedDocument
from sudokulens.vision.sources.pdf_placeholders import Placeholders

_PIXELS_PER_POINT = 200 / 72
_FEWEST_PIXELS, _MOST_PIXELS = 2e6, 24e6  # of a rendered page
_LONGEST_SIDE = 20_000  # in pixels
# PDFium keeps every scan and font that it has parsed until the document is closed.
_PAGES_BEFORE_REOPENING = 16
_lock = threading.Lock()  # PDFium allows one call at a time, even on different documents.


class PdfDocument(PagedDocument):
    format = "PDF"

    def __init__(self, source: str | os.PathLike[str] | bytes) -> None:
        super().__init__()
        self._source = source if isinstance(source, bytes) else Path(source)
        with _lock:
            self._pdf = _open(self._source)
            self.page_count = len(self._pdf)
        self._cleanup.callback(self._close)
        self._pages_rendered = 0
        self._placements: dict[int, pdfium.PdfMatrix] = {}
        self._hidden_fields: dict[int, list[int]] = {}

    def render(self, number: int) -> Image.Image:
        """Return the page as an RGB image, at 200 dots an inch unless it is tiny or huge."""
        with _lock:
            self._pages_rendered += 1
            if self._pages_rendered % _PAGES_BEFORE_REOPENING == 0:
                self._reopen()
            return self._render(number)

    def overlay(self, number: int, rendered: Image.Image, drawn: Image.Image) -> None:
        """Lay what was drawn over the page, whose own text and lines stay as they are.

        Viewers paint form fields last, over everything else. So a field that would cover the
        drawing is hidden, and its picture becomes part of the overlay. It keeps its value.
        """
        changed = _changed_pixels(rendered, drawn)
        with _lock:
            with self._page(number) as page:
                fields = _fields_over(page, changed)
                _hide(page, fields)
            if fields:
                changed = _changed_pixels(self._render(number), drawn)
            if not (box := changed.getbbox()):
                return
            layer = Image.new("RGBA", drawn.size)
            layer.paste(drawn, mask=changed)
            with self._page(number) as page:
                self._placements[number] = _placement(page, drawn.size, box)
        self._hidden_fields[number] = fields
        self._keep_drawing(number, layer.crop(box))

    def save(self, path: Path) -> None:
        """Write a copy of the PDF, with each overlay as a transparent picture on its page."""
        placeholders = Placeholders()
        with _lock, path.open("w+b") as file:
            self._reopen()
            # A PDF that opens without a password may still be encrypted, to restrict its use.
            # Only PDFium can encrypt a picture for it, so that one gets no placeholders.
            is_encrypted = pdfium.raw.FPDF_GetSecurityHandlerRevision(self._pdf) != -1
            for number, drawing in self._drawings.items():
                layer = Image.open(drawing) if is_encrypted else placeholders.standing_for(drawing)
                with layer:
                    self._insert(number, layer)
            self._pdf.save(writer := _Writer(file))
            if writer.error:
                raise writer.error
            self._reopen()
            placeholders.fill(file)

    def _insert(self, number: int, layer: Image.Image) -> None:
        with (
            self._page(number) as page,
            pdfium.PdfDocument(_as_unit_page(layer)) as unit_page,
            closing(unit_page.page_as_xobject(0, self._pdf)) as copied,
        ):
            _hide(page, self._hidden_fields[number])
            placed = copied.as_pageobject()
            placed.transform(self._placements[number])
            page.insert_obj(placed)
            page.gen_content()

    def _render(self, number: int) -> Image.Image:
        with self._page(number) as page:
            width, height = page.get_size()
            least, most = (math.sqrt(n / (width * height)) for n in (_FEWEST_PIXELS, _MOST_PIXELS))
            scale = min(max(_PIXELS_PER_POINT, least), most, _LONGEST_SIDE / max(width, height))
            with closing(page.render(scale)) as bitmap:
                image: Image.Image = bitmap.to_pil().convert("RGB")
        return image

    def _page(self, number: int) -> closing[pdfium.PdfPage]:
        try:
            return closing(self._pdf[number - 1])
        except pdfium.PdfiumError:
            raise InputError(f"Page {number} of the PDF is damaged.") from None

    def _reopen(self) -> None:
        old, self._pdf = self._pdf, _open(self._source)
        old.close()

    def _close(self) -> None:
        with _lock:
            self._pdf.close()


class _Writer(io.RawIOBase):
    """A file that keeps a failed write's error, which PDFium's callback would only print."""

    def __init__(self, file: io.BufferedRandom) -> None:
        self._file = file
        self.error: OSError | None = None

    def write(self, content: bytes) -> int:  # type: ignore[override]
        try:
            return self._file.write(content)
        except OSError as error:
            self.error = error
            return 0


def _open(source: Path | bytes) -> pdfium.PdfDocument:
    try:
        pdf = pdfium.PdfDocument(source)
    except FileNotFoundError:
        raise InputError("There is no such file.") from None
    except pdfium.PdfiumError as error:
        if error.err_code in (pdfium.raw.FPDF_ERR_PASSWORD, pdfium.raw.FPDF_ERR_SECURITY):
            raise InputError("The PDF is encrypted: save a copy without a password.") from None
        raise InputError("The PDF is damaged, cut short or has no pages.") from None
    pdf.init_forms()  # A puzzle may be played in form fields.
    return pdf


def _changed_pixels(before: Image.Image, after: Image.Image) -> Image.Image:
    """Return a grey image that is 255 where the two differ in any channel, and else 0."""
    levels = [0] + [255] * 255
    return ImageChops.difference(before, after).point(levels * 3).convert("L").point(levels)


def _placement(
    page: pdfium.PdfPage, size: tuple[int, int], box: tuple[int, int, int, int]
) -> pdfium.PdfMatrix:
    """Return the matrix from the unit square to `box`, in pixels of the page rendered at `size`."""
    left, top, right, bottom = box
    to_page = pdfium.PdfPosConv(page, (0, 0, *size, 0)).to_page
    (x, y), across, up = to_page(left, bottom), to_page(right, bottom), to_page(left, top)
    return pdfium.PdfMatrix(across[0] - x, across[1] - y, up[0] - x, up[1] - y, x, y)


def _as_unit_page(layer: Image.Image) -> bytes:
    """Return a PDF of one 1 x 1 page that shows the layer, which saving has compressed."""
    content = io.BytesIO()
    with pdfium.PdfDocument.new() as pdf, closing(pdfium.PdfBitmap.from_pil(layer)) as bitmap:
        page, picture = pdf.new_page(1, 1), pdfium.PdfImage.new(pdf)
        picture.set_bitmap(bitmap)
        page.insert_obj(picture)
        page.gen_content()
        pdf.save(content)
    return content.getvalue()


def _fields_over(page: pdfium.PdfPage, mask: Image.Image) -> list[int]:
    """Return the indexes of the page's annotations that are form fields and touch the mask."""
    to_pixels = pdfium.PdfPosConv(page, (0, 0, *mask.size, 0)).to_bitmap
    fields, rect = [], pdfium.raw.FS_RECTF()
    for index in range(pdfium.raw.FPDFPage_GetAnnotCount(page)):
        with _annotation(page, index) as annotation:
            is_field = pdfium.raw.FPDFAnnot_GetSubtype(annotation) == pdfium.raw.FPDF_ANNOT_WIDGET
            if not is_field or not pdfium.raw.FPDFAnnot_GetRect(annotation, rect):
                continue
        corners = to_pixels(rect.left, rect.top), to_pixels(rect.right, rect.bottom)
        left, right = sorted(min(max(x, 0), mask.width) for x, _ in corners)
        top, bottom = sorted(min(max(y, 0), mask.height) for _, y in corners)
        if mask.crop((left, top, right, bottom)).getbbox():
            fields.append(index)
    return fields


def _hide(page: pdfium.PdfPage, indexes: list[int]) -> None:
    for index in indexes:
        with _annotation(page, index) as annotation:
            flags = pdfium.raw.FPDFAnnot_GetFlags(annotation)
            pdfium.raw.FPDFAnnot_SetFlags(annotation, flags | pdfium.raw.FPDF_ANNOT_FLAG_HIDDEN)


@contextmanager
def _annotation(page: pdfium.PdfPage, index: int) -> Iterator[object]:
    annotation = pdfium.raw.FPDFPage_GetAnnot(page, index)
    try:
        yield annotation
    finally:
        pdfium.raw.FPDFPage_CloseAnnot(annotation)
