"""The WebSocket of the live view: frames in, and where to draw out."""

from __future__ import annotations

import asyncio
from contextlib import suppress
from functools import partial
from typing import Any

from fastapi import APIRouter, WebSocket, WebSocketDisconnect
from starlette.exceptions import HTTPException

from sudokulens.api.tracking import MODES, Tracker
from sudokulens.puzzle.errors import InputError
from sudokulens.vision.picture import open_colour
from sudokulens.web.messages import placed
from sudokulens.web.pictures import Readers
from sudokulens.web.workers import Workers

LARGEST_FRAME = 4_000_000  # in bytes, and in pixels
_MOST_VIEWERS = 4
_LONGEST_SILENCE = 30  # in seconds
_TRY_LATER = 1013


def live_routes(workers: Workers, readers: Readers) -> APIRouter:
    router, places = APIRouter(), asyncio.Semaphore(_MOST_VIEWERS)

    @router.websocket("/live")
    async def live(socket: WebSocket) -> None:
        await socket.accept()
        if places.locked():
            return await socket.close(_TRY_LATER, "Too many people are using the live view.")
        async with places:
            await _Viewer(socket, workers, Tracker(reader=readers.current)).serve()
        return None

    return router


class _Viewer:
    def __init__(self, socket: WebSocket, workers: Workers, tracker: Tracker) -> None:
        self._socket, self._workers, self._tracker = socket, workers, tracker
        self._newest: asyncio.Queue[tuple[int, bytes]] = asyncio.Queue(1)

    async def serve(self) -> None:
        answering = asyncio.create_task(self._answer())
        try:
            await self._listen()
        except TimeoutError:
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
                self._tracker.mode = message["text"]

    async def _answer(self) -> None:
        with suppress(WebSocketDisconnect):
            while True:
                number, frame = await self._newest.get()
                reply: dict[str, Any] = {
                    "frame": number,
                    "error": None,
                    "grids": [],
                    "message": None,
                }
                try:
                    reply |= await self._workers.do(partial(self._tracked, frame))
                except (InputError, HTTPException) as error:
                    reply["error"] = getattr(error, "detail", str(error))
                await self._socket.send_json(reply)

    def _tracked(self, frame: bytes) -> dict[str, Any]:
        tracked = self._tracker.track(open_colour(frame, LARGEST_FRAME))
        return {"grids": list(map(placed, tracked.grids)), "message": tracked.message}
