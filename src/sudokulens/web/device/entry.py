"""What worker.js calls: the service, with the browser's networks and OpenCV in place."""

from __future__ import annotations

import json
import math
import sys
import time
from typing import Any

import numpy as np

from sudokulens.web.device import opencv

sys.modules["cv2"] = opencv  # Before any of the modules that import it.

from sudokulens.api.pages import kind_of  # noqa: E402
from sudokulens.api.reading import Reader  # noqa: E402
from sudokulens.api.records import Json, to_json  # noqa: E402
from sudokulens.puzzle.errors import InputError  # noqa: E402
from sudokulens.solvers import interrupts  # noqa: E402
from sudokulens.web.device.networks import BrowserNetwork  # noqa: E402
from sudokulens.web.service import Content, LiveView, Service  # noqa: E402

_QUESTIONS = (
    "solve", "check", "hint", "explain", "technique", "techniques", "make", "practice", "judge",
    "export", "rules", "unlearn",
)  # fmt: skip
_LONGEST_MAKING = 60  # in seconds
_LONGEST_RATING = 3  # in seconds. Nobody asked for it, and others wait behind it.

_service = Service(Reader(load_network=BrowserNetwork), "default")
_live_views: list[LiveView] = []  # the one that is open, if any


def answer(name: str, request: str, data: Any = None) -> str:  # noqa: ANN401
    """Return the JSON of {"value"}, or of {"error"} with a sentence for bad input.

    `data` is a script's array of bytes: a file, or RGB or RGBA pixels if the request has `sides`.
    """
    fields = json.loads(request)
    content: Content = b""
    if sides := fields.get("sides"):
        pixels = np.empty(len(data), np.uint8)
        data.assign_to(pixels)
        content = pixels.reshape(*sides, -1)
    elif data:
        content = data.to_bytes()
    patience = _LONGEST_MAKING if name == "make" else math.inf
    if fields.get("rating_only"):
        patience = _LONGEST_RATING
    interrupts.deadline.set(time.monotonic() + patience)
    try:
        reply = {"value": _value(name, fields, content)}
    except InputError as error:
        reply = {"error": str(error)}
    except TimeoutError:
        reply = {"error": "That took too long, and was stopped."}
    return to_json(reply, compact=True)


def _value(name: str, fields: Json, content: Content) -> object:
    if name in _QUESTIONS:
        return getattr(_service, name)(fields)
    match name:
        case "kind":
            return kind_of(bytes(content))
        case "read":
            return _service.read(content, corners=fields.get("corners"))
        case "print":
            return _service.print_page(fields)
        case "learn":
            return _service.learn(content, fields["fixes"], shown=fields["shown"])
        case "take up lessons":
            _service.take_up_lessons()
        case "track":
            if fields["frame"] == 0:
                _live_views[:] = [_service.live_view()]
            return _live_views[0].track(content, fields["frame"], fields["mode"])
        case "close live view":
            _live_views.clear()
        case _:
            raise ValueError(f"There is no call {name!r}.")
    return None
