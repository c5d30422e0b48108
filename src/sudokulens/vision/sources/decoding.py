"""Decodes a picture with Pillow, as a viewer shows it: upright, opaque and of 8 bits."""

from __future__ import annotations

import io
import os
import struct
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

import cv2
import numpy as np
from PIL import ExifTags, Image, UnidentifiedImageError

from sudokulens.puzzle.errors import InputError
from sudokulens.vision.sources.picture import (
    MAX_PIXELS,
    TOO_LARGE,
    PictureSource,
    as_rgb,
    check_size,
)

# Pillow's other formats are no photos, and some of them start outside programs.
_FORMATS = ("JPEG", "PNG", "WEBP", "BMP", "GIF", "TIFF", "PPM", "JPEG2000", "AVIF")
_HEIF_BRANDS = (b"heic", b"heix", b"heim", b"heis", b"hevc", b"hevx", b"mif1", b"msf1")
_DECODING_ERRORS = (OSError, ValueError, SyntaxError, EOFError, RuntimeError, struct.error)
_UNKNOWN = "This is not a picture in a format that can be read, nor a PDF, a video or text."
_SOURCES = "a path, bytes, an open file, a PIL image or an array"
_UPRIGHTING = {  # by EXIF orientation
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}
_limit_lock = threading.Lock()


def open_colour(source: PictureSource, most_pixels: int = MAX_PIXELS) -> Image.Image:
    """Return a new RGB image, which the caller may draw on."""
    if isinstance(source, np.ndarray):
        source = Image.fromarray(as_rgb(source))
    if not isinstance(source, str | os.PathLike | bytes | Image.Image):
        raise TypeError(f"Expected {_SOURCES}, not {type(source).__name__}.")
    with decoding(most_pixels):
        if isinstance(source, Image.Image):
            return as_shown(source)
        with open_stream(source) as stream:
            return as_shown(_decode(stream, most_pixels))


@contextmanager
def decoding(most_pixels: int = MAX_PIXELS) -> Iterator[None]:
    """Turn the errors that Pillow raises for a bad file into InputError."""
    try:
        yield
    except InputError:
        raise
    except UnidentifiedImageError:
        raise InputError(_UNKNOWN) from None
    except Image.DecompressionBombError:
        raise InputError(TOO_LARGE.format(most_pixels // 10**6)) from None
    except _DECODING_ERRORS as error:
        raise InputError(f"The picture is damaged or cut short ({_one_line(error)}).") from error


def open_stream(source: str | os.PathLike[str] | bytes) -> IO[bytes]:
    """Return a binary stream of the file or the bytes, or raise InputError."""
    try:
        return io.BytesIO(source) if isinstance(source, bytes) else Path(source).open("rb")
    except FileNotFoundError:
        raise InputError("There is no such file.") from None
    except OSError as error:
        raise InputError(f"The file can't be opened: {error.strerror}.") from error


def _decode(stream: IO[bytes], most_pixels: int) -> Image.Image:
    if not stream.seekable():
        stream = io.BytesIO(stream.read())
    header = stream.read(12)
    stream.seek(0)
    if not header:
        raise InputError("The file is empty.")
    if header[4:8] == b"ftyp" and header[8:12] in _HEIF_BRANDS:
        return _decode_heif(stream, most_pixels)
    Image.init()
    with our_pixel_limit():
        image = Image.open(stream, formats=[name for name in _FORMATS if name in Image.OPEN])
        check_size(*image.size, most_pixels)
        if image.format == "TIFF":  # It checks Pillow's limit again as it loads.
            image.load()
    return image


@contextmanager
def our_pixel_limit() -> Iterator[None]:
    """Lift Pillow's pixel limit within the block. It is global, and too low for some phones."""
    with _limit_lock:
        theirs, Image.MAX_IMAGE_PIXELS = Image.MAX_IMAGE_PIXELS, 2 * MAX_PIXELS
        try:
            yield
        finally:
            Image.MAX_IMAGE_PIXELS = theirs


def _decode_heif(stream: IO[bytes], most_pixels: int) -> Image.Image:
    try:
        import pillow_heif
    except ImportError:
        raise InputError("HEIC pictures need the extra `heic`: pip install pillow-heif") from None
    heif = pillow_heif.open_heif(stream)
    check_size(heif.size[0], heif.size[1], most_pixels)
    return heif.to_pillow()


def as_shown(image: Image.Image) -> Image.Image:
    """Return a new RGB image: upright, opaque and of 8 bits."""
    check_size(*image.size)
    image.load()
    # Not ImageOps.exif_transpose: it rewrites the EXIF block, and fails on some cameras' tags.
    uprighting = _UPRIGHTING.get(image.getexif().get(ExifTags.Base.Orientation, 1))
    profile = image.info.get("icc_profile") if image.mode in ("RGB", "RGBA") else None
    if image.mode.startswith(("I", "F")):
        levels = cv2.normalize(np.asarray(image, np.float32), None, 0, 255, cv2.NORM_MINMAX)
        image = Image.fromarray(levels.round().astype(np.uint8))
    elif image.has_transparency_data:
        image = Image.fromarray(as_rgb(np.asarray(image.convert("RGBA"))))
    shown = image.convert("RGB")
    shown.info = {"icc_profile": profile} if profile else {}
    return shown if uprighting is None else shown.transpose(uprighting)


def _one_line(error: Exception) -> str:
    return " ".join(str(error).split()).rstrip(".")
