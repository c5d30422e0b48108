"""The static app. Building it needs the network, so these tests are given a build."""

import os
from pathlib import Path

import pytest
from playwright.sync_api import expect

from benchmarks.browsers import CHROMIUM, browsing, write_camera
from tests.films import frames

expect.set_options(timeout=60_000)


@pytest.fixture(scope="session")
def site():
    if not (folder := os.environ.get("SUDOKULENS_APP")):
        pytest.skip("needs the app: run scripts/build-app FOLDER, and set SUDOKULENS_APP to it")
    return Path(folder)


@pytest.fixture(scope="module")
def browser(site, tmp_path_factory):
    if not CHROMIUM:
        pytest.skip("needs chromium")
    shots = frames(12, (480, 400))
    with browsing(write_camera(tmp_path_factory.mktemp("camera"), shots + shots[::-1])) as browser:
        yield browser
