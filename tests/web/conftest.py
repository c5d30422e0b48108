"""The Chromium that the tests of the page and of the static app share."""

import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from benchmarks.browsers import CHROMIUM, write_camera
from tests.films import frames

# The shell is Chromium without its window, which costs seconds to build in each new profile.
EXECUTABLE = shutil.which("chromium-headless-shell") or CHROMIUM

expect.set_options(timeout=60_000)


@pytest.fixture(scope="session")
def camera(tmp_path_factory):
    shots = frames(12, (480, 400))
    return write_camera(tmp_path_factory.mktemp("camera"), shots + shots[::-1])


# Not for the package: a running Playwright would keep its event loop from other tests.
@pytest.fixture(scope="module")
def browser(camera):
    if not EXECUTABLE:
        pytest.skip("needs chromium")
    flags = [
        "--disable-gpu",
        "--use-fake-device-for-media-stream",
        "--use-fake-ui-for-media-stream",
        f"--use-file-for-fake-video-capture={camera}",
    ]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=EXECUTABLE, args=flags)
