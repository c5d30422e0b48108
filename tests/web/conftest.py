"""The Chromium that the tests of the page and of the static app share."""

import pytest
from playwright.sync_api import expect

from benchmarks.browsers import CHROMIUM, browsing, write_camera
from tests.films import frames

expect.set_options(timeout=60_000)


# Not for the package: a running Playwright would keep its event loop from other tests.
@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    if not CHROMIUM:
        pytest.skip("needs chromium")
    shots = frames(12, (480, 400))
    with browsing(write_camera(tmp_path_factory.mktemp("camera"), shots + shots[::-1])) as browser:
        yield browser
