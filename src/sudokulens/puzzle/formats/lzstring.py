"""The packing of lz-string's `compressToBase64`, which f-puzzles and SudokuPad links use.

It is LZW over UTF-16 units. Codes grow with the dictionary and are written lowest bit first.
Codes 0 and 1 bring a new unit of 8 or 16 bits, and 2 ends the text.
"""

from __future__ import annotations

import re
from array import array
from collections.abc import Iterator
from itertools import islice
from string import ascii_lowercase, ascii_uppercase, digits

from sudokulens.puzzle.errors import InputError

MAX_UNPACKED = 1_000_000  # characters
_ALPHABET = ascii_uppercase + ascii_lowercase + digits + "+/"
_END = 2
_DAMAGED = "The link is damaged or cut short."


def unpack(packed: str) -> str:
    bits = _bits(packed)
    words, text, previous, length = ["", "", ""], [], "", 0
    while (code := _take(bits, (len(words) - (not previous)).bit_length())) != _END:
        if code < _END:
            words.append(word := chr(_take(bits, 16 if code else 8)))
        elif code < len(words):
            word = words[code]
        elif code == len(words) and previous:
            word = previous + previous[0]
        else:
            raise InputError(_DAMAGED)
        if previous:
            words.append(previous + word[0])
        text.append(previous := word)
        if (length := length + len(word)) > MAX_UNPACKED:
            raise InputError(f"The link unpacks to more than {MAX_UNPACKED:,} characters.")
    return "".join(text)


def pack(text: str) -> str:
    units = "".join(map(chr, array("H", text.encode("utf-16")[2:])))
    codes: dict[str, int] = {}
    written, start, previous = [], 0, ""
    while start < len(units):
        unit, end = units[start], start + 1
        width, is_new = (len(codes) + _END + bool(previous)).bit_length(), unit not in codes
        for word in [unit] * is_new + [previous + unit] * bool(previous):
            codes[word] = len(codes) + _END + 1
        while end < len(units) and units[start : end + 1] in codes:
            end += 1
        previous, start = units[start:end], end
        if is_new:
            is_wide = ord(unit) > 255
            written += [_reversed(is_wide, width), _reversed(ord(unit), 16 if is_wide else 8)]
        else:
            written.append(_reversed(codes[previous], width))
    bits = "".join(written) + _reversed(_END, (len(codes) + _END + bool(previous)).bit_length())
    bits += "0" * (6 - len(bits) % 6)
    packed = "".join(_ALPHABET[int(six, 2)] for six in re.findall("." * 6, bits))
    return packed + "=" * (-len(packed) % 4)


def _reversed(number: int, width: int) -> str:
    return f"{number:0{width}b}"[::-1]


def _bits(packed: str) -> Iterator[str]:
    for symbol in packed:
        if symbol not in _ALPHABET:
            return
        yield from f"{_ALPHABET.index(symbol):06b}"


def _take(bits: Iterator[str], width: int) -> int:
    taken = "".join(islice(bits, width))
    if len(taken) < width:
        raise InputError(_DAMAGED)
    return int(taken[::-1], 2)
