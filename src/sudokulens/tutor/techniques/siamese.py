"""To be written."""

from sudokulens.tutor.finding import Finding
from sudokulens.tutor.position import Position


def siamese_fish(position: Position, size: int) -> list[Finding]:
    return []
