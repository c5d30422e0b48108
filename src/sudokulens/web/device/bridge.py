"""Passes arrays between Python and the scripts, which read and write Python's memory directly."""

from __future__ import annotations

import json
from importlib import import_module
from typing import Any

import numpy as np

from sudokulens.vision.arrays import Floats

# worker.js registers this module of functions before it imports anything.
scripts: Any = import_module("sudokulens_scripts")


def address_of(array: Floats) -> int:
    """Return where a contiguous array's bytes lie. The caller keeps the array alive meanwhile."""
    return int(array.__array_interface__["data"][0])


def _fetched(item: dict[str, Any]) -> object:
    if "array" not in item:
        return item
    array = np.empty(item["shape"], item["type"])
    scripts.copyOut(item["array"], address_of(array))
    return array


# Returns a script's reply, in which each {"array", "shape", "type"} has become that array.
received = json.JSONDecoder(object_hook=_fetched).decode
