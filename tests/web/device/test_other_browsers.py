"""A photo is read and a hint given in Firefox and in WebKitGTK, which has Safari's engine."""

import json
import os
import queue
import shutil
import signal
import subprocess
from pathlib import Path

import pytest

from benchmarks.static_site import FileServer
from tests.boards import PUZZLE

FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")
WEBKIT = next(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser"), None)


def seen_by(command, site, environment):
    replies = queue.Queue()
    with FileServer(site) as server:
        server.replaced["probe.html"] = Path(__file__).with_name("probe.html").read_bytes()
        server.on_post = replies.put
        call, environment = [*command, f"{server.link}probe.html"], os.environ | environment
        with subprocess.Popen(call, env=environment, start_new_session=True) as browser:
            try:
                return json.loads(replies.get(timeout=180))
            finally:
                os.killpg(browser.pid, signal.SIGKILL)


EXPECTED = {"board": PUZZLE, "hint": "Look at the 4s."}


@pytest.mark.skipif(not FIREFOX, reason="needs Firefox")
def test_firefox(site, tmp_path):
    # With no name looked up, Firefox can't call home as it starts.
    (tmp_path / "user.js").write_text('user_pref("network.dns.disabled", true);')
    command = [FIREFOX, "--headless", "--no-remote", "--profile", tmp_path]
    assert seen_by(command, site, {"HOME": str(tmp_path)}) == EXPECTED


@pytest.mark.skipif(not WEBKIT, reason="needs WebKitGTK's MiniBrowser")
def test_webkit(site, display, tmp_path):
    assert seen_by([WEBKIT], site, display | {"HOME": str(tmp_path)}) == EXPECTED
