"""Every screen, dialog and printout of the director's page, and how one is drawn."""

from collections.abc import Callable
from typing import NamedTuple

from ....api.backstage import Backstage
from ..rendering import render, render_part
from . import (
    disputes,
    ending,
    events,
    phones,
    players,
    previews,
    results,
    roster,
    round_papers,
    rounds,
    tonight,
)
from .asked import Asked, Values
from .club import directors_and_key
from .plain_words import in_plain_words
from .steps import next_step

STYLES = (
    "desk/shell.css",
    "desk/controls.css",
    "desk/screens.css",
    "desk/round.css",
    "desk/results.css",
)


class Screen(NamedTuple):
    """It is drawn by templates/desk/NAME.html."""

    name: str
    values: Callable[[Backstage, Asked], Values] = lambda club, asked: {}
    costly: bool = False
    """It may take seconds to draw."""


def _link(club: Backstage, asked: Asked) -> Values:
    """A link that was just made. The store keeps only its hash, so the page sends it back to be drawn."""
    return {"made": asked.text("link")[:500]}


OF_THE_CLUB = (
    Screen("events", events.events),
    Screen("new", events.new),
    Screen("again", events.again),
    Screen("season", ending.season, costly=True),
    Screen("club", directors_and_key),
    Screen("link", _link),
)
OF_AN_EVENT = (
    Screen("tonight", tonight.tonight),
    Screen("players", players.players),
    Screen("add"),
    Screen("several", players.several),
    Screen("roster", roster.roster, costly=True),
    Screen("entry", players.entry),
    Screen("round", rounds.round_),
    Screen("entrant", rounds.entrant),
    Screen("mishap", rounds.mishap),
    Screen("moves", rounds.moves),
    Screen("results", results.results),
    Screen("result", results.result),
    Screen("correction", previews.correction),
    Screen("disputes", disputes.disputes),
    Screen("new-dispute", disputes.new_dispute),
    Screen("ruling", previews.ruling),
    Screen("phones", phones.phones),
    Screen("lost-card", phones.lost_card),
    Screen("standings", ending.standings),
    Screen("explain", ending.explain),
    Screen("money", ending.money),
    Screen("finish", ending.finish),
    Screen("abandon"),
    Screen("links", players.links),
    Screen("settings", events.settings),
)
PAPERS: dict[str, Callable[[Backstage, Asked], str]] = {
    "standings": ending.standings_paper,
    "cash": ending.cash_paper,
    "season": ending.season_paper,
    "seating": round_papers.seating,
    "bracket": round_papers.bracket,
    "audit": round_papers.audit,
    "deals": round_papers.deals,
    "replay": round_papers.replay,
    "phone-cards": phones.cards,
}


def find(name: str, cup: str) -> Screen | None:
    return next((each for each in (OF_AN_EVENT if cup else OF_THE_CLUB) if each.name == name), None)


def shell(root: str) -> str:
    return render("desk/shell.html", STYLES, "desk/main.js", live=True, root=root, title="The desk")


def drawn(club: Backstage, screen: Screen, asked: Asked) -> str:
    shared: Values = {"asked": asked, "screen": screen.name, "link": asked.link, "api": asked.api}
    shared["plain"] = in_plain_words
    if not asked.cup:
        return render_part(f"desk/{screen.name}.html", **shared | screen.values(club, asked))
    with club.reporting_damage(asked.cup):
        status = club.status(asked.cup)
        shared |= {
            "cup": asked.cup,
            "title": club.title(asked.cup),
            "status": status,
            "settings": club.settings_of(asked.cup),
            "step": next_step(status),
        }
        values = screen.values(club, asked)
    return render_part(f"desk/{screen.name}.html", **shared | values)
