"""The WebSocket of the live view: frames in, and where to draw out."""

from __future__ import annotations

import asyncio
import json
import logging
from contextlib import suppress
from functools import partial

from fastapi import APIRouter, WebSocket, WebSocketDisconnect
from starlette.exceptions import HTTPException

from sudokulens.api.reading import Reader
from sudokulens.api.tracking import MODES, Mode, Tracker
from sudokulens.puzzle.errors import InputError
from sudokulens.vision.sources.picture import open_colour
from sudokulens.web.messages import placed
from sudokulens.web.pictures import Readers
from sudokulens.web.workers import Busy, Workers

LARGEST_FRAME = 4_000_000  # in bytes, and in pixels
# A message must be taken in whole to be refused in words. Past this size, the socket is closed.
LARGEST_MESSAGE = 4 * LARGEST_FRAME
_MOST_VIEWERS = 4
_LONGEST_SILENCE = 30  # in seconds
_TRY_LATER = 1013
_TOO_LARGE = f"The frame is larger than the limit of {LARGEST_FRAME // 10**6} MB."
_NO_MODE = f"A text message must be one of: {', '.join(MODES)}. Send a picture as a binary message."
_FAILED = "That frame couldn't be read, through a fault in sudokulens."

_log = logging.getLogger(__name__)


def live_routes(workers: Workers, readers: Readers) -> APIRouter:
    router, places = APIRouter(), asyncio.Semaphore(_MOST_VIEWERS)

    @router.websocket("/live")
    async def live(socket: WebSocket) -> None:
        await socket.accept()
        if places.locked():
            return await socket.close(_TRY_LATER, "Too many people are using the live view.")
        async with places:
            await _Viewer(socket, workers, readers.current).serve()
        return None

    return router


class _Viewer:
    """One socket. It listens and answers at once, so that stale frames can be passed over."""

    def __init__(self, socket: WebSocket, workers: Workers, reader: Reader) -> None:
        self._socket, self._workers, self._reader = socket, workers, reader
        self._tracker = Tracker(reader=reader)
        self._mode: Mode = self._tracker.mode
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
            elif message.get("text") in MODES:
                self._mode = message["text"]
            else:
                await self._socket.send_text(_reply(None, error=_NO_MODE))

    async def _answer(self) -> None:
        with suppress(WebSocketDisconnect):
            while True:
                number, frame = await self._newest.get()
                await self._socket.send_text(await self._reply_to(number, frame))

    async def _reply_to(self, number: int, frame: bytes) -> str:
        """Return the JSON that answers a frame, with an `error` if anything at all goes wrong."""
        if len(frame) > LARGEST_FRAME:
            return _reply(number, error=_TOO_LARGE)
        self._tracker.mode = self._mode
        try:
            return await self._workers.do(partial(_track, self._tracker, number, frame))
        except InputError as error:
            return _reply(number, error=str(error))
        except Busy as error:
            return _reply(number, error=error.detail)
        except HTTPException as error:
            sentence = error.detail
        except Exception:
            _log.exception("Frame %d of a live view failed.", number)
            sentence = _FAILED
        # The tracker was left half updated, or is still in the hands of a thread that overran.
        self._tracker = Tracker(reader=self._reader)
        return _reply(number, error=sentence)


def _track(tracker: Tracker, number: int, frame: bytes) -> str:
    tracked = tracker.track(open_colour(frame, LARGEST_FRAME))
    return _reply(number, grids=list(map(placed, tracked.grids)), message=tracked.message)


def _reply(number: int | None, **fields: object) -> str:
    reply = {"frame": number, "error": None, "grids": [], "message": None} | fields
    return json.dumps(reply, allow_nan=False, separators=(",", ":"))  # Browsers can't parse NaN.
