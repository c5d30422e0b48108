"""Builds the static app and serves it as a plain file server does, for benchmarks and tests."""

from __future__ import annotations

import subprocess
import threading
from collections.abc import Callable
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any, Self

ROOT = Path(__file__).parent.parent
SUBFOLDER = "/some/folder/"


def build_app(folder: Path) -> Path:
    subprocess.run([ROOT / "scripts" / "build-app", folder], check=True, stdout=subprocess.DEVNULL)
    return folder


class FileServer(ThreadingHTTPServer):
    """Serves a folder under `link`, with no special headers, while in its `with` block.

    `replaced` maps paths to other content, and those in `cut_off` end half way. `asked` lists the
    paths that were fetched, and `on_post` is given what a page posts.
    """

    def __init__(self, folder: Path) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.folder, self.link = folder, f"http://127.0.0.1:{self.server_port}{SUBFOLDER}"
        self.replaced: dict[str, bytes] = {}
        self.cut_off: set[str] = set()
        self.asked: list[str] = []
        self.on_post: Callable[[bytes], None] = lambda _: None

    def __enter__(self) -> Self:
        threading.Thread(target=self.serve_forever, daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    def stop(self) -> None:
        self.shutdown()
        self.server_close()

    def handle_error(self, *_: object) -> None:
        """A browser may hang up at any time."""


class _Handler(SimpleHTTPRequestHandler):
    server: FileServer

    def do_GET(self) -> None:
        path = self.path.partition("?")[0].removeprefix(SUBFOLDER) or "index.html"
        self.server.asked.append(path)
        file, content = self.server.folder / path, self.server.replaced.get(path)
        if content is None and (path.startswith("/") or ".." in path or not file.is_file()):
            self.send_error(404)
            return
        content = file.read_bytes() if content is None else content
        self.send_response(200)
        self.send_header("Content-Type", self.guess_type(path))
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        self.wfile.write(content[: len(content) // 2] if path in self.server.cut_off else content)

    def do_POST(self) -> None:
        self.server.on_post(self.rfile.read(int(self.headers["Content-Length"])))
        self.send_response(204)
        self.end_headers()

    def log_message(self, *_: Any) -> None:  # noqa: ANN401
        pass
