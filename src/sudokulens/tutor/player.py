"""The position that a player has in front of them, as far as it is sure and right."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from sudokulens.puzzle.board import puzzle_in, values_of
from sudokulens.puzzle.results import Reading
from sudokulens.puzzle.sukaku import allowed_by_marks
from sudokulens.tutor.ladder import Technique
from sudokulens.tutor.layout import bits, union
from sudokulens.tutor.position import Position


class Player(NamedTuple):
    """A solved reading, and the entries that are hard to read. `answer` is its solution."""

    reading: Reading
    answer: str
    doubtful: frozenset[int]

    @classmethod
    def of(cls, reading: Reading, hard_to_read: Iterable[str] = ()) -> Player:
        assert reading.solution
        cells = map(reading.shape.cell_named, hard_to_read)
        return cls(
            reading, reading.solution, frozenset(c for c in cells if reading.givens[c] == ".")
        )

    @property
    def solution(self) -> int:
        """The true candidates."""
        return Position.of(self.reading.all_rules, self.reading.symbols, self.answer).placed

    @property
    def seem_right(self) -> list[int]:
        """The doubtful cells whose entry, as it was read, is the right one."""
        return sorted(c for c in self.doubtful if self.reading.entries[c] == self.answer[c])

    def start(self) -> Position:
        """Return the position of the clues alone. A Sukaku's marks are among them."""
        reading = self.reading
        position = Position.of(reading.all_rules, reading.symbols, reading.givens)
        if not (allowed := reading.marks_are_clues and allowed_by_marks(puzzle_in(reading))):
            return position
        kept = (position.layout.digits_at(digits, 1 << cell) for cell, digits in enumerate(allowed))
        return position.after(0, ~union(kept))

    def sound_part_of(self, ladder: Sequence[Technique]) -> Sequence[Technique]:
        """Return the techniques that hold here. In a Sukaku, marks may forbid a deadly swap."""
        if not self.reading.marks_are_clues:
            return ladder
        return [each for each in ladder if each.family != "uniqueness"]

    def position(self, trusted: Collection[int] = ()) -> Position:
        """Return the position of the clues and right entries. Doubtful ones count if `trusted`."""
        reading, left_out = self.reading, self.doubtful.difference(trusted)
        start = self.start()
        entered = union(
            1 << cell
            for cell, entry in enumerate(reading.entries)
            if entry == self.answer[cell] and cell not in left_out
        )
        return start.after(self.solution & start.layout.any_digit_at(entered), 0)

    def full_marks(self, position: Position) -> int:
        """Return the marks as candidates, or 0 unless every empty cell has some, all surely read.

        A cell that is empty only since its entry was left out has every candidate.
        """
        layout, reading = position.layout, self.reading
        marks = _marks_of(reading, position)
        entered = union(1 << c for c in bits(position.empty) if reading.entries[c] != ".")
        are_full = marks and not position.empty & ~entered & ~layout.cells_of(marks)
        return marks | layout.any_digit_at(entered) if are_full and not reading.unsure_marks else 0


def _marks_of(reading: Reading, position: Position) -> int:
    """Return the reading's pencil marks as candidates."""
    layout = position.layout
    return union(
        layout.digit_at(value - 1, 1 << layout.shape.cell_named(name))
        for name, symbols in reading.marks.items()
        for value in values_of(symbols, reading.symbols)
    )
