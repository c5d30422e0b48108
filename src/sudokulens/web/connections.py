"""Closes connections whose request never finishes arriving, which uvicorn would hold for ever."""

from __future__ import annotations

import asyncio
from typing import TYPE_CHECKING

from uvicorn.protocols.http.h11_impl import H11Protocol

if TYPE_CHECKING:
    import h11


class TimedConnection(H11Protocol):
    """uvicorn's HTTP protocol, with a deadline for each request's headers and body.

    A request starts with `longest_pause` seconds in hand. The bytes that arrive earn time back, up
    to that much again. So a steady upload may take as long as it needs, while one that stops or
    only trickles runs out. Middleware can't do this, since it sees no request before its headers
    are whole, and none of the body that follows a refusal.
    """

    longest_pause: float = 30  # in seconds
    slowest_rate: float = 500  # in bytes a second
    _request_due: float  # on the event loop's clock
    _request_timer: asyncio.TimerHandle

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._restart_clock()
        self._check_clock()

    def data_received(self, data: bytes) -> None:
        earned = self._request_due + len(data) / self.slowest_rate
        self._request_due = min(earned, self.loop.time() + self.longest_pause)
        super().data_received(data)

    def on_response_complete(self) -> None:
        self._restart_clock()
        super().on_response_complete()

    def handle_websocket_upgrade(self, event: h11.Request) -> None:
        self._request_timer.cancel()  # The live view has a limit of its own.
        super().handle_websocket_upgrade(event)

    def connection_lost(self, exc: Exception | None) -> None:
        self._request_timer.cancel()
        super().connection_lost(exc)

    def _restart_clock(self) -> None:
        self._request_due = self.loop.time() + self.longest_pause

    def _check_clock(self) -> None:
        request = self.cycle
        is_being_answered = request and not request.more_body and not request.response_complete
        if is_being_answered:
            self._restart_clock()
        if self.loop.time() >= self._request_due:
            self.transport.close()
        else:
            self._request_timer = self.loop.call_at(self._request_due, self._check_clock)
