"""A server and a browser of the tests' own."""

import os
import shutil
import subprocess
import sys
from contextlib import contextmanager

from playwright.sync_api import sync_playwright

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1280, "height": 860}}


@contextmanager
def serving(home, *options, **environment):
    """Gives the link that the command prints, and its process."""
    command = [sys.executable, "-m", "sudokulens", "serve", *(options or ["--port", "0"])]
    environment = os.environ | {"SUDOKULENS_HOME": str(home)} | environment
    with subprocess.Popen(command, stdout=subprocess.PIPE, env=environment, text=True) as server:
        try:
            yield server.stdout.readline().strip(), server
        finally:
            server.terminate()


@contextmanager
def browsing(camera=None):
    """`camera` is a .y4m or .mjpeg file."""
    flags = ["--disable-gpu", "--disable-background-networking", "--disable-component-update"]
    if camera:
        flags += ["--use-fake-device-for-media-stream", f"--use-file-for-fake-video-capture={camera}"]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=flags)
