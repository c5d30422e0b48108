"""What a hint and an explanation share: steps, which are shown below the board."""

from __future__ import annotations

from sudokulens.tutor.checking import Feedback
from sudokulens.tutor.page import steps_as_html, steps_as_text
from sudokulens.tutor.position import Position
from sudokulens.tutor.steps import Step


class FeedbackWithSteps(Feedback):
    """A subclass declares both of these as its fields."""

    steps: list[Step]
    _positions: list[Position]  # The one before each step, for diagrams. It may be empty.

    def steps_with_positions(self) -> list[tuple[Position, Step]]:
        """Return each step with the position before it, which a diagram needs. Not public."""
        return list(zip(self._positions, self.steps, strict=False))

    def runs(self) -> list[list[int]]:
        """Return the steps' indexes in the groups that are shown together."""
        return [[index] for index in range(len(self.steps))]

    def __str__(self) -> str:
        return "\n".join([super().__str__(), *steps_as_text(self.steps)])

    def _repr_html_(self) -> str:
        listing = steps_as_html(self.steps, self._positions, self.reading.givens, self.runs())
        return self._figure().as_html(listing)
