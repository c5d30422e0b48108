"""Measures the static app in Chromium, with its file server stopped. It needs Linux.

python -m benchmarks.app [--site FOLDER] [PART ...]
"""

from __future__ import annotations

import argparse
import base64
import gzip
import io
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

from benchmarks.app_killers import time_killers
from benchmarks.app_making import time_making
from benchmarks.app_memory import renderers, watch_memory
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

PARTS = ("size", "answers", "speed", "slow", "killers", "slow-killers", "slow-making", "memory")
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


def play_killers(page: Page, data: Path, slowdown: int = 1) -> None:
    page.wait_for_timeout(3000)  # The engine prepares its networks.
    with slowed(slowdown) if slowdown > 1 else nullcontext():
        time_killers(page, data / "puzzles" / "variants" / "killer-wikunia.jsonl")


def make_puzzles(page: Page) -> None:
    page.wait_for_timeout(3000)  # The engine prepares its networks.
    with slowed(4):
        time_making(page)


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


def save_screens(page: Page, path: Path) -> None:
    """Save four of the app's screens side by side, for the README."""
    screens = []

    def keep(after: str, scroll: int = 0) -> None:
        page.get_by_text(after).first.wait_for()
        page.evaluate(f"scrollTo(0, {scroll})")
        page.wait_for_timeout(400)
        screens.append(Image.open(io.BytesIO(page.screenshot())))

    keep("No picture leaves")
    page.click("#example")
    for text in ("Look at the", "Look at box", "Hidden Single at", "Apply this step"):
        page.click("#hint")
        page.get_by_text(text).wait_for()
    keep("Apply this step")
    page.click("#steps")
    keep("Summary of")
    page.keyboard.press("Escape")
    page.click("#solve")
    keep("Solved, on the board", scroll=1000)
    width, height = screens[0].size
    sheet = Image.new("RGB", (4 * (width + 20) - 20, height), "white")
    for number, screen in enumerate(screens):
        sheet.paste(screen, (number * (width + 20), 0))
    sheet.save(path, quality=80)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("parts", nargs="*", default=PARTS, help=", ".join(PARTS))
    parser.add_argument("--site", type=Path, help="a folder that scripts/build-app has made")
    parser.add_argument("--minutes", type=int, default=10, help="of live view, for its memory")
    parser.add_argument("--screens", type=Path, help="only save this JPEG, for the README")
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
            "killers": lambda page: play_killers(page, pictures.parent),
            "slow-killers": lambda page: play_killers(page, pictures.parent, slowdown=4),
            "slow-making": make_puzzles,
        }
        if options.screens:
            measurements = {"screens": lambda page: save_screens(page, options.screens)}
        for part in (name for name in measurements if name in (*options.parts, "screens")):
            print(f"== {part}")
            with browsing(camera) as browser:
                page = browser.new_context(**PHONE, permissions=["camera"]).new_page()
                with FileServer(site) as server:
                    page.goto(server.link)
                    page.wait_for_function(IS_READY, timeout=120_000)
                measurements[part](page)
        if "memory" in options.parts and not options.screens:
            print("== memory")
            watch_memory(site, photos, camera, options.minutes)


def _is_small(path: Path) -> bool:
    with Image.open(path) as photo:
        return sorted(photo.size) == [480, 640]


if __name__ == "__main__":
    main()
