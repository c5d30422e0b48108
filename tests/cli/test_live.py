"""The command `live`, on a display of the test's own."""

import json
import os
import shutil
import subprocess
import sys
import time
from types import SimpleNamespace

import cv2
import numpy as np
import pytest
from PIL import Image, ImageGrab

from sudokulens import InputError
from sudokulens.video import cameras
from sudokulens.video.cameras import LiveFeed
from tests.commands import process, run
from tests.films import blue_pixels, decoded, frames, write_clip


def soon(condition):
    for _ in range(600):
        if condition():
            return True
        time.sleep(0.05)
    return False


def test_the_window_and_its_keys(display, tmp_path):
    if not shutil.which("xdotool"):
        pytest.skip("needs xdotool")
    source = write_clip(tmp_path / "in.mkv", frames(6) * 50, [250 * n for n in range(300)])
    command = [sys.executable, "-m", "sudokulens", "live", "--camera", source, "-o", "out.mp4"]
    environment = os.environ | display

    def xdotool(*words):
        found = ["xdotool", "search", "--onlyvisible", "--class", ".", *words]
        return subprocess.run(found, env=environment, capture_output=True, text=True).stdout

    def press(key, title):
        xdotool("windowfocus", "--sync")
        subprocess.run(["xdotool", "key", key], env=environment, check=True)
        assert soon(lambda: title in xdotool("getwindowname"))

    def shows_digits():
        return blue_pixels(np.asarray(ImageGrab.grab(xdisplay=display["DISPLAY"]))) > 1000

    with subprocess.Popen(command, env=environment, cwd=tmp_path, stdout=subprocess.PIPE) as live:
        try:
            assert soon(shows_digits)
            press("space", "solve, frozen")
            press("s", "Saved sudokulens-1.png")
            press("s", "Saved sudokulens-2.png")
            press("m", "hint, frozen")
            assert soon(lambda: not shows_digits())
            press("0", "level 0 hint")
            press("Return", "level 1 hint")
            press("q", "")
            assert live.wait(30) == 0
        finally:
            live.kill()
    with Image.open(tmp_path / "sudokulens-1.png") as still:
        assert blue_pixels(np.asarray(still)) > 1000
    assert blue_pixels(decoded(tmp_path / "out.mp4")[1][-1]) > 500


def test_a_file_ends_the_show(display, tmp_path):
    source = write_clip(tmp_path / "in.mkv", frames(10), [200 * n for n in range(10)])
    done = process("live", "--camera", source, "--json", **display)
    assert (done.returncode, json.loads(done.stdout.splitlines()[-1])["frame"]) == (0, 9)


def test_a_slow_viewer_gets_the_newest_frame(tmp_path):
    with LiveFeed(str(write_clip(tmp_path / "in.mkv", frames(6)))) as feed:
        assert soon(lambda: feed._has_ended)
        assert feed.newest(0)[0] == 5
        with pytest.raises(EOFError):
            feed.newest(0)


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_no_display():
    done = process("live", DISPLAY="", WAYLAND_DISPLAY="", XDG_RUNTIME_DIR="/nowhere")
    assert (done.returncode, b"no display" in done.stderr) == (2, True)


class Camera:
    def __init__(self, pictures):
        self.pictures = iter(pictures)

    def read(self):
        time.sleep(0.05)
        pixels = next(self.pictures, None)
        return pixels is not None, pixels

    def isOpened(self):  # noqa: N802
        return True

    def set(self, *_):
        pass

    def release(self):
        pass


@pytest.mark.parametrize(("count", "cause"), [(0, "no such camera"), (6, "still plugged in")])
def test_a_camera_that_is_missing_or_unplugged(display, tmp_path, monkeypatch, count, cause):
    for name, value in display.items():
        monkeypatch.setenv(name, value)
    monkeypatch.setattr(cv2, "VideoCapture", lambda _: Camera(frames(count)))
    result = run("live", "-o", tmp_path / "out.mp4")
    assert (result.exit_code, cause in result.stderr) == (2, True)
    assert decoded(tmp_path / "out.mp4")[0] if count else not list(tmp_path.iterdir())


class CameraBehindPrompt(Camera):
    """It opens once it has been asked `refusals` times."""

    def __init__(self, refusals):
        super().__init__([])
        self.refusals = refusals

    def open(self, _number):
        self.refusals -= 1
        if self.isOpened():
            self.pictures = iter(frames(1))
        return self.isOpened()

    def isOpened(self):  # noqa: N802
        return self.refusals == 0


@pytest.mark.parametrize(
    ("platform", "refusals", "opens"),
    [("darwin", 5, True), ("darwin", 99, False), ("linux", 1, False)],
)
def test_macos_is_given_time_to_ask_for_permission(monkeypatch, platform, refusals, opens):
    monkeypatch.setattr(cameras, "sys", SimpleNamespace(platform=platform))
    monkeypatch.setattr(cameras, "_PERMISSION_PAUSE", 0)
    monkeypatch.setattr(cv2, "VideoCapture", lambda _: CameraBehindPrompt(refusals))
    told = []
    if opens:
        assert LiveFeed("0", told.append).newest(0)[0] == 0
    else:
        with pytest.raises(InputError, match="barred"):
            LiveFeed("0", told.append)
    assert len(told) == (platform == "darwin")


WATCHED_START = """
import os, sys
def watch(event, arguments):
    if event == "import" and arguments[0] in ("cv2", "av", "pygame"):
        print(arguments[0], os.environ.get("OPENCV_VIDEOIO_MSMF_ENABLE_HW_TRANSFORMS"))
sys.addaudithook(watch)
from sudokulens.cli.app import main
main()
"""


def test_a_camera_loads_no_pyav_and_opencv_only_once_it_is_configured(display):
    command = [sys.executable, "-c", WATCHED_START, "live", "--camera", "99"]
    done = subprocess.run(command, env=os.environ | display, capture_output=True, text=True)
    assert "no such camera" in done.stderr
    assert set(done.stdout.splitlines()) == {"cv2 0", "pygame 0"}
