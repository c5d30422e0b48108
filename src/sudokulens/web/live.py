"""The WebSocket of the live view: frames in, and where to draw out."""

from __future__ import annotations

import asyncio
import logging
from contextlib import suppress
from functools import partial

from fastapi import APIRouter, WebSocket, WebSocketDisconnect
from starlette.exceptions import HTTPException

from sudokulens.api.records import record, to_json
from sudokulens.puzzle.errors import InputError
from sudokulens.web.service import LIVE_MODES, LiveView, Service
from sudokulens.web.workers import Busy, Workers

LARGEST_FRAME = 4_000_000  # in bytes
# A message must be taken in whole to be refused in words. Past this size, the socket is closed.
LARGEST_MESSAGE = 4 * LARGEST_FRAME
_MOST_VIEWERS = 4
_LONGEST_SILENCE = 30  # in seconds
_TRY_LATER = 1013
_TOO_LARGE = f"The frame is larger than the limit of {LARGEST_FRAME // 10**6} MB."
_NO_MODE = (
    f"A text message must be one of: {', '.join(LIVE_MODES)}. Send a picture as a binary message."
)
_FAILED = "That frame couldn't be read, through a fault in sudokulens."

_log = logging.getLogger(__name__)


def live_routes(workers: Workers, service: Service) -> APIRouter:
    router, places = APIRouter(), asyncio.Semaphore(_MOST_VIEWERS)

    @router.websocket("/live")
    async def live(socket: WebSocket) -> None:
        await socket.accept()
        if places.locked():
            return await socket.close(_TRY_LATER, "Too many people are using the live view.")
        async with places:
            await _LiveSocket(socket, workers, service).serve()
        return None

    return router


class _LiveSocket:
    """One socket. It listens and answers at once, so that stale frames can be passed over."""

    def __init__(self, socket: WebSocket, workers: Workers, service: Service) -> None:
        self._socket, self._workers, self._service = socket, workers, service
        self._view = service.live_view()
        self._mode = "solve"
        self._newest: asyncio.Queue[tuple[int, bytes]] = asyncio.Queue(1)

    async def serve(self) -> None:
        answering = asyncio.create_task(self._answer())
        with suppress(WebSocketDisconnect):
            try:
                await self._listen()
            except TimeoutError:
                answering.cancel()  # Nothing may be sent after the close.
                await self._socket.close(reason="No frame came for a while.")
            finally:
                answering.cancel()

    async def _listen(self) -> None:
        """A binary message is a frame, and a text one names a mode."""
        number = 0
        while True:
            message = await asyncio.wait_for(self._socket.receive(), _LONGEST_SILENCE)
            if message["type"] == "websocket.disconnect":
                return
            if (frame := message.get("bytes")) is not None:
                if self._newest.full():
                    self._newest.get_nowait()
                self._newest.put_nowait((number, frame))
                number += 1
            elif message.get("text") in LIVE_MODES:
                self._mode = message["text"]
            else:
                await self._socket.send_text(_refusal(None, _NO_MODE))

    async def _answer(self) -> None:
        with suppress(WebSocketDisconnect):
            while True:
                number, frame = await self._newest.get()
                await self._socket.send_text(await self._reply_to(number, frame))

    async def _reply_to(self, number: int, frame: bytes) -> str:
        """Return the JSON that answers a frame, with an `error` if anything at all goes wrong."""
        if len(frame) > LARGEST_FRAME:
            return _refusal(number, _TOO_LARGE)
        try:
            return await self._workers.do(partial(_track, self._view, frame, number, self._mode))
        except InputError as error:
            return _refusal(number, str(error))
        except Busy as error:
            return _refusal(number, error.detail)
        except HTTPException as error:
            sentence = error.detail
        except Exception:
            _log.exception("Frame %d of a live view failed.", number)
            sentence = _FAILED
        # The tracker was left half updated, or is still in the hands of a thread that overran.
        self._view = self._service.live_view()
        return _refusal(number, sentence)


def _track(view: LiveView, frame: bytes, number: int, mode: str) -> str:
    return to_json(view.track(frame, number, mode), compact=True)


def _refusal(number: int | None, error: str) -> str:
    return to_json(record(None, place={"frame": number}, error=error, message=None), compact=True)
