"""A server and a browser, for the benchmarks and the tests."""

from __future__ import annotations

import os
import shutil
import subprocess
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from PIL import Image
from playwright.sync_api import Browser, sync_playwright

from sudokulens.vision.arrays import Pixels

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
PHONE: dict[str, Any] = {
    "viewport": {"width": 360, "height": 740},
    "has_touch": True,
    "is_mobile": True,
}
DESKTOP: dict[str, Any] = {"viewport": {"width": 1280, "height": 860}}


@contextmanager
def serving(
    home: Path, *options: str, **environment: str
) -> Iterator[tuple[str, subprocess.Popen[str]]]:
    """Run `sudokulens serve`, and yield the link that it prints and its process."""
    command = [sys.executable, "-m", "sudokulens", "serve", *(options or ["--port", "0"])]
    environment = os.environ | {"SUDOKULENS_HOME": str(home)} | environment
    with subprocess.Popen(command, stdout=subprocess.PIPE, env=environment, text=True) as server:
        try:
            assert server.stdout
            yield server.stdout.readline().strip(), server
        finally:
            server.terminate()


@contextmanager
def browsing(camera: Path | None = None) -> Iterator[Browser]:

    flags = ["--disable-gpu", "--disable-background-networking", "--disable-component-update"]
    if camera:
        flags += [
            "--use-fake-device-for-media-stream",
            f"--use-file-for-fake-video-capture={camera}",
        ]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=flags)


def write_camera(folder: Path, pictures: Iterable[Pixels]) -> Path:
    """Write a file that Chromium's fake camera plays in a loop, and return its path."""
    with (folder / "camera.mjpeg").open("wb") as file:
        for pixels in pictures:
            Image.fromarray(pixels).save(file, "JPEG", quality=90)
    return folder / "camera.mjpeg"
