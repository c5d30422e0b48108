"""The command `live`, on a display of the test's own."""

import json
import os
import shutil
import subprocess
import sys
import time

import cv2
import numpy as np
import pytest
from PIL import Image, ImageGrab

from sudokulens.video.cameras import Feed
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
    with Feed(str(write_clip(tmp_path / "in.mkv", frames(6)))) as feed:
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
