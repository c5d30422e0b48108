"""Measures the web app on loopback, with the browser on the same machine. It needs Linux.

python -m benchmarks.web [--screenshot FILE]
"""

from __future__ import annotations

import argparse
import statistics
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import httpx2
from PIL import Image
from playwright.sync_api import Page

from benchmarks.browsers import DESKTOP, browsing, serving, write_camera
from benchmarks.clips import puzzle_sheet
from training.synthetic.film import film, hand_held

EXAMPLE = Path(__file__).parent.parent / "examples" / "newspaper.jpg"
_CLIENTS, _SECONDS = 20, 60
_TIMER = """() => new Promise((done) => addEventListener("change", () => {
    const start = performance.now(), painted = () => done((performance.now() - start) / 1000);
    new MutationObserver(() => requestAnimationFrame(() => setTimeout(painted)))
        .observe(document.getElementById("grid"), { subtree: true, childList: true });
}, { capture: true, once: true }))"""


def large_photo(page: Page, link: str, folder: Path) -> None:
    large = folder / "large.jpg"
    with Image.open(EXAMPLE) as photo:
        photo.resize((3330, 3608)).save(large, quality=95)
    page.goto(link)
    times, decoding = [], []
    for _ in range(7):
        page.evaluate(f"() => {{ window.took = ({_TIMER})(); }}")
        page.set_input_files("#any-file", large)
        times.append(page.evaluate("window.took"))
        start = time.perf_counter()
        with Image.open(large) as photo:
            photo.load()
        decoding.append(time.perf_counter() - start)
    took, ratio = statistics.median(times), statistics.median(times) / statistics.median(decoding)
    print(
        f"12 MP on the board: {took:.2f} s, at most {max(times):.2f} s ({ratio:.1f} x decoding it)"
    )


def live_view(page: Page) -> None:
    replies: list[float] = []
    page.on(
        "websocket", lambda s: s.on("framereceived", lambda _: replies.append(time.monotonic()))
    )
    page.click("#new")
    page.click("#go-live")
    page.click("#modes [value=solve]")
    page.wait_for_selector("#keep:enabled")
    replies.clear()
    page.wait_for_timeout(10_000)
    rate = (len(replies) - 1) / (replies[-1] - replies[0])
    print(f"Live, from a 720p camera: {rate:.1f} frames a second ({rate / 30:.2f} x the camera's)")
    page.keyboard.press("Escape")


def load(link: str, process: int) -> None:
    end, content = time.monotonic() + _SECONDS, EXAMPLE.read_bytes()

    def upload(_: int) -> Counter[int]:
        statuses: Counter[int] = Counter()
        with httpx2.Client(trust_env=False, timeout=30) as client:
            while time.monotonic() < end:
                response = client.post(f"{link}api/read", files={"file": content})
                statuses[response.status_code] += 1
                time.sleep(float(response.headers.get("retry-after", 0)))
        return statuses

    waits, sizes = [], []
    with ThreadPoolExecutor(_CLIENTS) as pool, httpx2.Client(trust_env=False) as watcher:
        results = pool.map(upload, range(_CLIENTS))
        while time.monotonic() < end:
            waits.append(watcher.get(f"{link}healthz").raise_for_status().elapsed.total_seconds())
            sizes.append(int(Path(f"/proc/{process}/statm").read_text().split()[1]) * 4096 / 1e6)
            time.sleep(0.25)
        print(f"{_CLIENTS} clients for {_SECONDS} s: {dict(sum(results, Counter[int]()))}")
    early, late = max(sizes[: len(sizes) // 3]), max(sizes[-len(sizes) // 3 :])
    print(f"Memory: {early:.0f} MB at first, {late:.0f} MB at last ({late / early:.2f} x)")
    print(f"/healthz: {len(waits)} answers, the slowest after {max(waits) * 1e3:.0f} ms")


def screenshot(page: Page, link: str, path: Path) -> None:
    page.goto(link)
    page.click("#example")
    for text in ("Look at", "Hidden Single at", "fits only"):
        page.click("#hint")
        page.get_by_text(text).wait_for()
    page.mouse.move(0, 0)
    page.screenshot(path=path, quality=80)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--screenshot", type=Path, help="only save this JPEG, for the README")
    wanted = parser.parse_args().screenshot
    with tempfile.TemporaryDirectory() as scratch, serving(Path(scratch)) as (link, server):
        shots = film([puzzle_sheet("speed 0", 60)[0]], hand_held, 1 if wanted else 60, (1280, 720))
        pictures = [shot.pixels for shot in shots]
        with browsing(write_camera(Path(scratch), pictures + pictures[::-1])) as browser:
            page = browser.new_context(**DESKTOP, permissions=["camera"]).new_page()
            if wanted:
                return screenshot(page, link, wanted)
            large_photo(page, link, Path(scratch))
            live_view(page)
        return load(link, server.pid)


if __name__ == "__main__":
    main()
