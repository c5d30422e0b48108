"""To be written."""

from sudokulens.tutor.finding import Finding
from sudokulens.tutor.position import Position


def avoidable_rectangles(position: Position) -> list[Finding]:
    return []
