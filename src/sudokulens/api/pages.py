"""Opens any input. The only place that tells text, pictures, documents and clips apart."""

from __future__ import annotations

import io
import os
import re
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from functools import cached_property
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any, Literal, Self, TypeAlias

from sudokulens.puzzle.errors import InputError
from sudokulens.puzzle.formats.records import Record, Run
from sudokulens.puzzle.formats.scanning import as_block
from sudokulens.puzzle.formats.streams import blocks_in, is_text
from sudokulens.puzzle.stated_rules import StatedRules
from sudokulens.solvers.scanning import scan

if TYPE_CHECKING:
    from sudokulens.vision.arrays import Pixels
    from sudokulens.vision.sources.document import PagedDocument
    from sudokulens.vision.sources.picture import PictureSource

Source: TypeAlias = "PictureSource | IO[Any] | io.IOBase"
Kind = Literal["text", "picture", "pdf", "tiff", "clip"]

PICTURE_SUFFIX = re.compile(
    r"\.(jpe?g|jpe|jfif|jp2|png|webp|bmp|gif|tiff?|p[bgp]m|avif|hei[cf]|pdf)", re.IGNORECASE
)
_HEAD = 1024  # in bytes. A PDF's header may stand anywhere in this many.
_LARGEST_STREAM = 500_000_000  # in bytes, of what is no text and so is held whole
_SIGNATURES: dict[Kind, re.Pattern[bytes]] = {
    # HEIC and AVIF share MP4's container, and differ in its brand.
    "picture": re.compile(rb"\A(\xff\xd8|\x89PNG|.{4}ftyp(he[iv].|mif1|msf1|avi[fs]))", re.DOTALL),
    "tiff": re.compile(rb"\A(II[*+]\0|MM\0[*+])"),
    "clip": re.compile(
        rb"\A(.{4}ftyp|\0.{3}(moov|mdat|wide)"  # MP4 and QuickTime
        rb"|\x1aE\xdf\xa3|RIFF.{4}AVI |OggS\0|FLV\x01|0&\xb2u"  # Matroska, AVI, Ogg, Flash and ASF
        rb"|\0\0\x01\xba|(.{4})?G@[\0\x11].{185}(.{4})?G)",  # MPEG's program and transport streams
        re.DOTALL,
    ),
    "pdf": re.compile(rb"%PDF-"),
}
_SUFFIXES: dict[Kind, tuple[str, ...]] = {"pdf": (".pdf",), "tiff": (".tiff", ".tif")}


def pages(source: Source | Pages, most_pixels: int | None = None) -> Pages:
    """Return the pages of a path, bytes, an open file, a PIL image or an array.

    The content decides what it is. Use the result in a `with` block, which closes what it opens.
    """
    return source if isinstance(source, Pages) else Pages(source, most_pixels)


class Pages:
    """One input. A `"tiff"` has several pages: one of a single page is a `"picture"`."""

    def __init__(self, source: Source, most_pixels: int | None = None) -> None:
        self._limit = {} if most_pixels is None else {"most_pixels": most_pixels}
        self._cleanup = ExitStack()
        self._stream: io.BufferedIOBase | None = None  # of text, while it is being read
        self._text: str | None = None
        self._content: PictureSource = b""
        # A page is asked for twice in a row: to be read, and to be drawn into.
        self._rendered: tuple[int, PictureSource] | None = None
        self.kind: Kind = self._take(source)
        if self.kind == "tiff":
            from sudokulens.vision.sources.tiff import is_multi_page_tiff

            self.kind = "tiff" if is_multi_page_tiff(self._file) else "picture"

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._cleanup.close()
        self._rendered = None
        self.__dict__.pop("document", None)  # So that it can be opened again.

    @property
    def suffixes(self) -> tuple[str, ...]:
        """The suffixes of a file that can hold all of its pages, or none if it has no pages."""
        return _SUFFIXES.get(self.kind, ())

    @property
    def name(self) -> str | None:
        """The name of its file, if it was given by its path."""
        return self._content.name if isinstance(self._content, Path) else None

    @property
    def held_bytes(self) -> bytes | None:
        """The content, if it was given as bytes or read from a stream."""
        return self._content if isinstance(self._content, bytes) and self._content else None

    @cached_property
    def document(self) -> PagedDocument:
        """The open PDF or TIFF."""
        if self.kind == "pdf":
            from sudokulens.vision.sources.pdf import PdfDocument  # PDFium takes a while to load.

            return self._cleanup.enter_context(PdfDocument(self._file))
        from sudokulens.vision.sources.tiff import TiffDocument

        return self._cleanup.enter_context(TiffDocument(self._file, **self._limit))

    def numbers(self, only: int | None = None, *, just_one: bool = False) -> Sequence[int | None]:
        """Return the numbers of all pages or of `only` that one, or [None] if it has no pages.

        With `just_one`, a document of several pages is refused unless `only` names one.
        """
        if self.suffixes:
            return self.document.pages(only, just_one)
        if only not in (None, 1):
            raise InputError(f"There is no page {only}: only a PDF or a TIFF has several.")
        return [None]

    def picture(self, number: int | None) -> PictureSource:
        """Return the page of one of its `numbers`, in a form that `open_picture` takes."""
        if self.kind == "clip":
            raise InputError("This is a video, and a picture is needed.")
        if self.kind == "text":
            raise InputError("This is text, and a picture is needed.")
        if number is None:
            return self._content
        if not self._rendered or self._rendered[0] != number:
            self._rendered = number, self.document.render(number)
        return self._rendered[1]

    def puzzles(self, stated: StatedRules) -> Iterator[Record | Run]:
        """Yield the puzzles of a text as it is read. Each gets the `stated` rules."""
        if self._text is not None:
            return scan([as_block(self._text)], rules=stated)
        if self._stream is None or self._stream.closed:
            file = self._file
            self._stream = self._cleanup.enter_context(
                io.BytesIO(file) if isinstance(file, bytes) else _open(file)
            )
        return scan(blocks_in(self._stream), rules=stated)

    @property
    def is_piped(self) -> bool:
        """Whether it is a text that arrives bit by bit, and whose length is unknown."""
        return self._stream is not None and self._content == b""

    @property
    def share_read(self) -> float:
        """How much of a text file `puzzles` has read, from 0 to 1; 0 for any other input."""
        if self._stream is None or not isinstance(self._content, Path):
            return 0
        return self._stream.tell() / max(os.fstat(self._stream.fileno()).st_size, 1)

    def frames(self) -> Iterator[Pixels]:
        """Yield the frames of a clip, as RGB arrays."""
        try:
            from sudokulens.video.clips import Clip
        except ImportError:
            raise InputError("A video needs the extra `video`: pip install av") from None
        from sudokulens.video.frames import Frame

        file = self._file
        with Clip(file if isinstance(file, bytes) else str(file.absolute())) as clip:
            yield from (item.pixels for item in clip if isinstance(item, Frame))

    @property
    def _file(self) -> Path | bytes:
        assert isinstance(self._content, Path | bytes)
        return self._content

    def _take(self, source: Source) -> Kind:
        """Keep the source in a form that can be read later, and return its kind."""
        if isinstance(source, str | os.PathLike):
            return self._take_path(Path(source))
        if isinstance(source, bytes | bytearray | memoryview):
            self._content = bytes(source)
            return kind_of(self._content[:_HEAD])
        if not hasattr(source, "read"):
            self._content = source
            return "picture"
        if isinstance(source, io.BufferedReader):
            return self._take_stream(source)
        content = _read_whole(source)  # type: ignore[arg-type]
        if isinstance(content, str):
            self._text = content
            return "text"
        return self._take(content)

    def _take_path(self, path: Path) -> Kind:
        with ExitStack() as closing:
            file = closing.enter_context(_open(path))
            if not path.is_file():  # A pipe can be read only once.
                kind = self._take_stream(file)
                if kind == "text":
                    self._cleanup.push(closing.pop_all())
                return kind
            self._content, kind = path, kind_of(_peek(file))
        # An error page that was saved as photo.jpg is a broken picture, not a text of no puzzle.
        return "picture" if kind == "text" and PICTURE_SUFFIX.fullmatch(path.suffix) else kind

    def _take_stream(self, stream: io.BufferedReader) -> Kind:
        if kind_of(_peek(stream)) == "text":
            self._stream = stream
            return "text"
        return self._take(_read_whole(stream))


def kind_of(head: bytes) -> Kind:
    """Return the kind of the content that begins so. What is unknown is tried as a picture."""
    for kind, signature in _SIGNATURES.items():
        if signature.search(head):
            return kind
    return "text" if is_text(head) else "picture"


def _open(path: Path) -> io.BufferedReader:
    try:
        return path.open("rb")
    except FileNotFoundError:
        raise InputError("There is no such file.") from None
    except OSError as error:
        raise InputError(f"The file can't be opened: {error.strerror}.") from error


def _peek(stream: io.BufferedReader) -> bytes:
    try:
        return stream.peek(_HEAD)[:_HEAD]
    except OSError as error:
        raise InputError(f"It can't be read: {error.strerror}.") from error


def _read_whole(file: IO[Any]) -> bytes | str:
    try:
        content: bytes | str = file.read(_LARGEST_STREAM + 1)
    except UnicodeDecodeError:
        raise InputError('The file is no text in its encoding: open it with "rb".') from None
    except OSError as error:
        raise InputError(f"It can't be read: {error.strerror or error}.") from error
    if len(content) > _LARGEST_STREAM:
        raise InputError(f"It is larger than {_LARGEST_STREAM // 10**6} MB.")
    if not content and isinstance(file, io.IOBase) and file.seekable() and file.tell():
        raise InputError("This file has already been read to its end: call seek(0) on it first.")
    if not content:
        raise InputError("The input is empty.")
    return content
