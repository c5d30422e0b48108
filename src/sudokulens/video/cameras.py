"""A camera, or a clip played at its own pace, of which only the newest frame is kept."""

from __future__ import annotations

import sys
import threading
import time
from collections.abc import Callable, Generator
from contextlib import closing
from fractions import Fraction
from typing import Self

import cv2

from sudokulens.puzzle.errors import InputError
from sudokulens.video.frames import Frame

_WANTED_SIZE = {cv2.CAP_PROP_FRAME_WIDTH: 1280, cv2.CAP_PROP_FRAME_HEIGHT: 720}
_LONGEST_SILENCE = 5  # in seconds
_PERMISSION_TRIES, _PERMISSION_PAUSE = 15, 2  # The pause is in seconds.
_GONE = "The camera stopped sending pictures. Is it still plugged in?"


class LiveFeed:
    """The frames of a camera, given by its number, or of a file.

    A thread receives every frame and keeps only the newest, so that a slow viewer drops some and
    never lags. `tell` is given a sentence for the user if the camera has to be waited for.
    """

    def __init__(self, source: str, tell: Callable[[str], None] = lambda _: None) -> None:
        self._is_camera, self._stop = source.isdecimal(), threading.Event()
        self._frames = (
            _camera_frames(int(source), tell)
            if self._is_camera
            else _clip_frames(source, self._stop)
        )
        # macOS asks for the camera only on the main thread.
        self._newest: tuple[int, Frame] | None = (0, next(self._frames))
        self._new_frame, self._last_frame_at = threading.Condition(), time.monotonic()
        self._error: Exception | None = None
        self._has_ended = False
        self._thread = threading.Thread(target=self._receive, daemon=True)

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._stop.set()
        self._thread.join(1)  # A read from an unplugged camera can hang.

    def newest(self, timeout: float) -> tuple[int, Frame] | None:
        """Return the newest unseen frame and its number, or None after `timeout` seconds.

        Raise EOFError after a clip's last frame, and InputError if the camera has stopped.
        """
        with self._new_frame:
            self._new_frame.wait_for(lambda: self._newest or self._has_ended, timeout)
            found, self._newest = self._newest, None
            if not found and self._has_ended:
                raise self._error or EOFError
        if (
            not found
            and self._is_camera
            and time.monotonic() > self._last_frame_at + _LONGEST_SILENCE
        ):
            raise InputError(_GONE)
        return found

    def _receive(self) -> None:
        try:
            with closing(self._frames):
                for numbered in enumerate(self._frames, 1):
                    if self._stop.is_set():
                        break
                    with self._new_frame:
                        self._newest, self._last_frame_at = numbered, time.monotonic()
                        self._new_frame.notify()
        except Exception as error:
            self._error = error
        with self._new_frame:
            self._has_ended = True
            self._new_frame.notify()


def _opened(number: int, tell: Callable[[str], None]) -> cv2.VideoCapture:
    """Return the camera, which may have failed to open.

    On macOS, OpenCV asks for permission and fails without waiting for the answer, so this retries.
    """
    camera = cv2.VideoCapture(number)
    if sys.platform == "darwin" and not camera.isOpened():
        tell("Waiting for the camera. If macOS asks, allow it. Ctrl-C gives up.")
        for _ in range(_PERMISSION_TRIES):
            time.sleep(_PERMISSION_PAUSE)
            if camera.open(number):
                break
    return camera


def _camera_frames(number: int, tell: Callable[[str], None]) -> Generator[Frame]:
    camera = _opened(min(number, 99), tell)  # OpenCV takes the hundreds for a choice of driver.
    try:
        for setting, value in _WANTED_SIZE.items():
            camera.set(setting, value)
        start = None
        while (taken := camera.read())[0]:
            now = time.monotonic()
            start = start or now
            yield Frame(cv2.cvtColor(taken[1], cv2.COLOR_BGR2RGB), Fraction(now - start))
    finally:
        camera.release()
    raise InputError(
        _GONE if start else "There is no such camera, or it is in use or barred to this program."
    )


def _clip_frames(source: str, stop: threading.Event) -> Generator[Frame]:
    from sudokulens.video.clips import Clip  # It loads PyAV, which a camera doesn't need.

    with Clip(source) as clip:
        frames = (item for item in clip if isinstance(item, Frame))
        yield next(frames)
        start = time.monotonic()
        for frame in frames:
            stop.wait(start + frame.time - time.monotonic())
            yield frame
