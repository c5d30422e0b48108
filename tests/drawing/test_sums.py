"""Nothing that is drawn covers a killer's sums, and what is in doubt about the rules is marked."""

from dataclasses import replace

import numpy as np
import pytest

from sudokulens import draw, hint, read
from sudokulens.drawing.overlay import DOUBTFUL
from sudokulens.vision.rules.inputs import CORNERS
from tests.boards import CELL, cell_box, played, printed
from tests.drawing.test_overlay import NAMES, colours, touched


@pytest.mark.parametrize("corner", CORNERS)
def test_the_corner_of_the_sums_stays_clear(corner):
    image = played({"r1c3": "9", "r1c2": "8"})
    [reading] = read(image)
    reading = replace(reading, sum_corner=corner, uncertain=["r2c1"])
    step = hint(replace(reading, entries="." * 81, uncertain=[]), 3)
    chain = replace(
        step.steps[0],
        placements=[],
        eliminations=[("r9c1", digit) for digit in "123456789"],
        links=[{"start": [("r1c2", "1")], "end": [("r9c9", "9")], "strong": True}],
        cells=[],
        units=[],
    )
    width, height = round(0.4 * CELL), round(0.3 * CELL)
    for result in (reading, replace(step, steps=[chain])):
        drawn = draw(image, result)
        assert len(touched(image, drawn)) > 10
        for left, top, right, bottom in (cell_box(name, 2) for name in NAMES):
            x, y = (
                left if corner[0] < 0 else right - width,
                top if corner[1] < 0 else bottom - height,
            )
            box = (x, y, x + width, y + height)
            before, after = (np.asarray(each.crop(box), int) for each in (image, drawn))
            is_evenly_tinted = np.ptp(after[before.min(axis=2) == 255], axis=0).max() <= 1
            assert (before == after).all() if result is reading else is_evenly_tinted


def test_doubtful_sums_and_edges_are_marked():
    image = printed()
    unsure = [
        {"kind": "sum", "cells": ["r2c4"], "fix": "r2c4=15s"},
        {"kind": "cage", "cells": ["r5c5", "r5c6"], "fix": "r5c5/r5c6=cage"},
        {"kind": "region", "cells": ["r7c1", "r8c1"], "fix": "r7c1+r8c1=region"},
    ]
    doubts = {"status": "uncertain", "unsure_rules": unsure, "sum_corner": CORNERS[0]}
    drawn = draw(image, replace(read(image)[0], **doubts))
    marked = [name for name in NAMES if DOUBTFUL in colours(drawn, name)]
    assert marked == touched(image, drawn) == ["r2c4", "r5c5", "r5c6", "r7c1", "r8c1"]
