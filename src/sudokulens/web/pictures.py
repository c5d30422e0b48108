"""The routes that take a file."""

import io
import json
from dataclasses import asdict
from typing import Annotated

from fastapi import APIRouter, Form, UploadFile
from fastapi.responses import Response
from PIL import Image
from starlette.exceptions import HTTPException

from sudokulens.api.profiles import Profile
from sudokulens.api.reading import Reader
from sudokulens.learning.store import Taught
from sudokulens.puzzle.errors import InputError
from sudokulens.puzzle.formats.streams import is_text
from sudokulens.vision.sources.pages import has_pages, open_document
from sudokulens.vision.sources.picture import is_pdf, open_colour
from sudokulens.web.messages import Answer, Reply, answer, placed
from sudokulens.web.workers import Workers

_MOST_PIXELS, _LONGEST_TEXT = 64_000_000, 20_000
_SHOWN_SIDE = 2400

Page = Annotated[int, Form(ge=1, description="Of a PDF or TIFF.")]
Corners = Annotated[
    str, Form(description="Where the grid is, if it isn't found: [[x, y], ...] around it.")
]


class Readers:
    """The reader of the moment, which a lesson replaces. Without a profile, nothing is learnt."""

    def __init__(self, profile: str | None, reader: Reader) -> None:
        self.profile, self.current = profile, reader

    def renew(self) -> None:
        self.current = self.current.with_profile(self.profile)


def picture_routes(workers: Workers, readers: Readers) -> APIRouter:
    router = APIRouter()

    @router.post("/read", response_model=Answer)
    async def read(file: UploadFile, page: Page = 1, corners: Corners = "") -> Reply:
        """The grids of a picture, of one page of a PDF or TIFF, or of a short text."""

        def work() -> Reply:
            content = file.file.read()
            if not is_pdf(content) and is_text(content):
                if len(content) > _LONGEST_TEXT:
                    raise InputError("That is no picture, and too long a text for one puzzle.")
                return answer(file.filename, list(map(placed, readers.current.read(content))))
            image, pages = _opened(content, page)
            grids = list(map(placed, readers.current.read(image, corners=_parsed(corners))))
            return answer(file.filename, grids, **({"page": page, "pages": pages} if pages else {}))

        return await workers.do(work)

    @router.post(
        "/picture", response_class=Response, responses={200: {"content": {"image/jpeg": {}}}}
    )
    async def picture(file: UploadFile, page: Page = 1) -> Response:
        """As a JPEG, for a browser that can't show it. `X-Pages` counts a PDF's or TIFF's."""

        def work() -> Response:
            (image, pages), encoded = _opened(file.file.read(), page), io.BytesIO()
            image.thumbnail((_SHOWN_SIDE, _SHOWN_SIDE))
            image.save(encoded, "JPEG", quality=92, subsampling=0)
            return Response(encoded.getvalue(), 200, {"X-Pages": str(pages)}, "image/jpeg")

        return await workers.do(work)

    @router.post("/learn", response_model=Taught)
    async def learn(
        file: UploadFile,
        fix: Annotated[list[str], Form(description="Such as r2c4=7e.")],
        grid: Annotated[int | None, Form(ge=1)] = None,
        page: Page = 1,
        corners: Corners = "",
    ) -> Reply:
        """Stores these cells of the picture as a lesson. Not on a public server."""
        if (profile := readers.profile) is None:
            raise HTTPException(403, "This server doesn't learn.")

        def work() -> Reply:
            image, _ = _opened(file.file.read(), page)
            taught = Profile(profile).learn(image, fix=fix, grid=grid, corners=_parsed(corners))
            readers.renew()
            return Reply(asdict(taught))

        return await workers.do(work)

    return router


def _opened(content: bytes, page: int) -> tuple[Image.Image, int]:
    """The picture, and the count of pages if it is a page of a PDF or TIFF."""
    if not has_pages(content):
        return open_colour(content, _MOST_PIXELS), 0
    with open_document(content, _MOST_PIXELS) as document:
        return document.render(document.pages(page)[0]), document.page_count


def _parsed(corners: str) -> list[list[float]] | None:
    try:
        return json.loads(corners[:400]) if corners else None
    except ValueError:
        raise InputError("The corners must be JSON, such as [[0, 0], [9, 0], ...].") from None
