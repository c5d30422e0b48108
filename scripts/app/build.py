"""Builds the app as static files, which any file server can serve from any folder."""

from __future__ import annotations

import argparse
import hashlib
import json
import re
import shutil
from pathlib import Path

from app.python_files import python_runtime, write_all
from app.runtimes import PINS, Files, files_of
from sudokulens.puzzle.svg import STYLE

PACKAGE = Path(__file__).resolve().parents[2] / "src" / "sudokulens"
_MARKER = ".sudokulens-app"  # in a folder that a later build may replace
# With this, the browser itself refuses any request of the page to another host.
_POLICY = (
    '<meta http-equiv="Content-Security-Policy" content="default-src \'self\'; '
    "script-src 'self' 'wasm-unsafe-eval'; img-src 'self' blob:; font-src 'self' data:; "
    "base-uri 'none'; form-action 'self'\">\n"
)


def site() -> Files:
    """Return every file of the app."""
    runtime = python_runtime(PACKAGE) | _models() | _onnx_runtime() | _opencv() | _pdf_reader()
    files = _page() | _under("runtime", runtime | _licences())
    return files | {"worker.js": service_worker(files)}


def service_worker(files: Files) -> bytes:
    """Return the script that keeps these files on the device."""
    listed = json.dumps({path: [len(files[path]), _hash(files[path])] for path in sorted(files)})
    script = (PACKAGE / "web" / "device" / "service-worker.js").read_bytes()
    version = _hash(listed.encode() + script)[:16]
    return f'const VERSION = "{version}", FILES = {listed};\n'.encode() + script


def _page() -> Files:
    """Return the page that `serve` has, joined to the engine on the device."""
    files = _read_all(PACKAGE / "web" / "static", "*.*")
    del files["worker.js"], files["js/engine/server.js"]
    files |= _under("device", _read_all(PACKAGE / "web" / "device", "*.js"))
    del files["device/service-worker.js"]
    engine = "js/engine/engine.js"
    files[engine] = _replaced(files[engine], '"./server.js"', '"../../device/engine.js"')
    # Asked for at once, the modules needn't be found one import after another.
    modules = [path for path in files if re.match(r"js/\w+/|device/(engine|inst|pict)", path)]
    preloads = "".join(f'<link rel="modulepreload" href="{path}">\n' for path in sorted(modules))
    page = _replaced(files["index.html"], "<title>", f"{_POLICY}<title>")
    files["index.html"] = _replaced(page, "</head>", f"{preloads}</head>")
    return files | {"diagram.css": STYLE.encode()}


def _models() -> Files:
    models = _read_all(PACKAGE / "vision" / "models", "*.*")
    return _under("models", models | {"index.json": json.dumps(sorted(models)).encode()})


def _onnx_runtime() -> Files:
    files = files_of("onnxruntime-web", "*/ort-wasm-simd-threaded.mjs", "*/*simd-threaded.wasm")
    return _under("onnxruntime", {Path(path).name: content for path, content in files.items()})


def _opencv() -> Files:
    """Return OpenCV.js as a module, with its WebAssembly taken out of the script's text."""
    [script] = files_of("@techstark/opencv-js", "dist/opencv.js").values()
    start = script.index(b"binaryDecode('\0asm") + len(b"binaryDecode('")
    [literal] = re.findall(rb"\A(?:[^'\\]++|\\.)++", script[start:])
    # The string has a character for each byte, and the escapes that Python has too.
    binary = literal.decode().encode("latin-1").decode("unicode_escape").encode("latin-1")
    script = script[:start] + script[start + len(literal) :]
    script = _replaced(script, "}(globalThis, function () {", "}(root, function () {")
    script = _replaced(script, "var Module = {};", ";")
    module = b"export default function (Module) {\nconst root = {};\n%s\nreturn root.cv;\n}\n"
    return {"opencv/opencv.js": module % script, "opencv/opencv.wasm": binary}


def _pdf_reader() -> Files:
    scripts = ("legacy/build/pdf.min.mjs", "legacy/build/pdf.worker.min.mjs")
    decoders = ("wasm/jbig2.wasm", "wasm/openjpeg.wasm", "wasm/qcms_bg.wasm")
    files = files_of("pdfjs-dist", *scripts, *decoders, "standard_fonts/*.pfb", "*.ttf")
    return {f"pdfjs/{path.removeprefix('legacy/build/')}": each for path, each in files.items()}


def _licences() -> Files:
    """Return one text with each runtime's licence, and those that its package carries."""
    parts = [(PACKAGE.parents[1] / "LICENSE").read_bytes()]
    for package, pin in PINS.items():
        parts.append(f"==== {package} {pin['version']}: {pin['licence']} ====".encode())
        parts += files_of(package, "*LICEN[CS]E*").values()
    return {"licences.txt": b"\n\n".join(parts)}


def _read_all(folder: Path, pattern: str) -> Files:
    return {p.relative_to(folder).as_posix(): p.read_bytes() for p in sorted(folder.rglob(pattern))}


def _under(folder: str, files: Files) -> Files:
    return {f"{folder}/{path}": content for path, content in files.items()}


def _replaced(content: bytes, old: str, new: str) -> bytes:
    if content.count(old.encode()) != 1:
        raise SystemExit(f"The build expects to find {old!r} exactly once.")
    return content.replace(old.encode(), new.encode())


def _hash(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def main() -> None:
    parser = argparse.ArgumentParser("scripts/build-app", description=__doc__)
    parser.add_argument("folder", type=Path, help="a new or empty one, or an earlier build")
    folder = parser.parse_args().folder
    is_free = not folder.exists() or (folder.is_dir() and not any(folder.iterdir()))
    if not is_free and not (folder / _MARKER).exists():
        parser.error(f"{folder} is not empty, and is no earlier build.")
    if not (shutil.which("node") and shutil.which("npm")):
        parser.error("this needs Node.js 18 or later, with npm.")
    files = site()
    if not is_free:  # Only what the earlier build wrote goes.
        for name in (folder / _MARKER).read_text("utf-8").splitlines():
            (folder / name).unlink(missing_ok=True)
    write_all(files | {_MARKER: "\n".join(files).encode()}, folder)
    print(f"Built {len(files)} files in {folder}. To try it: python -m http.server -d {folder}")


if __name__ == "__main__":
    main()
