import os
import shutil
import signal
import subprocess
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")
# A shell ignores Ctrl-C for its background jobs, and the commands under test would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)
# Otherwise a browser starts a message bus that outlives it, and mounts a portal in its folder.
os.environ["DBUS_SESSION_BUS_ADDRESS"] = "disabled:"


def pytest_addoption(parser):
    parser.addoption(
        "--require",
        action="append",
        default=[],
        choices=["data", "fonts"],
        help="fail the tests that lack this, instead of skipping them",
    )


def pytest_configure(config):
    # A library that was installed without bytecode is compiled as a test imports it.
    config.addinivalue_line("filterwarnings", "ignore:.*invalid escape sequence")


def pytest_make_parametrize_id(val, argname):
    """Parallel workers must agree on the tests' names, and a file's bytes may hold the time."""
    return argname if isinstance(val, bytes) else None


def skip_unless_required(config, prerequisite, reason):
    if prerequisite in config.getoption("require"):
        pytest.fail(reason, pytrace=False)
    pytest.skip(reason)


@pytest.fixture(scope="session")
def data(pytestconfig):
    folder = os.environ.get("SUDOKULENS_DATA")
    if not folder or not Path(folder).is_dir():
        skip_unless_required(pytestconfig, "data", "needs the outside data: set SUDOKULENS_DATA")
    return Path(folder)


@pytest.fixture(scope="session")
def fonts(pytestconfig):
    # Imported here, since a wheel's own tests run without the training code.
    from training.synthetic.fonts import missing_fonts

    if missing_fonts():
        skip_unless_required(pytestconfig, "fonts", "needs the fonts: run scripts/install-fonts")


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
