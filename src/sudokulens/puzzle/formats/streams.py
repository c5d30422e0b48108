"""Tells text from a picture, and cuts it into blocks of whole lines as it arrives."""

from __future__ import annotations

import codecs
import io
import re
from collections.abc import Iterator

from sudokulens.puzzle.errors import InputError
from sudokulens.puzzle.formats.records import MAX_LENGTH
from sudokulens.puzzle.formats.regions import start_of_last_puzzle

_NOT_TEXT = re.compile(
    rb"\A(?:%PDF-|P[1-6]\s+(?:#.*\s+)*\d{1,5}\s+\d{1,5}\s|\x89PNG|\xff\xd8)|[\0-\x08\x0e-\x19]"
)
_BLOCK = 1 << 18  # in bytes


def is_text(start: bytes) -> bool:
    return bool(start) and not _NOT_TEXT.search(start[:1024])


def blocks_in(stream: io.BufferedIOBase) -> Iterator[str]:
    utf8 = codecs.getincrementaldecoder("utf-8-sig")("replace")
    decoder, rest = io.IncrementalNewlineDecoder(utf8, translate=True), ""
    held = ""  # Whole lines, kept back since a map of regions may follow them.
    while data := _read(stream):
        text = rest + decoder.decode(data)
        if len(text) > MAX_LENGTH and text.find("\n", 0, MAX_LENGTH) < 0:
            raise InputError(f"A line is longer than the limit of {MAX_LENGTH:,} characters.")
        end = text.rfind("\n") + 1
        block, rest = held + text[:end], text[end:]
        # A program that has sent whole lines may be waiting for their answers.
        is_more_coming = bool(rest) or len(data) == _BLOCK
        cut = start_of_last_puzzle(block) if is_more_coming else len(block)
        yield block[:cut]
        held = block[cut:]
    if rest := held + rest + decoder.decode(b"", final=True):
        yield rest.removesuffix("\n") + "\n"


def _read(stream: io.BufferedIOBase) -> bytes:
    try:
        return stream.read1(_BLOCK)
    except OSError as error:
        raise InputError(f"The text can't be read: {error.strerror}.") from error
