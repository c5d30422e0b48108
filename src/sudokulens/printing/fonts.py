"""Chooses a font to embed for each text of a PDF, and keeps track of what none can show."""

from __future__ import annotations

import hashlib
import io
import threading
import unicodedata
from collections.abc import Iterator
from functools import cache
from pathlib import Path

import reportlab
from PIL import ImageFont
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont

from sudokulens.printing.shapes import Texts
from sudokulens.puzzle.errors import InputError

lock = threading.RLock()  # All documents share ReportLab's fonts, which keep a file position.
_LARGEST_FONT = 100_000_000  # in bytes
# Files of the system, each as regular and bold. The first three look like the bundled font.
_INSTALLED = (
    ("DejaVuSans.ttf", "DejaVuSans-Bold.ttf"),  # Linux
    ("verdana.ttf", "verdanab.ttf"),  # Windows
    ("Verdana.ttf", "Verdana Bold.ttf"),  # macOS
    ("NotoSans-Regular.ttf", "NotoSans-Bold.ttf"),
    ("LiberationSans-Regular.ttf", "LiberationSans-Bold.ttf"),
)


class Fonts:
    """Bitstream Vera, which ReportLab brings, and perhaps a TrueType file for the user's text.

    Without that file, a title or a name that Vera can't show gets one of the system's fonts.
    """

    def __init__(self, users: Path | None = None) -> None:
        with lock:
            self.regular, self._bold = _bundled("Vera"), _bundled("VeraBd")
            self._users = _font_in(users) if users else None
        self._lacking: set[str] = set()
        self._has_reversed_text = False

    def for_texts(self, texts: Texts) -> TTFont:
        """Return the first font that has every character, or else the one that lacks fewest."""
        if self._users and texts.is_users:
            return self._users
        best = self._bold if texts.is_bold else self.regular
        characters = "".join(text for _, text in texts.texts) if texts.is_users else ""
        for names in _INSTALLED:
            if not (lacking := _lacked_by(best, characters)):
                break
            font = _installed(names[texts.is_bold])
            if font and len(_lacked_by(font, characters)) < len(lacking):
                best = font
        return best

    def drawable(self, text: str, font: TTFont) -> str:
        """Return the text with `?` for each character that the font lacks."""
        lacking = _lacked_by(font, text)
        self._lacking |= lacking
        self._has_reversed_text |= any(unicodedata.bidirectional(c) in ("R", "AL") for c in text)
        return "".join("?" if each in lacking else each for each in text)

    def notes(self) -> Iterator[str]:
        """Yield a sentence for each way in which the texts drawn so far came out wrong."""
        if self._lacking:
            yield (
                f"The font lacks {' '.join(sorted(self._lacking))}, so the pages have ? there. "
                "Name a TrueType font that has them, or print as SVG."
            )
        if self._has_reversed_text:
            yield "Right-to-left text comes out backwards in a PDF or PNG. Print it as SVG."


def _lacked_by(font: TTFont, text: str) -> set[str]:
    return {each for each in text if not font.face.charToGlyph.get(ord(each))}


@cache
def _bundled(name: str) -> TTFont:
    return _font_in(Path(reportlab.__file__).parent / f"fonts/{name}.ttf")


@cache
def _installed(file_name: str) -> TTFont | None:
    """Return the system's font, if it has one that can be embedded. Pillow knows where to look."""
    try:
        return _font_in(Path(str(ImageFont.truetype(file_name).path)))
    except (OSError, InputError):
        return None


def _font_in(path: Path) -> TTFont:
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
