"""Does one picture or PDF: reads it, teaches it if asked, and writes its output."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import asdict, dataclass, replace
from typing import TYPE_CHECKING, Any

import sudokulens
from sudokulens.cli.files.inputs import Task
from sudokulens.cli.files.outputs import save_picture
from sudokulens.cli.groups import Methods, Sources
from sudokulens.cli.outcome import Outcome
from sudokulens.files import replacing
from sudokulens.puzzle.board import puzzle_in
from sudokulens.puzzle.errors import InputError
from sudokulens.puzzle.results import Reading
from sudokulens.solvers.engine import tally
from sudokulens.tutor.checking import Lesson

if TYPE_CHECKING:
    from sudokulens.api.reading import Reader
    from sudokulens.solvers.textbook.methods import Solver
    from sudokulens.vision.sources.document import Document
    from sudokulens.vision.sources.picture import Source


@dataclass(frozen=True)
class Settings:
    fixes: list[str]
    grid: int | None
    page: int | None
    rules: str | None
    methods: Methods
    jobs: int = 1
    teach: Callable[[Reading], Lesson] | None = None
    teaches_every_grid: bool = False  # Or else the main grid alone.
    playing: bool = False  # A fix of an empty cell in a solved grid is then an entry.
    count: int | None = None
    solver: Solver | None = None
    lists_answers: bool = False  # A list gets an answer a line, and no boards.
    on_terminal: bool = False

    @classmethod
    def of(cls, sources: Sources, **others: Any) -> Settings:  # noqa: ANN401
        return cls(sources.fix or [], sources.grid, sources.page, sources.rules, sources, **others)


def work(task: Task, settings: Settings, reader: Reader | None) -> Iterator[Outcome]:
    """One outcome, or one for each page of a PDF or TIFF."""
    try:
        if task.error or reader is None:
            yield Outcome(task, [], task.error)
        elif task.has_pages:
            yield from _pages(task, settings, reader)
        else:
            yield _picture(task, task.image or task.source, settings, reader)
    except InputError as error:
        yield Outcome(task, [], str(error))
    except MemoryError:
        yield Outcome(task, [], "There is not enough memory for this picture.")


def _picture(task: Task, source: Source, settings: Settings, reader: Reader) -> Outcome:
    outcome = _read(task, source, settings, reader)
    if not task.output or not outcome.readings:
        return outcome
    try:
        save_picture(sudokulens.draw(source, outcome.results), task.output)
    except InputError as error:
        return replace(outcome, error=str(error))
    return replace(outcome, wrote=True)


def _pages(task: Task, settings: Settings, reader: Reader) -> Iterator[Outcome]:
    from sudokulens.vision.sources.pages import open_document

    with open_document(task.image if isinstance(task.image, bytes) else task.source) as document:
        pages, found = document.pages(settings.page, bool(settings.fixes)), False
        if task.output and not task.writes_pages and len(pages) > 1:
            suffix = task.page_suffixes[0]
            raise InputError(f"That output holds one page: add --page N, or end it with {suffix}.")
        for page in pages:
            outcome = _page(task, document, page, replace(settings, page=None), reader)
            found |= bool(outcome.readings)
            outcome = replace(outcome, page=page, may_be_empty=found or page != pages[-1])
            if page == pages[-1] and found and task.output and task.writes_pages:
                try:
                    with replacing(task.output) as partial:
                        document.save(partial)
                except InputError as error:
                    outcome = replace(outcome, error=str(error))
                else:
                    outcome = replace(outcome, wrote=True)
            yield outcome


def _page(task: Task, document: Document, page: int, settings: Settings, reader: Reader) -> Outcome:
    try:
        image = document.render(page)
        task = replace(task, debug=task.debug and task.debug / f"page{page}")
        if not task.writes_pages:
            return _picture(task, image, settings, reader)
        outcome = _read(task, image, settings, reader)
        if outcome.readings:
            document.overlay(page, image, sudokulens.draw(image, outcome.results))
    except InputError as error:
        return Outcome(task, [], str(error))
    return outcome


def _read(task: Task, source: Source, settings: Settings, reader: Reader) -> Outcome:
    try:
        readings = reader.read(
            source,
            grid=settings.grid,
            page=settings.page,
            fix=settings.fixes,
            playing=settings.playing,
            rules=settings.rules,
            debug=task.debug,
        )
    except OSError as error:
        raise InputError(f"The debug pictures can't be written: {error.strerror}.") from error
    if not readings and (locator := settings.methods.locator) != "lattice":
        return Outcome(task, [], remark=f"The locator {locator} finds only one flat 9x9 grid.")
    return outcome_of(task, readings, settings)


def outcome_of(task: Task, readings: list[Reading], settings: Settings) -> Outcome:
    if solver := settings.solver:
        readings = [
            each
            if each.status == "uncertain"
            else replace(each, **asdict(solver.solve(puzzle_in(each))))
            for each in readings
        ]
    if most := settings.count:
        counts = [min(tally(puzzle_in(reading), max(most, 2))[1], most) for reading in readings]
        return Outcome(task, readings, counts=counts, most=most)
    if not settings.teach:
        return Outcome(task, readings)
    main = [reading for reading in readings if reading.main or settings.teaches_every_grid]
    lessons = list(map(settings.teach, main))
    shown = [lesson.reading for lesson in lessons]
    return Outcome(task, shown, lessons=lessons, passed_over=len(readings) - len(main))
