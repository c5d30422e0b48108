"""Fits the recognisers that need no deep network."""

from __future__ import annotations

import numpy as np
from sklearn.cluster import KMeans
from sklearn.neural_network import MLPClassifier
from sklearn.svm import SVC

from sudokulens.vision.arrays import Floats
from sudokulens.vision.textbook.digits import halved
from sudokulens.vision.textbook.skeleton import thinned
from sudokulens.vision.textbook.svm import kernel
from sudokulens.vision.textbook.template import normalised
from training.textbook.samples import Digits

ModelArrays = dict[str, Floats]


def template(digits: Digits) -> ModelArrays:
    """Return eight references for each digit: the means of k-means clusters of its shapes."""
    rows, clustering = normalised(digits.pictures), KMeans(8, n_init=1, random_state=0)
    centres = [clustering.fit(rows[digits.labels == n]).cluster_centers_ for n in range(10)]
    return {"references": np.array([normalised(each) for each in centres], np.float32)}


def knn(digits: Digits) -> ModelArrays:
    pictures, labels = digits.random_subset(8000)
    return {"examples": _in_bytes(halved(pictures)), "labels": labels.astype(np.uint8)}


def svm(digits: Digits) -> ModelArrays:
    pictures, labels = digits.random_subset(8000)
    examples = _in_bytes(halved(pictures))
    used, weights, biases = one_against_the_rest(examples / np.float32(255), labels)
    return {"supports": examples[used], "weights": weights, "biases": biases}


def one_against_the_rest(vectors: Floats, labels: Floats) -> tuple[Floats, Floats, Floats]:
    """Fit an SVM for each of the ten labels, and return them as arrays.

    These are the indices of the support vectors, their (supports, 10) weights, and (10,) biases.
    """
    similarity = kernel(vectors, vectors).astype(float)
    weights, biases = np.zeros((len(labels), 10), np.float32), np.zeros(10, np.float32)
    for label in range(10):
        machine = SVC(C=5, kernel="precomputed").fit(similarity, labels == label)
        weights[machine.support_, label] = machine.dual_coef_[0]
        biases[label] = machine.intercept_[0]
    used = np.flatnonzero(weights.any(axis=1))
    return used, weights[used], biases


def skeleton(digits: Digits) -> ModelArrays:
    network = MLPClassifier(
        (96,), alpha=0.02, learning_rate_init=0.004, max_iter=40, random_state=0
    )
    network.fit(halved(thinned(digits.pictures)), digits.labels)
    names = ("first", "second", "first_biases", "second_biases")
    return dict(zip(names, [*network.coefs_, *network.intercepts_], strict=True))


def _in_bytes(vectors: Floats) -> Floats:
    return np.asarray((255 * vectors).round(), np.uint8)
