"""Runs the tests of the page's pure functions, which are written for Node."""

import shutil
import subprocess
from pathlib import Path

import pytest


@pytest.mark.skipif(not shutil.which("node"), reason="needs Node.js")
@pytest.mark.parametrize(
    "file", sorted(Path(__file__).with_name("game").glob("*.test.js")), ids=lambda file: file.name
)
def test_the_rules_hold(file):
    done = subprocess.run(["node", "--test", file], capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout
