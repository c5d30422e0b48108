"""Tells text from a picture, and cuts it into blocks of whole lines as it arrives."""

from __future__ import annotations

import codecs
import io
import math
import re
from collections.abc import Iterator

from sudokulens.puzzle.errors import InputError
from sudokulens.puzzle.formats import sheets
from sudokulens.puzzle.formats.records import MAX_LENGTH

_NOT_TEXT = re.compile(
    rb"\A(?:%PDF-|P[1-6]\s+(?:#.*\s+)*\d{1,5}\s+\d{1,5}\s|\x89PNG|\xff\xd8)|[\0-\x08\x0e-\x19]"
)
_WIDE = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE)
# The first that fits is taken. Left to itself, the detector ranks them by how much the text looks
# like a language, and so takes a grid of dots in UTF-8 for Korean.
_ENCODINGS = ["utf_32", "utf_16", "utf_8", "cp1252", "latin_1"]
_BLOCK = 1 << 18  # in bytes


def is_text(start: bytes) -> bool:
    """Whether `blocks_in` can read the content that starts so: a text or a workbook."""
    is_known = start.startswith((*_WIDE, sheets.SIGNATURE))
    return is_known or (bool(start) and not _NOT_TEXT.search(start[:1024]))


def blocks_in(stream: io.BufferedIOBase) -> Iterator[str]:
    """Yield whole lines, and "" whenever a program that sent them may be waiting for answers."""
    newlines, rest = io.IncrementalNewlineDecoder(None, translate=True), ""
    try:
        for piece, is_more_coming in _decoded(stream):
            text = rest + newlines.decode(piece)
            if len(text) > MAX_LENGTH and text.find("\n", 0, MAX_LENGTH) < 0:
                raise InputError(f"A line is longer than the limit of {MAX_LENGTH:,} characters.")
            end = text.rfind("\n") + 1
            rest = text[end:]
            if end:
                yield text[:end]
            if not rest and not is_more_coming:
                yield ""
    except OSError as error:
        raise InputError(f"The text can't be read: {error.strerror}.") from error
    if rest := rest + newlines.decode("", final=True):
        yield rest.removesuffix("\n") + "\n"


def _decoded(stream: io.BufferedIOBase) -> Iterator[tuple[str, bool]]:
    """Yield the text piece by piece, each with whether it filled a block."""
    data, decoder = stream.read1(_BLOCK), None
    if data.startswith(sheets.SIGNATURE):
        yield sheets.workbook_text(data + stream.read(sheets.LARGEST)), False
        return
    while data:
        is_full = len(data) == _BLOCK
        if not decoder and not data.isascii():  # Until now, any encoding would have done.
            data += b"" if data.endswith(b"\n") else stream.readline(_BLOCK)
            decoder = codecs.getincrementaldecoder(_encoding_of(data))("replace")
        yield decoder.decode(data) if decoder else data.decode("ascii"), is_full
        data = stream.read1(_BLOCK)
    if decoder:
        yield decoder.decode(b"", final=True), False


def _encoding_of(lines: bytes) -> str:
    from charset_normalizer import from_bytes  # It takes longer to load than a puzzle to solve.

    sample = lines[: len(lines) // 4 * 4] if lines.startswith(_WIDE) else lines  # Whole characters.
    matches = from_bytes(
        sample, cp_isolation=_ENCODINGS, threshold=math.inf, preemptive_behaviour=False
    )
    fitting = [name for match in matches for name in match.could_be_from_charset]
    return min(fitting, key=_ENCODINGS.index, default="utf_8")
