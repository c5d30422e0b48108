"""Fits the textbook recognisers, and writes them into the package."""

from __future__ import annotations

import argparse
from functools import cache
from itertools import chain
from pathlib import Path

import numpy as np

from sudokulens.vision.arrays import Floats, log_softmax
from sudokulens.vision.methods import recognizer_named
from sudokulens.vision.textbook.classifier import MODELS, DigitRecognizer
from training.stages import prepare_process
from training.textbook import classic, deep, samples
from training.textbook.samples import Digits, cached_digits, photographed, rendered

_NAMES = ("template", "knn", "svm", "skeleton", "mnist", "cdbn")


def _save(name: str, model: dict[str, Floats], held_back: Digits) -> None:
    """Write the model, with the factor that best turns its scores into logits of `held_back`."""

    def write(sharpness: float) -> None:
        np.savez_compressed(MODELS / f"{name}.npz", sharpness=sharpness, **model)  # type: ignore[arg-type]

    write(1)
    recognizer = recognizer_named(name, 1)
    assert isinstance(recognizer, DigitRecognizer)
    scores, rows = recognizer.scores(held_back.pictures), np.arange(len(held_back.labels))
    choices = np.geomspace(0.01, 100, 80)
    write(max(choices, key=lambda s: log_softmax(s * scores)[rows, held_back.labels].sum()))
    print(f"{name}: {np.mean(scores.argmax(axis=1) == held_back.labels):.1%} of held-back digits")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=_NAMES, action="append")
    parser.add_argument("--folder", type=Path, default=Path("build/textbook"), help="for samples")
    options = parser.parse_args()
    prepare_process()
    options.folder.mkdir(parents=True, exist_ok=True)
    boards = {
        "fonts": rendered(300, "fonts"),
        "photos": photographed(held_back=False),
        "played": photographed(held_back=False, played=True),
        "hands": rendered(100, "hands", played=0.9),
        "held back": chain(rendered(30, "test"), photographed(held_back=True)),
        "held back, played": photographed(held_back=True, played=True),
    }

    @cache
    def digits(kind: str) -> Digits:
        return cached_digits(options.folder / f"{kind}.npz", boards[kind])

    for name in options.only or _NAMES:
        if name == "mnist":
            network = deep.small_network()
            deep.train(network, samples.mnist(), 2000, 2e-3, MODELS / "mnist-untuned.onnx")
            _save("mnist-untuned", {}, digits("held back"))
            cells = digits("fonts") | digits("photos") | digits("hands")
            deep.train(network, cells, 1500, 1e-3, MODELS / "mnist.onnx")
            _save(name, {}, digits("held back"))
        elif name == "cdbn":
            mixed = digits("played") | digits("hands") | digits("fonts").random_subset(5000)
            _save(name, deep.cdbn(mixed, 600, MODELS / "cdbn.onnx"), digits("held back, played"))
        else:
            known = (
                digits("fonts") if name in ("knn", "svm") else digits("fonts") | digits("photos")
            )
            _save(name, getattr(classic, name)(known), digits("held back"))


if __name__ == "__main__":
    main()
