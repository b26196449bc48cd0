"""The routes of a tournament: a few to read, for anyone, and the whole desk, with a director's token."""

from collections.abc import Iterator
from typing import Annotated, Any

from fastapi import Request, Response
from msgspec import Meta

from ...api.backstage import Backstage
from ...api.club import Club
from ...api.online import sign_up_link
from ...api.playing import personal_link
from ...api.score_reports import card_link
from ...domain.address import read_address
from ...domain.errors import BadInput
from ...projections import shapes
from ...projections.history.auditing import AnyAudit
from ...projections.history.steps import Step
from ...projections.reports.comparisons import Comparison, Crosstable
from ...projections.reports.public import public_standings, public_status
from ...tournaments.analysis.solver import SECONDS
from ...tournaments.imports.scores import read_scores
from ...tournaments.settings import KEYS
from . import answers, reneges
from .analyst import MOST_SECONDS
from .command_route import CUP, BuiltInBot, Route, address_key, router_for
from .description import described
from .feeds import EventStream, Source
from .inputs import REQUIRED
from .routes import LastEventId

Written = Annotated[dict[str, str], Meta(description="The scores by name, as text: 30/5/30, 1,250 or bust.")]
Seconds = Annotated[float, Meta(gt=0, le=MOST_SECONDS)]
MOST_BOTS = 1000
ABOUT_A_FILE = ("column", "sheet")


def _list(club: Backstage) -> list[shapes.TournamentRow]:
    return club.list(leave_out=[*club.damaged()])


def _new(club: Backstage, name: str, **given: Any) -> shapes.Receipt:
    return club.new(name, **given)


def _set(club: Backstage, cup: str, settings: dict[str, Any]) -> shapes.Receipt:
    return club.set(cup, settings)


def _enter(club: Backstage, cup: str, name: str | None = None, **given: Any) -> shapes.Entries:
    return club.enter(cup, *filter(None, [name]), *given.pop("names", ()), **given)


def _result(club: Backstage, written: dict[str, str] | None = None, **given: Any) -> shapes.Decided:
    if written and given.get("scores"):
        raise BadInput("Give scores or written, not both.")
    if written:
        given["scores"] = read_scores(written, given.get("stacks", False))
    return club.result(**given)


def _token(
    club: Backstage, cup: str, name: str, url: str, revoke: bool = False
) -> answers.NewToken | answers.Revoked:
    if made := club.token(cup, name, revoke=revoke):
        return answers.NewToken(made, personal_link(url, made))
    return answers.Revoked(revoked=True)


def _card_link(
    club: Backstage, cup: str, name: str, url: str, revoke: bool = False
) -> answers.NewToken | answers.Revoked:
    if made := club.card_link(cup, name, revoke=revoke):
        return answers.NewToken(made, card_link(url, made))
    return answers.Revoked(revoked=True)


def _sign_up(club: Backstage, cup: str, url: str, close: bool = False) -> answers.NewToken | answers.Closed:
    if made := club.sign_up(cup, close=close):
        return answers.NewToken(made, sign_up_link(url, made))
    return answers.Closed(closed=True)


ROUTES = [
    Route(
        "GET",
        Club.list,
        "/tournaments",
        public=(),
        without=["leave_out"],
        call=_list,
        about="Return every tournament that is not damaged.",
    ),
    Route("GET", Club.status, CUP, public=(), in_public=public_status),
    Route(
        "GET",
        Club.standings,
        public=(),
        in_public=public_standings,
        gives=list[shapes.Standing] | shapes.Explanation,
    ),
    Route("GET", Club.tables, public=["address"]),
    Route("GET", Club.entrants),
    Route("GET", Club.cash),
    Route("GET", Club.disputes),
    Route("GET", Club.keep_apart, without=["names", "undo"], about="Return every family that is kept apart."),
    Route("GET", Club.hands, costly=True),
    Route("GET", Club.worst_deals, costly=True),
    Route("GET", Club.compare, costly=True, gives=Comparison | Crosstable),
    Route("GET", Club.replay, costly=True),
    Route("GET", Club.audit, costly=True, call=reneges.audit, gives=AnyAudit),
    Route(
        "GET", Club.analyse, analyses=True, without=["workers", "lines"], keys={"seconds": (Seconds, SECONDS)}
    ),
    Route("GET", Club.receipt, costly=True),
    Route("GET", Club.verify, costly=True, without=["key", "workers"], about="Verify one tournament."),
    Route(
        "GET",
        Club.export,
        costly=True,
        without=["hands", "force"],
        gives=Iterator[dict[str, Any]],
        about="Return the finished hands as hand records. `reveal` includes deals still to be played.",
    ),
    Route(
        "POST",
        Club.new,
        "/tournaments",
        without=["cup", "settings"],
        keys={"name": (str, REQUIRED)},
        settings=KEYS,
        call=_new,
    ),
    Route("POST", Club.set, without=["changes"], settings=KEYS, call=_set),
    Route(
        "POST",
        Club.enter,
        f"{CUP}/entrants",
        without=[*ABOUT_A_FILE, "unconfined"],
        keys={
            "name": (str | None, None),
            "bot": (BuiltInBot | None, None),
            "bots": (Annotated[int, Meta(ge=0, le=MOST_BOTS)], 0),
        },
        call=_enter,
        about="Enter people, teams or built-in bots, all or none. `like` enters another tournament's "
        "entrants, but for its outside bots. A `dry_run` stores nothing.",
    ),
    Route(
        "POST",
        Club.sign_up,
        call=_sign_up,
        about="Make a link, to the server at `url`, with which anyone may enter until round 1 is seated; "
        "or `close` all such links (TN-76).",
    ),
    Route("POST", Club.remove),
    Route("POST", Club.check_in),
    Route("POST", Club.pay),
    Route("POST", Club.category),
    Route("POST", Club.rename),
    Route("POST", Club.keep_apart),
    Route("POST", Club.fix_table),
    Route("POST", Club.reserve),
    Route("POST", Club.withdraw),
    Route("POST", Club.reinstate),
    Route(
        "POST",
        Club.resign,
        keys={"table": (address_key("r1/t1") | None, None)},
        about="Give up the match of the person named `as`, who stays in the tournament (TN-73).",
    ),
    Route("POST", Club.leave),
    Route("POST", Club.come_back),
    Route("POST", Club.rebuy),
    Route("POST", Club.wild_card),
    Route("POST", Club.pair, f"{CUP}/rounds"),
    Route("POST", Club.reseat),
    Route("POST", Club.swap),
    Route("POST", Club.unseat),
    Route(
        "POST",
        Club.result,
        f"{CUP}/results",
        without=ABOUT_A_FILE,
        keys={"written": (Written, None)},
        call=_result,
    ),
    Route(
        "POST",
        Club.record,
        without=ABOUT_A_FILE,
        about="Referee and store one hand record, or a list of them. A `dry_run` stores nothing.",
    ),
    Route("POST", Club.take_back),
    Route("POST", Club.report),
    Route("POST", Club.confirm),
    Route(
        "POST",
        Club.card_link,
        call=_card_link,
        about="Make the link for a person's card, to the server at `url`; or `revoke` all such links.",
    ),
    Route("POST", Club.penalty),
    Route("POST", Club.playoff),
    Route(
        "POST",
        Club.dispute,
        f"{CUP}/disputes",
        keys={"address": (address_key("r1/t1", "r1/t1/h1"), REQUIRED)},
    ),
    Route("POST", Club.ruling, f"{CUP}/rulings"),
    Route(
        "POST",
        Club.token,
        f"{CUP}/tokens",
        without=["director"],
        keys={"name": (str, REQUIRED)},
        call=_token,
        about="Make a player's token, and a link to the server at `url`; or `revoke` all of their tokens.",
    ),
    Route("POST", Club.pause),
    Route("POST", Club.resume),
    Route("POST", Club.finish),
    Route("POST", Club.abandon),
]
router = router_for(ROUTES, "tournaments")


@router.get(f"{CUP}/events", openapi_extra=described(Step, "anyone", streams=True))
async def events(request: Request, cup: str, last_event_id: LastEventId = 0) -> Response:
    """Server-sent events: the tournament's events, without anything that is secret."""
    source = Source(read_address(cup).cup, lambda club, after: (club.notices(cup, after), False))
    return EventStream(lambda club: source, last_event_id)
