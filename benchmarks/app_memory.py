"""Watches the static app's memory, in a Chromium that no driver is attached to.

A driver's inspector keeps responses in the page's process, and would be counted with it.
"""

from __future__ import annotations

import io
import os
import queue
import signal
import subprocess
import tempfile
from collections import defaultdict
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlencode

from PIL import Image

from benchmarks.browsers import CHROMIUM
from benchmarks.static_site import FileServer

_FLAGS = (
    "--headless", "--disable-gpu", "--disable-background-networking", "--disable-component-update",
    "--no-first-run", "--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream",
)  # fmt: skip
_PHOTOS = 200
# In MB, of the page's process: its own memory, and that shared with the browser. Without a GPU, the
# second grows with the camera's frames, up to a fixed size.
Size = tuple[int, int]


def watch_memory(site: Path, photos: list[Path], camera: Path, minutes: int) -> None:
    """Print the memory of a first visit, and then of a later one with photos and the live view."""
    with Image.open(photos[0]) as photo:
        photo.resize((3000, 4000)).save(large := io.BytesIO(), "JPEG", quality=95)
    with FileServer(site) as server, tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as own:
        server.replaced = {f"photo-{n}": path.read_bytes() for n, path in enumerate(photos)}
        server.replaced["large"] = large.getvalue()
        server.replaced["memory.html"] = Path(__file__).with_suffix(".html").read_bytes()
        flags = [f"--user-data-dir={own}", f"--use-file-for-fake-video-capture={camera}"]
        print(f"MB (own, shared) after the first download: {_visit(server, flags, {})['ready']}")
        plan = {"photos": _PHOTOS, "different": len(photos), "minutes": minutes, "large": 5}
        sizes = _visit(server, flags, plan)
    peaks = [max(sizes["photo"][start : start + 50]) for start in range(0, _PHOTOS, 50)]
    print(f"At a later start: {sizes['ready']}. The peak of each 50 photos: {peaks}")
    print(f"After each minute of live view: {sizes['minute']}")
    print(f"After each photo of 12 megapixels: {sizes['large']}")


def _visit(server: FileServer, flags: list[str], plan: dict[str, int]) -> dict[str, list[Size]]:
    """Return the memory at each word that the page posts."""
    steps: queue.Queue[tuple[str, Size]] = queue.Queue()
    server.on_post = lambda word: steps.put((word.decode(), _page_memory()))
    as_root = ["--no-sandbox"] if os.geteuid() == 0 else []  # Chromium won't start otherwise.
    address = f"{server.link}memory.html?{urlencode(plan)}"
    command = [str(CHROMIUM), *_FLAGS, *flags, *as_root, address]
    sizes = defaultdict(list)
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as browser:
        try:
            while (step := steps.get(timeout=180))[0] != "end":
                sizes[step[0]].append(step[1])
        finally:
            browser.send_signal(signal.SIGTERM)
    return sizes


def renderers() -> list[int]:
    """Return the processes under this one in which Chromium runs pages and their workers."""
    found, parents = [], [os.getpid()]
    while parents:
        with suppress(OSError):
            process = Path("/proc", str(pid := parents.pop()))
            for children in process.glob("task/*/children"):
                parents += map(int, children.read_text().split())
            if b"--type=renderer" in (process / "cmdline").read_bytes():
                found.append(pid)
    return found


def _page_memory() -> Size:
    rollups = [Path(f"/proc/{pid}/smaps_rollup").read_text().split() for pid in renderers()]

    def megabytes(words: list[str], name: str) -> int:
        return int(words[words.index(name) + 1]) * 1024 // 10**6

    sizes = [(megabytes(words, "Pss_Anon:"), megabytes(words, "Pss_Shmem:")) for words in rollups]
    return max(sizes)
