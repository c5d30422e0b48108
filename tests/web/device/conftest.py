"""The static app. Building it needs the network, so these tests are given a build."""

import os
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def site():
    if not (folder := os.environ.get("SUDOKULENS_APP")):
        pytest.skip("needs the app: run scripts/build-app FOLDER, and set SUDOKULENS_APP to it")
    return Path(folder)
