"""Times the whole command and measures its peak memory, on Linux or macOS.

    python -m benchmarks.command [PHOTO]

The baseline, run in turn with it, starts Python and decodes and saves the same photo with Pillow.
"""

from __future__ import annotations

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

_EXAMPLE = Path(__file__).parent.parent / "examples" / "newspaper.jpg"
_SOLVE = [sys.executable, "-m", "sudokulens", "solve", "--no-personal"]
_COPY = "import sys; from PIL import Image; Image.open(sys.argv[1]).save(sys.argv[2], quality=92)"
# Pictures are made in another process, since a child's peak memory starts at its parent's.
_RESIZE = """
import sys
from PIL import Image
photo = Image.open(sys.argv[1]).convert("RGB")
for path, pixels in zip(sys.argv[2::2], sys.argv[3::2]):
    zoom = (int(pixels) / photo.width / photo.height) ** 0.5
    photo.resize((round(photo.width * zoom), round(photo.height * zoom))).save(path, quality=92)
"""


def measure(command: list[str]) -> tuple[float, float]:
    """Seconds and peak megabytes."""
    start = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        raise SystemExit(f"{' '.join(command)} exited with {process.returncode}")
    return time.perf_counter() - start, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)


def one_large_photo(photo: Path, scratch: Path) -> None:
    large, output = str(scratch / "large.jpg"), str(scratch / "solved.jpg")
    measure([sys.executable, "-c", _RESIZE, str(photo), large, "12000000"])
    commands = {
        "baseline": [sys.executable, "-c", _COPY, large, output],
        "solve": [*_SOLVE, large],
        "solve -o": [*_SOLVE, large, "-o", output],
    }
    rounds = [[measure(command) for command in commands.values()] for _ in range(7)]
    seconds = [statistics.median(run[0] for run in runs) for runs in zip(*rounds, strict=True)]
    for name, took, runs in zip(commands, seconds, zip(*rounds, strict=True), strict=True):
        peak = max(run[1] for run in runs)
        print(f"12 MP, {name}: {took:.2f} s ({took / seconds[0]:.1f} x baseline), {peak:.0f} MB")


def many_photos(photo: Path, scratch: Path) -> None:
    peaks = []
    for count in (100, 1000):
        folder = scratch / f"folder-{count}"
        folder.mkdir()
        sizes = [(folder / f"{n}.jpg", 400_000 + n * 1_600_000 // count) for n in range(count)]
        measure([sys.executable, "-c", _RESIZE, str(photo), *(str(v) for s in sizes for v in s)])
        took, peak = measure([*_SOLVE, str(folder), "-o", str(scratch / "solved")])
        peaks.append(peak)
        print(
            f"{count} photos, -o: {took:.1f} s, {peak:.0f} MB ({peak / peaks[0]:.2f} x the first)"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("photo", nargs="?", type=Path, default=_EXAMPLE)
    photo = parser.parse_args().photo
    with tempfile.TemporaryDirectory() as scratch:
        one_large_photo(photo, Path(scratch))
        many_photos(photo, Path(scratch))


if __name__ == "__main__":
    main()
