"""To be written."""

from sudokulens.tutor.finding import Finding
from sudokulens.tutor.position import Position


def franken_fish(position: Position) -> list[Finding]:
    return []
