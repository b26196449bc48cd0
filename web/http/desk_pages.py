"""The director's page: its empty shell, and the screens and printouts that it asks for with its token."""

import datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from fastapi import APIRouter, Request, Response
from fastapi.responses import FileResponse, HTMLResponse
from starlette.background import BackgroundTask
from starlette.exceptions import HTTPException

from ...api.backstage import Backstage
from ...api.flags import errors_reworded
from ...domain.address import read_address
from ..pages.desk import screens
from ..pages.desk.asked import NO_EVENT, Asked
from ..pages.desk.mattered import Mattered, did_it_matter
from ..pages.desk.plain_words import in_plain_words
from .guards import answer, require_director
from .inputs import read_body
from .live_pages import PAGE_HEADERS
from .public_url import phones_can_reach, url_for_phones, way_to_root
from .routes import Token, scheduler_of

router = APIRouter(include_in_schema=False)
_HEADERS = {"Cache-Control": "no-store", "Content-Security-Policy": "default-src 'none'"}


@router.get("/desk")
@router.get("/desk/{cup}")
@router.get("/desk/{cup}/{name}")
async def shell(request: Request) -> HTMLResponse:
    return HTMLResponse(screens.shell(way_to_root(request)), headers=PAGE_HEADERS)


async def _asked(request: Request, token: str | None) -> Asked:
    director = await scheduler_of(request).read(lambda club: require_director(club, token))
    cup = request.path_params.get("cup", NO_EVENT)
    given: dict[str, Any] = dict(request.query_params)
    if request.method == "POST":
        given |= await read_body(request)
    return Asked(
        cup="" if cup == NO_EVENT else read_address(cup).cup,
        given=given,
        director=director,
        root=way_to_root(request),
        url=url_for_phones(request),
        hall_is_in=phones_can_reach(request),
    )


@router.api_route("/desk-part/{cup}/{name}", methods=["GET", "POST"])
async def part(request: Request, name: str, token: Token) -> Response:
    """A screen or a dialog, or nothing if the log is still where the page says that it last drew it."""
    scheduler, asked = scheduler_of(request), await _asked(request, token)
    if not (screen := screens.find(name, asked.cup)):
        raise HTTPException(404, "The desk has no such screen.")
    # Taken before the drawing, so that an event which comes between them is drawn the next time.
    headers = _HEADERS | {"X-Position": str(await scheduler.read(Backstage.position))}
    if request.headers.get("x-position") == headers["X-Position"]:
        return Response(status_code=204, headers=headers)

    def draw(club: Backstage) -> str:
        with club.acting_as(asked.director), errors_reworded(in_plain_words):
            return screens.drawn(club, screen, asked)

    return HTMLResponse(await (scheduler.costly if screen.costly else scheduler.read)(draw), headers=headers)


@router.api_route("/desk-paper/{cup}/{name}", methods=["GET", "POST"])
async def paper(request: Request, name: str, token: Token) -> Response:
    """A whole page, for a window of its own."""
    asked = await _asked(request, token)
    if name not in screens.PAPERS:
        raise HTTPException(404, "The desk has no such printout.")

    def draw(club: Backstage) -> str:
        with errors_reworded(in_plain_words):
            return screens.PAPERS[name](club, asked)

    return HTMLResponse(await scheduler_of(request).costly(draw), headers=_HEADERS)


@router.get("/desk-analysis/{cup}/dispute")
async def analysis(request: Request, token: Token) -> Response:
    """Whether what is disputed mattered."""
    asked = await _asked(request, token)

    def work_out(club: Backstage) -> Mattered:
        # The token may have been revoked during the wait.
        require_director(club, token)
        with errors_reworded(in_plain_words):
            return did_it_matter(club, asked)

    return answer(await scheduler_of(request).analyse(work_out, request))


@router.get("/desk-backup")
async def backup(request: Request, token: Token) -> Response:
    """The whole store, as a SQLite file."""
    await _asked(request, token)
    # If the download is broken off, the folder goes when this object does.
    folder = TemporaryDirectory(prefix="croupier-")
    file = Path(folder.name, f"croupier-{datetime.datetime.now().astimezone():%Y-%m-%d-%H%M}.db")
    await scheduler_of(request).costly(lambda club: club.backup(file))
    return FileResponse(file, headers=_HEADERS, filename=file.name, background=BackgroundTask(folder.cleanup))
