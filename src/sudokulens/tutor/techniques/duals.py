"""To be written."""

from sudokulens.tutor.finding import Finding
from sudokulens.tutor.position import Position


def duals(position: Position, name: str) -> list[Finding]:
    return []
