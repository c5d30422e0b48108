"""Measures the web app on loopback, with the browser on the same machine. It needs Linux.

python -m benchmarks.web
"""

from __future__ import annotations

import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import httpx2

from benchmarks.browsers import DESKTOP, browsing, serving
from benchmarks.page_timing import (
    EXAMPLE,
    hand_held_camera,
    open_live_view,
    time_a_large_photo,
    time_live_view,
)

_CLIENTS, _SECONDS = 20, 60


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


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch, serving(Path(scratch)) as (link, server):
        with browsing(hand_held_camera(Path(scratch))) as browser:
            page = browser.new_context(**DESKTOP, permissions=["camera"]).new_page()
            page.goto(link)
            print(f"12 megapixels, to the board: {time_a_large_photo(page, Path(scratch))}")
            open_live_view(page)
            print(f"Live at 720p: {time_live_view(page)}")
        load(link, server.pid)


if __name__ == "__main__":
    main()
