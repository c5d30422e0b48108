"""Decides who is answered, before anything of a request's body is read."""

from __future__ import annotations

import secrets
import time
from collections import OrderedDict
from contextlib import suppress
from dataclasses import dataclass
from ipaddress import IPv6Address

from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import HTTPConnection
from starlette.responses import HTMLResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from sudokulens.web.messages import refusal

LARGEST_UPLOAD, _LARGEST_BOARD = 50_000_000, 100_000  # in bytes
LOOPBACK = ("localhost", "127.0.0.1", "[::1]")
_COOKIE = "sudokulens"
_BURST, _CALLS_A_SECOND, _CLIENTS_REMEMBERED = 60, 1, 10_000
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' blob:; frame-ancestors 'none'; base-uri 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-cache",
}

_NO_TOKEN = "Open the link or scan the code that the terminal shows."
_NO_TOKEN_PAGE = f"""<!DOCTYPE html><html lang="en"><meta charset="utf-8"><title>sudokulens</title>
<meta name="viewport" content="width=device-width"><meta name="color-scheme" content="light dark">
<h1>This server needs its key</h1>
<p>{_NO_TOKEN} That is on the computer that runs <code>sudokulens serve --lan</code>.</p>
<p>Your games are still kept in this browser.</p></html>"""


@dataclass(frozen=True)
class Access:
    """A public server answers under any name, stores nothing, and limits each client's rate."""

    hosts: tuple[str, ...] = LOOPBACK
    token: str | None = None
    is_public: bool = False


class Guard:
    def __init__(self, app: ASGIApp, access: Access) -> None:
        self._app, self._access = app, access
        self._full_at: OrderedDict[str, float] = OrderedDict()  # when a client's burst is whole

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)

        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        request = HTTPConnection(scope)
        if response := self._stopped(request):
            reply = response if scope["type"] == "http" else WebSocketClose(1008)
            return await reply(scope, receive, with_headers)
        return await self._app(scope, _limited(receive, request), with_headers)

    def _stopped(self, request: HTTPConnection) -> Response | None:
        """Return the refusal or redirect that answers in the app's place, or None."""
        access, headers, host = (
            self._access,
            request.headers,
            request.headers.get("host", "").lower(),
        )
        name = host if host.endswith("]") or ":" not in host else host.rpartition(":")[0]
        if not access.is_public and name not in access.hosts:
            return refusal(403, "This server doesn't answer under that name.")
        if "origin" in headers and headers["origin"].lower().partition("://")[2] != host:
            return refusal(403, "This server doesn't answer other sites' pages.")
        if access.token and request.scope["path"] != "/healthz":
            if _is_token(request.query_params.get("token"), access.token) and _is_home(request):
                return _signed_in(access.token)
            offered = headers.get("authorization", "").removeprefix("Bearer ")
            if not any(_is_token(t, access.token) for t in (offered, request.cookies.get(_COOKIE))):
                is_browser = "text/html" in headers.get("accept", "")
                return HTMLResponse(_NO_TOKEN_PAGE, 401) if is_browser else refusal(401, _NO_TOKEN)
        stated = headers.get("content-length", "")
        if stated.isdecimal() and int(stated) > _limit(request):
            return refusal(413, _too_large(request))
        is_work = request.scope.get("method") not in ("GET", "HEAD")
        if access.is_public and is_work and not self._may_call(request):
            return refusal(429, "That was too many requests. Wait a moment.")
        return None

    def _may_call(self, request: HTTPConnection) -> bool:
        client, now = request.client.host if request.client else "", time.monotonic()
        with suppress(ValueError):  # One household has a whole /64.
            address = IPv6Address(client)
            client = str(address.ipv4_mapped or int(address) >> 64)
        full_at = max(now, self._full_at.pop(client, now))
        is_allowed = (full_at - now) * _CALLS_A_SECOND <= _BURST - 1
        self._full_at[client] = full_at + is_allowed / _CALLS_A_SECOND
        if len(self._full_at) > _CLIENTS_REMEMBERED:
            self._full_at.popitem(last=False)
        return is_allowed


def _is_token(offered: str | None, token: str) -> bool:
    return secrets.compare_digest((offered or "").encode(errors="replace"), token.encode())


def _is_home(request: HTTPConnection) -> bool:
    return bool(request.scope["path"] == "/" and request.scope.get("method") == "GET")


def _signed_in(token: str) -> Response:
    """Return a redirect that moves the token from the address bar into a cookie."""
    response = RedirectResponse("/", 303)
    response.set_cookie(_COOKIE, token, 365 * 86_400, secure=True, httponly=True)
    return response


def _limit(request: HTTPConnection) -> int:
    is_upload = request.headers.get("content-type", "").lower().startswith("multipart/")
    return LARGEST_UPLOAD * is_upload + _LARGEST_BOARD


def _too_large(request: HTTPConnection) -> str:
    if _limit(request) > LARGEST_UPLOAD:
        return f"The file is larger than the limit of {LARGEST_UPLOAD // 10**6} MB."
    return "That is far too long for a board. Send a picture as the multipart field `file`."


def _limited(receive: Receive, request: HTTPConnection) -> Receive:
    """Return a `receive` that refuses a body past the limit, though it stated no length."""
    left = _limit(request)

    async def counted() -> Message:
        nonlocal left
        message = await receive()
        left -= len(message.get("body", b""))
        if left < 0:
            raise HTTPException(413, _too_large(request))
        return message

    return counted
