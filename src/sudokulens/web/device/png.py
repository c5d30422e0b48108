"""Writes a grey PNG, and reads back those that it wrote."""

from __future__ import annotations

import struct
import zlib

import numpy as np

from sudokulens.vision.arrays import Pixels

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_HEADER = struct.Struct(">IIBBBBB")  # the sides, 8 bits, grey, and three methods that are all 0
_HEADER_AT, _PIXELS_AT = 16, 41  # in bytes, past the lengths and names of their chunks


def encode_grey_png(grey: Pixels) -> bytes:
    height, width = grey.shape
    rows = np.pad(grey, ((0, 0), (1, 0)))  # Each row starts with its filter, and 0 is none.
    chunks = (
        (b"IHDR", _HEADER.pack(width, height, 8, 0, 0, 0, 0)),
        (b"IDAT", zlib.compress(rows.tobytes())),
        (b"IEND", b""),
    )
    return _SIGNATURE + b"".join(
        len(content).to_bytes(4) + name + content + zlib.crc32(name + content).to_bytes(4)
        for name, content in chunks
    )


def decode_grey_png(content: bytes) -> Pixels | None:
    """Return the pixels (height x width), or None if the file is damaged or not one of ours."""
    try:
        width, height, *_ = _HEADER.unpack_from(content, _HEADER_AT)
        rows = np.frombuffer(zlib.decompressobj().decompress(content[_PIXELS_AT:]), np.uint8)
        rows = rows.reshape(height, width + 1)
    except (struct.error, zlib.error, ValueError):
        return None
    return None if rows[:, 0].any() else rows[:, 1:]
