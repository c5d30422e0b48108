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
# The class in each module of `textbook`.
_TEXTBOOK_CLASSES = {
    "contour": "ContourLocator",
    "hough": "HoughLocator",
    "blobs": "BlobLocator",
    "template": "TemplateRecognizer",
    "knn": "KnnRecognizer",
    "svm": "SvmRecognizer",
    "skeleton": "SkeletonRecognizer",
    "mnist": "MnistRecognizer",
    "cdbn": "CdbnRecognizer",
}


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
    """Return a locator's or a recogniser's name in small letters, or raise InputError."""
    names = LOCATORS if kind == "locator" else RECOGNIZERS
    if name.lower() not in names:
        raise unknown(kind, name, names)
    return name.lower()


def _textbook(name: str) -> Any:  # noqa: ANN401
    """Return the method of a name such as "contour-global": a module, then perhaps a variant."""
    module, *variant = name.lower().split("-")
    method = getattr(
        import_module(f"sudokulens.vision.textbook.{module}"), _TEXTBOOK_CLASSES[module]
    )
    return method(*variant)
