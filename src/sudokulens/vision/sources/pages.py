"""Files that hold several pictures as pages: a PDF, or a TIFF with more than one."""

from __future__ import annotations

import os
from typing import TypeGuard

from sudokulens.vision.sources.document import Document
from sudokulens.vision.sources.picture import MAX_PIXELS, is_pdf
from sudokulens.vision.sources.tiff import TiffDocument, is_multi_page_tiff


def has_pages(source: object) -> TypeGuard[str | os.PathLike[str] | bytes]:
    """Goes by the content, and not by the name."""
    return bool(suffixes_of(source))


def suffixes_of(source: object) -> tuple[str, ...]:
    """The suffixes of the source's format, the usual one first, or none unless it has pages."""
    if is_pdf(source):
        return (".pdf",)
    return (".tiff", ".tif") if is_multi_page_tiff(source) else ()


def open_document(
    source: str | os.PathLike[str] | bytes, most_pixels: int = MAX_PIXELS
) -> Document:
    """Open a file that `has_pages`. A TIFF's page is refused if it has over `most_pixels`."""
    if is_pdf(source):
        from sudokulens.vision.sources.pdf import PdfDocument  # PDFium takes a while to load.

        return PdfDocument(source)
    return TiffDocument(source, most_pixels)
