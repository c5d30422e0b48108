import os
import shutil
import subprocess
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def data():
    folder = os.environ.get("SUDOKULENS_DATA")
    if not folder or not Path(folder).is_dir():
        pytest.skip("needs the outside data: set SUDOKULENS_DATA")
    return Path(folder)


@pytest.fixture
def display():
    if not shutil.which("Xvfb"):
        pytest.skip("needs Xvfb")
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        yield {"DISPLAY": f":{int(server.stdout.readline())}", "WAYLAND_DISPLAY": ""}
        server.terminate()


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """No test sees the developer's own profiles."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("SUDOKULENS_HOME", str(folder))
    return folder
