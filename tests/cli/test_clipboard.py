"""`--paste`, on a display of the test's own."""

import json
import os
import shutil
import subprocess
import sys
import time

import pytest

from tests.boards import SOLUTION, printed
from tests.commands import process

pytestmark = pytest.mark.skipif(
    sys.platform != "linux" or not shutil.which("xclip"), reason="needs xclip, on Linux"
)


def copy(display, path, kind):
    xclip, environment = ["xclip", "-selection", "clipboard"], os.environ | display
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL, "env": environment}
    subprocess.run([*xclip, "-t", kind, "-i", path], check=True, **quiet)
    for _ in range(100):  # xclip takes the clipboard over in the background.
        if subprocess.run([*xclip, "-t", "TARGETS", "-o"], check=False, **quiet).returncode == 0:
            return
        time.sleep(0.05)


def test_a_copied_picture_is_solved_and_drawn(display, tmp_path):
    printed().save(tmp_path / "shot.png")
    copy(display, tmp_path / "shot.png", "image/png")
    done = process("solve", "--paste", "--json", "-o", f"{tmp_path}/out/", **display)
    record = json.loads(done.stdout)
    assert (record["source"], record["grids"][0]["solution"]) == ("clipboard", SOLUTION)
    assert (tmp_path / "out" / "clipboard.png").exists()


@pytest.mark.parametrize("text", [None, "a shopping list"])
def test_a_clipboard_without_a_picture(display, tmp_path, text):
    if text:
        (tmp_path / "note").write_text(text)
        copy(display, tmp_path / "note", "text/plain")
    done = process("solve", "--paste", **display)
    assert (done.returncode, b"holds no picture" in done.stderr) == (2, True)


def test_a_missing_helper_is_named():
    done = process("solve", "--paste", PATH="")
    assert (done.returncode, b"needs xclip" in done.stderr) == (2, True)
