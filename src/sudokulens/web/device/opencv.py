"""Stands in for `cv2`: the calls that the service makes, passed on to OpenCV.js (opencv.js).

The names and signatures are OpenCV's. A test fails if the service uses one that is missing.
"""
# ruff: noqa: N802, N803

from __future__ import annotations

import json
from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np

from sudokulens.vision.arrays import Floats, Integers, Pixels
from sudokulens.web.device.bridge import address_of, received, scripts
from sudokulens.web.device.png import decode_grey_png, encode_grey_png

Array: TypeAlias = Floats
Size: TypeAlias = Sequence[int]

BORDER_CONSTANT, BORDER_REPLICATE = 0, 1
INTER_LINEAR, INTER_AREA = 1, 3
COLOR_RGBA2RGB, COLOR_RGB2GRAY, COLOR_GRAY2RGB = 1, 7, 8
MORPH_OPEN, RETR_EXTERNAL, CHAIN_APPROX_SIMPLE, RANSAC, IMREAD_GRAYSCALE = 2, 0, 2, 8, 0
TERM_CRITERIA_COUNT, TERM_CRITERIA_EPS = 1, 2

_RESULT, _RESULTS = {"result": "Mat"}, {"result": "MatVector"}


def _call(name: str, *arguments: object) -> list[Any]:
    """Return the function's value, and then each result argument. An empty matrix is None."""
    kept = []

    def described(value: object) -> object:
        if isinstance(value, np.generic):
            return value.item()
        assert isinstance(value, np.ndarray), value
        kept.append(array := np.ascontiguousarray(value))
        return {"address": address_of(array), "shape": array.shape, "type": array.dtype.char}

    return list(
        received(
            scripts.callOpenCv(name, json.dumps(arguments, default=described, check_circular=False))
        )
    )


def _image(name: str, source: Array, *arguments: object) -> Array:
    """Return the result of a function that takes a source and a destination first."""
    return np.asarray(_call(name, source, _RESULT, *arguments)[1])


def _size(size: Size) -> dict[str, int]:
    return {"width": size[0], "height": size[1]}


def _points(points: Array) -> Array:
    """Return points as OpenCV lists them: (count, 1, 2)."""
    return np.asarray(points, np.int32 if points.dtype == np.int32 else np.float32).reshape(
        -1, 1, 2
    )


def cvtColor(source: Pixels, code: int) -> Pixels:
    return _image("cvtColor", source, code)


def resize(source: Array, size: Size, interpolation: int = INTER_LINEAR) -> Array:
    return _image("resize", source, _size(size), 0, 0, interpolation)


def remap(
    source: Array,
    x: Floats,
    y: Floats,
    interpolation: int,
    borderMode: int = BORDER_CONSTANT,
    borderValue: Sequence[float] = (0,),
) -> Array:
    return _image("remap", source, x, y, interpolation, borderMode, [*borderValue, 0, 0, 0][:4])


def blur(source: Array, size: Size) -> Array:
    return _image("blur", source, _size(size))


def GaussianBlur(source: Array, size: Size, sigmaX: float, sigmaY: float = 0) -> Array:
    return _image("GaussianBlur", source, _size(size), sigmaX, sigmaY)


def morphologyEx(source: Pixels, operation: int, kernel: Pixels) -> Pixels:
    return _image("morphologyEx", source, operation, kernel)


def connectedComponents(mask: Pixels, connectivity: int) -> tuple[int, Integers]:
    count, labels = _call("connectedComponents", mask, _RESULT, connectivity)
    return count, labels


def fillPoly(image: Pixels, polygons: Sequence[Integers], colour: Sequence[float]) -> None:
    canvas, outlines = {"changed": image}, {"matrices": list(map(_points, polygons))}
    image[:] = _call("fillPoly", canvas, outlines, [*colour, 0, 0, 0][:4])[1]


def findContours(mask: Pixels, mode: int, method: int) -> tuple[list[Integers], Integers]:
    _, contours, hierarchy = _call("findContours", mask, _RESULTS, _RESULT, mode, method)
    return contours, hierarchy


def boundingRect(points: Array) -> tuple[int, ...]:
    [rectangle] = _call("boundingRect", _points(points))
    return tuple(rectangle[name] for name in ("x", "y", "width", "height"))


def contourArea(points: Array, oriented: bool = False) -> float:
    return float(_call("contourArea", _points(points), oriented)[0])


def isContourConvex(points: Array) -> bool:
    return bool(_call("isContourConvex", _points(points))[0])


def pointPolygonTest(points: Array, point: Sequence[float], measures: bool) -> float:
    place = {"x": point[0], "y": point[1]}
    return float(_call("pointPolygonTest", _points(points), place, measures)[0])


def getPerspectiveTransform(source: Floats, target: Floats) -> Floats:
    return np.asarray(_call("getPerspectiveTransform", _points(source), _points(target))[0])


def findHomography(
    source: Floats, target: Floats, method: int = 0, threshold: float = 3, maxIters: int = 2000
) -> tuple[Floats | None, Pixels | None]:
    points = _points(source), _points(target)
    homography, inliers = _call("findHomography", *points, method, threshold, _RESULT, maxIters)
    return homography, inliers


def estimateAffine2D(
    source: Floats, target: Floats, ransacReprojThreshold: float, maxIters: int
) -> tuple[Floats | None, Pixels | None]:
    points, settings = (_points(source), _points(target)), (ransacReprojThreshold, maxIters)
    affine, inliers = _call("estimateAffine2D", *points, _RESULT, RANSAC, *settings)
    return affine, inliers


def perspectiveTransform(points: Floats, homography: Floats) -> Floats:
    return _image("perspectiveTransform", points, np.asarray(homography, float))


def transform(points: Floats, affine: Floats) -> Floats:
    return np.asarray(points @ affine[:, :2].T + affine[:, 2], points.dtype)


def goodFeaturesToTrack(image: Pixels, most: int, quality: float, distance: float) -> Floats | None:
    [corners] = _call("goodFeaturesToTrack", image, most, quality, distance)
    return _points(np.array(corners, np.float32)) if corners else None


def calcOpticalFlowPyrLK(
    before: Pixels,
    after: Pixels,
    points: Floats,
    _guesses: Floats,
    winSize: Size,
    maxLevel: int,
    criteria: tuple[int, int, float] = (TERM_CRITERIA_COUNT | TERM_CRITERIA_EPS, 30, 0.01),
) -> tuple[Floats, Pixels, Floats]:
    limits = dict(zip(("type", "maxCount", "epsilon"), criteria, strict=True))
    _, moved, found, errors = _call(
        "calcOpticalFlowPyrLK", before, after, _points(points), _RESULT, _RESULT, _RESULT,
        _size(winSize), maxLevel, limits,
    )  # fmt: skip
    return moved.reshape(points.shape), found, errors


def merge(planes: Sequence[Array]) -> Array:
    return np.stack(planes, axis=-1)


def split(image: Array) -> list[Array]:
    return [np.ascontiguousarray(plane) for plane in np.moveaxis(image, -1, 0)]


# OpenCV.js has no codecs. These two serve only the lessons' crops.
def imencode(_suffix: str, grey: Pixels) -> tuple[bool, Pixels]:
    return True, np.frombuffer(encode_grey_png(grey), np.uint8)


def imdecode(content: Pixels, _flags: int) -> Pixels | None:
    return decode_grey_png(content.tobytes())
