"""Areas: houses that share no cell. An area of n houses holds every digit n times."""

from __future__ import annotations

from functools import lru_cache
from itertools import combinations

from sudokulens.puzzle.rules import Rules
from sudokulens.tutor.layout import Layout, bits, layout_of, union

Area = tuple[int, ...]  # the indexes of its houses
_MOST_BLOCKS = 3


def bands(layout: Layout) -> list[Area]:
    """Return each run of a board's rows or columns, but not all of them, the shortest first."""
    runs = [
        tuple(lines[start:end])
        for board in layout.boards
        for lines in board
        for start, end in combinations(range(layout.size + 1), 2)
        if end - start < layout.size
    ]
    return sorted(runs, key=len)


def areas(layout: Layout) -> list[Area]:
    """Return each house, the bands, and a few blocks that touch, those of fewest houses first."""
    return _areas(layout.rules.without_cages)


@lru_cache(maxsize=4)
def _areas(rules: Rules) -> list[Area]:
    layout = layout_of(rules)
    neighbours = layout.shape.neighbours
    near = {
        block: union(
            1 << other for cell in bits(layout.houses[block]) for other in neighbours[cell]
        )
        for block in layout.blocks
    }
    touching = {a: [b for b in layout.blocks if near[a] & layout.houses[b]] for a in layout.blocks}
    clusters: list[Area] = [(block,) for block in layout.blocks]
    for _ in range(_MOST_BLOCKS - 1):
        grown = (tuple(sorted({*some, b})) for some in clusters for a in some for b in touching[a])
        clusters = list(dict.fromkeys(grown))
    extra = [(house,) for house in layout.of_kind("diagonal", "window")]
    return sorted([*clusters, *bands(layout), *extra], key=len)
