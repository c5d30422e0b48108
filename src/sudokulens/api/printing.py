"""Gathers puzzles into a book, and prints it as a PDF, SVG or PNG (docs/printing.md)."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from hashlib import sha256
from pathlib import Path
from typing import Literal, NamedTuple, Protocol, TypeAlias, runtime_checkable

from sudokulens.api.pages import pages
from sudokulens.api.solving import AnyPuzzle, as_puzzle, reading_of
from sudokulens.api.texts import chosen_puzzles
from sudokulens.printing.boards import PrintedBoard, board_of, difficulty_of, is_a_solution
from sudokulens.printing.fonts import Fonts
from sudokulens.printing.layout import Design, pages_of, sheets_of
from sudokulens.printing.saving import check_format, paths_for, save_pages
from sudokulens.printing.shapes import Page
from sudokulens.puzzle.board import Puzzle
from sudokulens.puzzle.choices import Choices
from sudokulens.puzzle.errors import InputError, wrong_type
from sudokulens.puzzle.formats.scanning import records
from sudokulens.puzzle.results import Reading
from sudokulens.puzzle.wording import counted, listed


@runtime_checkable
class Graded(Protocol):
    """A puzzle that knows its difficulty, as those of `make` do."""

    @property
    def puzzle(self) -> Puzzle: ...
    @property
    def difficulty(self) -> str: ...


Printable: TypeAlias = AnyPuzzle | Graded | os.PathLike[str]
Mapper: TypeAlias = Callable[[Callable[[PrintedBoard], str], Iterable[PrintedBoard]], Iterable[str]]


class LeftOut(NamedTuple):
    """An input that is not in the book: where it came from, the kind of cause, and a sentence."""

    source: str
    cause: Literal["solution", "repeat", "unsolved", "error"]
    reason: str


@dataclass(frozen=True)
class Printed:
    """What `print_pages` did. If no puzzle was fit to print, it wrote no file."""

    paths: list[Path]
    puzzle_count: int
    page_count: int
    left_out: list[LeftOut]
    notes: list[str]  # What to know about the pages that were printed.

    @property
    def is_complete(self) -> bool:
        """Whether a book was written that lacks nothing but solutions and repeats."""
        are_harmless = (each.cause in ("solution", "repeat") for each in self.left_out)
        return bool(self.paths) and all(are_harmless)

    @property
    def summary(self) -> str:
        """What was written and what was left out, in a sentence or two."""
        causes = [each.cause for each in self.left_out]
        nouns = {
            "solution": ("printed solution", ""),
            "repeat": ("repeated puzzle", ""),
            "unsolved": ("grid that is not solved", "grids that are not solved"),
            "error": ("input that gave no puzzle", "inputs that gave no puzzle"),
        }
        counts = [counted(causes.count(c), *nouns[c]) for c in nouns if c in causes]
        left_out = f" Left out: {listed(counts)}." if counts else ""
        if not self.paths:
            return f"There is no puzzle to print, so nothing was written.{left_out}"
        files = " to ".join(dict.fromkeys(map(str, (self.paths[0], self.paths[-1]))))
        puzzles, sheets = counted(self.puzzle_count, "puzzle"), counted(self.page_count, "page")
        return f"Wrote {files}: {puzzles} on {sheets}.{left_out}"


class Book:
    """The puzzles for one output, in the order in which they are added."""

    def __init__(
        self,
        path: Path,
        design: Design,
        *,
        entries: bool = False,
        candidates: bool = False,
        font: Path | None = None,
    ) -> None:
        check_format(path)
        self._path, self._design, self._fonts = path, design, Fonts(font)
        self._entries, self._candidates = entries, candidates
        self._boards: list[PrintedBoard] = []
        self._ungraded: dict[int, PrintedBoard] = {}  # the clues alone, by index in `_boards`
        self._numbers: dict[bytes, int] = {}  # by a digest of the puzzle
        self._notes: list[str] = []
        self.left_out: list[LeftOut] = []

    def add(
        self, reading: Reading, source: str, *, difficulty: str | None = None, name: str = ""
    ) -> LeftOut | None:
        """Take the puzzle, or return why not. `source` is for messages, and `name` for the page."""
        if is_a_solution(reading):
            return self.leave_out(LeftOut(source, "solution", "It is a printed solution."))
        if reading.status != "solved":
            reason = f"Its status is {reading.status}. {reading.reason or ''}".strip()
            return self.leave_out(LeftOut(source, "unsolved", reason))
        key, number = self._digest(reading), len(self._boards) + 1
        if key in self._numbers:
            reason = f"It repeats puzzle {self._numbers[key]}."
            return self.leave_out(LeftOut(source, "repeat", reason))
        board = board_of(reading, entries=self._entries, candidates=self._candidates)
        if not difficulty:
            self._ungraded[len(self._boards)] = board_of(reading)
        self._boards.append(replace(board, difficulty=difficulty or "", source=name))
        self._numbers[key] = number
        differences = _differences(reading, self._entries)
        self._notes += (f"Puzzle {number} ({source}) {note}" for note in differences)
        return None

    def leave_out(self, left_out: LeftOut) -> LeftOut:
        """Note an input that is not in the book, and return it."""
        self.left_out.append(left_out)
        return left_out

    @property
    def ungraded_count(self) -> int:
        return len(self._ungraded)

    def grade(
        self,
        mapper: Mapper = map,
        on_puzzle: Callable[[int, int], None] = lambda _number, _count: None,
    ) -> None:
        """Grade the puzzles that came without a difficulty, and tell `on_puzzle` how many of all.

        `mapper` is like `map`, and may share the work among processes.
        """
        ungraded, self._ungraded = self._ungraded, {}
        grades = zip(ungraded, mapper(difficulty_of, ungraded.values()), strict=True)
        for number, (index, difficulty) in enumerate(grades, 1):
            self._boards[index] = replace(self._boards[index], difficulty=difficulty)
            on_puzzle(number, len(ungraded))

    def paths(self) -> list[Path]:
        """Return the files that `save` would write now."""
        count = len(sheets_of(self._boards, self._design))
        return paths_for(self._path, count) if count else []

    def save(self, on_page: Callable[[int, int], None] = lambda _number, _count: None) -> Printed:
        """Write the book, and call `on_page` with each page's number and the count of pages."""
        self.grade()
        paths, count = self.paths(), len(sheets_of(self._boards, self._design))

        def counted_pages() -> Iterator[Page]:
            for number, page in enumerate(pages_of(self._boards, self._design), 1):
                on_page(number, count)
                yield page

        if paths:
            save_pages(counted_pages(), paths, self._fonts, self._design.title)
        notes = [*self._notes, *self._fonts.notes()]
        return Printed(paths, len(self._boards), count, list(self.left_out), notes)

    def _digest(self, reading: Reading) -> bytes:
        """Return the same bytes for two readings that would be printed alike."""
        marks = sorted(reading.marks.items()) if self._entries or reading.marks_are_clues else []
        entries = reading.entries if self._entries else ""
        return sha256(repr((reading.all_rules, reading.givens, entries, marks)).encode()).digest()


def _differences(reading: Reading, with_entries: bool) -> Iterator[str]:
    """Yield the ways in which the printed puzzle, though proper, may differ from its picture."""
    doubts = [*reading.uncertain, *(change["cell"] for change in reading.corrected)]
    if not with_entries:  # Then it doesn't matter what the player wrote.
        doubts = [name for name in doubts if reading.entries[reading.shape.cell_named(name)] == "."]
    doubts += reading.unsure_roles
    doubts += [cell for unsure in reading.unsure_rules for cell in unsure["cells"]]
    if doubts:
        cells = reading.shape.in_words(set(map(reading.shape.cell_named, doubts)))
        yield f"has one solution as printed, but may differ from its picture in {cells}."
    if reading.rule_signs:
        yield f"seems to have {reading.rule_signs}. They are not printed: its clues suffice."


def print_pages(
    puzzles: Printable | Iterable[Printable],
    path: str | os.PathLike[str],
    *,
    per_page: int | None = None,
    paper: str = "A4",
    answers: bool = False,
    title: str = "",
    entries: bool = False,
    candidates: bool = False,
    font: str | os.PathLike[str] | None = None,
) -> Printed:
    """Set the puzzles as clean pages in a .pdf, .svg or .png, and return what was left out.

    Each of `puzzles` is whatever `solve` takes, one of `make`'s, or the `Path` of any input. A
    string is a puzzle, and never a file's name. `font` is a TrueType file for the title.
    """
    if not isinstance(path, str | os.PathLike):
        raise wrong_type("a file's path for `path`", path)
    if isinstance(puzzles, str | bytes) or not isinstance(puzzles, Iterable):
        puzzles = [puzzles]
    design = Design(per_page=per_page, paper=paper, answers=answers, title=title)
    font_path = None if font is None else Path(font)
    book = Book(Path(path), design, entries=entries, candidates=candidates, font=font_path)
    files: list[Path] = []
    for number, item in enumerate(puzzles, 1):
        source = os.fspath(item) if isinstance(item, os.PathLike) else f"item {number}"
        try:
            if isinstance(item, os.PathLike):
                files.append(Path(item))
                _add_file(book, Path(item))
            elif isinstance(item, Reading):
                book.add(item, source)
            elif isinstance(item, Graded):
                book.add(reading_of(item.puzzle), source, difficulty=item.difficulty)
            else:
                book.add(reading_of(as_puzzle(item)), source)  # type: ignore[arg-type]
        except InputError as error:
            book.leave_out(LeftOut(source, "error", str(error)))
    _refuse_to_overwrite(files, book.paths())
    return book.save()


def _add_file(book: Book, path: Path) -> None:
    with pages(path) as opened:
        if opened.kind == "text":  # A puzzle at a time, so that a bad line costs only itself.
            for line, puzzle, error in records(chosen_puzzles(opened, Choices())):
                if puzzle:
                    book.add(reading_of(puzzle), f"{path}, line {line}")
                else:
                    book.leave_out(LeftOut(f"{path}, line {line}", "error", str(error)))
            return
    from sudokulens.api.reading import read  # Text doesn't wait for the networks.

    if not (readings := read(opened.held_bytes or path)):
        raise InputError("No Sudoku was found.")
    for reading in readings:
        page = f", page {reading.page}" if reading.page else ""
        book.add(reading, f"{path}{page}, grid {reading.number}")


def _refuse_to_overwrite(inputs: list[Path], outputs: list[Path]) -> None:
    for output in filter(os.path.exists, outputs):
        for each in inputs:
            with suppress(OSError):  # An input that is missing can't be overwritten.
                if output.samefile(each):
                    raise InputError(f"{str(output)!r} is an input, and is never overwritten.")
