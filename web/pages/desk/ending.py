"""How the night comes out: the standings, the cash box and the season, on the screen and on paper."""

from ....api.backstage import Backstage
from ....domain.errors import UnknownName
from ....infra.plugins import find_game
from ....projections.people_shapes import SeasonRow
from ....projections.reports.cash_lines import coming_in, going_out, in_all, owed
from ....projections.shapes import shared_ranks
from ..printouts import season_page, standings_page
from ..rendering import render
from .asked import Asked, Values

PLACES_NAMED = 3


def standings(club: Backstage, asked: Asked) -> Values:
    rounds = club.rounds_seated(asked.cup)
    after = asked.number("after") if asked.number("after") in rounds else None
    rows = club.standings(asked.cup, after_round=after) if rounds else []
    return {"rows": rows, "rounds": rounds, "after": after}


def explain(club: Backstage, asked: Asked) -> Values:
    return {"why": club.standings(asked.cup, explain=asked.text("name"), after_round=asked.number("after"))}


def standings_paper(club: Backstage, asked: Asked) -> str:
    after = asked.number("after")
    return standings_page(club, asked.cup, club.standings(asked.cup, after_round=after), after)


def money(club: Backstage, asked: Asked) -> Values:
    cash = club.cash(asked.cup)
    ledger = {"coming_in": [*coming_in(cash)], "in_all": in_all(cash), "going_out": [*going_out(cash)]}
    return {"cash": cash, "ledger": ledger}


def finish(club: Backstage, asked: Asked) -> Values:
    values = money(club, asked)
    first = [row for row in club.standings(asked.cup) if row.rank and row.rank <= PLACES_NAMED]
    return values | {"first": first, "shared": shared_ranks(first), "owed": owed(values["cash"])}


def cash_paper(club: Backstage, asked: Asked) -> str:
    """It is the director's own, and so is in English whatever the players' language."""
    summary, styles = club.summary(asked.cup), ("paper.css", "paper/cash.css")
    about = {"cup": summary, "game": find_game(summary.game), "title": club.title(asked.cup)}
    return render("desk/cash_paper.html", styles, None, False, **about | money(club, asked))


def _season(club: Backstage, asked: Asked) -> tuple[list[SeasonRow], str, int | None, list[str]]:
    rank_by, best, damaged = asked.text("rank_by") or "score", asked.number("best") or None, [*club.damaged()]
    return (
        club.season(asked.text("name"), rank_by=rank_by, best=best, leave_out=damaged),
        rank_by,
        best,
        damaged,
    )


def season(club: Backstage, asked: Asked) -> Values:
    if not asked.text("name"):
        raise UnknownName("Choose a season from the list of events.")
    return dict(zip(("rows", "rank_by", "best", "left_out"), _season(club, asked), strict=True))


def season_paper(club: Backstage, asked: Asked) -> str:
    return season_page(club, asked.text("name"), *_season(club, asked))
