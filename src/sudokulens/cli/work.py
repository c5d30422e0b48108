"""Does one picture, document or clip: reads it, teaches it if asked, and writes its output."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from sudokulens.api.pages import Pages
from sudokulens.cli.files.inputs import Task
from sudokulens.cli.files.outputs import save_picture
from sudokulens.cli.groups import Methods, Sources
from sudokulens.cli.outcome import Outcome
from sudokulens.files import replacing
from sudokulens.puzzle.board import puzzle_in
from sudokulens.puzzle.choices import Choices
from sudokulens.puzzle.errors import InputError
from sudokulens.puzzle.fixes import parse_fixes, parse_rule_fixes
from sudokulens.puzzle.results import Reading
from sudokulens.puzzle.stated_rules import StatedRules
from sudokulens.solvers.engine import tally
from sudokulens.tutor.checking import Feedback

if TYPE_CHECKING:
    from sudokulens.api.reading import Reader
    from sudokulens.solvers.textbook.methods import Solver


@dataclass(frozen=True)
class Settings:
    """What a command wants done with each of its inputs."""

    choices: Choices
    methods: Methods
    jobs: int = 1
    teach: Callable[[Reading], Feedback] | None = None
    teaches_every_grid: bool = False  # Or else the main grid alone.
    count: int | None = None
    solver: Solver | None = None
    lists_answers: bool = False  # A list gets an answer a line, and no boards.
    on_terminal: bool = False
    splits_documents: bool = False  # Each page of a PDF or TIFF is then a piece of work.

    @classmethod
    def of(cls, sources: Sources, playing: bool = False, **others: Any) -> Settings:  # noqa: ANN401
        choices = Choices(
            grid=sources.grid,
            page=sources.page,
            fixes=parse_fixes(sources.fix or ()),
            rule_fixes=parse_rule_fixes(sources.fix or ()),
            playing=playing,
            rules=StatedRules.parse(sources.rules),
        )
        return cls(choices, sources, **others)


def work(task: Task, settings: Settings, reader: Reader | None) -> Iterator[Outcome]:
    """Yield one outcome, or one for each page of a PDF or TIFF."""
    if task.pages is None or reader is None:
        yield Outcome(task, [], task.error)
        return
    try:
        with task.pages as opened:
            yield from _outcomes(task, opened, settings, reader)
    except InputError as error:
        yield Outcome(task, [], str(error))
    except MemoryError:
        yield Outcome(task, [], "There is not enough memory for this picture.")


def _outcomes(task: Task, opened: Pages, settings: Settings, reader: Reader) -> Iterator[Outcome]:
    numbers = opened.numbers(settings.choices.page, just_one=settings.choices.has_fixes)
    if task.output and not task.writes_pages and len(numbers) > 1:
        suffix = opened.suffixes[0]
        raise InputError(f"That output holds one page: add --page N, or end it with {suffix}.")
    found = False
    for number in numbers:
        is_last = number == numbers[-1]
        outcome = Outcome(task, [])
        try:
            outcome = _read(task, opened, number, settings, reader)
            found |= bool(outcome.readings)
            if task.output and outcome.readings:
                _draw(task, task.output, opened, number, outcome)
        except InputError as error:
            outcome = replace(outcome, error=str(error))
        outcome = replace(outcome, page=number, may_be_empty=found or not is_last)
        if is_last and found and task.output:
            outcome = _finish(task, task.output, opened, outcome)
        yield outcome


def _read(
    task: Task, opened: Pages, number: int | None, settings: Settings, reader: Reader
) -> Outcome:
    try:
        readings = reader.read_page(opened, number, settings.choices, task.debug)
    except OSError as error:
        raise InputError(f"The debug pictures can't be written: {error.strerror}.") from error
    if not readings and (locator := settings.methods.locator) != "lattice":
        return Outcome(task, [], remark=f"The locator {locator} finds only one flat 9x9 grid.")
    return outcome_of(task, readings, settings)


def _draw(task: Task, output: Path, opened: Pages, number: int | None, outcome: Outcome) -> None:
    """Write the drawn picture, or keep it for the document that is written after its last page."""
    from sudokulens.api.drawing import draw_page  # Text doesn't wait for the picture libraries.
    from sudokulens.vision.sources.decoding import open_colour

    is_in_document = bool(number and task.writes_pages)
    drawn = draw_page(opened, number, outcome.results, keep_size=is_in_document)
    if number and is_in_document:
        opened.document.overlay(number, open_colour(opened.picture(number)), drawn)
    else:
        save_picture(drawn, output)


def _finish(task: Task, output: Path, opened: Pages, last: Outcome) -> Outcome:
    """Write the document if there is one, and return the last outcome with `wrote` set."""
    if not task.writes_pages:
        return replace(last, wrote=not last.error)
    try:
        with replacing(output) as partial:
            opened.document.save(partial)
    except InputError as error:
        return replace(last, error=str(error))
    return replace(last, wrote=True)


def with_clean_board(outcome: Outcome, output: Path) -> Outcome:
    """Draw a text's only puzzle on a clean board, and return the outcome with `wrote` set."""
    from sudokulens.api.drawing import draw

    try:
        save_picture(draw(None, outcome.results), output)
    except InputError as error:
        return replace(outcome, error=str(error))
    return replace(outcome, wrote=True)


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
    feedback = list(map(settings.teach, main))
    shown = [each.reading for each in feedback]
    return Outcome(task, shown, feedback=feedback, passed_over=len(readings) - len(main))
