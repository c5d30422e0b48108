"""All that the app asks of the core, as plain calls that take bytes or JSON and return JSON.

It imports no web framework, so that a page can call it without a server. Bad input raises
InputError.
"""

from __future__ import annotations

import io
import re
from collections.abc import Sequence
from dataclasses import asdict, replace
from itertools import islice
from typing import TYPE_CHECKING, TypeAlias

import numpy as np

from sudokulens.api.making import make
from sudokulens.api.pages import Pages, pages
from sudokulens.api.reading import Reader
from sudokulens.api.records import Json, reading_in, record
from sudokulens.api.solving import reading_with_doubts
from sudokulens.api.teaching import check, explain, hint
from sudokulens.api.tracking import MODES, Mode, Tracker
from sudokulens.learning.shown import axes_of
from sudokulens.printing.svg_pages import game_as_svg
from sudokulens.puzzle.board import Puzzle, digits_of, text_of, values_of
from sudokulens.puzzle.cage_options import combinations_left
from sudokulens.puzzle.choices import Corners
from sudokulens.puzzle.errors import InputError
from sudokulens.puzzle.formats.scanning import records
from sudokulens.puzzle.formats.writing import FORMATS, losses, write
from sudokulens.puzzle.notes import notes_on
from sudokulens.puzzle.results import Reading, Verdict
from sudokulens.puzzle.rules import ordinary
from sudokulens.puzzle.stated_rules import StatedRules
from sudokulens.solvers.verdict import advice_on, settled_if, verdict
from sudokulens.tutor.checking import Feedback
from sudokulens.tutor.explaining import explanation_of
from sudokulens.tutor.ladder import GUESS, LADDER
from sudokulens.tutor.lessons import lesson_on
from sudokulens.vision.arrays import Pixels
from sudokulens.vision.decide.verdict import PictureReading
from sudokulens.vision.sources.picture import PictureSource
from sudokulens.web.diagrams import drawn_steps, drawn_walk_through
from sudokulens.web.practice import families_to_practise, judgement_of, practice_grid

if TYPE_CHECKING:
    from sudokulens.api.profiles import Profile

# A file, or a picture that a browser has decoded.
Content: TypeAlias = bytes | Pixels

LARGEST_FRAME = 4_000_000  # in pixels
# What a live view may be asked to show, as a tracker's mode and level.
LIVE_MODES: dict[str, tuple[Mode, int]] = {mode: (mode, 1) for mode in MODES}
LIVE_MODES |= {f"hint {level}": ("hint", level) for level in range(4)}
_MOST_PIXELS = 64_000_000
_LONGEST_TEXT = 200_000  # in bytes, also of a workbook
_MOST_PUZZLES = 1000  # in one text
_SHOWN_SIDE = 2400  # in pixels
_VERDICTS_KEPT = 32
_ADVICE_ON_OPTIONS = re.compile(r"( [A-Z][a-z ]*, add --rules [a-z,]+\.)+$")


class Service:
    """Without a `profile`, it learns nothing. Many threads can share one."""

    def __init__(self, reader: Reader, profile: str | None = None) -> None:
        self._reader, self.profile = reader, profile
        # A game asks about the same clues at every tap, and a phone takes a while over a killer.
        self._verdicts: dict[Puzzle, Verdict] = {}

    def read(
        self,
        content: Content,
        name: str | None = None,
        page: int = 1,
        corners: Corners | None = None,
    ) -> Json:
        """Return the grids of a picture, of one page of a document, or of a text or workbook."""
        with pages(content, _MOST_PIXELS) as opened:
            if opened.kind == "text":
                _refuse_a_long_text(bytes(content))
                return record(name, map(_for_the_page, self._read_text(opened)))
            readings = self._reader.read(_picture(opened, page), corners=corners)
            place = {"page": page, "pages": opened.document.page_count} if opened.suffixes else {}
        return record(name, map(_for_the_page, readings), place=place)

    def _read_text(self, text: Pages) -> Sequence[Reading]:
        try:
            readings = self._reader.read(text)
        except InputError as error:  # Only a command line has options.
            raise InputError(_ADVICE_ON_OPTIONS.sub("", str(error))) from error
        if readings and (first := readings[0]).status == "solved":
            found = Verdict("solved", None, first.solution, marks_are_clues=first.marks_are_clues)
            self._keep(_clues_of(first), found)
        return readings

    def picture(self, content: bytes, page: int = 1) -> tuple[bytes, int] | None:
        """Return a JPEG for a browser that can't show the file, and a document's count of pages.

        Text has no picture, and gives None.
        """
        from sudokulens.vision.sources.decoding import open_colour  # A browser has no Pillow.

        with pages(content, _MOST_PIXELS) as opened:
            if opened.kind == "text":
                return None
            image, encoded = open_colour(_picture(opened, page)), io.BytesIO()
            image.thumbnail((_SHOWN_SIDE, _SHOWN_SIDE))
            image.save(encoded, "JPEG", quality=92, subsampling=0)
            return encoded.getvalue(), opened.document.page_count if opened.suffixes else 0

    def learn(
        self,
        content: Content,
        fix: Sequence[str],
        grid: int | None = None,
        page: int = 1,
        corners: Corners | None = None,
        shown: Json | None = None,
    ) -> Json:
        """Store the fixed cells of the picture as a lesson, and return it.

        The grid is the one that was `shown`, with that `box` and those `axes`, or else is sought.
        """
        profile = self._own_profile()
        with pages(content, _MOST_PIXELS) as opened:
            picture = _picture(opened, page)
        if shown is None:
            taught = profile.learn(picture, fix=fix, grid=grid, corners=corners)
        else:
            taught = profile.learn_as_shown(picture, shown, fix, self._reader)
        self.take_up_lessons()
        return asdict(taught)

    def unlearn(self, lesson: Json) -> Json:
        """Take back the lesson of that `number` and `time`. Return whether it `was_there`."""
        taken = self._own_profile().take_back(lesson["number"], lesson["time"])
        self.take_up_lessons()
        return {"was_there": taken is not None}

    def take_up_lessons(self) -> None:
        """Read with the profile as it now is."""
        self._reader = self._reader.with_profile(self.profile)

    def _own_profile(self) -> Profile:
        from sudokulens.api.profiles import Profile  # It loads the database.

        if self.profile is None:
            raise InputError("This server doesn't learn.")
        return Profile(self.profile)

    def solve(self, board: Json) -> Json:
        """Return the clues' only solution, or why there is none."""
        return record(None, [_with_offer(self._reading(board))])

    def check(self, board: Json) -> Json:
        """Return the wrong entries, and no right digit."""
        return record(None, [_with_offer(check(self._reading(board)))])

    def hint(self, board: Json) -> Json:
        """Return the way to the next digit or to `cell`, as far as `level` goes; or `why_not`.

        With `diagrams`, whole steps come as SVG too.
        """
        found = hint(
            _with_players_marks(self._reading(board), board),
            board.get("level", 1),
            cell=board.get("cell"),
            why_not=board.get("why_not"),
            candidates=bool(board.get("candidates")),
        )
        grid = _with_offer(found)
        if board.get("diagrams") and (steps := found.steps_with_positions()):
            grid["steps"] = drawn_steps(steps, found.reading.givens)
        return record(None, [grid])

    def explain(self, board: Json) -> Json:
        """Return a rating and, unless `rating_only`, every step: with `diagrams`, as SVG too."""
        if board.get("rating_only"):
            rating = explanation_of(self._reading(board), LADDER, with_steps=False)
            return record(None, [_with_offer(rating)])
        explanation = explain(self._reading(board))
        grid = _with_offer(explanation)
        if board.get("diagrams"):
            grid |= drawn_walk_through(explanation)
        return record(None, [grid])

    def technique(self, request: Json) -> Json:
        """Return the lesson on the technique of that `name`, with a step as its `example`."""
        lesson = lesson_on(request["name"])
        givens, position, step = lesson.example()
        [example] = drawn_steps([(position, step)], givens)
        more = {"facts": lesson.facts, "can_practise": lesson.name != GUESS.name}
        return asdict(lesson) | more | {"example": example}

    def techniques(self, _request: Json) -> Json:
        """Return the `families` of the techniques that can be practised."""
        return {"families": families_to_practise()}

    def make(self, wish: Json) -> Json:
        """Return one new puzzle of that `difficulty`, `size` and `rules`, with its grade."""
        [made] = make(
            difficulty=wish.get("difficulty"),
            size=wish.get("size", 9),
            rules=wish.get("rules"),
            seed=wish.get("seed"),
            quick=True,
        )
        return record(None, [made.to_dict() | {"rating_text": str(made.rating)}])

    def practice(self, request: Json) -> Json:
        """Return a game at the position where the technique of that `name` is next."""
        return record(None, [practice_grid(request["name"], request.get("seed"))])

    def judge(self, board: Json) -> Json:
        """Return whether the `placements` and `eliminations` follow by the `technique`."""
        return judgement_of(_puzzle(board), board)

    def print_page(self, board: Json) -> Json:
        """Return the board as a page of `svg`, if its clues have exactly one solution."""
        entries, difficulty = bool(board.get("with_entries")), board.get("difficulty")
        reading = self._reading(board)
        reading = replace(reading, reason=_without_option(reading.reason, reading.suggested_rules))
        paper = board.get("paper", "A4")
        return {"svg": game_as_svg(reading, paper=paper, entries=entries, difficulty=difficulty)}

    def export(self, board: Json) -> Json:
        """Return the board as `text` in its `format`, and what that has `left_out`."""
        name = board.get("format", "line")
        if not (kind := FORMATS.get(name)):
            raise InputError(f"The format must be one of {', '.join(FORMATS)}.")
        puzzle = _puzzle(board)
        text = write(puzzle, name)
        whole = f"{kind.opening}{text}\n{kind.closing}".strip()
        return {"text": whole, "left_out": losses(puzzle, name, text)}

    def rules(self, board: Json) -> Json:
        """Return the `fault` in the rules, or else the `combinations` left for each cage by name.

        Nothing is solved, and a digit that is hard to read rules nothing out.
        """
        _puzzle(board | {"rules": None})  # Any other fault is the request's.
        try:
            puzzle = _puzzle(board)
        except InputError as error:
            return {"fault": str(error), "combinations": {}}
        rules, values = puzzle.all_rules, values_of(digits_of(puzzle), puzzle.symbols)
        for name in board.get("uncertain") or ():
            values[rules.shape.cell_named(name)] = 0
        combinations = {
            rules.name_of(cage): [
                text_of(way, puzzle.symbols) for way in combinations_left(rules, values, cage)
            ]
            for cage in rules.cages
            if cage.sum is not None
        }
        return {"fault": None, "combinations": combinations}

    def _reading(self, board: Json) -> Reading:
        puzzle = _puzzle(board)
        clues = _clues_of(puzzle)
        found = self._verdicts.get(clues) or verdict(clues)
        self._keep(clues, found)
        return reading_with_doubts(puzzle, board, found)

    def _keep(self, clues: Puzzle, found: Verdict) -> None:
        if len(self._verdicts) >= _VERDICTS_KEPT:
            self._verdicts.clear()
        self._verdicts[clues] = found

    def live_view(self) -> LiveView:
        return LiveView(Tracker(reader=self._reader))


class LiveView:
    """The frames of one camera, on one thread at a time."""

    def __init__(self, tracker: Tracker) -> None:
        self._tracker = tracker

    def track(self, frame: PictureSource, number: int, mode: str) -> Json:
        """Return the frame's grids, and the `message` to show with it. `mode` is of LIVE_MODES."""
        self._tracker.mode, self._tracker.level = LIVE_MODES[mode]
        tracked = self._tracker.track(_decoded(frame, LARGEST_FRAME))
        # An answer that is drawn strikes out the mistakes, and not what is only hard to read.
        grids = [_for_the_page(each) | {"mistakes": _mistakes_in(each)} for each in tracked.grids]
        message = tracked.message
        for each in tracked.grids:
            message = _without_option(message, reading_in(each).suggested_rules)
        return record(None, grids, place={"frame": number}, message=message)


def _mistakes_in(result: Reading | Feedback) -> list[str]:
    if isinstance(result, Feedback):
        return result.mistakes
    return check(result).mistakes if result.status == "solved" else []


def _refuse_a_long_text(content: bytes) -> None:
    """Raise InputError if the text is past a limit, before any of its puzzles is solved."""
    advice = "Split it, or give it to the command `sudokulens solve`."
    if len(content) > _LONGEST_TEXT:
        limit = f"{_LONGEST_TEXT // 1000} kB"
        raise InputError(f"This text or workbook is too long: the limit is {limit}. {advice}")
    with pages(content) as text:
        if any(islice(records(text.puzzles(StatedRules(classic=True))), _MOST_PUZZLES, None)):
            raise InputError(f"This holds more than {_MOST_PUZZLES:,} puzzles. {advice}")


def _picture(opened: Pages, page: int) -> PictureSource:
    [number] = opened.numbers(page if opened.suffixes else None)
    return _decoded(opened.picture(number), _MOST_PIXELS)


def _decoded(picture: PictureSource, most_pixels: int) -> PictureSource:
    """Return an array as it is, and a file as an image. Raise InputError past `most_pixels`."""
    if isinstance(picture, np.ndarray):
        return picture
    from sudokulens.vision.sources.decoding import open_colour  # A browser has no Pillow.

    return open_colour(picture, most_pixels)


def _puzzle(board: Json) -> Puzzle:
    """Return the board. A Sukaku gets its own marks, and a player's never count as clues."""
    own = board.get("clue_marks")
    parts = board.get("entries"), own or board.get("marks"), board.get("box"), board.get("symbols")
    are_clues = bool(own or board.get("marks_are_clues"))
    return Puzzle(board["givens"], *parts, board.get("rules"), marks_are_clues=are_clues)


def _with_players_marks(reading: Reading, board: Json) -> Reading:
    """Return a Sukaku without the marks that the player has removed, so that hints move on.

    A cell that has lost its right digit keeps the puzzle's marks, or the solution would change.
    """
    if not (board.get("clue_marks") and reading.solution):
        return reading
    played = _puzzle(board | {"clue_marks": None}).marks
    marks = dict(reading.marks)
    for name in marks.keys() & played.keys():
        if reading.solution[reading.shape.cell_named(name)] in played[name]:
            marks[name] = "".join(symbol for symbol in marks[name] if symbol in played[name])
    return replace(reading, marks=marks)


def _clues_of(board: Puzzle | Reading) -> Puzzle:
    """Return all that the verdict rests on."""
    marks = None
    if board.marks_are_clues:  # An entry may stand where the marks were lost, and is no clue.
        blank = (cell for cell, clue in enumerate(board.givens) if clue == ".")
        marks = dict.fromkeys(map(board.shape.cell_name, blank), board.symbols) | board.marks
    return Puzzle(board.givens, None, marks, board.box, board.symbols, board.all_rules)


def _with_offer(result: Reading | Feedback) -> Json:
    """Return the grid's JSON. Rules that it suggests become a `suggestion`, to take up in a tap."""
    reading, grid = reading_in(result), result.to_dict()
    if not (names := reading.suggested_rules):
        return grid
    stated = StatedRules.parse(names)
    added = ["diagonals"] * stated.diagonal + ["windows"] * stated.windows
    grid["suggestion"] = {
        "rules": stated.applied_to(ordinary(reading.shape)).to_json(),
        "text": f"These clues have several solutions. {settled_if(names)}.",
        "label": f"Add the {' and '.join(added)}",
    }
    sentences = [key for key in ("reason", "message") if key in grid]
    return grid | {key: _without_option(grid[key], names) for key in sentences}


def _without_option(text: str | None, suggested: str | None) -> str | None:
    """Return the text without its advice to add `--rules`, which only a command line has."""
    if not (text and suggested):
        return text
    return text.replace(advice_on(suggested), f"{settled_if(suggested)}.")


def _for_the_page(result: Reading | Feedback) -> Json:
    """Return the grid's JSON, with its notes and what a page needs to draw into its picture."""
    reading = reading_in(result)
    grid = _with_offer(result) | {"notes": list(notes_on(reading))}
    if isinstance(reading, PictureReading):
        grid |= {"axes": axes_of(reading.mesh), "glyphs": reading.glyphs}
        grid |= {"sum_corner": reading.sum_corner} if reading.sum_corner else {}
    return grid
