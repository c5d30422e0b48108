"""Chooses the Python that the app needs, and compiles it, so that no phone has to at each start."""

from __future__ import annotations

import gzip
import io
import json
import subprocess
import tempfile
import zipfile
from fnmatch import fnmatch
from pathlib import Path

from app.runtimes import PINS, Files, files_of

_UNUSED_STANDARD = (
    "_pyrepl", "_pydatetime", "_pyio", "argparse", "bdb", "cProfile", "cmd", "compileall",
    "configparser", "doctest", "ftplib", "imaplib", "mailbox", "modulefinder", "multiprocessing",
    "optparse", "pdb", "pickletools", "plistlib", "poplib", "profile", "pstats", "pydoc", "smtplib",
    "socketserver", "tomllib", "trace", "unittest", "wave", "wsgiref", "xmlrpc", "zoneinfo",
)  # fmt: skip
_UNUSED_LIBRARIES = (
    "*/tests/*", "*.pyi", "*_tests.*", "*/_simd.*", "numpy/conftest.py",
    *(f"numpy/{name}/*" for name in ("f2py", "fft", "polynomial", "random", "testing")),
)  # fmt: skip
# The service imports none of these. A test holds that.
UNUSED_OWN = (
    "autoplay/*", "cli/*", "compare/*", "drawing/*", "*/textbook/*", "__main__.py",
    "vision/debug.py", "vision/sources/[dt]*", "vision/sources/pdf*", "api/*drawing.py",
    "api/clips.py", "video/cameras.py", "video/clips.py", "video/recording.py", "api/printing.py",
    "printing/fonts.py", "printing/pdf_pages.py", "printing/pictures.py", "printing/saving.py",
)  # fmt: skip


def own_sources(package: Path) -> Files:
    """Return the package's modules that run in the browser, the lessons and the puzzle stock."""
    data = [*package.glob("tutor/lesson_data/*"), *package.glob("making/stock_data/*")]
    files = [*package.rglob("*.py"), *data]
    paths = {path.relative_to(package).as_posix(): path for path in files}
    for_the_server = {name for name in paths if name.startswith("web/") and name.count("/") == 1}
    for_the_server -= {"web/__init__.py", "web/service.py", "web/diagrams.py", "web/practice.py"}
    return {
        f"{package.name}/{name}": path.read_bytes()
        for name, path in paths.items()
        if name not in for_the_server and not _matches(name, UNUSED_OWN)
    }


def python_runtime(package: Path) -> Files:
    """Return Pyodide with a compiled standard library, and the libraries' and our packs."""
    pyodide = files_of("pyodide", "pyodide.mjs", "pyodide.asm.*", "pyodide-lock.json", "*.zip")
    with zipfile.ZipFile(io.BytesIO(pyodide["python_stdlib.zip"])) as archive:
        names = [name for name in archive.namelist() if not name.endswith("/")]
        standard = {
            name: archive.read(name)
            for name in names
            if name.split("/")[0].removesuffix(".py") not in _UNUSED_STANDARD
        }
    wheels = [name for name, pin in PINS.items() if pin["registry"] == "PyPI"]
    libraries = {
        path: content
        for wheel in wheels
        for path, content in files_of(wheel, "*.py", "*.so").items()
        if not _matches(path, _UNUSED_LIBRARIES)
    }
    standard, libraries, own = _compiled(pyodide, standard, libraries, own_sources(package))
    # The lock file lists Pyodide's own builds of packages, none of which is served.
    lock = json.loads(pyodide["pyodide-lock.json"]) | {"packages": {}}
    pyodide |= {"python_stdlib.zip": _zipped(standard), "pyodide-lock.json": _json(lock)}
    packs = {"libraries.pack": _packed(libraries), "sudokulens.pack": _packed(own)}
    return {f"pyodide/{name}": content for name, content in pyodide.items()} | packs


def _compiled(pyodide: Files, *groups: Files) -> list[Files]:
    """Return each group with a .pyc in place of each .py."""
    with tempfile.TemporaryDirectory() as scratch:
        runtime, sources = Path(scratch, "pyodide"), Path(scratch, "sources")
        write_all(pyodide, runtime)
        for number, group in enumerate(groups):
            write_all(group, sources / str(number))
        script = Path(__file__).with_name("compile.js")
        subprocess.run(["node", script, runtime, sources], check=True)
        renamed = [[f"{n}c" if n.endswith(".py") else n for n in sorted(g)] for g in groups]
        return [
            {name: (sources / str(number) / name).read_bytes() for name in names}
            for number, names in enumerate(renamed)
        ]


def write_all(files: Files, folder: Path) -> None:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


# Neither archive holds a time, so that an unchanged one keeps its hash and isn't downloaded again.
def _zipped(files: Files) -> bytes:
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, each in files.items():
            archive.writestr(zipfile.ZipInfo(name), each, zipfile.ZIP_DEFLATED, 9)
    return content.getvalue()


def _packed(files: Files) -> bytes:
    """Return a pack, as device/packs.js reads it."""
    index = _json([[name, len(content)] for name, content in files.items()])
    return gzip.compress(b"".join([index, b"\n", *files.values()]), mtime=0)


def _json(value: object) -> bytes:
    return json.dumps(value).encode()


def _matches(path: str, patterns: tuple[str, ...]) -> bool:
    return any(fnmatch(path, pattern) for pattern in patterns)
