"""Fetches the pinned runtimes from npm and PyPI, checks them, and keeps them for the next build."""

from __future__ import annotations

import hashlib
import json
import os
import shutil
import subprocess
import sys
import tarfile
import tempfile
import zipfile
from fnmatch import fnmatch
from pathlib import Path

Files = dict[str, bytes]  # by path, with / between its parts

PINS: dict[str, dict[str, str]] = json.loads(Path(__file__).with_name("pins.json").read_bytes())
_CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "sudokulens-runtimes")
# What the pinned Pyodide runs. NumPy's wheel must be built for exactly this.
_PLATFORM = ("--python-version", "3.14", "--platform", "pyemscripten_2026_0_wasm32")


def files_of(package: str, *patterns: str) -> Files:
    """Return the package's files that match any of the patterns."""

    def is_wanted(path: str) -> bool:
        return any(fnmatch(path, pattern) for pattern in patterns)

    archive = _fetched(package)
    if PINS[package]["registry"] == "PyPI":
        with zipfile.ZipFile(archive) as wheel:
            return {name: wheel.read(name) for name in wheel.namelist() if is_wanted(name)}
    files = {}
    with tarfile.open(archive) as tarball:
        for member in tarball:
            path = member.name.removeprefix("package/")
            if is_wanted(path) and (file := tarball.extractfile(member)):
                files[path] = file.read()
    return files


def _fetched(package: str) -> Path:
    pin = PINS[package]
    kept = _CACHE / pin["sha256"]
    if kept.exists() and _sha256(kept) == pin["sha256"]:
        return kept
    print(f"Fetching {package} {pin['version']} from {pin['registry']}...", file=sys.stderr)
    if pin["registry"] == "PyPI":
        command = [sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary", ":all:"]
        command += [*_PLATFORM, f"{package}=={pin['version']}"]
    else:
        command = [shutil.which("npm") or "npm", "pack", f"{package}@{pin['version']}"]
    _CACHE.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=_CACHE) as folder:
        done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
        if done.returncode:
            raise SystemExit(f"{package} can't be fetched:\n{done.stderr}")
        [archive] = Path(folder).iterdir()
        if (found := _sha256(archive)) != pin["sha256"]:
            raise SystemExit(f"{archive.name} has the hash {found}, and not that in pins.json.")
        return archive.replace(kept)


def _sha256(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()
