"""A player's own pages, for signing up and for the seat, and the parts that their scripts ask for."""

import datetime
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from fastapi.responses import HTMLResponse
from msgspec import Struct
from starlette.exceptions import HTTPException

from ...api.backstage import Backstage
from ...domain.language import tr
from ..pages.seat import LobbyParts, lobby_parts, primer_part, record_part, rules_part
from .guards import answer, holder, player_in
from .live_pages import live_page
from .player_routes import seated_at
from .routes import Token, scheduler_of

router = APIRouter(include_in_schema=False)


class LobbyNews(Struct, frozen=True):
    now: datetime.datetime
    """The server's time, by which the page counts down."""
    version: str
    lobby: LobbyParts | None
    """None if the page has this version already."""


@router.get("/join")
async def join(request: Request) -> HTMLResponse:
    return await live_page(request, "join.html", ("screen.css", "join.css"), "join.js", None)


@router.get("/play")
async def seat(request: Request) -> HTMLResponse:
    styles = "screen.css", "table.css", "seat.css", "receipt.css"
    return await live_page(request, "seat.html", styles, "seat/main.js", None)


@router.get("/play/lobby")
async def lobby(request: Request, token: Token, tournament: str | None = None, version: str = "") -> Response:
    def work(club: Backstage) -> tuple[str, LobbyParts | None]:
        cup, name = _entry(club, token, tournament, shown=version.partition(":")[0])
        if (latest := f"{cup}:{club.head(cup)}") == version:
            return latest, None
        return latest, lobby_parts(club, cup, name, club.tournaments_of(token or ""))

    latest, parts = await scheduler_of(request).read(work)
    return answer(LobbyNews(datetime.datetime.now(datetime.UTC), latest, parts))


def _entry(club: Backstage, token: str | None, chosen: str | None, shown: str) -> tuple[str, str]:
    """Return the tournament to show, and the person's name in it.

    The one that is `shown` stays until another has a table for them, or its last result would never be seen.
    """
    if chosen:
        return chosen, player_in(club, token, chosen)
    here = holder(club, token, cup=shown) if shown else None
    # Most who ask are at a table, and for them the store's other tournaments need not be searched.
    if here and here[0] and club.table_of(*here):
        return here
    cup, name = holder(club, token) or ("", "")
    if not cup:
        raise HTTPException(403, tr("A director's token has no seat."))
    return here if here and not club.table_of(cup, name) else (cup, name)


@router.get("/play/matches/{cup}/{round}/{table}")
async def match(
    request: Request, cup: str, round: str, table: str, token: Token, slash: bool = False
) -> Response:
    """`slash` says that the page is at /play/, from where its links must first go up a folder."""
    address = f"{cup}/{round}/{table}"
    return await scheduler_of(request).costly(
        lambda club: answer(
            record_part(club, address, seated_at(club, token, address), "../" if slash else "./")
        )
    )


@router.get("/play/primer/{cup}")
async def primer(request: Request, cup: str, token: Token) -> Response:
    return answer(
        await scheduler_of(request).read(lambda club: primer_part(club, cup, player_in(club, token, cup)))
    )


@router.get("/play/rules/{cup}")
async def rules(request: Request, cup: str, word: Annotated[str, Query(max_length=60)]) -> Response:
    return answer(await scheduler_of(request).read(lambda club: rules_part(club, cup, word)))
