"""Every step to the solution, and a rating."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import Any

from sudokulens.puzzle.errors import require_strings
from sudokulens.puzzle.figure import Figure
from sudokulens.puzzle.notes import about_printed_solution
from sudokulens.puzzle.results import Reading
from sudokulens.puzzle.wording import counted, listed
from sudokulens.tutor.checking import check_entries
from sudokulens.tutor.ladder import GUESS, LADDER, PLACES, Technique
from sudokulens.tutor.page import page
from sudokulens.tutor.player import Player
from sudokulens.tutor.position import Position
from sudokulens.tutor.rating import Rating, rating_of
from sudokulens.tutor.steps import Step
from sudokulens.tutor.stepwise import FeedbackWithSteps
from sudokulens.tutor.telling import step_of
from sudokulens.tutor.verdicts import CONGRATULATIONS
from sudokulens.tutor.walk import hardest, needed_moves, walk

_SINGLES = {"Full House", "Hidden Single", "Naked Single", "Last Cell of a Cage"}


@dataclass(frozen=True, repr=False)
class Explanation(FeedbackWithSteps):
    """The steps to the solution, from the player's right entries, and the rating of the clues.

    `hardest` is the technique that sets the rating, and `crux` the index of the hardest step.
    """

    steps: list[Step] = field(default_factory=list)
    rating: float | None = None
    difficulty: str | None = None
    hardest: str | None = None
    message: str | None = None
    _positions: list[Position] = field(default_factory=list, compare=False)  # before each step
    crux: int | None = None

    @property
    def rating_text(self) -> str | None:
        """The rating as it is shown, such as "7.2", or "9.5+" if it takes a guess."""
        return str(Rating(self.rating, self.hardest or "")) if self.rating else None

    @property
    def techniques(self) -> dict[str, int]:
        """How many of the steps are by each technique, the easiest first."""
        counts = Counter(step.technique or "" for step in self.steps)
        return {name: counts[name] for name in sorted(counts, key=PLACES.__getitem__)}

    @property
    def summary(self) -> str:
        """The rating, what sets it and the crux, in sentences; or "" if there is no rating."""
        if self.rating is None:
            return ""
        why = (
            "it takes a guess"
            if self.hardest == GUESS.name
            else f"its hardest technique is {self.hardest}"
        )
        sentences = [f"Rated {self.rating_text} ({self.difficulty}): {why}."]
        if self.crux is not None:
            sentences.append(f"The crux is step {self.crux + 1}, {self.steps[self.crux].title}.")
        higher = [t.name for t in LADDER if t.name in self.techniques and t.rating > self.rating]
        if higher:
            sentences.append(
                f"The steps use {listed(higher)}, which players learn early. That is rated higher, "
                "but the puzzle can be solved without."
            )
        return " ".join(sentences)

    def runs(self) -> list[list[int]]:
        """Return the steps' indexes in groups: a run of singles, or any other step by itself."""

        def kind(index: int) -> int | None:
            return None if self.steps[index].technique in _SINGLES else index

        return [list(run) for _, run in groupby(range(len(self.steps)), kind)]

    def to_dict(self) -> dict[str, Any]:
        names = [
            "rating",
            "rating_text",
            "difficulty",
            "hardest",
            "summary",
            "techniques",
            "crux",
            "message",
        ]
        steps = {"steps": [step.to_dict() for step in self.steps]}
        return super().to_dict() | {name: getattr(self, name) for name in names} | steps

    def to_html(self, title: str = "A Sudoku") -> str:
        """Return the walk-through as a web page with a diagram for each step, as `--html` does."""
        require_strings(title=title)
        return page([(title, self)])

    def __repr__(self) -> str:
        if self.rating is None:
            return f"<Explanation: {self.message or 'no steps'}>"
        return (
            f"<Explanation: {counted(len(self.steps), 'step')}, rated {self.rating_text} "
            f"({self.difficulty}), hardest: {self.hardest}>"
        )

    def _figure(self) -> Figure:
        return self._figure_saying(self.summary, self.message)


def explanation_of(
    reading: Reading, ladder: Sequence[Technique], with_steps: bool = True
) -> Explanation:
    """Return the rating, which always uses every technique, and the steps by those of `ladder`.

    A grid without exactly one solution gets only a message that says why.
    """
    if reading.printed_solution:
        return Explanation(reading, [], message=about_printed_solution(reading))
    if reading.status != "solved" or not reading.solution:
        return Explanation(reading, [], message=reading.reason)
    check, player = check_entries(reading), Player.of(reading)
    reading, solution = replace(reading, uncertain=check.uncertain), player.solution
    start, position = player.start(), player.position()
    whole, ladder = player.sound_part_of(LADDER), player.sound_part_of(ladder)
    moves = needed_moves(walk(start, whole, solution))
    rated = Explanation(
        reading, check.mistakes, message=CONGRATULATIONS if check.complete else None
    )
    if moves:
        rating = rating_of(moves, whole)
        rated = replace(
            rated, rating=rating.number, difficulty=rating.difficulty, hardest=rating.technique
        )
    if not with_steps or check.complete:
        return rated
    if position.placed != start.placed or tuple(ladder) != tuple(whole):
        moves = needed_moves(walk(position, ladder, solution))
    doubtful = [name for name in check.uncertain if _is_left_out(reading, position, name)]
    notes = [
        f"The steps leave out {which}: {listed(cells)}."
        for which, cells in (
            ("the wrong entries", check.mistakes),
            ("the entries that are hard to read", doubtful),
        )
        if cells
    ]
    is_all_singles = all(move.technique.name in _SINGLES for move in moves)
    return replace(
        rated,
        steps=[step_of(move) for move in moves],
        message=" ".join(notes) or None,
        _positions=[move.position for move in moves],
        crux=None if is_all_singles else moves.index(hardest(moves)),
    )


def _is_left_out(reading: Reading, position: Position, name: str) -> bool:
    """Return whether the player has an entry in that cell which `position` lacks."""
    cell = reading.shape.cell_named(name)
    return bool(position.empty >> cell & 1) and reading.entries[cell] != "."
