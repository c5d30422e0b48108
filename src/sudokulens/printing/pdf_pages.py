"""Draws pages as a PDF with embedded fonts. The only module that talks to ReportLab."""

from __future__ import annotations

import hashlib
import io
import threading
import zlib
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import IO

import reportlab
from PIL import Image
from reportlab.pdfbase import pdfdoc, pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from sudokulens.printing.shapes import Lines, Page, Shading, Texts, plain
from sudokulens.puzzle.errors import InputError

_BEFORE_ANCHOR = {"start": 0, "middle": 0.5, "end": 1}  # the share of a text's length
_LARGEST_FONT = 100_000_000  # in bytes
_lock = threading.RLock()  # All documents share ReportLab's fonts, which keep a file position.


class Fonts:
    """Bitstream Vera, which ReportLab brings, and perhaps a TrueType file for the user's text.

    `lacking` gathers the characters that were drawn as `?`, since the font has no such letter.
    """

    def __init__(self, users: Path | None = None) -> None:
        with _lock:
            self.regular, self._bold = _bundled("Vera"), _bundled("VeraBd")
            self._users = _users_font(users) if users else None
        self.lacking: set[str] = set()

    def for_texts(self, texts: Texts) -> TTFont:
        if self._users and texts.is_users:
            return self._users
        return self._bold if texts.is_bold else self.regular

    def drawable(self, text: str, font: TTFont) -> str:
        """Return the text with `?` for each character that the font lacks."""
        lacking = {each for each in text if not font.face.charToGlyph.get(ord(each))}
        self.lacking |= lacking
        return "".join("?" if each in lacking else each for each in text)


@cache
def _bundled(name: str) -> TTFont:
    font = TTFont(f"sudokulens-{name}", str(Path(reportlab.__file__).parent / f"fonts/{name}.ttf"))
    pdfmetrics.registerFont(font)
    return font


def _users_font(path: Path) -> TTFont:
    # It is read here, since ReportLab would search for a name, or fetch one that is an address.
    try:
        with path.open("rb") as file:
            content = file.read(_LARGEST_FONT)
    except OSError as error:
        raise InputError(f"The font can't be opened: {error.strerror}.") from error
    name = f"sudokulens-{hashlib.sha256(content).hexdigest()}"
    try:
        font = TTFont(name, io.BytesIO(content))
    except Exception as error:  # A damaged file trips its parser in many ways.
        raise InputError("That is no TrueType font that can be embedded.") from error
    pdfmetrics.registerFont(font)
    return font


def write_pdf(pages: Iterable[Page], file: IO[bytes], fonts: Fonts, title: str = "") -> None:
    """Write the pages into an open file. The same pages always give the same bytes."""
    with _lock:
        canvas = Canvas(file, invariant=True, initialFontName=fonts.regular.fontName)
        canvas.setTitle(plain(title) or "Sudoku")
        canvas.setCreator("sudokulens")
        canvas.setAuthor("")
        canvas.setSubject("")
        for page in pages:
            canvas.setPageSize((page.width, page.height))
            for element in page.elements:
                if isinstance(element, Shading):
                    _shade(canvas, element, page.height)
                elif isinstance(element, Lines):
                    _stroke(canvas, element, page.height)
                else:
                    _write(canvas, element, page.height, fonts)
            canvas.showPage()
            _compress_last_page(canvas)
        canvas.save()


def picture_of(page: Page, fonts: Fonts) -> Image.Image:
    """Return the page as an RGB image, at 200 dots an inch or, if it is small, at more."""
    from sudokulens.vision.sources.pdf import PdfDocument  # PDFium takes a while to load.

    write_pdf([page], file := io.BytesIO(), fonts)
    with PdfDocument(file.getvalue()) as document:
        return document.render(1)


def _compress_last_page(canvas: Canvas) -> None:
    """ReportLab would keep each page as text until it saves, which is several times as large."""
    page = canvas._doc.Pages.pages[-1]
    flate = pdfdoc.PDFDictionary({"Filter": pdfdoc.PDFName("FlateDecode")})
    page.Contents = pdfdoc.PDFStream(flate, zlib.compress(page.stream.encode()))
    page.stream = None


def _shade(canvas: Canvas, shading: Shading, page_height: float) -> None:
    left, top, width, height = shading.area
    canvas.setFillColor(shading.colour)
    canvas.rect(left, page_height - top - height, width, height, stroke=0, fill=1)


def _stroke(canvas: Canvas, lines: Lines, page_height: float) -> None:
    if not lines.lines:
        return
    canvas.setStrokeColor(lines.colour)
    canvas.setLineWidth(lines.width)
    canvas.setLineCap(0 if lines.dashes else 2)  # Flat, or square.
    canvas.setDash(list(lines.dashes or ()))
    path = canvas.beginPath()
    for line in lines.lines:
        for index, (x, y) in enumerate(line):
            (path.lineTo if index else path.moveTo)(round(x, 2), round(page_height - y, 2))
    canvas.drawPath(path)


def _write(canvas: Canvas, texts: Texts, page_height: float, fonts: Fonts) -> None:
    if not texts.texts:
        return
    font, block = fonts.for_texts(texts), canvas.beginText()
    block.setFont(font.fontName, texts.size)
    block.setFillColor(texts.colour)
    for (x, y), wanted in texts.texts:
        text = fonts.drawable(wanted, font)
        left = x - _BEFORE_ANCHOR[texts.anchor] * font.stringWidth(text, texts.size)
        block.setTextOrigin(round(left, 2), round(page_height - y, 2))
        block.textOut(text)
    canvas.drawText(block)
