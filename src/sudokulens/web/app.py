"""Puts the routes, the page and the guard together."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse, Response
from starlette.exceptions import HTTPException

from sudokulens import __version__
from sudokulens.puzzle.errors import InputError
from sudokulens.puzzle.svg import STYLE
from sudokulens.web.guard import Access, Guard
from sudokulens.web.live import live_routes
from sudokulens.web.messages import Answer, Reply, refusal
from sudokulens.web.routes import board_routes, file_routes
from sudokulens.web.service import Service
from sudokulens.web.workers import Workers

_STATIC = Path(__file__).with_name("static")
# Not left to the system, since Windows can call a script text/plain, which no browser runs.
_TYPES = {
    ".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".jpg": "image/jpeg",
    ".png": "image/png", ".svg": "image/svg+xml", ".webmanifest": "application/manifest+json",
}  # fmt: skip
_REFUSALS: dict[int | str, dict[str, Any]] = {
    "4XX": {"model": Answer, "description": "`error` says what is wrong with the request."},
    503: {"model": Answer, "description": "The queue is full, or the work took too long."},
}


def make_app(
    access: Access, service: Service, workers: Workers, authority: bytes | None = None
) -> FastAPI:
    """Return the server's app. `authority` is a certificate that a phone may download."""
    # FastAPI's pages of documentation load scripts from another host.
    app = FastAPI(title="sudokulens", version=__version__, docs_url=None, redoc_url=None)
    app.add_middleware(Guard, access=access)
    for router in (board_routes(workers, service), file_routes(workers, service)):
        app.include_router(router, prefix="/api", responses=_REFUSALS)
    app.include_router(live_routes(workers, service), prefix="/api")
    for kind in (HTTPException, InputError, RequestValidationError):
        app.add_exception_handler(kind, _refuse)
    files = {f"/{p.relative_to(_STATIC).as_posix()}": p for p in _STATIC.rglob("*.*")}
    files["/"] = files.pop("/index.html")

    @app.get("/healthz")
    async def health() -> dict[str, str]:
        """Answers once the models are loaded."""
        return {"status": "ok"}

    @app.get("/app.json", include_in_schema=False)
    async def about() -> Reply:
        shell = [*files, "/diagram.css", "/app.json"]
        learns = service.profile is not None
        return Reply({"learns": learns, "certificate": bool(authority), "files": shell})

    @app.get("/diagram.css", include_in_schema=False)
    async def diagram_style() -> Response:
        return Response(STYLE, media_type="text/css")

    @app.get("/sudokulens.crt", include_in_schema=False)
    async def certificate() -> Response:
        if not authority:
            raise HTTPException(404, "This server has no certificate of its own.")
        return Response(authority, media_type="application/x-x509-ca-cert")

    async def static(request: Request) -> Response:
        path = files[request.scope["path"]]
        return FileResponse(path, media_type=_TYPES.get(path.suffix))

    for address in files:
        app.add_route(address, static, include_in_schema=False)
    return app


async def _refuse(_request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        reply = refusal(error.status_code, f"{error.detail.rstrip('.')}.")
        reply.headers.update(error.headers or {})
        return reply
    if isinstance(error, RequestValidationError):
        fault = error.errors()[0]
        field = ".".join(map(str, fault["loc"][1:])) if fault["type"] != "json_invalid" else ""
        return refusal(422, f"The request's {field[:40] or 'body'} is wrong: {fault['msg']}.")
    return refusal(422, str(error))
