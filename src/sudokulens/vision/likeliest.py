"""Lists the readings that independent probabilities allow, the likeliest first."""

from __future__ import annotations

import heapq
from collections.abc import Iterator

import numpy as np

from sudokulens.vision.arrays import Floats

_FAINTEST_OPTION = 1e-5  # a value's probability, over that of its cell's likeliest

Values = tuple[int, ...]


def readings_in_order(probabilities: Floats) -> Iterator[tuple[Values, float]]:
    """Yield every choice of one value for each cell, with its probability, the likeliest first."""
    first = probabilities.argmax(axis=1).tolist()
    first_probability = float(probabilities.max(axis=1).prod())
    yield tuple(first), first_probability
    ratios = probabilities / probabilities.max(axis=1, keepdims=True)
    ratios[np.arange(len(first)), first] = 0
    cells, values = np.nonzero(ratios > _FAINTEST_OPTION)
    order = np.argsort(-ratios[cells, values], kind="stable")
    cells, values = cells[order], values[order]
    changes = list(
        zip(ratios[cells, values].tolist(), cells.tolist(), values.tolist(), strict=True)
    )
    # A set of changes leads to two less likely ones: its last change replaced by the next,
    # or the next added. That reaches each set once.
    heap: list[tuple[float, tuple[int, ...]]] = [(-changes[0][0], (0,))] if changes else []
    while heap:
        negated, chosen = heapq.heappop(heap)
        changed = {changes[index][1]: changes[index][2] for index in chosen}
        possible = len(changed) == len(chosen)
        last = chosen[-1]
        if last + 1 < len(changes):
            step = changes[last + 1][0]
            heapq.heappush(heap, (negated / changes[last][0] * step, (*chosen[:-1], last + 1)))
            if possible:
                heapq.heappush(heap, (negated * step, (*chosen, last + 1)))
        if possible:
            reading = tuple(changed.get(cell, value) for cell, value in enumerate(first))
            yield reading, -negated * first_probability
