"""To be written."""

from sudokulens.tutor.finding import Finding
from sudokulens.tutor.position import Position


def death_blossoms(position: Position) -> list[Finding]:
    return []
