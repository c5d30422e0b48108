"""Times the whole command and measures its peak memory, on Linux or macOS.

    python -m benchmarks.command [PHOTO] [--only photo|folder|pdf]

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
# Each page is a scan of its own, as in a real book, and shares nothing with the others.
_BIND = """
import io, sys
import pypdfium2 as pdfium
from PIL import Image
scan, book = io.BytesIO(), pdfium.PdfDocument.new()
photo = Image.open(sys.argv[1]).convert("RGB")
photo.thumbnail((900, 900))
photo.save(scan, "PDF", resolution=photo.height / 7.5)
for _ in range(int(sys.argv[3])):
    with pdfium.PdfDocument(scan.getvalue()) as page:
        book.import_pages(page)
book.save(sys.argv[2])
"""


def measure(command: list[str]) -> tuple[float, float]:
    """Run a command, and return its seconds and its peak megabytes."""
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


def long_pdf(photo: Path, scratch: Path) -> None:
    book, output, peaks = scratch / "book.pdf", scratch / "solved.pdf", []
    for count in (100, 1000):
        measure([sys.executable, "-c", _BIND, str(photo), str(book), str(count)])
        took, peak = measure([*_SOLVE, str(book), "-o", str(output)])
        peaks.append(peak)
        print(
            f"{count} pages, -o: {took:.1f} s, {peak:.0f} MB ({peak / peaks[0]:.2f} x the first), "
            f"{book.stat().st_size / 1e6:.0f} MB in, {output.stat().st_size / 1e6:.0f} MB out"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("photo", nargs="?", type=Path, default=_EXAMPLE)
    parts = {"photo": one_large_photo, "folder": many_photos, "pdf": long_pdf}
    parser.add_argument("--only", choices=parts)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        for name in [arguments.only] if arguments.only else parts:
            parts[name](arguments.photo, Path(scratch))


if __name__ == "__main__":
    main()
