"""To be written."""

from sudokulens.tutor.finding import Finding
from sudokulens.tutor.position import Position


def chains_with_sets(position: Position) -> list[Finding]:
    return []


def set_chains(position: Position) -> list[Finding]:
    return []
