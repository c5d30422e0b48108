"""A desktop of our own under Xvfb, with real games on it, for screenshots, benchmarks and tests."""

from __future__ import annotations

import json
import os
import shutil
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

_PATH = f"{os.environ.get('PATH', '')}:/usr/games"


def missing(*programs: str) -> list[str]:
    """Return which of `programs`, and of those that the desktop needs, are not installed."""
    needed = ("Xvfb", "openbox", "xdotool", "xclip", *programs)
    return [name for name in needed if not shutil.which(name, path=_PATH)]


def soon(holds: Callable[[], object], seconds: float = 30) -> None:
    """Wait until `holds` is true, or raise TimeoutError."""
    end = time.monotonic() + seconds
    while not holds():
        if time.monotonic() > end:
            raise TimeoutError
        time.sleep(0.1)


class Screen:
    """One X display, and the programs started on it, which end when it closes."""

    def __init__(self, display: int, folder: Path, closing: ExitStack) -> None:
        self.display, self.folder, self._closing = display, folder, closing
        homes = ("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME", "XDG_CACHE_HOME", "SUDOKULENS_HOME")
        self.environment = os.environ | dict.fromkeys(homes, str(folder))
        self.environment |= {"DISPLAY": f":{display}", "WAYLAND_DISPLAY": "", "PATH": _PATH}
        self.environment |= {"GSETTINGS_BACKEND": "memory", "GSK_RENDERER": "cairo"}
        # The desktop portal would leave a file system mounted in the folder.
        self.environment |= {"ADW_DISABLE_PORTAL": "1", "GDK_DEBUG": "no-portals"}
        self.environment |= {"GTK_USE_PORTAL": "0"}

    @contextmanager
    def session(self) -> Iterator[Screen]:
        """Yield this display with an empty home folder. What is started there ends with it."""
        with TemporaryDirectory(dir=self.folder) as home, ExitStack() as closing:
            yield Screen(self.display, Path(home), closing)

    def start(self, *command: str | Path, **options: Any) -> subprocess.Popen[str]:  # noqa: ANN401
        options = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL} | options
        process = subprocess.Popen(
            command, env=self.environment, text=True, start_new_session=True, **options
        )
        self._closing.enter_context(process)
        self._closing.callback(_end, process)
        return process

    def run(self, *command: object) -> str:
        words = list(map(str, command))
        done = subprocess.run(
            words, env=self.environment, capture_output=True, text=True, timeout=60
        )
        return done.stdout

    def window(self, program: str) -> str:
        windows: list[str] = []

        def found() -> list[str]:
            windows[:] = self.run("xdotool", "search", "--onlyvisible", "--class", program).split()
            return windows

        soon(found)
        return windows[-1]

    def playing(self, *options: object) -> subprocess.Popen[str]:
        command = [sys.executable, "-m", "sudokulens", "play", "--json", *map(str, options)]
        return self.start(*command, stdout=subprocess.PIPE, stderr=subprocess.PIPE)

    def play(self, *options: object) -> list[dict[str, Any]]:
        lines, messages = self.playing(*options).communicate()
        return [json.loads(line) for line in lines.splitlines()] or [{"error": messages}]


@contextmanager
def screen(folder: Path, size: str = "1600x1000") -> Iterator[Screen]:
    command = f"Xvfb -displayfd 1 -nolisten tcp -noreset -screen 0 {size}x24".split()
    with ExitStack() as closing:
        server = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
        closing.enter_context(server)
        closing.callback(server.terminate)
        assert server.stdout
        own = Screen(int(server.stdout.readline()), folder, closing)
        own.start("openbox")
        soon(lambda: _obeys_requests(own))
        yield own


def _obeys_requests(own: Screen) -> bool:
    """Whether Openbox has acted on a request, which shows that its event loop runs.

    It announces itself earlier, and a window that opens in between stays hidden until the next
    event, which on an idle display never comes.
    """
    own.run("xdotool", "set_num_desktops", 1)
    return own.run("xdotool", "get_num_desktops").strip() == "1"


def _end(process: subprocess.Popen[str]) -> None:
    with suppress(ProcessLookupError):
        os.killpg(process.pid, signal.SIGKILL)
