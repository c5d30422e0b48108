"""To be written."""

from sudokulens.tutor.finding import Finding
from sudokulens.tutor.position import Position


def multi_colourings(position: Position) -> list[Finding]:
    return []
