"""The locators and recognisers by name. A textbook method is imported only when it is chosen."""

from __future__ import annotations

from importlib import import_module
from typing import Any

from sudokulens.puzzle.errors import unknown
from sudokulens.vision.cells.recognizer import NetworkRecognizer
from sudokulens.vision.cells.scores import Recognizer
from sudokulens.vision.locate.locator import LatticeLocator, Locator
from sudokulens.vision.network import BUNDLED_MODELS, NetworkLoader, OnnxNetwork

LOCATORS = ("lattice", "contour", "contour-global", "hough", "blobs")
RECOGNIZERS = ("network", "template", "knn", "svm", "skeleton", "mnist", "mnist-untuned", "cdbn")


def locator_named(name: str, threads: int, load: NetworkLoader = OnnxNetwork) -> Locator:
    if known("locator", name) == "lattice":
        return LatticeLocator(load(BUNDLED_MODELS / "locator.onnx", threads))
    locator: Locator = _textbook(name)
    return locator


def recognizer_named(name: str, threads: int, load: NetworkLoader = OnnxNetwork) -> Recognizer:
    if known("recognizer", name) == "network":
        return NetworkRecognizer(BUNDLED_MODELS, threads, load)
    recognizer: Recognizer = _textbook(name)
    return recognizer


def known(kind: str, name: str) -> str:
    names = LOCATORS if kind == "locator" else RECOGNIZERS
    if name.lower() not in names:
        raise unknown(kind, name, names)
    return name.lower()


def _textbook(name: str) -> Any:  # noqa: ANN401
    """What follows a hyphen chooses a variant of the module's method."""
    module, *variant = name.lower().split("-")
    return import_module(f"sudokulens.vision.textbook.{module}").Method(*variant)
