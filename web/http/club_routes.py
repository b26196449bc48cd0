"""The routes that belong to no one tournament: people, the whole store, and the games."""

from itertools import islice
from typing import Annotated, Any

from fastapi import Response
from msgspec import Meta

from ...api.backstage import Backstage
from ...api.club import Club
from ...api.storeless import games
from ...domain.engine.referee import Verdict
from ...projections import shapes
from ...projections.people_shapes import Appearance, PlayerRecord
from ...projections.reports.games import AboutGame, about_game
from . import answers, reneges
from .command_route import BuiltInBot, Route, router_for
from .description import described
from .guards import answer
from .inputs import REQUIRED

EVENTS_A_PAGE = 1000
MOST_HANDS = 10_000
PLAYER = "/players/{name:path}"
NotBlank = Annotated[str, Meta(min_length=1)]


def _events(club: Backstage, **given: Any) -> list[shapes.LoggedEvent]:
    return list(islice(club.events(**given), EVENTS_A_PAGE))


def _rebuild(club: Backstage) -> answers.Rebuilt:
    return answers.Rebuilt(club.rebuild(), {row.name: row.head for row in club.list()})


def _games(club: Backstage) -> list[AboutGame]:
    return [about_game(game) for game in club.games()]


def _game(club: Backstage, game: str, schema: bool = False) -> AboutGame | dict[str, Any]:
    return games(game, schema=True) if schema else about_game(club.games(game)[0])


def _rules(club: Backstage, name: str, game: str | None = None) -> answers.RuleText:
    return answers.RuleText(name, club.rules(name, game))


ROUTES = [
    Route("GET", Club.leaderboard, "/leaderboard", costly=True),
    Route("GET", Club.season, "/seasons/{name:path}", costly=True),
    Route(
        "GET",
        Club.player,
        PLAYER,
        costly=True,
        without=["merge_into", "split", "id"],
        gives=list[Appearance] | PlayerRecord,
        about="Return one person's tables; with `totals`, their totals and head-to-head too.",
    ),
    Route(
        "POST",
        Club.player,
        f"{PLAYER}/merge",
        without=["from_", "to", "totals", "leave_out", "split", "id"],
        keys={"merge_into": (NotBlank, REQUIRED)},
        gives=shapes.Receipt,
        about="Record that this person and another are one, in ratings and seasons too (TN-54).",
    ),
    Route(
        "POST",
        Club.player,
        f"{PLAYER}/split",
        without=["from_", "to", "totals", "leave_out", "merge_into"],
        keys={"split": (NotBlank, REQUIRED)},
        gives=shapes.Receipt,
        about="Record that in the tournament `split` this was a namesake, who may get an `id` (TN-54).",
    ),
    Route(
        "GET",
        Club.events,
        "/events",
        costly=True,
        without=["follow"],
        call=_events,
        about=f"Return up to {EVENTS_A_PAGE:,} events of the log in commit order, with every card. "
        "For more, give the last one's `position` as `after`.",
    ),
    Route("GET", Club.key, "/key"),
    Route(
        "GET",
        Club.verify,
        "/verify",
        costly=True,
        without=["key", "workers"],
        about="Verify every tournament.",
    ),
    Route(
        "POST", Club.rebuild, "/rebuild", call=_rebuild, about="Empty the read models, and fill them again."
    ),
    Route(
        "GET",
        Club.games,
        "/games",
        public=(),
        without=["game", "schema"],
        call=_games,
        about="Return the games.",
    ),
    Route(
        "GET",
        Club.games,
        "/games/{game}",
        public=(),
        call=_game,
        gives=AboutGame | dict[str, Any],
        about="Return one game, or with `schema` the JSON Schema of the lines that its bots are sent.",
    ),
    Route("GET", Club.rules, "/rules/{name}", public=(), call=_rules),
    Route(
        "POST",
        Club.referee,
        "/referee",
        costly=True,
        call=reneges.referee,
        gives=Verdict,
        about="Judge a hand record.",
    ),
    Route(
        "POST",
        Club.simulate,
        "/simulate",
        costly=True,
        without=["unconfined", "transcript"],
        keys={
            "hands": (Annotated[int, Meta(ge=1, le=MOST_HANDS)], MOST_HANDS),
            "bots": (BuiltInBot | list[BuiltInBot], "basic"),
        },
    ),
]
router = router_for(ROUTES, "club")


@router.get("/health", openapi_extra=described(answers.Health, "anyone"))
async def health() -> Response:
    """Say that the server is up, without touching the store."""
    return answer(answers.Health(ok=True))
