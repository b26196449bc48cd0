"""The routes of a table: for the public, and with a token for a seat."""

import datetime
from collections.abc import Sequence
from contextlib import suppress

from fastapi import APIRouter, Request, Response
from starlette.exceptions import HTTPException

from ...api.backstage import Backstage
from ...domain.address import read_address
from ...domain.errors import Refused
from ...domain.language import tr
from ...projections.history.steps import Step
from ...projections.reports.seat import TableView
from ..pages.viewer import Replay, replay_data
from . import answers, bodies
from .description import described
from .feeds import EventStream, Source
from .guards import answer, file_answer, holder, player_in
from .move_route import MoveRoute
from .routes import LastEventId, Token, scheduler_of

router = APIRouter(prefix="/api", tags=["tables"])
TABLE = "/tables/{cup}/{round}/{table}"
JSON_LINES = "application/jsonl"


def _viewer(club: Backstage, token: str | None, address: str) -> str | None:
    """The token's person if they sit at this table. Anyone else is the public."""
    found = holder(club, token, needed=False, cup=read_address(address).cup)
    here = found and found[0] == read_address(address).cup and club.sits_at(address, found[1])
    return found[1] if found and here else None


def seated_at(club: Backstage, token: str | None, address: str) -> str:
    """Return the name of the token's person, who must sit at this table."""
    name = player_in(club, token, read_address(address).cup)
    if not club.sits_at(address, name):
        raise HTTPException(403, tr("That token's player does not sit at this table."))
    return name


def _needs_tending(view: TableView) -> bool:
    """Whether the table waits for its first deal, or for a time-out."""
    overdue = view.deadline is not None and view.deadline <= datetime.datetime.now(datetime.UTC)
    return overdue or (view.status == "waiting" and not view.paused)


@router.get("/me", openapi_extra=described(answers.Me | answers.Director, "holder"))
async def me(request: Request, token: Token, tournament: str | None = None) -> Response:
    """A player's table, seat and deadline, in `tournament` or else in the one that most needs them."""

    def work(club: Backstage) -> tuple[answers.Me | answers.Director, TableView | None]:
        cup, name = (
            (tournament, player_in(club, token, tournament))
            if tournament
            else holder(club, token) or ("", "")
        )
        if not cup:
            return answers.Director(director=True), None
        table = club.table_of(cup, name)
        view = club.view(table, name, tend=False) if table else None
        return answers.Me(
            tournament=cup,
            name=name,
            status=club.state(cup),
            to_move=view.to_move if view else None,
            table=table,
            address=table,
            seat=view.seat if view else None,
            deadline=view.deadline if view else None,
            title=club.title(cup),
            language=club.language(cup),
            standing=club.whereabouts(cup, name),
            tournaments=club.tournaments_of(token or ""),
        ), view

    scheduler = scheduler_of(request)
    found, view = await scheduler.read(work)
    if view and _needs_tending(view):
        await scheduler.tend(view.address)
        found, _ = await scheduler.read(work)
    return answer(found)


@router.get(TABLE, openapi_extra=described(TableView, "viewer"))
async def table_view(request: Request, cup: str, round: str, table: str, token: Token) -> Response:
    """The public view, or a seat's, with `legal`, `default`, `to_move` and `n`."""
    address, scheduler = f"{cup}/{round}/{table}", scheduler_of(request)

    def work(club: Backstage) -> TableView:
        name = _viewer(club, token, address)
        view = club.view(address, name, tend=False)
        # The table may have ended just after its tournament was read, and the payments come from that.
        return club.view(address, name, tend=False) if view.status == "finished" else view

    if _needs_tending(view := await scheduler.read(work)):
        await scheduler.tend(address)
        view = await scheduler.read(work)
    return answer(view)


async def move(
    request: Request, cup: str, round: str, table: str, token: Token, body: bodies.Move
) -> Response:
    """Make a move. Sent again, it adds nothing. A stale `n` gets 409, and an illegal move 422."""
    address, scheduler = f"{cup}/{round}/{table}", scheduler_of(request)

    def work(club: Backstage) -> TableView:
        name = seated_at(club, token, address)
        if body.stir:
            # Entropy that comes too late must not cost the player their move.
            with suppress(Refused):
                club.entropy(address, name, body.stir.entropy, body.stir.commitment)
        return club.move(address, name, body.move, n=body.n)

    view = await scheduler.move(work, token)
    scheduler.wake(view.address)
    return answer(view)


router.add_api_route(
    TABLE + "/moves",
    move,
    methods=["POST"],
    openapi_extra=described(TableView, "seat"),
    route_class_override=MoveRoute,
)


@router.get(TABLE + "/hint", openapi_extra=described(answers.Hint, "seat"))
async def hint(request: Request, cup: str, round: str, table: str, token: Token) -> Response:
    """The move that the `basic` bot would make, while the view says `may_hint` (TN-77)."""
    address = f"{cup}/{round}/{table}"
    return answer(
        await scheduler_of(request).read(
            lambda club: answers.Hint(*club.hinted_control(address, seated_at(club, token, address)))
        )
    )


@router.post(TABLE + "/entropy", openapi_extra=described(TableView, "seat"))
async def entropy(
    request: Request, cup: str, round: str, table: str, token: Token, body: bodies.Entropy
) -> Response:
    """Mix a seat's own text into the next shuffle, whose commitment the view already shows."""
    address = f"{cup}/{round}/{table}"

    def work(club: Backstage) -> object:
        club.entropy(address, name := seated_at(club, token, address), body.entropy, body.commitment)
        return club.view(address, name, tend=False)

    return answer(await scheduler_of(request).write(work))


@router.get(TABLE + "/proof", openapi_extra=described(str, "seat", file=JSON_LINES))
async def proof(request: Request, cup: str, round: str, table: str, token: Token) -> Response:
    """The proof of a finished table, for those who sat at it. It shows every card, folded ones too."""
    address = f"{cup}/{round}/{table}"
    return await scheduler_of(request).costly(
        lambda club: file_answer(club.own_proof(address, seated_at(club, token, address)), JSON_LINES)
    )


@router.post(TABLE + "/disputes", openapi_extra=described(answers.Complained, "seat"))
async def dispute(
    request: Request, cup: str, round: str, table: str, token: Token, body: bodies.Complaint
) -> Response:
    """A seat's complaint about a finished hand, or about the table."""
    address = f"{cup}/{round}/{table}"

    def work(club: Backstage) -> answers.Complained:
        name = seated_at(club, token, address)
        with club.acting_as(name):
            receipt = club.dispute(address + (f"/h{body.hand}" if body.hand else ""), name, body.reason)
        return answers.Complained(receipt.dispute, receipt.address)

    return answer(await scheduler_of(request).write(work))


@router.post(TABLE + "/resign", openapi_extra=described(TableView, "seat"))
async def resign(request: Request, cup: str, round: str, table: str, token: Token) -> Response:
    """Give up this match, and stay in the tournament (TN-73)."""
    address = f"{cup}/{round}/{table}"

    def work(club: Backstage) -> TableView:
        with club.acting_as(name := seated_at(club, token, address)):
            club.resign(address, name)
        return club.view(address, name, tend=False)

    return answer(await scheduler_of(request).write(work))


@router.get(TABLE + "/events", openapi_extra=described(Step, "viewer", streams=True))
async def table_events(
    request: Request, cup: str, round: str, table: str, token: Token, last_event_id: LastEventId = 0
) -> Response:
    """Server-sent events: all that this viewer may see at the table."""

    def find(club: Backstage) -> Source:
        stream = club.view(f"{cup}/{round}/{table}", tend=False).address
        address = stream if "." in stream else f"{stream}.1"
        name = _viewer(club, token, address)

        def fetch(club: Backstage, after: int) -> tuple[Sequence[Step], bool]:
            steps = club.news(address, name, max(after - 1, 0))
            ended = bool(steps) and steps[-1].type in ("table-finished", "table-struck")
            return [step for step in steps if step.n > after], ended

        return Source(stream, fetch, name, lambda club, token: _viewer(club, token, address))

    return EventStream(find, last_event_id, token)


@router.get("/replays/{address:path}", openapi_extra=described(Replay, "viewer"))
async def replay(request: Request, address: str, token: Token) -> Response:
    """What the replay viewer draws of a table or a hand, as this viewer saw it."""
    return await scheduler_of(request).costly(
        lambda club: answer(replay_data(club, address, _viewer(club, token, address), None, public=True))
    )
