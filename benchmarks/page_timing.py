"""Times the page as a person meets it, whichever engine it has."""

from __future__ import annotations

import statistics
import time
from pathlib import Path

from PIL import Image
from playwright.sync_api import Page

from benchmarks.browsers import write_camera
from benchmarks.clips import puzzle_sheet
from training.synthetic.film import film, hand_held

EXAMPLE = Path(__file__).parent.parent / "examples" / "newspaper.jpg"
_UNTIL_PAINTED = """() => new Promise((done) => addEventListener("change", () => {
    const start = performance.now(), painted = () => done((performance.now() - start) / 1000);
    const observer = new MutationObserver(() => requestAnimationFrame(() => setTimeout(painted)));
    observer.observe(document.getElementById("grid"), { subtree: true, childList: true });
}, { capture: true, once: true }))"""
# The view's canvas notes each frame's number. A timer that is late shows a busy page.
_WATCH_THE_VIEW = """async (seconds) => {
    let [frames, longestPause, last] = [0, 0, performance.now()];
    const observer = new MutationObserver((changes) => (frames += changes.length));
    observer.observe(document.getElementById("view"), { attributeFilter: ["data-frame"] });
    const timer = setInterval(() => {
        longestPause = Math.max(longestPause, performance.now() - last);
        last = performance.now();
    }, 10);
    await new Promise((done) => setTimeout(done, 1000 * seconds));
    clearInterval(timer);
    observer.disconnect();
    return [frames / seconds, longestPause];
}"""


def hand_held_camera(folder: Path) -> Path:
    """Return a file for Chromium's fake camera: a puzzle held in the hand, at 720p."""
    shots = film([puzzle_sheet("speed 0", 60)[0]], hand_held, 60, (1280, 720))
    pictures = [shot.pixels for shot in shots]
    return write_camera(folder, pictures + pictures[::-1])


def time_a_large_photo(page: Page, folder: Path) -> str:
    """Return how long a 12-megapixel photo takes, from choosing it to its board."""
    large = folder / "large.jpg"
    with Image.open(EXAMPLE) as photo:
        photo.resize((3330, 3608)).save(large, quality=95)
    times, decoding = [], []
    for _ in range(7):
        page.evaluate(f"() => {{ window.took = ({_UNTIL_PAINTED})(); }}")
        page.set_input_files("#any-file", large)
        times.append(page.evaluate("window.took"))
        page.wait_for_timeout(1000)  # The puzzle is being rated.
        start = time.perf_counter()
        with Image.open(large) as photo:
            photo.load()
        decoding.append(time.perf_counter() - start)
    took, ratio = statistics.median(times), statistics.median(times) / statistics.median(decoding)
    return f"{took:.2f} s, at most {max(times):.2f} s ({ratio:.1f} x decoding it)"


def open_live_view(page: Page) -> None:
    if page.is_visible("#new"):
        page.click("#new")
    page.click("#go-live")
    page.click("#modes [value=solve]")
    page.wait_for_selector("#keep:enabled")


def time_live_view(page: Page, seconds: float = 10) -> str:
    """Return the open live view's frame rate, and the longest that the page didn't respond."""
    rate, pause = page.evaluate(_WATCH_THE_VIEW, seconds)
    return f"{rate:.1f} frames a second of the camera's 30; the longest pause {pause:.0f} ms"
