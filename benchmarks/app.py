"""Measures the static app in Chromium, with its file server stopped. It needs Linux.

python -m benchmarks.app [--site FOLDER] [PART ...]
"""

from __future__ import annotations

import argparse
import base64
import gzip
import json
import os
import signal
import statistics
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import fields
from pathlib import Path

from PIL import Image
from playwright.sync_api import Page

from benchmarks.browsers import PHONE, browsing
from benchmarks.page_timing import (
    hand_held_camera,
    open_live_view,
    time_a_large_photo,
    time_live_view,
)
from benchmarks.real_pictures import FOLDERS, score_picture
from benchmarks.static_site import FileServer, build_app
from sudokulens import Reader, Reading

PARTS = ("size", "answers", "speed", "slow", "memory")
IS_READY = "() => performance.getEntriesByName('engine ready').length"
_MARKS = "performance.getEntriesByType('mark').map((mark) => [mark.name, mark.startTime / 1000])"
# As the page does with a chosen file. The time is the engine's, with its decoding of the file.
_READ = """async (encoded) => {
    const { engine } = await import("./js/engine/engine.js");
    const { pictureOf } = await import("./js/ui/pictures.js");
    const text = atob(encoded);
    const file = new Blob([new Uint8Array(text.length).map((_, at) => text.charCodeAt(at))]);
    const { blob, bitmap } = await pictureOf(file, 1);
    bitmap.close();
    const start = performance.now(), grids = await engine.read(blob);
    return [grids, performance.now() - start];
}"""
_SLICE = 0.002  # in seconds, that a slowed process runs at a time


def read_in_page(page: Page, path: Path) -> tuple[list[Reading], float]:
    """Return the picture's readings, and how many milliseconds the engine took."""
    grids, took = page.evaluate(_READ, base64.b64encode(path.read_bytes()).decode())
    names = {field.name for field in fields(Reading)}
    return [Reading(**{k: v for k, v in grid.items() if k in names}) for grid in grids], took


def compare_answers(page: Page, pictures: Path) -> None:
    reader, count, wrong, differing = Reader(), 0, 0, []
    for folder in FOLDERS:
        for line in (pictures / folder / "labels.jsonl").read_text(encoding="utf-8").splitlines():
            path = pictures / folder / (label := json.loads(line))["file"]
            native, here = reader.read(path), read_in_page(page, path)[0]
            count, wrong = count + 1, wrong + score_picture(label, here)["silently wrong"]
            if _verdicts(native) != _verdicts(here):
                statuses = [[each.status for each in found] for found in (native, here)]
                differing.append(f"  {folder}/{path.name}: {statuses[0]} natively, {statuses[1]}")
    print(f"Same status and answer: {count - len(differing)} of {count}; wrong answers: {wrong}")
    for line in differing:
        print(line)


def _verdicts(readings: list[Reading]) -> list[tuple[str, str | None]]:
    return [(r.status, r.solution if r.status == "solved" else None) for r in readings]


def time_everything(page: Page, photos: list[Path], folder: Path, slowdown: int = 1) -> None:
    reader = Reader()
    with slowed(slowdown) if slowdown > 1 else nullcontext():
        starts = []
        for _ in range(5):
            page.reload()
            page.wait_for_function(IS_READY, timeout=120_000, polling=200)
            starts.append(dict(page.evaluate(_MARKS)))
            page.wait_for_timeout(1000 * slowdown)
        for name in ("page usable", "engine ready"):
            print(f"{name.capitalize()}: {statistics.median(each[name] for each in starts):.2f} s")
        print(f"The first photo: {read_in_page(page, photos[0])[1]:.0f} ms")
        here, native = [], []
        for path in photos * 3:
            here.append(read_in_page(page, path)[1])
            start = time.perf_counter()
            reader.read(path)
            native.append(1000 * (time.perf_counter() - start))
        took, usual = statistics.median(here), statistics.median(native)
        print(f"A 640 x 480 file: {took:.0f} ms, {took / usual:.1f} x the native {usual:.1f} ms")
        print(f"12 megapixels, to the board: {time_a_large_photo(page, folder)}")
        open_live_view(page)
        print(f"Live at 720p: {time_live_view(page)}")
        page.keyboard.press("Escape")


def watch_memory(page: Page, photos: list[Path], folder: Path, minutes: int) -> None:
    sizes = []
    for number in range(200):
        page.set_input_files("#any-file", photos[number % len(photos)])
        page.wait_for_timeout(300)
        page.wait_for_selector("#busy:empty", state="attached")
        page.keyboard.press("Escape")
        sizes.append(page_memory())
    quarters = [max(sizes[start : start + 50]) for start in range(0, 200, 50)]
    print(f"Memory in MB, the peak of each 50 photos: {quarters}")
    open_live_view(page)
    by_minute = []
    for _ in range(minutes):
        page.wait_for_timeout(60_000)
        by_minute.append(page_memory())
    print(f"After each minute of live view: {by_minute}. Then {time_live_view(page, 5)}")
    page.keyboard.press("Escape")
    time_a_large_photo(page, folder)
    print(f"After seven photos of 12 megapixels: {page_memory()}")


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


def page_memory() -> int:
    """Return the largest renderer's memory in MB, with its share of what processes share."""
    rollups = [Path(f"/proc/{pid}/smaps_rollup").read_text().split() for pid in renderers()]
    return max(int(words[words.index("Pss:") + 1]) for words in rollups) * 1024 // 10**6


@contextmanager
def slowed(times: int) -> Iterator[None]:
    """Let the renderers run only a share of the time. Chromium's own throttle spares workers."""
    is_over, processes = threading.Event(), renderers()

    def throttle() -> None:
        while not is_over.is_set():
            for order, seconds in (
                (signal.SIGSTOP, (times - 1) * _SLICE),
                (signal.SIGCONT, _SLICE),
            ):
                for pid in processes:
                    with suppress(ProcessLookupError):
                        os.kill(pid, order)
                time.sleep(seconds)

    (thread := threading.Thread(target=throttle)).start()
    try:
        yield
    finally:
        is_over.set()
        thread.join()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("parts", nargs="*", default=PARTS, help=", ".join(PARTS))
    parser.add_argument("--site", type=Path, help="a folder that scripts/build-app has made")
    parser.add_argument("--minutes", type=int, default=10, help="of live view, for its memory")
    options = parser.parse_args()
    pictures = Path(os.environ["SUDOKULENS_DATA"], "pictures")
    photos = sorted((pictures / "wicht-test").glob("*.jpg"))
    small_photos = [path for path in photos if _is_small(path)]
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        site = options.site or build_app(folder / "site")
        if "size" in options.parts:
            files = [path.read_bytes() for path in site.rglob("*") if path.is_file()]
            plain, packed = sum(map(len, files)), sum(len(gzip.compress(each)) for each in files)
            print(f"All files: {plain / 1e6:.1f} MB, and {packed / 1e6:.1f} MB gzipped")
        camera = hand_held_camera(folder)
        measurements: dict[str, Callable[[Page], None]] = {
            "answers": lambda page: compare_answers(page, pictures),
            "speed": lambda page: time_everything(page, small_photos, folder),
            "slow": lambda page: time_everything(page, small_photos, folder, slowdown=4),
            "memory": lambda page: watch_memory(page, photos, folder, options.minutes),
        }
        for part in (name for name in measurements if name in options.parts):
            print(f"== {part}")
            with browsing(camera) as browser:
                page = browser.new_context(**PHONE, permissions=["camera"]).new_page()
                with FileServer(site) as server:
                    page.goto(server.link)
                    page.wait_for_function(IS_READY, timeout=120_000)
                measurements[part](page)


def _is_small(path: Path) -> bool:
    with Image.open(path) as photo:
        return sorted(photo.size) == [480, 640]


if __name__ == "__main__":
    main()
